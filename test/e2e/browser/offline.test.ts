import { expect, onTestFinished, test } from "vitest";
import { ownServer, SETTLES, staticHost, visitor } from "../../support/page.js";

const it = visitor({ serviceWorkers: "allow" });
const { open, pit, textOf, board } = it;

const GAME = "variant=kalah&seeds=2&moves=5&view=moves";
const REACHED = "2,2,2,2,0,3,1,2,2,2,2,2,2,0";

const cacheNames = () => it.page.evaluate(() => caches.keys());

async function openAndInstall(address) {
  await open(address);
  await it.page.waitForFunction(() => navigator.serviceWorker.controller);
}

test("it can be installed, and opens from the home screen on the last game", async () => {
  await openAndInstall("variant=kalah&seeds=2&view=moves");
  const devTools = await it.page.context().newCDPSession(it.page);
  const { installabilityErrors } = await devTools.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  await pit("Your pit 5").click();
  const { data } = await devTools.send("Page.getAppManifest");
  await it.page.goto(new URL(JSON.parse(data).start_url, it.host.url).href);
  await board().toBe(REACHED);
});

test("a new version is taken up by a reload, with the game as it was", async () => {
  await openAndInstall(GAME);
  const [, version] = /\?v=(\w+)/.exec(await it.page.content());
  it.host.alter = (name, body) =>
    name.endsWith(".png") ? body : String(body).replaceAll(version, "next").replaceAll("Best turn", "Newest turn");
  await it.page.reload();
  await textOf("nav").toMatch(/Newest turn/);
  await board().toBe(REACHED);
  await it.page.evaluate(async () => (await navigator.serviceWorker.ready).update());
  await expect.poll(cacheNames, SETTLES).toContainEqual(expect.stringMatching(/ next$/));
});

test("the kept copy opens when the host answers 404", async () => {
  await openAndInstall(GAME);
  it.host.alter = () => undefined;
  await it.page.reload();
  await board().toBe(REACHED);
});

test("tables are kept between visits, and a damaged one is not believed", async () => {
  await open("variant=kalah&position=2,3,1,2,3,2/11/2,3,1,2,3,2/11&view=moves");
  await textOf("#detail").toMatch(/^✓ Proven/);
  const values = await it.page.locator("#values").innerText();
  const damageAll = async () => {
    const cache = await caches.open("mancala-solve-tables-v1");
    const requests = await cache.keys();
    for (const request of requests) {
      const response = await cache.match(request);
      await cache.put(request, new Response(new Uint8Array((await response.blob()).size), response));
    }
    return requests.length;
  };
  await expect.poll(() => it.page.evaluate(damageAll), SETTLES).toBeGreaterThan(0);
  await it.page.reload();
  await textOf("#values").toBe(values);
});

test("after one visit it works with no server, on boards that it has not seen", async () => {
  await openAndInstall(GAME);
  it.host.stop();
  await it.page.reload();
  await board().toBe(REACHED);
  // Its book was never fetched, so it must be small enough to solve in the page's time on any machine.
  await it.resize("Seeds a pit", "3");
  await textOf("#headline").toBe("Best: pit 5. You win by 2.");
  await it.resize("Seeds a pit", "1");
  await it.resize("Pits a side", "8");
  await textOf("#detail").toMatch(/^✓ Proven/);
  it.host = await staticHost();
});

test.each([
  ["a static host", "before", staticHost],
  ["its own server", "before", ownServer],
  ["a static host", "after", staticHost],
])("a proof from %s that is used %s the page is installed is kept, and no other", async (_name, when, startHost) => {
  const [sixSeeds, proven] = ["variant=kalah&seeds=6&view=moves", "Best: pit 1. You win by 4."];
  const holdBack = () => {
    const register = navigator.serviceWorker.register.bind(navigator.serviceWorker);
    const released = new Promise((resolve) => addEventListener("release", resolve));
    navigator.serviceWorker.register = (name) => released.then(() => register(name));
  };
  const usual = it.host;
  it.host = await startHost();
  onTestFinished(() => {
    it.host.stop();
    it.host = usual;
  });
  await open(when === "before" ? sixSeeds : GAME, { before: (page) => page.addInitScript(holdBack) });
  await textOf("#detail").toMatch(/^✓ Proven/);
  await it.page.evaluate(() => dispatchEvent(new Event("release")));
  await it.page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  await it.page.goto(`${it.host.url}#${sixSeeds}`);
  await textOf("#headline").toBe(proven);
  const keptBooks = async () => {
    const kept = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return kept.flat().flatMap(({ url }) => /(?:book|proof)-.*/.exec(url) ?? []);
  };
  await expect.poll(() => it.page.evaluate(keptBooks), SETTLES).toEqual([expect.stringMatching(/both-owner.*72seeds/)]);
  it.host.stop();
  await it.page.reload();
  await textOf("#headline").toBe(proven);
});
