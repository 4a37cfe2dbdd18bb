// An application's view: the packed tarball, and a bundler with no plugin.

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build as esbuild } from "esbuild";
import { build as vite } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { sum } from "../../../src/game/position.js";
import { launch, serveFolder } from "../../support/browser.js";
import { ROOT, scratch, start } from "../../support/cli.js";

const ASK = `import { analyze, createSolver, findLines, legalMoves } from "mancala-solve";
export async function ask() {
  const solver = createSolver({ cache: false });
  const { turns, stats } = await solver.countTurns({ seeds: 7 });
  await solver.close();
  const { shortest } = await findLines({ find: "shortest" });
  const { value, stats: { fromBook } } = await analyze({ best: true });
  return { turns, workers: stats.workers, line: shortest.moves, value, fromBook, pits: legalMoves({ variant: "dakon", pits: 2 }) };
}`;
const ANSWER = { turns: 159511109, line: [2, 1, 5, 1, 2, 6], value: 8, fromBook: true, pits: [1, 2] };
const SOURCES = {
  "ask.js": ASK,
  "worker.js": `import { ask } from "./ask.js"; ask().then(postMessage);`,
  "main.js": `import { ask } from "./ask.js";
    window.inPage = ask;
    window.inWorker = () => new Promise((resolve, reject) => {
      const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
    });`,
  "rules.js": `import { legalMoves, playMove, replay } from "mancala-solve"; Object.assign(globalThis, { legalMoves, playMove, replay });`,
  "server.js": `import { ask } from "./ask.js"; ask().then((answer) => console.log(JSON.stringify(answer)));`,
  "index.html": `<!doctype html><link rel="icon" href="data:,"><script type="module" src="./main.js"></script>`,
};

const app = scratch();
let browser;

beforeAll(async () => {
  const [{ filename }] = JSON.parse(
    execFileSync("npm", ["pack", "--json", "--ignore-scripts", "--pack-destination", app], { cwd: ROOT }),
  );
  execFileSync("tar", ["-xzf", filename], { cwd: app });
  mkdirSync(join(app, "node_modules"));
  renameSync(join(app, "package"), join(app, "node_modules", "mancala-solve"));
  // An ordinary install has these, and neither the optional peers nor the development tools.
  for (const name of Object.keys(JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).dependencies)) {
    mkdirSync(dirname(join(app, "node_modules", name)), { recursive: true });
    symlinkSync(join(ROOT, "node_modules", name), join(app, "node_modules", name));
  }
  for (const [name, text] of Object.entries(SOURCES)) writeFileSync(join(app, name), text);
  browser = await launch();
}, 60_000);
afterAll(() => browser?.close());

/** Each gives the folder that it has filled, for the application or for `rules.js` alone. */
const BUNDLERS = {
  async esbuild(isRulesOnly) {
    const outdir = scratch();
    const entryPoints = (isRulesOnly ? ["rules.js"] : ["main.js", "worker.js"]).map((name) => join(app, name));
    const { warnings } = await esbuild({ entryPoints, outdir, bundle: true, minify: true, format: "esm" });
    expect(warnings).toEqual([]);
    if (!isRulesOnly) writeFileSync(join(outdir, "index.html"), SOURCES["index.html"]);
    return outdir;
  },
  async Vite(isRulesOnly) {
    const outDir = scratch();
    const rollupOptions = isRulesOnly ? { input: join(app, "rules.js") } : {};
    await vite({ root: app, base: "./", configFile: false, logLevel: "error", build: { outDir, rollupOptions } });
    return outDir;
  },
};

describe.each(Object.keys(BUNDLERS))("through %s", (name) => {
  test.each([
    ["inPage", false],
    ["inWorker", true],
  ])("the library works %s, isolated: %s", async (place, isIsolated) => {
    const host = await serveFolder(await BUNDLERS[name](false), { isIsolated });
    onTestFinished(host.stop);
    const page = await browser.newPage();
    await page.goto(host.url);
    const { workers, ...answer } = await page.evaluate((call) => window[call](), place);
    expect(answer).toEqual(ANSWER);
    expect(workers > 1).toBe(isIsolated);
  });

  test("the rules alone are under 15 KB, with no kernel", async () => {
    const folder = await BUNDLERS[name](true);
    const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".js"));
    const texts = files.map((file) => readFileSync(join(folder, file), "utf8"));
    expect(sum(texts.map((text) => gzipSync(text).length))).toBeLessThan(15_000);
    expect(texts.join()).toContain("is not an option");
    expect(texts.join()).not.toContain("WebAssembly");
  });
});

test.each([
  ["esm", "beside the package", true],
  ["cjs", "beside the package", true],
  ["esm", "by itself", false],
  ["cjs", "by itself", false],
])("a Node bundle in %s works %s", async (format, _where, hasPackage) => {
  const outfile = join(hasPackage ? app : scratch(), format === "esm" ? "bundle.mjs" : "bundle.cjs");
  await esbuild({ entryPoints: [join(app, "server.js")], outfile, bundle: true, platform: "node", format });
  const { stdout, stderr } = await start(process.execPath, [outfile]).ended;
  expect(stderr).toBe("");
  const { workers, ...answer } = JSON.parse(stdout);
  expect(answer).toEqual(ANSWER);
  expect(workers > 1).toBe(hasPackage);
});
