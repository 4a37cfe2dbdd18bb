export const LEVELS = ["easy", "medium", "hard", "perfect"] as const;
export type Level = (typeof LEVELS)[number];
