// Looking changes no game, and nothing changes unsaid.

import { expect, test } from "vitest";
import { visitor } from "../../support/page.js";

const it = visitor();
const { open, press, pit, field, choose, textOf, counts, board, inAddress, newGame, recentGames } = it;

const GAME = "1,4,1,2,3,6,1,5";
const LINK = `variant=kalah&seeds=3&moves=${GAME}&view=analyse`;
const TYPED = "variant=kalah&position=1,2,3,4,5,6/3/6,5,4,3,2,1/3&view=analyse";

const storedMoves = () =>
  it.page.evaluate(() =>
    Object.keys(localStorage)
      .filter((key) => key.includes("game-v2"))
      .map((key) => String(JSON.parse(localStorage[key]).moves))
      .sort(),
  );

test("a move from an earlier board is a side line, which takes over neither Forward nor Play", async () => {
  await open(LINK);
  const end = await counts();
  await press("Back");
  await it.page.locator(".playable button").first().press("Enter");
  await textOf("#side-line").toMatch(/^Side line/);
  await it.page.reload();
  await press("Back", "Forward");
  await board().toBe(end);
  await it.page.getByRole("button", { name: /^Not played at move 8/ }).press("Enter");
  await press("Play");
  await board().toBe(end);
  await it.page.goBack();
  expect(await storedMoves()).toEqual([GAME]);
  await press("Make this the game");
  expect(await storedMoves()).toEqual([await inAddress("moves")]);
  expect(await inAddress("moves")).not.toBe(GAME);
});

test("Undo mends a mis-tap in a game that is being copied", async () => {
  await open("variant=kalah&moves=1,2&view=analyse");
  await press("Undo");
  await pit("Your opponent's pit 1").press("Enter");
  expect([await storedMoves(), await it.page.locator("#side-line").count()]).toEqual([["1,1"], 0]);
});

test("choosing another kind of line rewinds nothing", async () => {
  await open("variant=relay&moves=2,1&view=analyse");
  const reached = await counts();
  await it.page.locator("#max").press("Enter");
  await textOf("#lines [aria-pressed=true]").toMatch(/^Highest/);
  expect([await counts(), await storedMoves()]).toEqual([reached, ["2,1"]]);
});

test("a finished game keeps its result through a side line and through Undo", async () => {
  await open("variant=kalah&position=1,0,1/0/0,0,1/0&moves=1,3&level=easy&view=analyse");
  await textOf("#headline").toMatch(/^Game over/);
  await press("Back", "Back");
  await pit("Your pit 3").press("Enter");
  await press("Save as a new game");
  expect(await storedMoves()).toEqual(["1,3", "3"]);
  await it.page.goBack();
  await press("Play", "Undo");
  expect(await storedMoves()).toContain("1,3");
  expect(await inAddress("moves")).toBeNull();
});

test("typing over a stored board keeps it, and Cancel keeps the game", async () => {
  await open(TYPED);
  const typed = await counts();
  for (const last of ["Cancel", "Done, with 56 seeds"]) {
    await board().toBe(typed);
    await press("Edit");
    await field("Your pit 1").fill("9");
    await press(last);
  }
  await (await recentGames()).last().getByRole("button").first().press("Enter");
  await board().toBe(typed);
});

test("Recent games lists a link once however often it is opened, marks the current game, and deletes one", async () => {
  await open(LINK);
  for (const [visit, link] of [LINK, TYPED, LINK].entries()) await it.page.goto(`${it.host.url}?${visit}#${link}`);
  const rows = await recentGames();
  expect(await rows.allInnerTexts()).toEqual([
    expect.stringMatching(/^(?!On the).*A board with no moves/s),
    expect.stringMatching(/^On the board now.*8 moves/s),
  ]);
  for (const name of ["Delete", "Undo", "Delete"]) await rows.first().getByRole("button", { name }).press("Enter");
  expect(await storedMoves()).toEqual([GAME]);
  await rows.last().getByRole("button", { name: "Delete" }).press("Enter");
  await it.page.reload();
  expect(await storedMoves()).toEqual([]);
});

test("with two tabs, a row opens the game as it lists it", async () => {
  await open(LINK);
  const other = await it.page.context().newPage();
  await other.goto(`${it.host.url}#${LINK}`);
  await other.locator(".playable button").first().press("Enter");
  const later = (await other.locator(".count").allTextContents()).join();
  await expect.poll(storedMoves).not.toEqual([GAME]);
  await (await recentGames()).getByRole("button", { name: /9 moves/ }).press("Enter");
  await board().toBe(later);
});

test("Back closes a sheet, and a sheet changes nothing before Start", async () => {
  await open(TYPED);
  const typed = await counts();
  for (const close of [() => it.page.goBack(), () => it.page.keyboard.press("Escape"), () => press("Close")]) {
    await it.page.locator("#game").press("Enter");
    await it.page.getByLabel("Game", { exact: true }).press("ArrowDown");
    await choose("Pits a side", "4");
    await close();
    await it.page.locator("dialog").waitFor({ state: "detached" });
    await expect.poll(() => it.page.evaluate(() => history.state.sheet)).toBeUndefined();
    expect([await counts(), await inAddress("variant")]).toEqual([typed, "standard"]);
  }
  await newGame({ Game: "avalanche" }, "Keep this board");
  expect([await counts(), await inAddress("variant")]).toEqual([typed, "avalanche"]);
});

test("own rules stay through Play and a new game, and are remembered after another game", async () => {
  await open("variant=kalah&view=analyse");
  await newGame({ Game: "own", "Seeds left at the end": "Go to the player who went out" });
  await press("Play");
  await newGame();
  await textOf("#game").toMatch(/My own rules/);
  await newGame({ Game: "dakon" });
  await board().toBe("7,7,7,7,7,7,7,0,7,7,7,7,7,7,7,0");
  await it.page.reload();
  await newGame({ Game: "own" });
  expect([await inAddress("variant"), await inAddress("leftovers")]).toEqual(["standard", "finisher"]);
});

test("the menu copies a link to the board, turns it and mirrors it", async () => {
  await open("variant=congkak&moves=2&view=analyse");
  await press("Menu", "Copy a link to this board");
  expect(await it.page.evaluate(() => navigator.clipboard.readText())).toBe(it.page.url());
  const towardsStore = async () => {
    const [first, store] = await Promise.all(["Your pit 1", "Your store"].map((name) => pit(name).boundingBox()));
    return Math.abs(store.x - first.x) > 20 ? (store.x > first.x ? "right" : "left") : "down";
  };
  expect(await towardsStore()).toBe("down");
  await press("Turn the board");
  expect(await towardsStore()).toBe("right");
  await press("Menu", "Sow clockwise");
  expect(await towardsStore()).toBe("left");
});
