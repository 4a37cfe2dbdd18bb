// The module "#embedded", which src/build/embed.ts writes. Data travels as JavaScript so that any bundler takes it along.

/** Loads some text. */
type Lazy = () => Promise<{ default: string }>;

/** The package's version, and "+" and the commit if the build knew it. */
export const VERSION: string;

/** By width, in gzip and then base 64. `sharedAt` is the byte that says whether the memory is shared. */
export const KERNELS: Record<"narrow" | "wide", { load: Lazy; sharedAt: number }>;

/** Each book's body in gzip and then base 64, and the positions that it is for. src/build/books.ts explains `seeds`. */
export const BOOKS: { load: Lazy; game: string; seeds: { inPits: number; min: number; max: number } }[];

/** The binary files of networks/ by name, in gzip and then base 64. */
export const NETWORKS: Record<string, { load: Lazy }>;

/** networks/linear.json. */
export const LINEAR_WEIGHTS: Record<
  string,
  Record<"mover" | "opponent", readonly number[]> & { move?: readonly number[] }
>;

/** The script of a browser's helper thread. */
export const loadHelper: Lazy;
