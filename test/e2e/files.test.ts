import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { rowsIn } from "../../src/cli/input/position-file.js";
import { formatPosition, readPosition } from "../../src/game/notation.js";
import { pitCount } from "../../src/game/position.js";
import { ordinary, runs, states } from "../support/arbitraries.js";
import { CLI, cli, json, ROOT, scratch, start, startCli } from "../support/cli.js";

const INPUTS = join(ROOT, "test", "data", "inputs");
const BOARD = [1, 0, 2, 0, 1, 1, 20, 0, 1, 2, 0, 0, 1, 19];
const NAMES = "s1,s2,s3,s4,s5,s6,south_store,n1,n2,n3,n4,n5,n6,north_store";

/** Each row as the solver would get it, or its error. */
async function read(text, options = {}) {
  const hints = { usualPits: 6, hasToMove: false, onNote() {}, ...options };
  const rows = [];
  for await (const { error, position, toMove = "south", fields, inputLine } of rowsIn(text.split("\n"), hints)) {
    try {
      if (error) throw error;
      rows.push({ inputLine, position: readPosition(position, hints), toMove, fields });
    } catch ({ message }) {
      rows.push({ inputLine, error: message });
    }
  }
  return rows;
}

describe.concurrent("files as people save them", () => {
  test.each(JSON.parse(readFileSync(join(INPUTS, "expected.json"), "utf8")))("$file", async ({ file, rows }) => {
    const { answers } = await json(["replay", "--variant", "kalah", "--file", join(INPUTS, file)]);
    const refused = { error: expect.stringContaining('"South"') };
    expect(answers).toMatchObject(file === "trailing-words.txt" ? rows.with(0, refused) : rows);
  });
});

test("a board written in any supported form reads back as itself", async () => {
  const delimited = (delimiter, rows) => Papa.unparse(rows, { delimiter, newline: "\n" });
  const roundTrips = async ({ position, toMove }, delimiter, style, label, keys) => {
    const pits = pitCount(position);
    const names = position.map((_, cell) => {
      const [side, pit] = [cell <= pits ? "south" : "north", (cell % (pits + 1)) + 1];
      if (pit > pits) return [`${side}_store`, `Store ${side}`, `${side[0].toUpperCase()} store`][style];
      return [`${side[0]}${pit}`, `${side.toUpperCase()} ${pit}`, `${side}_pit_${pit - 1}`][style];
    });
    const columns = [
      ...names.map((name, cell) => [name, position[cell]]),
      ["id", 7],
      ["note", label],
      ["To Move", toMove],
    ]
      .map((column, index) => [...column, keys[index]])
      .sort((a, b) => a[2] - b[2]);
    const object = { position, toMove };
    const forms = [
      [`${formatPosition(position)} ${toMove}`],
      [`${position.join(delimiter)}${delimiter}${toMove}`, { pits }],
      [
        delimited(
          delimiter,
          [0, 1].map((part) => columns.map((column) => column[part])),
        ),
      ],
      [
        `My boards\n\n${delimited(delimiter, [
          ["turn", "board"],
          [toMove, formatPosition(position)],
        ])}`,
      ],
      [
        delimited(delimiter, [
          ["", ...position.keys(), "side"],
          [0, ...position, toMove],
        ]),
        { pits },
      ],
      [delimited(delimiter, [[7, ...position, toMove]]), { pits, columns: `2-${position.length + 1}` }],
      [JSON.stringify(object), { pits }],
      [JSON.stringify([object], null, 2), { pits }],
      [JSON.stringify(Object.fromEntries(columns))],
    ];
    for (const [text, hints] of forms) expect(await read(text, hints), text).toMatchObject([object]);
    for (const text of [JSON.stringify(Array(3).fill(position)), JSON.stringify(Array(3).fill(position), null, 1)]) {
      expect(await read(text, { pits }), text).toMatchObject(Array(3).fill({ position }));
    }
  };
  const label = fc.string({ unit: fc.constantFrom(...'ab 1,;"#\n\t') });
  const keys = fc.array(fc.nat(), { minLength: 35, maxLength: 35 });
  const delimiter = fc.constantFrom(",", ";", "\t");
  const boards = states({ pits: [1, 15], seeds: ordinary });
  await fc.assert(fc.asyncProperty(boards, delimiter, fc.nat(2), label, keys, roundTrips), runs(150));
});

