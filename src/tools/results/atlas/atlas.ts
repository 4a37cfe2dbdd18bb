import type { FoundLine } from "../../../engine/request.js";
import { packageFile } from "../../../node/package-files.js";

export const ATLAS_VERSION = 1;
export const ATLAS_VARIANTS = ["relay", "avalanche", "dakon"] as const;
export const SIZES = Array.from({ length: 12 }, (_, index) => index + 1);

export interface Cell {
  variant: (typeof ATLAS_VARIANTS)[number];
  pits: number;
  seeds: number;
  /** Whether the first player can win before the opponent moves; `null` if the time did not settle it. */
  canWin: boolean | null;
  shortest: FoundLine | null;
  max: FoundLine & { bound: number };
}

export interface Atlas {
  version: number;
  secondsEach: number;
  machine: string;
  cells: Cell[];
}

export type Board = Pick<Cell, "variant" | "pits" | "seeds">;

/** Where a board that takes longer than its share of the time may have a journal. */
export function journalOf({ variant, pits, seeds }: Board): string {
  return packageFile("results", `${variant}-${pits}x${seeds}.jsonl`);
}

/** How much of a cell's highest score is proven: the very line, the score alone, or neither. */
export function proofOf({ max }: Cell): "line" | "score" | "none" {
  if (max.proven) return "line";
  return max.score === max.bound ? "score" : "none";
}

export function cellsOf(atlas: Atlas, variant: string): Cell[] {
  return atlas.cells.filter((cell) => cell.variant === variant);
}
