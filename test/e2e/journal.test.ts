import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { Engine } from "../../src/engine/engine.js";
import { edgesOf, nodeOf } from "../../src/engine/store/bounds.js";
import { readJournal } from "../../src/files/journal-reader.js";
import { FileStorage } from "../../src/files/storage.js";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import { parsePosition } from "../../src/game/notation.js";
import { nodeHost } from "../../src/node/host.js";
import { built, CLI, cli, json, scratch, start, startCli } from "../support/cli.js";
import { inFormat1 } from "../support/data.js";

const ANALYZE = "analyze --pits 5 --seeds 3 --no-cache";
const { stats, line, ...ANSWER } = (await json(ANALYZE)).answer;
const text = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

function file(content) {
  const path = join(scratch(), "journal.jsonl");
  if (content !== undefined) writeFileSync(path, content);
  return path;
}

/** A journal with steps, which a proof this small has only if its jobs are tiny. */
const CHECKSUMMED = await (async () => {
  const journal = file();
  const storage = new FileStorage({ journal, cache: false });
  const solver = new Engine(
    { ...nodeHost, storage },
    { workers: 1 },
    { jobNodes: 50_000, growsTable: false, smallProofNodes: 0 },
  );
  await solver.run({ call: "analyze", ...stateInPlay(makeGame({ pits: 5, seeds: 3 }, "standard")) });
  return readFileSync(journal, "utf8");
})();
const WHOLE = inFormat1(CHECKSUMMED);
const RECORDS = WHOLE.trim()
  .split("\n")
  .map((row) => JSON.parse(row));

/** Runs a command that can write no more than 1 KB to a file. */
const onFullDisk = (command) =>
  start("sh", ["-c", `ulimit -f 2; exec "$0" "$1" ${command}`, process.execPath, CLI]).ended;
const FAILED_WRITE = { status: 1, stdout: "", stderr: expect.stringMatching(/^[^\n]*writ[^\n]*EFBIG[^\n]*\n$/) };

test.runIf(process.platform !== "win32")("an answer or a copy that does not fit the disk is a failure", async () => {
  for (const command of ["analyze --no-cache --seeds 3 --json", "--help"])
    expect(await onFullDisk(`${command} > ${file()}`)).toMatchObject(FAILED_WRITE);
  const folder = scratch();
  expect(await onFullDisk(`compact results/mangala-6x4.jsonl ${join(folder, "copy")}`)).toMatchObject(FAILED_WRITE);
  expect(readdirSync(folder)).toEqual([]);
});

