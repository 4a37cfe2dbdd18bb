import fc from "fast-check";
import { expect, test } from "vitest";
import { VARIANTS } from "../../src/game/rules.js";
import { LEVELS } from "../../src/opponent/levels.js";
import * as game from "../../src/web/actions/game.js";
import { paste } from "../../src/web/actions/paste.js";
import * as setup from "../../src/web/actions/setup.js";
import { formatAddress, readAddress } from "../../src/web/address.js";
import { Page } from "../../src/web/page.js";
import { inPageWords } from "../../src/web/page-words.js";
import { forkOf, isOver, startsWith } from "../../src/web/record.js";
import { GOALS, LAYOUTS, shownMoves, VIEWS } from "../../src/web/state.js";
import { GameStore } from "../../src/web/store.js";
import { runs } from "../support/arbitraries.js";

/** A tab: the page, and the browser's history. */
function openTab(address = "", storage = {}) {
  const entries = [{ address }];
  const write = (entry, isNewEntry) => entries.splice(entries.length - (isNewEntry ? 0 : 1), 1, entry);
  const back = () => {
    if (entries.length > 1) entries.pop();
    tab.page.openAddress();
  };
  const load = () => {
    const bar = { read: () => entries.at(-1), last: () => ({ address: "" }), write, back };
    tab.page = new Page(bar, new GameStore(storage), () => {});
    tab.page.openAddress();
  };
  const act = (name, ...args) => tab.page.act((state) => ACTIONS[name](state, ...args));
  const tab = { page: undefined, entries, reload: load, back, act };
  load();
  return tab;
}

/** An action that only these views offer. */
const onlyIn =
  (views, action) =>
  (state, ...args) =>
    views.includes(state.view) ? action(state, ...args) : state;
const ANALYSE = ["analyse", "review", "quiz"];
const ACTIONS = {
  ...setup,
  play: onlyIn([...ANALYSE, "play"], game.play),
  undo: onlyIn(["play"], game.undo),
  stepBack: onlyIn(ANALYSE, game.stepBack),
  backToGame: onlyIn(ANALYSE, (state) => (forkOf(state.game, shownMoves(state)) < 0 ? state : game.backToGame(state))),
  adopt: onlyIn(ANALYSE, game.adopt),
  goTo: onlyIn(ANALYSE, (state, at) => game.goTo(state, Math.min(at, state.cursor.moves.length))),
  typeCounts: onlyIn(["edit"], setup.typeCounts),
  paste: onlyIn(["edit"], (state, text) => paste(state, text, () => {})),
  change: (state, fields) => ({ ...state, ...fields }),
  start: (state, variant, more, toMove) => setup.newGame(state, { ...setup.usualSetup(variant), ...more }, toMove),
  keepBoard: (state, variant) => setup.keepBoard(state, setup.usualSetup(variant)),
};
/** Only these may change the moves of a game. */
const MOVING = ["play", "undo", "adopt"];

const oneOf = (values) => fc.constantFrom(...values);
const action = (name, ...args) => fc.tuple(fc.constant(name), ...args);
const small = fc.integer({ min: 1, max: 3 });
const variant = oneOf(Object.keys(VARIANTS));
const anyAction = fc.oneof(
  { weight: 20, arbitrary: action("play", small) },
  action("play", fc.constant("swap")),
  { weight: 4, arbitrary: action("openView", oneOf(VIEWS)) },
  { weight: 2, arbitrary: action("goTo", fc.nat(6)) },
  {
    weight: 9,
    arbitrary: oneOf("undo stepBack stepBack backToGame adopt back reload".split(" ").map((name) => [name])),
  },
  action(
    "change",
    fc.record({ level: oneOf(LEVELS), hints: fc.boolean(), goal: oneOf(GOALS), layout: oneOf(LAYOUTS) }),
  ),
  {
    weight: 3,
    arbitrary: fc.oneof(
      action(
        "start",
        variant,
        fc.record({ pits: small, seeds: small, pieRule: oneOf(["turn", "move", undefined]) }),
        oneOf(["south", "north"]),
      ),
      action("keepBoard", variant),
      action("typeCounts", fc.nat(3), fc.tuple(oneOf([0, 1, 7, 300]))),
      action("paste", oneOf(["1,2,3/4/5,6,7/8", "0,0/1/0,0/2", "x", "#variant=mangala&moves=3&view=review"])),
    ),
  },
);
const actions = fc.array(anyAction, { maxLength: 60, size: "max" });
const SMALL_GAME = "variant=kalah&pits=3&seeds=1&view=analyse";

