import { expect, test } from "vitest";
import { Engine } from "../../../src/engine/engine.js";
import { Journal } from "../../../src/engine/store/journal.js";
import { makeGame, stateInPlay } from "../../../src/game/game.js";
import { nodeHost } from "../../../src/node/host.js";

const START = stateInPlay(makeGame({ pits: 8, seeds: 8 }, "standard"));

/** Asks twice about a start that no time could prove, and gives the share of each run's nodes that went into its journal. */
async function sharesOfProof(query, isDurable = true) {
  const records = [];
  const shares = [];
  for (let run = 0; run < 2; run++) {
    const journal = new Journal([...records], (news) => records.push(...news));
    const storage = { isDurable, journalFor: async () => journal, bookFor: async () => undefined };
    const tuning = { growsTable: false, jobNodes: 2e5 };
    const engine = new Engine({ ...nodeHost, storage }, { workers: 1, memory: "64M" }, tuning);
    const [stop, before] = [new AbortController(), journal.nodes];
    const onProgress = ({ soFar }) => soFar.stats.nodes > 8e5 && stop.abort();
    const { stats } = await engine.run({ call: "analyze", ...START, ...query }, { signal: stop.signal, onProgress });
    shares.push((journal.nodes - before) / stats.nodes);
  }
  return shares;
}

test("a question that is asked again gives most of its work to the proof", async () => {
  const [first, again] = await sharesOfProof({ best: true });
  expect([first < 0.25, again > 0.5]).toEqual([true, true]);
});

test("the computer player keeps to its estimate in a position that it meets again", async () => {
  expect(Math.max(...(await sharesOfProof({ best: true, withoutLine: true })))).toBeLessThan(0.25);
});

test("so does the page, where asking again means thinking longer", async () => {
  expect(Math.max(...(await sharesOfProof({ best: true }, false)))).toBeLessThan(0.25);
});
