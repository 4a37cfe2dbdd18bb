import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Engine } from "../../src/engine/engine.js";
import type { AnalysisAnswer } from "../../src/engine/request.js";
import type { GameOptions } from "../../src/game/game.js";
import { formatPosition } from "../../src/game/notation.js";
import { type Position, pitCount, seedsInPits, uniformSeeds } from "../../src/game/position.js";
import { analyze } from "../../src/index.js";
import { nodeHost } from "../../src/node/host.js";
import { inScratchFolder } from "../../src/tools/scratch-folder.js";
import { command, gameOf, race, reference, type Settings, timed } from "../measure.js";
import { PlainAlphaBeta } from "../plain-alpha-beta.js";
import { millions, type Section, seconds, times, whole } from "../report.js";
import { outcomes } from "./shuffled-boards.js";

interface MovesRow extends GameOptions {
  position: Position;
  values: (number | null)[];
}

export interface StartRow extends GameOptions {
  pits: number;
  seeds: number;
  value: number;
}

const FOREVER = Number.POSITIVE_INFINITY;
const MOVE_ROWS = reference<MovesRow>("move-values");
const PEER_ARGUMENTS = ["--api", "--cache", "24", "--egdb", "16"];
const PEER_QUESTION = "SOLVE 008080808080800080808080809\n";
const IRVING_TABLE_SEEDS = 17;
const IRVING_ARGUMENTS = ["-j", "-t", "23", "-e", String(IRVING_TABLE_SEEDS)];

const isSlowStart = ({ pits, seeds }: StartRow): boolean => pits === 6 && seeds > 4;

function checkMoves(answer: AnalysisAnswer<unknown>, { values }: MovesRow): void {
  assert(answer.complete);
  assert.deepEqual(
    answer.moves?.map(({ value }) => value),
    values.filter((value) => value !== null),
  );
}

async function rates(): Promise<Section> {
  const rows = [];
  for (const [variant, seeds, workers] of [
    ["standard", 20, 1],
    ["standard", 20, 2],
    ["relay", 14, 2],
  ] as const) {
    const solver = new Engine(nodeHost, { workers });
    const { bytes, stats } = await solver.run({ call: "buildTable", ...gameOf({ variant }), seeds: seeds });
    rows.push([
      `${variant} table to ${seeds} seeds, ${workers} worker(s)`,
      whole(bytes),
      seconds(stats.seconds),
      millions(bytes / stats.seconds),
    ]);
    const row = MOVE_ROWS.find((it) => it.variant === variant && seedsInPits(it.position) <= seeds);
    assert(row);
    checkMoves(await solver.run({ call: "analyze", ...gameOf(row) }), row);
    await solver.close();
  }
  const { value, stats } = await new Engine(nodeHost, { workers: 1 }).run(
    { call: "analyze", ...gameOf({ seeds: 3 }), best: true },
    { time: FOREVER },
  );
  assert.equal(value, 2);
  rows.push([
    "Kalah(6,3), 1 worker: the pinned node count",
    whole(stats.nodes),
    seconds(stats.seconds),
    millions(stats.nodes / stats.seconds),
  ]);
  return {
    title: "Rates",
    method: "From nothing, in this process.",
    head: ["Work", "Positions", "Time", "A second"],
    rows,
  };
}

async function againstPlain(): Promise<Section> {
  const state = gameOf({ seeds: 2 });
  const plainSearch = new PlainAlphaBeta(state);
  const plain = await timed(() => plainSearch.choose(FOREVER));
  const ours = await timed(() => analyze({ ...state, best: true, cache: false }));
  assert.deepEqual([plain.result.value, ours.result.value], [6, 6]);
  return {
    title: "Against plain alpha-beta",
    method: "Kalah(6,2), from nothing: a board that plain alpha-beta can finish.",
    head: ["Solver", "Nodes", "Time", "Speed"],
    rows: [
      ["plain alpha-beta", whole(plainSearch.nodes), seconds(plain.seconds), times(1)],
      ["mancala-solve", whole(ours.result.stats.nodes), seconds(ours.seconds), times(plain.seconds / ours.seconds)],
    ],
  };
}

function runPeer(binary: string, args: string[], folder: string, input = ""): string {
  const { stdout, error } = spawnSync(resolve(binary), args, { cwd: folder, input, encoding: "utf8" });
  if (error) throw error;
  return stdout;
}

/** Irving's solver reads its endgame table from a file, which the `generator` beside it writes. */
async function againstIrving(binary: string, folder: string): Promise<Section> {
  const theirs = await timed(() => {
    runPeer(join(dirname(binary), "generator"), [], folder, `4\nc ${IRVING_TABLE_SEEDS}\nq\n`);
    assert.match(runPeer(binary, [...IRVING_ARGUMENTS, "s", "4"], folder), /^Move: .* r 10,/m);
  });
  const rows = [["Irving's solver", seconds(theirs.seconds), times(1)]];
  for (const workers of [1, 2]) {
    const [ours] = await race(3, () =>
      command<AnalysisAnswer>(`analyze --best --exact --variant empty-capture --workers ${workers}`),
    );
    assert.deepEqual([ours.result.value, ours.result.proven], [10, true]);
    rows.push([`${workers} worker(s)`, seconds(ours.seconds), times(theirs.seconds / ours.seconds)]);
  }
  return {
    title: "Kalah(6,4) under empty-capture",
    method: `Whole processes from nothing, endgame tables included: +10. Ours is the best of three. Irving's solver has one thread, and runs once, with \`${IRVING_ARGUMENTS.join(" ")}\`.`,
    head: ["Solver", "Time", "Speed"],
    rows,
  };
}

