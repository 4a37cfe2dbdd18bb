import { expect, test } from "vitest";
import { PHONE, SETTLES, visitor } from "../../support/page.js";

const it = visitor();
const { open, button, pit, field, choose, textOf, counts, inAddress } = it;

const MOVING = { reducedMotion: "no-preference" };
const SIDEWAYS = { width: 640, height: 360 };

/** Whether all of it is on the screen, with nothing on top. */
function isInPlainSight(locator) {
  return locator.evaluate((element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    const spots = [top + 2, bottom - 2].map((y) => document.elementFromPoint((left + right) / 2, y));
    return left >= 0 && right <= innerWidth && spots.every((spot) => element.contains(spot));
  });
}

test("a newcomer's Play is easy Kalah, with the rules in plain sight", async () => {
  await open();
  await button("Play").click();
  expect([await inAddress("variant"), await inAddress("level")]).toEqual(["standard", "easy"]);
  await textOf("#detail").toMatch(/^Tap one of your pits/);
  expect(await it.page.locator("#rules").isVisible()).toBe(true);
});

test("Moves starts a new game for either side", async () => {
  await open("variant=kalah&seeds=2&moves=1,2&view=moves");
  await button("Opponent starts").click();
  await textOf("#headline").toBe("Their best: pit 5. Your opponent wins by 6.");
});

test("house rules are chosen in plain words, and keep a game that they do not change", async () => {
  await open("variant=avalanche&position=0,1/5/9,0/0&moves=2&view=moves");
  await textOf("#headline").toBe("Game over: you win 6 to 0.");
  await it.page.getByText("House rules", { exact: true }).click();
  await choose("Seeds left at the end", "Go to the player whose side they are on");
  await textOf("#headline").toBe("Game over: your opponent wins 9 to 6.");
});

test.each(["Sungka or Congkak", "Mangala"])("%s can be solved", async (name) => {
  await open("pits=3&seeds=2&view=moves");
  await choose("Game", name);
  await textOf("#detail").toMatch(/^✓ Proven/);
  expect(await inAddress("variant")).toBe(name.split(" ")[0].toLowerCase());
});

test("the sowing is shown seed by seed, and the result waits for it", async () => {
  await open("variant=kalah&position=0,0,0,0,4/0/1,0,0,0,0/0&hints=off&view=moves", MOVING);
  const seen = await pit("Your pit 5").evaluate(async (button) => {
    button.click();
    await null;
    return [
      [...document.querySelectorAll(".count")].map((count) => count.textContent).join(),
      document.body.textContent,
    ];
  });
  expect(seen).toEqual([
    "0,0,0,0,0,0,1,0,0,0,0,0",
    expect.not.stringMatching(/Game over|so the game ends|Review game/),
  ]);
  await textOf("#headline").toBe("Game over: your opponent wins 4 to 1.");
});

test("a long turn by the computer can be skipped, and is told briefly", async () => {
  await open(
    "variant=dakon&to-move=north&level=perfect&position=1,0,0,0,0,0,0/0/7,6,5,4,3,2,1/0&sowing=single&view=play",
    MOVING,
  );
  await textOf("#headline").toBe("The computer sows…");
  await button("Skip").click();
  await it.page.locator(".sowing").waitFor({ state: "detached" });
  const isOver = async () => {
    expect(await it.page.locator(".sowing").count()).toBe(0);
    return (await button("Skip").count()) === 0;
  };
  while (!(await isOver())) await it.page.waitForTimeout(20);
  await textOf("#story").toMatch(/^The computer makes \d+ moves for \d+ seeds: pits [\d, ]{8,200}\.$/);
});

test.each(
  [PHONE, SIDEWAYS].flatMap((viewport) =>
    ["edit", "turn", "moves", "play", "review"].map((view) => [viewport.width, view, viewport]),
  ),
)("at a width of %i, %s shows one's own row and store and its buttons at once", async (_width, view, viewport) => {
  await open(`variant=sungka&seeds=2&moves=1,2&at=0&view=${view}`, { viewport });
  await expect.poll(() => it.page.locator("#summary").innerText(), SETTLES).not.toMatch(/Searching|Thinking|Reviewing/);
  for (const part of await it.page.locator(".cell.south, .steps > *").all())
    expect(await isInPlainSight(part)).toBe(true);
});

test("an error is on the screen wherever the page is scrolled to, and names no compass point", async () => {
  await open("view=edit");
  await field(/paste/).fill("#variant=kalah&moves=1,9,9");
  await button("Copy link").click();
  await textOf("#notice").toMatch(/^Move \d cannot be played: .*your opponent/);
  expect(await isInPlainSight(it.page.locator("#notice"))).toBe(true);
  expect(await counts()).toBe("4,4,4,4,4,4,0,4,4,4,4,4,4,0");
});

test("Solve hands the keyboard's focus to the answer", async () => {
  await open("view=edit");
  await button("Solve").press("Enter");
  expect(await it.page.evaluate(() => document.activeElement.id)).toBe("summary");
});
