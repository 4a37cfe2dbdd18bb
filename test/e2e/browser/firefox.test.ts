// Playwright drives only its own build of Firefox, so the system's is driven by Puppeteer.

import { launch } from "puppeteer-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { findBrowser } from "../../support/browser.js";
import { keptBooks, ownServer, PHONE, SETTLES, staticHost } from "../../support/page.js";

let browser;
let page;

beforeAll(async () => {
  // Under WebDriver BiDi, Firefox can deadlock when a worker starts a worker. With one core the solver starts none.
  const extraPrefsFirefox = { "dom.maxHardwareConcurrency": 1 };
  const executablePath = findBrowser("FIREFOX", "firefox-esr", "firefox");
  browser = await launch({ browser: "firefox", executablePath, extraPrefsFirefox });
}, 60_000);
afterAll(() => browser?.close());

const textsOf = (selector) => page.$$eval(selector, (all) => all.map(({ textContent }) => textContent).join());
const shown = (selector) => expect.poll(() => textsOf(selector), SETTLES);
/** By keyboard, which is never taken for a double tap. */
async function press(name) {
  await (await page.waitForSelector(`::-p-xpath(//button[.="${name}"])`)).press("Enter");
}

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
    const host = await open("variant=relay&goal=max");
    await shown("#primary").toMatch(/^Play pit 6 · 1\sof\s26$/);
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(startHost === ownServer);
    await page.click("#primary");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    // The book arrives after the first answer. Firefox reports a page error if the host stops before it is kept.
    await expect.poll(() => page.evaluate(keptBooks), SETTLES).toEqual([expect.stringMatching(/^book-relay/)]);
    host.stop();
    await page.reload();
    await shown("#primary").toMatch(/^Play pit 3 · 2\sof\s26$/);
  });

  test("has the book, solves a board that is typed in, and goes back to the game before", async () => {
    await open("variant=capture&moves=3&view=analyse");
    await shown("#headline").toBe("Play pit 6. You win by 8.");
    await press("Edit");
    await page.focus("#cell-0");
    await page.keyboard.type("0, 3, 0, 2, 0, 3 / 14 / 0 1 3 0 1 7 38\n\n");
    await shown("#headline").toBe("Your best is pit 2, but your opponent wins by 22.");
    await page.evaluate(() => history.back());
    await shown(".count").toBe("4,4,0,5,5,5,1,4,4,4,4,4,4,0");
  });

  test("plays the computer to the end, and reviews the game", async () => {
    await open("variant=kalah&pits=3&seeds=2&to-move=north&level=perfect&view=play");
    const tapOn = () => page.evaluate(() => document.querySelector(".playable button")?.click());
    await expect
      .poll(() => tapOn().then(() => textsOf("#headline")), { timeout: 40_000 })
      .toMatch(/^Game over: the computer/);
    await press("Review game");
    await shown("#summary-proof").toBe("✓ Proven");
  });
});
