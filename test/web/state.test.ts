import fc from "fast-check";
import { expect, test } from "vitest";
import { LEVELS } from "../../src/engine/request.js";
import { stateOf } from "../../src/game/game.js";
import { finishTurn } from "../../src/game/move.js";
import { RULE_NAMES, VARIANT_NAMES, valuesOf } from "../../src/game/rules.js";
import * as game from "../../src/web/actions/game.js";
import { paste } from "../../src/web/actions/paste.js";
import * as setup from "../../src/web/actions/setup.js";
import { formatAddress, readAddress } from "../../src/web/address.js";
import { Page } from "../../src/web/page.js";
import { inPageWords } from "../../src/web/page-words.js";
import { GOALS, gameOf, hasSameStart, LAYOUTS, startsWith, VIEWS } from "../../src/web/state.js";
import { runs } from "../support/arbitraries.js";

const ACTIONS = {
  ...game,
  ...setup,
  paste: (state, text) => paste(state, text, () => {}),
  change: (state, fields) => ({ ...state, ...fields }),
  goTo: (state, at) => game.goTo(state, Math.min(at, state.moves.length)),
  follow(state, goal, steps) {
    const line = state.line ?? { goal, from: state.at, pits: [] };
    const start = stateOf(gameOf(state), line.from);
    if (start.toMove === null) return state;
    const pits = state.line?.pits ?? finishTurn(state.rules, start);
    return game.follow(state, { ...line, pits }, Math.min(steps, pits.length));
  },
};

const oneOf = (values) => fc.constantFrom(...values);
const action = (name, ...args) => fc.tuple(fc.constant(name), ...args);
const small = fc.integer({ min: 1, max: 6 });
const anyAction = fc.oneof(
  { weight: 14, arbitrary: action("play", small) },
  { weight: 2, arbitrary: action("play", fc.constant("swap")) },
  action("changePie", oneOf(["turn", "move", undefined])),
  { weight: 4, arbitrary: action("follow", oneOf(GOALS), fc.nat(3)) },
  { weight: 4, arbitrary: action("openView", oneOf(VIEWS)) },
  { weight: 3, arbitrary: action("goTo", fc.nat(6)) },
  {
    weight: 4,
    arbitrary: oneOf(["undo", "playOn", "leaveSideLine", "keepSideLine", "solveFromHere"].map((name) => [name])),
  },
  action("chooseGoal", oneOf(GOALS)),
  action(
    "change",
    fc.record({ level: oneOf(LEVELS), hints: fc.boolean(), advice: fc.boolean(), layout: oneOf(LAYOUTS) }),
  ),
  fc.oneof(
    action("changeGame", oneOf(["capture", ...VARIANT_NAMES])),
    action("newGame", oneOf(["south", "north"])),
    action("deal", fc.record({ pits: small, seeds: small }, { requiredKeys: [] })),
    action("typeCounts", fc.nat(3), fc.tuple(oneOf([0, 1, 7, 300]))),
    action("paste", oneOf(["1,2,3/4/5,6,7/8", "0,0/1/0,0/2", "x", "#variant=mangala&moves=3&view=review"])),
  ),
  oneOf(RULE_NAMES.flatMap((name) => valuesOf(name).map((value) => ["changeRule", name, value]))),
);

function openPage(entries, stored = []) {
  const write = (address, isNewEntry) => entries.splice(entries.length - (isNewEntry ? 0 : 1), 1, address);
  const page = new Page(
    { read: () => entries.at(-1), write },
    { read: () => stored[0], write: (text) => stored.unshift(text) },
    () => {},
  );
  page.openAddress();
  return page;
}

test("after any actions, a reload, a shared link and Back each give what was on screen", () => {
  const property = fc.property(fc.array(anyAction, { maxLength: 40, size: "max" }), (actions) => {
    const entries = [""];
    const page = openPage(entries);
    const left = [];
    for (const [name, ...args] of actions) {
      const before = page.state;
      page.act((state) => ACTIONS[name](state, ...args));
      if (entries.length > left.length + 1) left.push(before);
      // Nothing is lost without an entry that leads back to it.
      else expect(page.state).toMatchObject({ position: before.position, rules: before.rules });
      if (left.at(-1) !== before) expect(page.state.moves.slice(0, before.moves.length)).toEqual(before.moves);
      for (const address of [
        entries.at(-1),
        new URL(`https://host.example/#${formatAddress(page.state)}`).hash.slice(1),
      ]) {
        const { state, notice } = openPage([address]);
        expect({ state, notice }).toEqual({ state: page.state, notice: undefined });
      }
    }
    while (left.length > 0) {
      entries.pop();
      page.openAddress();
      expect(page.state).toEqual(left.pop());
    }
  });
  fc.assert(property, runs(80));
});

