import type { ComponentChildren } from "preact";
import type { PitOrSwap } from "../../game/position.js";
import type { Marks } from "../parts/board.js";

/** What Analyse says of the board that is shown, and offers to do. */
export interface Panel {
  content: ComponentChildren;
  marks?: Marks;
  /** The toolbar's large button. */
  primary: { label: string; onPress?(): void };
  /** What a tap on a pit does, if not to play it. */
  onMove?(pit: PitOrSwap): void;
}
