import { makeGame } from "../../src/game/game.js";
import { seededRandom, shuffled } from "../../src/game/random.js";
import type { Level } from "../../src/opponent/levels.js";
import { buildTables } from "../../src/solvers/build-tables.js";
import { openEngine } from "../../src/solvers/engines.js";
import { inScratchFolder } from "../../src/tools/scratch-folder.js";
import { atLevel, type Mover, playOut } from "../match.js";
import type { Settings } from "../measure.js";
import { PlainAlphaBeta } from "../plain-alpha-beta.js";
import type { Section } from "../report.js";

const DEPTHS = [4, 6, 10];
const STORED_SEEDS = 24;

/** It picks among equal moves at random, or every game would be the same. */
function plainAt(depth: number): Mover {
  return (state, random) =>
    shuffled(new PlainAlphaBeta(state).valuesAt(depth), random).reduce((best, move) =>
      move.value > best.value ? move : best,
    ).pit;
}

async function gamesLost(hero: Mover, rival: Mover, games: number): Promise<number> {
  let lost = 0;
  for (let game = 0; game < games; game++) {
    if ((await playOut(makeGame({}, "standard"), hero, rival, "north", seededRandom(5000 + game))) < 0) lost++;
  }
  return lost;
}

async function asSecondPlayer(games: number, cacheDir: string): Promise<Section> {
  await buildTables({ cacheDir, seeds: STORED_SEEDS });
  const solver = await openEngine({ cacheDir });
  const rivals: [string, Mover][] = [
    ...DEPTHS.map((depth): [string, Mover] => [`plain alpha-beta, ${depth} moves deep`, plainAt(depth)]),
    ["hard", atLevel(solver, "hard")],
  ];
  const row = (name: string, played: number, perfect: number, cunning: number): string[] => [
    name,
    ...[played, perfect, cunning].map(String),
    `${Math.round(100 * (1 - cunning / perfect))}%`,
  ];
  const rows = [];
  const total = { perfect: 0, cunning: 0 };
  for (const [name, rival] of rivals) {
    const lost = (level: Level): Promise<number> => gamesLost(atLevel(solver, level), rival, games);
    const [perfect, cunning] = [await lost("perfect"), await lost("cunning")];
    rows.push(row(name, games, perfect, cunning));
    total.perfect += perfect;
    total.cunning += cunning;
  }
  await solver.close();
  return {
    title: "Games lost as second player",
    method: `Standard 6 × 4, which the first player wins by 8, with the book and a stored table to ${STORED_SEEDS} seeds. Cunning was tuned against plain alpha-beta at depths 5, 7 and 9.`,
    head: ["First player", "Games", "Perfect lost", "Cunning lost", "Fewer by"],
    rows: [...rows, row("all", games * rivals.length, total.perfect, total.cunning)],
  };
}

export async function* cunning({ long }: Settings): AsyncGenerator<Section> {
  yield await inScratchFolder((folder) => asSecondPlayer(long ? 100 : 10, folder));
}