test.each([
  [
    "a header in a comment",
    `# ${NAMES.replaceAll(",", " ")}\n${BOARD.map((n) => n.toExponential(18).replace("+", "+0")).join(" ")}`,
  ],
  ["text copied from Markdown", ["```csv", NAMES, BOARD, "```"].join("\n")],
  ["a comment that only looks like a header", `# position, value, best, note\n${formatPosition(BOARD)}`],
  ["a comment after a row", `${NAMES}\n${BOARD} # hello, there`],
  ["a spaced header above commas", `${NAMES.replaceAll(",", " ")}\n${BOARD}`],
  ["what pandas prints", `   ${[...BOARD.keys()].join("  ")}\n0  ${BOARD.join("  ")}`],
  ["R's row names", `${NAMES}\n"1",${BOARD}`],
  [
    "a Markdown table",
    [NAMES.split(","), BOARD.map(() => "---"), BOARD].map((row) => `| ${row.join(" | ")} |`).join("\n"),
  ],
  ["other names in position order", `A1,A2,A3,A4,A5,A6,StoreA,B1,B2,B3,B4,B5,B6,StoreB\n${BOARD}`],
  ["pandas without its index", `${[...BOARD.keys()]}\n${BOARD}`],
  ["decimal commas under a header", `${NAMES.replaceAll(",", ";")}\n${BOARD.map((n) => `${n},0`).join(";")}`],
  ["empty columns on both sides", `,${NAMES},,\n,${BOARD},,\n,,,,,,,,,,,,,,,,`],
  ["padded cells", `${NAMES.replaceAll(",", ", ")}\n${BOARD.join(" , ")}`],
  ["a label that starts with #", `#,${NAMES}\n# a comment\n#3,${BOARD}`],
  ["one column, unquoted", `position\n${BOARD}`],
  ["a title that has a column's name in it", `Board of the day\n${BOARD}`],
  ["a board's parts in one array", JSON.stringify([BOARD.slice(0, 6), 20, BOARD.slice(7, 13), 19], null, 2)],
  ["a board's halves in one array", JSON.stringify([BOARD.slice(0, 7), BOARD.slice(7)])],
  ["brackets that are not JSON", "[1 0 2 0 1 1 20] [0 1 2 0 0 1 19]"],
  ["a flat array, a number a line", JSON.stringify(BOARD, null, 2)],
])("reads %s", async (_name, text) => {
  expect(await read(text)).toMatchObject([{ position: BOARD }]);
});

test.each([
  ["a short row", `${NAMES}\n${BOARD.slice(2)}`, /12 cells, but the table has 14/],
  ["a row of totals", `id,${NAMES}\nTotal,${BOARD}`, /a total/],
  ["stores beside a whole position", '{"board":[1,0,2,0,0,1,2,0],"south_store":20,"north_store":19}', /whole board/],
  ["two boards on a line", `[${BOARD}][${BOARD}]`, /two boards/],
  ["pandas' JSON by columns", '{"position":{"0":"2,2/0/2,2/0"}}', /records/],
  ["a long row", `${NAMES}\n1,${BOARD}`, /15 cells/],
  ["a word in a pit", `${NAMES}\n${BOARD.with(2, "two")}`, /column "s3" holds "two"/],
  ["a side that is a number", `${NAMES},player\n${BOARD},1`, /"player" holds "1".*--to-move/],
  ["blanks at the start", ",,,,1,1,20,0,1,2,0,0,1,22", /starts with a blank/],
  ["blanks at the end", "1,1,1,1,1,1,20,1,1,2,,,,", /blanks after number 10/],
  ["a label before the numbers", `game one,${BOARD}`, /"game"/],
  ["two lists that could be one board", "[[4,4,4,4,4,4],[4,4,4,4,4,4]]", /two boards or one/],
  ["an object without a board", '{"id":3}', /no "position"/],
  ["a list of boards with a comma too many", "[[1,2,1,0,1,2,1,0],[1,1,1,0,1,1,1,0],]", /not valid JSON/],
  ["a list of boards with a comma too few", "[[1,2,1,0,1,2,1,0] [1,1,1,0,1,1,1,0]]", /not valid JSON/],
  ["JSON that is cut off", "[\n[1,2,1,0,1,2,1,0],\n[1,1,1,0", /cut off/],
  ["a quote that is never closed", `${NAMES},note\n${BOARD},"oh`, /never closed/],
])("refuses %s", async (_name, text, cause) => {
  expect(await read(text)).toMatchObject([{ error: expect.stringMatching(cause) }]);
});

