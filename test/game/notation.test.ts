import fc from "fast-check";
import { expect, test } from "vitest";
import { makeGame } from "../../src/game/game.js";
import { formatMoves, readMoveGroups } from "../../src/game/move-list.js";
import { formatPosition, readPosition } from "../../src/game/notation.js";
import { replay } from "../../src/index.js";
import { runs, states, withHugePits } from "../support/arbitraries.js";

const readMoves = (...args) => readMoveGroups(...args).flat();

const read = (text, hints) => readPosition(text, { usualPits: 6, ...hints });
const BOARD = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14];

test("positions round-trip", () => {
  const roundTrips = ({ position }) => {
    expect(read(formatPosition(position))).toEqual(position);
    expect(read(position, { hasRuleSet: true })).toEqual(position);
  };
  fc.assert(fc.property(states({ pits: [1, 15], seeds: withHugePits }), roundTrips), runs(300));
});

test("moves round-trip, counted from 0 or 1", () => {
  const lines = fc
    .integer({ min: 1, max: 15 })
    .chain((max) => fc.tuple(fc.constant(max), fc.array(fc.integer({ min: 1, max }))));
  const roundTrips = ([pits, moves], first) => expect(readMoves(formatMoves(moves, first), pits, first)).toEqual(moves);
  fc.assert(fc.property(lines, fc.nat(1), (line, first) => void roundTrips(line, first)));
});

test.each([
  "1,2,3,4,5,6/7/8,9,10,11,12,13/14",
  "1 2 3 4 5 6 7 8 9 10 11 12 13 14",
  "1;2;3;4;5;6;7;8;9;10;11;12;13;14;",
  "1\t2\t3\t4\t5\t6\t7\t8\t9\t10\t11\t12\t13\t14\t\t",
  "[[1, 2, 3, 4, 5, 6], 7, [8, 9, 10, 11, 12, 13], 14]",
  "(1 2 3 4 5 6 7) | {8 9 10 11 12 13 14}",
  '"1","2","3","4","5","6","7","8","9","10","11","12","13","14.0"',
  "１,2,3,4,5,6\u00a07,8,9,10,11,12,13,14",
  "1,0;2,0;3,0;4,0;5,0;6,0;7,0;8;9;10;11;12;13;14,00",
  "1,2,3,4,5,6;7;8,9,10,11,12,13;14",
  "1,2,3,4,5,6/7/8,9,10,11,12,13,14",
  "<6,7,14,1,2,3,4,5,6,8,9,10,11,12,13>",
])("reads %j", (text) => expect(read(text)).toEqual(BOARD));

