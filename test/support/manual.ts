// Follows a page of the manual as a reader would: its scripts are saved, its commands are run, and their output is compared.

import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect } from "vitest";
import { CLI, ROOT, scratch, start } from "./cli.js";

const PYTHON =
  process.env.PYTHON ??
  spawnSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" }).stdout?.trim();
export const hasPython = Boolean(PYTHON);
export const hasPandas = Boolean(
  process.env.PYTHON || (PYTHON && spawnSync(PYTHON, ["-c", "import pandas"]).status === 0),
);

/** With one core, a search picks the same one of several equally good lines on every run. */
const ONE_CORE = 'require("node:os").availableParallelism = () => 1; require("node:module").syncBuiltinESMExports();';

/** What depends on the machine: the work and the time that a search takes, and the page's addresses. */
const VARYING = [
  /(Searched [\d,]+ positions? in .*? threads?|Answered without a search, in [\d.]+ s)/g,
  /(http:\/\/[\d.]+:\d+)/g,
  /(On the same network, open .*|This computer is on no network\.)/g,
];

export const readPage = (page) => readFileSync(join(ROOT, page), "utf8");

export function blocksOf(markdown) {
  return [...markdown.matchAll(/^```(\w*)\n(.*?)^```/gms)].map(([, language, text]) => ({ language, text }));
}

/** A folder in which the package is installed, beside the files that the manual tells the reader to bring. */
export function readersFolder() {
  const folder = scratch();
  writeFileSync(join(folder, "one-core.cjs"), ONE_CORE);
  const node = `"${process.execPath}" --require "${folder}/one-core.cjs"`;
  const commands = { "mancala-solve": `${node} "${CLI}"`, node, python3: `"${PYTHON}"`, npx: "" };
  for (const [name, command] of Object.entries(commands))
    writeFileSync(join(folder, name), `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(ROOT, join(folder, "node_modules", "mancala-solve"), "junction");
  copyFileSync(join(ROOT, "results", "rules-check.csv"), join(folder, "rules-check.csv"));
  copyFileSync(join(ROOT, "test", "data", "engine.py"), join(folder, "engine.py"));
  return folder;
}

/** Runs a command, and types what the page shows after each prompt. A server is stopped once it has said where it is. */
async function outputOf(command, shown, folder) {
  const script = `cd "${folder}"; export XDG_CACHE_HOME="${folder}/cache"; exec 2>&1 ${command}`;
  const { child, ended, printed } = start("sh", ["-c", script], { PATH: folder + delimiter + process.env.PATH });
  child.stdin.end([...shown.matchAll(/^Your move .*: (.*\n)/gm)].map(([, typed]) => typed).join(""));
  if (shown.includes("until you press Ctrl-C")) await printed(/static host: .*\n/).then(() => child.kill());
  return (await ended).stdout;
}

/** `…` stands for any text: for whole lines where it has a line to itself. */
function patternOf(shown) {
  const literal = shown.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  return new RegExp(`^${literal.replace(/^…\n/gm, "(.*\\n)+").replaceAll("…", ".*")}$`);
}

/** Returns how many commands it ran. `simplify` is applied to both outputs before they are compared. */
export async function follow(markdown, simplify = (text) => text) {
  const folder = readersFolder();
  const comparable = (text) => simplify(VARYING.reduce((rest, part) => rest.replace(part, "(varies)"), text));
  let commands = 0;
  for (const { language, text } of blocksOf(markdown)) {
    const [, name] = /^(?:#|\/\/) (\w+\.\w+)/.exec(text) ?? [];
    if (name) writeFileSync(join(folder, name), text);
    if (language !== "console") continue;
    for (const [, command, shown] of text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
      // `cat` of a new file shows the reader what to put in it.
      const [, file] = /^cat (\S+)$/.exec(command) ?? [];
      if (file && !existsSync(join(folder, file))) writeFileSync(join(folder, file), shown);
      expect(comparable(await outputOf(command, shown, folder)), command).toMatch(patternOf(comparable(shown)));
      commands++;
    }
  }
  return commands;
}
