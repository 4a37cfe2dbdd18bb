import { expect, test } from "vitest";
import { Pacer, startControl } from "../../../src/engine/control.js";
import { EndgameTable } from "../../../src/engine/tablebase/endgame-table.js";
import { settle } from "../../../src/game/game-over.js";
import { allows } from "../../../src/game/rules.js";
import { nodeHost } from "../../../src/node/host.js";
import { kernelLoader } from "../../../src/tools/bare-kernel.js";
import { everyRules } from "../../support/arbitraries.js";
import { BUILDS } from "../../support/hosts.js";
import { minimax, spreads } from "../../support/minimax.js";

// One memory serves all of a build's tables, so each is built over the last one's bytes.
const loaders = BUILDS.map(([, host]) => kernelLoader("16M", host));

test.each([
  [1, 30],
  [2, 11],
  [3, 7],
  [7, 3],
  [9, 2],
])("every entry is plain minimax's, under every rule option: %i pits, %i seeds", async (pits, seeds) => {
  for (const rules of everyRules.filter((rules) => allows(rules, "endgameTable"))) {
    const { gain } = minimax(rules);
    for (const loadKernel of loaders) {
      const kernel = await loadKernel(rules, pits);
      const { arena } = kernel;
      const table = new EndgameTable(kernel);
      await table.growTo(seeds, startControl(Number.POSITIVE_INFINITY, new Pacer(nodeHost.yieldToEventLoop)));
      const entries = new Int8Array(arena.bytes.buffer, table.layer(0).byteOffset, table.bytes);
      const numbers = new Set();
      const wrong = [];
      for (const counts of spreads(2 * pits, seeds)) {
        const [own, theirs] = [counts.slice(0, pits), counts.slice(pits)];
        kernel.writeRows(kernel.EXCHANGE, own, theirs);
        const number = Number(kernel.numberOf(kernel.EXCHANGE));
        if (numbers.has(number)) wrong.push(`${counts} shares its number`);
        numbers.add(number);
        if (settle(rules, [...own, 0, ...theirs, 0], "south").toMove !== "south") continue;
        if (entries[number] !== gain({ position: [...own, 0, ...theirs, 0], toMove: "south" }))
          wrong.push(String(counts));
      }
      expect(wrong, JSON.stringify(rules)).toEqual([]);
    }
  }
});
