import { describe, expect, test } from "vitest";
import { leadAfter, readSixSeeds } from "../../bench/suites/six-seeds.js";
import { reference } from "../support/data.js";

const published = (variant) => reference("kalah-6x6").filter((row) => row.variant === variant);

describe.each([
  ["empty-capture", 2],
  ["standard", 4],
])("the journal of Kalah(6,6) under %s", (variant, proven) => {
  test("proves the start's value, and contradicts no published value", async () => {
    const journal = await readSixSeeds(variant);
    expect(leadAfter(journal, variant, [])).toEqual({ lower: proven, upper: proven });
    for (const row of published(variant)) {
      const { firstTurn, value, lower = value ?? -72, upper = value ?? 72, continuation = [] } = row;
      for (let played = 0; played <= continuation.length; played++) {
        const moves = [...firstTurn, ...continuation.slice(0, played)];
        const own = leadAfter(journal, variant, moves);
        expect(Math.max(own.lower, lower), `after ${moves}`).toBeLessThanOrEqual(Math.min(own.upper, upper));
      }
    }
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
