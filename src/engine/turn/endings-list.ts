import type { GameState } from "../../game/game.js";
import type { Control } from "../control.js";
import type { Kernel } from "../wasm/kernel.js";
import { type Ending, endings } from "./endings.js";
import type { Roots } from "./walk.js";

const MAX_ENDINGS = 500_000;
const YIELD_EVERY = 256;

/** The endings that reach a goal, packed as the roots of backward passes. They are listed a part at a time. */
export class EndingsList {
  /** Set once all are listed. It never is if they do not fit. */
  roots: Roots | undefined;

  private readonly address: number;
  private readonly capacity: number;
  private unlisted: Iterator<Ending> | undefined;
  private listed = 0;

  constructor(
    private readonly kernel: Kernel,
    private readonly start: GameState,
  ) {
    const { arena } = kernel;
    this.capacity = Math.min(MAX_ENDINGS, Math.floor(arena.bytesFree / 8 / kernel.WALK_NODE));
    this.address = arena.allocate(this.capacity * kernel.WALK_NODE);
  }

  /** Empties the list, ready for the endings that score `goal`. With `null` it stays empty. */
  aimAt(goal: number | null): void {
    this.listed = 0;
    this.roots = undefined;
    this.unlisted = goal === null ? undefined : endings(this.start, goal);
  }

  /** Goes on until `count` endings are listed, or all are. */
  async listUpTo(count: number, { deadline, pacer }: Control): Promise<void> {
    while (this.unlisted && this.listed < count && !deadline.expired) {
      const next = this.unlisted.next();
      if (next.done) this.roots = { start: this.address, count: this.listed };
      if (next.done || this.listed === this.capacity) this.unlisted = undefined;
      else this.write(this.listed++, next.value);
      if (this.listed % YIELD_EVERY === 0) await pacer.yieldIfDue();
    }
  }

  private write(index: number, { own, theirs, landing, store }: Ending): void {
    const { kernel } = this;
    const { WALK_NODE, ROW, STORE } = kernel;
    const node = this.address + index * WALK_NODE;
    kernel.writeRows(node, own, theirs);
    kernel.setTrail(node, store, landing === "store" ? STORE : landing.index + (landing.row === "own" ? 0 : ROW));
  }
}