function perform(tab, [name, ...args]) {
  if (name in tab) tab[name]();
  else tab.act(name, ...args);
}

test("after any actions, every line that was played is still there, only a move changes a game, and none changes a finished one", () => {
  let finished = 0;
  const property = fc.property(actions, (list) => {
    const storage = {};
    const tab = openTab(SMALL_GAME, storage);
    const [standing, seen] = [new Map(), []];
    for (const step of list) {
      perform(tab, step);
      const record = tab.page.state.game;
      const earlier = standing.get(record.id);
      if (earlier && (isOver(earlier) || !MOVING.includes(step[0]))) expect(record.moves).toEqual(earlier.moves);
      if (earlier && isOver(earlier)) finished++;
      standing.set(record.id, record);
      seen.push(record);
    }
    const kept = new Map(new GameStore(storage).list().map((record) => [record.id, record]));
    for (const { id, moves } of seen.filter(({ moves }) => moves.length > 0)) {
      expect(kept.get(id).moves).toEqual(standing.get(id).moves);
      expect([kept.get(id).moves, ...kept.get(id).branches].some((line) => startsWith(line, moves))).toBe(true);
    }
  });
  fc.assert(property, runs(100));
  expect(finished).toBeGreaterThan(0);
});

test("after any actions, a reload and a shared link give what was on screen", () => {
  const onScreen = ({ game: { start, moves }, ...rest }) => JSON.parse(JSON.stringify({ start, moves, ...rest }));
  const property = fc.property(actions, (list) => {
    const tab = openTab(SMALL_GAME);
    for (const step of list) perform(tab, step);
    const { state } = tab.page;
    tab.reload();
    const shared = openTab(new URL(`https://host.example/#${formatAddress(state)}`).hash.slice(1));
    for (const { page } of [tab, shared]) {
      expect([onScreen(page.state), page.transient.notice]).toEqual([onScreen(state), undefined]);
    }
  });
  fc.assert(property, runs(150));
});

test("two games with the same moves are two games, and a link that is opened again is one", () => {
  const storage = {};
  const tab = openTab("variant=kalah&view=analyse", storage);
  for (const step of [
    ["play", 3],
    ["start", "standard"],
    ["play", 3],
  ])
    perform(tab, step);
  for (let time = 0; time < 3; time++) openTab("variant=kalah&moves=1,2&view=analyse", storage);
  expect(
    tab.page.store
      .list()
      .map(({ moves }) => String(moves))
      .sort(),
  ).toEqual(["1,2", "3", "3"]);
});

test("a tab that is behind catches up, and takes back no move of another", () => {
  const storage = {};
  const [behind, ahead] = [1, 2].map(() => openTab("variant=standard&moves=1&view=analyse", storage));
  ahead.act("play", 1);
  expect(behind.act("play", 2)).toBe(false);
  expect([shownMoves(behind.page.state), behind.page.transient.notice]).toEqual([
    [1, 1],
    expect.stringContaining("another tab"),
  ]);
  for (const step of [["stepBack"], ["play", 2]]) perform(behind, step);
  ahead.act("play", 3);
  expect(ahead.page.store.list()).toMatchObject([{ moves: [1, 1, 3], branches: [[1, 2]] }]);
});

