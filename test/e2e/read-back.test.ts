// Our own output, given to --file or --games, asks the same question or is refused.

import fc from "fast-check";
import { expect, test } from "vitest";
import { formatPosition } from "../../src/game/notation.js";
import { VARIANTS } from "../../src/game/rules.js";
import { legalMoves, playMove } from "../../src/index.js";
import { ordinary, runs, states } from "../support/arbitraries.js";
import { cli, json } from "../support/cli.js";
import { withoutReviewLines } from "../support/data.js";

const maybe = (...choices) => fc.constantFrom("", ...choices);
const TARGET = maybe("--target 0", "--target 3", "--target 9");
const DEPTH = maybe("--depth 1", "--depth 3");

/** For each command: the flags of its question, and the flags that choose the parts of the answer, which a reader gives again. */
const COMMANDS = {
  "": { asks: TARGET, parts: maybe("--find shortest", "--all", "--steps") },
  count: { asks: TARGET, parts: maybe() },
  analyze: { asks: DEPTH, parts: maybe("--best", "--steps"), hasPie: true },
  review: { asks: DEPTH, parts: maybe("--steps"), hasPie: true },
  replay: { asks: maybe(), parts: maybe(), hasPie: true },
  perft: { asks: maybe(), parts: fc.constantFrom("--depth 2", "--depth 3 --divide") },
};

/** The flags of a small game with a few legal moves, which leave it unfinished. */
const games = (hasPie) =>
  fc
    .record({
      start: states({ pits: [2, 5], seeds: ordinary, most: 14 }),
      variant: fc.constantFrom(...Object.keys(VARIANTS)),
      pie: hasPie ? fc.constantFrom("none", "turn", "move", "now") : fc.constant("none"),
      picks: fc.array(fc.nat(), { maxLength: 3 }),
      isZeroBased: fc.boolean(),
    })
    .map(({ start, variant, pie, picks, isZeroBased }) => {
      const { sowing, capture, leftovers, emptyRow } = start.rules;
      const moves = [];
      let game = { ...start, pie };
      for (const pick of picks) {
        const pits = legalMoves(game);
        const next = playMove(game, pits[pick % pits.length]);
        if (next.over) break;
        moves.push(next.pit === "swap" ? next.pit : next.pit - Number(isZeroBased));
        game = next;
      }
      return [
        `--variant ${variant} --sowing ${sowing} --capture ${capture} --leftovers ${leftovers} --empty-row ${emptyRow}`,
        `--position ${formatPosition(start.position)} --to-move ${start.toMove} --numbering side`,
        pie === "none" ? "" : `--pie ${pie}`,
        moves.length > 0 ? `--moves ${moves}` : "",
        isZeroBased ? "--zero-based" : "",
      ].join(" ");
    });

/** All that two answers to one question agree on. Equally good lines may differ. */
function essence({ stats, inputLine, fields, line, turn, steps, ...answer }) {
  return withoutReviewLines(answer);
}

test.each(Object.keys(COMMANDS))("'%s', in every format and with every option", async (command) => {
  const { asks, parts, hasPie } = COMMANDS[command];
  const cases = fc.record({
    game: games(hasPie).filter((flags) => command !== "review" || flags.includes("--moves")),
    asks,
    parts,
    format: fc.constantFrom("--json", "--csv"),
    source: command === "review" ? fc.constantFrom("--file", "--games") : fc.constant("--file"),
    numbering: maybe("--zero-based"),
    size: maybe("--pits 3", "--pits 4", "--pits 6"),
  });
  const readsBack = async ({ game, asks, parts, format, source, numbering, size }) => {
    const { stdout } = await cli(`${command} ${game} ${asks} ${parts} ${format}`);
    const again = await json(`${command} ${source} - ${parts} ${numbering} ${size}`, stdout);
    // CSV has the position with slashes, which --pits may contradict. A row for each move has no game to review.
    const mayRefuse = format === "--csv" && (size !== "" || (command === "review" && parts === "--steps"));
    if (mayRefuse && again.status === 2) return again.answers.every(({ error }) => error);
    const first = (await json(`${command} ${game} ${asks} ${parts}`)).answer;
    const shift = Number(game.includes("--zero-based")) - Number(numbering !== "");
    const moves = game.replace(/(?<=--moves )\S+/, (list) => list.replace(/\d/g, (pit) => `${Number(pit) + shift}`));
    const expected = await json(`${command} ${moves.replace("--zero-based", "")} ${asks} ${parts} ${numbering}`);
    expect([again.status, again.answer.position]).toEqual([0, first.position]);
    expect(essence(again.answer)).toEqual(essence(expected.answer));
  };
  await fc.assert(fc.asyncProperty(cases, readsBack), runs(40));
});

