import { expect, onTestFinished, test } from "vitest";
import { keptBooks, ownServer, SETTLES, staticHost, visitor } from "../../support/page.js";

const it = visitor({ serviceWorkers: "allow" });
const { open, pit, textOf, board } = it;

const GAME = "variant=kalah&seeds=2&moves=5&view=analyse";
const REACHED = "2,2,2,2,0,3,1,2,2,2,2,2,2,0";

async function openAndInstall(address) {
  await open(address);
  await it.page.waitForFunction(() => navigator.serviceWorker.controller);
}

test("it can be installed, and opens from the home screen on the last game", async () => {
  await openAndInstall("variant=kalah&seeds=2&view=analyse");
  const devTools = await it.page.context().newCDPSession(it.page);
  const { installabilityErrors } = await devTools.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  await pit("Your pit 5").click();
  const { data } = await devTools.send("Page.getAppManifest");
  await it.page.goto(new URL(JSON.parse(data).start_url, it.host.url).href);
  await board().toBe(REACHED);
});

test("a new version is taken up by a reload, with the game as it was, and is kept only once all of it is there", async () => {
  await openAndInstall(GAME);
  const [, version] = /data-version="(\w+)"/.exec(await it.page.content());
  const upload = (isWhole) => (name, body) =>
    /^(index|service)/.test(name)
      ? String(body).replaceAll(version, "next")
      : name.startsWith("worker-") && !isWhole
        ? body.subarray(0, 1000)
        : body;
  const update = async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (installing && !/activated|redundant/.test(installing.state))
      await new Promise((resolve) => setTimeout(resolve, 20));
    return (
      await (
        await caches.match("index.html", { cacheName: (await caches.keys()).find((name) => name.endsWith(" next")) })
      )?.text()
    )?.includes('"next"');
  };
  it.host.alter = upload(false);
  expect(await it.page.evaluate(update)).toBeFalsy();
  it.host.alter = upload(true);
  expect(await it.page.evaluate(update)).toBe(true);
  await it.page.reload();
  expect(await it.page.content()).toContain('data-version="next"');
  await board().toBe(REACHED);
});

test("on a host with no directory index, one visit is enough to prove Kalah's opening offline from the home screen", async () => {
  const usual = it.host;
  it.host = await staticHost({ index: "missing" });
  onTestFinished(() => {
    it.host = usual;
  });
  await open("variant=avalanche&pits=3", { mark: "index.html#" });
  await it.page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  const { data } = await (await it.page.context().newCDPSession(it.page)).send("Page.getAppManifest");
  it.host.stop();
  await it.page.goto(new URL(JSON.parse(data).start_url, it.host.url).href);
  await it.newGame({ Game: "standard" });
  // Without the book, one thread would take longer than this waits.
  await expect.poll(() => it.page.locator("#proof").innerText(), { timeout: 5000 }).toBe("✓ Proven");
});

test("the kept copy opens when the host answers 404", async () => {
  await openAndInstall(GAME);
  it.host.alter = () => undefined;
  await it.page.reload();
  await board().toBe(REACHED);
});

test("tables are kept between visits, and a damaged one is not believed", async () => {
  await open("variant=kalah&position=2,3,1,2,3,2/11/2,3,1,2,3,2/11&view=analyse");
  await textOf("#proof").toBe("✓ Proven");
  await it.values().not.toMatch(/≈/);
  const values = (await it.page.locator(".badge").allTextContents()).join();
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
  await it.values().toBe(values);
});

test("after one visit it works with no server, on boards that it has not seen", async () => {
  await openAndInstall(GAME);
  it.host.stop();
  await it.page.reload();
  await board().toBe(REACHED);
  await it.newGame({ "Seeds a pit": "3" });
  await textOf("#headline").toMatch(/^Play pit 5.* You win by 2\.$/);
  await it.newGame({ "Seeds a pit": "1", "Pits a side": "8" });
  await textOf("#proof").toBe("✓ Proven");
  it.host = await staticHost();
});

test.each([
  ["a static host", "before", staticHost],
  ["its own server", "before", ownServer],
  ["a static host", "after", staticHost],
])("a proof from %s that is used %s the page is installed is kept, and no other", async (_name, when, startHost) => {
  const [sixSeeds, proven] = ["variant=kalah&seeds=6&view=analyse", "Play pit 1, then 3. You win by 4."];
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
  await textOf("#proof").toBe("✓ Proven");
  await it.page.evaluate(() => dispatchEvent(new Event("release")));
  await it.page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  await it.page.goto(`${it.host.url}#${sixSeeds}`);
  await textOf("#headline").toBe(proven);
  await expect.poll(() => it.page.evaluate(keptBooks), SETTLES).toEqual([expect.stringMatching(/both-owner.*72seeds/)]);
  it.host.stop();
  await it.page.reload();
  await textOf("#headline").toBe(proven);
});

test("a host that begins to send the isolation headers still works for a visitor who has been before", async () => {
  await openAndInstall(GAME);
  await textOf("#proof").toBe("✓ Proven");
  it.host.isIsolated = true;
  onTestFinished(() => {
    it.host.isIsolated = false;
  });
  await it.page.reload();
  expect(await it.page.evaluate(() => crossOriginIsolated)).toBe(true);
  await textOf("#proof").toBe("✓ Proven");
});