test("an odd count leaves out North's store only if --pits or the grouping says so", () => {
  const odd = BOARD.slice(0, 13);
  for (const list of [odd, odd.join(), "1,2,3,4,5,6,7/8,9,10,11,12,13"]) {
    expect(() => read(list)).toThrow(/number dropped.*--pits 6/);
    expect(read(list, { pits: 6 })).toEqual(BOARD.with(13, 0));
  }
  expect(read("1,2,3,4,5,6/7/8,9,10,11,12,13")).toEqual(BOARD.with(13, 0));
  expect(() => read("1,2,3,4,5/7/8,9,10,11,12,13")).toThrow(/5 pits and North's has 6/);
});

test.each(["4 4 4 4 4 4 1\n4 4 4 4 4 4 0", "4 4 4\n1 0\n4 4 4", "1\n1 | 2\n3 | 4\n2"])(
  "%j may be a drawing",
  (text) => {
    expect(() => read(text)).toThrow(/drawing/);
  },
);

test("twelve numbers need --pits or their grouping", () => {
  const twelve = BOARD.slice(0, 12);
  expect(() => read(twelve.join())).toThrow(/--pits 6 or --pits 5/);
  expect(() => read("1,2,3,4,5,6/7,8,9,10,11,12")).toThrow(/--pits 6 or --pits 5/);
  expect(read(twelve.join(), { pits: 5 })).toEqual(twelve);
  expect(read(twelve.join(), { pits: 6 })).toEqual([1, 2, 3, 4, 5, 6, 0, 7, 8, 9, 10, 11, 12, 0]);
  expect(read("1,2,3,4,5/6/7,8,9,10,11/12")).toEqual(twelve);
  expect(read(twelve.join(), { shownPits: 6 })).toHaveLength(14);
  expect(read(BOARD.join(), { shownPits: 7 })).toEqual(BOARD);
  expect(() => read(BOARD.join(), { usualPits: 7 })).toThrow(/--pits 7 or --pits 6/);
});

test.each([
  ["", /too few/],
  ["4,4", /too few/],
  ["4,x,0,4,4,0", /number 2 .*"x"/],
  ["4,-1,0,4,4,0", /number 2 .*"-1"/],
  ["4,1.5,0,4,4,0", /number 2 .*"1.5"/],
  ["4,,0,4,4,0", /blank after number 1/],
  [",4,0,4,4,0", /starts with a blank/],
  ["4,4/0/4,4,4/0", /2 pits and North's has 3/],
  ["0/4,4/0/4,4", /the order is/],
  ["3,0,7,1,5,2/6/4,4,0,6,1/", /6 pits and North's has 5/],
  ["4,4,4,4/4,4,0,4,4,4,4,4,4,0", /grouped as 4\/10/],
  ["4,4//4,4/", /blank after number 2/],
  ["4,4,4 4,4,4 1 2", /the order is/],
  ["1,0;0,5;2,0;0,0", /"0.5"/],
  ["<3,0,0,1,1>", /size 3 and 2 pits/],
  ["256,0,1,0", /limit is 255/],
  ["250,1,250,0", /limit is 500/],
  ["1,".repeat(34), /limit is 15/],
  [" ".repeat(70_000), /64 KiB/],
  ["4,\x1b[2J,0,4", /"\\u\{1b\}"/],
])("refuses bad position %#", (text, cause) => expect(() => read(text)).toThrow(cause));

test.each(["3,6,2", "3 6 2", "36-2", "362", "[3, 6, 2]", "3 - 6 - 2"])("reads the moves %j", (text) => {
  expect(readMoves(text, 6)).toEqual([3, 6, 2]);
});

test("on more than nine pits, digits run together are one pit", () => {
  expect(readMoves("12-3,10", 12)).toEqual([12, 3, 10]);
});

test.each(["3,x", "3,-1", "3,1.5"])("refuses the moves %j", (text) =>
  expect(() => readMoves(text, 6)).toThrow(/move 2/),
);

function played(moves, options) {
  const notes = [];
  const { steps } = replay({ variant: "kalah", moves, onNote: (note) => notes.push(note), ...options });
  return [steps.map(({ pit }) => pit).join(), ...notes];
}

test("North's pits may go on from South's store", () => {
  expect(played("1,8,3,13", { numbering: "board" })).toEqual(["1,1,3,6"]);
  expect(played("3,6,10")).toEqual(["3,6,3"]);
  expect(played([1, 9])).toEqual(["1,2"]);
  expect(() => played("1,9", { numbering: "side" })).toThrow(/no pit 9/);
  expect(() => played("1,2", { numbering: "board" })).toThrow(/North is to move.*8 to 13/);
  expect(() => played("1,8,7")).toThrow(/move 3 .*8 to 13.*no pit 7/);
});

test("a list that is legal both ways needs a numbering", () => {
  expect(() => played("4,12")).toThrow(/4,1,2 \(write them so\).*4,5 \(add --numbering board\)/);
  const extraMove = { position: "4,4,4,4,4,4/0/6,3,4,4,4,4/0", toMove: "north" };
  expect(() => played("12,1", extraMove)).toThrow(/1,2,1 \(add --numbering side\).*5,1 \(add --numbering board\)/);
  expect(played("12,1", { ...extraMove, numbering: "side" })).toEqual(["1,2,1"]);
  expect(played("4,12", { numbering: "board" })).toEqual(["4,5"]);
  expect(played("3,6")).toEqual(["3,6"]);
});

test.each([
  ["362", "3,6,2"],
  ["362,", "3,6,2"],
  ["36-2", "3,6,2"],
  ["36,23 1", "3,6,2,3,1"],
  ["3,6,23", "3,6,2,3"],
  ["3,6,2,,,", "3,6,2"],
])("digits that are written together are one turn, or the whole list: %j", (text, pits) => {
  expect(played(text)).toEqual([pits]);
});

test.each([
  ["14,25", "kalah", /"14" in the moves is neither a pit nor one turn/],
  ["3,62", "kalah", /"62"/],
  ["21,5", "relay", /"21"/],
  ["2,15", "relay", /"15"/],
  ["3,,6", "kalah", /move 2 is blank/],
  ['36,"",2', "kalah", /move 3 is blank/],
  [",3,6", "kalah", /move 1 is blank/],
  [[3, null, 6], "kalah", /array of pit numbers/],
  [Object.assign([3], { 2: 6 }), "kalah", /array of pit numbers/],
])("the moves %j are refused", (moves, variant, cause) => {
  expect(() => played(moves, { variant })).toThrow(cause);
});

test("moves that are legal only under the other commands' default variant name it", () => {
  expect(() => makeGame({ moves: "2,1,5,1,2,6" }, "standard")).toThrow(/legal under --variant relay$/);
  expect(() => makeGame({ moves: "1,1,6" }, "relay")).toThrow(/legal under --variant standard$/);
  expect(() => makeGame({ moves: "2,1,5,1,2,6", variant: "kalah" }, "standard")).toThrow(/is empty$/);
});

test("letters count from the mover's pit 1, in any numbering", () => {
  for (const moves of ["CFB", "c f b", "Cf-b"]) expect(played(moves, { numbering: "board" })).toEqual(["3,6,2"]);
  expect(readMoves("a swap A", 6, 0)).toEqual([1, "swap", 1]);
  expect(() => played("c6")).toThrow(/"c6"/);
});

const positionOf = (options) => replay({ variant: "kalah", ...options }).position;

test.each([["3 5 2 4 1 5"], ["[3, 5, 2, 4, 1, 5]"], ["3|5|2|4|1|5"], ["3 5 2 / 4 1 5"], [[3, 5, 2, 4, 1, 5]]])(
  "%j needs its size",
  (position) => {
    expect(() => positionOf({ position })).toThrow(/--pits 2/);
    const game = replay({ variant: "kalah", position, pits: 2 });
    expect([game.position, positionOf(game)]).toEqual(Array(2).fill([3, 5, 2, 4, 1, 5]));
  },
);

test.each(["3,5/2/4,1/5", "3 5 / 2 / 4 1 / 5", "3 5\n2\n4 1\n5", "<2,2,5,3,5,4,1>"])(
  "%j gives its own size",
  (position) => {
    expect(positionOf({ position })).toEqual([3, 5, 2, 4, 1, 5]);
  },
);
