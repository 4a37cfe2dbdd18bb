import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { readColumns } from "../../src/cli/input/layout.js";
import { splitLines } from "../../src/cli/input/lines.js";
import { rowsIn } from "../../src/cli/input/rows.js";
import { makeGame, pitsOf } from "../../src/game/game.js";
import { formatPosition } from "../../src/game/notation.js";
import { pitCount } from "../../src/game/position.js";
import { ordinary, runs, states } from "../support/arbitraries.js";

const BOARD = [1, 0, 2, 0, 1, 1, 20, 0, 1, 2, 0, 0, 1, 19];
const TEXT = formatPosition(BOARD);
const NAMES = "s1,s2,s3,s4,s5,s6,south_store,n1,n2,n3,n4,n5,n6,north_store";

/** Each row as the solver would get it, or its error. A fault that concerns the whole file comes last, as `fatal`. */
async function read(text, { columns, holds = "position", ...flags } = {}) {
  const context = {
    holds,
    flags,
    columns: columns && readColumns(columns),
    call: holds === "moves" ? "review" : "analyze",
    makeGame: (options) => makeGame(options, "standard"),
    onNote() {},
  };
  const rows = [];
  try {
    for await (const { game, fields, inputLine, inputItem } of rowsIn(splitLines([text].flat()), context)) {
      const own =
        game instanceof Error ? { error: game.message } : { ...game.start, ...game.rules, moves: pitsOf(game) };
      rows.push({ inputLine, inputItem, fields: fields && Object.fromEntries(fields), ...own });
    }
  } catch (error) {
    if (error.name !== "InputError") throw error;
    rows.push({ error: error.message, fatal: true });
  }
  return rows;
}

const games = (text, flags) => read(text, { holds: "moves", ...flags });
const refused = (cause) => ({ error: expect.stringMatching(cause) });

