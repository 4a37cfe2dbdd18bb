import fc from "fast-check";
import { afterAll, describe, expect, test, vi } from "vitest";
import { Engine } from "../../../src/engine/engine.js";
import { openTree } from "../../../src/engine/schedule/proof-tree.js";
import { Scheduler } from "../../../src/engine/schedule/scheduler.js";
import { betaAfter, edgesOf, nodeOf } from "../../../src/engine/store/bounds.js";
import { compacted } from "../../../src/engine/store/compact.js";
import { Journal } from "../../../src/engine/store/journal.js";
import { ProvenBounds } from "../../../src/engine/store/proven.js";
import { makeGame, stateInPlay } from "../../../src/game/game.js";
import { seedsInPits } from "../../../src/game/position.js";
import { nodeHost } from "../../../src/node/host.js";
import { awkwardStates, ordinary, runs, states } from "../../support/arbitraries.js";
import { allLines, maxOf, reaches, shortestOf, tiesOf } from "../../support/brute-force.js";
import { reference } from "../../support/data.js";
import { faultsIn, storageOf, unrulyWorkers } from "../../support/jobs.js";
import { shortenSlices } from "../../support/search.js";

const FOREVER = Number.POSITIVE_INFINITY;
const TINY = {
  jobNodes: 1,
  partLevel: 4,
  smallTree: 0,
  ticketLevelNodes: 4,
  backwardShare: 300,
  soloMs: 0,
  growsTable: false,
  smallProofNodes: 0,
};
const SMALL = {
  jobNodes: 4000,
  partLevel: 256,
  ticketLevelNodes: 256,
  growsTable: false,
  smallProofNodes: 0,
  soloMs: 0,
};

/** A solver whose journal can be swapped, so that its memory and threads serve many cases. */
function journaled(tuning, queue, workers = 1) {
  const storage = storageOf([]);
  const solver = new Engine({ ...nodeHost, storage, queue }, { workers, memory: "16M" }, tuning);
  afterAll(() => solver.close());
  return (records) => {
    Object.assign(storage, storageOf(records));
    return solver;
  };
}

const withoutStats = ({ stats, ...answer }) => answer;

describe("the first turn in parts", () => {
  const spread = journaled(TINY, unrulyWorkers(3, TINY));

  test("agrees with brute force, from any part of its journal, and verifies", async () => {
    shortenSlices(2);
    const parts = { pass: 0, count: 0 };
    const agrees = async (state, shortOfMax, kept) => {
      const lines = allLines(state, 600);
      fc.pre(lines !== null);
      const target = shortOfMax === undefined ? undefined : Math.max(0, maxOf(lines).score + 1 - shortOfMax);
      const turns = lines.filter((line) => line.turnOver);
      const check = async (records) => {
        const solver = spread(records);
        const expected = { complete: true, shortest: shortestOf(lines, target), max: maxOf(lines) };
        expect(await solver.run({ call: "findLines", ...state, target })).toMatchObject(expected);
        const { max } = await solver.run({ call: "findLines", ...state, find: "max", all: true });
        expect(max).toMatchObject(tiesOf(lines, maxOf(lines)));
        const wins = turns.filter(reaches(target)).length;
        expect(await solver.run({ call: "countTurns", ...state, target })).toMatchObject({
          complete: true,
          turns: turns.length,
          wins,
        });
        return records;
      };
      const first = await check([]);
      const second = await check(first.slice(0, Math.floor(kept * first.length)));
      const both = [...second, ...first];
      expect(await check([...both])).toHaveLength(both.length);
      expect(await faultsIn(state.rules, first)).toEqual([]);
      for (const { kind, part } of first) if (part) parts[kind]++;
    };
    const shortOfMax = fc.option(fc.nat(4), { nil: undefined, freq: 2 });
    await fc.assert(
      fc.asyncProperty(
        fc.oneof(awkwardStates, states({ pits: [4, 6], seeds: ordinary })),
        shortOfMax,
        fc.double({ min: 0, max: 1, noNaN: true }),
        agrees,
      ),
      runs(120),
    );
    expect(parts.pass).toBeGreaterThan(50);
    expect(parts.count).toBeGreaterThan(0);
  });

  const threaded = journaled(SMALL, undefined, 2);
  const start = stateInPlay(makeGame({ seeds: 6 }, "relay"));

  test("a count that its budget cuts short many times is exact, and a wrong part is found", async () => {
    const records = [];
    const { turns, stats } = await threaded(records).run({ call: "countTurns", ...start });
    expect([turns, stats.jobs > 10]).toEqual([7_657_399, true]);
    expect((await threaded(records.slice(3, -3)).run({ call: "countTurns", ...start })).turns).toBe(turns);
    expect(await faultsIn(start.rules, [records[1], { ...records[2], wins: records[2].wins + 1 }])).toHaveLength(1);
  });

  test("a search goes on from any point of its journal with a smaller perimeter than it had", async () => {
    const state = stateInPlay(makeGame({ seeds: 6 }, "relay"));
    const tuning = { ...SMALL, jobNodes: 100, smallTree: 100 };
    const search = (records, backwardShare) =>
      new Engine(
        { ...nodeHost, storage: storageOf(records) },
        { workers: 1, memory: "16M" },
        { ...tuning, backwardShare },
      ).run({ call: "findLines", ...state, find: "max" });
    const records = [];
    const { max } = await search(records, 30);
    const ends = [...records.keys()].filter(
      (index) => records[index].kind === "pass" && records[index].part?.to === records[index].part?.size,
    );
    expect(ends.length).toBeGreaterThan(1);
    for (const end of ends.slice(-4))
      expect(await search(records.slice(0, end + 1), 0)).toMatchObject({ complete: true, max });
  });

  test("a line that is proven in many parts is the reference's, and a part that hides it is found", async () => {
    const { max } = reference("first-turn").find(
      (row) => row.pits === 6 && row.seeds === 7 && row.capture === "opposite",
    );
    const state = stateInPlay(makeGame({ seeds: 7 }, "relay"));
    const records = [];
    expect(await threaded(records).run({ call: "findLines", ...state, find: "max" })).toMatchObject({
      complete: true,
      max,
    });
    const holder = records.find(({ part, line }) => part && String(line) === String(max.moves));
    expect(await faultsIn(state.rules, [holder, { ...holder, line: undefined }])).toEqual([
      expect.stringContaining("misses"),
    ]);
  });
});

