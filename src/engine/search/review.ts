import { InputError } from "../../game/errors.js";
import { type Game, type GameState, stateInPlay } from "../../game/game.js";
import { type Move, playLine, playMove } from "../../game/move.js";
import { legalChoices, movesBy, rowAfter } from "../../game/pie.js";
import { leadOf, opponentOf, type PitOrSwap, type Player, SWAP, sum } from "../../game/position.js";
import { type Outcome, wholeSeeds } from "../../game/value.js";
import { explainMistake } from "../../text/mistakes/explain.js";
import { NEUTRAL, voiceAfter, voiceAtStart } from "../../text/narration.js";
import { type Control, within } from "../control.js";
import { timeRounds } from "../effort.js";
import type { Request, Reviewed, ReviewedMove, SideSummary } from "../request.js";
import { analyse } from "./analysis.js";
import { MistakeLines } from "./mistake-lines.js";
import type { Prover } from "./prover.js";

type Judgement = ReviewedMove<PitOrSwap>;

/** The share of a move's time that is kept for the lines of a mistake, where they are estimates. */
const SHARE_FOR_LINES = 0.15;

function summarise(moves: readonly Judgement[]): Reviewed["summary"] {
  const sideOf = (player: Player): SideSummary => {
    const own = movesBy(player, moves);
    const mistakes = own.filter(({ loss }) => loss > 0);
    return {
      moves: own.length,
      mistakes: mistakes.length,
      loss: Math.round(10 * sum(mistakes.map(({ loss }) => loss))) / 10,
      changedResult: mistakes.filter(({ changedResult }) => changedResult).length,
    };
  };
  return { south: sideOf("south"), north: sideOf("north") };
}

function judge(
  { player, pit }: Move<PitOrSwap>,
  { value, outcome }: Pick<ReviewedMove, "value" | "outcome">,
  best: { pit: PitOrSwap; value: number },
  proven: boolean,
): Judgement {
  // A proven win is best even where another move's estimate is higher.
  const loss = Math.max(0, Math.round(10 * (best.value - value)) / 10);
  const changedResult = Math.sign(wholeSeeds(best.value)) > Math.sign(wholeSeeds(value));
  return { player, pit, value, best: best.pit, loss, proven, outcome, changedResult };
}

/** Judges a move that there was no time to search, by the lead in the stores that each choice leaves. */
function judgeByStores(state: GameState, move: Move<PitOrSwap>): Judgement {
  const valued = (choice: Move<PitOrSwap>): { pit: PitOrSwap; value: number } => ({
    pit: choice.pit,
    value: leadOf(choice.position, rowAfter(choice.player, [choice])),
  });
  const choices = legalChoices(state).map((pit) => valued(playMove(state.rules, state, pit)));
  const best = choices.reduce((leader, choice) => (choice.value > leader.value ? choice : leader));
  const judged = judge(move, { ...valued(move), outcome: null }, best, false);
  return judged.loss > 0 ? { ...judged, better: [best.pit], refutation: [] } : judged;
}

/** Compares each move of a game with the best. It goes from the last move to the first, as later positions fill the tables for earlier ones. */
export class Review {
  private readonly judged: (Judgement | undefined)[];
  /** The outcome for the first player before any move. */
  private opening: Outcome | null = null;
  private readonly depths: number[] = [];
  /** The moves whose search is complete. A value can be proven before it is known which of equal moves is the lowest. */
  private readonly settled = new Set<number>();
  private readonly game: Game;
  /** Prove nothing, and look this many moves ahead of each. */
  private readonly depth: number | undefined;

  constructor(
    { rules, position, toMove, pie, moves, depth }: Request<"review">,
    private readonly prover: Prover,
    private readonly control: Control,
  ) {
    const start = { position, toMove, pie };
    const game = { rules, start, moves: playLine(rules, start, moves) };
    [this.game, this.depth] = [game, depth];
    if (game.moves.length === 0)
      throw new InputError("option", "a review needs the moves of a game: give moves (--moves on the command line)");
    this.judged = game.moves.map(() => undefined);
  }

