// The real scheduler over simulated workers, which answer from a recorded proof on a clock of their own.

import assert from "node:assert/strict";
import { type Control, Pacer, startControl } from "../../src/engine/control.js";
import { EFFORT } from "../../src/engine/effort.js";
import type { ProbeJob, Report } from "../../src/engine/schedule/job.js";
import { Scheduler } from "../../src/engine/schedule/scheduler.js";
import { RootDriver } from "../../src/engine/search/root-driver.js";
import { betaAfter, boundsAfter, edgesOf, nodeAt, nodeOf, type Probe } from "../../src/engine/store/bounds.js";
import { Journal, type JournalRecord } from "../../src/engine/store/journal.js";
import { ProvenBounds } from "../../src/engine/store/proven.js";
import { readJournal } from "../../src/files/journal-reader.js";
import type { GameState } from "../../src/game/game.js";
import { legalPits, sum } from "../../src/game/position.js";
import { packageFile } from "../../src/node/package-files.js";
import { nameOf } from "../../src/tools/results/proofs.js";
import { gameOf } from "../measure.js";

/** As in the recorded proof of Kalah(7,5), and through a Redis nearby. */
export const NODES_A_SECOND = 2.3e6;
export const TRIP_SECONDS = 0.003;
/** By how many seeds the estimate of a move passes a probe, or fails it. */
const MARGIN = 1.5;

/** What a finished journal says of each probe that it settles. */
export class Recording {
  readonly journal: Journal;

  private readonly leaves = new Map<string, (JournalRecord & { kind: "leaf" | "step" })[]>();
  private readonly costs = new Map<string, number>();

  constructor(
    readonly start: GameState,
    records: readonly JournalRecord[],
  ) {
    this.journal = new Journal(records);
    for (const record of records)
      if (record.kind === "leaf")
        this.leaves.set(record.position, [...(this.leaves.get(record.position) ?? []), record]);
  }

  answerTo({ node, beta }: Probe): boolean | undefined {
    const { lower, upper } = this.journal.known(node);
    return lower >= beta || (upper < beta ? false : undefined);
  }

  leafFor({ node, beta }: Probe): JournalRecord | undefined {
    return this.leaves
      .get(node.key)
      ?.find(({ lower = -node.seeds, upper = node.seeds }) => lower >= beta || upper < beta);
  }

  /** Each move's probe, and whether the move is recorded to pass. */
  movesOf({ node, beta }: Probe): { pit: number; passes: boolean; again: boolean; probe?: Probe }[] {
    return edgesOf(this.start.rules, node).map((edge) => ({
      ...edge,
      passes: boundsAfter(edge, (child) => this.journal.known(child)).lower >= beta,
      probe: edge.child && { node: edge.child, beta: betaAfter(edge, beta) },
    }));
  }

  /** The nodes of the leaves that its answer rests on. */
  costOf(probe: Probe): number {
    const name = `${probe.node.key} ${probe.beta}`;
    const leaf = this.leafFor(probe);
    if (leaf || probe.beta > probe.node.seeds || probe.beta <= -probe.node.seeds) return leaf?.nodes ?? 0;
    if (!this.costs.has(name)) {
      const moves = this.movesOf(probe);
      const needed = this.answerTo(probe) ? moves.filter(({ passes }) => passes).slice(0, 1) : moves;
      this.costs.set(name, sum(needed.map((move) => (move.probe ? this.costOf(move.probe) : 0))));
    }
    return this.costs.get(name) ?? 0;
  }
}

class SimulatedWorkers {
  readonly journal = new Journal();
  readonly tally = { seconds: 0, coordinatorSeconds: 0, jobs: 0, wasted: 0, nodes: 0 };

  private readonly running = new Map<ProbeJob, { report: Report; end: number }>();
  /** The answers that make a try fail, for probes that the recording does not settle. */
  private readonly failures = new Map<string, boolean>();
  private since = performance.now();

  constructor(
    readonly slots: number,
    private readonly recording: Recording,
  ) {}

