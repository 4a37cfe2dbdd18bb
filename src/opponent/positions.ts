// Positions from random play, and those among them that make puzzles.

import { Pacer } from "../engine/control.js";
import { isSmall } from "../engine/forecast.js";
import { DEFAULT_SECONDS, Deadline } from "../engine/limits.js";
import type { Solver } from "../engine/request.js";
import { InputError, quoted, wholeNumber } from "../game/errors.js";
import type { GameState } from "../game/game.js";
import { uncatchable } from "../game/game-over.js";
import { playMove } from "../game/move.js";
import { legalPits, seedsInPits } from "../game/position.js";
import { randomFrom } from "../game/random.js";
import { sampleGames } from "../game/sample.js";
import { counted } from "../text/narration.js";

export const USUAL_COUNT = 10;
/** Each is remembered, so that none comes twice. */
const MAX_COUNT = 5_000_000;
const MIN_PUZZLE_MOVES = 3;
/** After this many positions in a row that are no puzzle, there are taken to be no more. */
const MAX_MISSES = 20_000;
/** A proof that does not fit its time counts as this many of those. */
const TIME_OUT_MISSES = MAX_MISSES / 5;
/** The event loop turns this often, which is how an abort or a closed pipe is noticed. */
const YIELD_EVERY_MS = 25;

export interface PositionsQuery {
  /** Default 10. */
  count?: number;
  /** The seeds still in the pits: a number, or a range such as "10-20". */
  seedsLeft?: number | string;
  /** The same seed gives the same positions. */
  randomSeed?: number;
  /** Only positions with one winning move, which is not the one that banks the most. */
  puzzles?: boolean;
  /** Leave out positions that are decided, have one legal move, or repeat the pits of another. */
  undecided?: boolean;
}

export interface SampledPosition extends GameState {
  /** A puzzle's winning pit. */
  best?: number;
}

function readRange(given: number | string, seeds: number): [min: number, max: number] {
  const [, min, max = min] = /^\s*(\d+)\s*(?:(?:[-–]|\.\.)\s*(\d+)\s*)?$/.exec(String(given)) ?? [];
  if (min === undefined || Number(min) > Number(max)) {
    throw new InputError("option", `the seeds left must be a number or a range such as 10-20, not ${quoted(given)}`);
  }
  if (Number(min) > seeds) {
    throw new InputError("option", `${min} or more seeds cannot be left, as the pits hold ${counted(seeds, "seed")}`);
  }
  return [Number(min), Number(max)];
}

/** The winning pit if the position is a puzzle, and `null` if its proof does not fit the time. */
async function solutionOf(
  state: GameState,
  solver: Solver,
  time: number,
  positionsToCome: number,
): Promise<number | null | undefined> {
  const pits = legalPits(state);
  if (pits.length < MIN_PUZZLE_MOVES || uncatchable(state.position)) return undefined;
  const scores = pits.map((pit) => playMove(state.rules, state, pit).score);
  const greedy = pits.filter((_, index) => scores[index] === Math.max(...scores));
  if (greedy.length === pits.length) return undefined;
  const query = { outcome: true, withoutLine: true, withoutValues: true, positionsToCome };
  const deadline = new Deadline(time);
  let solution: number | undefined;
  // The cheap questions come first, and rule out most positions: is it won at all, and does a move that banks the most win?
  for (const also of [[], greedy, pits]) {
    if (deadline.expired) return null;
    const answer = await solver.run({ call: "analyze", ...state, ...query, also }, { time: deadline.secondsLeft });
    const { moves = [], best, outcome, complete } = answer;
    if (!complete) return null;
    solution = pits.find((pit) => pit === best && !greedy.includes(pit));
    const hasRival = moves.some((move) => move.outcome === "win" && move.pit !== best);
    if (outcome !== "win" || !solution || hasRival) return undefined;
  }
  return solution;
}

/**
 * Gives `count` positions, or fewer if the deadline comes first. It throws if play does not reach that many. Only puzzles
 * need the solver, and one whose proof takes more than `proofSeconds` is passed over.
 */
export async function* findPositions(
  start: GameState,
  { count = USUAL_COUNT, seedsLeft, randomSeed, puzzles, undecided }: PositionsQuery,
  solver: Solver,
  deadline: Deadline,
  proofSeconds = DEFAULT_SECONDS,
): AsyncGenerator<SampledPosition> {
  const wanted = wholeNumber("count", count, 1, MAX_COUNT);
  const seeds = seedsInPits(start.position);
  const pacer = new Pacer(() => new Promise((resolve) => setTimeout(resolve)), YIELD_EVERY_MS);
  let [found, tried, misses, timeOuts] = [0, 0, 0, 0];
  const range = readRange(seedsLeft ?? `0-${seeds}`, seeds);
  for (const state of sampleGames(start, range, randomFrom(randomSeed), undecided)) {
    await pacer.yieldIfDue();
    const time = Math.min(proofSeconds, deadline.secondsLeft);
    if (time === 0) return;
    if (!state) continue;
    // Unless they are asked for, large positions are passed over, as each could take seconds to prove.
    const isTried = puzzles && (seedsLeft !== undefined || isSmall(state.position, "game"));
    tried += Number(isTried === true);
    const triesToCome = (wanted - found) * (tried / (found + 1));
    const best = isTried ? await solutionOf(state, solver, time, triesToCome) : undefined;
    if (best === null && deadline.expired) return;
    timeOuts += Number(best === null);
    misses = puzzles && !best ? misses + (best === null ? TIME_OUT_MISSES : 1) : 0;
    if (misses >= MAX_MISSES) break;
    if (misses > 0) continue;
    yield best ? { ...state, best } : state;
    if (++found === wanted) return;
  }
  const what = counted(found, puzzles ? "puzzle" : "different position");
  const advice =
    timeOuts > 0
      ? "the proofs do not fit the time, so leave fewer seeds or allow more"
      : "widen the range of seeds left, or ask for fewer";
  throw new InputError("option", `play reached only ${what}; ${advice}`);
}
