import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, dirname, extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { sum } from "../../src/game/position.js";

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const SUB_PATH = "/some/folder/";
/** Those that a browser insists on. */
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};
const ISOLATION = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };

/** The browser that the variable names, or the first of these names on the PATH. */
export function findBrowser(variable: string, ...names: string[]): string {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[variable] ?? onPath.find((path) => existsSync(path));
  if (path === undefined) throw new Error(`this needs ${names[0]} on the path, or its path in ${variable}`);
  return path;
}

export async function launch() {
  const { chromium } = await import("playwright-core");
  const executablePath = findBrowser("CHROMIUM", "chromium", "chromium-browser", "google-chrome");
  return chromium.launch({ executablePath, args: QUIET });
}

/** A plain static host, under a sub-path. A test may set `alter` to change a file, or to withhold it with `undefined` or a promise that never settles. */
export async function serveFolder(folder: string, { isIsolated = false, index = "index.html" } = {}) {
  const server = createServer(async ({ url = "" }, response) => {
    const name = url.replace(/\?.*/, "").slice(SUB_PATH.length) || index;
    const file = url.startsWith(SUB_PATH) ? await readFile(join(folder, name)).catch(() => undefined) : undefined;
    const body = file && (await host.alter(name, file));
    const headers = {
      "content-type": TYPES[extname(name)] ?? "application/octet-stream",
      ...(host.isIsolated && ISOLATION),
    };
    response.writeHead(body ? 200 : 404, headers).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = {
    isIsolated,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`,
    alter: (_name: string, body: Buffer): Buffer | string | undefined | Promise<never> => body,
    stop: () => server.close().closeAllConnections(),
  };
  return host;
}

/** The gzipped size of the page without its books, proofs and networks, which each serve one game. Files left by earlier builds do not count. */
export function pageBytes(dist: string): number {
  const { files } = JSON.parse(readFileSync(join(dist, ".build.json"), "utf8"));
  const names = Object.keys(files).filter((name) => dirname(name) === "web" && !/(book|proof|network)-/.test(name));
  return sum(names.map((name) => gzipSync(readFileSync(join(dist, name))).length));
}
