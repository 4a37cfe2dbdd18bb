import { type Ending, endings } from "./endings.js";
import type { Roots, Walk } from "./walk.js";

const MOST_ENDINGS = 500_000;
const BREATHE_EVERY = 1024;

/** The endings that reach a goal, packed as the roots of backward passes. They are listed a part at a time. */
export class EndingsList {
  /** Set once all are listed. It never is if they do not fit. */
  roots: Roots | undefined;

  private readonly start: number;
  private readonly most: number;
  private unlisted: Iterator<Ending> | undefined;
  private listed = 0;

  constructor(private readonly walk: Walk) {
    const { machine } = walk;
    this.most = Math.min(MOST_ENDINGS, Math.floor(machine.bytesFree / 8 / machine.kernel.NODE));
    this.start = machine.allocate(this.most * machine.kernel.NODE);
  }

  /** Starts afresh for lines that score `goal`, or for no goal at all. */
  aimAt(goal: number | null): void {
    this.listed = 0;
    this.roots = undefined;
    this.unlisted = goal === null ? undefined : endings(this.walk.puzzle, goal);
  }

  /** Goes on until `count` endings are listed, or all are. */
  async listUpTo(count: number): Promise<void> {
    const { machine, clock } = this.walk;
    const { NODE } = machine.kernel;
    while (this.unlisted && this.listed < count && !clock.expired) {
      const next = this.unlisted.next();
      if (next.done) this.roots = { start: this.start, count: this.listed };
      if (next.done || this.listed === this.most) this.unlisted = undefined;
      else this.write(this.start + NODE * this.listed++, next.value);
      if (this.listed % BREATHE_EVERY === 0) await clock.breathe();
    }
  }

  private write(node: number, { own, theirs, landing, store }: Ending): void {
    const { machine } = this.walk;
    const { NODE, ROW, STORE } = machine.kernel;
    machine.touch(node, NODE);
    machine.writeRows(node, own, theirs);
    this.walk.writeTrail(node, store, landing === "store" ? STORE : landing.index + (landing.row === "own" ? 0 : ROW));
  }
}
