// The package from somewhere other than a plain Node program.

import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { ROOT, scratch, start } from "../support/cli.js";

test("the browser's bundle answers under Node, and lets the process end", async () => {
  const script = `import { countTurns } from "./dist/browser.js"; console.log((await countTurns({ seeds: 6 })).complete)`;
  const run = await start(process.execPath, ["--input-type=module", "--eval", script]).ended;
  expect(run).toEqual({ status: 0, stdout: "true\n", stderr: "" });
});

test("under React Native's conditions and without WebAssembly, the rules and easy work, and a search says why not", async () => {
  const stdin = { contents: 'export * from "mancala-solve"', resolveDir: ROOT };
  const options = { stdin, bundle: true, write: false, format: "iife", globalName: "mancala", platform: "neutral" };
  const { outputFiles } = await build({ ...options, conditions: ["react-native"] });
  const mancala = runInNewContext(`delete globalThis.WebAssembly; ${outputFiles[0].text}; mancala`, {
    AbortController,
  });
  const game = mancala.playMove({ variant: "kalah", moves: "3" }, 6);
  expect(mancala.legalMoves(game)).toContain((await mancala.chooseMove({ ...game, level: "easy" })).pit);
  await expect(mancala.analyze(game)).rejects.toThrow(/needs WebAssembly/);
});

test("without the optional packages all works but the queue, which says what to install", async () => {
  const folder = scratch();
  const { dependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  for (const name of ["dist", "package.json"]) cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  for (const name of Object.keys(dependencies)) {
    mkdirSync(dirname(join(folder, "node_modules", name)), { recursive: true });
    symlinkSync(join(ROOT, "node_modules", name), join(folder, "node_modules", name));
  }
  writeFileSync(join(folder, "boards"), "1,1/0/1,1/0\n");
  const run = (args) => start(process.execPath, [join(folder, "dist", "cli.js"), ...args.split(" ")]).ended;
  expect(await run(`analyze --file ${join(folder, "boards")}`)).toMatchObject({ status: 0, stderr: "" });
  for (const command of ["worker", "count", `analyze --file ${join(folder, "boards")}`]) {
    const { status, stderr } = await run(`${command} --queue redis://127.0.0.1:1`);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^.*npm install bullmq@6 ioredis@6\n$/)]);
  }
});
