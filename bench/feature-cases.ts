// Every feature, on a small and a large input, as each interface asks for it.

import { join } from "node:path";
import { pitsOf } from "../src/game/game.js";
import { seededRandom } from "../src/game/random.js";
import { flagOf } from "../src/game/rules.js";
import { packageFile } from "../src/node/package-files.js";
import { randomOpening } from "./match.js";
import { shuffledBoards } from "./shuffled.js";

/** In a command, FOLDER is an empty folder. */
export interface Case {
  feature: string;
  input: string;
  /** A command's arguments. With `client`, a second command is started on the port that it listens on. */
  command: string;
  client?: string;
  /** The arguments of a command that makes the file at FILE, before anything is timed. */
  file?: string;
  /** The library's call, and the fields in which its answer has to equal the command's. With `file`, one solver answers each row. */
  library?: { call: string; options: object; same: string[] };
  /** The page's address, and what an element shows once the answer is there. */
  page?: { address: string; selector: string; text: RegExp };
}

type Fields = Record<string, string | number | boolean>;

const SEED = 20270102;
const PROVEN = /^✓ Proven/;

const flagsOf = (fields: Fields): string =>
  Object.entries(fields)
    .map(([name, value]) => `--${flagOf(name)}${value === true ? "" : ` ${value}`}`)
    .join(" ");
const addressOf = (fields: Fields): string =>
  Object.entries(fields)
    .map(([name, value]) => `${flagOf(name)}=${value}`)
    .join("&");

/** A case in which the flags, the library's options and the page's address have the same names. */
function asked(
  [feature, command, call]: [string, string, string],
  same: string[],
  page?: { view: string; selector: string; text: RegExp },
): (input: string, fields: Fields) => Case {
  return (input, fields) => ({
    feature,
    input,
    command: `${command} ${flagsOf(fields)} --json`.trim(),
    library: { call, options: fields, same },
    page: page && { ...page, address: addressOf({ ...fields, view: page.view }) },
  });
}

function randomGame(board: { pits: number; seeds: number }): Fields {
  const game = randomOpening(board, Number.POSITIVE_INFINITY)(seededRandom(SEED));
  return { variant: "standard", ...board, moves: pitsOf(game).join() };
}

function reply(input: string, level: string, position: string): Case {
  const game = { variant: "standard", position, level };
  return {
    feature: "The computer's move",
    input,
    command: `play ${flagsOf(game)} --first computer`,
    library: { call: "chooseMove", options: game, same: [] },
    page: { address: addressOf({ ...game, toMove: "north", view: "play" }), selector: "#moves", text: /\d/ },
  };
}

function file(input: string, count: number): Case {
  return {
    feature: "A file of positions",
    input,
    file: `positions --count ${count} --seeds-left 4-28 --random-seed ${SEED}`,
    command: "analyze --file FILE --json",
    library: { call: "analyze", options: {}, same: ["value", "best"] },
  };
}

function table(seeds: number): Case {
  return {
    feature: "Building a table",
    input: `Kalah to ${seeds} seeds`,
    command: `tables build --seeds ${seeds} --json`,
    library: { call: "buildTables", options: { seeds }, same: ["seeds", "bytes"] },
  };
}

function verify(input: string, name: string, more: Fields): Case {
  const journal = packageFile("results", name);
  return {
    feature: "Verifying a journal",
    input,
    command: `verify ${journal} ${flagsOf(more)} --json`,
    library: { call: "verifyJournal", options: { journal, ...more }, same: ["holds", "leaves"] },
  };
}

function compact(input: string, name: string): Case {
  const command = `compact ${packageFile("results", name)} ${join("FOLDER", "copy.jsonl")}`;
  return { feature: "Compacting a journal", input, command };
}

function match(input: string, flags: string): Case {
  const command = `match ${flags} --level hard --port 0 --random-seed ${SEED} --json`;
  return { feature: "A match", input, command, client: "kgp --host 127.0.0.1 --time 0.05 --workers 1 --port" };
}

export function featureCases(): Case[] {
  const lines = asked(["The first turn", "", "findLines"], ["shortest", "max"], {
    view: "analyse",
    selector: "#max",
    text: /^Highest score: \d/,
  });
  const count = asked(["Counting turns", "count", "countTurns"], ["turns", "wins"]);
  const values = asked(["Every move's value", "analyze", "analyze"], ["moves"], {
    view: "analyse",
    selector: "#panel",
    text: /✓ Proven[^≈]*$/,
  });
  const review = asked(["Reviewing a game", "review", "review"], ["summary"], {
    view: "review",
    selector: "#summary-proof",
    text: PROVEN,
  });
  const replay = asked(["Replaying a game", "replay", "replay"], ["position"]);
  const positions = asked(["Random positions", "positions", "positions"], ["position"]);
  const puzzles = asked(["Puzzles", "positions", "positions"], ["position"]);
  const [board = ""] = shuffledBoards(1, SEED);
  const perft = (depth: number): Case => ({
    feature: "Perft",
    input: `depth ${depth}`,
    command: `perft --depth ${depth} --json`,
  });
  return [
    lines("6 × 4", { variant: "relay" }),
    lines("7 × 7", { variant: "relay", pits: 7, seeds: 7 }),
    count("6 × 4", { seeds: 4 }),
    count("6 × 7", { seeds: 7 }),
    values("Kalah's start, from the book", { variant: "standard" }),
    values("a shuffled board of 48 seeds", { variant: "standard", position: board }),
    review("random moves on 4 × 3", randomGame({ pits: 4, seeds: 3 })),
    review("random moves on 6 × 4", randomGame({ pits: 6, seeds: 4 })),
    reply("`hard`, on that shuffled board", "hard", board),
    reply("`perfect`, on that shuffled board", "perfect", board),
    replay("random moves on 4 × 3", randomGame({ pits: 4, seeds: 3 })),
    replay("random moves on 15 × 16", { ...randomGame({ pits: 15, seeds: 16 }), numbering: "side" }),
    file("100 of up to 28 seeds", 100),
    file("10,000 of them", 10_000),
    positions("10", { count: 10, randomSeed: SEED }),
    positions("10,000", { count: 10_000, randomSeed: SEED }),
    puzzles("1", { puzzles: true, count: 1, randomSeed: SEED }),
    puzzles("100", { puzzles: true, count: 100, randomSeed: SEED }),
    perft(6),
    perft(13),
    table(12),
    table(22),
    verify("the steps of Kalah(6,6)", "kalah-6x6-standard.jsonl", { sample: 0 }),
    verify("all of Mangala 6 × 4", "mangala-6x4.jsonl", {}),
    compact("Mangala 6 × 4", "mangala-6x4.jsonl"),
    compact("Kalah(6,6)", "kalah-6x6-standard.jsonl"),
    match("2 games on 4 × 3", "--games 2 --pits 4 --seeds 3"),
    match("10 games on 6 × 4", "--games 10"),
  ];
}
