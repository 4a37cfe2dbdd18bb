// What a release promised. Later releases add to these tests, and change one only by a step of CHANGELOG.md.

import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import * as library from "../../dist/index.js";
import { openBook } from "../../src/files/book-file.js";
import { readAddress } from "../../src/web/address.js";
import { built, ROOT, scratch, start, startCli } from "../support/cli.js";

const { cli, json } = built;
const RELEASE = join(ROOT, "test", "data", "releases", "4d1b6c8");

/** Stand-ins for what may differ from run to run. */
const ANY = {
  "<number>": expect.any(Number),
  "<string>": expect.any(String),
  "<line>": expect.arrayContaining([expect.objectContaining({ player: expect.any(String), pit: expect.any(Number) })]),
};
const released = JSON.parse(readFileSync(join(RELEASE, "interface.json"), "utf8"), (_key, value) =>
  typeof value === "string" ? (ANY[value] ?? value) : value,
);

describe.concurrent("the command line of 4d1b6c8", () => {
  test.each(Object.entries(released.flags))("the flags of '%s'", async (command, flags) => {
    const { stdout } = await cli(`${command} --help`);
    expect(flags.filter((flag) => !stdout.includes(flag.endsWith("<") ? flag : `${flag}  `))).toEqual([]);
  });

  test.each(released.runs)("$args", async ({ args, input, status, answers }) => {
    expect(await json(args, input)).toMatchObject({ status, answers });
  });

  test("status 3 when the time runs out, with an estimate's fields", async () => {
    const number = expect.any(Number);
    const valued = { value: number, lower: number, upper: number, proven: false };
    expect(await json("analyze --pits 8 --seeds 8 --time 0.1")).toMatchObject({
      status: 3,
      answer: { ...valued, best: number, depth: number, complete: false, moves: Array(8).fill(valued) },
    });
  });

  test("status 130 on Ctrl-C", async () => {
    const { child, ended, printed } = startCli("play --first you");
    await printed(/Your move/);
    child.kill("SIGINT");
    expect((await ended).status).toBe(130);
  });
});

describe("the library of 4d1b6c8", () => {
  test("its exports", () => {
    expect(Object.keys(library)).toEqual(expect.arrayContaining(released.exports));
  });

  test("its types", async () => {
    const file = join(scratch(), "types.mts");
    // CHANGELOG.md has this one renaming.
    const types = released.types.map((name) => (name === "Replay" ? "Game" : name));
    writeFileSync(file, `export type { ${types} } from ${JSON.stringify(join(ROOT, "dist/types/index.js"))};`);
    const tsc = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin", "tsc");
    const args = [tsc, "--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext", file];
    expect(await start(process.execPath, args).ended).toMatchObject({ status: 0, stdout: "" });
  });

  test.each(released.calls)("$name $options", async ({ name, options, answer, code }) => {
    const outcome = await (async () => ({ ...library })[name](options))().then(
      (answer) => ({ answer }),
      (error) => ({ code: error instanceof library.InputError && error.code }),
    );
    expect(outcome).toMatchObject(code ? { code } : { answer });
  });
});

test.each([
  ["view=turn", { rules: { variant: "relay" }, position: [4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0], view: "analyse" }],
  ["variant=capture&pits=2&seeds=3&view=edit", { rules: { variant: "standard" }, position: [3, 3, 0, 3, 3, 0] }],
  ["variant=avalanche&sowing=single&leftovers=owner", { rules: { sowing: "single", leftovers: "owner" } }],
  ["variant=dakon&view=review&layout=upright", { rules: { capture: "always" }, view: "review", layout: "upright" }],
  ["variant=kalah&moves=3,6&view=moves", { moves: [3, 6], at: 2, view: "analyse", level: "hard" }],
  [
    "variant=standard&capture=always&position=1,2,3/4/5,6,7/8&to-move=north&moves=1,2&at=1&view=play&level=easy&hints=off&layout=across",
    { position: [1, 2, 3, 4, 5, 6, 7, 8], toMove: "north", moves: [1, 2], at: 1, level: "easy", hints: false },
  ],
])("the page address #%s", (address, state) => {
  const { game, ...rest } = readAddress(address);
  expect({ ...rest, ...game.start, moves: game.branches[0] ?? game.moves, at: rest.cursor.at }).toMatchObject(state);
});

test.each([
  ["--variant standard --seeds 8", "--position 1,0,2,0,1,1/20/0,1,2,0,0,1/19", [0, 2, 0, 2]],
  ["--variant avalanche --pits 3 --seeds 21", "--variant avalanche --position 4,3,4/0/3,4,4/0", [-2, -12, -11]],
])("a stored table of format 1 opens whole, and is not built again: %s", async (table, position, values) => {
  const folder = scratch();
  cpSync(join(RELEASE, "tables"), folder, { recursive: true });
  const files = () => readdirSync(folder).map((name) => [name, statSync(join(folder, name)).ino]);
  const before = files();
  expect(await json(`tables verify --cache-dir ${folder}`)).toMatchObject({ status: 0, answer: { whole: [{}, {}] } });
  expect((await cli(`tables build ${table} --cache-dir ${folder}`)).status).toBe(0);
  expect(files()).toEqual(before);
  const { answer } = await json(`analyze ${position} --cache-dir ${folder}`);
  expect(answer.moves.map(({ value }) => value)).toEqual(values);
});

describe("what 823f83f stored", () => {
  const copy = () => {
    const cacheDir = scratch();
    cpSync(join(RELEASE, "..", "823f83f"), cacheDir, { recursive: true });
    return { cacheDir, journal: join(cacheDir, "kalah-4x3.jsonl") };
  };
  const searchedBefore = async (files) =>
    (await library.verifyJournal({ ...files, signal: AbortSignal.abort() })).searched;

  test("a journal of format 1 opens whole, and goes on in format 2", async () => {
    const { journal } = copy();
    const options = { pits: 4, seeds: 3, cache: false, journal };
    expect(await library.analyze(options)).toMatchObject({ value: 6, stats: { jobs: 0, fromJournal: true } });
    await library.analyze({ ...options, seeds: 4 });
    expect(readFileSync(journal, "utf8").match(/"version":\d/g)).toEqual(['"version":1', '"version":2']);
    expect(await library.verifyJournal({ journal, cache: false })).toMatchObject({ complete: true, claims: [{}, {}] });
  });

  test("verify goes on from its progress, of which a changed digit adds nothing", async () => {
    const files = copy();
    const [path] = readdirSync(join(files.cacheDir, "checks")).map((name) => join(files.cacheDir, "checks", name));
    const stored = readFileSync(path, "utf8");
    expect(await searchedBefore(files)).toBe(JSON.parse(stored).leaves.length);
    writeFileSync(path, stored.replace("1,2", "1,7"));
    expect(await searchedBefore(files)).toBe(2);
  });
});

test("a book of format 1 has the entries that it has in format 2", () => {
  const [stored, shipped] = [
    join(RELEASE, "../823f83f/avalanche.book"),
    join(ROOT, "book/relay-none-none-6pits.book"),
  ].map(openBook);
  expect([stored.header.version, shipped.header.version, stored.book.size]).toEqual([1, 2, 3485]);
  expect(stored.book.records()).toEqual(shipped.book.records());
});
