import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { CHROMIUM, launch } from "./support/browser.js";
import { ROOT, startCli } from "./support/cli.js";

const SUB_PATH = "/some/folder/";
const SETTLES = { timeout: 20_000, interval: 20 };

/** Sends no header but the content types that a browser insists on, and none for WebAssembly. */
function startStaticHost() {
  const types = { "": "text/html", ".css": "text/css", ".svg": "image/svg+xml" };
  const server = createServer(async ({ url }, response) => {
    const file = join(ROOT, "dist", "web", url === SUB_PATH ? "index.html" : basename(url));
    const body = url.startsWith(SUB_PATH) && (await readFile(file).catch(() => null));
    response
      .writeHead(body ? 200 : 404, { "content-type": types[extname(url)] ?? "application/octet-stream" })
      .end(body || "");
  });
  return new Promise((resolve) => {
    server.listen(0, "127.0.0.1", () =>
      resolve({ url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, stop: () => server.close() }),
    );
  });
}

async function startOwnServer() {
  const { child, printed } = startCli("web --port 0");
  return { url: /http:\S+/.exec(await printed(/static host/))[0], stop: () => child.kill() };
}

describe.skipIf(!CHROMIUM).each([
  ["a phone, from a static host", { width: 360, height: 740 }, startStaticHost, "upright"],
  ["a desktop, from mancala-solve web", { width: 1280, height: 800 }, startOwnServer, "across"],
])("the page on %s", (_name, viewport, startHost, usualLayout) => {
  let browser;
  let context;
  let host;
  let page;
  let troubles;

  beforeAll(async () => {
    [browser, host] = await Promise.all([launch(), startHost()]);
    context = await browser.newContext({ viewport, permissions: ["clipboard-read", "clipboard-write"] });
  }, 60_000);
  afterAll(async () => {
    await browser?.close();
    host?.stop();
  });
  afterEach(async () => {
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(viewport.width);
    await page.close();
    expect(troubles).toEqual([]);
  });

  async function open(address = "", reducedMotion = "reduce") {
    troubles = [];
    page = await context.newPage();
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    page.on("request", (request) => request.url().startsWith(host.url) || troubles.push(request.url()));
    await page.emulateMedia({ reducedMotion });
    await page.goto(`${host.url}#${address}`);
  }

  const button = (name) => page.getByRole("button", { name, exact: true });
  const pit = (name) => page.getByRole("button", { name: new RegExp(`^${name},`) });
  const textOf = (selector) => expect.poll(() => page.locator(selector).innerText(), SETTLES);
  const counts = async () => (await page.locator(".count").allTextContents()).join();

  test("finds both lines and steps through one, with the next pit marked", async () => {
    await open();
    await textOf("#shortest-result").toBe("6 moves, 25 seeds");
    await textOf("#max-result").toBe("44 seeds, 26 moves");
    expect((await page.locator("#line button").allTextContents()).join()).toBe("2,1,5,1,2,6");
    expect(await pit("Your pit 2").getAttribute("aria-label")).toBe("Your pit 2, 4 seeds, play this next");
    expect(await page.locator("[hidden]:visible").count()).toBe(0);
    await pit("Your pit 2").click();
    await textOf("#story").toMatch(/^You sow pit 2 \(4 seeds\) in \d laps/);
    await button("Back").click();
    expect(await counts()).toBe("4,4,4,4,4,4,0,4,4,4,4,4,4,0");
    for (let step = 0; step < 6; step++) await page.locator("#line-next").click();
    expect(await pit("Your store").getAttribute("aria-label")).toBe("Your store, 25 seeds");
    await page.getByRole("radio", { name: /Highest score/ }).check();
    await textOf("#line-next").toBe("Play pit 6 (1 of 26)");
  });

  test("shows the sowing seed by seed, unless motion is reduced", async () => {
    await open("variant=kalah&seeds=2&view=moves&hints=off", "no-preference");
    const firstFrame = () =>
      page.evaluate(() => {
        document.querySelector(".playable button").click();
        return [...document.querySelectorAll(".count")].map((count) => count.textContent).join();
      });
    expect(await firstFrame()).toBe("0,2,2,2,2,2,0,2,2,2,2,2,2,0");
    await expect.poll(counts, SETTLES).toBe("0,3,3,2,2,2,0,2,2,2,2,2,2,0");
    await page.emulateMedia({ reducedMotion: "reduce" });
    expect(await firstFrame()).toBe("0,3,3,2,2,2,0,0,3,3,2,2,2,0");
  });

  test("copies in a board by tapping and typing, and picks the game by name", async () => {
    await open();
    await pit("Your pit 1").click();
    await page.getByLabel("Game", { exact: true }).selectOption("Capture (GamePigeon)");
    await page.getByRole("textbox", { name: "Your pit 1" }).click();
    await page.keyboard.type("0 3,0\n2 0 3 14 0 1 3 0 1 7 38\n");
    await page.keyboard.press("Enter");
    expect(await counts()).toBe("0,3,0,2,0,3,14,0,1,3,0,1,7,38");
    await textOf("#headline").toBe("Best: pit 2. Your opponent wins by 22.");
    await textOf("#values").toMatch(
      /Pit 2: your opponent wins by 22 \(proven, best\)\nPit 4: .* 28 \(proven\)\nPit 6: .* 30/,
    );
  });

  test("reads pasted notation, and refuses bad numbers without losing the board", async () => {
    await open("view=edit");
    await page.getByLabel("Or paste a position").fill("<3,1,2,4,5,6,7,8,9>");
    await button("Use").click();
    expect(await counts()).toBe("4,5,6,1,7,8,9,2");
    await page.evaluate(() => navigator.clipboard.writeText("[1, 2] 3 | 4; 5; 6"));
    await page.getByRole("textbox", { name: "Your pit 1" }).press("ControlOrMeta+v");
    expect(await counts()).toBe("1,2,3,4,5,6");
    await page.getByRole("textbox", { name: "Your pit 2" }).pressSequentially("300");
    await textOf("#notice").toMatch(/limit is 255/);
    expect(await counts()).toBe("1,2,3,4,5,6");
  });

  test("Solve takes pasted text, or refuses it", async () => {
    await open("view=edit");
    await page.getByLabel("Or paste a position").fill("1,2,x");
    await button("Solve").click();
    await textOf("#notice").toMatch(/"x"/);
    await page.getByLabel("Or paste a position").fill("1,2,3,0,3,2,1,0");
    await button("Solve").click();
    await textOf("#max-proof").toBe("✓ Proven");
    expect(await counts()).toBe("1,2,3,0,3,2,1,0");
  });

  test("a game of single sowing opens on its best move, and keeps its name through a reload", async () => {
    await open("seeds=2");
    await page.getByLabel("Game", { exact: true }).selectOption("Capture (GamePigeon)");
    await page.reload();
    await textOf("#headline").toBe("Best: pit 5. You win by 6.");
    expect(await page.getByLabel("Game", { exact: true }).inputValue()).toBe("capture");
  });

  test("moves are dropped only when asked, and the browser's Back returns them", async () => {
    const moves = () => new URLSearchParams(page.url().split("#")[1]).get("moves");
    await open("variant=kalah&seeds=3&moves=1,4,1,2,3,6,1,5&view=edit");
    await page.getByRole("textbox", { name: "Your pit 1" }).press("Space");
    await button("Review").click();
    for (let step = 0; step < 7; step++) await button("Back").click();
    await button("Play").click();
    await textOf("#detail").toBe("Playing on replaces the game's last 7 moves.");
    expect(moves()).toBe("1,4,1,2,3,6,1,5");
    await button("Play on").click();
    await textOf("#headline").toBe("Your move.");
    await page.goBack();
    await textOf("#detail").toBe("Playing on replaces the game's last 7 moves.");
  });

  test("changes size and layout", async () => {
    await open();
    await page.getByLabel("Game", { exact: true }).selectOption("Dakon");
    expect(await counts()).toBe("7,7,7,7,7,7,7,0,7,7,7,7,7,7,7,0");
    await page.getByLabel("Pits a side").selectOption("15");
    await page.getByLabel("Seeds a pit").selectOption("1");
    await textOf("#max-proof").toBe("✓ Proven");
    for (const layout of [usualLayout, usualLayout === "upright" ? "across" : "upright"]) {
      const names = ["Your pit 1", "Your pit 2", "Your store", "Your opponent's pit 15"];
      const [first, second, store, facing] = await Promise.all(names.map((name) => pit(name).boundingBox()));
      const [along, beside, side] = layout === "upright" ? ["y", "x", 1] : ["x", "y", -1];
      expect(first[along] < second[along] && second[along] < store[along]).toBe(true);
      expect([facing[along], Math.sign(facing[beside] - first[beside])]).toEqual([first[along], side]);
      await page.locator("#turn-board").click();
    }
  });

  test("tells estimates from proofs, and drops the old search when the board changes", async () => {
    await open("variant=kalah&pits=8&seeds=8&view=moves");
    await textOf("#detail").toMatch(/≈ Estimate, \d+ moves deep; still thinking/);
    const shallow = await page.locator("#detail").innerText();
    await textOf("#detail").not.toBe(shallow);
    expect(await page.locator(".badge.estimated").count()).toBe(8);
    expect(await page.locator("#values").innerText()).not.toMatch(/wins?\b/);
    await page.getByLabel("Pits a side").selectOption("1");
    // The old search has 30 seconds, which is longer than this waits.
    await textOf("#detail").toMatch(/^✓ Proven/);
  });

  test("moves for both sides by keyboard, undoes, redoes, hides hints and survives a reload", async () => {
    await open("variant=kalah&seeds=2&view=moves");
    await textOf("#headline").toBe("Best: pit 5. You win by 6.");
    await pit("Your pit 1").focus();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await pit("Your opponent's pit 1").press("Space");
    const afterTwo = await counts();
    expect(afterTwo).toBe("2,0,3,3,2,2,0,0,3,3,2,2,2,0");
    await button("Undo").click();
    await page.getByLabel("Hints").uncheck();
    await button("Copy link").click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(page.url());
    await page.reload();
    await textOf("#headline").toBe("Your opponent's move.");
    expect(await page.locator("#values li").count()).toBe(0);
    await button("Redo").click();
    expect(await counts()).toBe(afterTwo);
  });

  test("plays the computer to the end, and reviews the game", async () => {
    await open("variant=kalah&pits=4&seeds=2&view=play");
    await page.getByLabel("Level").selectOption("Perfect");
    await page.getByLabel("First").selectOption("Computer");
    await button("New game").click();
    const [playable, review] = [page.locator(".playable button").first(), button("Review game")];
    for (await playable.or(review).waitFor(); !(await review.isVisible()); await playable.or(review).waitFor())
      await playable.click();
    await textOf("#headline").toMatch(/^Game over: the computer wins/);
    await review.click();
    await textOf("#detail").toMatch(/^✓ Proven/);
    expect(await page.getByRole("img", { name: /Graph of your lead/ }).isVisible()).toBe(true);
    expect(await page.locator("#mistakes").innerText()).not.toContain("opponent played");
  });

  test("a review marks the mistake and goes to it", async () => {
    await open("variant=kalah&pits=4&seeds=3&moves=1,1&view=review");
    await page
      .getByRole("button", { name: /^Move 1: you played pit 1, giving away \d+; pit 2 was best\. Win → loss/ })
      .click();
    expect(await counts()).toBe("3,3,3,3,0,3,3,3,3,0");
    expect(await pit("Your pit 2").getAttribute("aria-label")).toContain("best");
  });

  test.each(["position=<img src=x onerror=alert(1)>", "variant=<b>x</b>", "moves=9", "%E0%A4%A", "to-move=up"])(
    "a broken address gives a message and a usable board: %s",
    async (address) => {
      await open(address);
      await textOf("#notice").toMatch(/^This link could not be opened: /);
      expect(await page.locator("#notice *").count()).toBe(0);
      await textOf("#shortest-result").toBe("6 moves, 25 seeds");
    },
  );
});
