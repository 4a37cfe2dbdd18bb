// Every question and every answer, as plain data. The same request goes to the engine, to a thread, to a queue's
// worker or to the page's.

import { type Game, type GameState, pitsOf, stateOf } from "../game/game.js";
import type { PitOrSwap, Player } from "../game/position.js";
import type { RuleValues } from "../game/rules.js";
import type { Breakdown } from "../game/takings.js";
import type { Outcome } from "../game/value.js";
import type { Counters, SavedWork } from "./control.js";
import { isSmall } from "./forecast.js";
import { DEFAULT_SECONDS, type Limits } from "./limits.js";
import type { Forecast } from "./progress.js";
import type { Job, Report } from "./schedule/job.js";
import type { JournalRecord } from "./store/journal.js";

// One turn.

export const FINDS = ["shortest", "max", "both"] as const;

export interface Target {
  /** A score to reach, in place of a win. */
  target?: number;
}

export interface LineQuery extends Target {
  /** Default "both". */
  find?: (typeof FINDS)[number];
  /** List every line that ties with the one found. */
  all?: boolean;
}

export interface FoundLine {
  moves: number[];
  /** The mover's store after the line, before any sweep. */
  score: number;
  /** False if the mover has another choice to make after it. */
  turnOver: boolean;
  /** Whether this is the very line asked for, ties included. */
  proven: boolean;
  /** No line that does what was asked (for max: that scores `bound`) has fewer moves. */
  leastMoves: number;
  /** With `all`: the lines of the same length and score, in numerical order, up to 1,000. The first is `moves`. */
  ties?: number[][];
  /** Whether that is all of them. */
  tiesComplete?: boolean;
}

export interface Lines extends Target {
  complete: boolean;
  /** `null` if none was found. */
  shortest?: FoundLine | null;
  /** Whether the search for it finished. With a `shortest` of `null`, there is then no such line. */
  shortestProven?: boolean;
  /** No line scores more than `bound`. */
  max?: FoundLine & { bound: number };
}

export interface Counts extends Target {
  /** Complete turns. */
  turns: number;
  /** Those that win, or that reach the target. */
  wins: number;
  /** The number of turns with each score. */
  scores: Record<number, number>;
  /** If false, the numbers cover only the turns counted in the time. */
  complete: boolean;
}

// Perfect play.

export interface AnalysisQuery {
  /** Do only the work for the best move. */
  best?: boolean;
  /** Prove only who wins, and by which move. */
  outcome?: boolean;
  /** Prove nothing, and look this many moves ahead. The result is the same on every run and machine. */
  depth?: number;
}

/** Further options, which the computer player and the review use. They are not public. */
export interface InnerQuery extends AnalysisQuery {
  /** With `best`, pits whose values are wanted too. */
  also?: readonly number[];
  /** Of equal moves, the first in this order is best. Default: the lowest pit. */
  order?: readonly number[];
  /** With `best`, any of equal moves will do. */
  anyBest?: boolean;
  /** Leave the best move as it is, without the rest of its turn or a line. */
  withoutLine?: boolean;
  /** With `outcome` and `withoutLine`: only the outcomes are read, so a small proof need not go on to the values. */
  withoutValues?: boolean;
  /** The turns that the line has to cover. Default: the whole game, or with `outcome` one turn. */
  lineTurns?: number;
  /** About how many more positions like this one will be asked about, which says how much endgame table is worth building. */
  positionsToCome?: number;
  /** A simpler evaluation than the network, to imitate a weaker player. "stores" counts only the seeds that are banked. */
  evaluation?: "linear" | "stores";
}

export interface LineMove<Pit = number> {
  player: Player;
  pit: Pit;
}

/** A final store difference for the player to move. If it is not proven, it is an estimate between proven bounds. */
export interface Valued {
  value: number;
  lower: number;
  upper: number;
  proven: boolean;
  /** For the player to move. `null` until it is proven, which may be long before the value is. */
  outcome: Outcome | null;
}

export interface MoveValue extends Valued {
  pit: number;
}

export interface Analysed<Pit = number> extends Valued {
  best: Pit;
  /** The pits to play now, until play passes or the game ends. They keep a proven value, and a proven win. */
  turn: Pit[];
  line: LineMove<Pit>[];
  moves?: MoveValue[];
  /** Where the pie rule offers one. */
  swap?: Valued;
  /** Whether all that was asked for is proven or, with `depth`, that depth was reached. */
  complete: boolean;
  /** How many moves ahead the estimates looked. Absent if there are none. */
  depth?: number;
}

export interface ReviewedMove<Pit = number> {
  player: Player;
  pit: Pit;
  /** The value of the move played, for its player. */
  value: number;
  best: Pit;
  /** The best move's value less this one's. */
  loss: number;
  proven: boolean;
  /** The result of the game after it, for its player, if that is proven. */
  outcome: Outcome | null;
  /** Whether it turned a win into a tie or a loss, or a tie into a loss. */
  changedResult: boolean;
  /** If it has a loss: why it was a mistake, in a few sentences. */
  explanation?: string;
  /** If it has a loss: the best whole turn from the position before it. An estimate that does not bear checking has only `best`. */
  better?: Pit[];
  /** If it has a loss: best play after it, to the end of the opponent's next turn or of the game. Such an estimate is empty. */
  refutation?: LineMove<Pit>[];
  /** If it has a proven loss: best play to the end of the game, beginning with the best move and with this one. */
  mainLines?: { better: LineMove<Pit>[]; played: LineMove<Pit>[] };
  /** The loss by where its seeds go in `mainLines`. A part is negative where the played line does better. Absent across a swap. */
  breakdown?: Breakdown;
}