test("a game that cannot be saved goes on", () => {
  const storage = {};
  const tab = openTab("variant=standard&moves=1&view=analyse", storage);
  Object.freeze(storage);
  for (const pit of [1, 2]) tab.act("play", pit);
  const closeSheet = () => [tab.page.openSheet("menu"), tab.page.closeSheet()];
  for (const step of [() => {}, closeSheet, tab.reload]) {
    step();
    const { state, transient } = tab.page;
    expect([state.game.moves, transient.notice]).toEqual([[1, 1, 2], expect.stringContaining("could not be saved")]);
  }
});

test("typed boards push out no game, and unfinished games no finished one", () => {
  const storage = {};
  const finished = readAddress("variant=kalah&position=0,1/0/1,0/0&moves=2").game;
  const [unfinished, typed] = [readAddress("moves=1").game, readAddress("position=1,2/0/3,4/0").game];
  const store = new GameStore(storage);
  for (const [name, record, count] of [
    ["finished", finished, 300],
    ["unfinished", unfinished, 250],
    ["typed", typed, 70],
  ]) {
    for (let index = 0; index < count; index++) store.save({ ...record, id: `${name} ${index}` });
  }
  const count = (name) => store.list().filter(({ id }) => id.startsWith(name)).length;
  expect([count("finished"), count("unfinished"), count("typed")]).toEqual([300, 250, 51]);
});

/** As release 0.1.0 stored it. */
const FORMAT_1 = JSON.stringify({
  version: 1,
  games: [
    { start: "variant=standard&position=1,2,3/0/3,2,1/0", moves: [2, 1], view: "play", level: "easy", time: 9 },
    {
      start: "variant=standard&capture=always&position=2,2/0/2,2/0&to-move=north&pie=move",
      moves: [2, "swap"],
      view: "review",
      level: "hard",
      time: 8,
    },
    { start: "position=1,2/3/4,5/6&next-pie=turn", moves: [], view: "edit", level: "hard", time: 7 },
    { start: "position=damaged", moves: [] },
  ],
});

test("games of format 1 open whole and go on as records, and their list changes only when one is deleted", () => {
  const storage = { "mancala-solve-games-v1": FORMAT_1 };
  const tab = openTab("", storage);
  const games = tab.page.store.list();
  expect(games).toMatchObject([
    {
      start: { position: [1, 2, 3, 0, 3, 2, 1, 0], rules: { variant: "standard" } },
      moves: [2, 1],
      opponent: "easy",
      time: 9,
    },
    { start: { rules: { capture: "always" }, toMove: "north", pie: "move" }, moves: [2, "swap"], opponent: undefined },
    {
      start: { position: [1, 2, 3, 4, 5, 6], rules: { variant: "relay" }, pie: undefined, pieRule: "turn" },
      moves: [],
    },
  ]);
  tab.act("openGame", games[0]);
  tab.act("undo");
  tab.reload();
  expect(tab.page.store.list()).toMatchObject([{ id: games[0].id, branches: [[2, 1]] }, games[1], games[2]]);
  expect(storage["mancala-solve-games-v1"]).toBe(FORMAT_1);
  for (const { id } of games.slice(0, 2)) tab.page.store.remove(id);
  expect(tab.page.store.list()).toEqual([games[2]]);
});

test("what another version has stored is never overwritten", () => {
  const record = readAddress("moves=1").game;
  const keys = ["mancala-solve-games-v1", "mancala-solve-rules-v2", `mancala-solve-game-v2 ${record.id}`];
  const later = Object.fromEntries(keys.map((key) => [key, '{"version":3,"games":[]}']));
  const storage = { ...later };
  const store = new GameStore(storage);
  store.keepOwnRules(record.start);
  expect([store.save(record), store.list(), store.ownRules, storage]).toEqual([false, [], undefined, later]);
});

test("a game of format 2 opens whole", () => {
  const start = {
    rules: { variant: "standard", sowing: "single", capture: "both", leftovers: "owner", emptyRow: "end" },
    position: [2, 2, 2, 0, 2, 2, 2, 0],
    toMove: "south",
    seeds: 2,
  };
  const stored = { start, moves: [1], branches: [[1, 3], [2]], opponent: "easy", time: 5 };
  const store = new GameStore({ "mancala-solve-game-v2 7": JSON.stringify({ version: 2, ...stored }) });
  expect(store.list()).toEqual([{ id: "7", ...stored }]);
});