test.each([
  "a,b,c,d,e,f,g,h,i,j,k,l,m,n",
  "pit1,pit2,pit3,pit4,pit5,pit6,pit7,pit8,pit9,pit10,pit11,pit12,store1,store2",
  "s1,s2,s3,s4,s5,s6,s7,n1,n2,n3,n4,n5,n6,n7",
  "s1,s2,s3,s4,s5,s6,mine,n1,n2,n3,n4,n5,n6,theirs",
  NAMES.replace("s4", "s3"),
])("the header %s needs --columns", async (header) => {
  await expect(read(`${header}\n${BOARD}`)).rejects.toThrow(/line 1: .*--columns/);
  expect(await read(`${header}\n${BOARD}`, { columns: "1-14" })).toMatchObject([{ position: BOARD }]);
});

test("--columns takes names and ranges in any order, and refuses what is not there", async () => {
  const text = "id,a,b,c,d,Their store,f\n9,1,2,3,4,5,6";
  expect(await read(text, { columns: "a,b,f,5-4,their_store" })).toMatchObject([
    { position: [1, 2, 6, 4, 3, 5], fields: { id: "9" } },
  ]);
  await expect(read(text, { columns: "a,b,c,z" })).rejects.toThrow(/no column "z"/);
  await expect(read(text, { columns: "2-15" })).rejects.toThrow(/no column "8"/);
});

test("--columns without a header loses no row and no side", async () => {
  const small = { position: [2, 2, 0, 2, 2, 0] };
  expect(await read('first,"2,2/0/2,2/0"\nsecond,"2,2/0/2,2/0"', { columns: "2" })).toMatchObject([small, small]);
  expect(await read("first\t2,2/0/2,2/0", { columns: "2" })).toMatchObject([small]);
  expect(await read(`7,${BOARD},\n8,${BOARD},N`, { columns: "2-15" })).toMatchObject([
    { toMove: "south" },
    { toMove: "north" },
  ]);
  expect(await read('{"id":7,"0":1,"1":0,"2":1,"3":0}', { columns: "2-5" })).toMatchObject([
    { error: expect.stringContaining("own order") },
  ]);
});

test.each(["player_turn", "side to play", "currentTurn", "active_player", "Whose turn"])(
  "%s is the side to move",
  async (name) => {
    expect(await read(`${NAMES},${name}\n${BOARD},north`)).toMatchObject([{ toMove: "north" }]);
  },
);

