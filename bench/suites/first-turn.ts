import assert from "node:assert/strict";
import { Pacer, startControl } from "../../src/engine/control.js";
import { Engine } from "../../src/engine/engine.js";
import type { CountAnswer, LinesAnswer } from "../../src/engine/request.js";
import { type Line, UNLIMITED } from "../../src/engine/store/line.js";
import { Walk } from "../../src/engine/turn/walk.js";
import { type GameOptions, makeGame, stateInPlay } from "../../src/game/game.js";
import { findLines } from "../../src/index.js";
import { nodeHost } from "../../src/node/host.js";
import { kernelLoader } from "../../src/tools/bare-kernel.js";
import { CLI, command, commandWithMemory, gameOf, node, race, reference, type Settings, timed } from "../measure.js";
import { plainWalk } from "../plain-walk.js";
import { megabytes, millions, type Section, seconds, times, whole } from "../report.js";

interface Row extends GameOptions {
  pits: number;
  seeds: number;
  choicePoints: number;
  target?: number;
  shortest: Line | null;
  max?: Line;
}

const ROWS = reference<Row>("first-turn");
const LARGE_BOARDS = [8, 9, 10, 11, 12];
/** Counted by the plain walk, which the long run does again. */
const TURNS_OF_6_BY_7 = 159_511_109;

function rowFor(pits: number, seeds: number): Row {
  const row = ROWS.find((it) => it.pits === pits && it.seeds === seeds && it.capture === "opposite");
  assert(row);
  return row;
}

function checkLine(answer: LinesAnswer, row: Row, find: "shortest" | "max"): void {
  const line = answer[find];
  assert(answer.complete);
  assert.deepEqual(line && { score: line.score, moves: line.moves }, row[find]);
}

async function sowingLoop(): Promise<[Section, number]> {
  const state = stateInPlay(makeGame({ seeds: 6 }, "relay"));
  const walk = new Walk(await kernelLoader("1G")(state.rules, 6));
  walk.beginAt(state);
  const control = startControl(Number.POSITIVE_INFINITY, new Pacer(nodeHost.yieldToEventLoop));
  const pass = { mode: "count", limit: UNLIMITED, goal: UNLIMITED, floor: UNLIMITED, split: 0 } as const;
  const [plain, kernel] = await race(
    5,
    () => plainWalk(6, 6),
    () => walk.run(pass, control),
  );
  assert.equal(plain.result.choicePoints, rowFor(6, 6).choicePoints);
  assert.deepEqual(walk.scores().filter(Boolean), Object.values(plain.result.scores));
  const row = (name: string, time: number): string[] => [
    name,
    seconds(time),
    millions(plain.result.laps / time),
    times(plain.seconds / time),
  ];
  const section = {
    title: "The sowing loop",
    method: `Every first turn of relay 6 × 6 (${whole(plain.result.laps)} laps), scoring included, on one thread. Best of five.`,
    head: ["Walk", "Time", "Laps a second", "Speed"],
    rows: [row("plain arrays", plain.seconds), row("kernel", kernel.seconds)],
  };
  return [section, plain.result.choicePoints / plain.seconds];
}

async function wholeProcess({ long }: Settings, plainRate: number): Promise<Section> {
  const count = (workers: number) => (): void =>
    assert.equal(command<CountAnswer>(`count --seeds 7 --workers ${workers}`).turns, TURNS_OF_6_BY_7);
  const [one, two] = await race(long ? 5 : 1, count(1), count(2));
  const plain = long
    ? (await timed(() => assert.equal(plainWalk(6, 7).turns, TURNS_OF_6_BY_7))).seconds
    : rowFor(6, 7).choicePoints / plainRate;
  const [empty, bare] = await race(
    15,
    () => node("-e", "0"),
    () => assert.match(node(CLI), /2,1,5,1,2,6\n/),
  );
  return {
    title: "Whole processes",
    method: `Start-up included. Best of ${long ? "five" : "one"} for count and of fifteen for the bare command.`,
    head: ["Run", "Time", "Against"],
    rows: [
      [`plain walk of 6 × 7${long ? "" : ", from its rate"}`, seconds(plain), ""],
      ["count --seeds 7 --workers 1", seconds(one.seconds), `${times(plain / one.seconds)} plain`],
      [
        "count --seeds 7 --workers 2",
        seconds(two.seconds),
        `${times(plain / two.seconds)} plain, ${times(one.seconds / two.seconds)} one worker`,
      ],
      ["node -e 0", seconds(empty.seconds), ""],
      [
        "mancala-solve",
        seconds(bare.seconds),
        `${times(bare.seconds / empty.seconds)} the time of node, ${megabytes(commandWithMemory("--find both").bytes)}`,
      ],
    ],
  };
}

