import { expect, test } from "vitest";
import { Clock } from "../src/engine/clock.js";
import { Workspace } from "../src/engine/machine.js";
import { Analyst } from "../src/engine/play/analyst.js";
import { TUNING } from "../src/engine/tuning.js";
import { sum } from "../src/game/position.js";
import { CAPTURES, LEFTOVERS, SOWINGS } from "../src/game/rules.js";
import { nodeHost } from "../src/node/host.js";
import { minimax, spreads } from "./support/minimax.js";

const everyRules = SOWINGS.flatMap((sowing) =>
  CAPTURES.flatMap((capture) => LEFTOVERS.map((leftovers) => ({ sowing, capture, leftovers }))),
);

// One memory serves them all, so each table is built over the last one's bytes.
const workspace = new Workspace(nodeHost, { workers: 1, memory: "16M" }, TUNING);

test.each([
  [1, 40],
  [2, 14],
  [3, 9],
  [7, 3],
  [9, 3],
])("every entry is plain minimax's, under every rule option: %i pits, %i seeds", async (pits, seeds) => {
  for (const rules of everyRules) {
    const { gain } = minimax(rules);
    const analyst = new Analyst(await workspace.load(rules, pits));
    await analyst.buildTable(seeds, new Clock({}, nodeHost.pause));
    const { machine, table } = analyst;
    const entries = new Int8Array(machine.bytes.buffer, table.layer(0).byteOffset, table.bytes);
    const numbers = new Set();
    const wrong = [];
    for (const counts of spreads(2 * pits, seeds)) {
      const [own, theirs] = [counts.slice(0, pits), counts.slice(pits)];
      machine.writeRows(machine.kernel.EXCHANGE, own, theirs);
      const number = Number(machine.kernel.numberOf(machine.kernel.EXCHANGE));
      if (numbers.has(number)) wrong.push(`${counts} shares its number`);
      numbers.add(number);
      if (sum(own) === 0 || sum(theirs) === 0) continue;
      if (entries[number] !== gain({ position: [...own, 0, ...theirs, 0], toMove: "south" }))
        wrong.push(String(counts));
    }
    expect(wrong, JSON.stringify(rules)).toEqual([]);
  }
});
