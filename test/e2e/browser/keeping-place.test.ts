import { expect, test } from "vitest";
import { SETTLES, visitor } from "../../support/page.js";

const it = visitor();
const { open, button, pit, field, choose, textOf, counts, board, inAddress } = it;

const TYPED = "1,2,3,4,5,6,7,6,5,4,3,2,1,0";
const GAME = "1,4,1,2,3,6,1,5";

test("a line that is being followed survives a reload and a shared link, and the other tabs show its board", async () => {
  await open();
  await textOf("#max-proof").toBe("✓ Proven");
  await it.page.getByRole("radio", { name: /Highest score/ }).check();
  for (let step = 0; step < 3; step++) await it.page.locator("#line-next").press("Enter");
  const reached = await counts();
  await button("Copy link").click();
  expect(await it.page.evaluate(() => navigator.clipboard.readText())).toBe(it.page.url());
  await it.page.reload();
  for (const tab of ["Moves", "Edit", "Best turn"]) {
    await button(tab).click();
    await board().toBe(reached);
  }
  await textOf("#line-next").toBe("Play pit 5 (4 of 26)");
});

test("a live game is followed turn after turn on Best turn", async () => {
  await open("variant=avalanche&pits=4&seeds=3");
  await textOf("#max-proof").toBe("✓ Proven");
  const isMine = async () => (await it.page.locator(".owner.south.to-move").count()) > 0;
  while (await isMine()) await it.page.locator(".playable button").last().press("Enter");
  await textOf(".prompt").toBe("Tap the pit that your opponent plays.");
  while (!(await isMine())) await it.page.locator(".playable button").first().press("Enter");
  await textOf("#line-next").toMatch(/^Play pit \d \(1 of/);
  await textOf(".lines").toMatch(/Shortest win|Best for the game/);
});

test.each([
  ["changing the pits", () => choose("Pits a side", "4")],
  ["changing the seeds", () => choose("Seeds a pit", "3")],
  ["Empty the board", () => button("Empty the board").click()],
  ["Starting board", () => button("Starting board").click()],
  [
    "a paste",
    () =>
      field(/paste/)
        .fill("1,1/0/1,1/0")
        .then(() => button("Use").click()),
  ],
])("a typed board comes back after %s", async (_name, destroy) => {
  await open("view=edit");
  await field("Your pit 1").click();
  await it.page.keyboard.type(TYPED);
  for (const comeBack of [() => it.page.goBack(), () => button("Bring it back").click()]) {
    await destroy();
    await board().not.toBe(TYPED);
    await comeBack();
    await board().toBe(TYPED);
  }
});

test("opening Play adds no move to a game that is being followed", async () => {
  await open("variant=kalah&moves=1&level=easy&view=moves");
  await button("Play").click();
  await it.page.reload();
  await it.page.waitForTimeout(1000);
  expect(await inAddress("moves")).toBe("1");
  await button("Play on").click();
  await expect.poll(() => inAddress("moves"), SETTLES).toMatch(/^1,/);
});

test("a double tap plays a pit once", async () => {
  await open("variant=avalanche&hints=off&view=moves");
  await pit("Your pit 2").dblclick();
  expect(await inAddress("moves")).toBe("2");
  expect(await pit("Your pit 2").getAttribute("aria-disabled")).toBe("false");
});

test("Review goes to the costliest move, whose starred pit opens a side line with a way back", async () => {
  await open("variant=kalah&pits=4&seeds=3&moves=1,1&view=review");
  await textOf("#detail").toMatch(/Your costliest was move 1, giving away \d+\./);
  await textOf("#mistakes").toMatch(/^Move 1: you played pit 1, giving away \d+; pit 2 was best\. Win → loss/);
  await button("Costliest move").click();
  await it.page.getByRole("button", { name: /, best$/ }).click();
  await board().toBe("3,0,4,4,1,3,3,3,3,0");
  await it.page.reload();
  await button("Back to the game").click();
  await textOf("#headline").toMatch(/^Move 1: you played pit 1/);
  expect(await inAddress("moves")).toBe("1,1");
});

test("Play takes up the game where it stands, whichever move Review was showing", async () => {
  await open(`variant=kalah&seeds=3&moves=${GAME}&level=easy&view=review`);
  await button("Costliest move").click();
  expect(await inAddress("at")).not.toBeNull();
  await button("Play").click();
  expect([await inAddress("moves"), await inAddress("at")]).toEqual([GAME, null]);
});

test("in Moves, a move that is corrected is simply the game", async () => {
  await open("variant=kalah&moves=3,6,2,1,2,4&hints=off&view=moves");
  for (const name of ["Undo", "Undo"]) await button(name).click();
  await it.page.locator(".playable button").last().click();
  expect([await inAddress("back"), await it.page.locator(".side-line").count()]).toEqual([null, 0]);
});

async function ownRules(...choices) {
  await choose("Game", "My own rules");
  for (const [label, value] of choices) await choose(label, value);
  await button("Done").click();
}

test.each([
  [
    "Keep it",
    "at=1&view=review",
    () =>
      pit("Your opponent's pit 6")
        .click()
        .then(() => button("Keep it").click()),
  ],
  ["You start", "view=moves", () => it.startGame("You start")],
  ["Computer starts", "paused=on&view=play", () => it.startGame("Computer starts")],
  ["two rule changes", "view=moves", () => ownRules(["Sowing", "relay"], ["When a side is empty", "pass"])],
  ["another link", "view=moves", () => it.page.goto(`${it.host.url}?x#variant=dakon&view=edit`)],
])("a game is under Recent games after %s and a reload", async (_name, rest, leave) => {
  await open(`variant=kalah&seeds=3&moves=${GAME}&${rest}`);
  await leave();
  await expect.poll(() => inAddress("moves"), SETTLES).not.toBe(GAME);
  await it.page.reload();
  await button("Recent games").click();
  await it.page.getByRole("button", { name: /^Kalah.*: 8 moves/ }).click();
  expect([await inAddress("variant"), await inAddress("moves")]).toEqual(["standard", GAME]);
});

test("rules that were chosen stay, go by their game's name, and open the tab that suits them", async () => {
  await open();
  await ownRules(["Sowing", "single"], ["A last seed in your own empty pit", "both"]);
  expect([await it.page.getByLabel("Game", { exact: true }).inputValue(), await inAddress("view")]).toEqual([
    "standard",
    "moves",
  ]);
  await ownRules(["Sowing", "relay"], ["A last seed in your own empty pit", "opposite"]);
  await button("Play").click();
  expect([await inAddress("variant"), await inAddress("sowing")]).toEqual(["relay", null]);
});

test("each game opens on its own board", async () => {
  await open("variant=sungka&seeds=5&view=edit");
  await choose("Game", "standard");
  await board().toBe("4,4,4,4,4,4,0,4,4,4,4,4,4,0");
});

test("after Opponent starts, a board that is typed in is one's own to solve", async () => {
  await open("variant=kalah&seeds=2&view=moves");
  await it.startGame("Opponent starts");
  await button("Edit").click();
  await field("Your pit 1").pressSequentially("3");
  await button("Solve").click();
  await textOf(".owner.to-move").toBe("You to move");
});

test("Solve waits for a refused count to be mended", async () => {
  await open("view=edit");
  await field("Your pit 2").fill("300");
  await button("Solve").click();
  await textOf("#notice").toMatch(/^First mend the marked count/);
  expect([await inAddress("view"), await field("Your pit 2").inputValue()]).toEqual(["edit", "300"]);
  await field("Your pit 2").fill("3");
  await field("Your pit 3").fill("999");
  await it.startGame("You start");
  await button("Solve").click();
  expect(await inAddress("view")).toBe("turn");
});

test("a pit that is typed again unchanged keeps the moves", async () => {
  await open(`variant=kalah&seeds=3&moves=${GAME}&view=edit`);
  await field("Your pit 1").click();
  await it.page.keyboard.type(` ${await field("Your pit 1").inputValue()},`);
  expect(await inAddress("moves")).toBe(GAME);
});

test.each(["13", "300"])("typing %s over a count of 13 keeps the moves", async (text) => {
  await open("variant=kalah&seeds=12&moves=1&view=edit");
  expect(await field("Your pit 2").inputValue()).toBe("13");
  await field("Your pit 2").pressSequentially(text);
  expect([await inAddress("moves"), await field("Your pit 1").inputValue()]).toEqual(["1", "0"]);
});
