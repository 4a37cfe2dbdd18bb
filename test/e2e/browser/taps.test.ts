import { expect, test } from "vitest";
import { SETTLES, visitor } from "../../support/page.js";

const it = visitor({ reducedMotion: "no-preference" });
const { open, button, pit, textOf, inAddress } = it;

/** Longer than a double tap, and shorter than a relay's sowing. */
const A_BEAT_MS = 350;

async function tapAt(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  await it.page.mouse.click(x + width / 2, y + height / 2);
}

test("a game that is copied takes every tap, while the seeds still fall", async () => {
  await open("variant=avalanche&position=3,0,7,1,5,2/6/4,4,0,6,1,3/6&moves=1,1&view=turn");
  const owner = (await it.page.locator(".owner.south.to-move").count()) ? "Your" : "Your opponent's";
  for (const number of [5, 5, 6]) {
    await tapAt(pit(`${owner} pit ${number}`));
    await it.page.waitForTimeout(A_BEAT_MS);
  }
  expect(await inAddress("moves")).toBe("1,1,5,5,6");
});

test.each([
  ["Solve", "view=edit", () => button("Solve"), null],
  ["Play pit", "view=turn", () => it.page.locator("#line-next"), "2"],
  ["a pit in Review", "variant=avalanche&pits=4&seeds=3&moves=1&at=0&view=review", () => pit("Your pit 2"), "2"],
])("a double tap on %s counts once", async (_name, address, target, moves) => {
  // With the answer known, the next button is there at once.
  await open("view=turn");
  await textOf("#max-proof").toBe("✓ Proven");
  await it.page.goto(`${it.host.url}#${address}`);
  await target().dblclick({ delay: 20 });
  expect(await inAddress("moves")).toBe(moves);
});

test("in Play, a tap on one's own relay only hurries it", async () => {
  await open("variant=avalanche&view=play");
  await pit("Your pit 2").click();
  await it.page.waitForTimeout(A_BEAT_MS);
  await it.page.locator(".sowing").waitFor();
  await tapAt(it.page.locator(".playable button").last());
  expect([await inAddress("moves"), await it.page.locator(".sowing").count()]).toEqual(["2", 0]);
});

test("Skip cuts the computer's thinking short, and its move is called a guess", async () => {
  await open("variant=kalah&pits=8&seeds=9&to-move=north&level=perfect&advice=on&view=play");
  await button("Skip").click();
  await expect.poll(() => inAddress("moves"), SETTLES).not.toBeNull();
  await textOf("#events").toMatch(/^Skip cut the computer's thinking short/);
});
