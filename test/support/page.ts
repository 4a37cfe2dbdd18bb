// Drives the built page as a person would.

import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launch, serveFolder } from "./browser.js";
import { ROOT, startCli } from "./cli.js";

export const PHONE = { width: 360, height: 640 };
export const SETTLES = { timeout: 20_000, interval: 20 };

export function staticHost(options?) {
  return serveFolder(join(ROOT, "dist", "web"), options);
}

export async function ownServer() {
  const { child, printed } = startCli("web --port 0");
  return { url: /http:\S+/.exec(await printed(/static host/))[0], stop: () => child.kill() };
}

/** Runs in the page. Lists the books in its offline copy, except that of Kalah(6,4), which is always there. */
export async function keptBooks() {
  const kept = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  return kept.flat().flatMap(({ url }) => /book-(?!single-both-owner-6pits-48).*/.exec(url) ?? []);
}

/** Each test gets a visitor who has never been before. An error in the page, or a sideways scroll, fails it. */
export function visitor({ startHost = staticHost, viewport = PHONE, ...settings } = {}) {
  let browser;
  let faults;
  const it = {
    host: undefined,
    page: undefined,
    async open(address = "", { before, mark = "#", ...options } = {}) {
      const usual = {
        permissions: ["clipboard-read", "clipboard-write"],
        serviceWorkers: "block",
        reducedMotion: "reduce",
      };
      const context = await browser.newContext({ viewport, ...usual, ...settings, ...options });
      it.page = await context.newPage();
      faults = [];
      it.page.setDefaultTimeout(SETTLES.timeout);
      it.page.on("pageerror", (error) => faults.push(error.message));
      it.page.on("console", (message) => /Content.Security/i.test(message.text()) && faults.push(message.text()));
      it.page.on(
        "request",
        (request) => request.url().includes(new URL(it.host.url).host) || faults.push(request.url()),
      );
      await before?.(it.page);
      await it.page.goto(`${it.host.url}${mark}${address}`);
      await it.page.locator("main").waitFor();
    },
    button: (name) => it.page.getByRole("button", { name, exact: true }),
    pit: (name) => it.page.getByRole("button", { name: new RegExp(`^${name},`) }),
    field: (name) => it.page.getByRole("textbox", { name }),
    choose: (label, option) => it.page.getByRole("combobox", { name: label, exact: true }).selectOption(option),
    /** By keyboard, which is never taken for a double tap. */
    async press(...names) {
      for (const name of names) await it.button(name).press("Enter");
    },
    primary: () => it.page.locator("#primary"),
    /** Opens "New game", makes these choices, and presses these buttons. */
    async newGame(choices = {}, ...buttons) {
      await it.page.locator("#game").press("Enter");
      for (const [label, option] of Object.entries(choices)) await it.choose(label, option);
      await it.press(...(buttons.length > 0 ? buttons : ["Start"]));
    },
    async recentGames() {
      await it.press("Menu", "Recent games");
      return it.page.locator("#recent li");
    },
    /** The values beside the pits, from pit 1. */
    values: () => expect.poll(async () => (await it.page.locator(".badge").allTextContents()).join(), SETTLES),
    textOf: (selector) => expect.poll(() => it.page.locator(selector).innerText(), SETTLES),
    counts: async () => (await it.page.locator(".count").allTextContents()).join(),
    board: () => expect.poll(it.counts, SETTLES),
    inAddress: (name) => it.page.evaluate((name) => new URLSearchParams(location.hash.slice(1)).get(name), name),
    async playToEnd() {
      const [playable, review] = [it.page.locator(".playable button").first(), it.button("Review game")];
      for (await playable.or(review).waitFor(); !(await review.isVisible()); await playable.or(review).waitFor()) {
        await playable.press("Enter");
      }
    },
  };

  beforeAll(async () => {
    [browser, it.host] = await Promise.all([launch(), startHost()]);
  }, 60_000);
  afterAll(async () => {
    await browser?.close();
    it.host?.stop();
  });
  afterEach(async () => {
    const overflow = await it.page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    await it.page.context().close();
    it.host.alter = (_name, body) => body;
    expect([faults, Math.max(0, overflow)]).toEqual([[], 0]);
  });
  return it;
}