  async run(): Promise<void> {
    const { deadline, pacer } = this.control;
    const backwards = [...this.game.moves.keys()].reverse();
    for (const secondsFor of timeRounds(this.depth, this.prover.effort)) {
      for (const index of backwards) {
        if (!this.settled.has(index) && !deadline.expired)
          await this.examine(index, secondsFor(deadline.secondsLeft, index + 1));
      }
    }
    for (const [index, move] of this.game.moves.entries()) {
      this.judged[index] ??= this.explained(index, judgeByStores(stateInPlay(this.game, index), move));
      await pacer.yieldIfDue();
    }
  }

  answer(): Reviewed<PitOrSwap> {
    const moves = this.judged.filter((result) => result !== undefined);
    const complete = this.settled.size === this.judged.length;
    return { outcome: this.opening, moves, summary: summarise(moves), decided: this.decided(), complete };
  }

  private decided(): Reviewed["decided"] {
    const winnerBy = (player: Player, outcome: Outcome | null): Player | null | undefined =>
      outcome === null ? undefined : { win: player, loss: opponentOf(player), draw: null }[outcome];
    const { moves } = this.game;
    const winners = [
      winnerBy(rowAfter(stateInPlay(this.game, 0).toMove, moves), this.opening),
      ...this.judged.map((move, index) => move && winnerBy(rowAfter(move.player, moves.slice(index)), move.outcome)),
    ];
    const winner = winners.at(-1);
    return winner === undefined ? null : { after: winners.findLastIndex((other) => other !== winner) + 1, winner };
  }

  private async examine(index: number, seconds: number): Promise<void> {
    const move = this.game.moves[index];
    if (!move) return;
    const state = stateInPlay(this.game, index);
    const control = within(this.control, seconds);
    const query = {
      ...state,
      best: true,
      also: move.pit === SWAP ? [] : [move.pit],
      withoutLine: true,
      depth: this.depth,
    };
    const { progress } = this.control;
    progress.stage = () => `move ${index + 1} of ${this.game.moves.length}`;
    const analysed = await analyse(query, this.prover, within(control, (1 - SHARE_FOR_LINES) * seconds));
    const depth = analysed.depth ?? Number.POSITIVE_INFINITY;
    // A later search that was cut short may be shallower than an earlier one.
    if (depth < (this.depths[index] ?? 0)) return;
    this.depths[index] = depth;
    if (index === 0) this.opening = analysed.outcome;
    const [played = analysed.swap ?? analysed] = analysed.moves ?? [];
    const best = { pit: analysed.best, value: analysed.value };
    let judged = judge(move, played, best, analysed.proven && played.proven);
    const lines = new MistakeLines(state, this.prover, control, this.depth);
    if (judged.loss > 0) judged = await lines.addTo(judged, this.bestPlayFrom(index + 1), SHARE_FOR_LINES * seconds);
    this.judged[index] = this.explained(index, judged);
    if (analysed.complete && lines.isComplete) this.settled.add(index);
  }

  /** Proven best play from before a move, as far as it is known: the game itself until its next mistake, then the better line. */
  private bestPlayFrom(index: number): PitOrSwap[] {
    const move = this.judged[index];
    if (move?.proven && move.loss === 0) return [move.pit, ...this.bestPlayFrom(index + 1)];
    return move?.mainLines?.better.map(({ pit }) => pit) ?? [];
  }

  private explained(index: number, move: Judgement): Judgement {
    if (move.loss === 0) return move;
    const { game } = this;
    const voice = voiceAfter(voiceAtStart(NEUTRAL, game.start), game.moves.slice(0, index));
    return { ...move, explanation: explainMistake(stateInPlay(game, index), move, voice) };
  }
}
