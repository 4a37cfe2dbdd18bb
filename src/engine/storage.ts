import type { Position } from "../game/position.js";
import type { RuleValues } from "../game/rules.js";
import type { Book } from "./proof/book.js";
import type { Journal } from "./proof/journal.js";

/** One layer of one endgame table: the positions with exactly `seeds` in the pits. */
export interface LayerName {
  rules: RuleValues;
  pits: number;
  seeds: number;
}

/** Where proven work is kept between runs: in files, or in a browser. */
export interface Storage {
  /** Whether even the smallest work has to leave its records. */
  readonly keepsAll?: boolean;
  /** The journal for a search. `subject` is the same for two searches just when they are of the same thing. */
  journalFor(rules: RuleValues, subject: string): Promise<Journal>;
  /** The opening book, if there is one that may hold this position. */
  bookFor(rules: RuleValues, position: Position): Promise<Pick<Book, "find"> | undefined>;
  /** Told that a search is over, so that it can write what it has held back. */
  flush?(): void;
  /** Told that a run is over, so that what it wrote can outlast the machine. */
  sync?(): void;

  /** Layers are only a cache, so these never throw: a failure just means building again. */
  readonly layers?: {
    has(name: LayerName): boolean;
    /** Fills `layer` and returns true, or returns false with anything in it. */
    load(name: LayerName, layer: Uint8Array, shouldStop: () => boolean): Promise<boolean>;
    save(name: LayerName, layer: Uint8Array, shouldStop: () => boolean): Promise<void>;
  };
}