describe.each([
  ["on two threads", undefined, 2],
  ["over four workers", unrulyWorkers(4, SMALL), 1],
])("a proof that is split, %s", (_name, queue, workers) => {
  const solverOn = journaled(SMALL, queue, workers);
  const rows = reference("move-values").filter(({ position }) => [22, 24].includes(seedsInPits(position)));

  test("has the reference values, goes on from half its journal, and verifies", async () => {
    let steps = 0;
    for (const { values, ...options } of rows.slice(0, 5)) {
      const state = stateInPlay(makeGame(options, "standard"));
      const records = [];
      const answer = await solverOn(records).run({ call: "analyze", ...state, withoutLine: true }, { time: FOREVER });
      expect(answer.moves.map(({ value }) => value)).toEqual(values.filter((value) => value !== null));
      const resumed = await solverOn(records.slice(0, records.length / 2)).run(
        { call: "analyze", ...state, withoutLine: true },
        { time: FOREVER },
      );
      expect(withoutStats(resumed)).toEqual(withoutStats(answer));
      expect((await solverOn(records).run({ call: "analyze", ...state, withoutLine: true })).stats).toMatchObject({
        jobs: 0,
        fromJournal: true,
      });
      expect(await faultsIn(state.rules, records)).toEqual([]);
      steps += records.filter(({ kind }) => kind === "step").length;
    }
    expect(steps).toBeGreaterThan(20);
  });

  test("can be compacted at any point, and then still verifies and goes on", async () => {
    const [{ values, ...options }] = rows;
    const state = stateInPlay(makeGame(options, "standard"));
    const valuesFrom = async (records) =>
      (await solverOn(records).run({ call: "analyze", ...state }, { time: FOREVER })).moves.map(({ value }) => value);
    const records = [];
    await valuesFrom(records);
    for (const share of [0.3, 0.6, 1]) {
      const part = records.slice(0, share * records.length);
      const small = compacted(state.rules, part, 8000);
      if (share === 1) expect(small.length).toBeLessThan(part.length);
      expect(await faultsIn(state.rules, small)).toEqual([]);
      expect(await valuesFrom([...small])).toEqual(values.filter((value) => value !== null));
    }
    const [whole, small] = [records, compacted(state.rules, records, 8000)].map((some) => new Journal(some));
    const root = nodeOf(state.position, state.toMove);
    expect([small.known(root), small.nodes]).toEqual([whole.known(root), whole.nodes]);
  });
});

describe("the top of a proof", () => {
  const { rules, position } = stateInPlay(makeGame({ seeds: 6 }, "standard"));
  const root = nodeOf(position, "south");
  const split = ({ key }, beta, estimates) => {
    const order = Object.keys(estimates).map(Number);
    return { kind: "split", position: key, beta, order, estimates: Object.values(estimates) };
  };
  const firstTry = (records) =>
    openTree(new ProvenBounds(new Journal(records), rules, {}), { node: root, beta: 2 }).moves[0].node.key;
  const [, second, third] = edgesOf(rules, root);
  const top = split(root, 2, { 1: -6, 2: 6, 3: 4, 4: -6, 5: -6, 6: -6 });

  test("gives up its first choice when a closer look finds a strong reply", () => {
    const reply = split(second.child, betaAfter(second, 2), { 1: -9, 2: 8, 3: -9, 4: -9, 5: -9, 6: -9 });
    expect([firstTry([top]), firstTry([top, reply])]).toEqual([second.child.key, third.child.key]);
  });

  test("keeps a step that does not follow through a compaction, for verify to find", async () => {
    const step = { kind: "step", position: root.key, lower: 70, pit: 2 };
    expect(await faultsIn(rules, compacted(rules, [step]))).toEqual([expect.stringContaining("nothing shows")]);
  });
});

test("a proof goes to the scheduler only once a probe outgrows its budget", async () => {
  const { calls } = vi.spyOn(Scheduler.prototype, "advance").mock;
  const request = { call: "analyze", ...stateInPlay(makeGame({ pits: 4, seeds: 3 }, "standard")) };
  const solve = (tuning) =>
    new Engine(nodeHost, { workers: 1, memory: "16M" }, { growsTable: false, smallProofNodes: 0, ...tuning }).run(
      request,
    );
  const direct = await solve({});
  expect([direct.stats.jobs > 0, calls.length]).toEqual([true, 0]);
  expect((await solve({ jobNodes: 2000 })).moves).toEqual(direct.moves);
  expect(calls.length).toBeGreaterThan(0);
});
