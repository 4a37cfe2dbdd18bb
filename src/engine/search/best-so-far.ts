import type { GameState } from "../../game/game.js";
import { keepsTurn, type Move, playMove, turnOf } from "../../game/move.js";
import { leadOf, legalPits } from "../../game/position.js";
import type { RuleValues } from "../../game/rules.js";
import { outcomeOf } from "../../game/value.js";
import type { Analysed, InnerQuery, MoveValue } from "../request.js";
import type { Estimate } from "./estimate.js";
import type { RootDriver } from "./root-driver.js";
import type { RootMoves, Wanted } from "./root-moves.js";

/** About what an extra move is worth. */
const EXTRA_MOVE_SEEDS = 2;

/** The answer of an analysis at any moment: what is proven, filled out by the estimate. */
export class BestSoFar {
  /** The estimate's principal variation, as it was last read from its transposition table. */
  private expectedLine: Move[] = [];

  constructor(
    private readonly query: GameState & InnerQuery,
    private readonly wanted: Wanted,
    private readonly driver: RootDriver,
    private readonly estimate: Estimate,
  ) {}

  answer(complete: boolean): Analysed {
    const { root } = this.driver;
    const { best, moves } = this.standing();
    const line = this.lineFrom(best.pit);
    const asked = moves.filter((move) => this.wanted.also.includes(move.pit)).sort((a, b) => a.pit - b.pit);
    const isEstimated = !root.isProven || asked.some(({ proven }) => !proven);
    return {
      value: best.value,
      ...root.bounds,
      proven: root.isProven,
      outcome: root.outcome,
      best: best.pit,
      turn: turnOf(line),
      line: line.map(({ player, pit }) => ({ player, pit })),
      ...(asked.length > 0 && { moves: asked }),
      complete,
      ...(isEstimated && { depth: this.estimate.depth }),
    };
  }

  /** Reads the estimate's line. Call it only between the estimate's runs. */
  traceExpectedLine(): void {
    const { query, driver } = this;
    if (query.withoutLine || driver.root.isProven) return;
    const line = driver.line.length > 0 ? driver.line : [playMove(query.rules, query, this.standing().best.pit)];
    this.expectedLine = [...line, ...this.estimate.lineFrom(line.at(-1) ?? query)];
  }

  private standing(): { best: MoveValue; moves: MoveValue[] } {
    const { root } = this.driver;
    const moves = valuesOf(root, this.estimate.latest);
    const provenPit = root.provenBest?.move.pit;
    const rank = ({ pit, value }: MoveValue): number => (pit === provenPit ? Number.POSITIVE_INFINITY : value);
    return { moves, best: moves.reduce((leader, move) => (rank(move) > rank(leader) ? move : leader)) };
  }

  /** The proven line, continued by the estimate's. A turn that is partly proven gets no guessed moves, as they could lose the win. */
  private lineFrom(pit: number): Move[] {
    const { query, expectedLine } = this;
    const proven = this.driver.line;
    const line = proven.length > 0 ? proven : [playMove(query.rules, query, pit)];
    if (query.withoutLine || this.driver.isTurnOpen || this.driver.root.isProven) return line;
    const isExpected = line.every((move, index) => move.pit === expectedLine[index]?.pit);
    return withTurnFinished(query.rules, isExpected ? expectedLine : line);
  }
}

/** Continues a line that stops within its turn, each time by the move that gains most at once. */
function withTurnFinished(rules: RuleValues, line: Move[]): Move[] {
  const last = line.at(-1);
  if (!last || !line.every(keepsTurn)) return line;
  const appeal = (move: Move): number => leadOf(move.position, move.player) + (keepsTurn(move) ? EXTRA_MOVE_SEEDS : 0);
  const moves = legalPits(last).map((pit) => playMove(rules, last, pit));
  return withTurnFinished(rules, [...line, moves.reduce((best, move) => (appeal(move) > appeal(best) ? move : best))]);
}

/** Each move's estimate, to a tenth of a seed, held within what is proven. */
function valuesOf(proof: RootMoves, estimate: RootMoves): MoveValue[] {
  return proof.moves.map(({ move, lower, upper, isSolved }, index) => {
    const guess = Math.round((10 * (estimate.moves[index]?.belief ?? 0)) / estimate.scale.unit) / 10;
    // Adding 0 turns -0 into 0.
    const value = Math.max(lower, Math.min(upper, guess)) + 0;
    return { pit: move.pit, value, lower, upper, proven: isSolved, outcome: outcomeOf({ lower, upper }) };
  });
}
