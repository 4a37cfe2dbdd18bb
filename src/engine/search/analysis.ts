import { InputError, wholeNumber } from "../../game/errors.js";
import type { GameState } from "../../game/game.js";
import { keepsTurn, type Move, playMove, turnOf } from "../../game/move.js";
import { leadOf, legalPits } from "../../game/position.js";
import type { RuleValues } from "../../game/rules.js";
import { outcomeOf } from "../../game/value.js";
import type { Control } from "../control.js";
import { expectedNodes, isInReach, outcomeShare } from "../forecast.js";
import { Deadline } from "../limits.js";
import type { TimeLeft } from "../progress.js";
import type { Analysed, InnerQuery, MoveValue } from "../request.js";
import { probeBudget } from "../schedule/scheduler.js";
import { nodeOf } from "../store/bounds.js";
import { SLICE } from "../wasm/task.js";
import { Estimate } from "./estimate.js";
import { MAX_RUN_NODES } from "./local-job.js";
import type { Prover } from "./prover.js";
import { type Aim, RootDriver } from "./root-driver.js";
import { exactScale, type RootMoves, type Wanted } from "./root-moves.js";
import { timeLeftOf } from "./time-left.js";

/**
 * The estimate's nodes for each node of the proof. While a proof is in reach the estimate only supplies first guesses. It
 * gets more early on, so that there is something to show, and late, in case the proof does not finish.
 */
const ESTIMATE_SHARES = { usual: 0.01, early: 0.2, late: 0.25, outOfReach: 20 };
/** A proof that is this small goes straight for the value. In any other, the outcome comes first, in case it is cut short. */
const QUICK_PROOF = { nodes: 3e7, shareOfTime: 1 / 10 };
const EARLY_PROOF_NODES = 300_000;
const LATE_SHARE_OF_TIME = 0.3;
const FIRST_ESTIMATE_NODES = 2000;
/** The least that one iteration of the estimate counts as, in nodes, even when the tables answer it at once. */
const MIN_DEPTH_NODES = 400;
/** The time past the deadline for finishing the turn of a proven move. The rest of it is nearly always in the tables. */
const TURN_SECONDS = 0.02;
/** About what an extra move is worth. */
const EXTRA_MOVE_SEEDS = 2;

/** About how many nodes an analysis takes to finish one job of its proof, the estimate's included. */
export function nodesPerProofJob({ proven, context, spansRuns }: Prover): number {
  const share = spansRuns ? ESTIMATE_SHARES.late : ESTIMATE_SHARES.outOfReach;
  return (1 + share) * probeBudget(proven.journal, context.kernel.tuning);
}

/** Analyses one position. An exact proof and a depth-limited estimate take turns, until the proof is done or the time is up. */
export class Analysis {
  private readonly wanted: Wanted;
  private readonly driver: RootDriver;
  private readonly estimate: Estimate;
  /** The estimate's principal variation, as it was last read from its transposition table. */
  private expectedLine: Move[] = [];

  constructor(
    private readonly query: GameState & InnerQuery,
    private readonly prover: Prover,
    private readonly control: Control,
  ) {
    const { context, proven } = prover;
    const pits = legalPits(query);
    const { outcome, depth } = query;
    if (depth !== undefined) wholeNumber("depth", depth, 1, context.kernel.MAX_DEPTH);
    if (depth !== undefined && outcome)
      throw new InputError("option", "an outcome has to be proven, so it takes no depth");
    const also = query.best || outcome ? (query.also ?? []) : pits;
    this.wanted = { order: query.order ?? pits, also, anyBest: query.anyBest };
    const lineTurns = query.withoutLine ? 0 : (query.lineTurns ?? (outcome ? 1 : Number.POSITIVE_INFINITY));
    this.driver = new RootDriver(query, { ...this.wanted, outcome }, lineTurns, exactScale(context.kernel), proven);
    this.estimate = new Estimate(context, query, this.wanted, depth, query.evaluation);
  }

  /** Stops early once `isEnough` accepts the bounds on the value. */
  async run(isEnough?: (bounds: { lower: number; upper: number }) => boolean): Promise<void> {
    const { prover, driver, estimate, control, query } = this;
    const { deadline, counters } = control;
    const isRemote = prover.queue !== undefined;
    const time = deadline.secondsLeft;
    let owedToEstimate = FIRST_ESTIMATE_NODES;
    let hasJustEstimated = false;
    try {
      do {
        const aim = this.aimWith(prover.spansRuns ? Number.POSITIVE_INFINITY : time);
        const canProve = query.depth === undefined && !prover.isTooDeep;
        // Remote workers wait while this process estimates, so it then takes only one short turn at a time.
        const isEstimatesTurn: boolean = owedToEstimate > 0 && !(isRemote && hasJustEstimated);
        const before = counters.nodes;
        hasJustEstimated = estimate.canDeepen && (isEstimatesTurn || !canProve);
        if (hasJustEstimated) {
          if (await estimate.deepen(control, isRemote ? SLICE : Math.max(owedToEstimate, SLICE))) this.takeEstimate();
          owedToEstimate -= Math.max(MIN_DEPTH_NODES, counters.nodes - before);
        } else if (canProve) {
          await this.prove(aim, control);
          driver.nodes += counters.nodes - before;
          owedToEstimate += (counters.nodes - before) * this.estimateShare(aim, time);
        } else {
          break;
        }
      } while (!this.isDone && !deadline.expired && !isEnough?.(driver.root.bounds));
      const grace = { ...control, deadline: new Deadline(TURN_SECONDS) };
      while (driver.isTurnOpen && !prover.isTooDeep && !grace.deadline.expired) await this.prove("estimate", grace);
    } finally {
      prover.stop();
    }
    prover.proven.derive(nodeOf(query.position, query.toMove));
    this.traceExpectedLine();
  }

