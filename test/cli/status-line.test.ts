import { expect, test, vi } from "vitest";
import { describeForecast, elapsed, StatusLine } from "../../src/cli/status-line.js";

test.each([
  [1, 4, "5 s"],
  [20, 180, "20 s to 3 min"],
  [7200, 4 * 86_400, "2 h to 4 days"],
  [300 * 86_400, 2700 * 86_400, "300 days to 7 years"],
  [1e12, 9e12, "more than a year"],
])("a forecast of %i to %i seconds is told as %s", (least, most, words) => {
  expect(describeForecast({ least, most })).toBe(words);
});

test.each([
  [4.256, "4.26 s"],
  [125.9, "2 min 5 s"],
  [3599.9, "59 min 59 s"],
  [100_000, "27 h 46 min"],
])("%d seconds of work are told as %s", (seconds, words) => {
  expect(elapsed(seconds, 2)).toBe(words);
});

test("off a terminal, the status is logged at growing intervals", () => {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const status = new StatusLine(() => "pit 1");
  for (let seconds = 0; seconds < 2200; seconds++)
    status.onProgress({ seconds, stage: "proving", forecast: { least: 120, most: 1080 } });
  new StatusLine(() => "").onProgress({ seconds: 60, stage: "counting", done: 0.5, secondsLeft: 60 });
  const lines = write.mock.calls.map(([line]) => line);
  write.mockRestore();
  expect(lines).toEqual([
    ...[1, 2, 4, 8, 16, 26, 36].map((at) => `mancala-solve: ${at} min 0 s · pit 1 · 2 min to 18 min left · proving\n`),
    "mancala-solve: 1 min 0 s · counting: 50%, about 60 s left of it\n",
  ]);
});
