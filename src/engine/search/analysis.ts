import { InputError, wholeNumber } from "../../game/errors.js";
import type { GameState } from "../../game/game.js";
import { legalPits } from "../../game/position.js";
import { type Outcome, outcomeOf } from "../../game/value.js";
import type { Control } from "../control.js";
import { nodeOf } from "../proof/bounds.js";
import { isProofInSight } from "../proof/forecast.js";
import { SLICE } from "../wasm/task.js";
import { Estimate, type LineMove } from "./estimate.js";
import { Proof } from "./proof.js";
import type { Prover } from "./prover.js";
import type { RootMoves, Wanted } from "./root-moves.js";
import type { SearchTables } from "./tables.js";

// The estimate's nodes for each of the proof's. While a proof is in sight it only steers the tests.
const STEERING_SHARE = 0.02;
/** At first it gets more, to have something good to show. */
const EARLY = { share: 0.2, proofNodes: 300_000 };
const HOPELESS_SHARE = 20;
/** In the last part of the time, the estimate gets every second node, in case the proof does not make it. */
const LAST_PART = 0.3;
const FIRST_ESTIMATE_NODES = 2000;
/** What a depth costs even when the tables settle it. */
const LEAST_DEPTH_NODES = 400;
const MOST_STEP_NODES = 500_000;

export interface AnalysisQuery {
  /** Do only the work for the best move. */
  best?: boolean;
  /** Prove only who wins, and by which move. */
  outcome?: boolean;
  /** Prove nothing, and look exactly this many moves ahead. The result is the same on every run and machine. */
  depth?: number;
}

/** What the engine's own callers can ask besides. */
export interface InnerQuery extends AnalysisQuery {
  /** With `best`, pits whose values are wanted too. */
  also?: readonly number[];
  /** Of equal moves, the first in this order is best. Default: the lowest pit. */
  order?: readonly number[];
  /** With `best`, any of equal moves will do. */
  anyBest?: boolean;
  withoutLine?: boolean;
  /** With `depth`, count only the seeds that are banked, as a simple player does. */
  isNaive?: boolean;
}

/** A final store difference for the player to move. If it is not proven, it is an estimate between proven bounds. */
export interface Valued {
  value: number;
  lower: number;
  upper: number;
  proven: boolean;
  /** For the player to move. `null` until it is proven, which may be long before the value is. */
  outcome: Outcome | null;
}

export interface MoveValue extends Valued {
  pit: number;
}

export interface Analysed extends Valued {
  best: number;
  line: LineMove[];
  moves?: MoveValue[];
  /** Whether all that was asked for is proven or, with `depth`, that depth was reached. */
  complete: boolean;
  /** How many moves ahead the estimates looked. Absent if there are none. */
  depth?: number;
}

/** One position's analysis: a proof and an estimate, taking turns until the proof is done or the time is up. */
export class Analysis {
  private readonly wanted: Wanted;
  private readonly proof: Proof;
  private readonly estimate: Estimate;
  private expectedLine: LineMove[] = [];

  constructor(
    private readonly context: SearchTables,
    private readonly prover: Prover,
    private readonly state: GameState,
    private readonly query: InnerQuery,
    private readonly control: Control,
  ) {
    const pits = legalPits(state);
    const { outcome, depth } = query;
    if (depth !== undefined) wholeNumber("depth", depth, 1, context.mostDepth);
    if (depth !== undefined && outcome)
      throw new InputError("option", "an outcome has to be proven, so it takes no depth");
    const also = query.best || outcome ? (query.also ?? []) : pits;
    this.wanted = { order: query.order ?? pits, also, anyBest: query.anyBest };
    this.proof = new Proof(
      prover,
      context.exactScale,
      state,
      { ...this.wanted, outcome },
      !query.withoutLine && !outcome,
    );
    this.estimate = new Estimate(context, state, this.wanted, query.depth, query.isNaive);
  }

