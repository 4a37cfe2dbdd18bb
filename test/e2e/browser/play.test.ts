import { expect, test } from "vitest";
import { SETTLES, visitor } from "../../support/page.js";

const it = visitor();
const { open, press, pit, textOf, values, inAddress } = it;

test("a newcomer's computer is easy, shows no values unless hints are on, and announces an extra move", async () => {
  await open();
  await it.page.getByRole("button", { name: /^Kalah/ }).press("Enter");
  await press("Play");
  await pit("Your pit 3").press("Enter");
  await textOf("#headline").toBe("Your last seed reached your store, so move again.");
  expect([
    await inAddress("level"),
    await it.page.locator(".badge, #evaluation, #moves b:not(:empty)").count(),
  ]).toEqual(["easy", 0]);
  await press("Hints");
  await textOf("#hint").toMatch(/^Hint: Play pit 6\. You win by 8\./);
  await values().toBe("−6,0,+2,+4,+8");
});

test("a whole game and its review call the computer the computer", async () => {
  await open("variant=kalah&pits=4&seeds=2&view=play");
  await it.choose("The computer's level", "Cunning");
  await it.newGame({}, "The computer", "Start");
  await it.playToEnd();
  await textOf("#headline").toMatch(/^Game over: the computer wins/);
  await press("Review game");
  await textOf("#detail").toMatch(/the computer 0 mistakes.*✓ Proven/);
  await press("Back", "Back", "Analyse");
  expect(await it.page.locator("#app").innerHTML()).not.toMatch(/opponent/i);
});

test("opening Play adds no move to a game that is being followed", async () => {
  await open("variant=kalah&moves=1&level=easy&view=analyse");
  await press("Play");
  await it.page.reload();
  await it.page.waitForTimeout(1000);
  expect(await inAddress("moves")).toBe("1");
  await press("Play on");
  await expect.poll(() => inAddress("moves"), SETTLES).toMatch(/^1,/);
});

test("the computer swaps when that is better", async () => {
  await open("variant=kalah&pits=4&seeds=2&pie=turn&moves=3,4&level=perfect&view=play");
  await textOf("#events").toBe("The computer swapped sides.");
  await textOf(".store.north .label").toBe("You to move");
});

test("Skip cuts the computer's thinking short, and its move is called a guess", async () => {
  await open("variant=kalah&pits=8&seeds=9&to-move=north&level=perfect&view=play");
  await press("Skip");
  await textOf("#caveat").toMatch(/^Skip cut the computer's thinking short/);
});

test("the computer moves although the book and the network never arrive", async () => {
  it.host.alter = (name, body) => (/^(book|network-value)/.test(name) ? new Promise(() => {}) : body);
  await open("variant=kalah&position=3,3,3,3,3,3/6/3,3,3,3,3,3/6&to-move=north&level=perfect&view=play");
  await textOf("#headline").toMatch(/Your move/);
});
