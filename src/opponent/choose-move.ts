import { expectedNodes } from "../engine/forecast.js";
import { Deadline, type Limits } from "../engine/limits.js";
import type { AnalysisAnswer, Solver } from "../engine/request.js";
import { mayWinOutright } from "../engine/turn/winning-lines.js";
import type { GameState } from "../game/game.js";
import { playMove } from "../game/move.js";
import { leadOf, legalPits, type PitOrSwap, SWAP } from "../game/position.js";
import { type Random, shuffled } from "../game/random.js";
import type { ChosenMove, Level } from "./levels.js";
import { setTrap } from "./traps.js";

/** How many moves ahead each looks, and by how many seeds it may misjudge a move. They use the linear evaluation, as the network would make them too strong. */
const LOOKERS = { medium: { depth: 2, blur: 6 }, hard: { depth: 8, blur: 3 } };
const BEGINNER = { extraMoveAppeal: 2, captureBlindness: 0.25, blur: 2 };
/** Where no proof is in reach, more time than this buys little and keeps a person waiting. */
const GUESS_SECONDS = 3;
/** Nor does it wait longer than this for a proof, which it tries if that is expected to take under half. */
const PROOF_SECONDS = 10;
const FIRST_LOOK_SECONDS = 0.25;
/** No machine finishes a proof of this size in the time. */
const HOPELESS_NODES = 1e8;
const TRAP_SECONDS = 2;

type Decision = ChosenMove<PitOrSwap>;

/**
 * A first look settles most positions, and measures the speed by which to judge the others. Where no proof of the value
 * is in reach, a proven win is played at once.
 */
async function perfectChoice(
  solver: Solver,
  state: GameState,
  order: number[],
  limits: Limits<AnalysisAnswer<PitOrSwap>>,
): Promise<Decision> {
  const think = async (time: number, outcome = false): Promise<Decision> => {
    const request = { call: "analyze", ...state, best: true, outcome, order, withoutLine: true } as const;
    const answer = await solver.run(request, { ...limits, time });
    return { pit: answer.best, proven: answer.proven, outcome: answer.outcome };
  };
  if (limits.time !== undefined) return think(limits.time);
  const deadline = new Deadline(GUESS_SECONDS);
  // Finding a turn that wins outright can take longer than a first look has.
  const sure = !state.pie && mayWinOutright(state) ? await think(GUESS_SECONDS, true) : undefined;
  if (sure && (limits.signal?.aborted || (sure.outcome === "win" && expectedNodes(state) > HOPELESS_NODES)))
    return sure;
  const first = await think(FIRST_LOOK_SECONDS);
  if (first.proven || limits.signal?.aborted) return first;
  if ((await solver.run({ call: "forecast", ...state })).seconds < PROOF_SECONDS / 2)
    return think(PROOF_SECONDS - deadline.secondsSpent);
  return first.outcome === "win" || deadline.expired ? first : think(deadline.secondsLeft);
}

/** Perfect play, until the game is proven lost. */
async function cunningChoice(
  solver: Solver,
  state: GameState,
  order: number[],
  limits: Limits<AnalysisAnswer<PitOrSwap>>,
): Promise<Decision> {
  const deadline = new Deadline(limits.time ?? Number.POSITIVE_INFINITY);
  const perfect = await perfectChoice(solver, state, order, limits);
  if (perfect.outcome !== "loss" || state.pie) return perfect;
  const pit = await setTrap(solver, state, Math.min(TRAP_SECONDS, deadline.secondsLeft), limits.signal);
  return pit === undefined || pit === perfect.pit ? perfect : { pit, proven: false, outcome: "loss" };
}

function mostAppealing(moves: readonly { pit: PitOrSwap; value: number }[], blur: number, random: Random): Decision {
  const seen = moves.map(({ pit, value }) => ({ pit, value: value + blur * random() }));
  return { pit: seen.reduce((best, move) => (move.value > best.value ? move : best)).pit, proven: false };
}

/** Likes seeds now and another move, now and then overlooks a capture, and never thinks about the reply. */
export function beginnersChoice(state: GameState, random: Random): Decision {
  const moves = legalPits(state).map((pit) => {
    const { banked, captured, toMove, player } = playMove(state.rules, state, pit);
    const seen = random() < BEGINNER.captureBlindness ? 0 : captured;
    return { pit, value: banked + seen + (toMove === player ? BEGINNER.extraMoveAppeal : 0) };
  });
  const swaps = state.pie === "now" ? [{ pit: SWAP, value: -leadOf(state.position, state.toMove) } as const] : [];
  return mostAppealing([...moves, ...swaps], BEGINNER.blur, random);
}

/** The computer's move. The same random numbers give the same move, unless the time cuts a search short. */
export async function chooseMove(
  solver: Solver,
  state: GameState,
  level: Level,
  random: Random,
  limits: Limits<AnalysisAnswer<PitOrSwap>> = {},
): Promise<Decision> {
  if (level === "easy") return beginnersChoice(state, random);
  const order = shuffled(legalPits(state), random);
  if (order.length === 1 && state.pie !== "now") return { pit: order[0] ?? 0, proven: true };
  if (level === "perfect") return perfectChoice(solver, state, order, limits);
  if (level === "cunning") return cunningChoice(solver, state, order, limits);
  const { depth, blur } = LOOKERS[level];
  const time = limits.time ?? GUESS_SECONDS;
  const { moves = [], swap } = await solver.run(
    { call: "analyze", ...state, depth, evaluation: "linear", withoutLine: true },
    { ...limits, time },
  );
  return mostAppealing(swap ? [...moves, { ...swap, pit: SWAP }] : moves, blur, random);
}
