import type { Outcome } from "../game/value.js";

export const LEVELS = ["easy", "medium", "hard", "perfect", "cunning"] as const;
export type Level = (typeof LEVELS)[number];

export const DEFAULT_LEVEL: Level = "hard";

export interface MoveQuery {
  /** Default "hard". */
  level?: Level;
  /** The same seed gives the same move, unless the time cuts a search short. */
  randomSeed?: number;
}

export interface ChosenMove<Pit = number> {
  pit: Pit;
  /** Whether the move is proven best. */
  proven: boolean;
  /** For the computer, if it tried for a proof. */
  outcome?: Outcome | null;
}

export function triesToProve(level: Level): boolean {
  return level === "perfect" || level === "cunning";
}

/** What to tell the person about the computer's move, if anything. A trap in a lost game is no guess. */
export function caveatOf(level: Level, proven: boolean, outcome?: Outcome | null): string | undefined {
  const isGuess = !proven && (level === "perfect" || (level === "cunning" && outcome === null));
  return isGuess ? "The computer's move was its best guess: a proof did not fit the time." : undefined;
}
