import { describe, expect, test } from "vitest";
import { leadAfter, readSixSeeds, sixSeedJournal } from "../../bench/suites/six-seeds.js";
import { json } from "../support/cli.js";
import { reference } from "../support/data.js";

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
