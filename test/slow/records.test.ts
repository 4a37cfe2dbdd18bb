import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { elapsed } from "../../src/cli/status-line.js";
import { nodeOf } from "../../src/engine/store/bounds.js";
import { Journal } from "../../src/engine/store/journal.js";
import { isLeaf } from "../../src/engine/store/verify.js";
import { readJournal } from "../../src/files/journal-reader.js";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import { leadOf, startPosition, sum } from "../../src/game/position.js";
import { signed } from "../../src/text/values.js";
import { nameOf, UNPUBLISHED_STARTS, WINNER_ONLY } from "../../src/tools/results/proofs.js";
import { json } from "../support/cli.js";
import { reference } from "../support/data.js";

const PAGE = readFileSync("results/records.md", "utf8");

const sixSeedJournal = (variant) => `results/kalah-6x6-${variant}.jsonl`;
const recordsIn = async (path) => (await readJournal(path)).records.map(({ record }) => record);
const readSixSeeds = async (variant) => new Journal(await recordsIn(sixSeedJournal(variant)));

/** The records of a proof of Kalah(6,6), up to the one that gives the start its value. */
async function recordsOfValue(variant) {
  const records = await recordsIn(sixSeedJournal(variant));
  const [journal, start] = [new Journal(), nodeOf(startPosition(6, 6), "south")];
  const last = records.findIndex((record) => {
    journal.add([record]);
    return journal.known(start).lower === journal.known(start).upper;
  });
  return records.slice(0, last + 1);
}

/** What a journal proves of South's final lead after these moves. */
function leadAfter(journal, variant, moves) {
  const { position, toMove } = stateInPlay(makeGame({ variant, seeds: 6, moves }, "standard"));
  const { lower, upper } = journal.known(nodeOf(position, toMove));
  const lead = leadOf(position, "south");
  return toMove === "south"
    ? { lower: lead + lower, upper: lead + upper }
    : { lower: lead - upper, upper: lead - lower };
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
  const sixSeeds = ["standard", "empty-capture"].map((variant) => ({ variant, pits: 6, seeds: 6 }));
  const starts = [...UNPUBLISHED_STARTS, WINNER_ONLY, ...sixSeeds];

  test("has a row for each start and no other", () => {
    expect(PAGE.match(/^\| \d × \d /gm)).toHaveLength(starts.length);
  });

  test.each(starts)("has what the journal records of $variant $pits × $seeds", async (start) => {
    const { variant, pits, seeds } = start;
    const name = `${nameOf(start)}.jsonl`;
    const records = sixSeeds.includes(start) ? await recordsOfValue(variant) : await recordsIn(`results/${name}`);
    const journal = new Journal(records);
    const { lower, upper, pit } = journal.known(nodeOf(startPosition(pits, seeds), "south"));
    const seconds = sum(records.map((record) => record.seconds ?? 0));
    const [unit, size] = journal.nodes < 1e9 ? ["million", 1e6] : ["billion", 1e9];
    const cells = [
      `${pits} × ${seeds}`,
      `\`${variant}\``,
      `${lower === upper ? "" : "at least "}${signed(lower)}, by pit ${pit}`,
      `[${name}](${name})`,
      records.filter(isLeaf).length.toLocaleString("en-US"),
      `${(journal.nodes / size).toFixed(1)} ${unit}`,
      elapsed(seconds),
    ];
    expect(PAGE.split("\n").find((line) => line.includes(`[${name}]`))).toBe(`| ${cells.join(" | ")} |`);
  });

  test.each([
    [7, 5],
    [8, 4],
  ])("has the main line of %i × %i", async (pits, seeds) => {
    const [, south, north, moves] = PAGE.match(new RegExp(`- ${pits} × ${seeds} ends (\\d+) to (\\d+): \`(.*)\``));
    const game = `--variant standard --pits ${pits} --seeds ${seeds}`;
    const { value, line } = (await json(`analyze ${game} --best`)).answer;
    const { position, toMove } = (await json(`replay ${game} --moves ${moves}`)).answer;
    expect([toMove, position[pits], position.at(-1), south - north]).toEqual([null, +south, +north, value]);
    expect(line.map(({ pit }) => pit).join()).toBe(moves);
  });

  test.each(sixSeeds)("has the value of each first move of Kalah(6,6) under $variant", async ({ variant }) => {
    const journal = await readSixSeeds(variant);
    const leads = [1, 2, 3, 4, 5, 6].map((pit) => leadAfter(journal, variant, [pit]));
    expect(leads.map(({ lower }) => lower)).toEqual(leads.map(({ upper }) => upper));
    expect(PAGE).toContain(`${leads.map(({ lower }) => signed(lower)).join(", ")} under \`${variant}\``);
  });

  test("says how many lines prove the value of Kalah(6,6)", async () => {
    // A journal's first line is its header.
    const [standard, other] = await Promise.all(
      sixSeeds.map(async ({ variant }) => (await recordsOfValue(variant)).length + 1),
    );
    expect(PAGE).toContain(
      `the first ${standard} lines of the \`standard\` journal, or the first ${other} of the other`,
    );
  });
});
