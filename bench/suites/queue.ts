import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Engine } from "../../src/engine/engine.js";
import { expectedNodes } from "../../src/engine/forecast.js";
import type { AnalysisAnswer, Stats } from "../../src/engine/request.js";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import { formatPosition } from "../../src/game/notation.js";
import { seedsInPits, sum } from "../../src/game/position.js";
import { makeRules } from "../../src/game/rules.js";
import { nodeHost } from "../../src/node/host.js";
import { openQueue } from "../../src/solvers/engines.js";
import { sample } from "../../src/tools/fit/linear-samples.js";
import { inScratchFolder } from "../../src/tools/scratch-folder.js";
import { CLI, command, type Settings, type Timed, timed } from "../measure.js";
import { withWorkers } from "../queue/cluster.js";
import { NODES_A_SECOND, recordingOf, simulate, TRIP_SECONDS } from "../queue/simulation.js";
import { millions, type Section, seconds, times } from "../report.js";

const FOREVER = Number.POSITIVE_INFINITY;
const SIMULATED = [1, 2, 8, 64, 256];

interface Run {
  /** What has to be the same on any number of workers. */
  gist: unknown;
  nodes: number;
}

interface Workload {
  title: string;
  workerFlags: string[];
  /** What is done before the clock starts. */
  prepare?(url: string): Promise<void>;
  run(url: string): Promise<Run>;
}

/** Coordinates a search from this process. */
async function direct(url: string, search: (solver: Engine) => Promise<{ gist: unknown; stats: Stats }>): Promise<Run> {
  const queue = await openQueue(url, {});
  const solver = new Engine({ ...nodeHost, queue }, { workers: 1 });
  const { gist, stats } = await search(solver).finally(() => queue.close());
  return { gist, nodes: stats.nodes };
}

function proof(seeds: number, tableSeeds: number, memory: string, cacheDir: string): Workload {
  command(`tables build --seeds ${tableSeeds} --memory 4G --cache-dir`, cacheDir);
  const state = stateInPlay(makeGame({ seeds }, "standard"));
  return {
    title: `Kalah(6,${seeds}) in ${memory}, with the table to ${tableSeeds} seeds in each worker's memory`,
    workerFlags: ["--memory", memory, "--cache-dir", cacheDir],
    async prepare(url) {
      const client = await openQueue(url, {});
      const job = {
        kind: "probe",
        rules: state.rules,
        position: formatPosition(state.position),
        beta: 0,
        budget: 1,
        estimateNodes: 0,
        expectedNodes: expectedNodes(state),
      } as const;
      await Promise.all(Array.from({ length: client.workers }, () => client.run({ call: "job", job }, {})));
      await client.close();
    },
    run: (url) =>
      direct(url, async (solver) => {
        const { value, best, complete, stats } = await solver.run(
          { call: "analyze", ...state, best: true },
          { time: FOREVER },
        );
        assert(complete);
        return { gist: [value, best], stats };
      }),
  };
}

function firstTurn(pits: number, seeds: number, memory: string): Workload {
  const state = stateInPlay(makeGame({ pits, seeds }, "relay"));
  return {
    title: `the highest first turn on ${pits} × ${seeds} in ${memory}`,
    workerFlags: ["--memory", memory, "--no-cache"],
    run: (url) =>
      direct(url, async (solver) => {
        const { max, complete, stats } = await solver.run(
          { call: "findLines", ...state, find: "max" },
          { time: FOREVER },
        );
        assert(complete);
        return { gist: max, stats };
      }),
  };
}

function file(count: number, [min, max]: [number, number], folder: string, tableSeeds?: number): Workload {
  if (tableSeeds) command(`tables build --seeds ${tableSeeds} --cache-dir`, folder);
  const path = join(folder, "positions.txt");
  const states = sample(makeRules([], "standard"), 6, [4], min, 16 * count).filter(
    ({ position }) => seedsInPits(position) <= max,
  );
  assert(states.length >= count);
  writeFileSync(
    path,
    states
      .slice(0, count)
      .map(({ position, toMove }) => `${formatPosition(position)} ${toMove}\n`)
      .join(""),
  );
  return {
    title: `\`analyze --file\`, ${count.toLocaleString("en-US")} Kalah positions of ${min} to ${max} seeds, ${tableSeeds ? `with a stored table to ${tableSeeds} seeds` : "from nothing"}`,
    workerFlags: tableSeeds ? ["--cache-dir", folder] : ["--no-cache"],
    async run(url) {
      const args = [CLI, "analyze", "--file", path, "--no-cache", "--json", "--queue", url];
      const { stdout } = await promisify(execFile)(process.execPath, args, { maxBuffer: FOREVER });
      const answers = stdout
        .trim()
        .split("\n")
        .map((line): AnalysisAnswer => JSON.parse(line));
      const stats = answers.map((answer) => answer.stats);
      return { gist: answers.map(({ moves }) => moves), nodes: sum(stats.map(({ nodes }) => nodes)) };
    },
  };
}

async function measure({ long }: Settings, folder: string): Promise<Section> {
  const workloads = long
    ? [
        () => proof(5, 20, "256M", folder),
        () => file(10_000, [30, 36], folder),
        () => file(10_000, [30, 36], folder, 22),
      ]
    : [() => proof(4, 20, "1G", folder), () => firstTurn(7, 7, "64M"), () => file(300, [20, 26], folder)];
  const measured = [];
  for (const make of workloads) {
    const { title, workerFlags, prepare, run } = make();
    const on = (workers: number): Promise<Timed<Run>> =>
      withWorkers(workers, workerFlags, async (url) => {
        await prepare?.(url);
        return timed(() => run(url));
      });
    const one = await on(1);
    const two = await on(2);
    assert.deepEqual(two.result.gist, one.result.gist);
    const extra = `${millions(one.result.nodes)}, ${times(two.result.nodes / one.result.nodes)}`;
    measured.push([title, seconds(one.seconds), seconds(two.seconds), times(one.seconds / two.seconds), extra]);
  }
  return {
    title: "Two workers against one",
    method:
      "One-thread worker processes, a Redis and the coordinator all on this machine, once each. The last column is what separate tables and wasted tries cost.",
    head: ["Work", "One", "Two", "Speed", "Nodes on one, and on two against that"],
    rows: measured,
  };
}

async function simulation(): Promise<Section> {
  const recording = await recordingOf(7, 5);
  const runs = [];
  for (const workers of SIMULATED) runs.push({ workers, ...(await simulate(recording, workers)) });
  const alone = runs[0]?.seconds ?? 0;
  return {
    title: "Kalah(7,5) on more workers: a simulation",
    method: `The real scheduler, with its own time counted, over simulated workers. A job costs what the shipped proof records for it, or its budget if it is split, at an assumed ${NODES_A_SECOND / 1e6} million nodes a second and ${1000 * TRIP_SECONDS} ms a trip. A try that the proof does not have costs its budget and fails. That and any job that is dropped count as wasted. The model flatters: its estimates always name the right value and move, and it leaves out that each worker builds its own tables and shares none of them.`,
    head: ["Workers", "Time", "Speed", "Jobs", "Wasted", "Nodes", "The coordinator's own time"],
    rows: runs.map((run) => [
      String(run.workers),
      seconds(run.seconds),
      times(alone / run.seconds),
      String(run.jobs),
      String(run.wasted),
      millions(run.nodes),
      seconds(run.coordinatorSeconds),
    ]),
  };
}

export async function* queue(settings: Settings): AsyncGenerator<Section> {
  yield await simulation();
  yield await inScratchFolder((folder) => measure(settings, folder));
}
