// Playwright drives only its own build of Firefox, so the system's is driven by Puppeteer.

import { launch } from "puppeteer-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { findBrowser } from "../../support/browser.js";
import { ownServer, PHONE, SETTLES, staticHost } from "../../support/page.js";

let browser;
let page;

beforeAll(async () => {
  browser = await launch({ browser: "firefox", executablePath: findBrowser("FIREFOX", "firefox-esr", "firefox") });
}, 60_000);
afterAll(() => browser?.close());

const textsOf = (selector) => page.$$eval(selector, (all) => all.map(({ textContent }) => textContent).join());
const shown = (selector) => expect.poll(() => textsOf(selector), SETTLES);
const press = (name) => page.locator(`::-p-xpath(//button[.="${name}"])`).click();

describe.each([
  ["a static host", staticHost, PHONE],
  ["mancala-solve web", ownServer, { width: 1280, height: 800 }],
])("Firefox, from %s,", (_name, startHost, viewport) => {
  async function open(address) {
    const host = await startHost();
    const faults = [];
    page = await browser.newPage();
    page.on("pageerror", (error) => faults.push(error.message));
    onTestFinished(async () => {
      await page.close();
      host.stop();
      expect(faults).toEqual([]);
    });
    await page.setViewport(viewport);
    await page.goto(`${host.url}#${address}`);
    return host;
  }

  test("follows a line through a reload, and goes on offline", async () => {
    const host = await open("variant=dakon&goal=max");
    await shown("#max-proof").toBe("✓ Proven");
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(startHost === ownServer);
    await page.click("#line-next");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    host.stop();
    await page.reload();
    await shown("#line-next").toMatch(/\(2 of \d+\)$/);
    await shown("#max-proof").toBe("✓ Proven");
  });

  test("has the book, and solves a board that is typed in", async () => {
    await open("variant=capture&view=moves");
    await shown("#headline").toBe("Best: pit 3. You win by 8.");
    await press("Edit");
    await page.click("#cell-0");
    await page.keyboard.type("0, 3, 0, 2, 0, 3 / 14 / 0 1 3 0 1 7 38\n\n");
    await press("Solve it as it is");
    await shown("#headline").toBe("Best: pit 2. Your opponent wins by 22.");
    await page.evaluate(() => history.back());
    await shown("#headline").toMatch(/^Tap a pit and type/);
    await shown(".count").toBe("0,3,0,2,0,3,14,0,1,3,0,1,7,38");
  });

  test("leads with the best turn for the game, and brings a game back", async () => {
    await open("variant=avalanche&position=3,2,5,1,3,1/0/3,2,5,1,3,1/0&view=turn");
    await shown("#max-proof").toMatch(/^Costs 8 seeds/);
    await page.click("#line-next");
    for (const name of ["New game", "You start", "Recent games"]) await press(name);
    await page.locator("#recent button").click();
    await shown("#moves").toMatch(/^1\. You6/);
  });

  test("plays the computer to the end, and reviews the game", async () => {
    await open("variant=kalah&pits=3&seeds=2&to-move=north&level=perfect&view=play");
    const tapOn = () => page.evaluate(() => document.querySelector(".playable button")?.click());
    await expect
      .poll(() => tapOn().then(() => textsOf("#headline")), { timeout: 40_000 })
      .toMatch(/^Game over: the computer/);
    await press("Review game");
    await shown("#detail").toMatch(/^✓ Proven/);
  });
});
