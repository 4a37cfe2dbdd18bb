import fc from "fast-check";
import { expect, test } from "vitest";
import { stateOf } from "../../src/game/game.js";
import { finishTurn } from "../../src/game/move.js";
import { makeRules, RULE_NAMES, VARIANT_NAMES, valuesOf } from "../../src/game/rules.js";
import { LEVELS } from "../../src/opponent/levels.js";
import * as game from "../../src/web/actions/game.js";
import { paste } from "../../src/web/actions/paste.js";
import * as setup from "../../src/web/actions/setup.js";
import { formatAddress, readAddress } from "../../src/web/address.js";
import { Page } from "../../src/web/page.js";
import { inPageWords } from "../../src/web/page-words.js";
import { gameOf, startsWith } from "../../src/web/record.js";
import { GOALS, LAYOUTS, shownMoves, VIEWS } from "../../src/web/state.js";
import { GameStore } from "../../src/web/store.js";
import { runs } from "../support/arbitraries.js";

/** A tab: the page, and the browser's history. */
function openTab(address = "", storage = {}) {
  const entries = [{ address }];
  const write = (address, id, isNewEntry) => entries.splice(entries.length - (isNewEntry ? 0 : 1), 1, { address, id });
  const load = () => {
    tab.page = new Page({ read: () => entries.at(-1), write }, new GameStore(storage), () => {});
    tab.page.openAddress();
  };
  const back = () => {
    if (entries.length > 1) entries.pop();
    tab.page.openAddress();
  };
  const act = (name, ...args) => tab.page.act((state) => ACTIONS[name](state, ...args), name === "typeCounts");
  const tab = { page: undefined, entries, reload: load, back, act };
  load();
  return tab;
}

const notInReview =
  (action) =>
  (state, ...args) =>
    state.view === "review" ? state : action(state, ...args);
const ACTIONS = {
  ...game,
  ...setup,
  undo: notInReview(game.undo),
  redo: notInReview(game.redo),
  chooseGoal: notInReview(game.chooseGoal),
  paste: (state, text) => paste(state, text, () => {}),
  change: (state, fields) => ({ ...state, ...fields }),
  look: (state, at) => game.look(state, state.game.moves, Math.min(at, state.game.moves.length)),
  changeRule: (state, name, value) =>
    setup.changeRules(state, {
      ...state.game.start,
      rules: makeRules([{ [name]: value }, state.game.start.rules], "relay"),
    }),
  changePie: (state, pieRule) => setup.changeRules(state, { ...state.game.start, pieRule }),
  follow: notInReview((state, goal, steps) => {
    const line = state.line ?? { goal, from: state.game.moves.length, pits: [] };
    const start = stateOf(gameOf(state.game), line.from);
    if (start.toMove === null) return state;
    const pits = state.line?.pits ?? finishTurn(start.rules, start);
    return game.follow(state, { ...line, pits }, Math.min(steps, pits.length));
  }),
};
/** These may change the moves of the game on screen. */
const MOVING = ["play", "follow", "undo", "redo"];

const oneOf = (values) => fc.constantFrom(...values);
const action = (name, ...args) => fc.tuple(fc.constant(name), ...args);
const small = fc.integer({ min: 1, max: 6 });
const anyAction = fc.oneof(
  { weight: 14, arbitrary: action("play", small) },
  { weight: 2, arbitrary: action("play", fc.constant("swap")) },
  action("changePie", oneOf(["turn", "move", undefined])),
  { weight: 4, arbitrary: action("follow", oneOf(GOALS), fc.nat(3)) },
  { weight: 4, arbitrary: action("openView", oneOf(VIEWS)) },
  { weight: 2, arbitrary: action("look", fc.nat(6)) },
  { weight: 6, arbitrary: oneOf(["undo", "undo", "redo", "back", "reload"].map((name) => [name])) },
  action("chooseGoal", oneOf(GOALS)),
  action(
    "change",
    fc.record({ level: oneOf(LEVELS), hints: fc.boolean(), advice: fc.boolean(), layout: oneOf(LAYOUTS) }),
  ),
  {
    weight: 2,
    arbitrary: fc.oneof(
      action("changeGame", oneOf(["capture", ...VARIANT_NAMES])),
      action("newGame", oneOf(["south", "north"]), fc.record({ pits: small, seeds: small })),
      action("typeCounts", fc.nat(3), fc.tuple(oneOf([0, 1, 7, 300]))),
      action("paste", oneOf(["1,2,3/4/5,6,7/8", "0,0/1/0,0/2", "x", "#variant=mangala&moves=3&view=review"])),
    ),
  },
  oneOf(RULE_NAMES.flatMap((name) => valuesOf(name).map((value) => ["changeRule", name, value]))),
);
const actions = fc.array(anyAction, { maxLength: 50, size: "max" });

