import { InputError, wholeNumber } from "../../game/errors.js";
import type { GameState } from "../../game/game.js";
import { legalPits } from "../../game/position.js";
import { outcomeOf } from "../../game/value.js";
import type { Control } from "../control.js";
import { nodeOf } from "../proof/bounds.js";
import type { Coordinator } from "../proof/coordinator.js";
import { isProofInSight } from "../proof/forecast.js";
import type { Analysed, InnerQuery, LineMove, MoveValue } from "../request.js";
import { SLICE } from "../wasm/task.js";
import { Estimate } from "./estimate.js";
import { Proof } from "./proof.js";
import { exactScale, type RootMoves, type Wanted } from "./root-moves.js";
import type { SearchTables } from "./tables.js";

// The estimate's nodes for each of the proof's. While a proof is in sight it only steers the probes.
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

/** One position's analysis: a proof and an estimate, taking turns until the proof is done or the time is up. */
export class Analysis {
  private readonly wanted: Wanted;
  private readonly proof: Proof;
  private readonly estimate: Estimate;
  private expectedLine: LineMove[] = [];

  constructor(
    private readonly query: GameState & InnerQuery,
    private readonly tables: SearchTables,
    private readonly coordinator: Coordinator,
    private readonly control: Control,
  ) {
    const pits = legalPits(query);
    const { outcome, depth } = query;
    if (depth !== undefined) wholeNumber("depth", depth, 1, tables.kernel.MOST_DEPTH);
    if (depth !== undefined && outcome)
      throw new InputError("option", "an outcome has to be proven, so it takes no depth");
    const also = query.best || outcome ? (query.also ?? []) : pits;
    this.wanted = { order: query.order ?? pits, also, anyBest: query.anyBest };
    const wantsLine = !query.withoutLine && !outcome;
    this.proof = new Proof(query, { ...this.wanted, outcome }, wantsLine, exactScale(tables.kernel), coordinator.tree);
    this.estimate = new Estimate(tables, query, this.wanted, depth, query.isNaive);
  }

  async run(): Promise<void> {
    const { coordinator, estimate, control, query } = this;
    const { isRemote } = coordinator.context.executor;
    const { deadline, counters } = control;
    const time = deadline.secondsLeft;
    let owedToEstimate = FIRST_ESTIMATE_NODES;
    let hasJustEstimated = false;
    do {
      const isHopeful = isRemote || isProofInSight(query, time * this.tables.speedometer.nodesASecond);
      const canProve = query.depth === undefined && !coordinator.isOverwhelmed;
      // Workers wait while their coordinator estimates, so it takes only a slice between two of its steps.
      const isEstimatesTurn: boolean = owedToEstimate > 0 && !(isRemote && hasJustEstimated);
      const before = counters.nodes;
      hasJustEstimated = estimate.canDeepen && (isEstimatesTurn || !canProve);
      if (hasJustEstimated) {
        if (await estimate.deepen(control, isRemote ? SLICE : Math.max(owedToEstimate, SLICE))) this.takeEstimate();
        owedToEstimate -= Math.max(LEAST_DEPTH_NODES, counters.nodes - before);
      } else if (canProve) {
        await this.prove(isHopeful);
        this.proof.nodes += counters.nodes - before;
        owedToEstimate += (counters.nodes - before) * this.estimateShare(isHopeful, deadline.secondsLeft / time);
      } else {
        break;
      }
    } while (!this.isDone && !deadline.expired);
    coordinator.conclude(nodeOf(query.position, query.toMove));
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
    const guessedLine = this.expectedLine[0]?.pit === pit ? this.expectedLine : [{ player: this.query.toMove, pit }];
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

  /** One step of the proof: it names a probe, the coordinator cuts that into jobs, and the executor works on them. */
  private async prove(isHopeful: boolean): Promise<void> {
    const { proof, coordinator, control } = this;
    const step = proof.next(isHopeful);
    if (!step) return;
    const usualStep = Math.min(MOST_STEP_NODES / (isHopeful ? 1 : HOPELESS_SHARE), Math.max(SLICE, proof.nodes / 4));
    const { probe, title, stage, stepNodes = usualStep, expectedNodes = 0 } = step;
    control.progress.stage = () => stage;
    const jobs = coordinator.jobsFor(probe, title);
    const { executor } = coordinator.context;
    if (jobs.length > 0) coordinator.take(await executor.advance(jobs, control, { stepNodes, expectedNodes }));
    if (jobs.length === 0 || coordinator.tree.answers(probe)) step.learn(coordinator.tree.known(probe.node));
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