/** What one side's moves came to. */
export interface SideSummary {
  moves: number;
  /** The moves that gave seeds away, and how many in all. */
  mistakes: number;
  loss: number;
  /** The mistakes that changed the result. */
  changedResult: number;
}

/** After a swap, `summary` and `winner` know each person by the row that they hold at the end. */
export interface Reviewed<Pit = number> {
  /** For the first player before any move, if it is proven. */
  outcome: Outcome | null;
  moves: ReviewedMove<Pit>[];
  summary: Record<Player, SideSummary>;
  /** From this many moves on, every position has the same proven winner, `null` for a draw. */
  decided: { after: number; winner: Player | null } | null;
  complete: boolean;
}

// The other calls.

export interface PerftQuery {
  depth: number;
  /** Count the longest sequences for each first move too. */
  divide?: boolean;
}

export interface PerftCounts {
  /** The sequences of 1 move, of 2 and so on, as deep as the time allowed. */
  counts: number[];
  /** The last of those, by its first move. */
  divide?: { pit: number; count: number }[];
  complete: boolean;
}

export interface LeafCheck {
  /** False if the check was stopped first. */
  isChecked: boolean;
  /** Why the leaf does not hold, if it does not. */
  fault?: string;
}

export interface Stats extends Counters, Partial<SavedWork> {
  seconds: number;
  /** For an analysis that is not complete. */
  forecast?: Forecast;
  /** If the time ran out before any work was saved: about how long a run has to be to save some. */
  secondsToSave?: number;
  /** An analysis's `depth`, if the time and not the caller set it. */
  depthReached?: number;
}

/** A state in which the game may be over. A review's is the state that the game started from. */
type AnyState = GameState<Player | null>;

interface FixedDepth {
  /** The `depth` that was asked for, if one was. */
  fixedDepth?: number;
}

export type LinesAnswer = GameState & Lines & { stats: Stats };
export type CountAnswer = GameState & Counts & { stats: Stats };
export type AnalysisAnswer<Pit = number> = GameState & FixedDepth & Analysed<Pit> & { stats: Stats };
export type ReviewAnswer<Pit = number> = AnyState & FixedDepth & Reviewed<Pit> & { stats: Stats };
export type PerftAnswer = GameState & PerftCounts & { stats: Stats };
/** The table holds every position with up to `seeds` in the pits. */
export type TableAnswer = AnyState & { seeds: number; bytes: number; stats: Stats };

/** What each call asks, and what it gives. */
interface Signatures {
  /** With `anyLength`, the highest score is enough, by however long a line. */
  findLines: [GameState & LineQuery & { anyLength?: boolean }, LinesAnswer];
  countTurns: [GameState & Target, CountAnswer];
  analyze: [GameState & InnerQuery, AnalysisAnswer<PitOrSwap>];
  /**
   * Analyses positions of one game on all the threads at once. It answers for as many as the time allows, in order, with
   * nothing for one that is too large for a small proof.
   */
  proveBatch: [{ requests: readonly Request<"analyze">[] }, { answers: (AnalysisAnswer | undefined)[]; stats: Stats }];
  review: [AnyState & { moves: readonly PitOrSwap[]; depth?: number }, ReviewAnswer<PitOrSwap>];
  perft: [GameState & PerftQuery, PerftAnswer];
  /** Builds the endgame table as far as `seeds`, the memory and the time allow. */
  buildTable: [AnyState & { seeds?: number }, TableAnswer];
  /** Runs one job of a search that another machine coordinates. There is no report if it is stopped first. */
  job: [{ job: Job }, { report?: Report; stats: Stats }];
  /** Searches a leaf of a journal again. `expectedNodes` is for all the leaves that this engine will check. */
  checkLeaf: [{ rules: RuleValues; record: JournalRecord; expectedNodes: number }, LeafCheck & { stats: Stats }];
  /** About how long a proof would take, at the speed that this game has been searched at. */
  forecast: [GameState, { seconds: number }];
}

export type Call = keyof Signatures;
/** With `cache: false` it uses neither the book nor a journal. */
export type Request<C extends Call = Call> = { [K in C]: { call: K; cache?: boolean } & Signatures[K][0] }[C];
export type Answer<R extends Pick<Request, "call"> = Request> = Signatures[R["call"]][1];

/** Whatever answers requests: an engine, or a pool of engines. */
export interface Solver {
  run<R extends Request>(request: R, limits?: Limits<Answer<R>>): Promise<Answer<R>>;
}

export function reviewRequest(game: Game, depth?: number): Request<"review"> {
  return { call: "review", ...stateOf(game, 0), moves: pitsOf(game), depth };
}

/** A request's default time limit. One with a depth has none, as a limit would make its result depend on the machine. */
export function usualSeconds(request: Request): number {
  const hasDepth = (request.call === "analyze" || request.call === "review") && request.depth !== undefined;
  return hasDepth || request.call === "job" || request.call === "checkLeaf"
    ? Number.POSITIVE_INFINITY
    : DEFAULT_SECONDS;
}

/** Whether a request needs neither much memory nor more than one thread. */
export function isSmallRequest(request: Request): boolean {
  if (request.call === "findLines" || request.call === "countTurns") return isSmall(request.position, "turn");
  if (request.call === "analyze" || request.call === "review")
    return request.depth !== undefined || isSmall(request.position, "game");
  return request.call === "forecast" && isSmall(request.position, "game");
}