function perform(tab, [name, ...args]) {
  if (name in tab) tab[name]();
  else tab.act(name, ...args);
}

test("after any actions, every game that was played is still there with its moves, and only a move changes them", () => {
  const property = fc.property(actions, (list) => {
    const storage = {};
    const tab = openTab("", storage);
    const [standing, seen] = [new Map(), []];
    for (const step of list) {
      const { view } = tab.page.state;
      perform(tab, step);
      const { id, moves } = tab.page.state.game;
      if (standing.has(id) && (view === "review" || !MOVING.includes(step[0]))) expect(moves).toEqual(standing.get(id));
      standing.set(id, moves);
      seen.push({ id, moves });
    }
    const kept = new Map(new GameStore(storage).list().map((record) => [record.id, record]));
    for (const { id, moves } of seen.filter(({ moves }) => moves.length > 0)) {
      expect(kept.get(id).moves).toEqual(standing.get(id));
      expect([kept.get(id).moves, ...kept.get(id).branches].some((line) => startsWith(line, moves))).toBe(true);
    }
  });
  fc.assert(property, runs(100));
});

test("after any actions, a reload and a shared link give what was on screen", () => {
  const onScreen = ({ game: { start, moves }, isPaused, awaitsOpening, looking, ...rest }) =>
    JSON.parse(JSON.stringify({ start, moves, ...rest }));
  const property = fc.property(actions, (list) => {
    const tab = openTab();
    for (const step of list) perform(tab, step);
    const { state } = tab.page;
    tab.reload();
    const shared = openTab(new URL(`https://host.example/#${formatAddress(state)}`).hash.slice(1));
    for (const { page } of [tab, shared]) {
      expect([onScreen(page.state), shownMoves(page.state), page.notice]).toEqual([
        onScreen(state),
        shownMoves(state),
        undefined,
      ]);
    }
  });
  fc.assert(property, runs(150));
});

