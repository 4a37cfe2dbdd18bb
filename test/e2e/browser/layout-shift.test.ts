import { expect, test } from "vitest";
import { PHONE, visitor } from "../../support/page.js";

const it = visitor({ reducedMotion: "no-preference" });
const { open, button, pit, textOf, inAddress } = it;

const SMALL_PHONE = { width: 320, height: 568 };
const VIEWS = ["edit", "turn", "moves", "play", "review"];

/** Notes every arrangement of the pits and buttons that is ever drawn. The entries of lists that scroll are left out. */
function watchPlaces() {
  const parts = ".cell, header :is(button, select), .row > *, summary";
  const boxOf = (part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    return [x + scrollX, y + scrollY, width, height].map(Math.round);
  };
  const look = () =>
    window.places.add(
      [...document.querySelectorAll(parts)]
        .filter((part) => !part.closest("dialog"))
        .map(boxOf)
        .join(" "),
    );
  window.places = new Set();
  new MutationObserver(look).observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributes: true,
  });
  look();
}

async function playGame(view) {
  const next = it.page.locator(".playable button").first();
  const isOver = async () => (await it.page.locator(".to-move, .sowing").count()) === 0;
  for (let step = 0; !(await isOver()); step++) {
    if (await next.count()) await next.press("Enter", { timeout: 500 }).catch(() => {});
    if (step === 2 && (await button("Swap").count())) await button("Swap").press("Enter");
    if (step === 4 && view === "play") await it.page.locator(".steps .primary").press("Enter");
    await it.page.waitForTimeout(step % 4 === 0 ? 250 : 30);
  }
}

test.each([
  ["turn", "variant=avalanche&pits=4&seeds=3", 1, PHONE],
  ["turn", "variant=sungka&pits=3&seeds=3", 4, SMALL_PHONE],
  ["moves", "variant=kalah&seeds=2&pie=move", 4, PHONE],
  ["moves", "variant=mangala&pits=9&seeds=1", 1, { width: 1000, height: 700 }],
  ["play", "variant=kalah&pits=4&seeds=2&pie=turn&level=perfect", 4, PHONE],
  ["play", "variant=sungka&pits=3&seeds=2&advice=on", 1, { width: 640, height: 360 }],
])(
  "on %s, through a whole game of %s slowed %i times and its review, no pit or button moves",
  async (view, game, rate, viewport) => {
    await open(`${game}&view=${view}`, { viewport });
    await (await it.page.context().newCDPSession(it.page)).send("Emulation.setCPUThrottlingRate", { rate });
    const countPlaces = () => it.page.evaluate(() => window.places.size);
    await it.page.evaluate(watchPlaces);
    await it.startGame(view === "play" ? "Computer starts" : "Opponent starts");
    await playGame(view);
    expect(await countPlaces()).toBe(1);

    await button("Review").click();
    await it.page.evaluate(watchPlaces);
    await textOf("#detail").toMatch(/^✓ Proven/);
    for (const name of ["Next mistake", "Reply", "Forward", "Back", "Back"])
      await it.page
        .locator(".steps")
        .getByRole("button", { name })
        .or(button("Back to the game"))
        .first()
        .press("Enter");
    await playGame("review");
    expect(await countPlaces()).toBe(1);
  },
);

test("on Edit, no pit or button moves for a refused count, a notice or a paste", async () => {
  await open("variant=kalah&view=edit");
  await it.page.evaluate(watchPlaces);
  await it.field("Your pit 2").fill("300");
  await button("Solve").click();
  await button("OK").click();
  await it.field(/paste/i).fill("1,2,3,4,5,6/7/6,5,4,3,2,1/0");
  await it.page.keyboard.press("Enter");
  await textOf("#headline").toMatch(/49 seeds in all, but this game has 48/);
  expect(await it.page.evaluate(() => window.places.size)).toBe(1);
});

test("two taps at places that were aimed at beforehand make those two moves", async () => {
  await open("variant=avalanche&moves=1&view=turn");
  await it.startGame("Opponent starts");
  for (const { x, y, width, height } of await Promise.all(
    [3, 6].map((number) => pit(`Your opponent's pit ${number}`).boundingBox()),
  )) {
    await it.page.mouse.click(x + width / 2, y + height / 2);
  }
  expect(await inAddress("moves")).toBe("3,6");
});

test.each([
  [PHONE, [1, 6, 7, 10, 15]],
  [SMALL_PHONE, [6]],
])("at %o the whole board is in view, in the same place on every tab", async (viewport, sizes) => {
  await open("", { viewport });
  for (const pits of sizes) {
    const places = new Set();
    for (const view of VIEWS) {
      await it.page.goto(`${it.host.url}#variant=kalah&pits=${pits}&seeds=1&moves=1&view=${view}`);
      await expect.poll(() => inAddress("check")).not.toBeNull();
      const boxes = await it.page
        .locator(".cell, .steps")
        .evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().toJSON()));
      expect(boxes.filter(({ top, bottom, height }) => top < 0 || bottom > viewport.height || height < 16)).toEqual([]);
      places.add(JSON.stringify(boxes));
    }
    expect(places.size).toBe(1);
  }
});
