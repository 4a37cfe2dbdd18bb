import type { GameState } from "../game/game.js";
import type { Player } from "../game/position.js";
import type { RuleValues } from "../game/rules.js";
import type { Book } from "./proof/book.js";
import type { Journal } from "./proof/journal.js";

/** Where proven work is kept between runs. */
export interface Archive {
  /** Whether even the smallest work has to leave its records. */
  readonly keepsAll?: boolean;
  /** The journal for a search. `subject` is the same for two searches just when they are of the same thing. */
  journalFor(rules: RuleValues, subject: string): Promise<Journal>;
  /** The opening book, if there is one that may hold this position. */
  bookFor(start: GameState<Player | null>): Promise<Pick<Book, "find"> | undefined>;
  /** Told that a search is over, so that it can write what it has held back. */
  flush(): void;
}
