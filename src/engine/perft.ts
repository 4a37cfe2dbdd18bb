import { wholeNumber } from "../game/errors.js";
import type { GameState } from "../game/game.js";
import { type Move, playMove } from "../game/move.js";
import { legalPits, seedsInPits, sum } from "../game/position.js";
import type { Control } from "./control.js";
import type { Runtime } from "./wasm/runtime.js";

const MOST_DEPTH = 1000;
/** Enough roots for the threads to finish together. */
const ROOTS_A_THREAD = 64;
/** The depths are tried in steps of this, to have something to show if the time runs out. The lesser cost little. */
const DEPTH_STEP = 3;

export interface PerftQuery {
  depth: number;
  /** Count the longest sequences for each first move too. */
  divide?: boolean;
}

export interface PerftCounts {
  /** The sequences of 1 move, of 2 and so on, as deep as the time allowed. */
  counts: number[];
  /** The last of those, by its first move. */
  divide?: { pit: number; count: number }[];
  complete: boolean;
}

/** Counts move sequences. Every choice is a ply, and a finished game is not extended. */
export class Perft {
  /** For each first move, the counts of the deepest round that is finished. */
  private finished: { pit: number; counts: number[] }[] = [];
  private nodes = 0;

  constructor(
    private readonly runtime: Runtime,
    private readonly start: GameState,
    private readonly query: PerftQuery,
    private readonly control: Control,
  ) {
    wholeNumber("depth", query.depth, 1, MOST_DEPTH);
  }

  async run(): Promise<void> {
    const { start, query, control } = this;
    this.runtime.kernel.setSeedsInPlay(seedsInPits(start.position));
    for (let depth = ((query.depth - 1) % DEPTH_STEP) + 1; depth <= query.depth; depth += DEPTH_STEP) {
      const round: typeof this.finished = [];
      control.progress.stage = () => `counting to depth ${depth}`;
      for (const pit of legalPits(start)) {
        const counts = await this.countFrom(playMove(start.rules, start, pit), depth);
        if (!counts) return;
        round.push({ pit, counts });
        this.nodes += sum(counts);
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

  stats(): { nodes: number } {
    return { nodes: this.nodes };
  }

  /** The first plies are played by the readable rules, until there are roots enough to share. */
  private async countFrom(first: Move, depth: number): Promise<number[] | undefined> {
    const { kernel, arena, threads } = this.runtime;
    const counts = [1];
    let level = [first];
    while (counts.length < depth && level.length < ROOTS_A_THREAD * threads.size) {
      level = level.flatMap((state) => legalPits(state).map((pit) => playMove(this.start.rules, state, pit)));
      counts.push(level.length);
    }
    const plies = depth - counts.length;
    if (plies === 0) return counts;

    const free = arena.mark();
    const reserve = (bytes: number): number => {
      const address = arena.allocate(kernel.PERFT_HEADER + bytes);
      arena.touch(address, kernel.PERFT_HEADER + bytes);
      return address;
    };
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