async function transpositions(): Promise<Section> {
  const cases: [string, GameOptions][] = [
    ["relay 6 × 7", { seeds: 7 }],
    ["relay 8 × 5", { pits: 8, seeds: 5 }],
    ["avalanche 5 × 8", { variant: "avalanche", pits: 5, seeds: 8 }],
    ...["4,5,5,4,3,1,6,1,1,2/0/4,1,5,4,0,4,1,4,1,1/0", "0,5,5,4,2,4,1/0/1,5,5,5,5,3,0/0"].map(
      (position): [string, GameOptions] => [`avalanche ${position}`, { variant: "avalanche", position }],
    ),
  ];
  const rows = [];
  for (const [name, options] of cases) {
    const search = (uses: boolean) => (): Promise<LinesAnswer> =>
      new Engine(nodeHost, { workers: 1 }, { transpositions: uses }).run({
        call: "findLines",
        ...stateInPlay(makeGame(options, "relay")),
        find: "max",
      });
    const [without, using] = await race(3, search(false), search(true));
    assert(using.result.complete);
    assert.deepEqual(using.result.max, without.result.max);
    rows.push([
      name,
      whole(without.result.stats.nodes),
      whole(using.result.stats.nodes),
      times(without.seconds / using.seconds),
    ]);
  }
  const method =
    "`--find max` on one thread, without the table and with it. Best of three. The last two are uneven boards.";
  return { title: "The transposition table", method, head: ["Board", "Nodes without", "Nodes with", "Speed"], rows };
}

async function proofs({ long }: Settings, plainRate: number): Promise<Section> {
  const dakonSized = rowFor(7, 7);
  const rows = [];
  for (const memory of long ? ["1G", "64M", "8M"] : ["1G"]) {
    const [run] = await race(long ? 3 : 1, () =>
      commandWithMemory<LinesAnswer>(`--pits 7 --seeds 7 --find max --exact --memory ${memory}`),
    );
    checkLine(run.result.answer, dakonSized, "max");
    const speed = times(dakonSized.choicePoints / plainRate / run.seconds);
    rows.push([
      `7 × 7 max, --memory ${memory}`,
      seconds(run.seconds),
      `${speed} plain, ${megabytes(run.result.bytes)}`,
    ]);
  }
  for (const name of ["first-turn", "targets"]) {
    const checked = reference<Row>(name).filter(({ pits, seeds }) => long || pits !== 7 || seeds !== 7);
    const run = await timed(async () => {
      for (const row of checked) {
        const answer = await findLines({
          ...gameOf(row, "relay"),
          target: row.target,
          cache: false,
          find: row.max ? "both" : "shortest",
          time: Number.POSITIVE_INFINITY,
        });
        checkLine(answer, row, "shortest");
        if (row.max) checkLine(answer, row, "max");
      }
    });
    rows.push([`${checked.length} rows of ${name}.json`, seconds(run.seconds), "every line as listed, and proven"]);
  }
  const method = "The 7 × 7 runs are whole processes, against the row's choice points at the plain walk's rate above.";
  return { title: "Proofs", method, head: ["Run", "Time", "Result"], rows };
}

async function largeBoards({ long }: Settings): Promise<Section> {
  const rows = [];
  for (const size of LARGE_BOARDS) {
    const win = await timed(() => command<LinesAnswer>(`--pits ${size} --seeds ${size} --find shortest`));
    assert(win.result.complete);
    const stop = new AbortController();
    const lengths = new Map<number, string>();
    let met: number | undefined;
    const { max } = await findLines({
      ...{ pits: size, seeds: size, find: "max", cache: false, time: long ? 30 : 5, signal: stop.signal },
      onProgress: ({ seconds, soFar }) => {
        if (!soFar.max || soFar.max.score < soFar.max.bound) return;
        met ??= seconds;
        if (seconds <= 5) lengths.set(5, String(soFar.max.moves.length));
        if (!long) stop.abort();
      },
    });
    assert(max);
    const shortest = `${win.result.shortest?.moves.length} moves, ${seconds(win.seconds)}`;
    const best = [`${max.score} of ${max.bound}`, met === undefined ? "not met" : seconds(met)];
    rows.push([
      `${size} × ${size}`,
      shortest,
      ...best,
      ...(long ? [lengths.get(5) ?? "", String(max.moves.length)] : []),
    ]);
  }
  return {
    title: "Boards too large to enumerate",
    method: "Relay rules. The shortest win is a whole process. Every line is replayed through the readable rules.",
    head: ["Board", "Shortest win", "Score and bound", "Met after", ...(long ? ["Moves at 5 s", "At 30 s"] : [])],
    rows,
  };
}

export async function* firstTurn(settings: Settings): AsyncGenerator<Section> {
  const [sowing, plainRate] = await sowingLoop();
  yield sowing;
  yield await wholeProcess(settings, plainRate);
  yield await transpositions();
  yield await proofs(settings, plainRate);
  yield await largeBoards(settings);
}
