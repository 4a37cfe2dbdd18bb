import { request } from "node:http";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { pageBytes } from "../support/browser.js";
import { cli, ROOT, startCli } from "../support/cli.js";

const server = startCli("web --port 0");
const [, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(await server.printed(/static host/));
afterAll(() => server.child.kill());

/** Not fetch, which would tidy the path before sending it. */
function get(path, method = "GET") {
  return new Promise((resolve, reject) => {
    const sent = request({ host: "127.0.0.1", port, path, method }, (response) => resolve(response.resume()));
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
