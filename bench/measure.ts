import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { type GameOptions, type GameState, makeGame, stateInPlay } from "../src/game/game.js";
import { pitCount } from "../src/game/position.js";
import type { Variant } from "../src/game/rules.js";
import { packageFile } from "../src/node/package-files.js";

export interface Settings {
  long: boolean;
  /** The path of a CMancala binary. */
  peer?: string;
  /** The path of `kalah-s`, from Geoffrey Irving's solver. */
  irving?: string;
  /** The folder of another build of this package. */
  against?: string;
  save?: boolean;
}

export function reference<Row>(name: string): Row[] {
  return JSON.parse(readFileSync(packageFile("test", "data", `${name}.json`), "utf8"));
}

export interface Timed<T> {
  seconds: number;
  result: T;
}

export async function timed<T>(work: () => T | Promise<T>): Promise<Timed<T>> {
  const start = performance.now();
  const result = await work();
  return { seconds: (performance.now() - start) / 1000, result };
}

/** Runs the rivals in turn, so that a slow spell of the machine falls on all, and keeps each one's best time. */
export async function race<Results extends unknown[]>(
  rounds: number,
  ...rivals: { [Index in keyof Results]: () => Results[Index] | Promise<Results[Index]> }
): Promise<{ [Index in keyof Results]: Timed<Results[Index]> }> {
  const best: Timed<unknown>[] = [];
  for (let round = 0; round < rounds; round++) {
    for (const [index, rival] of rivals.entries()) {
      const run = await timed(rival);
      if (run.seconds < (best[index]?.seconds ?? Number.POSITIVE_INFINITY)) best[index] = run;
    }
  }
  return best as { [Index in keyof Results]: Timed<Results[Index]> };
}

function runNode(args: string[]): { stdout: string; stderr: string } {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: 2 ** 28 });
  if (status !== 0 && status !== 3) throw new Error(`node ${args.join(" ")} failed: ${stderr}`);
  return { stdout, stderr };
}

export function node(...args: string[]): string {
  return runNode(args).stdout;
}

export const CLI = packageFile("dist", "cli.js");

/**
 * Runs the built command as a process of its own, and reads its JSON. It starts from nothing unless it is given a cache
 * folder, so that neither a journal nor the book is timed by mistake.
 */
export function command<Answer>(args: string, ...more: string[]): Answer {
  const all = [...args.split(" "), ...more];
  return JSON.parse(node(CLI, ...all, ...(all.includes("--cache-dir") ? [] : ["--no-cache"]), "--json"));
}

const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** The same, with the process's peak resident memory. */
export function commandWithMemory<Answer>(args: string, ...more: string[]): { answer: Answer; bytes: number } {
  const { stdout, stderr } = runNode([
    "--import",
    REPORT_MEMORY,
    CLI,
    ...args.split(" "),
    ...more,
    "--no-cache",
    "--json",
  ]);
  return { answer: JSON.parse(stdout), bytes: 1024 * Number(stderr) };
}

/** The position to search for these options. A reference row's answers are dropped, as the library would refuse them. */
export function gameOf(row: GameOptions, variant: Variant = "standard"): GameState {
  const pits = Array.isArray(row.position) ? pitCount(row.position) : row.pits;
  return stateInPlay(makeGame({ ...row, pits }, variant));
}

/** The version of the build of this package in `folder`. */
export function versionIn(folder: string): string {
  return node(resolve(folder, "dist", "cli.js"), "--version").trim();
}
