import type { Resources } from "../engine/wasm/resources.js";

export interface Notes {
  /** Told of what the caller should know but need not act on, such as a cache that cannot be written. */
  onNote?: (note: string) => void;
}

/** What an engine is opened with. A solver has these once, for all its calls. */
export interface Settings extends Resources, Notes {
  /** Where endgame tables and journals are kept. Default: the platform's cache folder. */
  cacheDir?: string;
  /** `false` starts from nothing: no stored tables, no journal but one that is named, and no book. */
  cache?: boolean;
  /** A file that keeps each finished part of the work, and whose parts are not done again. */
  journal?: string;
  /** The address of a Redis server, whose workers are to do the search. */
  queue?: string;
}

export const ENGINE_SETTINGS = ["workers", "memory", "cache", "cacheDir", "journal", "queue"] as const;
