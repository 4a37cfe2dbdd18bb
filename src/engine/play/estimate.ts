import type { Puzzle } from "../../game/game.js";
import { playMove } from "../../game/move.js";
import { legalPits, type Player, type State } from "../../game/position.js";
import type { Clock } from "../clock.js";
import type { Analyst } from "./analyst.js";
import { Root, type Wanted } from "./root.js";

/** The kernel stores a depth in a byte. */
export const MOST_DEPTH = 120;

export interface LineMove {
  player: Player;
  pit: number;
}

/** A search that looks one move further each time and judges what it finds there by the evaluation. */
export class Estimate {
  /** The deepest search finished, in moves. A move that keeps the turn counts as half. */
  depth = 0;
  finished: Root;

  private current: Root;

  /** With a `fixedDepth`, it uses one thread and no endgame table, so that its result is always the same. */
  constructor(
    private readonly analyst: Analyst,
    private readonly puzzle: Puzzle,
    private readonly wanted: Wanted,
    private readonly fixedDepth?: number,
  ) {
    this.current = this.rootAt(1);
    this.finished = this.current;
    analyst.estimator.abandon();
    if (fixedDepth !== undefined) analyst.estimator.forget();
  }

  get canDeepen(): boolean {
    return this.depth < (this.fixedDepth ?? MOST_DEPTH);
  }

  /** The latest search that has a value for its best move. An unfinished one may already have found a better move. */
  get latest(): Root {
    return this.current.leader.isSolved && this.wanted.also.length === 0 ? this.current : this.finished;
  }

  /** Works until the depth in progress is finished, which it returns, or `nodes` more have been searched. */
  async deepen(clock: Clock, nodes: number): Promise<boolean> {
    const { estimator, table } = this.analyst;
    const isFixed = this.fixedDepth !== undefined;
    const stopAt = estimator.nodes + nodes;
    clock.stage = () => `looking ${this.depth + 1} moves ahead`;
    for (let next = this.current.next(); next; next = this.current.next()) {
      // The first depth takes no time, and gives every answer a best move.
      if (this.depth > 0 && (clock.expired || estimator.nodes >= stopAt)) return false;
      const [candidate, test] = next;
      const reach = { seeds: isFixed ? -1 : table.seeds, numberedSeeds: 0 };
      const verdict = await estimator.run(test, reach, clock, stopAt, isFixed);
      if (verdict) candidate.learn(test, verdict.bound);
    }
    this.finished = this.current;
    this.current = this.rootAt(++this.depth + 1);
    this.current.guessFrom(this.finished);
    return true;
  }

  /** The moves expected from `state`, as far as the search remembers them. */
  lineFrom(start: State): LineMove[] {
    const line: LineMove[] = [];
    for (let state = start; state.toMove !== null && line.length < this.depth; ) {
      const pit = this.analyst.estimator.hintAt(state.position, state.toMove);
      if (!legalPits(state).includes(pit)) break;
      line.push({ player: state.toMove, pit });
      state = playMove(this.puzzle.rules, state, pit);
    }
    return line;
  }

  private rootAt(depth: number): Root {
    const { ESTIMATE_UNIT, MOVE_DEPTH } = this.analyst.machine.kernel;
    return new Root(this.puzzle, this.wanted, {
      unit: ESTIMATE_UNIT,
      grain: 1,
      patience: 0,
      depth: depth * MOVE_DEPTH,
    });
  }
}
