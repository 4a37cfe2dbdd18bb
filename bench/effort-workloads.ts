// The kinds of work that the effort suite measures. The positions come from random games, by a seed that no tuning used.

import assert from "node:assert/strict";
import type { Effort } from "../src/engine/effort.js";
import { Engine } from "../src/engine/engine.js";
import type { Limits } from "../src/engine/limits.js";
import { type AnalysisAnswer, reviewRequest } from "../src/engine/request.js";
import { collectDroppedArenas } from "../src/engine/wasm/arena.js";
import { type GameOptions, type GameState, makeGame, stateInPlay } from "../src/game/game.js";
import { leadOf, type PitOrSwap } from "../src/game/position.js";
import { seededRandom } from "../src/game/random.js";
import { samplePositions } from "../src/game/sample.js";
import { nodeHost } from "../src/node/host.js";
import { randomOpening } from "./match.js";
import { timed } from "./measure.js";
import { recordingOf, simulate } from "./queue/simulation.js";
import { millions, seconds, whole } from "./report.js";

const SEED = 20270102;
const FOREVER = Number.POSITIVE_INFINITY;

/** Runs one case under these settings, and gives its figures. Of several rounds, the one with the lowest first figure counts. */
type Case = (effort: Effort) => Promise<number[]>;

export interface Workload {
  name: string;
  method: string;
  rounds?: number;
  cases(): Case[] | Promise<Case[]>;
  /** Puts the sums of all the cases' figures into words. */
  describe(totals: number[]): string;
}

/** Positions whose seeds in the pits, and whose lead for either side, are in these ranges. */
function positions(
  count: number,
  game: GameOptions,
  seeds: [number, number],
  [minLead, maxLead] = [0, 6],
): GameState[] {
  const found: GameState[] = [];
  for (const state of samplePositions(stateInPlay(makeGame(game, "standard")), seeds, seededRandom(SEED))) {
    const lead = Math.abs(leadOf(state.position, state.toMove));
    if (lead >= minLead && lead <= maxLead && found.push(state) === count) break;
  }
  return found;
}

function freshEngine(effort: Effort, workers = 1): Engine {
  collectDroppedArenas();
  return new Engine(nodeHost, { workers, memory: "1G" }, effort);
}

/** Every second position asks for the best move alone. */
function analyses(
  states: GameState[],
  limits: () => Limits<unknown>,
  figures: (answer: AnalysisAnswer<PitOrSwap>) => number[],
): Case[] {
  return states.map(
    (state, index) => async (effort) =>
      figures(await freshEngine(effort).run({ call: "analyze", ...state, best: index % 2 === 0 }, limits())),
  );
}

function proofs(name: string, method: string, rounds: number, states: () => GameState[]): Workload {
  const figures = ({ complete, stats }: AnalysisAnswer<PitOrSwap>): number[] => {
    assert(complete);
    return [stats.seconds, stats.nodes, stats.jobs];
  };
  return {
    name,
    method,
    rounds,
    cases: () => analyses(states(), () => ({ time: FOREVER }), figures),
    describe: ([time = 0, nodes = 0, jobs = 0]) =>
      `${time.toFixed(1)} s, ${millions(nodes)} nodes, ${whole(jobs)} jobs`,
  };
}

function cutShort(name: string, method: string, limits: () => Limits<unknown>, states: () => GameState[]): Workload {
  const figures = ({ proven, outcome, depth = 0 }: AnalysisAnswer<PitOrSwap>): number[] =>
    [proven, outcome !== null, depth, depth > 0].map(Number);
  return {
    name,
    method,
    cases: () => analyses(states(), limits, figures),
    describe: ([values, outcomes, depths = 0, estimates = 0]) =>
      `${values} values, ${outcomes} outcomes, depth ${(depths / Math.max(1, estimates)).toFixed(1)}`,
  };
}

const file: Workload = {
  name: "File",
  method: "5,000 Kalah positions of 12 to 30 seeds on one engine, which is told how many are to come. Best of three.",
  rounds: 3,
  cases() {
    const states = positions(5000, {}, [12, 30], [0, FOREVER]);
    const run: Case = async (effort) => {
      const engine = freshEngine(effort);
      const { seconds } = await timed(async () => {
        for (const [index, state] of states.entries())
          await engine.run({ call: "analyze", ...state, positionsToCome: states.length - index });
      });
      return [seconds];
    };
    return [run];
  },
  describe: ([time = 0]) => seconds(time),
};

const BATCH_SIZE = 50;