test("two games with the same moves are two games, and two tabs on one game lose no line", () => {
  const storage = {};
  const tab = openTab("variant=kalah&view=moves", storage);
  for (const step of [
    ["play", 3],
    ["newGame", "south"],
    ["play", 3],
  ])
    perform(tab, step);
  const other = openTab("", storage);
  other.act("openGame", tab.page.store.find(tab.page.state.game.id));
  tab.act("play", 6);
  other.act("play", 1);
  const lines = tab.page.store.list().map(({ moves, branches }) => [moves, ...branches].join(" "));
  expect(lines.sort()).toEqual(["3", "3,1 3,6"]);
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

test("games of format 1 open whole and go on as records, and their list is left as it was", () => {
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

test("a link of release 0.1.0 opens with every field", () => {
  const link =
    "variant=standard&capture=always&position=1,2,3/4/5,6,7/18&to-move=north&pie=turn&opening=on&moves=1,2&at=1&back=0:2,1&line=max:0:1&goal=max&paused=on&level=easy&hints=off&advice=on&layout=across&mirror=on&view=";
  const prefs = {
    goal: "max",
    isPaused: true,
    level: "easy",
    hints: false,
    advice: true,
    layout: "across",
    isMirrored: true,
  };
  expect(openTab(`${link}play`).page).toMatchObject({
    notice: undefined,
    state: {
      ...prefs,
      game: {
        moves: [1],
        branches: [
          [1, 2],
          [2, 1],
        ],
      },
      line: { goal: "max", from: 0, pits: [1] },
    },
  });
  expect(readAddress(`${link}review`)).toMatchObject({ game: { moves: [2, 1] }, looking: { moves: [1, 2], at: 1 } });
});

test("a link of the page's own that is cut anywhere opens its board or none", () => {
  const whole = readAddress("variant=avalanche&position=1,0,4,1,5,2/10/4,1,0,3,1,3/13&moves=4,2&view=turn");
  const link = formatAddress(whole);
  for (let length = 1; length < link.length; length++) {
    const { state, notice } = openTab(link.slice(0, length)).page;
    if (!notice?.includes("could not be opened"))
      expect(state.game).toMatchObject({ start: whole.game.start, moves: [4, 2] });
  }
  expect(openTab("position=1,0,4,1,5,2/10/4,1,0,3,1,3/1").page.notice).toMatch(/cut short/);
  for (const handled of [link.replaceAll("&", "&amp;"), encodeURIComponent(link), `${link}).`]) {
    expect(openTab(handled).page).toMatchObject({ notice: undefined, state: { game: { moves: [4, 2] } } });
  }
});

test.each([
  "variant=kalah&amp;seeds=2&amp;view=moves",
  "variant%3Dkalah%26seeds%3D2%26view%3Dmoves",
  "variant=kalah&seeds=2&view=moves).",
  "variant=kalah&view=moves&seeds=2%E2%80%A6",
  "Variant=Kalah&seeds=2&view=moves&utm_source=chat",
])("the link %s opens as it was meant", (address) => {
  const { state, notice } = openTab(address).page;
  expect([formatAddress(state), notice]).toEqual([
    formatAddress(readAddress("variant=kalah&seeds=2&view=moves")),
    undefined,
  ]);
});

test("a typed board is one's own and past the swap, and the next game has the pie rule again", () => {
  const typed = setup.typeCounts(readAddress("variant=kalah&pits=3&seeds=3&pie=move&moves=2,swap&view=edit"), 0, [9]);
  expect(typed.game.start).toMatchObject({ position: [9, 3, 3, 0, 3, 0, 4, 1], toMove: "south", pie: undefined });
  expect(setup.newGame(readAddress(formatAddress(typed)), "south").game.start).toMatchObject({
    pie: "move",
    position: [3, 3, 3, 0, 3, 3, 3, 0],
  });
  const pasted = ACTIONS.paste(readAddress("variant=kalah&pie=turn"), "2,0,3,1,2,1/19/1,2,0,2,1,2/12");
  for (const state of [pasted, ACTIONS.changePie(pasted, "move")]) expect(state.game.start.pie).toBeUndefined();
});

test("a run of typing is one saved board, and one step of Back", () => {
  const tab = openTab("view=edit");
  for (const count of [1, 12, 3]) tab.act("typeCounts", 0, [count]);
  expect([tab.entries.length, tab.page.store.list().map(({ start }) => start.position[0])]).toEqual([2, [3]]);
});

test("the highest score is chosen for one turn only", () => {
  const theirs = game.chooseGoal(readAddress("variant=avalanche&to-move=north"), "max");
  const pits = finishTurn(theirs.game.start.rules, theirs.game.start);
  expect([
    theirs.goal,
    game.follow(theirs, { goal: "max", from: 0, pits }, pits.length).goal,
    game.play(theirs, 1).goal,
  ]).toEqual(["max", "shortest", "shortest"]);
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
  expect(paste(state, "1,0/2/0,1/3", () => {}).game.start.position).toHaveLength(6);
});

test("a side line in a tab that is behind does not take back the moves of another tab", () => {
  const storage = {};
  const [behind, ahead] = [openTab("variant=standard&moves=1", storage), openTab("", storage)];
  const { id } = behind.page.state.game;
  ahead.act("openGame", ahead.page.store.find(id));
  ahead.act("play", 1);
  behind.act("look", 0);
  behind.act("play", 2);
  expect(ahead.page.store.find(id)).toMatchObject({ moves: [1, 1], branches: [[2]] });
});

test("a swap that was chosen in Edit outlasts a mended count, but not the next visit", () => {
  const tab = openTab("variant=standard&pie=turn&view=edit");
  tab.act("amendBoard", { pie: "now" });
  tab.act("typeCounts", 0, [3]);
  expect(tab.page.state.game.start.pie).toBe("now");
  for (const view of ["moves", "edit"]) tab.act("openView", view);
  tab.act("typeCounts", 0, [2]);
  expect(tab.page.state.game.start.pie).toBeUndefined();
});

test("a typed board of format 1 is past the swap", () => {
  const games = [{ start: "variant=standard&position=2,0,3,1,2,1/19/1,2,0,2,1,2/12&pie=turn", moves: "", time: 1 }];
  const [{ start }] = new GameStore({ "mancala-solve-games-v1": JSON.stringify({ version: 1, games }) }).list();
  expect([start.pie, start.pieRule]).toEqual([undefined, "turn"]);
});

test("a link that may be cut short does not set the game's number of seeds", () => {
  const { start } = readAddress("variant=standard&position=1,0,4,1,5,2/10/4,1,0,3,1,3/1").game;
  expect(setup.totalsOf(start)).toEqual({ total: 36, usual: 48 });
});

test("a bad paste does not skip the question about the seed total", () => {
  const tab = openTab("variant=standard&view=edit");
  tab.act("typeCounts", 0, [3]);
  tab.page.set({ draft: "hello" });
  tab.page.open("moves");
  expect([tab.page.state.view, tab.page.awaitedView]).toEqual(["edit", "moves"]);
});

test("Back after a reload finds the game that was begun on an untouched board", () => {
  const tab = openTab("variant=standard");
  tab.act("openView", "moves");
  tab.reload();
  tab.act("play", 1);
  tab.back();
  expect(tab.page.state.game.moves).toEqual([1]);
});

test("a typed board of six pits is not carried into Sungka", () => {
  const tab = openTab("variant=standard&position=1,0,4,1,5,2/10/4,1,0,3,1,3/13&view=edit");
  tab.act("changeGame", "sungka");
  expect(setup.sizeOf(tab.page.state.game.start)).toEqual({ pits: 7, seeds: 7 });
});
