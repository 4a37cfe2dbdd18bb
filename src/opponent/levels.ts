import type { Level } from "../engine/request.js";
import type { Outcome } from "../game/value.js";

export const DEFAULT_LEVEL: Level = "hard";

export function triesToProve(level: Level): boolean {
  return level === "perfect" || level === "cunning";
}

/** What to tell the person about the computer's move, if anything. A trap in a lost game is no guess. */
export function caveatOf(level: Level, proven: boolean, outcome?: Outcome | null): string | undefined {
  const isGuess = !proven && (level === "perfect" || (level === "cunning" && outcome === null));
  return isGuess ? "The computer's move was its best guess: a proof did not fit the time." : undefined;
}