test("a second table's header applies from there, and a torn JSON line costs only itself", async () => {
  const storesLast = "s1,n1,south_store,north_store";
  expect(await read(`${NAMES}\n${BOARD}\n${storesLast}\n1,2,3,4`)).toMatchObject([
    { position: BOARD },
    { position: [1, 3, 2, 4] },
  ]);
  expect(await read(`{"position":[1,2\n{"position":[${BOARD}]}`)).toMatchObject([
    { error: expect.any(String) },
    { position: BOARD },
  ]);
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

test.each([
  ["\t", 'said, "hi" there', 'said, "hi" there'],
  ["\t", 'a; "b"', 'a; "b"'],
  [";", 'said, "hi" there', 'said, "hi" there'],
  [",", 'a; "b"', 'a; "b"'],
  ["\t", '"hi" there', '"hi" there'],
  [",", ' "hi" there', '"hi" there'],
  [",", '"said, ""hi"" there"', 'said, "hi" there'],
  [",", '  "said,  ""hi"", there"  ', 'said,  "hi", there'],
  ["|", ' "a | b" ', "a | b"],
  [",", '"Al "the kid" B"', 'Al "the kid" B'],
  [" ", '  "a  b"', "a  b"],
])("between %j, the cell %j is carried as %j", async (delimiter, cell, note) => {
  const [names, board] = [NAMES.replaceAll(",", delimiter), BOARD.join(delimiter)];
  const tables = [
    `${names}${delimiter}note\n${board}${delimiter}${cell}`,
    `note${delimiter}${names}\n${cell}${delimiter}${board}`,
  ];
  for (const text of tables) expect(await read(text), text).toMatchObject([{ position: BOARD, fields: { note } }]);
});

describe("a stray quote costs only its own line", () => {
  const [FIRST, LAST] = ["name,s1,s2,ss,n1,n2,ns", "s1,s2,ss,n1,n2,ns,name"];
  const BAD = expect.stringContaining("quote");
  const told = (rows) => rows.map(({ inputLine, error, fields }) => [inputLine, error ?? fields.name]);

  describe.each([",", ";", "\t"])("between %j", (delimiter) => {
    test.each([
      [
        [FIRST, '"Al,1,1,0,1,1,0', "Bo,2,2,0,2,2,0", '"Lee Cy",3,2,0,2,2,0'],
        [BAD, "Bo", "Lee Cy"],
      ],
      [
        [FIRST, '"Al,1,1,0,1,1,0', 'Bo",2,2,0,2,2,0'],
        [BAD, 'Bo"'],
      ],
      [
        [FIRST, '"Al,1', "Bo,2,2,0,2,2,0", 'Cy",3,2,0,2,2,0'],
        [BAD, "Bo", 'Cy"'],
      ],
      [
        [LAST, '1,1,0,1,1,0,"Al', '2,2,0,2,2,0,Bo"'],
        [BAD, 'Bo"'],
      ],
      [
        [LAST, '1,1,0,1,1,0,"Al', '2,2,0,2,2,0,"Bo', "3,2,0,2,2,0,Cy"],
        [BAD, BAD, "Cy"],
      ],
      [
        [LAST, '1,1,0,1,1,0,"Al', "oops"],
        [BAD, expect.stringContaining("1 cells")],
      ],
    ])("%j", async (lines, names) => {
      const rows = await read(lines.join("\n").replaceAll(",", delimiter));
      expect(told(rows)).toEqual(names.map((name, index) => [index + 2, name]));
    });

    test("and a cell of several lines is still one cell", async () => {
      const name = `a${delimiter} b\n\n# "c"\n1${delimiter}2\nd`;
      const cell = `"${name.replaceAll('"', '""')}"`;
      for (const text of [`${FIRST}\n@,1,1,0,1,1,0`, `${LAST}\n1,1,0,1,1,0,@`, `${FIRST},note\n@,1,1,0,1,1,0,@`]) {
        expect(told(await read(text.replaceAll(",", delimiter).replaceAll("@", cell)))).toEqual([[2, name]]);
      }
    });
  });

  test("in a long file", async () => {
    const rows = await read(`${LAST}\n1,1,0,1,1,0,"Al\n${"2,2,0,2,2,0,Bo\n".repeat(10_000)}`);
    expect([rows.length, told(rows.filter(({ error }) => error))]).toEqual([10_001, [[2, BAD]]]);
  });

  test("in the header", async () => {
    expect(await read(`"id,${NAMES}\n7,${BOARD}`)).toMatchObject([{ position: BOARD }]);
  });

  test("in a file of games", async () => {
    const games = 'name,moves\n"Al,1\nBo,2\nCy,"1\nDi,2"\nEd,"1,2\n"Lee,\nFay","1,2"\n';
    const { status, answers } = await json("review --pits 2 --seeds 2 --games -", games);
    expect([status, told(answers)]).toEqual([
      2,
      [
        [2, BAD],
        [3, "Bo"],
        [4, BAD],
        [5, "Di"],
        [6, BAD],
        [7, "Lee,\nFay"],
      ],
    ]);
  });

  test("in games whose rows leave off a cell", async () => {
    const { answers } = await json("review --pits 2 --seeds 2 --games -", 'name,moves,note\n"Al,1\nBo,2\nCy",1');
    expect(told(answers).map(([, name]) => name)).toEqual([BAD, "Bo", 'Cy"']);
  });

  test("and lines are answered as they come", async () => {
    const { child, printed, ended } = startCli("analyze --file - --json");
    child.stdin.write(`${FIRST},note\n`);
    for (const [text, inputLine] of [
      ['"Al,1,1,0,1,1,0,', 2],
      ["Bo,2,2,0,2,2,0,", 3],
      ['Cy,2,2,0,2,2,0,"oh\nDi,2,2,0,2,2,0,', 5],
    ]) {
      child.stdin.write(`${text}\n`);
      await printed(new RegExp(`"inputLine":${inputLine}`));
    }
    child.stdin.end();
    expect((await ended).status).toBe(2);
  });
});

test("the same games give the same CSV in any form of JSON", async () => {
  const review = async (text) => (await cli("review --pits 2 --seeds 2 --games - --csv", text)).stdout;
  for (const more of [{}, { rules: "kalah" }]) {
    const games = [1, 2].map((id) => ({ id, moves: [id], ...more }));
    const fromLines = await review(games.map((game) => JSON.stringify(game)).join("\n"));
    expect(fromLines).toMatch(more.rules ? /^id,rules,position,/ : /^id,position,/);
    for (const value of [games, { games }]) expect(await review(JSON.stringify(value, null, 1))).toBe(fromLines);
  }
  expect(await review('{"position":"1,2/0/2,1/0","games":[[1],[2]]}')).toContain('"1,2/0/2,1/0"');
});

describe.concurrent.each([
  ["analyze --file -", '{"position":"2,2/0/2,2/0"}'],
  ["review --pits 2 --seeds 2 --games -", '{"moves":[1]}'],
])("bad JSON under %s", (args, good) => {
  const nested = (depth, gap = "") => `[${gap}`.repeat(depth) + `]${gap}`.repeat(depth);
  test.each([
    ["5,000 arrays", nested(5000), /64 deep/],
    ["a million arrays", nested(1e6), /64 deep/],
    ["an array a line", nested(5000, "\n"), /64 deep/],
    ["objects", `${'{"a":'.repeat(5000)}1${"}".repeat(5000)}`, /64 deep/],
    ["a carried key", good.replace("{", `{"a":${nested(64)},`), /64 deep/],
    ["a quote that is not closed", '{"id":"Al', /not valid JSON/],
  ])("%s", async (_name, text, cause) => {
    const { status, answers } = await json(args, `${text}\n${good}\n`);
    expect([status, answers]).toMatchObject([
      2,
      [{ inputLine: 1, error: expect.stringMatching(cause) }, { complete: true }],
    ]);
  });
});

test("a file gets one note for each unusual size that is a guess", async () => {
  const notes = async (text) =>
    (await cli("replay --variant kalah --json --file -", text)).stderr.match(/line \d+|as \d pits/g);
  expect(await notes("3 5 2 4 1 5\n[1,1,0,1,1,0]\n1 1 1 0 1 1 1 0\n".repeat(50))).toEqual([
    "line 1",
    "as 2 pits",
    "line 3",
    "as 3 pits",
  ]);
  expect(await notes("s1,s2,ss,n1,n2,ns\n3,5,2,4,1,5")).toBeNull();
  expect(await notes((await cli("replay --pits 2 --json")).stdout)).toBeNull();
});

test.concurrent.each([
  ["1,362", 1],
  ["1;36", 1],
  ["1 362", 1],
  ["1,3 6 2", 1],
  ["1,3,6,2", 0],
  ["1362", 0],
  ["id,moves\n1,362", 0],
])("games written as %j get %i notes of a possible id", async (text, count) => {
  const { stderr } = await cli("review --depth 1 --games -", `${text}\n${text}\n`);
  expect(stderr.match(/is read as moves/g) ?? []).toHaveLength(count);
});

test("a separator at the end of each game's row adds no column", async () => {
  const { answer } = await json("review --pits 2 --seeds 2 --games -", "id,moves,\n7,1,\n");
  expect(answer.fields).toEqual({ id: "7" });
});
