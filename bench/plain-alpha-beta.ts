// The baseline for the two-player search: alpha-beta on the store difference, deepening a move at a time, with plain
// arrays and no tables. It plays `standard` and `mangala`. Pits are tried from the store backwards, the usual good order.

import type { GameState } from "../src/game/game.js";
import { opponentOf, rowOf, storeOf } from "../src/game/position.js";

const CLOCK_EVERY = 4096;

export class PlainAlphaBeta {
  nodes = 0;

  private readonly pits: number;
  private readonly isMangala: boolean;
  /** The mover's pits and store, then the opponent's. */
  private readonly root: number[];
  private deadline = Number.POSITIVE_INFINITY;
  private isLate = false;
  private metHorizon = false;

  constructor({ rules, position, toMove }: GameState) {
    this.isMangala = rules.variant === "mangala";
    this.root = [toMove, opponentOf(toMove)].flatMap((player) => [
      ...rowOf(position, player),
      storeOf(position, player),
    ]);
    this.pits = this.root.length / 2 - 1;
  }

  /** The best pit and its value, from the deepest search that `seconds` allow. */
  choose(seconds: number): { pit: number; value: number } {
    this.deadline = performance.now() + 1000 * seconds;
    const order = [...Array(this.pits).keys()].reverse().filter((pit) => this.root[pit] !== 0);
    let best = { pit: order[0] ?? 0, value: 0 };
    for (let depth = Number.isFinite(seconds) ? 1 : Number.POSITIVE_INFINITY; ; depth++) {
      this.metHorizon = false;
      let found = { pit: best.pit, value: Number.NEGATIVE_INFINITY };
      for (const pit of [best.pit, ...order.filter((other) => other !== best.pit)]) {
        const value = this.valueOfMove(this.root, pit, depth, found.value, Number.POSITIVE_INFINITY);
        if (value > found.value) found = { pit, value };
      }
      if (!this.isLate) best = found;
      if (this.isLate || !this.metHorizon) return { pit: best.pit + 1, value: best.value };
    }
  }

  /** Each legal pit's value, looking exactly `depth` moves ahead. */
  valuesAt(depth: number): { pit: number; value: number }[] {
    const pits = [...Array(this.pits).keys()].filter((pit) => this.root[pit] !== 0);
    const window = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY] as const;
    return pits.map((pit) => ({ pit: pit + 1, value: this.valueOfMove(this.root, pit, depth, ...window) }));
  }

  private search(board: number[], depth: number, alpha: number, beta: number): number {
    if (++this.nodes % CLOCK_EVERY === 0) this.isLate = performance.now() > this.deadline;
    let best = Number.NEGATIVE_INFINITY;
    for (let pit = this.pits - 1; pit >= 0 && best < beta && !this.isLate; pit--) {
      if (board[pit] !== 0) best = Math.max(best, this.valueOfMove(board, pit, depth, Math.max(alpha, best), beta));
    }
    return best;
  }

  private valueOfMove(board: number[], pit: number, depth: number, alpha: number, beta: number): number {
    const { pits, isMangala } = this;
    const next = board.slice();
    let cell = pit;
    const kept = isMangala && (board[pit] as number) > 1 ? 1 : 0;
    next[pit] = kept;
    for (let hand = (board[pit] as number) - kept; hand > 0; hand--) {
      cell = cell === 2 * pits ? 0 : cell + 1;
      (next[cell] as number)++;
    }
    if (cell < pits && next[cell] === 1 && next[2 * pits - cell] !== 0) {
      (next[pits] as number) += (next[2 * pits - cell] as number) + 1;
      next[cell] = next[2 * pits - cell] = 0;
    } else if (isMangala && cell > pits && (next[cell] as number) % 2 === 0) {
      (next[pits] as number) += next[cell] as number;
      next[cell] = 0;
    }

    let own = 0;
    let theirs = 0;
    for (let index = 0; index < pits; index++) {
      own += next[index] as number;
      theirs += next[pits + 1 + index] as number;
    }
    const lead = (next[pits] as number) - (next[2 * pits + 1] as number);
    if (own === 0 || theirs === 0) return lead + (isMangala ? theirs - own : own - theirs);
    if (depth <= 1) {
      this.metHorizon = true;
      return lead;
    }
    if (cell === pits) return this.search(next, depth - 1, alpha, beta);
    for (let index = 0; index <= pits; index++) {
      const mine = next[index] as number;
      next[index] = next[pits + 1 + index] as number;
      next[pits + 1 + index] = mine;
    }
    return -this.search(next, depth - 1, -beta, -alpha);
  }
}
