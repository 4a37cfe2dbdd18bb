export const LEVELS = ["easy", "medium", "hard", "perfect"] as const;
export type Level = (typeof LEVELS)[number];
export const DEFAULT_LEVEL: Level = "hard";

/** What to tell the person about the computer's move, if anything. Only `perfect` promises a proof. */
export function caveatOf(level: Level, proven: boolean): string | undefined {
  const isGuess = level === "perfect" && !proven;
  return isGuess ? "The computer's move was its best guess: a proof did not fit the time." : undefined;
}
