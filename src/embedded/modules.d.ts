// The module "#embedded", which src/build/embed.ts writes. Data travels as JavaScript so that any bundler takes it along.

/** Loads some text. */
type Lazy = () => Promise<{ default: string }>;

/** The package's version, and "+" and the commit if the build knew it. */
export const VERSION: string;

/** By width, in gzip and then base 64. `sharedAt` is the byte that says whether the memory is shared. */
export const KERNELS: Record<"narrow" | "wide", { load: Lazy; sharedAt: number }>;

/** By game: a book's body in base 64, and the `seeds` of its header. */
export const BOOKS: Record<string, { load: Lazy; seeds: [least: number, most: number] } | undefined>;

/** By game and the seeds of its start: the bounds of a journal in results/, as JSON by position, in gzip and then base 64. */
export const PROOFS: Record<string, { load: Lazy } | undefined>;

/** The script of a browser's helper thread. */
export const loadHelper: Lazy;
