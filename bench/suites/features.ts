// Times each case of feature-cases.ts through the command line, the library and the page.

import assert from "node:assert/strict";
import { execFile, type PromiseWithChild } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Browser } from "playwright-core";
import { packageFile } from "../../src/node/package-files.js";
import { inScratchFolder } from "../../src/tools/scratch-folder.js";
import { launch, serveFolder } from "../../test/support/browser.js";
import { type Case, featureCases } from "../feature-cases.js";
import { CLI, node, type Timed, timed } from "../measure.js";
import { type Section, seconds } from "../report.js";

const PHONE = { viewport: { width: 360, height: 740 }, reducedMotion: "reduce" } as const;
const ROUNDS = 3;
const CALLS_AT_ONCE = 50;

/** Makes the call that its argument describes, and prints the answers, the time and the longest hold of the event loop. */
const CALL_LIBRARY = `
  import { readFileSync } from "node:fs";
  import { monitorEventLoopDelay } from "node:perf_hooks";
  const { call, options, file } = JSON.parse(process.argv[1]);
  const rows = file && readFileSync(file, "utf8").trim().split("\\n");
  const library = await import("mancala-solve");
  const delays = monitorEventLoopDelay({ resolution: 1 });
  const pause = () => new Promise((resolve) => setTimeout(resolve, 5));
  delays.enable();
  await pause();
  const started = performance.now();
  const answers = [];
  if (rows) {
    const solver = library.createSolver(options);
    let next = 0;
    const caller = async () => {
      for (let row = next++; row < rows.length; row = next++) {
        const [position, toMove] = rows[row].split(" ");
        answers[row] = await solver[call]({ position, toMove });
      }
    };
    await Promise.all(Array.from({ length: ${CALLS_AT_ONCE} }, caller));
    await solver.close();
  } else {
    answers.push(await library[call](options));
  }
  const seconds = (performance.now() - started) / 1000;
  await pause();
  console.log(JSON.stringify({ seconds, holdMs: delays.max / 1e6, answers: answers.flat() }));`;

interface Called {
  seconds: number;
  holdMs: number;
  answers: Record<string, unknown>[];
}

/** Runs Node with this cache folder. Any status but 0 rejects. */
function start(folder: string, args: string[]): PromiseWithChild<{ stdout: string }> {
  const options = { env: { ...process.env, XDG_CACHE_HOME: folder }, maxBuffer: 2 ** 28 };
  const running = promisify(execFile)(process.execPath, args, options);
  running.child.stdin?.end();
  return running;
}

function throughCommand({ command, client }: Case, file: string): Promise<Timed<string>> {
  return inScratchFolder((folder) =>
    timed(async () => {
      const words = command.split(/ +/).map((word) => word.replace("FOLDER", folder).replace(/^FILE$/, file));
      const running = start(folder, [CLI, ...words]);
      if (client && running.child.stderr) {
        const [, port = ""] = /:(\d+)/.exec(String(await once(running.child.stderr, "data"))) ?? [];
        await start(folder, [CLI, ...client.split(" "), port]);
      }
      return (await running).stdout;
    }),
  );
}

function throughLibrary(library: Case["library"], file?: string): Promise<Called> {
  const args = ["--input-type=module", "--eval", CALL_LIBRARY, JSON.stringify({ ...library, file })];
  return inScratchFolder(async (folder) => JSON.parse((await start(folder, args)).stdout));
}

async function throughPage(
  { address, selector, text }: NonNullable<Case["page"]>,
  browser: Browser,
  url: string,
): Promise<Timed<unknown>> {
  const tab = await browser.newPage(PHONE);
  const shows = ([selector = "", source = ""]: string[]): boolean =>
    new RegExp(source).test(document.querySelector(selector)?.textContent ?? "");
  return timed(async () => {
    await tab.goto(`${url}#${address}`, { waitUntil: "commit" });
    await tab.waitForFunction(shows, [selector, text.source], { timeout: 60_000 });
  }).finally(() => tab.close());
}

async function median<Run extends { seconds: number }>(measure: () => Promise<Run>): Promise<Run> {
  const runs: [Run, ...Run[]] = [await measure()];
  while (runs.length < ROUNDS) runs.push(await measure());
  return runs.sort((a, b) => a.seconds - b.seconds)[ROUNDS >> 1] ?? runs[0];
}

async function rowOf(test: Case, folder: string, browser: Browser, url: string): Promise<string[]> {
  const { library, page } = test;
  const file = join(folder, "positions.txt");
  if (test.file) writeFileSync(file, node(CLI, ...test.file.split(" ")));
  const command = await median(() => throughCommand(test, file));
  const called = library && (await median(() => throughLibrary(library, test.file && file)));
  if (called && library.same.length > 0) {
    const gistOf = (answer: Record<string, unknown>): unknown[] =>
      library.same.map((name) => answer[name] ?? assert.fail(name));
    const printed = command.result.trim().split("\n");
    assert.deepEqual(
      called.answers.map(gistOf),
      printed.map((line) => gistOf(JSON.parse(line))),
    );
  }
  const shown = page && (await median(() => throughPage(page, browser, url)));
  const times = [command, called, shown].map((run) => (run ? seconds(run.seconds) : ""));
  return [test.feature, test.input, ...times, called ? `${Math.round(called.holdMs)} ms` : ""];
}

export async function* features(): AsyncGenerator<Section> {
  const [host, browser] = await Promise.all([serveFolder(packageFile("dist", "web")), launch()]);
  try {
    const rows = [];
    for (const test of featureCases())
      rows.push(await inScratchFolder((folder) => rowOf(test, folder, browser, host.url)));
    yield {
      title: "Through each interface",
      method: [
        `The median of ${ROUNDS} runs, each with default settings and an empty cache. A blank cell is a feature that the interface does not have.`,
        `- **Command line:** the whole process. \`play\` runs through the computer's first turn, and a match is against \`kgp\`, with its reviews.\n- **Library:** the first call in a new process, which has to give the command's answer. A file's rows go to one solver, ${CALLS_AT_ONCE} at a time.\n- **Page:** from navigation to the proven answer or the move, on one thread in headless Chromium ${browser.version()}. The computer pauses before it moves.\n- **Longest hold:** how long the library's call held the event loop, by \`monitorEventLoopDelay\`.`,
        "[Many machines](queue.md) times `worker`.",
      ].join("\n\n"),
      head: ["Feature", "Input", "Command line", "Library", "Page", "Longest hold"],
      rows,
    };
  } finally {
    await browser.close();
    host.stop();
  }
}
