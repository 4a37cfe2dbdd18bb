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
  await textOf("#line-next").toBe("Tap the pit that they play");
  while (!(await isMine())) await it.page.locator(".playable button").first().press("Enter");
  await textOf("#line-next").toMatch(/^Play pit \d \(1 of/);
  await textOf(".lines").toMatch(/Shortest win|Best for the game/);
});

test.each([
  ["changing the pits", () => it.resize("Pits a side", "4")],
  ["Empty the board", () => button("Empty the board").click()],
  ["Starting board", () => button("Starting board").click()],
  [
    "a paste",
    () =>
      field(/paste/i)
        .fill("1,1/0/1,1/0")
        .then(() => it.page.keyboard.press("Enter")),
  ],
])("a typed board comes back after %s", async (_name, destroy) => {
  await open("view=edit");
  await field("Your pit 1").click();
  await it.page.keyboard.type(TYPED);
  for (const comeBack of [
    () => it.page.goBack(),
    () =>
      button("Recent games")
        .click()
        .then(() => it.page.locator("#recent button", { hasText: "1  2  3  4  5  6" }).click()),
  ]) {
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

test("Review explains a mistake, shows the reply, and opens a side line with a way back", async () => {
  await open("variant=kalah&pits=4&seeds=3&moves=1,1&view=review");
  await textOf("#mistakes").toMatch(/^Move 1: you played pit 1, giving away \d+\. Win → loss/);
  await button("Next mistake").click();
  await textOf("#detail").toMatch(
    /Pit.* would have .*with best play, you win by \d+ after pit 2, but your opponent wins/,
  );
  await button("Reply").click();
  await board().toBe("0,4,4,4,0,3,3,3,3,0");
  await textOf(".tag.north .badge.marked").toBe("reply");
  await button("Back").click();
  await it.page.getByRole("button", { name: /, best$/ }).click();
  await board().toBe("3,0,4,4,1,3,3,3,3,0");
  await it.page.reload();
  await button("Back to the game").click();
  await textOf("#headline").toMatch(/^Move 1: you played pit 1/);
  await textOf("#moves .branch").toBe("Side line, from move 1: 2");
  expect(await inAddress("moves")).toBe("1,1");
});

test("Review asks for the better move, and gives nothing away until it is found", async () => {
  await open("variant=kalah&pits=4&seeds=3&moves=1,1&view=review");
  await textOf("#detail").toMatch(/^✓ Proven/);
  await button("Find better moves").click();
  await textOf("#headline").toMatch(/Find a better move\.$/);
  expect(await it.page.locator("main").innerText()).not.toMatch(/pit 2|★/i);
  await pit("Your pit 3").press("Enter");
  await textOf("#detail").toMatch(/^Not pit 3: that means giving away \d+\. Try again\.$/);
  await pit("Your pit 2").press("Enter");
  await textOf("#headline").toBe("Right: pit 2 is best.");
  expect(await it.page.locator("#moves .branch").count()).toBe(0);
});

test("neither a tab nor the browser's Back changes a game", async () => {
  await open(`variant=kalah&seeds=3&moves=${GAME}&level=easy&hints=off&view=moves`);
  await button("Undo").click();
  const undone = await counts();
  await button("Review").click();
  await it.page.getByRole("button", { name: /^Review move 2:/ }).click();
  await it.page.locator(".playable button").last().click();
  await button("Play").click();
  await board().toBe(undone);
  await button("Moves").click();
  await it.page.locator(".playable button").last().click();
  const played = await counts();
  for (let step = 0; step < 3; step++) await it.page.goBack();
  await board().toBe(played);
});

test("a sheet changes nothing until it is confirmed, and own rules are remembered", async () => {
  await open(`variant=kalah&seeds=3&moves=${GAME}&view=moves`);
  await button("New game").click();
  await choose("Pits a side", "4");
  await button("Cancel").click();
  await choose("Game", "My own rules");
  await choose("Sowing", "relay");
  await it.page.keyboard.press("Escape");
  expect([await inAddress("moves"), await inAddress("sowing")]).toEqual([GAME, null]);
  await ownRules(["Seeds left at the end", "finisher"]);
  await choose("Game", "Dakon");
  await it.page.reload();
  await ownRules();
  expect([await inAddress("variant"), await inAddress("leftovers")]).toEqual(["standard", "finisher"]);
});

test("a board that is typed and never solved outlasts its tab", async () => {
  await open("view=edit");
  await field("Your pit 1").click();
  await it.page.keyboard.type(TYPED);
  await it.page.goto(`${it.host.url}?elsewhere`);
  await it.openRecent(/A board with no moves/);
  await board().toBe(TYPED);
});

async function ownRules(...choices) {
  await choose("Game", "My own rules");
  for (const [label, value] of choices) await choose(label, value);
  await button("Done").click();
}

test.each([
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
  await it.page.getByRole("button", { name: /^Not finished.*Kalah.*, 8 moves/ }).click();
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
  await textOf("dialog").toMatch(/\d+ seeds in all, but this game has 24/);
  await button("Solve it as it is").click();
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
