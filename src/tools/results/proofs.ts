// The journals that the package ships in results/, and the questions that each of them answers.

import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Request } from "../../engine/request.js";
import { compactJournal } from "../../files/compact.js";
import { type Game, type GameOptions, makeGame, stateInPlay, withMove } from "../../game/game.js";
import { legalPits } from "../../game/position.js";
import { openEngine } from "../../solvers/engines.js";
import type { Board } from "./resumable.js";

type Question = Request<"analyze" | "findLines">;

function bestMove(options: GameOptions): Question {
  return { call: "analyze", ...stateInPlay(makeGame(options, "standard")), best: true };
}

/** The value of every move, in each position that is at most `depth` moves into the game. */
function everyMove(options: GameOptions, depth = 0): Question[] {
  const within = (game: Game, moves: number): Question[] => {
    const state = stateInPlay(game);
    const later = moves > 0 ? legalPits(state).flatMap((pit) => within(withMove(game, pit), moves - 1)) : [];
    return [{ call: "analyze", ...state }, ...later];
  };
  return within(makeGame(options, "standard"), depth);
}

const EMPTY_CAPTURE = { variant: "empty-capture" } as const;

/** Starts for which we found no published value. */
export const UNPUBLISHED_STARTS = [
  { variant: "standard", pits: 5, seeds: 7 },
  { variant: "standard", pits: 5, seeds: 8 },
  { variant: "standard", pits: 7, seeds: 4 },
  { variant: "standard", pits: 7, seeds: 5 },
  { variant: "standard", pits: 8, seeds: 3 },
  { variant: "standard", pits: 8, seeds: 4 },
  { variant: "empty-capture", pits: 5, seeds: 7 },
  { variant: "empty-capture", pits: 5, seeds: 8 },
  { variant: "empty-capture", pits: 7, seeds: 4 },
  { variant: "empty-capture", pits: 8, seeds: 3 },
] as const;

/** The starting board for which the proof in `results/` shows who wins, but not by how many seeds. */
export const WINNER_ONLY = { variant: "standard", pits: 7, seeds: 6 } as const;

export function nameOf({ variant, pits, seeds }: Board): string {
  return `kalah-${pits}x${seeds}-${variant}`;
}

/** By the journal's name. The start's value comes first, so that the first lines of a journal prove it. */
export const PROOFS: Record<string, Question[]> = {
  "kalah-6x4-finisher": everyMove({ leftovers: "finisher" }),
  "mangala-6x4": everyMove({ variant: "mangala" }),
  "mangala-5x7": [bestMove({ variant: "mangala", pits: 5, seeds: 7 })],
  "relay-8x8": [{ call: "findLines", ...stateInPlay(makeGame({ pits: 8, seeds: 8 }, "relay")), find: "max" }],
  ...Object.fromEntries(UNPUBLISHED_STARTS.map((start) => [nameOf(start), [bestMove(start)]])),
  [nameOf(WINNER_ONLY)]: [{ call: "analyze", ...stateInPlay(makeGame(WINNER_ONLY, "standard")), outcome: true }],
  "kalah-6x5-empty-capture": [bestMove({ ...EMPTY_CAPTURE, seeds: 5 })],
  "kalah-6x5-standard": [bestMove({ seeds: 5 }), ...everyMove({ seeds: 5 }, 2)],
  "kalah-6x6-standard": [bestMove({ seeds: 6 }), ...everyMove({ seeds: 6 })],
  "kalah-6x6-empty-capture": [
    bestMove({ ...EMPTY_CAPTURE, seeds: 6 }),
    ...everyMove({ ...EMPTY_CAPTURE, seeds: 6 }),
    ...everyMove({ ...EMPTY_CAPTURE, seeds: 6, moves: [1] }),
  ],
};

/** Proves and compacts each journal that the folder lacks. It uses no book and one thread, and a run that is stopped goes on. */
export async function makeProofs(folder: string): Promise<void> {
  for (const [name, questions] of Object.entries(PROOFS)) {
    const [path, journal] = [join(folder, `${name}.jsonl`), join(folder, `${name}.partial`)];
    if (existsSync(path)) continue;
    console.error(`Proving ${name}.`);
    const engine = await openEngine({ workers: 1, memory: "4G", cache: false, journal });
    for (const question of questions) await engine.run(question, { time: Number.POSITIVE_INFINITY });
    await engine.close();
    await compactJournal(journal, path);
    rmSync(journal);
  }
}