describe.concurrent("a journal", () => {
  test.each(["", "count", "analyze", "review --moves 1"])(
    "that '%s' was too short to add to is said to need more time",
    async (command) => {
      const run = `${command} --pits 8 --seeds 8 --time 0.1 --cache-dir ${scratch()}`;
      const [, seconds] = /Nothing was saved.* --time (\d+)/.exec((await cli(run)).stdout.replace(/\s+/g, " "));
      expect(Number(seconds)).toBeGreaterThan(3);
      expect((await cli(`${run} --no-cache`)).stdout).not.toContain("Nothing was saved");
    },
  );

  test("is said to hold the work of a search that stops only if that added some, and has the totals of all runs", async () => {
    const path = file(readFileSync("results/kalah-5x7-standard.jsonl", "utf8"));
    const said = async (flags) => (await cli(`analyze --no-cache ${flags}`)).stdout.replace(/\s+/g, " ");
    expect(await said("--pits 5 --seeds 7 --time 0.2")).toMatch(/no limit with --exact\. Searched/);
    const idle = await said(`--pits 5 --seeds 7 --time 0.01 --journal ${path}`);
    expect(idle).toMatch(/--exact\. Nothing was saved.* Searched .* is \d,\d{3},\d{3} positions in \d+\.\d\d s/);
  });

  test("that is named keeps the search on a proof that is out of reach", async () => {
    const path = file();
    const run = startCli(`analyze --seeds 7 --best --no-cache --workers 1 --memory 64M --time 50 --journal ${path}`);
    await vi.waitFor(() => expect(readFileSync(path, "utf8")).toContain('"nodes"'), { timeout: 40_000 });
    run.child.kill("SIGINT");
    const said = (await run.ended).stdout.replace(/\s+/g, " ");
    expect(said).toContain("The work is saved");
    const saved = (await readJournal(path)).records.reduce((all, { record }) => all + (record.nodes ?? 0), 0);
    expect(saved).toBeGreaterThan(Number(said.match(/Searched ([\d,]+)/)[1].replaceAll(",", "")) / 5);
  });

  test("that is new has its nodes counted as they are written", async () => {
    const path = file("");
    const { stats } = (await json(`${ANALYZE} --journal ${path}`)).answer;
    expect(stats.journalNodes).toBe((await json(`verify ${path} --sample 1`)).answer.nodes);
  });

  test("adds up the time of all runs, also through a compaction, unless some of it has no times", async () => {
    const [path, copy] = [file(""), file()];
    const statsOf = async (flags, journal) => (await json(`${ANALYZE} ${flags} --journal ${journal}`)).answer.stats;
    const [first, second] = [await statsOf("--outcome", path), await statsOf("", path)];
    expect(first.journalSeconds).toBeGreaterThan(0);
    expect(second.journalSeconds).toBeGreaterThan(first.journalSeconds);
    expect(second.journalSeconds).toBeLessThan(first.seconds + second.seconds + 0.05);
    await cli(`compact ${path} ${copy}`);
    expect((await statsOf("", copy)).journalSeconds).toBe(second.journalSeconds);
    const untimed = await statsOf("", file(text(RECORDS.slice(0, 40).map(({ seconds, ...record }) => record))));
    const joined = file(
      readFileSync("results/kalah-6x5-empty-capture.jsonl", "utf8") +
        readFileSync("results/kalah-5x7-empty-capture.jsonl", "utf8"),
    );
    expect((await statsOf("--variant empty-capture", joined)).journalSeconds).toBeUndefined();
    expect([untimed.jobs > 0, untimed.journalNodes > 0, untimed.journalSeconds]).toEqual([true, true, undefined]);
  });

  test("that is whole leaves nothing to do, and verifies", async () => {
    const path = file(CHECKSUMMED);
    expect(await json(`${ANALYZE} --journal ${path}`)).toMatchObject({
      status: 0,
      stderr: "",
      answer: { ...ANSWER, stats: { jobs: 0, fromJournal: true } },
    });
    const { status, answer } = await json(`verify ${path} --sample 7`);
    const nodes = RECORDS.reduce((sum, { nodes = 0 }) => sum + nodes, 0);
    expect([status, answer, answer.steps > 5]).toMatchObject([
      0,
      { searched: 7, holds: true, complete: false, nodes },
      true,
    ]);
    expect(`${RECORDS[0].writtenBy}\n`).toBe((await cli("--version")).stdout);
  });

  test("with any one character changed never gives a record that was not written", async () => {
    const text = CHECKSUMMED.split("\n", 3).join("\n");
    const recordsIn = (content) =>
      readJournal(file(content)).then(
        ({ records, rules }) => records.map(({ record }) => ({ ...record, rules })),
        () => [],
      );
    const written = await recordsIn(text);
    expect(written).toHaveLength(2);
    for (const [at, char] of [...text].entries()) {
      const read = await recordsIn(`${text.slice(0, at)}${char === "1" ? "2" : "1"}${text.slice(at + 1)}`);
      expect([written, read.length < 2], `at ${at}`).toEqual([expect.arrayContaining(read), true]);
    }
  });

  test("with a changed digit loses that record and what rests on it, and fails verify", async () => {
    const path = file(CHECKSUMMED.replace(/("kind":"leaf".*?"upper":)-?\d+/g, "$1-9"));
    const fault = { reason: expect.stringContaining("checksum") };
    expect(await json(`verify ${path}`)).toMatchObject({ status: 1, answer: { fault, claims: [] } });
    const stderr = expect.stringContaining("fails its checksum");
    expect(await json(`${ANALYZE} --journal ${path}`)).toMatchObject({ status: 0, answer: ANSWER, stderr });
  });

  test("with a torn last line gets one note, once", async () => {
    const path = file(WHOLE.slice(0, WHOLE.indexOf("\n", WHOLE.length / 2) - 5));
    expect(await json(`${ANALYZE} --journal ${path}`)).toMatchObject({
      answer: ANSWER,
      stderr: expect.stringMatching(/^[^\n]*cut short[^\n]*\n$/),
    });
    expect(await cli(`verify ${path}`)).toMatchObject({ status: 0, stderr: "" });
  });

  test("that has a position from inside its proof lists that apart from the start", async () => {
    const { stdout } = await cli("verify results/kalah-8x4-standard.jsonl --sample 0 --no-cache");
    expect(stdout).toMatch(/\nAt 4,4,4,4,4,4,4,4.* \+4, by pit 5\.\nIt also has these.*:\nAt /);
  });

  test("joined to another is a journal, even if the first is torn", async () => {
    expect((await cli(`verify ${file(WHOLE.slice(0, 2000) + WHOLE)}`)).status).toBe(0);
    const other = WHOLE.replace('"both"', '"always"');
    expect(await cli(`verify ${file(WHOLE.slice(0, 2000) + other)}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("changes its rules"),
    });
  });

  test.each([
    ["of other rules", WHOLE.replace('"both"', '"always"'), /other rules: single, always, owner/],
    ["of a newer format", WHOLE.replace('"version":1', '"version":3'), /format "3".*update/],
    ["with a pit but no bound", `${WHOLE}{"kind":"leaf","position":"1/0/1/0","pit":1}\n`, /needs the lower bound/],
    [
      "whose bounds cross",
      `${WHOLE}{"kind":"leaf","position":"1/0/1/0","lower":1,"upper":-1}\n`,
      /journal .* is wrong at line/,
    ],
    [
      "with a line that cannot be played",
      `${WHOLE}{"kind":"line","position":"0,1/0/1,1/0","line":[1]}\n`,
      /journal .* is wrong at line/,
    ],
    ["that is some other file", "1,2,3,4\n", /does not begin as a journal/],
    ["with a bad record", `${WHOLE}{"kind":"leaf","position":"1,2/0/3/0","lower":1}\n`, /bad record at line \d+/],
  ])("%s is refused and left alone", async (_name, content, cause) => {
    const path = file(content);
    expect(await cli(`${ANALYZE} --journal ${path}`)).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(cause),
    });
    expect(readFileSync(path, "utf8")).toBe(content);
  });

  test("that cannot be made is refused before the search", async () => {
    expect(await cli(`${ANALYZE} --journal ${join(scratch(), "none", "j")}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("cannot be written"),
    });
  });

  test.runIf(process.platform !== "win32")(
    "on a disk that fills up ends the search, and keeps what it has",
    async () => {
      const path = file();
      expect(await onFullDisk(`${ANALYZE} --json --journal ${path}`)).toMatchObject(FAILED_WRITE);
      expect((await json(`${ANALYZE} --journal ${path}`)).answer).toMatchObject({
        ...ANSWER,
        stats: { fromJournal: true },
      });
    },
  );

  test("can be filled by several processes at once", async () => {
    const path = file();
    const commands = [
      ANALYZE,
      ANALYZE,
      "review --pits 4 --seeds 3 --moves 1,2",
      "count --variant kalah",
      "--variant kalah",
    ];
    const results = await Promise.all(commands.map((command) => built.json(`${command} --journal ${path}`)));
    expect(results).toMatchObject(
      commands.map((command) => ({ status: 0, ...(command === ANALYZE && { answer: ANSWER }) })),
    );
    expect((await cli(`verify ${path}`)).status).toBe(0);
  });
});