test("a board written in any supported form reads back as itself", async () => {
  const delimited = (delimiter, rows) => Papa.unparse(rows, { delimiter, newline: "\n" });
  const roundTrips = async ({ position: cells, toMove }, delimiter, style, label, keys) => {
    // With seeds in both rows, the game is not over and the board is as it was written.
    const position = cells.map((seeds, cell) => (cell % (cells.length / 2) === 0 ? seeds || 1 : seeds));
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
  const label = fc.string({ unit: fc.constantFrom(...'ab 1,;"#\n\t') }).filter((text) => !/^\s*#/.test(text));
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
  [
    "a Markdown table",
    [NAMES.split(","), BOARD.map(() => "---"), BOARD].map((row) => `| ${row.join(" | ")} |`).join("\n"),
  ],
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
  ["stores beside a whole position", '{"board":[1,0,2,0,0,1,2,0],"south_store":20,"north_store":19}', /--columns/],
  ["two boards on a line", `[${BOARD}][${BOARD}]`, /two boards/],
  ["pandas' JSON by columns", '{"position":{"0":"2,2/0/2,2/0"}}', /records/],
  ["a long row", `${NAMES}\n${BOARD}\n1,${BOARD}`, /15 cells/],
  ["a word in a pit", `${NAMES}\n${BOARD.with(2, "two")}`, /column "s3" holds "two"/],
  ["a side that is a number", `${NAMES},player\n${BOARD},1`, /"player" holds "1".*--to-move/],
  ["blanks at the start", ",,,,1,1,20,0,1,2,0,0,1,22", /starts with a blank/],
  ["blanks at the end", "1,1,1,1,1,1,20,1,1,2,,,,", /blanks after number 10/],
  ["a label before the numbers", `game one,${BOARD}`, /"game"/],
  ["two lists that could be one board", "[[4,4,4,4,4,4],[4,4,4,4,4,4]]", /--pits 6 or --pits 5/],
  ["an object without a board", '{"id":3}', /no position/],
  ["a list of boards with a comma too many", "[[1,2,1,0,1,2,1,0],[1,1,1,0,1,1,1,0],]", /not valid JSON/],
  ["a list of boards with a comma too few", "[[1,2,1,0,1,2,1,0] [1,1,1,0,1,1,1,0]]", /not valid JSON/],
  ["JSON that is cut off", "[\n[1,2,1,0,1,2,1,0],\n[1,1,1,0", /cut off/],
  ["a quote that is never closed", `${NAMES},note\n${BOARD},"oh`, /never closed/],
])("refuses %s", async (_name, text, cause) => {
  expect((await read(text)).at(-1)).toMatchObject(refused(cause));
});

test.each([
  "a,b,c,d,e,f,g,h,i,j,k,l,m,n",
  "pit1,pit2,pit3,pit4,pit5,pit6,pit7,pit8,pit9,pit10,pit11,pit12,store1,store2",
  "s1,s2,s3,s4,s5,s6,s7,n1,n2,n3,n4,n5,n6,n7",
  "s1,s2,s3,s4,s5,s6,mine,n1,n2,n3,n4,n5,n6,theirs",
  NAMES.replace("s4", "s3"),
])("the header %s needs --columns", async (header) => {
  expect(await read(`${header}\n${BOARD}`)).toMatchObject([refused(/--columns/)]);
  expect(await read(`${header}\n${BOARD}`, { columns: "1-14" })).toMatchObject([{ position: BOARD }]);
});

test("--columns takes names and ranges in any order, and refuses what is not there", async () => {
  const text = "id,a,b,c,d,Their store,f\n9,1,2,3,4,5,6";
  expect(await read(text, { columns: "a,b,f,5-4,their_store", pits: 2 })).toMatchObject([
    { position: [1, 2, 6, 4, 3, 5], fields: { id: "9" } },
  ]);
  expect(await read(text, { columns: "a,b,c,z" })).toMatchObject([refused(/no column "z"/)]);
  expect(await read(text, { columns: "2-15" })).toMatchObject([refused(/no column "8"/)]);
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

test("a repeated header is passed over, another ends the file, and a torn JSON line costs only itself", async () => {
  const rows = await read(`${NAMES}\n${BOARD}\n${NAMES}\n${BOARD}\ns1,n1,south_store,north_store\n1,2,3,4`);
  expect(rows).toMatchObject([{ position: BOARD }, { position: BOARD }, refused(/another table/)]);
  expect(await read(`{"position":[1,2\n{"position":[${BOARD}]}`)).toMatchObject([
    { error: expect.any(String) },
    { position: BOARD },
  ]);
});

test.each([
  ["\t", 'said, "hi" there', 'said, "hi" there'],
  ["\t", 'a; "b"', 'a; "b"'],
  [";", 'said, "hi" there', 'said, "hi" there'],
  [",", 'a; "b"', 'a; "b"'],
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

describe("a row describes its game with the names of the flags", () => {
  const SMALL = "1,2/0/2,1/0";
  const forms = (cells) => {
    const [names, values] = [Object.keys(cells), Object.values(cells)];
    const spelt = names.map((name) => name.replace(/[A-Z]/, " $&").toUpperCase());
    return [JSON.stringify(cells), Papa.unparse([names, values]), Papa.unparse([spelt, values], { delimiter: ";" })];
  };

  test.each([
    [{ variant: "Avalanche" }, { variant: "avalanche", sowing: "relay", leftovers: "none" }],
    [{ rules: "mangala" }, { sowing: "leave-one" }],
    [
      { sowing: "relay", capture: "always" },
      { variant: "standard", sowing: "relay", capture: "always" },
    ],
    [
      { emptyRow: "on-turn", leftovers: "finisher" },
      { emptyRow: "on-turn", leftovers: "finisher" },
    ],
    [{ variant: "sungka", sowing: "relay", capture: "both", leftovers: "owner" }, { emptyRow: "pass" }],
    [
      { pie: "move", toMove: "North" },
      { pie: "move", toMove: "north" },
    ],
    [{ variant: "", pie: "" }, { variant: "standard" }],
  ])("%j", async (cells, game) => {
    for (const text of forms({ position: SMALL, ...cells })) expect(await read(text), text).toMatchObject([game]);
    for (const text of forms({ position: SMALL, moves: "1", ...cells }))
      expect(await games(text), text).toMatchObject([game]);
  });

  test.each([
    [{ variant: "avalanch" }, /variant must be/],
    [{ variant: "oware" }, /different game/],
    [{ rules: "house" }, /variant must be/],
    [{ pie: "yes" }, /pie must be/],
    [{ capture: "3" }, /capture must be/],
    [{ toMove: "1" }, /player to move/],
    [{ pits: 3 }, /pits 3/],
    [{ starts: "north" }, /"starts".*--to-move/i],
    [{ side: "south", player: "north" }, /disagree/],
    [{ variant: "kalah", Variant_: "dakon" }, /disagree/],
    [{ board: "2,2/0/2,2/0" }, /--columns/],
  ])("%j makes a bad row", async (cells, cause) => {
    for (const text of forms({ position: SMALL, ...cells }))
      expect(await read(text), text).toMatchObject([refused(cause)]);
    for (const text of forms({ position: SMALL, moves: "1", ...cells }))
      expect(await games(text), text).toMatchObject([refused(cause)]);
  });

  test("a rule flag comes before the row, and another variant replaces its rules", async () => {
    const row = `${SMALL} north variant=kalah capture=always id=7`;
    expect(await read(row)).toMatchObject([{ capture: "always", toMove: "north", fields: { id: "7" } }]);
    expect(await read(row, { capture: "none" })).toMatchObject([{ capture: "none" }]);
    expect(await read(row, { variant: "standard" })).toMatchObject([{ capture: "always" }]);
    expect(await read(row, { variant: "avalanche" })).toMatchObject([{ capture: "none", sowing: "relay" }]);
    expect(await read(`${SMALL} variant=avalanch`, { variant: "dakon" })).toMatchObject([{ variant: "dakon" }]);
  });

  test("pits and seeds give a start where there is no position", async () => {
    expect(await read("pits,seeds\n2,3")).toMatchObject([{ position: [3, 3, 0, 3, 3, 0] }]);
    expect(await games("seeds;moves\n3;1", { pits: 2, seeds: 5 })).toMatchObject([{ position: [3, 3, 0, 3, 3, 0] }]);
    expect(await read(`position;seeds\n${SMALL};9`)).toMatchObject([{ fields: { seeds: "9" } }]);
  });

  test("moves are played from the start, and from a position only if --columns says so", async () => {
    expect(await read("id,moves\n7,3 6")).toMatchObject([{ moves: [3, 6], fields: { id: "7" } }]);
    for (const text of forms({ position: SMALL, moves: "1" })) {
      expect(await read(text)).toMatchObject([refused(/--columns position if.*--columns position,moves/i)]);
      expect(await read(text, { columns: "position,moves" })).toMatchObject([{ moves: [1] }]);
      expect(await read(text, { columns: "position" })).toMatchObject([{ moves: [], fields: expect.anything() }]);
    }
  });

  test("a board under unknown names is not taken for the start", async () => {
    const tables = [
      `${[..."abcdefghijklmn"]},moves\n${BOARD},1`,
      `fen;moves\n${TEXT};1`,
      `{"cells":[${BOARD}],"moves":[1]}`,
    ];
    for (const text of tables)
      for (const rows of [await read(text), await games(text)])
        expect(rows, text).toMatchObject([refused(/--columns/)]);
    expect(await games(tables[0], { columns: "1-14" })).toMatchObject([{ position: BOARD, moves: [1] }]);
  });

  test("a list counts as its numbers", async () => {
    const cells = { north: BOARD.slice(7, 13), south: BOARD.slice(0, 6), south_store: 20, north_store: 19 };
    expect(await read(JSON.stringify(cells))).toMatchObject([{ position: BOARD }]);
    const table = `a;b;c;d\n[${cells.south}];20;${cells.north.join(" ")};19`;
    expect(await read(table, { columns: "a,b,c,d" })).toMatchObject([{ position: BOARD }]);
  });
});

test.each([
  [`${[...BOARD.keys()]}\n${BOARD}`, /header or a board/],
  [`${NAMES}\n${BOARD.with(1, "")}`, /"s2" is blank/],
  [`${NAMES.replaceAll(",", ";")}\n${BOARD.with(1, "4,5").join(";")}`, /"4,5"/],
  ["1,2,3,4,5,6,south", /header or a board/],
  ["4 4 4 4 4 4", /one row/],
  [BOARD.slice(1).join(), /number dropped/],
  ["1\0,\x002\0", /UTF-16/],
])("%j is refused", async (text, cause) => {
  expect(await read(text)).toMatchObject([refused(cause)]);
});

test.each(["1,362", "1;36", "1 362", "1,3 6 2", '1,"3,6,2"', "1\t3,6,2", "1;3 6 2", "3 6 2,1", "1,3-6-2"])(
  "the game %j may hold an id",
  async (text) => {
    expect(await games(text)).toMatchObject([refused(/header/)]);
  },
);

test.each([
  "3,6,2,1",
  "3 6 2 1",
  "3621",
  "36-2-1",
  "3,6 2,1",
  "CFBA",
  "c f b a",
  "[3,6,2,1]",
  '["C","F","B","A"]',
  "moves\n36 2 1",
  "My games\n3,6,9,8",
])("%j is one game", async (text) => {
  expect(await games(text)).toMatchObject([{ moves: [3, 6, 2, 1] }]);
});

describe("a fault that hides where rows begin ends the file, after the rows above it", () => {
  const [FIRST, LAST] = ["name,s1,s2,ss,n1,n2,ns", "s1,s2,ss,n1,n2,ns,name"];
  const good = { position: [2, 2, 0, 2, 2, 0] };

  test.each([
    [`${FIRST}\nBo,2,2,0,2,2,0\n"Al,1,1,0,1,1,0\nDi,2,2,0,2,2,0\n"Lee Cy",3,2,0,2,2,0\nEd,2,2,0,2,2,0`, /quote/],
    [`${LAST}\n2,2,0,2,2,0,Bo\n1,1,0,1,1,0,"Al\n2,2,0,2,2,0,Di`, /never closed/],
    [`${LAST}\n2,2,0,2,2,0,Bo\n1,1,0,1,1,0,"Al\n${"2,2,0,2,2,0,Di\n".repeat(10_000)}`, /64 KiB/],
    [`${LAST}\n2,2,0,2,2,0,Bo\na,b,c,d,e,f,g\n2,2,0,2,2,0,Di`, /another table/],
    ['[\n"2,2/0/2,2/0",\n{"position": oops},\n[1,2,1,0,1,2,1,0]\n]', /not valid JSON/],
  ])("%#", async (text, cause) => {
    expect(await read(text)).toMatchObject([good, { inputLine: 3, ...refused(cause) }]);
  });

  test("but a cell of several lines is one cell", async () => {
    const name = 'a, b\n\n# "c"\n1,2\nd';
    const cell = `"${name.replaceAll('"', '""')}"`;
    for (const text of [`${FIRST}\n${cell},2,2,0,2,2,0`, `${LAST}\n2,2,0,2,2,0,${cell}`]) {
      expect(await read(text)).toMatchObject([{ ...good, inputLine: 2, fields: { name } }]);
    }
  });
});

describe.each([
  ["position", '{"position":"2,2/0/2,2/0"}'],
  ["moves", '{"moves":[1]}'],
])("a bad line of JSON Lines that hold a %s is one bad row", (holds, good) => {
  const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
  test.each([
    ["a million arrays", nested(1e6), /64 deep/],
    ["objects", `${'{"a":'.repeat(5000)}1${"}".repeat(5000)}`, /64 deep/],
    ["a carried key", good.replace("{", `{"a":${nested(64)},`), /64 deep/],
    ["a quote that is not closed", '{"id":"Al', /not valid JSON/],
    ["text after the value", `${good} x`, /not valid JSON/],
    ["a long value", `{"a":[${"{},".repeat(2e6)}{}]}`, /4 MiB/],
    ["a long line", "1,".repeat(1e6), /64 KiB/],
  ])("%s", async (_name, text, cause) => {
    const chunks = `${text}\n${good}\n${text}\n${good}`.match(/.{1,65536}/gs);
    const rows = [refused(cause), { variant: "standard" }, refused(cause), { variant: "standard", inputLine: 4 }];
    expect(await read(chunks, { holds })).toMatchObject(rows);
  });
});

test("the rows do not depend on where the text is cut into chunks", async () => {
  const text = `id,${NAMES}\r\n"a\r\nb",${BOARD}\r\n\r\n8,${BOARD}\r9,${BOARD}`;
  const whole = await read(text);
  expect(whole.map(({ inputLine }) => inputLine)).toEqual([2, 5, 6]);
  expect(await read([...text])).toEqual(whole);
});

test("a file of nothing but bad rows is not read to its end", async () => {
  const rows = await read(`[${"{},".repeat(5000)}{}]`);
  expect([rows.length, rows.at(-1)]).toMatchObject([1001, { fatal: true }]);
});

test.each([
  [`id;position;phase\n2;;start\n3;${TEXT};c`, [refused(/no position/), { position: BOARD }]],
  [`id;seeds;position\n2;4;`, [refused(/no position/)]],
  [`{"seeds":4,"game":{"position":[${BOARD}]}}`, [refused(/--columns/)]],
  [
    `{"position":"${TEXT}","rules":{"variant":"kalah"},"steps":5,"player":"north"}`,
    [{ toMove: "north", fields: { steps: 5 } }],
  ],
  [`id;position\n# 1;${TEXT}`, [{ fields: { id: "# 1" } }]],
  [`id seeds position\n7 4 ${BOARD}`, [{ position: BOARD }]],
  [`Position\n${NAMES}\n${BOARD}`, [{ position: BOARD }]],
  [`North to move\n${TEXT}`, [refused(/title/)]],
  [`position;rules.variant;pie\n${TEXT};avalanche;FALSE`, [{ variant: "avalanche" }]],
  [`board;state;p1;p2;p3;p4\n${TEXT};playing;1;0;1;0`, [{ position: BOARD }]],
  [`{"board":[${BOARD}],"moves":[1]}`, [refused(/--columns board,moves/)]],
])("a cell that looks like something else: %j", async (text, rows) => {
  expect(await read(text)).toMatchObject(rows);
});

test("a first game in letters that cannot be played is no title", async () => {
  expect(await games("CCFB\nCFB")).toMatchObject([refused(/move 2/), { moves: [3, 6, 2] }]);
});

describe("a row that gives no side to move", () => {
  const forms = (cells) => [JSON.stringify({ position: TEXT, ...cells }), Papa.unparse([{ position: TEXT, ...cells }])];

  test.each([
    { "whose move": "N" },
    { note: "s" },
    { note: "North to move" },
    { southTurn: false },
    { is_north: "TRUE" },
    { "player no": 2 },
    { side_index: 0 },
    { toMove: "", winner: "north" },
    { toMove: "NA", southTurn: 0 },
    { southTurn: [false] },
    { who: ["N"] },
    { whose_move: 2 },
    { stm: 1 },
    { note: "North's turn" },
    { southturn: "FALSCH" },
  ])("is refused if %j could give one, unless --to-move does", async (cells) => {
    for (const text of forms(cells)) {
      expect(await read(text), text).toMatchObject([refused(/could be the side to move.*--to-move/)]);
      expect(await read(text, { toMove: "north" }), text).toMatchObject([{ toMove: "north" }]);
    }
  });

  test("is refused if an object inside it could give one", async () => {
    expect(await read(forms({ meta: { turn: "north" } })[0])).toMatchObject([refused(/"meta".*--to-move/)]);
  });

  test.each([
    { best_move: 1 },
    { won: true },
    { return: 1 },
    { turn_number: 7 },
    { side: "NA" },
    { depth: 2 },
    { won: "N" },
    { seconds_considered: 2 },
    { inside: 0 },
  ])("only copies %j", async (cells) => {
    const fields = { [Object.keys(cells)[0]]: expect.anything() };
    for (const text of forms(cells)) expect(await read(text), text).toMatchObject([{ toMove: "south", fields }]);
  });
});

describe("a header that is one name short, as R writes it", () => {
  const named = (count) => Array.from({ length: count }, (_, row) => `"${row + 1}",${BOARD}`);
  const row = (index) => ({ position: BOARD, fields: { index: `${index}` } });

  test.each([1, 2, 250])("leaves out the rows' names: %i rows", async (count) => {
    const rows = named(count).map((_, index) => row(index + 1));
    expect(await read([NAMES, ...named(count)].join("\n"))).toMatchObject(rows);
    expect(await read([NAMES, ...named(count)].join("\n"), { columns: NAMES })).toMatchObject(rows);
  });

  test("does so where a later row ends in a blank", async () => {
    expect(await read(`${NAMES},note\n"1",${BOARD},a\n"2",${BOARD},`)).toMatchObject([row(1), row(2)]);
  });

  test("does so over a single column", async () => {
    expect(await games('"moves"\n"1" "3,6,2"\n"2" 4')).toMatchObject([{ moves: [3, 6, 2] }, { moves: [4] }]);
  });

  test("does so over a single column, with commas", async () => {
    expect(await games('"moves"\n"1","3,6"\n"2",35')).toMatchObject([{ moves: [3, 6] }, { moves: [3, 5] }]);
    expect(await read(`"position"\n"1","${TEXT}"`)).toMatchObject([{ position: BOARD }]);
    expect(await games('"moves"\n"3","6"')).toMatchObject([refused(/name or a move/)]);
  });

  test.each(["moves,result\n3,6,win\n2,5,loss", "id,moves\n1,3,6\n2,1,2"])(
    "is not what unquoted moves mean: %j",
    async (text) => expect(await games(text)).toMatchObject(Array(2).fill(refused(/put quotes round/))),
  );

  test("is not what rows that start alike mean", async () => {
    expect(await read(`${NAMES}\n1,${BOARD}\n1,${BOARD}`)).toMatchObject(Array(2).fill(refused(/15 cells/)));
  });

  test("is not what long rows above a row of the right length mean", async () => {
    const rows = await read([NAMES, ...named(2), BOARD].join("\n"));
    expect(rows).toMatchObject([refused(/15 cells/), refused(/15 cells/), { position: BOARD }]);
  });
});

test.each([
  ['south,south_store,north,north_store\n"3,0","1,0","2,5",1', {}, [3, 0, 1, 2, 5, 1]],
  ['south,south_store,north,north_store\n"3,0",1,"2,0",1', {}, [3, 0, 1, 2, 0, 1]],
  ['a,b,c,d\n"3,0",1,"2,0",1', { columns: "a,b,c,d", pits: 2 }, [3, 0, 1, 2, 0, 1]],
  ["s1;ss;n1;ns\n3,0;1,0;2,0;1,0", {}, [3, 1, 2, 1]],
])("a comma parts two pits only in a column that holds a row: %j", async (text, flags, position) => {
  expect(await read(text, flags)).toMatchObject([{ position }]);
});

test.each(['{"moves":[3,null,6]}', '{"moves":[3,6,""]}', '{"moves":[{"player":"south"}]}', "[\n3,\nnull,\n6\n]"])(
  "the game %j has a blank move",
  async (text) => {
    expect(await games(text)).toMatchObject([refused(/move \d is blank/)]);
  },
);

test.each([
  [`["${TEXT}",oops,"${TEXT}"]`, 2],
  [`[{"position":oops},"${TEXT}"]`, 1],
])("a syntax error in the array %s names its item", async (text, inputItem) => {
  expect((await read(text)).at(-1)).toMatchObject({ inputItem, ...refused(/not valid JSON; the rest .* is not read/) });
});

test("NA in a column of moves is a blank cell", async () => {
  expect(await read(`position,moves\n"${TEXT}",NA`)).toMatchObject([{ position: BOARD, moves: [] }]);
});
