import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { sum } from "../src/game/position.js";
import { formatAddress, readAddress } from "../src/web/state.js";
import { cli, ROOT, startCli } from "./support/cli.js";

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
  expect((await get("/narrow.wasm")).headers["content-type"]).toBe("application/wasm");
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

test("the whole page is under 150 KB compressed", () => {
  const folder = join(ROOT, "dist", "web");
  expect(sum(readdirSync(folder).map((name) => gzipSync(readFileSync(join(folder, name))).length))).toBeLessThan(
    150_000,
  );
});

test("an address round-trips, with every field", () => {
  const address =
    "variant=standard&capture=always&position=1,2,3/4/5,6,7/8&to-move=north&moves=1,2&at=1&view=play&level=easy&hints=off&layout=across";
  expect(formatAddress(readAddress(address))).toBe(address);
  expect(readAddress("variant=dakon&pits=2&seeds=3").position).toEqual([3, 3, 0, 3, 3, 0]);
});
