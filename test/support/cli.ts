import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "dist", "cli.js");

const scratchRoot = mkdtempSync(join(tmpdir(), "mancala-solve-"));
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
export function startCli(args) {
  return start(process.execPath, [CLI, ...(Array.isArray(args) ? args : args.split(" ").filter(Boolean))]);
}

export function cli(args, input = "") {
  const { child, ended } = startCli(args);
  child.stdin.end(input);
  return ended;
}

export async function json(args, input) {
  const { stdout, ...rest } = await cli(Array.isArray(args) ? [...args, "--json"] : `${args} --json`, input);
  const answers = stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  return { ...rest, answers, answer: answers[0] };
}
