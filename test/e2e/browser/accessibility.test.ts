import { expect, test } from "vitest";
import { SETTLES, visitor } from "../../support/page.js";

const it = visitor();
const { open, press, pit, textOf, board } = it;

test("a screen reader gets each pit's value, and which pit is advised", async () => {
  await open("variant=kalah&view=analyse");
  const labelOf = (name) => expect.poll(() => pit(name).getAttribute("aria-label"), SETTLES);
  await labelOf("Your pit 3").toBe("Your pit 3, 4 seeds, you win by 8, advised");
  await labelOf("Your pit 4").toBe("Your pit 4, 4 seeds, your opponent wins by 2");
  expect(await it.page.getByRole("img", { name: "You win by 8" }).count()).toBe(1);
});

test("both sides can be moved by keyboard", async () => {
  await open("variant=kalah&seeds=2&view=analyse");
  await pit("Your pit 1").focus();
  for (const key of ["Tab", "Enter"]) await it.page.keyboard.press(key);
  await pit("Your opponent's pit 1").press("Space");
  await board().toBe("2,0,3,3,2,2,0,0,3,3,2,2,2,0");
});

test("when the button that had the focus goes, the focus goes to the panel", async () => {
  await open("view=edit");
  await press("Done");
  expect(await it.page.evaluate(() => document.activeElement.id)).toBe("panel");
});

test("the rules in force are a tap away in Play", async () => {
  await open("variant=avalanche&view=play");
  await textOf("#detail").toMatch(/^Tap one of your pits/);
  await press("How to play");
  await textOf("#rules").toMatch(/keep sowing.*nobody/s);
});