  async advance(jobs: readonly ProbeJob[], { counters }: Control): Promise<Map<ProbeJob, Report>> {
    const { running, tally } = this;
    const thought = (performance.now() - this.since) / 1000;
    tally.coordinatorSeconds += thought;
    tally.seconds += thought;
    for (const job of running.keys()) if (!jobs.includes(job) && running.delete(job)) tally.wasted++;
    for (const job of jobs) {
      if (running.has(job)) continue;
      const report = this.reportOn(job);
      running.set(job, { report, end: tally.seconds + TRIP_SECONDS + report.nodes / NODES_A_SECOND });
      tally.jobs++;
      tally.nodes += report.nodes;
    }
    tally.seconds = Math.max(tally.seconds, Math.min(...[...running.values()].map(({ end }) => end)));
    const over = [...running].filter(([, { end }]) => end <= tally.seconds);
    for (const [job, { report }] of over) {
      this.journal.take(report);
      counters.jobs++;
      running.delete(job);
      if (this.recording.answerTo({ node: nodeAt(job), beta: job.beta }) === undefined) tally.wasted++;
    }
    this.since = performance.now();
    return new Map(over.map(([job, { report }]) => [job, report]));
  }

  private reportOn(job: ProbeJob): Report {
    const { recording, failures } = this;
    const { position, beta, budget, estimateNodes } = job;
    const probe = { node: nodeAt(job), beta };
    const leaf = (passes: boolean | undefined, nodes: number): Report => ({
      records: [{ kind: "leaf", position, ...(passes ? { lower: beta } : { upper: beta - 1 }) }],
      nodes,
    });
    const answer = recording.answerTo(probe);
    if (answer === undefined) {
      // It says more than a recorded bound on the same side, so it cannot be had for less.
      const passes = failures.get(`${position} ${beta}`);
      const { lower, upper } = recording.journal.known(probe.node);
      return leaf(passes, budget + recording.costOf({ ...probe, beta: passes ? lower : upper + 1 }));
    }
    const cost = recording.costOf(probe);
    if (cost <= budget || recording.leafFor(probe)) return leaf(answer, cost);
    const moves = recording.movesOf(probe).sort((a, b) => Number(b.passes) - Number(a.passes));
    for (const { probe, again } of moves) if (probe) failures.set(`${probe.node.key} ${probe.beta}`, !again);
    const estimates = moves.map(({ passes }) => beta - 1 + (passes ? MARGIN : -MARGIN));
    const order = moves.map(({ pit }) => pit);
    return { records: [{ kind: "split", position, beta, order, estimates }], nodes: budget + estimateNodes };
  }
}

/** The shipped proof of a start of Kalah under `standard`. */
export async function recordingOf(pits: number, seeds: number): Promise<Recording> {
  const start = { variant: "standard", pits, seeds } as const;
  const file = await readJournal(packageFile("results", `${nameOf(start)}.jsonl`));
  const records = file.records.map(({ record }) => record);
  return new Recording(gameOf(start), records);
}

/** Proves the recorded value again, on so many workers. */
export async function simulate(
  recording: Recording,
  workers: number,
  effort = EFFORT,
): Promise<SimulatedWorkers["tally"]> {
  const { start } = recording;
  const { lower: value } = recording.journal.known(nodeOf(start.position, start.toMove));
  const runner = new SimulatedWorkers(workers, recording);
  const control = startControl(Number.POSITIVE_INFINITY, new Pacer(async () => {}));
  const proven = new ProvenBounds(runner.journal, start.rules, control.counters);
  const scheduler = new Scheduler(proven, runner, effort);
  const scale = { unit: 1, grain: 2, patience: 3, depth: 0, isExact: true };
  const driver = new RootDriver(start, { order: legalPits(start), also: [] }, 0, scale, proven, effort);
  for (const rootMove of driver.root.moves) rootMove.guess = value;
  for (let task = driver.next("value"); task; task = driver.next("value")) {
    await scheduler.advance(task, control);
    if (proven.answers(task.probe)) task.learn(proven.known(task.probe.node));
  }
  assert.deepEqual(driver.root.bounds, { lower: value, upper: value });
  return runner.tally;
}
