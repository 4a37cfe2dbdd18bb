import type { GameState } from "../../game/game.js";
import { keepsTurn, type Move, playMove } from "../../game/move.js";
import { legalPits, type State, seedsInPits } from "../../game/position.js";
import type { Control } from "../control.js";
import type { InnerQuery } from "../request.js";
import { bestInTable } from "../tablebase/look-up.js";
import type { SearchContext } from "./context.js";
import { estimateScale, RootMoves, type Wanted } from "./root-moves.js";

/** Iterative deepening: a search that looks one move further each time, and scores its leaves by the evaluation. */
export class Estimate {
  /** The deepest search finished, in moves. A move that keeps the turn counts as half. */
  depth = 0;
  finished: RootMoves;

  private current: RootMoves;
  private readonly evaluation: number;

  /** With a `fixedDepth`, it uses one thread, no endgame table and a set size of transposition table, so that its result is always the same. */
  constructor(
    private readonly context: SearchContext,
    private readonly root: GameState,
    private readonly wanted: Wanted,
    private readonly fixedDepth?: number,
    simpler?: InnerQuery["evaluation"],
  ) {
    this.current = this.rootAt(1);
    this.finished = this.current;
    const { estimator, kernel, networkSeeds } = context;
    const usesNetwork = !simpler && seedsInPits(root.position) <= networkSeeds;
    estimator.abandon();
    this.evaluation = usesNetwork ? kernel.NETWORK : simpler === "stores" ? kernel.STORES : kernel.LINEAR;
    if (fixedDepth !== undefined) estimator.forget();
  }

  get canDeepen(): boolean {
    return this.depth < (this.fixedDepth ?? this.context.kernel.MAX_DEPTH);
  }

  /** The latest search that has a value for its best move. An unfinished one may already have found a better move. */
  get latest(): RootMoves {
    return this.current.leader.isSolved && this.wanted.also.length === 0 ? this.current : this.finished;
  }

  /** Works until the depth in progress is finished, which it returns, or `nodes` more have been searched. */
  async deepen(control: Control, nodes: number): Promise<boolean> {
    const { estimator, tablebase } = this.context;
    const { deadline } = control;
    const isFixed = this.fixedDepth !== undefined;
    const stopAt = estimator.nodes + nodes;
    // The estimate of a split may have used the same search, with another evaluation.
    estimator.setEvaluation(this.evaluation);
    for (let next = this.current.next(); next; next = this.current.next()) {
      // The first depth takes no time, and gives every answer a best move.
      if (this.depth > 0 && (deadline.expired || estimator.nodes >= stopAt)) return false;
      const [rootMove, probe] = next;
      const { depth } = this.current.scale;
      const settings = { depth, tableSeeds: isFixed ? -1 : tablebase.seeds, stopAt, isRepeatable: isFixed };
      const result = await estimator.run(probe, settings, control);
      if (result) rootMove.learn(probe, result.bound);
    }
    this.finished = this.current;
    this.current = this.rootAt(++this.depth + 1);
    this.current.guessFrom(this.finished);
    return true;
  }

  /** The moves expected from `state`, as far as the search remembers them. */
  lineFrom(start: State): Move[] {
    const { estimator, tablebase, kernel } = this.context;
    const line: Move[] = [];
    for (let state = start; state.toMove !== null && (line.length < this.depth || line.every(keepsTurn)); ) {
      const { position, toMove } = state;
      const isHeld = this.fixedDepth === undefined && seedsInPits(position) <= tablebase.seeds;
      const pit = isHeld ? bestInTable(kernel, position, toMove).pit : estimator.hintAt(position, toMove);
      if (!legalPits(state).includes(pit)) break;
      const move = playMove(this.root.rules, state, pit);
      line.push(move);
      state = move;
    }
    return line;
  }

  private rootAt(depth: number): RootMoves {
    return new RootMoves(this.root, this.wanted, estimateScale(this.context.kernel, depth));
  }
}
