// A kernel instance: one build of src/kernel, on one memory, set up for one game.

import { opponentOf, type Player, type Position, pitCell } from "../../game/position.js";
import { flagOf, type RuleName, type RuleValues, ruleOf } from "../../game/rules.js";
import type { Tuning } from "../tuning.js";
import type { MemoryArena } from "./arena.js";
import { type Instance, instantiate } from "./task.js";
import type { Threads } from "./threads.js";

export const WIDTHS = ["narrow", "wide"] as const;
export type Width = (typeof WIDTHS)[number];

const MAX_NARROW_PITS = 7;

export function widthFor(pits: number): Width {
  return pits <= MAX_NARROW_PITS ? "narrow" : "wide";
}

export function kernelFileName(width: Width): string {
  return `${width}.wasm`;
}

/** All that a helper thread has. */
export interface GameKernel extends Instance {
  rules: RuleValues;
  pits: number;
  writeRows(address: number, own: readonly number[], theirs: readonly number[]): void;
  /** Packs a position as `mover` sees it. */
  writeBoard(address: number, position: Position, mover: Player): void;
}

/** The calling thread's kernel, which also owns the memory and the threads. */
export interface Kernel extends GameKernel {
  arena: MemoryArena;
  threads: Threads;
  tuning: Tuning;
}

/** The kernel's code for a rule's value is its export of a name such as EMPTY_ROW_PASS. */
function codeOf(instance: Instance, rules: RuleValues, option: RuleName): number {
  const name = `${flagOf(option)}_${ruleOf(rules, option)}`.replaceAll("-", "_").toUpperCase();
  const code: unknown = Reflect.get(instance, name);
  if (typeof code !== "number") throw new Error(`the kernel has no code ${name}; add it to rule-codes.ts`);
  return code;
}

/** Sets a kernel up for one game, in the first megabyte of the arena. Any earlier kernel on that arena must not be used again. */
export async function loadKernel(
  module: WebAssembly.Module,
  setting: Pick<Kernel, "rules" | "pits" | "arena" | "threads" | "tuning">,
): Promise<Kernel> {
  const { rules, pits, arena } = setting;
  const instance = await instantiate({ module, memory: arena.memory });
  const code = (option: RuleName): number => codeOf(instance, rules, option);
  arena.zero(0, instance.RESERVED);
  instance.setRules(pits, code("sowing"), code("capture"), code("leftovers"), code("emptyRow"));
  return { ...forGame(instance, rules, pits), ...setting };
}

/** Wraps an instance whose memory is already set up for this game. */
export function forGame(instance: Instance, rules: RuleValues, pits: number): GameKernel {
  const { ROW, BOARD, image } = instance;
  const bytes = new Uint8Array(image.memory.buffer);
  const writeRows: GameKernel["writeRows"] = (address, own, theirs) => {
    bytes.fill(0, address, address + BOARD);
    bytes.set(own, address);
    bytes.set(theirs, address + ROW);
  };
  const writeBoard: GameKernel["writeBoard"] = (address, position, mover) => {
    const [own, theirs] = [pitCell(position, mover, 1), pitCell(position, opponentOf(mover), 1)];
    for (let lane = 0; lane < ROW; lane++) {
      bytes[address + lane] = lane < pits ? (position[own + lane] ?? 0) : 0;
      bytes[address + ROW + lane] = lane < pits ? (position[theirs + lane] ?? 0) : 0;
    }
  };
  return { ...instance, rules, pits, writeRows, writeBoard };
}
