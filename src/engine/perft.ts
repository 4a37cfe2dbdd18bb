import { wholeNumber } from "../game/errors.js";
import { type Move, playMove } from "../game/move.js";
import { legalPits, seedsInPits, sum } from "../game/position.js";
import type { Control } from "./control.js";
import type { PerftCounts, Request } from "./request.js";
import type { Kernel } from "./wasm/kernel.js";

const MAX_DEPTH = 1000;
/** Enough roots for the threads to finish together. */
const ROOTS_A_THREAD = 64;
/** The count is deepened by this many plies at a time, to have something to show if the time runs out. */
const DEPTH_STEP = 3;

/** Counts move sequences. Every choice is a ply, and a finished game is not extended. */
export class Perft {
  /** For each first move, the counts of the deepest round that is finished. */
  private finished: { pit: number; counts: number[] }[] = [];

  constructor(
    private readonly query: Request<"perft">,
    private readonly kernel: Kernel,
    private readonly control: Control,
  ) {
    wholeNumber("depth", query.depth, 1, MAX_DEPTH);
  }

  async run(): Promise<void> {
    const { query, control } = this;
    this.kernel.setSeedsInPlay(seedsInPits(query.position));
    for (let depth = ((query.depth - 1) % DEPTH_STEP) + 1; depth <= query.depth; depth += DEPTH_STEP) {
      const round: typeof this.finished = [];
      control.progress.stage = () => `counting to depth ${depth}`;
      for (const pit of legalPits(query)) {
        const counts = await this.countFrom(playMove(query.rules, query, pit), depth);
        if (!counts) return;
        round.push({ pit, counts });
        control.counters.nodes += sum(counts);
      }
      this.finished = round;
    }
  }

  answer(): PerftCounts {
    const { finished, query } = this;
    const counts = finished[0]?.counts.map((_, ply) => sum(finished.map(({ counts }) => counts[ply] ?? 0))) ?? [];
    const divide = finished.map(({ pit, counts }) => ({ pit, count: counts.at(-1) ?? 0 }));
    return { counts, ...(query.divide && { divide }), complete: counts.length === query.depth };
  }

  /** The first plies are played here, until there are roots enough to share. */
  private async countFrom(first: Move, depth: number): Promise<number[] | undefined> {
    const { kernel } = this;
    const { arena, threads } = kernel;
    const counts = [1];
    let level = [first];
    while (counts.length < depth && level.length < ROOTS_A_THREAD * threads.size) {
      level = level.flatMap((state) => legalPits(state).map((pit) => playMove(this.query.rules, state, pit)));
      counts.push(level.length);
    }
    const plies = depth - counts.length;
    if (plies === 0) return counts;

    const free = arena.mark();
    const reserve = (bytes: number): number => arena.allocate(kernel.PERFT_HEADER + bytes);
    const roots = reserve(level.length * kernel.BOARD);
    let rootCount = 0;
    for (const { position, toMove } of level) {
      if (toMove) kernel.writeBoard(roots + kernel.PERFT_HEADER + kernel.BOARD * rootCount++, position, toMove);
    }
    kernel.beginRoots(roots, rootCount);
    const counters = Array.from({ length: threads.size }, () => reserve(plies * kernel.PERFT_PLY));
    for (const counter of counters) kernel.beginCounter(counter, roots, plies);
    const isDone = await threads.run(kernel, "perft", counters, this.control);
    for (let ply = 0; ply < plies; ply++) counts.push(sum(counters.map((counter) => kernel.sequencesAt(counter, ply))));
    free();
    return isDone ? counts : undefined;
  }
}
