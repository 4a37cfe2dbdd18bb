// The library's searches: from a caller's options to a request.

import { checkTime, Deadline } from "../engine/limits.js";
import {
  type AnalysisAnswer,
  type AnalysisQuery,
  type CountAnswer,
  type LineQuery,
  type LinesAnswer,
  type ReviewAnswer,
  reviewRequest,
  type Solver,
  type Target,
} from "../engine/request.js";
import { stateInPlay } from "../game/game.js";
import { givesItsSize } from "../game/notation.js";
import type { PitOrSwap } from "../game/position.js";
import { randomFrom } from "../game/random.js";
import type { Outcome } from "../game/value.js";
import { beginnersChoice } from "../opponent/choose-move.js";
import type { ChosenMove, MoveQuery } from "../opponent/levels.js";
import { findPositions, type PositionsQuery, type SampledPosition } from "../opponent/positions.js";
import type { AnyRequest } from "./dispatch.js";
import type { Open } from "./local-engine.js";
import { LocalSolver } from "./local-solver.js";
import { type GameInput, type OrUndefined, readOptions, type UnderPie } from "./options.js";
import type { PoolLimits } from "./pool.js";
import { gameFor, type Question, RULE_FIELDS } from "./question.js";
import type { Settings } from "./settings.js";

/** An answer that is spread back in has a `best` and an `outcome` of its own, which ask for nothing. */
interface AnalysisOptions extends Pick<AnalysisQuery, "depth"> {
  /** Do only the work for the best move. */
  best?: boolean | PitOrSwap;
  /** Prove only who wins, and by which move. */
  outcome?: boolean | Outcome | null;
}

type Options<Answer, More> = OrUndefined<GameInput & PoolLimits<Answer> & More>;

/** `More` are the further options that each call takes. `Pit` is a move in the answer to a call that has no `pie` of its own. */
export interface Calls<More = unknown, Pit extends PitOrSwap = number> {
  /** The shortest winning line and the highest-scoring line of the mover's turn. The variant defaults to `relay`. */
  findLines(options?: Options<LinesAnswer, More & LineQuery>): Promise<LinesAnswer>;
  /** How many complete turns the mover has, and their scores. The variant defaults to `relay`. */
  countTurns(options?: Options<CountAnswer, More & Target>): Promise<CountAnswer>;
  /** The value of every move under perfect play, or of the best alone. The variant defaults to `standard`. */
  analyze(
    options: Options<AnalysisAnswer<PitOrSwap>, More & AnalysisOptions> & UnderPie,
  ): Promise<AnalysisAnswer<PitOrSwap>>;
  analyze(options?: Options<AnalysisAnswer<Pit>, More & AnalysisOptions>): Promise<AnalysisAnswer<Pit>>;
  /** Each of `moves` against the best move. The variant defaults to `standard`. */
  review(
    options: Options<ReviewAnswer<PitOrSwap>, More & Pick<AnalysisQuery, "depth">> & UnderPie,
  ): Promise<ReviewAnswer<PitOrSwap>>;
  review(options: Options<ReviewAnswer<Pit>, More & Pick<AnalysisQuery, "depth">>): Promise<ReviewAnswer<Pit>>;
  /** The computer's move. The variant defaults to `standard`. */
  chooseMove(options: Options<AnalysisAnswer<PitOrSwap>, More & MoveQuery> & UnderPie): Promise<ChosenMove<PitOrSwap>>;
  chooseMove(options?: Options<AnalysisAnswer<Pit>, More & MoveQuery>): Promise<ChosenMove<Pit>>;
  /** Different positions from random play, or puzzles. The variant defaults to `standard`. */
  positions(options?: Omit<Options<never, More & PositionsQuery>, "onProgress">): Promise<SampledPosition[]>;
}

export interface SharedSolver<Pit extends PitOrSwap = number> extends Calls<unknown, Pit> {
  /** Stops the calls that are running as their time would, rejects those that wait, and ends the threads. */
  close(): Promise<void>;
}

/** What a solver's calls have unless they say otherwise. */
export type Defaults = Omit<GameInput, "position" | "toMove" | "moves"> & PoolLimits;

type AnyOptions = Question & PoolLimits & Settings & LineQuery & AnalysisQuery & MoveQuery & PositionsQuery;

function requestOf(call: Exclude<keyof Calls, "positions">, options: AnyOptions): AnyRequest {
  const { find, target, all, best, outcome, depth, level, randomSeed, onNote } = options;
  const game = gameFor(call, options, onNote);
  if (call === "review") return reviewRequest(game, depth);
  const state = stateInPlay(game);
  if (call === "analyze") return { call, ...state, best, outcome, depth };
  return call === "chooseMove" ? { call, ...state, level, randomSeed } : { call, ...state, find, target, all };
}

async function listPositions(solverOf: () => LocalSolver, options: AnyOptions): Promise<SampledPosition[]> {
  const { time = Number.POSITIVE_INFINITY, signal, onNote } = options;
  const start = stateInPlay(gameFor("positions", options, onNote));
  const solver: Solver = {
    run: (request, limits) => solverOf().run(request, { ...options, time: limits?.time, onProgress: undefined }),
  };
  const deadline = new Deadline(checkTime(time), signal);
  const found: SampledPosition[] = [];
  for await (const position of findPositions(start, options, solver, deadline, options.time)) found.push(position);
  return found;
}

/** The level `easy` and plain positions need only the rules, so they work where no engine does. */
function answer(solverOf: () => LocalSolver, call: keyof Calls, options: AnyOptions): unknown {
  if (call === "positions") return listPositions(solverOf, options);
  const request = requestOf(call, options);
  if (request.call !== "chooseMove" || request.level !== "easy") return solverOf().run(request, options);
  return beginnersChoice(request, randomFrom(request.randomSeed));
}

/** As `{ ...defaults, ...options }`, but without the defaults that the call's own rules or board replace. */
function withDefaults(options: AnyOptions, defaults: Defaults): AnyOptions {
  const replaced: string[] = [
    ...((options.variant ?? options.rules) === undefined ? [] : [...RULE_FIELDS, "pie"]),
    ...(options.position === undefined ? [] : ["seeds"]),
    ...(givesItsSize(options.position) ? ["pits"] : []),
  ];
  const merged = { ...options };
  for (const [name, value] of Object.entries(defaults)) {
    if (!replaced.includes(name)) Reflect.set(merged, name, Reflect.get(options, name) ?? value);
  }
  return merged;
}

/** One of the library's calls. A solver's calls have `defaults`. */
export function callOn<Name extends keyof Calls, More>(
  solverOf: () => LocalSolver,
  call: Name,
  defaults?: Defaults,
): Calls<More>[Name] {
  return (async (given: GameInput | undefined = call === "review" ? undefined : {}) => {
    const options = readOptions(given as GameInput, call, defaults !== undefined);
    return answer(solverOf, call, defaults ? withDefaults(options, defaults) : options);
  }) as Calls<More>[Name];
}

/** What `createSolver` gives. Its engine is opened for the first call, and again after a failure. */
export function newSolver(open: Open, settings: Settings & Defaults): SharedSolver {
  const solver = new LocalSolver(open, settings);
  const shared = <Name extends keyof Calls>(call: Name): Calls[Name] => callOn(() => solver, call, settings);
  return {
    findLines: shared("findLines"),
    countTurns: shared("countTurns"),
    analyze: shared("analyze"),
    review: shared("review"),
    chooseMove: shared("chooseMove"),
    positions: shared("positions"),
    close: () => solver.close(),
  };
}
