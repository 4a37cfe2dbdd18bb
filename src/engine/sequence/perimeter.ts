import type { Puzzle } from "../../game/game.js";
import { MAX_IN_PIT, seedsInPits, sum } from "../../game/position.js";
import type { MemoryArena } from "../runtime/arena.js";
import type { Control } from "../runtime/control.js";
import type { Kernel } from "../runtime/kernel.js";
import type { Runtime } from "../runtime/runtime.js";
import { EndingsList } from "./endings-list.js";
import { nextStep, type Step } from "./growth.js";
import { type Roots, UNLIMITED, type Walk } from "./walk.js";

/** With two bytes a position the filter makes about one false claim in 200; with half a byte, one in six. */
const IDEAL_BYTES = 2;
const LEAST_BYTES = 0.5;
const WORD = 8;
const LEAST_WORDS = 64;
/** Listing an ending takes about as long as listing this many positions. */
const ENDING_COST = 50;
/** A backward pass that costs this many times its allowance is given up. */
const PATIENCE = 8;

/** The positions from which a goal can be reached, listed backwards from its endings into a Bloom filter. */
export class Perimeter {
  /** The filter holds every position that reaches the goal within this many moves. */
  moves = 0;

  private readonly kernel: Kernel;
  private readonly arena: MemoryArena;
  private readonly splitNodes: number;
  private readonly endings: EndingsList;
  private readonly filter: number;
  private readonly mostWords: number;
  private words = 0;
  private goal: number | null | undefined;
  /** The positions listed at each distance from the goal. */
  private reached: number[] | undefined;
  private canGrow = true;

  constructor(
    runtime: Runtime,
    private readonly walk: Walk,
    private readonly puzzle: Puzzle,
  ) {
    const { kernel, arena, tuning } = runtime;
    this.kernel = kernel;
    this.arena = arena;
    this.splitNodes = tuning.splitNodes;
    this.endings = new EndingsList(runtime, puzzle);
    this.mostWords = Math.floor(arena.bytesFree / WORD);
    this.filter = arena.allocate(this.mostWords * WORD);
  }

  /** Starts afresh for lines that score `goal`, or for no goal at all, unless that is its goal already. */
  aimAt(goal: number | null): void {
    if (goal === this.goal) return;
    this.goal = goal;
    this.endings.aimAt(goal);
    this.moves = 0;
    this.reached = undefined;
    // Going backwards cannot see a line that overfills a pit, and such a line has to be refused, not skipped.
    this.canGrow = seedsInPits(this.puzzle.position) <= MAX_IN_PIT;
    this.apply(0);
  }

  /** Puts the filter in force for positions with up to `moves` left. */
  apply(moves: number): void {
    this.kernel.setPerimeter(this.filter, this.words, moves);
  }

  /** Grows, no further than `mostMoves`, while a step lists fewer than `allowance` positions. */
  async growWithin(allowance: number, mostMoves: number, control: Control): Promise<void> {
    const { deadline } = control;
    if (this.canGrow && this.moves < mostMoves) await this.endings.listUpTo(allowance / ENDING_COST, control);
    const { roots } = this.endings;
    while (roots && this.canGrow && this.moves < mostMoves && !deadline.expired) {
      const step = nextStep(this.reached ?? [roots.count], this.moves);
      if (step.nodes > allowance || step.nodes * LEAST_BYTES > this.mostWords * WORD) return;
      await this.fill(roots, { ...step, depth: Math.min(step.depth, mostMoves) }, PATIENCE * allowance, control);
    }
  }

  private async fill(from: Roots, { depth, nodes }: Step, giveUpAfter: number, control: Control): Promise<void> {
    const { walk } = this;
    const { deadline, pacer, progress } = control;
    progress.stage = () => `listing the positions within ${depth} moves of a score of ${this.goal}`;
    this.words = Math.min(this.mostWords, Math.ceil((nodes * IDEAL_BYTES) / WORD) + LEAST_WORDS);
    await this.arena.clear(this.filter, this.words * WORD, pacer);
    this.apply(0);
    const split = Math.max(0, this.reached?.findIndex((level) => level >= this.splitNodes) ?? 0);
    const { finished, reached } = await walk.run(
      { mode: "backward", limit: depth, goal: this.goal ?? 0, floor: 0, split, from },
      control,
      () => walk.totals().nodes > giveUpAfter,
    );
    const isWhole = finished && !this.kernel.passIsIncomplete();
    // A listing that the time cut short has to start again, and says nothing of whether one can finish.
    if (!finished && deadline.expired) {
      [this.moves, this.reached] = [0, undefined];
      return;
    }
    this.canGrow = isWhole && reached[depth] !== 0;
    // Where the listing ran out, it is complete for any number of moves.
    this.moves = isWhole ? (this.canGrow ? depth : UNLIMITED) : 0;
    this.reached = reached;

    // A filter sized by a forecast that fell far short lets nearly everything through.
    const isCrowded = sum(reached) > this.words * WORD && this.words < this.mostWords;
    if (isWhole && isCrowded) await this.fill(from, { depth, nodes: sum(reached) }, Number.POSITIVE_INFINITY, control);
  }
}
