import { request } from "node:http";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { pageBytes } from "../support/browser.js";
import { cli, ROOT, startCli } from "../support/cli.js";

const server = startCli("web --port 0");
const [, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(await server.printed(/static host/));
afterAll(() => server.child.kill());

/** Not fetch, which would tidy the path before sending it. */
function get(path, method = "GET", host = "127.0.0.1", at = port) {
  return new Promise((resolve, reject) => {
    const sent = request({ host, port: at, path, method }, (response) => resolve(response.resume()));
    sent.on("error", reject).end();
  });
}

test("it serves the page", async () => {
  expect(await get("/?from=link")).toMatchObject({
    statusCode: 200,
    headers: { "content-type": "text/html; charset=utf-8" },
  });
  expect((await get("/service-worker.js?v=1")).headers["cross-origin-embedder-policy"]).toBe("require-corp");
  expect((await get("/", "POST")).statusCode).toBe(405);
});

test.each(["/../cli.js", "/%2e%2e/cli.js", "/..%5ccli.js", "//cli.js", "/../../package.json", "/%"])(
  "it does not serve %s",
  async (path) => {
    expect((await get(path)).statusCode).toBe(404);
  },
);

test("a port in use is refused in one line", async () => {
  expect(await cli(`web --port ${port}`)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^[^\n]*is in use[^\n]*\n$/),
  });
});

test("the whole page, the books aside, is under 150 KB compressed", () => {
  const bytes = pageBytes(join(ROOT, "dist"));
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(150_000);
});

test("it listens on the loopback address alone, unless --host is given", async () => {
  const addresses = Object.values(networkInterfaces())
    .flat()
    .filter(({ family, internal }) => family === "IPv4" && !internal);
  const open = startCli("web --port 0 --host");
  onTestFinished(() => open.child.kill());
  const urls = (await open.printed(/static host/)).match(/http:\S+/g);
  expect(urls.map((url) => new URL(url).hostname)).toEqual(["127.0.0.1", ...addresses.map(({ address }) => address)]);
  for (const url of urls) {
    const { hostname, port: openPort } = new URL(url);
    expect((await get("/", "GET", hostname, openPort)).statusCode).toBe(200);
    if (hostname !== "127.0.0.1") await expect(get("/", "GET", hostname)).rejects.toThrow(/ECONNREFUSED/);
  }
  expect(await cli("web --host phone")).toMatchObject({ status: 2, stderr: expect.stringContaining("an address") });
});
