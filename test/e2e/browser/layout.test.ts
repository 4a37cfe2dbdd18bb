import { expect, test } from "vitest";
import { PHONE, visitor } from "../../support/page.js";

const it = visitor({ reducedMotion: "no-preference" });
const { open, press, pit, textOf, inAddress } = it;

const SCREENS = [
  { width: 320, height: 568 },
  PHONE,
  { width: 844, height: 390 },
  { width: 768, height: 1024 },
  { width: 1440, height: 900 },
];
const VIEWS = ["analyse", "review", "quiz", "play", "edit"];

/** Notes every arrangement of the pits and the toolbar that is ever drawn. */
function watchPlaces() {
  const boxOf = (part) => Object.values(part.getBoundingClientRect().toJSON()).map(Math.round);
  const look = () =>
    window.places.add([...document.querySelectorAll(".cell, #toolbar > *, header .toggle")].map(boxOf).join(" "));
  window.places = new Set();
  const everything = { subtree: true, childList: true, characterData: true, attributes: true };
  new MutationObserver(look).observe(document.body, everything);
  look();
}

/** The parts that leave the screen, lie over each other, or hold more than they show. Only the panel and the moves may scroll. */
function clashes() {
  const parts = [
    ...document.querySelectorAll("header button, .badge, .cell, #strip .choices > *, #panel, #toolbar > *"),
  ];
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const isOff = ({ left, right, top, bottom }) =>
    left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5;
  const isCut = (part) =>
    !part.matches(".cell, .select") &&
    (part.scrollWidth > part.clientWidth + 1 || (part.id !== "panel" && part.scrollHeight > part.clientHeight + 1));
  return parts
    .filter((part, at) => isOff(boxes[at]) || isCut(part) || boxes.slice(0, at).some((box) => overlap(box, boxes[at])))
    .map(({ className, textContent }) => `${className} ${textContent}`);
}

test.each([
  ["analyse", "variant=avalanche&pits=4&seeds=3", PHONE],
  ["analyse", "variant=kalah&seeds=2&pie=move", SCREENS[4]],
  ["play", "variant=sungka&pits=3&seeds=2&advice=on", SCREENS[2]],
])("on %s, through a whole game of %s, its review and Edit, no pit or button moves", async (view, game, viewport) => {
  await open(`${game}&view=${view}`, { viewport });
  await it.page.evaluate(watchPlaces);
  const next = it.page.locator(".playable button").first();
  for (let step = 0; await it.page.locator(".to-move").count(); step++) {
    if (await next.count()) await next.press("Enter", { timeout: 500 }).catch(() => {});
    await it.page.waitForTimeout(step % 4 === 0 ? 250 : 30);
  }
  await press("Analyse", "Costliest mistake", "Back", "Edit", "Clear", "Cancel", "Play");
  expect(await it.page.evaluate(() => window.places.size)).toBe(1);
});

test.each(SCREENS)(
  "at %o nothing is cut off or overlaps, on any screen, with usual and large text",
  async (viewport) => {
    await open("", { viewport });
    for (const game of [
      "variant=sungka&seeds=2&pie=turn&moves=1,2&at=1",
      "variant=kalah&pits=15&seeds=12&moves=1&mirror=on",
    ]) {
      for (const view of VIEWS) {
        await it.page.goto(`${it.host.url}#${game}&advice=on&paused=on&view=${view}`);
        await expect.poll(() => inAddress("check")).not.toBeNull();
        if (view === "analyse") await it.page.locator(".badge").first().waitFor();
        for (const size of ["16px", "24px"]) {
          await it.page.evaluate((size) => document.documentElement.style.setProperty("font-size", size), size);
          expect(await it.page.evaluate(clashes), `${game} ${view} ${size}`).toEqual([]);
        }
      }
    }
  },
);

test.each([
  [
    "a pass",
    "variant=sungka&position=0,0,0,0,0,0,1/45/1,0,0,1,0,1,0/49&view=play",
    7,
    /You had no seeds, and passed\./,
  ],
  [
    "a pass in Analyse",
    "variant=sungka&position=0,0,0,0,0,0,1/45/1,0,0,1,0,1,0/49&view=analyse",
    7,
    /^You had no seeds, and passed\.$/,
  ],
  ["a capture", "variant=kalah&position=1,0,2/0/1,4,1/0&view=analyse", 1, /^You captured 5 seeds\.$/],
  ["the sweep", "variant=kalah&position=0,0,1/22/4,4,5/12&view=play", 3, /^The computer swept up the last 13 seeds\.$/],
  [
    "seeds that do not count",
    "variant=avalanche&position=0,1/5/9,0/0&view=analyse",
    2,
    /^The 9 seeds left in the pits did not count\.$/,
  ],
])("%s is told, in plain sight", async (_name, address, number, words) => {
  await open(address, { reducedMotion: "reduce" });
  await pit(`Your pit ${number}`).click();
  await textOf("#headline").not.toMatch(/The computer (is|sows)|Thinking/);
  await textOf("#events").toMatch(words);
  const [events, panel] = await Promise.all(["#events", "#panel"].map((part) => it.page.locator(part).boundingBox()));
  expect(events.y + events.height).toBeLessThanOrEqual(panel.y + panel.height);
});

test.each([
  ["variant=sungka&position=0,0/3/1,1/3", "You had no seeds, and passed."],
  ["variant=kalah&position=0,0/3/1,1/3", "Your opponent swept up the last 2 seeds."],
])("a link to %s tells what its board does not show", async (address, words) => {
  await open(`${address}&view=analyse`);
  await textOf("#events").toBe(words);
});
