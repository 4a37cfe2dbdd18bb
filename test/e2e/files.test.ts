import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { CLI, cli, json, ROOT, scratch, start, startCli } from "../support/cli.js";

const INPUTS = join(ROOT, "test", "data", "inputs");
const BOARD = [1, 0, 2, 0, 1, 1, 20, 0, 1, 2, 0, 0, 1, 19];
const NAMES = "s1,s2,s3,s4,s5,s6,south_store,n1,n2,n3,n4,n5,n6,north_store";

const expected = (folder) => JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"));

describe.concurrent("files as people save them", () => {
  const REFUSED = { "trailing-words.txt": /"South"/, "blank-cells.csv": /blank/ };

  test.each(expected(INPUTS))("$file", async ({ file, rows }) => {
    const { answers } = await json(["replay", "--variant", "kalah", "--file", join(INPUTS, file)]);
    expect(answers).toMatchObject(
      file in REFUSED ? rows.with(0, { error: expect.stringMatching(REFUSED[file]) }) : rows,
    );
  });
});

describe.concurrent("files that are easy to misread", () => {
  const folder = join(INPUTS, "misread");
  const REFUSED = [
    "unplaced-side.csv",
    "windows-1252.csv",
    "drawn-columns.txt",
    "side-as-boolean.json",
    "whose-move.csv",
  ];

  test.each(expected(folder))(
    "$command $file",
    async ({ file, command, refused, orRefused, contains, player, loss, values, shortest, ...fields }) => {
      const path = join(folder, file);
      const args = command.split(" ").map((word) => (word === "TEXT" ? readFileSync(path, "utf8") : word));
      if (!command.endsWith("TEXT")) args.push(path);
      if (contains) return expect((await cli(args)).stdout).toContain(contains);
      const { status, stderr, answer, answers } = await json(args);
      if (refused || (orRefused && REFUSED.includes(file))) {
        return expect([status, answer?.value, stderr]).toEqual([2, undefined, expect.stringMatching(/^[^\n]+\n$/)]);
      }
      if (values) expect(answers.map(({ value }) => value)).toEqual(values);
      if (shortest) expect(answer.shortest.moves).toEqual(shortest);
      expect([status, stderr, answer]).toMatchObject([0, "", player ? { moves: [{ player, loss }] } : fields]);
    },
  );
});

describe.concurrent("through the command line", () => {
  const table = `id,position,note,value\n=1+1,"2,2/0/2,2/0","a, ""b""\nc",-2\n8,x,@me,\n`;

  test("a header that cannot be placed gets one line", async () => {
    expect(await cli("analyze --file -", "a,b,c,d,e,f\n1,2,0,3,4,0\n")).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(/^mancala-solve: [^\n]*--columns[^\n]*\n$/),
    });
  });

  test("other columns are carried as they are", async () => {
    const { answer } = await json("analyze --zero-based --file -", '{"position":[2,2,0,2,2,0],"best":1,"pit":[1]}');
    expect(answer.fields).toEqual({ best: 1, pit: [1] });
  });

  test("--csv puts them first, keeps formulas as text, and reads back", async () => {
    const { status, stdout } = await cli("analyze --csv --file -", table);
    const { data, meta } = Papa.parse(stdout.trimEnd(), { header: true });
    expect([status, meta.fields.slice(0, 6)]).toEqual([
      2,
      ["id", "note", "input_value", "position", "to_move", "value"],
    ]);
    expect(data).toMatchObject([
      { id: "'=1+1", note: 'a, "b"\nc', input_value: "-2", value: "-2", proven: "true", error: "" },
      { id: "8", note: "'@me", value: "", error: expect.stringMatching(/^line 4: .*"x"/) },
    ]);
    expect((await json("analyze --file -", stdout)).answer).toMatchObject({ position: [2, 2, 0, 2, 2, 0], value: -2 });
  });

  test.each(["--seeds 2", "count --seeds 2", "review --seeds 2 --moves 1", "replay --variant kalah"])(
    "%s --csv",
    async (args) => {
      expect((await cli(`${args} --csv`)).stdout).toMatch(/^position,to_move,.*,error\n"\d.*,south,.*\n$/);
    },
  );

  test("our own answer keeps its rules, unless a flag says otherwise", async () => {
    const { stdout } = await cli("--variant avalanche --seeds 2 --json");
    expect((await json("count --file -", stdout)).answer.rules.variant).toBe("avalanche");
    expect((await json("count --variant dakon --pits 6 --file -", stdout)).answer.rules.capture).toBe("always");
  });

  test("a long file streams through a small heap", async () => {
    const path = join(scratch(), "boards.csv");
    writeFileSync(path, `${NAMES},note\n${`${BOARD},${"x".repeat(4000)}\n`.repeat(10_000)}`);
    const args = ["--max-old-space-size=24", CLI, "replay", "--variant", "kalah", "--csv", "--file", path];
    const { status, stdout } = await start(process.execPath, args).ended;
    expect([status, stdout.split("\n").length]).toEqual([0, 10_002]);
  });
});

