import type { Engine } from "../engine/engine.js";
import { Deadline, type Limits } from "../engine/limits.js";
import { expectedNodes } from "../engine/proof/forecast.js";
import type { AnalysisAnswer, Level } from "../engine/request.js";
import { mayWinOutright } from "../engine/turn/floor.js";
import type { GameState } from "../game/game.js";
import { playMove } from "../game/move.js";
import { legalPits } from "../game/position.js";
import { type Random, shuffled } from "../game/random.js";
import type { Outcome } from "../game/value.js";
import { setTrap } from "./traps.js";

/** How many moves ahead each looks, and by how many seeds it may misjudge a move. */
const LOOKERS = { medium: { depth: 2, blur: 6 }, hard: { depth: 8, blur: 3 } };
const BEGINNER = { extraMoveAppeal: 2, captureBlindness: 0.25, blur: 2 };
/** Where no proof is in sight, more time than this buys little and keeps a person waiting. */
const GUESS_SECONDS = 3;
/** Nor does it wait longer than this for a proof, which it tries if that is expected to take under half. */
const PROOF_SECONDS = 10;
const FIRST_LOOK_SECONDS = 0.25;
/** No machine finishes a proof of this size in the time. */
const HOPELESS_NODES = 1e8;
const TRAP_SECONDS = 2;

export interface Choice {
  pit: number;
  /** Whether the move is proven best. Only `perfect` and `cunning` try. */
  proven: boolean;
  /** For the computer, if it has proven one. */
  outcome?: Outcome | null;
}

/**
 * A first look settles most positions, and measures the speed by which to judge the others. Where no proof of the value
 * is in sight, a proven win is played at once.
 */
async function perfectChoice(
  engine: Engine,
  state: GameState,
  order: number[],
  limits: Limits<AnalysisAnswer>,
): Promise<Choice> {
  const think = async (time: number, outcome = false): Promise<Choice> => {
    const request = { call: "analyze", ...state, best: true, outcome, order, withoutLine: true } as const;
    const answer = await engine.run(request, { ...limits, time });
    return { pit: answer.best, proven: answer.proven, outcome: answer.outcome };
  };
  if (limits.time !== undefined) return think(limits.time);
  const deadline = new Deadline(GUESS_SECONDS);
  // Finding a turn that wins outright can take longer than a first look has.
  const sure = mayWinOutright(state) ? await think(GUESS_SECONDS, true) : undefined;
  if (sure?.outcome === "win" && expectedNodes(state) > HOPELESS_NODES) return sure;
  const first = await think(FIRST_LOOK_SECONDS);
  if (first.proven) return first;
  if ((await engine.secondsToProve(state)) < PROOF_SECONDS / 2) return think(PROOF_SECONDS - deadline.secondsSpent);
  return first.outcome === "win" || deadline.expired ? first : think(deadline.secondsLeft);
}

/** Perfect play, until the game is proven lost. */
async function cunningChoice(
  engine: Engine,
  state: GameState,
  order: number[],
  limits: Limits<AnalysisAnswer>,
): Promise<Choice> {
  const deadline = new Deadline(limits.time ?? Number.POSITIVE_INFINITY);
  const perfect = await perfectChoice(engine, state, order, limits);
  if (perfect.outcome !== "loss") return perfect;
  const pit = await setTrap(engine, state, Math.min(TRAP_SECONDS, deadline.secondsLeft), limits.signal);
  return pit === undefined || pit === perfect.pit ? perfect : { pit, proven: false, outcome: "loss" };
}

function mostAppealing(moves: readonly { pit: number; value: number }[], blur: number, random: Random): Choice {
  const seen = moves.map(({ pit, value }) => ({ pit, value: value + blur * random() }));
  return { pit: seen.reduce((best, move) => (move.value > best.value ? move : best)).pit, proven: false };
}

/** Likes seeds now and another move, now and then overlooks a capture, and never thinks about the reply. */
export function beginnersChoice(state: GameState, random: Random): Choice {
  const moves = legalPits(state).map((pit) => {
    const { banked, captured, toMove, player } = playMove(state.rules, state, pit);
    const seen = random() < BEGINNER.captureBlindness ? 0 : captured;
    return { pit, value: banked + seen + (toMove === player ? BEGINNER.extraMoveAppeal : 0) };
  });
  return mostAppealing(moves, BEGINNER.blur, random);
}

/** The computer's move. The same random numbers give the same move, unless the time cuts a search short. */
export async function chooseMove(
  engine: Engine,
  state: GameState,
  level: Level,
  random: Random,
  limits: Limits<AnalysisAnswer> = {},
): Promise<Choice> {
  if (level === "easy") return beginnersChoice(state, random);
  const order = shuffled(legalPits(state), random);
  if (order.length === 1) return { pit: order[0] ?? 0, proven: true };
  if (level === "perfect") return perfectChoice(engine, state, order, limits);
  if (level === "cunning") return cunningChoice(engine, state, order, limits);
  const { depth, blur } = LOOKERS[level];
  const time = limits.time ?? GUESS_SECONDS;
  const { moves = [] } = await engine.run({ call: "analyze", ...state, depth, withoutLine: true }, { ...limits, time });
  return mostAppealing(moves, blur, random);
}
