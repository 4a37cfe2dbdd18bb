import { expect, test } from "vitest";
import { visitor } from "../../support/page.js";

const it = visitor({ reducedMotion: "no-preference" });
const { open, button, press, pit, textOf, inAddress } = it;

async function tapAt(locator, options?) {
  const { x, y, width, height } = await locator.boundingBox();
  await it.page.mouse.click(x + width / 2, y + height / 2, options);
}

test.each(["analyse", "play"])(
  "in %s, a pit that is played twice in quick succession makes both moves",
  async (view) => {
    // Thirteen and one more: pit 6 ends in the store, and has a seed again.
    await open(`variant=kalah&position=1,1,1,1,1,14/0/1,1,1,1,1,1/0&paused=on&view=${view}`);
    await tapAt(pit("Your pit 6"), { clickCount: 2, delay: 20 });
    expect(await inAddress("moves")).toBe("6,6");
  },
);

test("a game that is copied takes every tap, while the seeds still fall", async () => {
  await open("variant=avalanche&to-move=north&view=analyse");
  for (const number of [3, 6]) await tapAt(pit(`Your opponent's pit ${number}`));
  expect(await inAddress("moves")).toBe("3,6");
});

test("quick taps on neighbouring moves both count", async () => {
  await open("variant=kalah&moves=3,6,2,1&view=review");
  for (const name of ["Move 1: you, pit 3", "Move 2: you, pit 6"]) await tapAt(button(name));
  expect(await inAddress("at")).toBe("1");
});

test("a double tap does not fall through a sheet", async () => {
  await open("variant=kalah&view=analyse");
  await it.page.locator("#game").press("Enter");
  const { y, height } = await button("Start").boundingBox();
  const pits = await Promise.all([1, 2, 3, 4, 5, 6].map((number) => pit(`Your pit ${number}`).boundingBox()));
  const middle = (box) => box.y + box.height / 2;
  const under = pits.find((box) => middle(box) > y && middle(box) < y + height);
  await it.page.mouse.click(under.x + under.width / 2, middle(under), { clickCount: 2, delay: 20 });
  expect([await it.page.locator("dialog").count(), await inAddress("moves")]).toEqual([0, null]);
});

test("a double tap on Done does not play the advice", async () => {
  await open("variant=kalah&view=analyse");
  await textOf("#proof").toBe("✓ Proven");
  await press("Edit");
  await tapAt(button("Done"), { clickCount: 2, delay: 20 });
  expect([await inAddress("view"), await inAddress("moves")]).toEqual(["analyse", null]);
});

test("a double tap on the advice does not play the opponent's reply too", async () => {
  await open("variant=kalah&moves=3&view=analyse");
  await textOf("#proof").toBe("✓ Proven");
  await tapAt(it.primary());
  await textOf("#primary").toMatch(/^Their pit/);
  await tapAt(it.primary());
  expect(await inAddress("moves")).toBe("3,6");
});

test("the sowing is shown seed by seed, and the result waits for it", async () => {
  await open("variant=kalah&position=0,0,0,0,4/0/1,0,0,0,0/0&view=analyse");
  const seen = await pit("Your pit 5").evaluate(async (button) => {
    button.click();
    await null;
    return [
      [...document.querySelectorAll(".count")].map((count) => count.textContent).join(),
      document.body.textContent,
    ];
  });
  expect(seen).toEqual(["0,0,0,0,0,0,1,0,0,0,0,0", expect.not.stringMatching(/Game over|swept/)]);
  await textOf("#headline").toBe("Game over: your opponent wins 4 to 1.");
});

test("a long turn by the computer can be skipped", async () => {
  await open(
    "variant=dakon&to-move=north&level=perfect&position=1,0,0,0,0,0,0/0/7,6,5,4,3,2,1/0&sowing=single&view=play",
  );
  await textOf("#headline").toBe("The computer sows…");
  await press("Skip");
  await it.page.locator(".sowing").waitFor({ state: "detached" });
  while ((await it.primary().innerText()) === "Skip") expect(await it.page.locator(".sowing").count()).toBe(0);
  expect(await it.page.locator("#moves .other button").count()).toBeGreaterThan(3);
});