test("bytes that are not UTF-8 end the file at their line, after the rows above", async () => {
  const { status, answers, stderr } = await json(
    "analyze --file -",
    Buffer.from("1/0/1/0\n2/0/1/0 a=Jos\xe9\n", "latin1"),
  );
  expect([status, answers.length, stderr]).toEqual([2, 1, expect.stringMatching(/line 2: .*UTF-8/)]);
});

test("carried keys keep their numbers as written, and a key that the first row lacked is not lost", async () => {
  const rows = '{"id":12345678901234567890,"position":"1/0/1/0"}\n{"id":1.50,"x":{"y":[1e2]},"position":"1/0/1/0"}\n';
  expect((await cli("analyze --file - --json", rows)).stdout).toMatch(
    /"id":12345678901234567890\}.*\{"id":1.50,"x":\{"y":\[1e2\]\}\}/s,
  );
  const { data } = Papa.parse((await cli("analyze --file - --csv", rows)).stdout.trim(), { header: true });
  expect(data).toMatchObject([{ id: "12345678901234567890" }, { id: "1.50", other_fields: '{"x":{"y":[1e2]}}' }]);
});

test.concurrent.each([
  ["lines", "", "2,2/0/2,2/0"],
  ["a table", "name,s1,s2,ss,n1,n2,ns\n", '"Bo",2,2,0,2,2,0'],
  ["JSON Lines", "", '{"position":"2,2/0/2,2/0"}'],
])("a pipe of %s is answered line by line", async (_name, header, row) => {
  const { child, printed, ended } = startCli("analyze --file - --json");
  child.stdin.write(header);
  for (const [index, text] of [row, row.replace("2", "x"), row].entries()) {
    child.stdin.write(`${text}\n`);
    await printed(new RegExp(`(.+\n){${index + 1}}`));
  }
  child.stdin.end();
  expect((await ended).status).toBe(2);
});

test.concurrent.each([
  ["1,".repeat(5e6), /64 KiB/],
  [`{"games":[${"{},".repeat(5e6)}{}]}`, /4 MiB/],
  [`[${"{},".repeat(5e6)}{}]`, /all bad/],
])("a line of many megabytes is refused in a small heap: %#", async (line, cause) => {
  const path = join(scratch(), "games");
  writeFileSync(path, line);
  const { status, stderr } = await start(process.execPath, ["--max-old-space-size=160", CLI, "review", "--games", path])
    .ended;
  expect([status, stderr]).toEqual([2, expect.stringMatching(cause)]);
});

test("the same games give the same CSV in any form of JSON", async () => {
  const review = async (text) => (await cli("review --pits 2 --seeds 2 --games - --csv", text)).stdout;
  for (const more of [{}, { rules: "kalah" }]) {
    const games = [1, 2].map((id) => ({ id, moves: [id], ...more }));
    const fromLines = await review(games.map((game) => JSON.stringify(game)).join("\n"));
    expect(fromLines).toMatch(/^id,position,/);
    for (const value of [games, { games }]) expect(await review(JSON.stringify(value, null, 1))).toBe(fromLines);
  }
  expect(await review('{"position":"1,2/0/2,1/0","games":[[1],[2]]}')).toContain('"1,2/0/2,1/0"');
});

test("a separator at the end of each game's row adds no column", async () => {
  const { answer } = await json("review --pits 2 --seeds 2 --games -", "id,moves,\n7,1,\n");
  expect(answer.fields).toEqual({ id: "7" });
});

test("a sweep over sizes keeps its pits and seeds in CSV, also when that is read back", async () => {
  const first = await cli("analyze --best --csv --file -", "variant,pits,seeds\nstandard,2,1\nmangala,3,2\n");
  const again = await cli("analyze --best --csv --file -", first.stdout);
  for (const { stdout } of [first, again]) expect(stdout.match(/^\w+,\w+,/gm)).toEqual(["pits,seeds,", "2,1,", "3,2,"]);
});

test("a size of 0 is a bad row like any other", async () => {
  const { answers } = await json("analyze --best --file -", "name,pits,seeds\na,0,3\nb,2,2\n");
  expect(answers).toMatchObject([{ error: expect.stringMatching(/^pits must be/) }, { proven: true }]);
});
