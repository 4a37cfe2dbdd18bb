// The library's searches: from a caller's options to a request.

import {
  type AnalysisAnswer,
  type AnalysisQuery,
  type ChosenMove,
  type CountAnswer,
  type LineQuery,
  type LinesAnswer,
  type MoveQuery,
  type Request,
  type ReviewAnswer,
  reviewRequest,
  type Solver,
  type Target,
} from "../engine/request.js";
import { InputError } from "../game/errors.js";
import { type GameOptions, makeGame, refusePie, stateInPlay } from "../game/game.js";
import type { PitOrSwap } from "../game/position.js";
import { randomFrom } from "../game/random.js";
import { RULE_OPTIONS } from "../game/rules.js";
import type { Outcome } from "../game/value.js";
import { beginnersChoice } from "../opponent/choose-move.js";
import { findPositions, type PositionsQuery, type SampledPosition } from "../opponent/positions.js";
import { LocalSolver, type Open, type Settings } from "./local.js";
import { type GameInput, type Notes, type OrUndefined, readOptions, type UnderPie } from "./options.js";
import type { PoolLimits } from "./pool.js";

/** An answer that is spread back in has a `best` and an `outcome` of its own, which ask for nothing. */
interface AnalysisOptions extends Pick<AnalysisQuery, "depth"> {
  /** Do only the work for the best move. */
  best?: boolean | PitOrSwap;
  /** Prove only who wins, and by which move. */
  outcome?: boolean | Outcome | null;
}

type Options<Answer, More> = OrUndefined<GameInput & PoolLimits<Answer> & More>;

/** `More` are the further options that each call takes. */
export interface Calls<More = unknown> {
  /** The shortest winning line and the highest-scoring line of the mover's turn. The variant defaults to `relay`. */
  findLines(options?: Options<LinesAnswer, More & LineQuery>): Promise<LinesAnswer>;
  /** How many complete turns the mover has, and their scores. The variant defaults to `relay`. */
  countTurns(options?: Options<CountAnswer, More & Target>): Promise<CountAnswer>;
  /** The value of every move under perfect play, or of the best alone. The variant defaults to `standard`. */
  analyze(
    options: Options<AnalysisAnswer<PitOrSwap>, More & AnalysisOptions> & UnderPie,
  ): Promise<AnalysisAnswer<PitOrSwap>>;
  analyze(options?: Options<AnalysisAnswer, More & AnalysisOptions>): Promise<AnalysisAnswer>;
  /** Each of `moves` against the best move. The variant defaults to `standard`. */
  review(
    options: Options<ReviewAnswer<PitOrSwap>, More & Pick<AnalysisQuery, "depth">> & UnderPie,
  ): Promise<ReviewAnswer<PitOrSwap>>;
  review(options: Options<ReviewAnswer, More & Pick<AnalysisQuery, "depth">>): Promise<ReviewAnswer>;
  /** The computer's move. The variant defaults to `standard`. */
  chooseMove(options: Options<AnalysisAnswer<PitOrSwap>, More & MoveQuery> & UnderPie): Promise<ChosenMove<PitOrSwap>>;
  chooseMove(options?: Options<AnalysisAnswer, More & MoveQuery>): Promise<ChosenMove>;
  /** Different positions from random play, or puzzles. The variant defaults to `standard`. */
  positions(options?: Options<never, More & PositionsQuery>): Promise<SampledPosition[]>;
}

export interface SharedSolver extends Calls {
  /** Stops the calls that are running as their time would, rejects those that wait, and ends the threads. */
  close(): Promise<void>;
}

/** What a solver's calls have unless they say otherwise. */
export interface Defaults extends Omit<GameInput, "position" | "toMove" | "moves"> {
  time?: number;
}

const RULE_FIELDS = ["rules", ...RULE_OPTIONS] as const;
const START_FIELDS = ["pits", "seeds", "pie"] as const;

function requestOf(
  call: Exclude<keyof Calls, "positions">,
  options: GameOptions & Notes & LineQuery & AnalysisQuery & MoveQuery,
): Request {
  const { find, target, all, best, outcome, depth, level, randomSeed, onNote } = options;
  const isOfTurn = call === "findLines" || call === "countTurns";
  if (isOfTurn) refusePie(options, call);
  const game = makeGame(options, isOfTurn ? "relay" : "standard", { onNote });
  if (call === "review") return reviewRequest(game, depth);
  const state = stateInPlay(game);
  if (call === "analyze") return { call, ...state, best, outcome, depth };
  return call === "chooseMove" ? { call, ...state, level, randomSeed } : { call, ...state, find, target, all };
}

async function listPositions(
  solverOf: () => LocalSolver,
  options: GameOptions & PoolLimits & Settings & PositionsQuery,
): Promise<SampledPosition[]> {
  refusePie(options, "positions");
  const start = stateInPlay(makeGame(options, "standard", { onNote: options.onNote }));
  const solver: Solver = { run: (request) => solverOf().run(request, { ...options, onProgress: undefined }) };
  const found: SampledPosition[] = [];
  for await (const position of findPositions(start, options, solver, options)) found.push(position);
  return found;
}

/** The level `easy` and plain positions need only the rules, so they work where no engine does. */
function answer(solverOf: () => LocalSolver, call: keyof Calls, options: GameOptions & PoolLimits & Settings): unknown {
  if (call === "positions") return listPositions(solverOf, options);
  const request = requestOf(call, options);
  if (request.call !== "chooseMove" || request.level !== "easy") return solverOf().run(request, options);
  return beginnersChoice(request, randomFrom(request.randomSeed));
}

/** One of the library's calls. A call that names its own rules, or brings its own board, takes no part of them from the `defaults`. */
export function callOn<Name extends keyof Calls, More>(
  solverOf: () => LocalSolver,
  call: Name,
  defaults?: Defaults,
): Calls<More>[Name] {
  return (async (given: GameInput | undefined = call === "review" ? undefined : {}) => {
    const options = readOptions(given as GameInput, call === "review" ? call : "call");
    if (!defaults) return answer(solverOf, call, options);
    const misplaced = ["journal", "queue"].find((name) => Reflect.get(options, name) !== undefined);
    if (misplaced) throw new InputError("option", `give ${misplaced} to createSolver, not to one of its calls`);
    const hasRules = options.variant !== undefined || options.rules !== undefined;
    const inherited = [...(hasRules ? [] : RULE_FIELDS), ...(options.position === undefined ? START_FIELDS : [])];
    for (const name of [...inherited, "numbering", "time", "onNote"] as const) {
      Reflect.set(options, name, Reflect.get(options, name) ?? defaults[name]);
    }
    return answer(solverOf, call, options);
  }) as Calls<More>[Name];
}

/** What `createSolver` gives. Its engine is opened for the first call, and again after a failure. */
export function shareSolver(open: Open, settings: Settings & Defaults): SharedSolver {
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
