import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { recordsOfValue } from "../../bench/queue/simulation.js";
import { nodeOf } from "../../src/engine/store/bounds.js";
import { Journal } from "../../src/engine/store/journal.js";
import { isLeaf } from "../../src/engine/store/verify.js";
import { readJournal } from "../../src/files/journal-reader.js";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import { leadOf, startPosition } from "../../src/game/position.js";
import { signed } from "../../src/text/values.js";
import { nameOf, UNPUBLISHED_STARTS } from "../../src/tools/results/proofs.js";
import { json } from "../support/cli.js";
import { reference } from "../support/data.js";

const PAGE = readFileSync("results/records.md", "utf8");

const sixSeedJournal = (variant) => `results/kalah-6x6-${variant}.jsonl`;
const recordsIn = async (path) => (await readJournal(path)).records.map(({ record }) => record);
const readSixSeeds = async (variant) => new Journal(await recordsIn(sixSeedJournal(variant)));

/** What a journal proves of South's final lead after these moves. */
function leadAfter(journal, variant, moves) {
  const { position, toMove } = stateInPlay(makeGame({ variant, seeds: 6, moves }, "standard"));
  const { lower, upper } = journal.known(nodeOf(position, toMove));
  const lead = leadOf(position, "south");
  return toMove === "south"
    ? { lower: lead + lower, upper: lead + upper }
    : { lower: lead - upper, upper: lead - lower };
}

/** The cells of a page's row that give the value of a start, and the leaves of its journal. */
function valueAndLeaves(records, pits, seeds) {
  const { lower, upper, pit } = new Journal(records).known(nodeOf(startPosition(pits, seeds), "south"));
  expect(lower).toBe(upper);
  return [`${signed(lower)}, by pit ${pit}`, records.filter(isLeaf).length.toLocaleString("en-US")];
}

const published = (variant) => reference("kalah-6x6").filter((row) => row.variant === variant);

describe.each([
  ["empty-capture", 2],
  ["standard", 4],
])("the journal of Kalah(6,6) under %s", (variant, proven) => {
  test("proves the start's value, and contradicts no published value", async () => {
    const journal = await readSixSeeds(variant);
    expect(leadAfter(journal, variant, [])).toEqual({ lower: proven, upper: proven });
    // Most positions of a continuation are not in the journal, and their wide bounds agree with anything.
    let exact = 0;
    for (const row of published(variant)) {
      const { firstTurn, value, lower = value ?? -72, upper = value ?? 72, continuation = [] } = row;
      for (let played = 0; played <= continuation.length; played++) {
        const moves = [...firstTurn, ...continuation.slice(0, played)];
        const own = leadAfter(journal, variant, moves);
        exact += Number(own.lower === own.upper);
        expect(Math.max(own.lower, lower), `after ${moves}`).toBeLessThanOrEqual(Math.min(own.upper, upper));
      }
    }
    expect(exact).toBeGreaterThanOrEqual(variant === "standard" ? 2 : 10);
  });
});

test("all ten of Rawlings' first turns are proven to have exactly his value", async () => {
  const journal = await readSixSeeds("empty-capture");
  const turns = published("empty-capture").filter(({ firstTurn }) => firstTurn.length > 0);
  expect(turns).toHaveLength(10);
  for (const { firstTurn, value } of turns) {
    expect(leadAfter(journal, "empty-capture", firstTurn), `after ${firstTurn}`).toEqual({
      lower: value,
      upper: value,
    });
  }
});

test.each(["empty-capture", "standard"])(
  "the published journal of Kalah(6,6) under %s follows by the rules",
  async (variant) => {
    const { answer } = await json(`verify ${sixSeedJournal(variant)} --sample 0 --no-cache`);
    expect([answer.holds, answer.steps > 20]).toEqual([true, true]);
  },
);

describe("results/records.md", () => {
  test.each(["standard", "empty-capture"])(
    "has the value of Kalah(6,6) under %s, and the lines that prove it",
    async (variant) => {
      const records = await recordsOfValue(variant);
      const [value, leaves] = valueAndLeaves(records, 6, 6);
      const name = `kalah-6x6-${variant}.jsonl`;
      const billions = (new Journal(records).nodes / 1e9).toFixed(1);
      // The journal's first line is its header.
      expect(PAGE).toContain(
        `| ${value} | [${name}](${name}) | ${records.length + 1} | ${leaves} | ${billions} billion |`,
      );
    },
  );

  test("has what the journals prove of each first turn", async () => {
    const rows = [...PAGE.matchAll(/^\| (\d(?:,\d)?) \| (.*?) \|.*?\| (.*?) \|/gm)];
    expect(rows).toHaveLength(10);
    for (const [column, variant] of ["standard", "empty-capture"].entries()) {
      const journal = await readSixSeeds(variant);
      for (const [, turn, ...cells] of rows) {
        const { lower, upper } = leadAfter(journal, variant, turn);
        expect(cells[column], `${variant} ${turn}`).toBe(`${lower === upper ? "" : "≤ "}${signed(upper)}`);
      }
    }
  });

  test.each(UNPUBLISHED_STARTS)("has the value of $variant $pits × $seeds", async (start) => {
    const name = `${nameOf(start)}.jsonl`;
    const records = await recordsIn(`results/${name}`);
    const [value, leaves] = valueAndLeaves(records, start.pits, start.seeds);
    const millions = (new Journal(records).nodes / 1e6).toFixed(1);
    expect(PAGE).toContain(`| ${value} | [${name}](${name}) | ${leaves} | ${millions}M |`);
  });
});
