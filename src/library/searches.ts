// The library's searches, on whichever solver is lent to each call.

import type { Limits } from "../engine/control.js";
import type { AnalysisAnswer, CountAnswer, LinesAnswer, ReviewAnswer, Solver } from "../engine/engine.js";
import type { AnalysisQuery } from "../engine/search/analysis.js";
import type { LineQuery, Target } from "../engine/turn/find.js";
import { oneOf } from "../game/errors.js";
import { type GameOptions, type GameState, makeGame, stateInPlay } from "../game/game.js";
import { randomFrom } from "../game/random.js";
import type { Variant } from "../game/rules.js";
import type { Outcome } from "../game/value.js";
import { chooseMove } from "../opponent/choose-move.js";
import { DEFAULT_LEVEL, LEVELS, type Level } from "../opponent/levels.js";
import { type GameInput, type Notes, readOptions } from "./options.js";

/** An answer that is spread back in has a `best` and an `outcome` of its own, which ask for nothing. */
interface AnalysisOptions extends Pick<AnalysisQuery, "depth"> {
  /** Do only the work for the best move. */
  best?: boolean | number;
  /** Prove only who wins, and by which move. */
  outcome?: boolean | Outcome | null;
}

interface MoveOptions {
  /** Default "hard". */
  level?: Level;
  /** The same seed gives the same move, unless the time cuts a search short. */
  randomSeed?: number;
}

export interface ChosenMove {
  pit: number;
  /** Whether the move is proven best. */
  proven: boolean;
}

type Options<Answer, Settings> = GameInput & Limits<Answer> & Settings;

/** `Settings` are the further options that each call takes. */
export interface Calls<Settings = unknown> {
  /** The shortest winning line and the highest-scoring line of the mover's turn. The variant defaults to `relay`. */
  findLines(options?: Options<LinesAnswer, Settings> & LineQuery): Promise<LinesAnswer>;
  /** How many complete turns the mover has, and their scores. The variant defaults to `relay`. */
  countTurns(options?: Options<CountAnswer, Settings> & Target): Promise<CountAnswer>;
  /** The value of every move under perfect play, or of the best alone. The variant defaults to `standard`. */
  analyze(options?: Options<AnalysisAnswer, Settings> & AnalysisOptions): Promise<AnalysisAnswer>;
  /** Each of `moves` against the best move. The variant defaults to `standard`. */
  review(options: Options<ReviewAnswer, Settings> & Pick<AnalysisQuery, "depth">): Promise<ReviewAnswer>;
  /** The computer's move. The variant defaults to `standard`. */
  chooseMove(options?: Options<AnalysisAnswer, Settings> & MoveOptions): Promise<ChosenMove>;
}

/** Lends a solver to one call. It may give the call a signal of its own in place of the caller's. */
export type Lend<Settings> = <Answer>(
  options: Partial<Settings> & Notes & { signal?: AbortSignal },
  use: (solver: Solver, signal?: AbortSignal) => Promise<Answer>,
) => Promise<Answer>;

/** `complete` adds any defaults to a call's options. */
export function searchesOn<Settings>(
  lend: Lend<Settings>,
  complete: <Given extends GameInput>(options: Given) => Given = (options) => options,
): Calls<Settings> {
  async function ask<Given extends GameInput & { signal?: AbortSignal }, Answer>(
    given: Given | undefined,
    variant: Variant,
    search: (solver: Solver, state: GameState, options: Given) => Promise<Answer>,
  ): Promise<Answer> {
    const options = readOptions(complete(given === undefined ? {} : given)) as Given & GameOptions & Partial<Settings>;
    const state = stateInPlay(makeGame(options, variant, { onNote: options.onNote }));
    return lend(options, (solver, signal = options.signal) => search(solver, state, { ...options, signal }));
  }

  return {
    findLines: (given) => ask(given, "relay", (solver, state, options) => solver.findLines(state, options)),
    countTurns: (given) => ask(given, "relay", (solver, state, options) => solver.countTurns(state, options)),
    analyze: (given) =>
      ask(given, "standard", (solver, state, { best, outcome, depth, time, signal, onProgress }) =>
        solver.analyze(state, { best: Boolean(best), outcome: outcome === true, depth, time, signal, onProgress }),
      ),
    chooseMove: (given) =>
      ask(given, "standard", async (solver, state, { level, randomSeed, time, signal, onProgress }) => {
        const asked = oneOf("level", level ?? DEFAULT_LEVEL, LEVELS);
        const limits = { time, signal, onProgress };
        const { pit, proven } = await chooseMove(solver, state, asked, randomFrom(randomSeed), limits);
        return { pit, proven };
      }),
    async review(given) {
      const options = readOptions(complete(given), true) as typeof given & GameOptions;
      const game = makeGame(options, "standard", { onNote: options.onNote });
      const { depth, time, onProgress } = options;
      return lend(options, (solver, signal = options.signal) =>
        solver.review(game, { depth, time, signal, onProgress }),
      );
    },
  };
}