test("after any actions, each of the last games that had moves is on screen, or can be brought back after a reload", () => {
  const property = fc.property(fc.array(anyAction, { maxLength: 18, size: "max" }), (actions) => {
    const stored = [];
    const page = openPage([""], stored);
    const seen = actions.map(([name, ...args]) => {
      page.act((state) => ACTIONS[name](state, ...args));
      return page.state;
    });
    const later = openPage([""], stored);
    const kept = later.recent.list().map((game) => {
      later.bringBack(game);
      return later.state;
    });
    for (const state of seen.filter(({ moves }) => moves.length > 0))
      expect(kept.some((other) => hasSameStart(other, state) && startsWith(other.moves, state.moves))).toBe(true);
  });
  fc.assert(property, runs(80));
});

test("slips do not push a real game off the list, and stored games of format 1 open", () => {
  const game = {
    start: "variant=standard&position=1,2,3/0/3,2,1/0",
    moves: [2, 1],
    view: "play",
    level: "easy",
    time: 0,
  };
  const page = openPage(["variant=kalah&pits=9&view=moves"], [JSON.stringify({ version: 1, games: [game] })]);
  for (let slip = 0; slip < 45; slip++)
    page.act((state) => ACTIONS.play(ACTIONS.goTo(state, 0), 1 + (slip % 5), 1 + (slip % 9)));
  expect(page.recent.list()).toHaveLength(20);
  page.bringBack(page.recent.list().at(-1));
  expect(page.state).toMatchObject({ position: [1, 2, 3, 0, 3, 2, 1, 0], moves: [2, 1], level: "easy" });
});

const FULL =
  "variant=standard&capture=always&position=1,2,3/4/5,6,7/18&to-move=north&pie=turn&opening=on&moves=1,2&at=1&back=0:2,1&line=max:0:1&goal=max&paused=on&level=easy&hints=off&advice=on&layout=across&mirror=on&view=play";

test("an address round-trips, with every field", () => {
  expect(formatAddress(readAddress(FULL))).toBe(FULL);
});

test("a link that is cut anywhere past its position's start never opens another board silently", () => {
  const link = "variant=avalanche&position=0,3,0,12,0,3/14/0,1,3,0,1,1/10&moves=4,2&view=turn";
  const board = ({ position, moves }) => [position, moves];
  const silent = [];
  for (let length = link.indexOf("position"); length < link.length; length++) {
    const { state, notice } = openPage([link.slice(0, length + 1)]);
    if (notice === undefined && String(board(state)) !== String(board(readAddress(link)))) silent.push(length);
  }
  // A cut between two fields leaves a whole link, to the game's true start.
  expect(silent.map((length) => link.slice(0, length + 1).slice(-4))).toEqual(["1/10", "/10&"]);
});

test.each([
  "variant=kalah&amp;seeds=2&amp;view=moves",
  "variant%3Dkalah%26seeds%3D2%26view%3Dmoves",
  "variant=kalah&seeds=2&view=moves).",
  "variant=kalah&view=moves&seeds=2%E2%80%A6",
  "Variant=Kalah&seeds=2&view=moves&utm_source=chat",
])("the link %s opens as it was meant", (address) => {
  expect(openPage([address])).toMatchObject({
    state: readAddress("variant=kalah&seeds=2&view=moves"),
    notice: undefined,
  });
});

test("a board that is edited after a swap stays one's own, and the next game has the pie rule again", () => {
  const typed = setup.typeCounts(readAddress("variant=kalah&pits=3&seeds=3&pie=move&moves=2,swap&view=edit"), 0, [9]);
  expect(typed).toMatchObject({ position: [9, 3, 3, 0, 3, 0, 4, 1], toMove: "south", pie: undefined });
  expect(setup.newGame(readAddress(formatAddress(typed)), "south").pie).toBe("move");
  const waiting = setup.newGame(readAddress("variant=kalah&pie=turn"), "north");
  expect(setup.typeCounts(waiting, 0, [5])).toMatchObject({ toMove: "south", pie: "now" });
});

test("a run of typing is one step of Back", () => {
  const entries = [""];
  const page = openPage(entries);
  for (const count of [1, 12, 3]) page.act((state) => setup.typeCounts(state, 0, [count]), true);
  expect(entries.length).toBe(2);
});

test.each([
  ["South's pit 3 is empty", "Your pit 3 is empty."],
  [
    "North's row is empty, so North passes and South is to move",
    "Your opponent's row is empty, so your opponent passes and you are to move.",
  ],
  ['move 1 is "South", not a pit number', 'Move 1 is "South", not a pit number.'],
])("%s is put in the page's words", (message, words) => {
  expect(inPageWords(message)).toBe(words);
});

test("a row pasted outside its first pit is not taken for a smaller board", () => {
  const state = readAddress("variant=kalah&view=edit");
  expect(() => paste(state, "1 0 2 0 1 3", () => {})).toThrow(/one row/);
  expect(paste(state, "1,0/2/0,1/3", () => {}).position).toHaveLength(6);
});