const OLD_LINKS = [
  [
    "check=7a40aee6&variant=relay&position=4,4,4,4,4,4/0/4,4,4,4,4,4/0&moves=6,3&line=max:0:6,3,2,5&goal=max&view=turn",
    [6, 3],
    { view: "analyse", goal: "max", game: { moves: [6, 3] } },
  ],
  [
    "check=d15b0a7d&variant=standard&position=4,4,4,4,4,4/0/4,4,4,4,4,4/0&moves=3,6,2&at=2&hints=off&view=moves",
    [3, 6],
    { view: "analyse", game: { moves: [3, 6, 2] } },
  ],
  [
    "check=948b206a&variant=standard&position=4,4,4,4,4,4/0/4,4,4,4,4,4/0&moves=3,5,1&at=2&back=3:3,6,2&view=review",
    [3, 5],
    { view: "review", game: { moves: [3, 6, 2] }, cursor: { moves: [3, 5, 1] } },
  ],
  [
    "check=fc8ac5e9&variant=standard&capture=always&position=1,2,3/4/5,6,7/18&to-move=north&pie=turn&next-seeds=4&moves=1,2&at=1&paused=on&level=easy&advice=on&layout=across&mirror=on&view=play",
    [1],
    {
      view: "play",
      level: "easy",
      hints: true,
      layout: "across",
      isMirrored: true,
      game: { branches: [[1, 2]], opponent: undefined },
    },
  ],
  [
    "check=ca6e9907&variant=avalanche&position=4,4,4,4,4,4/0/4,4,4,4,4,4/0&to-move=north&opening=on&view=edit",
    [],
    { view: "edit", game: { start: { toMove: "north" } } },
  ],
];

test.each(OLD_LINKS)("a link that 0.2.0 wrote opens the same game at the same move: %s", (link, shown, expected) => {
  const { state, transient } = openTab(link).page;
  expect([shownMoves(state), transient.notice]).toEqual([shown, undefined]);
  expect(state).toMatchObject(expected);
});

test("a link of the page's own that is cut anywhere opens its board or none", () => {
  const whole = readAddress("variant=avalanche&position=1,0,4,1,5,2/10/4,1,0,3,1,3/13&moves=4,2&view=turn");
  const link = formatAddress(whole);
  for (let length = 1; length < link.length; length++) {
    const { state } = openTab(link.slice(0, length)).page;
    if (state.view !== "welcome") expect(state.game).toMatchObject({ start: whole.game.start, moves: [4, 2] });
  }
  expect(openTab("position=1,0,4,1,5,2/10/4,1,0,3,1,3/1").page.transient.notice).toMatch(/cut short/);
  for (const handled of [link.replaceAll("&", "&amp;"), encodeURIComponent(link), `${link}).`]) {
    expect(openTab(handled).page).toMatchObject({
      transient: { notice: undefined },
      state: { game: { moves: [4, 2] } },
    });
  }
});

test.each([
  "variant=kalah&amp;seeds=2&amp;view=moves",
  "variant%3Dkalah%26seeds%3D2%26view%3Dmoves",
  "variant=kalah&seeds=2&view=moves).",
  "variant=kalah&view=moves&seeds=2%E2%80%A6",
  "Variant=Kalah&seeds=2&view=moves&utm_source=chat",
])("the link %s opens as it was meant", (address) => {
  const { state, transient } = openTab(address).page;
  expect([formatAddress(state), transient.notice]).toEqual([
    formatAddress(readAddress("variant=kalah&seeds=2&view=moves")),
    undefined,
  ]);
});