test("every flag is one that the property tries, or is no part of the question", async () => {
  const TRIED =
    "variant sowing capture leftovers empty-row pie position to-move moves numbering zero-based target depth";
  const SAME_AS_POSITION = "pits seeds";
  const PARTS = "find all best outcome steps divide";
  const RUNNING =
    "file games columns skip json csv time exact workers memory cache-dir no-cache journal queue help version";
  const known = [TRIED, SAME_AS_POSITION, PARTS, RUNNING].join(" ").split(" ");
  for (const command of Object.keys(COMMANDS)) {
    const flags = (await cli(`${command} --help`)).stdout.match(/(?<=^ {2}(-\w, )?--)[\w-]+/gm);
    expect(flags.filter((flag) => !known.includes(flag))).toEqual([]);
  }
});

const RULES = "--variant avalanche --leftovers owner --empty-row on-turn --pits 2 --seeds 3";

test.each([
  ["count --target 4", "", { target: 4 }],
  ["count --target 4", "--target 5", { target: 5 }],
  ["count --target 4", "analyze", { proven: true }],
  ["review --moves 1", "analyze", { position: [3, 3, 0, 3, 3, 0] }],
  ["analyze --depth 2", "analyze --exact", { proven: true }],
  ["analyze --depth 2", "analyze --outcome", { outcome: expect.any(String) }],
  ["analyze --depth 2", "analyze --depth 1", { fixedDepth: 1 }],
])("'%s', read by '%s'", async (first, second, expected) => {
  const { rules } = (await json(`${first} ${RULES}`)).answer;
  for (const format of ["--json", "--csv"]) {
    const again = await json(`${second} --file -`, (await cli(`${first} ${RULES} ${format}`)).stdout);
    expect(again).toMatchObject({ status: 0, answer: { rules, ...expected } });
  }
});

test("an answer keeps its stores when another variant replaces its rules", async () => {
  const { stdout } = await cli("count --pits 5 --seeds 1 --json");
  expect((await json("count --variant kalah --pits 6 --file -", stdout)).answer.position).toHaveLength(12);
  expect((await json("count --variant kalah --file -", stdout)).answer.position).toHaveLength(12);
});

test("a bad target or depth is one bad row", async () => {
  const rows = (name) => ["x", 9999, 1].map((value) => `2,2/0/2,2/0 ${name}=${value}`).join("\n");
  const error = expect.stringContaining("whole number");
  expect((await json("count --file -", rows("target"))).answers).toMatchObject([{ error }, { wins: 0 }, { target: 1 }]);
  expect((await json("analyze --file -", rows("fixed_depth"))).answers).toMatchObject([
    { error },
    { error },
    { depth: 1 },
  ]);
});

test.each(["", "--json", "--json --zero-based"])("positions %s", async (format) => {
  const command = `positions ${RULES} --count 3 --random-seed 1`;
  const { answers } = await json("analyze --file -", (await cli(`${command} ${format}`)).stdout);
  expect(answers).toMatchObject((await json(command)).answers);
});
