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
  await it.startGame("Opponent starts");
  await textOf("#headline").toBe("Their best: pit 5. Your opponent wins by 6.");
});

test("house rules are chosen in plain words, and keep a game that they do not change", async () => {
  await open("variant=avalanche&position=0,1/5/9,0/0&moves=2&view=moves");
  await textOf("#headline").toBe("Game over: you win 6 to 0.");
  await textOf("#events").toBe("Move 1: the 9 seeds left in the pits did not count.");
  await choose("Game", "My own rules");
  await choose("Seeds left at the end", "Go to the player whose side they are on");
  await button("Done").click();
  await textOf("#headline").toBe("Game over: your opponent wins 9 to 6.");
});

test.each(["Sungka or Congkak", "Mangala"])("%s can be solved", async (name) => {
  await open("position=2,1,2/0/2,2,2/0&view=moves");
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

test("a long turn by the computer can be skipped", async () => {
  await open(
    "variant=dakon&to-move=north&level=perfect&position=1,0,0,0,0,0,0/0/7,6,5,4,3,2,1/0&sowing=single&view=play",
    MOVING,
  );
  await textOf("#headline").toBe("The computer sows…");
  await button("Skip").click();
  await it.page.locator(".sowing").waitFor({ state: "detached" });
  const isOver = async () => {
    expect(await it.page.locator(".sowing").count()).toBe(0);
    return it.page.locator(".steps .primary").evaluate((it) => it.textContent !== "Skip" || it.ariaDisabled === "true");
  };
  while (!(await isOver())) await it.page.waitForTimeout(20);
  await textOf("#moves").toMatch(/1\. Computer(\s+\d){4}/);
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
  await field(/paste/i).fill("#variant=kalah&moves=1,9,9");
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

test.each([
  [
    "a pass",
    "variant=sungka&position=0,0,0,0,0,0,1/45/1,0,0,1,0,1,0/49&view=play",
    7,
    /^Move \d: you had no seeds, and passed\./,
  ],
  [
    "a pass on Moves",
    "variant=sungka&position=0,0,0,0,0,0,1/45/1,0,0,1,0,1,0/49&view=moves",
    7,
    /you had no seeds, and passed/,
  ],
  ["a capture", "variant=kalah&position=1,0,2/0/1,4,1/0&view=moves", 1, /^Move 1: you captured 5 seeds\.$/],
  [
    "the sweep",
    "variant=kalah&position=0,0,1/22/4,4,5/12&view=play",
    3,
    /^Move 1: the computer swept up the last 13 seeds\.$/,
  ],
])("%s is told by the board, and stays", async (_name, address, number, words) => {
  await open(address);
  await pit(`Your pit ${number}`).click();
  await textOf("#headline").not.toMatch(/The computer (is|sows)/);
  await textOf("#events").toMatch(words);
  expect(await isInPlainSight(it.page.locator("#events"))).toBe(true);
});

test.each([
  ["variant=sungka&position=0,0/3/1,1/3", /^At the start: you had no seeds, and passed\.$/],
  ["variant=kalah&position=0,0/3/1,1/3", /^At the start: your opponent swept up the last 2 seeds\.$/],
  ["variant=avalanche&position=1,1/30/1,1/3", /^The game is decided: you win\.$/],
])("a link to %s tells what its board does not show", async (address, words) => {
  await open(`${address}&view=turn`);
  await textOf("#events").toMatch(words);
  await textOf("#summary").not.toMatch(/Shortest win/);
});

test("Best turn's answer is given to a screen reader", async () => {
  await open();
  await expect
    .poll(() => it.page.getByRole("status").textContent(), SETTLES)
    .toBe("shortest win: 6 moves, 25 seeds. ✓ Proven. Pits 2, 1, 5, 1, 2, 6.");
});

/** The texts and hollows that stick out of the screen, or lie over each other. */
function clashes() {
  const parts = [...document.querySelectorAll("nav button, .game > *, .owner span, .badge:not(:empty), .cell")];
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  return parts
    .filter(
      (_, at) =>
        boxes[at].left < 0 || boxes[at].right > innerWidth || boxes.slice(0, at).some((box) => overlap(box, boxes[at])),
    )
    .map(({ className, textContent }) => `${className} ${textContent}`);
}

test.each([
  ["320 px", "seeds=2&moves=1", { width: 320, height: 568 }, "16px"],
  ["large text", "seeds=2&moves=1", PHONE, "24px"],
  ["a wide board", "pits=15&seeds=12", SIDEWAYS, "16px"],
  ["a wide board on a desktop", "pits=15&seeds=12&mirror=on", { width: 1000, height: 700 }, "16px"],
])("with %s nothing is cut or overlaps", async (_name, address, viewport, size) => {
  await open(`variant=kalah&${address}&view=moves`, { viewport });
  await it.page.evaluate((size) => document.documentElement.style.setProperty("font-size", size), size);
  await it.page.locator("#values").waitFor();
  expect(await it.page.evaluate(clashes)).toEqual([]);
});

test("on ten pits the step button and New game are in sight, and the next move is two keys away", async () => {
  await open("variant=avalanche&pits=10&seeds=2&view=turn");
  await it.page.locator("#line-next").waitFor();
  for (const part of [it.page.locator("#line-next"), button("New game"), pit("Your store")])
    expect(await isInPlainSight(part)).toBe(true);
  for (const key of ["Tab", "Enter"]) await it.page.keyboard.press(key);
  expect(await it.page.evaluate(() => document.activeElement.id)).toBe("line-next");
});

test("a number pad alone can fill the board", async () => {
  await open("pits=2&view=edit");
  await field("Your pit 1").click();
  for (const count of [1, 2, 3, 14, 5, 6]) {
    await it.page.keyboard.type(String(count));
    await button("Next").click();
  }
  expect(await counts()).toBe("1,2,3,14,5,6");
});

test("the mirrored board runs clockwise", async () => {
  await open("variant=congkak&layout=across&view=edit");
  await button("Sow clockwise").click();
  const [first, store] = await Promise.all(["Your pit 1", "Your store"].map((name) => field(name).boundingBox()));
  expect([store.x < first.x, await inAddress("mirror")]).toEqual([true, "on"]);
});
