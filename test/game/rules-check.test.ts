import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { VARIANTS } from "../../src/game/rules.js";
import { rulesCheckCsv } from "../../src/tools/results/rules-check.js";
import { play } from "../support/small-engine.js";

const csv = readFileSync(new URL("../../results/rules-check.csv", import.meta.url), "utf8");
const { data: rows, meta } = Papa.parse(csv.trim(), { header: true });
const cellsOf = (position) => position.split(/[,/]/).map(Number);

function firstFailure(variant, bug?) {
  return rows.find(
    (row) =>
      row.variant === variant &&
      String(play(variant, cellsOf(row.position), +row.pit, bug)) !==
        String([cellsOf(row.next_position), row.next_to_move]),
  );
}

test("the file is what its script makes", () => {
  expect(meta.fields.join()).toBe("variant,case,position,pit,next_position,next_to_move");
  expect(csv).toBe(rulesCheckCsv());
});

test.each(Object.keys(VARIANTS))("an engine with no bug passes the few hundred rows of %s", (variant) => {
  expect(rows.filter((row) => row.variant === variant).length).toBeGreaterThan(200);
  expect(firstFailure(variant)).toBeUndefined();
});

test.each([
  ["standard", "sows into the opponent's store", /skips opponent's store/],
  ["standard", "skips the emptied pit on a full lap", /full lap/],
  ["standard", "gives no extra move", /last seed in own store/],
  ["standard", "captures an empty facing pit", /own empty pit facing none: no capture/],
  ["standard", "captures from the opponent's side", /opponent's empty pit facing seeds: no capture/],
  ["standard", "takes the wrong facing pit", /own empty pit facing seeds: capture/],
  ["standard", "leaves the capturing seed", /own empty pit facing seeds: capture/],
  ["standard", "moves again after a capture", /own empty pit facing seeds: capture/],
  ["standard", "tests for an empty pit before sowing", /full lap/],
  ["standard", "never sweeps the leftovers", /leftovers swept/],
  ["standard", "sweeps to the wrong player", /leftovers swept/],
  ["standard", "looks only at the mover's row", /opponent's row empty/],
  ["standard", "plays an extra move from an empty row", /own store; own row empty/],
  ["avalanche", "relays only on its own side", /relays from opponent's pit/],
  ["mangala", "leaves a single seed behind", /^sows on own side/],
  ["sungka", "never passes", /that player passes/],
])("under %s, the first row to fail an engine that %s says %s", (variant, bug, words) => {
  expect(firstFailure(variant, bug).case).toMatch(words);
});
