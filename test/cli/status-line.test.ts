import { expect, test, vi } from "vitest";
import { describeForecast, StatusLine } from "../../src/cli/status-line.js";

test.each([
  [1, 4, "5 s"],
  [20, 180, "20 s to 3 min"],
  [7200, 4 * 86_400, "2 h to 4 days"],
  [300 * 86_400, 2700 * 86_400, "300 days to 7 years"],
  [1e12, 9e12, "more than a year"],
])("a forecast of %i to %i seconds is told as %s", (least, most, words) => {
  expect(describeForecast({ least, most })).toBe(words);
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
    ...[60, 120, 240, 480, 960, 1560, 2160].map(
      (at) => `mancala-solve: ${at} s · pit 1 · 2 min to 18 min left · proving\n`,
    ),
    "mancala-solve: 60 s · counting: 50%, about 60 s left of it\n",
  ]);
});
