import assert from "node:assert/strict";
import { makeGame, pitsOf, stateOf, withMove } from "../../src/game/game.js";
import { legalPits } from "../../src/game/position.js";
import { seededRandom, shuffled } from "../../src/game/random.js";
import { review } from "../../src/index.js";
import { inScratchFolder } from "../../src/tools/scratch-folder.js";
import { command, node, timed } from "../measure.js";
import { type Section, seconds } from "../report.js";

/** In a process of its own, as the engine that runs the benchmarks would hold the loop itself. */
function longestHold(name: string, options: object): string {
  const script = `import * as library from "mancala-solve";
    const delays = (await import("node:perf_hooks")).monitorEventLoopDelay({ resolution: 1 });
    delays.enable();
    await new Promise((resolve) => setTimeout(resolve, 5));
    await library.${name}(${JSON.stringify(options)});
    console.log(delays.max / 1e6);`;
  return `${Math.round(Number(node("--input-type=module", "-e", script)))} ms`;
}

async function eventLoop(cacheDir: string): Promise<Section> {
  const calls: [string, string, object][] = [
    ["building and storing Kalah's table to 22 seeds", "buildTables", { seeds: 22, cacheDir }],
    ["the same on 12 pits, to 10 seeds", "buildTables", { pits: 12, seeds: 10, cacheDir }],
    ["the same for avalanche, to 15 seeds", "buildTables", { variant: "avalanche", seeds: 15, cacheDir }],
    ["Kalah(6,5) for 3 s, reading that table", "analyze", { seeds: 5, time: 3, cacheDir }],
    ["Kalah on 15 × 16 for 1 s", "analyze", { pits: 15, seeds: 16, time: 1, cache: false }],
    ["the first turn of 8 × 8 for 5 s", "findLines", { pits: 8, seeds: 8, time: 5, cache: false }],
    ["counting 6 × 7", "countTurns", { seeds: 7, cache: false }],
  ];
  const rows = calls.map(([title, name, options]) => [title, longestHold(name, options)]);
  const method = "The longest that a library call held the event loop, by `monitorEventLoopDelay`. Once each.";
  return { title: "The event loop", method, head: ["Call", "Longest hold"], rows };
}

async function timeLimits(): Promise<Section> {
  const crowd = await timed(() => command("--pits 8 --seeds 8 --workers 256 --memory 4G --time 2 --no-cache"));
  const random = seededRandom(1);
  let game = makeGame({ pits: 15, seeds: 16 }, "standard");
  while (stateOf(game).toMove !== null) game = withMove(game, shuffled(legalPits(stateOf(game)), random)[0] ?? 0);
  const { moves, stats } = await review({ pits: 15, seeds: 16, moves: pitsOf(game), time: 0.01, cache: false });
  assert.equal(moves.length, game.moves.length);
  const rows = [
    ["`--pits 8 --seeds 8 --workers 256 --memory 4G`, as a whole process", seconds(2), seconds(crowd.seconds)],
    [`a review of ${moves.length} moves on 15 × 16`, seconds(0.01), seconds(stats.seconds)],
  ];
  return { title: "Time limits", method: "Once each.", head: ["Run", "Limit", "Took"], rows };
}

export async function* steadiness(): AsyncGenerator<Section> {
  yield await inScratchFolder(eventLoop);
  yield await timeLimits();
}
