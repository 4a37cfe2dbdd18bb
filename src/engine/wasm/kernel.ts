// A kernel instance: one build of src/kernel, on one memory, set up for one game.

import { opponentOf, type Player, type Position, rowOf } from "../../game/position.js";
import { type RuleValues, ruleOf } from "../../game/rules.js";
import type { MemoryArena } from "./arena.js";
import { checkExports, type KernelExports, ruleCode } from "./kernel-exports.js";
import { haltFlag } from "./task.js";

export const WIDTHS = ["narrow", "wide"] as const;
export type Width = (typeof WIDTHS)[number];

const MOST_NARROW_PITS = 7;

export function widthFor(pits: number): Width {
  return pits <= MOST_NARROW_PITS ? "narrow" : "wide";
}

export function kernelFileName(width: Width): string {
  return `${width}.wasm`;
}

/** All that another thread needs to make an instance that shares this one's state. */
export interface KernelImage {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
}

export interface Kernel extends KernelExports {
  image: KernelImage;
  halt: Int32Array;
  rules: RuleValues;
  pits: number;
  writeRows(address: number, own: readonly number[], theirs: readonly number[]): void;
  /** Packs a position as `mover` sees it. */
  writeBoard(address: number, position: Position, mover: Player): void;
}

export async function instantiate({ module, memory }: KernelImage): Promise<KernelExports> {
  return checkExports((await WebAssembly.instantiate(module, { env: { memory } })).exports);
}

/** The arena must have just been reset, as the kernel's own part lies at its start. */
export async function loadKernel(
  module: WebAssembly.Module,
  arena: MemoryArena,
  rules: RuleValues,
  pits: number,
): Promise<Kernel> {
  const image = { module, memory: arena.memory };
  const exports = await instantiate(image);
  const codeOf = (name: keyof RuleValues): number => exports[ruleCode(name, ruleOf(rules, name))] as number;
  arena.zero(arena.allocate(exports.RESERVED), exports.RESERVED);
  exports.setRules(pits, codeOf("sowing"), codeOf("capture"), codeOf("leftovers"), codeOf("emptyRow"));

  const writeRows: Kernel["writeRows"] = (address, own, theirs) => {
    arena.bytes.fill(0, address, address + exports.BOARD);
    arena.bytes.set(own, address);
    arena.bytes.set(theirs, address + exports.ROW);
  };
  const writeBoard: Kernel["writeBoard"] = (address, position, mover) =>
    writeRows(address, rowOf(position, mover), rowOf(position, opponentOf(mover)));
  return { ...exports, image, halt: haltFlag(exports, arena.memory), rules, pits, writeRows, writeBoard };
}
