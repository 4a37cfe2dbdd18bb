import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { afterAll, vi } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "dist", "cli.js");

const scratchRoot = mkdtempSync(join(tmpdir(), "mancala-solve-"));
process.env.XDG_CACHE_HOME = scratchRoot;
afterAll(() => rmSync(scratchRoot, { recursive: true, force: true }));

export function scratch() {
  return mkdtempSync(join(scratchRoot, "case-"));
}

/** Starts a program whose default cache folder is a scratch one. */
export function start(program, args, variables = {}) {
  const env = {
    ...process.env,
    ...variables,
    HOME: scratchRoot,
    XDG_CACHE_HOME: scratchRoot,
    LOCALAPPDATA: scratchRoot,
  };
  const child = spawn(program, args, { cwd: ROOT, env });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  child.stdin.on("error", () => {});
  const ended = new Promise((resolve) => child.on("close", (status) => resolve({ status, ...output })));
  const printed = async (pattern) => {
    while (!pattern.test(output.stdout)) await new Promise((resolve) => child.stdout.once("data", resolve));
    return output.stdout;
  };
  return { child, ended, printed };
}

/** `args` is an array, or a string to split at its spaces. */
const wordsOf = (args) => (Array.isArray(args) ? args : args.split(" ").filter(Boolean));

export function startCli(args) {
  return start(process.execPath, [CLI, ...wordsOf(args)]);
}

/** Runs the command's source in this process, which is several times quicker than starting one. */
async function runInProcess(args, input) {
  const { runProgram } = await import("../../src/cli/program.js");
  const output = { stdout: "", stderr: "" };
  const capture = (name) =>
    vi.spyOn(process[name], "write").mockImplementation((text) => {
      output[name] += text;
      return true;
    });
  const stdin = Readable.from([Buffer.from(input)], { objectMode: false });
  const spies = [capture("stdout"), capture("stderr"), vi.spyOn(process, "stdin", "get").mockReturnValue(stdin)];
  try {
    await runProgram(wordsOf(args));
    return { status: process.exitCode ?? 0, ...output };
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
  }
}

let latestRun = Promise.resolve();

/** The runs share this process's streams, so they take turns. */
export function cli(args, input = "") {
  const run = latestRun.then(() => runInProcess(args, input));
  latestRun = run.catch(() => {});
  return run;
}

function builtCli(args, input = "") {
  const { child, ended } = startCli(args);
  child.stdin.end(input);
  return ended;
}

const withJson = (run) => async (args, input) => {
  const { stdout, ...rest } = await run([...wordsOf(args), "--json"], input);
  const answers = stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  return { ...rest, answers, answer: answers[0] };
};

export const json = withJson(cli);

/** The same two, as processes of the built command. */
export const built = { cli: builtCli, json: withJson(builtCli) };
