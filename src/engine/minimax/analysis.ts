import type { Puzzle } from "../../game/game.js";
import { legalPits } from "../../game/position.js";
import type { Control } from "../runtime/control.js";
import { SLICE } from "../runtime/task.js";
import type { SearchContext } from "./context.js";
import { Estimate, type LineMove } from "./estimate.js";
import { isProofInSight, Proof } from "./proof.js";
import type { Root } from "./root.js";

// The estimate's nodes for each of the proof's. While a proof is in sight it only steers the tests.
const STEERING_SHARE = 0.02;
/** At first it gets more, to have something good to show. */
const EARLY = { share: 0.2, proofNodes: 300_000 };
const HOPELESS_SHARE = 20;
/** In the last part of the time, the estimate gets every second node, in case the proof does not make it. */
const LAST_PART = 0.3;
const FIRST_ESTIMATE_NODES = 2000;
const MOST_STEP_NODES = 500_000;

export interface AnalysisQuery {
  /** Do only the work for the best move. */
  best?: boolean;
}

/** What the engine's own callers can ask besides. */
export interface InnerQuery extends AnalysisQuery {
  /** With `best`, pits whose values are wanted too. */
  also?: readonly number[];
  /** Of equal moves, the first in this order is best. Default: the lowest pit. */
  order?: readonly number[];
  withoutLine?: boolean;
  /** Prove nothing, and look exactly this many moves ahead. */
  fixedDepth?: number;
}

/** A final store difference for the player to move. If it is not proven, it is an estimate between proven bounds. */
export interface Valued {
  value: number;
  lower: number;
  upper: number;
  proven: boolean;
}

export interface MoveValue extends Valued {
  pit: number;
}

export interface Analysed extends Valued {
  best: number;
  line: LineMove[];
  moves?: MoveValue[];
  /** Whether all that was asked for is proven. */
  complete: boolean;
  /** How many moves ahead the estimates looked. Absent if there are none. */
  depth?: number;
}

/** One position's analysis: a proof and an estimate, taking turns until the proof is done or the time is up. */
export class Analysis {
  private readonly proof: Proof;
  private readonly estimate: Estimate;
  private expectedLine: LineMove[] = [];

  constructor(
    private readonly context: SearchContext,
    private readonly puzzle: Puzzle,
    private readonly query: InnerQuery,
    private readonly control: Control,
  ) {
    const pits = legalPits(puzzle);
    const wanted = { order: query.order ?? pits, also: query.best ? (query.also ?? []) : pits };
    this.proof = new Proof(context, puzzle, wanted, !query.withoutLine);
    this.estimate = new Estimate(context, puzzle, wanted, query.fixedDepth);
  }

  async run(): Promise<void> {
    const { context, proof, estimate, control } = this;
    const { deadline } = control;
    const { prover, speedometer } = context;
    const time = deadline.secondsLeft;
    let owedToEstimate = FIRST_ESTIMATE_NODES;
    do {
      const isHopeful = isProofInSight(this.puzzle, time, speedometer);
      const canProve = this.query.fixedDepth === undefined && !prover.isOverwhelmed;
      const step = Math.min(MOST_STEP_NODES, Math.max(SLICE, proof.nodes / 4));
      const before = context.nodes;
      if (estimate.canDeepen && (owedToEstimate > 0 || !canProve)) {
        if (await estimate.deepen(control, Math.max(owedToEstimate, SLICE))) this.takeEstimate();
        owedToEstimate -= context.nodes - before;
      } else if (canProve) {
        await proof.advance(control, isHopeful ? step : Math.min(step, MOST_STEP_NODES / HOPELESS_SHARE), isHopeful);
        const steeringShare = proof.nodes < EARLY.proofNodes ? EARLY.share : STEERING_SHARE;
        const hopefulShare = deadline.secondsLeft < LAST_PART * time ? 1 : steeringShare;
        owedToEstimate += (context.nodes - before) * (isHopeful ? hopefulShare : HOPELESS_SHARE);
      } else {
        break;
      }
    } while (!proof.isDone && !deadline.expired);
    if (!proof.isDone) this.traceExpectedLine();
  }

  answer(): Analysed {
    const { proof, query } = this;
    const moves = valuesOf(proof.root, this.estimate.latest);
    const proven = proof.root.isBestKnown;
    const best = moves.reduce((leader, move) => (move.value > leader.value ? move : leader));
    const { pit } = proven ? proof.root.leader.move : best;
    const provenLine = proof.line.map(({ player, pit }) => ({ player, pit }));
    const guessedLine = this.expectedLine[0]?.pit === pit ? this.expectedLine : [{ player: this.puzzle.toMove, pit }];
    const asked = moves.filter((move) => !query.best || query.also?.includes(move.pit)).sort((a, b) => a.pit - b.pit);
    return {
      value: best.value,
      lower: Math.max(...moves.map(({ lower }) => lower)),
      upper: Math.max(...moves.map(({ upper }) => upper)),
      proven,
      best: pit,
      line: provenLine.length > 0 ? provenLine : guessedLine,
      ...(asked.length > 0 && { moves: asked }),
      complete: proof.isDone,
      ...(!proof.isDone && { depth: this.estimate.depth }),
    };
  }

  private takeEstimate(): void {
    if (!this.proof.root.isBestKnown || this.proof.line.length === 0) this.proof.root.guessFrom(this.estimate.finished);
  }

  private traceExpectedLine(): void {
    const { best } = this.answer();
    const move = this.proof.root.candidates.find((candidate) => candidate.move.pit === best)?.move;
    if (move) this.expectedLine = [{ player: move.player, pit: best }, ...this.estimate.lineFrom(move)];
  }
}

/** Each move's estimate, to a tenth of a seed, held within what is proven. */
function valuesOf(proof: Root, estimate: Root): MoveValue[] {
  return proof.candidates.map(({ move, lower, upper, isSolved }, index) => {
    const guess = Math.round((10 * (estimate.candidates[index]?.belief ?? 0)) / estimate.scale.unit) / 10;
    // Adding 0 turns -0 into 0.
    return { pit: move.pit, value: Math.max(lower, Math.min(upper, guess)) + 0, lower, upper, proven: isSolved };
  });
}