async function kalah({ peer, long }: Settings, folder: string): Promise<Section> {
  const solve =
    (flags: string, ...more: string[]) =>
    (): AnalysisAnswer => {
      const answer = command<AnalysisAnswer>(`analyze --best --exact ${flags}`, ...more);
      const { fromBook, fromJournal } = answer.stats;
      assert.deepEqual([answer.value, answer.best, answer.proven, fromBook, fromJournal], [8, 3, true, false, false]);
      rmSync(join(folder, "journals"), { recursive: true, force: true });
      return answer;
    };
  const rows = [];
  for (const [state, flags] of [
    ["from nothing", ["--no-cache"]],
    // Seeds in the stores change no search, and keep it from the book, which is for the usual 48 seeds.
    ["tables stored", ["--cache-dir", folder, "--position", "4,4,4,4,4,4/1/4,4,4,4,4,4/1"]],
  ] as const) {
    if (state === "tables stored") command("tables build --seeds 22 --cache-dir", folder);
    // The peer's first run leaves its tables in the folder for its second.
    const theirs =
      peer === undefined
        ? undefined
        : await timed(() => assert.match(runPeer(peer, PEER_ARGUMENTS, folder, PEER_QUESTION), /OK EVAL 8 /));
    if (theirs) rows.push([`CMancala, ${state}`, seconds(theirs.seconds), "", ""]);
    for (const workers of long || peer ? [1, 2] : [2]) {
      const [ours] = await race(long ? 3 : 1, solve(`--workers ${workers}`, ...flags));
      const speed = theirs ? times(theirs.seconds / ours.seconds) : "";
      rows.push([`${workers} worker(s), ${state}`, seconds(ours.seconds), millions(ours.result.stats.nodes), speed]);
    }
  }
  const rival =
    peer === undefined
      ? "Give --peer to compare with CMancala."
      : `CMancala runs once, with \`${PEER_ARGUMENTS.join(" ")}\`.`;
  const method = `\`analyze --best --exact\` as a whole process${long ? ", best of three" : ""}: +8 by pit 3. ${rival}`;
  return { title: "Kalah(6,4)", method, head: ["Solver", "Time", "Nodes", "Against CMancala"], rows };
}

async function everyOpeningMove(): Promise<number> {
  const run = await timed(() => command<AnalysisAnswer>("analyze --exact --no-cache"));
  const row = MOVE_ROWS.find(
    (it) => it.variant === "standard" && uniformSeeds(it.position) === 4 && pitCount(it.position) === 6,
  );
  assert(row);
  checkMoves(run.result, row);
  return run.seconds;
}

async function answers({ long }: Settings, folder: string): Promise<Section> {
  const endgames = MOVE_ROWS.filter(({ variant, position }) => variant === "standard" && seedsInPits(position) <= 30);
  let slowest = 0;
  for (const row of endgames) {
    const run = await timed(() =>
      command<AnalysisAnswer>(`analyze --position ${formatPosition(row.position)} --cache-dir`, folder),
    );
    checkMoves(run.result, row);
    slowest = Math.max(slowest, run.seconds);
  }
  const moveRows = MOVE_ROWS.filter(({ position }) => long || seedsInPits(position) < 36);
  const moves = await timed(async () => {
    for (const row of moveRows) checkMoves(await analyze({ ...gameOf(row), time: FOREVER, cache: false }), row);
  });
  const startRows = reference<StartRow>("start-values").filter(
    (row) => !isSlowStart(row) && (long || row.pits * row.seeds <= 20),
  );
  const starts = await timed(async () => {
    for (const row of startRows)
      assert.equal((await analyze({ ...gameOf(row), best: true, time: FOREVER, cache: false })).value, row.value);
  });
  const every = long ? [["Kalah(6,4), every move, from nothing", seconds(await everyOpeningMove())]] : [];
  return {
    title: "Reference answers",
    method: "Every value is checked. The slowest starts are in the `records` suite.",
    head: ["Run", "Time"],
    rows: [
      [
        `slowest of ${endgames.length} positions of up to 30 seeds: every move, whole process, tables stored`,
        seconds(slowest),
      ],
      ...every,
      [`${moveRows.length} rows of move-values.json`, seconds(moves.seconds)],
      [`${startRows.length} rows of start-values.json`, seconds(starts.seconds)],
    ],
  };
}

async function estimates({ long }: Settings): Promise<Section> {
  const time = long ? 5 : 0.5;
  const rows = [];
  for (const size of [6, 8, 12]) {
    const { seconds: taken, result } = await timed(() =>
      analyze({ pits: size, seeds: size, best: true, time, cache: false }),
    );
    assert(result.lower <= result.value && result.value <= result.upper);
    rows.push([
      `${size} × ${size}`,
      String(result.depth),
      millions(result.stats.nodes / taken),
      `${Math.round(1000 * (taken - time))} ms`,
    ]);
  }
  const method = `\`analyze --best --time ${time}\` under standard rules, through the library.`;
  return { title: "Where the time runs out", method, head: ["Board", "Depth", "Nodes a second", "Late by"], rows };
}

export async function* perfectPlay(settings: Settings): AsyncGenerator<Section> {
  yield await rates();
  yield await againstPlain();
  yield* await inScratchFolder(async (folder) => [await kalah(settings, folder), await answers(settings, folder)]);
  const { irving } = settings;
  if (irving) yield await inScratchFolder((folder) => againstIrving(irving, folder));
  yield await outcomes(settings);
  yield await estimates(settings);
}
