import { existsSync, mkdirSync, readdirSync, readFileSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { describe, expect, test } from "vitest";
import { buildTables } from "../../src/index.js";
import { CLI, cli, json, scratch, start } from "../support/cli.js";

const LAYER = "v1-single-both-owner-6pits-10seeds.table";
const ANALYZE = "analyze --position 1,10,2,12,2,0/7/0,0,3,0,0,2/9";
const VALUES = [4, -8, -2, -4, 8];

async function filledFolder() {
  const folder = scratch();
  expect((await cli(`tables build --seeds 12 --cache-dir ${folder}`)).status).toBe(0);
  return folder;
}

async function expectRightAnswer(folder) {
  const { status, answer, stderr } = await json(`${ANALYZE} --cache-dir ${folder}`);
  expect([status, answer.moves.map(({ value }) => value)]).toEqual([0, VALUES]);
  return stderr;
}

/** Takes up the whole cap with a file that is all holes. */
function fillUp(folder) {
  mkdirSync(folder, { recursive: true });
  const path = join(folder, "v1-relay-none-none-6pits-26seeds.table");
  writeFileSync(path, "");
  truncateSync(path, 3 * 2 ** 30);
  return path;
}

const layersIn = async (folder) =>
  (await json(`tables --variant standard --cache-dir ${folder}`)).answer.tables.flatMap(({ layers }) => layers);

const verified = async (folder) => (await cli(`tables verify --cache-dir ${folder}`)).status === 0;

describe.concurrent("stored tables", () => {
  test("build, list, verify and remove", async () => {
    const folder = await filledFolder();
    writeFileSync(join(folder, "notes.txt"), "mine");
    const run = (action) => json(`tables ${action} --cache-dir ${folder}`);
    const table = {
      rules: { sowing: "single", capture: "both", leftovers: "owner" },
      pits: 6,
      layers: [8, 9, 10, 11, 12],
    };
    expect((await run("list")).answer.tables).toMatchObject([table]);
    expect((await cli(`tables --cache-dir ${folder}`)).stdout).toMatch(/standard +│ +6 │ 8-12/);
    expect((await run("verify")).answer).toMatchObject({ whole: [table], damaged: [] });
    expect((await run("remove --variant avalanche")).answer.removed).toEqual([]);
    expect((await run("remove")).answer.removed).toMatchObject([table]);
    expect(readdirSync(folder)).toEqual(["notes.txt"]);
  });

  test("format 1 is these very bytes; a change needs a new version and a migration", async () => {
    const file = readFileSync(join(await filledFolder(), LAYER));
    const label = {
      format: "mancala-table",
      version: 1,
      sowing: "single",
      capture: "both",
      leftovers: "owner",
      pits: 6,
      seeds: 10,
    };
    expect(JSON.parse(file.subarray(0, 124))).toEqual(label);
    expect([file.length, crc32(file.subarray(128))]).toEqual([353_020, file.readUInt32LE(124)]);
    expect(file.readUInt32LE(124)).toBe(235_603_939);
  });

  test("a stored layer is what the search reads, and a wrong one gives an error, not a proof", async () => {
    const folder = await filledFolder();
    for (const name of readdirSync(folder)) {
      const file = readFileSync(join(folder, name)).fill(3, 128);
      file.writeUInt32LE(crc32(file.subarray(128)), 124);
      writeFileSync(join(folder, name), file);
    }
    expect(await cli(`${ANALYZE} --json --cache-dir ${folder}`)).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(/^mancala-solve: internal error: the proof contradicts itself[^\n]*\n$/),
    });
  });

  test.each([
    ["truncated", (path) => truncateSync(path, 1000)],
    ["emptied", (path) => truncateSync(path, 0)],
    ["overwritten in the middle", (path) => writeFileSync(path, readFileSync(path).fill(9, 5000, 300_000))],
    [
      "labelled with other rules",
      (path) => writeFileSync(path, readFileSync(path, "latin1").replace("both", "none"), "latin1"),
    ],
  ])("a layer that is %s is found out and built again", async (_name, damage) => {
    const folder = await filledFolder();
    damage(join(folder, LAYER));
    expect(await json(`tables verify --cache-dir ${folder}`)).toMatchObject({
      status: 1,
      answer: { damaged: [{ layers: [10] }] },
    });
    await expectRightAnswer(folder);
    expect(await verified(folder)).toBe(true);
  });

  test("two processes at once", async () => {
    const folder = scratch();
    await Promise.all([expectRightAnswer(folder), expectRightAnswer(folder)]);
    expect(await verified(folder)).toBe(true);
    expect(readdirSync(join(folder, "searches")).filter((name) => !name.endsWith(".table"))).toEqual([]);
  });

  test("what a killed process left is cleared away once it is old", async () => {
    const folder = scratch();
    const draft = join(folder, `${LAYER}.123abc.tmp`);
    writeFileSync(draft, "half");
    utimesSync(draft, 0, 0);
    await expectRightAnswer(folder);
    expect(existsSync(draft)).toBe(false);
  });

  test("remove leaves alone what another process is writing", async () => {
    const folder = await filledFolder();
    writeFileSync(join(folder, `${LAYER}.123abc.tmp`), "half");
    await cli(`tables remove --cache-dir ${folder}`);
    expect(readdirSync(folder)).toEqual([`${LAYER}.123abc.tmp`]);
  });

  test("a folder that cannot be written gets one note", async () => {
    // Permissions do not stop the administrator, but nobody can make a folder inside a file.
    const folder = join(scratch(), "file");
    writeFileSync(folder, "");
    expect(await expectRightAnswer(join(folder, "cache"))).toMatch(
      /^mancala-solve: endgame tables cannot be stored[^\n]*\n$/,
    );
  });

  test.runIf(process.platform !== "win32")("a disk that fills up", async () => {
    const folder = scratch();
    const args = [CLI, ...`${ANALYZE} --json --cache-dir ${folder}`.split(" ")];
    const { stdout, stderr } = await start("sh", [
      "-c",
      `trap '' XFSZ; ulimit -f 400; exec "$@"`,
      "sh",
      process.execPath,
      ...args,
    ]).ended;
    expect(JSON.parse(stdout).moves.map(({ value }) => value)).toEqual(VALUES);
    expect(stderr).toContain("EFBIG");
    expect(await verified(folder)).toBe(true);
    expect(readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".tmp"))).toEqual([]);
  });

  test("at the cap a search evicts what other searches stored, and never what tables build did", async () => {
    const cacheDir = scratch();
    await buildTables({ cacheDir, pits: 5, seeds: 12, workers: 1 });
    const [built, searched] = [fillUp(cacheDir), fillUp(join(cacheDir, "searches"))];
    const before = readdirSync(cacheDir);
    await buildTables({ cacheDir, pits: 5, seeds: 12, workers: 1 });
    expect(existsSync(searched)).toBe(true);
    expect(await expectRightAnswer(cacheDir)).toBe("");
    expect([existsSync(built), existsSync(searched)]).toEqual([true, false]);
    expect(readdirSync(cacheDir)).toEqual(expect.arrayContaining(before));
    expect(await layersIn(cacheDir)).toEqual(expect.arrayContaining([8, 9]));
  });

  test("--no-cache stores nothing", async () => {
    const folder = scratch();
    await expectRightAnswer(`${folder} --no-cache`);
    expect(readdirSync(folder)).toEqual([]);
  });
});