const batches: Workload = {
  name: "Batches",
  method: `500 Kalah positions of 30 to 40 seeds on two threads, ${BATCH_SIZE} at a time. Those that a batch leaves are then proven one by one.`,
  cases() {
    const states = positions(500, {}, [30, 40], [0, FOREVER]);
    const run: Case = async (effort) => {
      const engine = freshEngine(effort, 2);
      const left = states.map(
        (state, index) => ({ call: "analyze", ...state, positionsToCome: states.length - index }) as const,
      );
      const { seconds } = await timed(async () => {
        while (left.length > 0) {
          const { answers } = await engine.run({ call: "proveBatch", requests: left.slice(0, BATCH_SIZE) });
          for (const [index, request] of left.splice(0, answers.length).entries())
            if (!answers[index]) await engine.run(request);
        }
      });
      await engine.close();
      return [seconds];
    };
    return [run];
  },
  describe: ([time = 0]) => seconds(time),
};

const review: Workload = {
  name: "Review",
  method: "The first 30 random moves of Kalah(6,6), with 10 s. The time until every move has a first judgement.",
  cases() {
    const game = randomOpening({ seeds: 6 }, 30)(seededRandom(SEED));
    const run: Case = async (effort) => {
      const stop = new AbortController();
      const { stats } = await freshEngine(effort).run(reviewRequest(game), {
        time: 10,
        signal: stop.signal,
        onProgress: ({ soFar }) => soFar.moves.length === game.moves.length && stop.abort(),
      });
      return [stats.seconds];
    };
    return [run];
  },
  describe: ([time = 0]) => seconds(time),
};

const queue: Workload = {
  name: "Queue",
  method: "[The simulation](queue.md) on another proof, Kalah(8,4), with 8, 64 and 256 workers.",
  async cases() {
    const recording = await recordingOf(8, 4);
    const run: Case = async (effort) => {
      const times = [];
      for (const workers of [8, 64, 256]) times.push((await simulate(recording, workers, effort)).seconds);
      return times;
    };
    return [run];
  },
  describe: (times) => times.map(seconds).join(", "),
};

export const WORKLOADS = {
  quickProofs: proofs("Quick proofs", "60 Kalah and Mangala positions of 24 to 34 seeds. Best of three.", 3, () => [
    ...positions(40, {}, [26, 34]),
    ...positions(20, { variant: "mangala" }, [24, 30]),
  ]),
  proofs: proofs("Proofs", "20 positions of 34 to 46 seeds: Kalah on 5 to 7 pits, Mangala and Avalanche.", 1, () => [
    ...positions(8, { seeds: 5 }, [42, 46]),
    ...positions(3, { pits: 5, seeds: 6 }, [44, 46]),
    ...positions(3, { pits: 7 }, [34, 37]),
    ...positions(3, { variant: "mangala" }, [38, 41]),
    ...positions(3, { variant: "avalanche" }, [34, 38]),
  ]),
  longProofs: proofs("Long proofs", "4 Kalah positions of 57 to 60 seeds.", 1, () =>
    positions(4, { seeds: 6 }, [57, 60]),
  ),
  file,
  batches,
  cutShort: cutShort(
    "Cut short",
    "40 Kalah positions of 42 to 50 seeds, with 0.5 s each.",
    () => ({ time: 0.5 }),
    () => positions(40, { seeds: 5 }, [42, 50]),
  ),
  lopsided: cutShort(
    "Lopsided",
    "30 Kalah positions of 40 to 54 seeds with a lead of 12 or more, with 0.5 s each.",
    () => ({ time: 0.5 }),
    () => positions(30, { seeds: 6 }, [40, 54], [12, FOREVER]),
  ),
  hopeless: cutShort(
    "Hopeless",
    "30 Kalah positions of 64 to 80 seeds, with 0.3 s each.",
    () => ({ time: 0.3 }),
    () => [...positions(10, { seeds: 6 }, [64, 70]), ...positions(20, { seeds: 12 }, [64, 80], [0, FOREVER])],
  ),
  hurried: cutShort(
    "Hurried",
    "30 Kalah positions of 50 to 70 seeds, with 30 ms each.",
    () => ({ time: 0.03 }),
    () => positions(30, { seeds: 6 }, [50, 70]),
  ),
  aborted: cutShort(
    "Aborted",
    "20 Kalah positions of 56 to 62 seeds, with no time limit, aborted after 2 s.",
    () => ({ time: FOREVER, signal: AbortSignal.timeout(2000) }),
    () => positions(20, { seeds: 6 }, [56, 62], [0, FOREVER]),
  ),
  review,
  queue,
} satisfies Record<string, Workload>;