test("a typed board is one's own and past the swap, and the next game has the pie rule again", () => {
  const typing = setup.typeCounts(readAddress("variant=kalah&pits=3&seeds=3&pie=move&moves=2,swap&view=edit"), 0, [9]);
  const { start } = readAddress(formatAddress(setup.openView(typing, "analyse"))).game;
  expect(start).toMatchObject({ position: [9, 3, 3, 0, 3, 0, 4, 1], toMove: "south", pie: undefined });
  expect(setup.newGame(typing, setup.setupOf(start)).game.start).toMatchObject({
    pie: "move",
    position: [3, 3, 3, 0, 3, 3, 3, 0],
  });
});

test("who is to move and the swap, once chosen in Edit, outlast a mended count", () => {
  const tab = openTab("variant=standard&pie=turn&view=edit");
  for (const step of [
    ["typeBoard", { toMove: "north", pie: "now" }],
    ["typeCounts", 0, [3]],
    ["openView", "analyse"],
  ])
    perform(tab, step);
  expect(tab.page.state.game.start).toMatchObject({ toMove: "north", pie: "now" });
});

test("typing saves nothing until it is done, and typing the same counts again keeps the game", () => {
  const tab = openTab("variant=kalah&seeds=12&moves=1&view=edit");
  for (const count of [1, 13]) tab.act("typeCounts", 1, [count]);
  tab.act("typeBoard", { toMove: "north" });
  tab.act("openView", "analyse");
  expect([tab.page.state.game.moves, tab.page.store.list().length]).toEqual([[1], 1]);
});

test("a kind of line is chosen for one turn only", () => {
  const chosen = readAddress("variant=avalanche&goal=max");
  expect([3, 4].map((pit) => game.play(chosen, pit).goal)).toEqual(["max", undefined]);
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
  expect(paste(state, "1,0/2/0,1/3", () => {}).typed.position).toHaveLength(6);
});

test("a typed board of format 1 is past the swap", () => {
  const games = [{ start: "variant=standard&position=2,0,3,1,2,1/19/1,2,0,2,1,2/12&pie=turn", moves: "", time: 1 }];
  const [{ start }] = new GameStore({ "mancala-solve-games-v1": JSON.stringify({ version: 1, games }) }).list();
  expect([start.pie, start.pieRule]).toEqual([undefined, "turn"]);
});

test("a link that may be cut short does not set the game's number of seeds", () => {
  const { start } = readAddress("variant=standard&position=1,0,4,1,5,2/10/4,1,0,3,1,3/1").game;
  expect(start.seeds).toBe(4);
});

test("Back after a reload finds the game that was begun on an untouched board", () => {
  const tab = openTab("variant=standard");
  tab.act("openView", "play");
  tab.reload();
  tab.act("play", 1);
  tab.back();
  expect(tab.page.state.game.moves).toEqual([1]);
});

test("a tab that is behind can still start another game, and keeps its place in an earlier part of this one", () => {
  const storage = {};
  const [behind, ahead] = [1, 2].map(() => openTab("variant=standard&moves=1,2&at=0&view=review", storage));
  for (const step of [
    ["goTo", 2],
    ["play", 3],
  ])
    perform(ahead, step);
  behind.reload();
  expect(behind.page.state.cursor).toEqual({ moves: [1, 2, 3], at: 0 });
  ahead.act("play", 3);
  expect([behind.act("start", "sungka"), behind.page.state.game.start.rules.variant]).toEqual([true, "sungka"]);
});

test("a game goes by the level that it was played at, not the one that it was set up at", () => {
  const tab = openTab("variant=standard&level=easy&view=play");
  for (const step of [
    ["change", { level: "hard" }],
    ["play", 1],
  ])
    perform(tab, step);
  expect(tab.page.state.game.opponent).toBe("hard");
});

test("choosing the side to move first does not keep the swap on a typed board, nor does a link's open swap outlast its game", () => {
  const typing = setup.typeCounts(
    setup.typeBoard(readAddress("variant=standard&pie=now&view=edit"), { toMove: "north" }),
    0,
    [3],
  );
  expect([typing.typed.toMove, typing.typed.pie, setup.setupOf(typing.game.start).pieRule]).toEqual([
    "north",
    undefined,
    "turn",
  ]);
});
