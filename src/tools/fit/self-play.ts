// Labels positions for a value network by playing games with it. A position in the endgame table gets its exact value.
// Any other gets a short search's value, blended with the label of the position after its best move, as in TD(λ).

import type { SearchContext } from "../../engine/search/context.js";
import type { Kernel } from "../../engine/wasm/kernel.js";
import { sum } from "../../game/position.js";
import type { Random } from "../../game/random.js";

const LAMBDA = 0.45;
/** The chances of a random move, of which each side draws one for a game. A search meets many bad moves, so the network has to as well. */
const BLUNDER_CHANCES = [0.05, 0.1, 0.2, 0.4, 0.7];
/** The share of the games that start from a shuffled board. */
const SHUFFLED_SHARE = 0.5;

export interface Sample {
  inputs: Uint8Array;
  /** What the mover will still gain, in seeds. */
  label: number;
  isExact: boolean;
}

interface Ply extends Sample {
  /** What the move that was played gained, and whether it kept the turn. It is absent if the move was random. */
  best?: { gain: number; again: boolean };
}

export class SelfPlay {
  readonly kernel: Kernel;

  private readonly board: number;
  private readonly child: number;
  private readonly inputs: number;
  private readonly searcher: number;

  /** `scratch` is the address of a megabyte that nothing else uses. */
  constructor(
    private readonly context: SearchContext,
    private readonly random: Random,
    scratch: number,
  ) {
    const { kernel } = context;
    this.kernel = kernel;
    this.searcher = scratch + kernel.PROBE_BYTES;
    this.inputs = this.searcher + kernel.FRAMES;
    this.board = this.inputs + kernel.VALUE_SCRATCH_BYTES;
    this.child = this.board + kernel.BOARD;
    kernel.beginSearcher(this.searcher, kernel.FRAMES, scratch);
    kernel.setEvaluation(scratch, kernel.NETWORK);
  }

  /** The positions of one game that starts with about `seeds` in each pit. The search looks `depth` half moves ahead. */
  game(seeds: number, depth: number): Sample[] {
    const { kernel, board, child, random } = this;
    const { bytes } = kernel.arena;
    const isShuffled = random() < SHUFFLED_SHARE;
    const row = Array.from({ length: kernel.pits }, () => (isShuffled ? 1 + this.below(2 * seeds - 1) : seeds));
    const blunderChances = [0, 1].map(() => BLUNDER_CHANCES[this.below(BLUNDER_CHANCES.length)] ?? 0);
    const plies: Ply[] = [];
    kernel.writeRows(board, row, row);
    for (let inPits = 2 * sum(row); !kernel.isOver(board); ) {
      const isExact = inPits <= this.context.tablebase.seeds;
      const pits = [...row.keys()].filter((pit) => bytes[board + pit]);
      const { value, pit } = this.search(pits, depth, isExact);
      const played = random() < (blunderChances[0] ?? 0) ? (pits[this.below(pits.length)] ?? pit) : pit;
      const inputs = bytes.slice(this.inputs, kernel.writeValueInputs(this.inputs, board));
      const move = this.play(played);
      plies.push({ inputs, label: value, isExact, best: played === pit ? move : undefined });
      bytes.copyWithin(board, child, child + kernel.BOARD);
      inPits -= move.gain;
      if (!move.again) blunderChances.reverse();
    }
    return plies.reduceRight<Sample[]>((later, ply) => {
      const [{ best, isExact }, next] = [ply, later.at(-1)];
      if (best && next && !isExact)
        ply.label += LAMBDA * (best.gain + (best.again ? next.label : -next.label) - ply.label);
      later.push(ply);
      return later;
    }, []);
  }

  private search(pits: readonly number[], depth: number, isExact: boolean): { value: number; pit: number } {
    const { kernel, child, searcher } = this;
    const { WEIGHT_UNIT, UNBOUNDED } = kernel;
    const scratch = child + kernel.BOARD;
    const best = { value: -UNBOUNDED, pit: 0 };
    for (const pit of pits.toReversed()) {
      const { gain, again } = this.play(pit);
      const toBeat = best.value - WEIGHT_UNIT * gain;
      const after =
        isExact && !kernel.isOver(child)
          ? WEIGHT_UNIT * kernel.tableGain(child)
          : again
            ? kernel.lookAhead(searcher, child, scratch, depth - 1, toBeat, UNBOUNDED)
            : kernel.lookAhead(searcher, child, scratch, depth - 2, -UNBOUNDED, -toBeat);
      const value = WEIGHT_UNIT * gain + (again ? after : -after);
      if (value > best.value) [best.value, best.pit] = [value, pit];
    }
    return { value: best.value / WEIGHT_UNIT, pit: best.pit };
  }

  /** Leaves the board after the move in `child`. */
  private play(pit: number): { gain: number; again: boolean } {
    const { kernel, child } = this;
    const sowing = kernel.sow(child, this.board, pit);
    const stop = kernel.sownStop(sowing);
    return { gain: kernel.sownSeeds(sowing) + kernel.capture(child, stop), again: kernel.handOver(child, stop) === 1 };
  }

  private below(count: number): number {
    return Math.floor(this.random() * count);
  }
}
