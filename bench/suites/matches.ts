import assert from "node:assert/strict";
import { Engine } from "../../src/engine/engine.js";
import { Journal } from "../../src/engine/store/journal.js";
import { TableFiles } from "../../src/files/table-files.js";
import { type Game, makeGame } from "../../src/game/game.js";
import type { Player } from "../../src/game/position.js";
import { seededRandom } from "../../src/game/random.js";
import { nodeHost } from "../../src/node/host.js";
import { chooseMove } from "../../src/opponent/choose-move.js";
import { buildTables } from "../../src/solvers/build-tables.js";
import { atLevel, atRandom, type Mover, playOut } from "../../src/tools/players.js";
import { inScratchFolder } from "../../src/tools/scratch-folder.js";
import { againstPlain, HEAD, match, resultRow } from "../match.js";
import { type Settings, timed } from "../measure.js";
import { type Section, seconds } from "../report.js";

const STORED_SEEDS = 22;

const usualStart = (): Game => makeGame({}, "standard");

async function* ladder(solver: Engine, games: number): AsyncGenerator<Section> {
  const [easy, medium, hard] = [atLevel(solver, "easy"), atLevel(solver, "medium"), atLevel(solver, "hard")];
  const rows = [
    resultRow("easy against random", await match(easy, atRandom, games, usualStart)),
    resultRow("medium against easy", await match(medium, easy, games, usualStart)),
    resultRow("hard against medium", await match(hard, medium, games, usualStart)),
  ];

  // Each game's first proven value is what perfect was entitled to at that point, and it only ever rises.
  const promised: number[] = [];
  const perfect: Mover = async (state, random) => {
    const { pit, proven } = await chooseMove(solver, state, "perfect", random);
    assert(proven);
    promised.push((await solver.run({ call: "analyze", ...state, best: true, withoutLine: true })).value);
    return pit;
  };
  const leads: Record<Player, number[]> = { south: [], north: [] };
  const leadsFromWins: number[] = [];
  for (let game = 0; game < games; game++) {
    const side = game % 2 === 0 ? "south" : "north";
    promised.length = 0;
    const lead = await playOut(usualStart(), perfect, hard, side, seededRandom(1000 + game));
    assert(lead >= Math.max(...promised));
    if (side === "north" && Math.max(...promised) > 0) leadsFromWins.push(lead);
    leads[side].push(lead);
  }
  rows.push(resultRow("perfect against hard", [...leads.south, ...leads.north]));
  yield {
    title: "The levels",
    method: `${games} seeded games each on standard 6 × 4, with the sides swapped every game.`,
    head: HEAD,
    rows,
  };

  yield {
    title: "Perfect play in those games",
    method: "Every move was proven.",
    head: ["Measure", "Result"],
    rows: [
      ["smallest win as first player", String(Math.min(...leads.south))],
      ["games as second player that became a win", String(leadsFromWins.length)],
      ["of those, won", String(leadsFromWins.filter((lead) => lead > 0).length)],
    ],
  };
}

async function replyTimes(games: number, cacheDir: string): Promise<Section> {
  await buildTables({ cacheDir, seeds: STORED_SEEDS });
  const rival = new Engine(nodeHost, { workers: 1 });
  const replies: number[] = [];
  const tablesOnly = {
    layers: new TableFiles(cacheDir),
    journalFor: async () => new Journal(),
    bookFor: async () => undefined,
  };
  for (let game = 0; game < games; game++) {
    // As in a new process: nothing is left over from the last game but the files.
    const solver = new Engine({ ...nodeHost, storage: tablesOnly });
    const perfect: Mover = async (state, random) => {
      const run = await timed(() => chooseMove(solver, state, "perfect", random));
      assert(run.result.proven);
      replies.push(run.seconds);
      return run.result.pit;
    };
    const side = game % 2 === 0 ? "south" : "north";
    await playOut(usualStart(), perfect, atLevel(rival, "medium"), side, seededRandom(2000 + game));
    await solver.close();
  }
  replies.sort((a, b) => a - b);
  return {
    title: "How long perfect takes to reply",
    method: `${replies.length} replies in ${games} games against medium. Each game starts with only the stored table to ${STORED_SEEDS} seeds, with no book, and there is no thinking on the rival's time.`,
    head: ["Replies", "Take at most"],
    rows: [
      ["nine in ten", seconds(replies[Math.floor(0.9 * replies.length)] ?? 0)],
      ["all", seconds(replies.at(-1) ?? 0)],
    ],
  };
}

export async function* matches({ long }: Settings): AsyncGenerator<Section> {
  const solver = new Engine(nodeHost);
  yield* ladder(solver, long ? 200 : 20);
  await solver.close();
  yield await inScratchFolder((folder) => replyTimes(long ? 10 : 2, folder));
  yield await againstPlain({ "6 × 6": { seeds: 6 }, "8 × 8": { pits: 8, seeds: 8 } }, long ? 60 : 10);
}