  async run(): Promise<void> {
    const { prover, proof, estimate, control, state } = this;
    const { estimator, speedometer } = this.context;
    const { deadline } = control;
    const time = deadline.secondsLeft;
    let owedToEstimate = FIRST_ESTIMATE_NODES;
    let hasJustEstimated = false;
    do {
      const isHopeful = prover.isRemote || isProofInSight(state, time * speedometer.nodesASecond);
      const canProve = this.query.depth === undefined && !prover.isOverwhelmed;
      // Workers wait while their coordinator estimates, so it takes only a slice between two of its steps.
      const isEstimatesTurn: boolean = owedToEstimate > 0 && !(prover.isRemote && hasJustEstimated);
      const before = { proof: prover.nodes, estimate: estimator.nodes };
      hasJustEstimated = estimate.canDeepen && (isEstimatesTurn || !canProve);
      if (hasJustEstimated) {
        if (await estimate.deepen(control, prover.isRemote ? SLICE : Math.max(owedToEstimate, SLICE)))
          this.takeEstimate();
        owedToEstimate -= Math.max(LEAST_DEPTH_NODES, estimator.nodes - before.estimate);
      } else if (canProve) {
        const step = Math.min(MOST_STEP_NODES / (isHopeful ? 1 : HOPELESS_SHARE), Math.max(SLICE, proof.nodes / 4));
        await proof.advance(control, step, isHopeful);
        owedToEstimate += (prover.nodes - before.proof) * this.estimateShare(isHopeful, deadline.secondsLeft / time);
      } else {
        break;
      }
    } while (!this.isDone && !deadline.expired);
    prover.conclude(nodeOf(state.position, state.toMove), control);
    if (this.isEstimated) this.traceExpectedLine();
  }

  answer(): Analysed {
    const { proof } = this;
    const { root } = proof;
    const moves = valuesOf(root, this.estimate.latest);
    const { outcome, isBestKnown: proven } = root;
    // A move that is sure of the outcome comes before one that only looks better.
    const sure = moves.filter(({ lower }) => (outcome === "win" ? lower > 0 : outcome !== "draw" || lower === 0));
    const best = sure.reduce((leader, move) => (move.value > leader.value ? move : leader));
    const { pit } = proven ? root.leader.move : best;
    const provenLine = proof.line.map(({ player, pit }) => ({ player, pit }));
    const guessedLine = this.expectedLine[0]?.pit === pit ? this.expectedLine : [{ player: this.state.toMove, pit }];
    const asked = moves.filter((move) => this.wanted.also.includes(move.pit)).sort((a, b) => a.pit - b.pit);
    return {
      value: best.value,
      ...root.bounds,
      proven,
      outcome,
      best: pit,
      line: provenLine.length > 0 ? provenLine : guessedLine,
      ...(asked.length > 0 && { moves: asked }),
      complete: this.isDone,
      ...(this.isEstimated && { depth: this.estimate.depth }),
    };
  }

  /** How far ahead it got, where the time and not the caller set that. */
  stats(): { depthReached?: number } {
    return this.isEstimated && this.query.depth === undefined ? { depthReached: this.estimate.depth } : {};
  }

  private get isDone(): boolean {
    return this.query.depth === undefined ? this.proof.isDone : !this.estimate.canDeepen;
  }

  private get isEstimated(): boolean {
    const { isDone, root } = this.proof;
    return !isDone || !root.isBestKnown;
  }

  private estimateShare(isHopeful: boolean, shareOfTimeLeft: number): number {
    if (!isHopeful && !this.query.outcome) return HOPELESS_SHARE;
    if (shareOfTimeLeft < LAST_PART) return 1;
    return this.proof.nodes < EARLY.proofNodes ? EARLY.share : STEERING_SHARE;
  }

  private takeEstimate(): void {
    if (!this.proof.root.isBestKnown || this.proof.line.length === 0) this.proof.root.guessFrom(this.estimate.finished);
  }

  private traceExpectedLine(): void {
    const { best } = this.answer();
    const move = this.proof.root.moves.find((rootMove) => rootMove.move.pit === best)?.move;
    if (move) this.expectedLine = [{ player: move.player, pit: best }, ...this.estimate.lineFrom(move)];
  }
}

/** Each move's estimate, to a tenth of a seed, held within what is proven. */
function valuesOf(proof: RootMoves, estimate: RootMoves): MoveValue[] {
  return proof.moves.map(({ move, lower, upper, isSolved }, index) => {
    const guess = Math.round((10 * (estimate.moves[index]?.belief ?? 0)) / estimate.scale.unit) / 10;
    // Adding 0 turns -0 into 0.
    const value = Math.max(lower, Math.min(upper, guess)) + 0;
    return { pit: move.pit, value, lower, upper, proven: isSolved, outcome: outcomeOf({ lower, upper }) };
  });
}
