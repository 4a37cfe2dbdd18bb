import { expect, test } from "vitest";
import { follow, readPage } from "../support/manual.js";

/** The amounts of work and time depend on the machine, and the line breaks on them. Values and pits are kept. */
function withoutAmounts(text) {
  return text.replace(/(?<![+\d]|pit |by )\d[\d,.]*( min \d+)?( s\b| min\b)?/g, "N").replace(/\s+/g, " ");
}

test("the manual's long proof is stopped, resumed, verified and compacted", { timeout: 600_000 }, async () => {
  expect(await follow(readPage("docs/long-proofs.md"), withoutAmounts)).toBe(4);
});