describe.concurrent("verify catches", () => {
  const last = RECORDS.findLastIndex(({ kind }) => kind === "step");
  const root = RECORDS[last];
  const reply = edgesOf(RECORDS[0].rules, nodeOf(parsePosition(root.position), "south"))[0].child.key;
  const leaf = { kind: "leaf", position: "3,3,3,3/0/3,3,3,3/0" };

  test.each([
    ["a wrong lower bound", RECORDS.with(last, { ...root, lower: root.lower + 2, upper: undefined }), /at least/],
    [
      "a wrong upper bound",
      RECORDS.with(last, { ...root, lower: undefined, pit: undefined, upper: root.upper - 2 }),
      /at most/,
    ],
    ["a missing reply", RECORDS.filter(({ position }) => position !== reply), /nothing shows/],
    ["a leaf that is too high", [RECORDS[0], { ...leaf, lower: 8 }], /less than 8/],
    ["a leaf that is too low", [RECORDS[0], { ...leaf, upper: 4 }], /more than 4/],
    ["a leaf with the wrong move", [RECORDS[0], { ...leaf, lower: 6, pit: 1 }], /pit 1 .* less than 6/],
    ["a line that cannot be played", [RECORDS[0], { ...leaf, kind: "line", line: [1, 1] }], /not a line/],
  ])("%s", async (_name, records, reason) => {
    const fault = { line: expect.any(Number), reason: expect.stringMatching(reason) };
    expect(await json(`verify ${file(text(records))}`)).toMatchObject({ status: 1, answer: { holds: false, fault } });
  });
});

test("compact writes a copy that verifies, and never over a file", async () => {
  const [path, copy] = [file(text(RECORDS)), file()];
  expect((await cli(`compact ${path} ${copy}`)).stdout).toMatch(/^The copy has \d+ records? in place of [\d,]+\.$/m);
  const [before, after] = await Promise.all([path, copy].map(async (it) => (await json(`verify ${it}`)).answer));
  expect(after).toMatchObject({ holds: true, nodes: before.nodes });
  expect(after.leaves).toBeLessThan(before.leaves);
  expect((await json(`${ANALYZE} --journal ${copy}`)).answer).toMatchObject({ ...ANSWER, stats: { jobs: 0 } });
  expect(await cli(`compact ${copy} ${path}`)).toMatchObject({ status: 2, stderr: expect.stringMatching(/exists/) });
  expect(readFileSync(path, "utf8")).toBe(text(RECORDS));
});

test("the cache folder gets a journal only once the work has taken a while", async () => {
  const folder = scratch();
  const open = () => new FileStorage({}, folder).journalFor(RECORDS[0].rules, "subject");
  const journal = await open();
  journal.add(RECORDS.slice(1, 2));
  expect(readdirSync(folder)).toEqual([]);
  const now = vi.spyOn(performance, "now").mockReturnValue(performance.now() + 5000);
  journal.add(RECORDS.slice(2));
  now.mockRestore();
  expect((await open()).recalls(RECORDS[1].position)).toBe(true);
});
