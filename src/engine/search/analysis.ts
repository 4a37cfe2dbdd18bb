import { InputError, wholeNumber } from "../../game/errors.js";
import type { GameState } from "../../game/game.js";
import { keepsTurn, type Move, playMove, turnOf } from "../../game/move.js";
import { leadOf, legalPits } from "../../game/position.js";
import type { RuleValues } from "../../game/rules.js";
import { outcomeOf } from "../../game/value.js";
import type { Control } from "../control.js";
import { Deadline } from "../limits.js";
import { nodeOf } from "../proof/bounds.js";
import type { Coordinator } from "../proof/coordinator.js";
import { isProofInSight } from "../proof/forecast.js";
import type { Analysed, InnerQuery, MoveValue } from "../request.js";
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
/** A proven move is of little use without the rest of its turn, which is nearly always in the tables. It gets this past the deadline. */
const TURN_SECONDS = 0.02;
/** About what another move is worth. */
const EXTRA_MOVE_SEEDS = 2;

/** One position's analysis: a proof and an estimate, taking turns until the proof is done or the time is up. */
export class Analysis {
  private readonly wanted: Wanted;
  private readonly proof: Proof;
  private readonly estimate: Estimate;
  /** What the estimate expects, from the move that it was last traced for. */
  private expectedLine: Move[] = [];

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
    const extent = query.withoutLine ? "move" : outcome ? "turn" : "game";
    this.proof = new Proof(query, { ...this.wanted, outcome }, extent, exactScale(tables.kernel), coordinator.tree);
    this.estimate = new Estimate(tables, query, this.wanted, depth, query.isNaive);
  }

  /** It stops early once the bounds on the value are enough for the caller. */
  async run(isEnough?: (bounds: { lower: number; upper: number }) => boolean): Promise<void> {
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
        await this.prove(isHopeful, control);
        this.proof.nodes += counters.nodes - before;
        owedToEstimate += (counters.nodes - before) * this.estimateShare(isHopeful, deadline.secondsLeft / time);
      } else {
        break;
      }
    } while (!this.isDone && !deadline.expired && !isEnough?.(this.proof.root.bounds));
    const grace = { ...control, deadline: new Deadline(TURN_SECONDS) };
    while (this.proof.isTurnOpen && !coordinator.isOverwhelmed && !grace.deadline.expired)
      await this.prove(false, grace);
    coordinator.conclude(nodeOf(query.position, query.toMove));
    this.traceExpectedLine();
  }

  answer(): Analysed {
    const { root } = this.proof;
    const { best, moves } = this.standing();
    const line = this.lineFrom(best.pit);
    const asked = moves.filter((move) => this.wanted.also.includes(move.pit)).sort((a, b) => a.pit - b.pit);
    const isEstimated = !root.isProven || asked.some(({ proven }) => !proven);
    return {
      value: best.value,
      ...root.bounds,
      proven: root.isProven,
      outcome: root.outcome,
      best: best.pit,
      turn: turnOf(line),
      line: line.map(({ player, pit }) => ({ player, pit })),
      ...(asked.length > 0 && { moves: asked }),
      complete: this.isDone,
      ...(isEstimated && { depth: this.estimate.depth }),
    };
  }

  private standing(): { best: MoveValue; moves: MoveValue[] } {
    const { root } = this.proof;
    const moves = valuesOf(root, this.estimate.latest);
    const surest = root.surest?.move.pit;
    const rank = ({ pit, value }: MoveValue): number => (pit === surest ? Number.POSITIVE_INFINITY : value);
    return { moves, best: moves.reduce((leader, move) => (rank(move) > rank(leader) ? move : leader)) };
  }

  /** What is proven, and then what is expected. No guess is added to a turn that is proven as far as it goes. */
  private lineFrom(pit: number): Move[] {
    const { query, expectedLine } = this;
    const proven = this.proof.line;
    const line = proven.length > 0 ? proven : [playMove(query.rules, query, pit)];
    if (query.withoutLine || this.proof.isTurnOpen || this.proof.root.isProven) return line;
    const isExpected = line.every((move, index) => move.pit === expectedLine[index]?.pit);
    return withTurnFinished(query.rules, isExpected ? expectedLine : line);
  }

  /** One step of the proof: it names a probe, the coordinator cuts that into jobs, and the executor works on them. */
  private async prove(isHopeful: boolean, control: Control): Promise<void> {
    const { proof, coordinator } = this;
    const step = proof.next(isHopeful, coordinator.context.tuning.outcomeFirst);
    if (!step) return;
    const usualStep = Math.min(MOST_STEP_NODES / (isHopeful ? 1 : HOPELESS_SHARE), Math.max(SLICE, proof.nodes / 4));
    const { probe, title, stage, stepNodes = usualStep, expectedNodes = 0 } = step;
    control.progress.stage = () => stage;
    const jobs = coordinator.jobsFor(probe, title, () => proof.root.foreseen());
    const { executor } = coordinator.context;
    if (jobs.length > 0) coordinator.take(await executor.advance(jobs, control, { stepNodes, expectedNodes }));
    if (jobs.length === 0 || coordinator.tree.answers(probe)) step.learn(coordinator.tree.known(probe.node));
  }

  private get isDone(): boolean {
    return this.query.depth === undefined ? this.proof.isDone : !this.estimate.canDeepen;
  }

  private estimateShare(isHopeful: boolean, shareOfTimeLeft: number): number {
    if (!isHopeful && !this.query.outcome) return HOPELESS_SHARE;
    if (shareOfTimeLeft < LAST_PART) return 1;
    return this.proof.nodes < EARLY.proofNodes ? EARLY.share : STEERING_SHARE;
  }

  private takeEstimate(): void {
    // A new guess never unseats a move that is known to be best.
    this.proof.root.guessFrom(this.estimate.finished);
    if (this.query.depth === undefined && this.proof.nodes > EARLY.proofNodes) this.traceExpectedLine();
  }

  private traceExpectedLine(): void {
    const { query, proof } = this;
    if (query.withoutLine || proof.root.isProven) return;
    const line = proof.line.length > 0 ? proof.line : [playMove(query.rules, query, this.standing().best.pit)];
    this.expectedLine = [...line, ...this.estimate.lineFrom(line.at(-1) ?? query)];
  }
}

/** Where the estimate's line stops within the turn, each move is the one that gains most at once. */
function withTurnFinished(rules: RuleValues, line: Move[]): Move[] {
  const last = line.at(-1);
  if (!last || !line.every(keepsTurn)) return line;
  const appeal = (move: Move): number => leadOf(move.position, move.player) + (keepsTurn(move) ? EXTRA_MOVE_SEEDS : 0);
  const moves = legalPits(last).map((pit) => playMove(rules, last, pit));
  return withTurnFinished(rules, [...line, moves.reduce((best, move) => (appeal(move) > appeal(best) ? move : best))]);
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