  timeLeft(): TimeLeft | undefined {
    const isProving = this.query.depth === undefined && !this.prover.isTooDeep && !this.isDone;
    return isProving ? timeLeftOf(this.query, this.driver, this.prover, this.control) : undefined;
  }

  answer(): Analysed {
    const { root } = this.driver;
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
    const { root } = this.driver;
    const moves = valuesOf(root, this.estimate.latest);
    const provenPit = root.provenBest?.move.pit;
    const rank = ({ pit, value }: MoveValue): number => (pit === provenPit ? Number.POSITIVE_INFINITY : value);
    return { moves, best: moves.reduce((leader, move) => (rank(move) > rank(leader) ? move : leader)) };
  }

  /** The proven line, continued by the estimate's. A turn that is partly proven gets no guessed moves, as they could lose the win. */
  private lineFrom(pit: number): Move[] {
    const { query, expectedLine } = this;
    const proven = this.driver.line;
    const line = proven.length > 0 ? proven : [playMove(query.rules, query, pit)];
    if (query.withoutLine || this.driver.isTurnOpen || this.driver.root.isProven) return line;
    const isExpected = line.every((move, index) => move.pit === expectedLine[index]?.pit);
    return withTurnFinished(query.rules, isExpected ? expectedLine : line);
  }

  /** Asks the driver for a probe, has the prover work on it for a while, and gives the driver the answer if there is one. */
  private async prove(aim: Aim, control: Control): Promise<void> {
    const { driver, prover } = this;
    const task = driver.next(aim);
    if (!task) return;
    const usualNodes = Math.min(
      MAX_RUN_NODES / (aim === "estimate" ? ESTIMATE_SHARES.outOfReach : 1),
      Math.max(SLICE, driver.nodes / 4),
    );
    control.progress.stage = () => task.stage;
    if (await prover.advance(task, control, task.maxNodes ?? usualNodes))
      task.learn(prover.proven.known(task.probe.node));
  }

  private get isDone(): boolean {
    return this.query.depth === undefined ? this.driver.isDone : !this.estimate.canDeepen;
  }

  /** What to work for, out of a time limit of so many seconds. */
  private aimWith(time: number): Aim {
    const { driver, prover, query } = this;
    const { root } = driver;
    const speed = prover.queue ? Number.POSITIVE_INFINITY : prover.context.speedometer.nodesASecond;
    const expected = expectedNodes(query);
    if (query.outcome) return "outcome";
    if (isInReach(expected, time * speed)) {
      const { secondsLeft } = this.control.deadline;
      const isQuick =
        Math.max(expected, driver.nodes) < Math.min(QUICK_PROOF.nodes, QUICK_PROOF.shareOfTime * secondsLeft * speed);
      return isQuick || root.outcome !== null ? "value" : "outcome";
    }
    return root.outcome === null && isInReach(expected * outcomeShare(root.leader.belief), time * speed)
      ? "outcome"
      : "estimate";
  }

  private estimateShare(aim: Aim, time: number): number {
    if (aim === "estimate") return ESTIMATE_SHARES.outOfReach;
    const isLate = this.control.deadline.secondsLeft < LATE_SHARE_OF_TIME * time;
    if (isLate || this.aimWith(time) === "estimate") return ESTIMATE_SHARES.late;
    return this.driver.nodes < EARLY_PROOF_NODES ? ESTIMATE_SHARES.early : ESTIMATE_SHARES.usual;
  }

  private takeEstimate(): void {
    this.driver.root.guessFrom(this.estimate.finished);
    if (this.query.depth === undefined && this.driver.nodes > EARLY_PROOF_NODES) this.traceExpectedLine();
  }

  private traceExpectedLine(): void {
    const { query, driver } = this;
    if (query.withoutLine || driver.root.isProven) return;
    const line = driver.line.length > 0 ? driver.line : [playMove(query.rules, query, this.standing().best.pit)];
    this.expectedLine = [...line, ...this.estimate.lineFrom(line.at(-1) ?? query)];
  }
}

/** Continues a line that stops within its turn, each time by the move that gains most at once. */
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
