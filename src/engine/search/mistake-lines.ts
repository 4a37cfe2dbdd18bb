// The two lines that show why a reviewed move was a mistake: one from the better move, and one from the move played.
// Proven lines go to the end of the game. Estimated ones cover the better turn, and the played turn with its reply.

import type { GameState } from "../../game/game.js";
import { keepsTurn, type Move, playLine, playMove, turnOf } from "../../game/move.js";
import { hasSwap, rowAfter } from "../../game/pie.js";
import { leadOf, type PitOrSwap } from "../../game/position.js";
import { breakdownOf } from "../../game/takings.js";
import { type Control, within } from "../control.js";
import { expectedNodes } from "../forecast.js";
import type { Analysed, InnerQuery, LineMove, ReviewedMove } from "../request.js";
import { nodeOf } from "../store/bounds.js";
import { analyse } from "./analysis.js";
import type { Prover } from "./prover.js";

type Judgement = ReviewedMove<PitOrSwap>;
type Line = Move<PitOrSwap>[];

/** An estimated line is kept if the value at its end is within this many seeds of the value quoted for it. */
const MAX_DRIFT = 4;
/** Each of the two estimated lines takes a search to find, and one to check. */
const ESTIMATE_SEARCHES = 4;

function asLineMoves(line: Line): LineMove<PitOrSwap>[] {
  return line.map(({ player, pit }) => ({ player, pit }));
}

/** The index of the move that ends the reply to a line's first move, or -1 if the line stops before that. */
function endOfReply(line: Line): number {
  const [first] = line;
  return line.findIndex(
    (move, index) => first && !keepsTurn(move) && move.player !== rowAfter(first.player, line.slice(0, index)),
  );
}

/** What a line is worth to its first mover, given the value at its end for whoever is then to move. A finished game needs none. */
function earnedBy(start: GameState, line: Line, value = 0): number {
  const { position, toMove } = line.at(-1) ?? start;
  const row = rowAfter(start.toMove, line);
  return toMove === null ? leadOf(position, row) : toMove === row ? value : -value;
}

/** Finds the lines for one mistake, made in `state`. */
export class MistakeLines {
  /** Whether every search finished. */
  isComplete = true;

  constructor(
    private readonly state: GameState,
    private readonly prover: Prover,
    private readonly control: Control,
    private readonly depth: number | undefined,
  ) {}

  /** `known` is proven best play after the mistake, as far as the review already has it. Estimates get `seconds`. */
  async addTo(judgement: Judgement, known: readonly PitOrSwap[], seconds: number): Promise<Judgement> {
    const { best, pit, value, loss, proven } = judgement;
    const mainBetter = proven && this.isInReach && (await this.mainLine([best]));
    const mainPlayed = mainBetter && (await this.mainLine([pit, ...known]));
    const turnsToEndOfReply = (line: Line): number =>
      endOfReply(line) >= 0 ? 0 : line.at(-1)?.toMove === rowAfter(this.state.toMove, line) ? 2 : 1;
    const each = seconds / ESTIMATE_SEARCHES;
    const better = mainBetter || (await this.likelyLine(best, value + loss, (it) => Number(it.every(keepsTurn)), each));
    const played = mainPlayed || (await this.likelyLine(pit, value, turnsToEndOfReply, each));
    const refutation = asLineMoves(played.slice(1, endOfReply(played) + 1 || undefined));
    const judged = { ...judgement, better: turnOf(better), refutation };
    if (!mainPlayed) return judged;
    const mainLines = { better: asLineMoves(better), played: asLineMoves(played) };
    if (hasSwap([...better, ...played])) return { ...judged, mainLines };
    return { ...judged, mainLines, breakdown: breakdownOf(this.state.toMove, better, played) };
  }

  /** A value from the book has no search behind it, so on a large board its main lines would cost a whole proof. */
  private get isInReach(): boolean {
    const { state, prover } = this;
    const isLarge = expectedNodes(state) > prover.effort.quickProofNodes;
    return !(isLarge && prover.proven.isInBook(nodeOf(state.position, state.toMove)));
  }

  /** These moves and then proven best play to the end of the game, or nothing if the time runs out. */
  private async mainLine(pits: readonly PitOrSwap[]): Promise<Line | undefined> {
    const line = playLine(this.state.rules, this.state, pits);
    const found = await this.searchAfter(line, { lineTurns: Number.POSITIVE_INFINITY }, this.control);
    if (!found) return line;
    return found.proven && found.complete ? this.continued(line, found.line) : undefined;
  }

  /** Good play from `pit` on, until no turns are left. Unless it is proven, or earns about `value`, it is cut to that pit. */
  private async likelyLine(
    pit: PitOrSwap,
    value: number,
    turnsLeft: (line: Line) => number,
    seconds: number,
  ): Promise<Line> {
    const { state, depth } = this;
    const control = within(this.control, seconds);
    let line = [playMove(state.rules, state, pit)];
    let isProven = true;
    while (turnsLeft(line) > 0) {
      const found = await this.searchAfter(line, { lineTurns: turnsLeft(line) }, control);
      if (!found) break;
      isProven &&= found.proven && found.complete && earnedBy(state, line, found.value) === value;
      for (const move of found.line) if (turnsLeft(line) > 0) line = this.continued(line, [move]);
    }
    if (isProven) return line;
    const query = { withoutLine: true, depth: depth && Math.max(1, depth - line.length) };
    const after = await this.searchAfter(line, query, within(this.control, seconds));
    return Math.abs(earnedBy(state, line, after?.value) - value) <= MAX_DRIFT ? line : line.slice(0, 1);
  }

  private continued(line: Line, moves: readonly LineMove<PitOrSwap>[]): Line {
    const pits = moves.map(({ pit }) => pit);
    return [...line, ...playLine(this.state.rules, line.at(-1) ?? this.state, pits)];
  }

  /** Analyses the position at the end of a line, unless the game is over there. */
  private async searchAfter(line: Line, more: InnerQuery, control: Control): Promise<Analysed<PitOrSwap> | undefined> {
    const { position, toMove, pie } = line.at(-1) ?? this.state;
    if (toMove === null) return undefined;
    const { rules } = this.state;
    const query = { rules, position, toMove, pie, best: true, anyBest: true, depth: this.depth, ...more };
    const found = await analyse(query, this.prover, control);
    this.isComplete &&= found.complete;
    return found;
  }
}
