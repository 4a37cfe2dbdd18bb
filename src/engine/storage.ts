import type { Position } from "../game/position.js";
import type { RuleValues } from "../game/rules.js";
import type { SavedWork } from "./control.js";
import type { Book } from "./store/book.js";
import type { Journal } from "./store/journal.js";

/** One layer of one endgame table: the positions with exactly `seeds` in the pits. */
export interface LayerName {
  rules: RuleValues;
  pits: number;
  seeds: number;
}

/** Where proven work is kept between runs: in files, or in a browser. */
export interface Storage {
  /** Whether the user named a journal, which then has to record even an answer that needs no search. */
  readonly hasNamedJournal?: boolean;
  /** Whether its journals outlast the process, so that one proof can be spread over many runs. */
  readonly isDurable?: boolean;
  /** The journal for a search. `subject` is the same for two searches just when they are of the same thing. */
  journalFor(rules: RuleValues, subject: string): Promise<Journal>;
  /** The opening book, if there is one that may hold this position. */
  bookFor(rules: RuleValues, position: Position): Promise<Pick<Book, "find"> | undefined>;
  /**
   * Called after each request. It writes the records that were held back, and says what the journal's file holds.
   * If the request saved nothing, `heldSeconds` is how long a run has to last before any of its records are written.
   */
  endRequest?(): (Partial<SavedWork> & { heldSeconds?: number }) | undefined;
  /** Called when the engine closes, to sync the journals to the disk. */
  sync?(): void;

  /**
   * Layers are only a cache, so these never throw: a failure just means building again. A layer that `isKept` is one
   * that the user asked for. Any other may later be deleted to make room.
   */
  readonly layers?: {
    has(name: LayerName): boolean;
    /** Fills `layer` and returns true, or returns false with anything in it. */
    load(name: LayerName, layer: Uint8Array, shouldStop: () => boolean, isKept: boolean): Promise<boolean>;
    save(name: LayerName, layer: Uint8Array, shouldStop: () => boolean, isKept: boolean): Promise<void>;
  };
}
