// The root loop of `analyze`. It alternates between the proof, which searches to the end of the game, and the estimate,
// which searches to a depth:
//
//   while the question is open and there is time:
//     if the estimate is owed nodes, or only a depth was asked for:
//       search it deeper, and take its values as the proof's next guesses
//     else:
//       aim   = the value, who wins, or mainly an estimate              effort.ts
//       probe = the null-window search that should narrow the bounds    root-driver.ts
//       work on the probe for a while                                   prover.ts
//       if it is answered, narrow its move's bounds
//       owe the estimate nodes in proportion to those just spent        effort.ts
//   if a proven move keeps the turn, prove the rest of that turn
//   answer with what is proven, and the estimate for the rest           best-so-far.ts

import { InputError, wholeNumber } from "../../game/errors.js";
import type { GameState } from "../../game/game.js";
import { legalPits, type PitOrSwap } from "../../game/position.js";
import type { Control } from "../control.js";
import { type Aim, aimWithin, estimateRatio, probeBudget, type Standing } from "../effort.js";
import { expectedNodes } from "../forecast.js";
import { Deadline } from "../limits.js";
import type { TimeLeft } from "../progress.js";
import type { Analysed, InnerQuery } from "../request.js";
import { nodeOf } from "../store/bounds.js";
import { SLICE } from "../wasm/task.js";
import { BestSoFar } from "./best-so-far.js";
import { Estimate } from "./estimate.js";
import { MAX_RUN_NODES } from "./local-job.js";
import { lineTurnsOf } from "./main-line.js";
import { FirstTurns, withSwap } from "./pie.js";
import type { Prover } from "./prover.js";
import { RootDriver } from "./root-driver.js";
import { exactScale } from "./root-moves.js";
import { proveIfSmall } from "./small-proofs.js";
import { timeLeftOf } from "./time-left.js";

/** One depth of the estimate counts as at least this many nodes. Otherwise it would run to its limit where the tables answer at once. */
const MIN_DEPTH_NODES = 400;
/** The time past the deadline for finishing the turn of a proven move. The rest of it is nearly always in the tables. */
const TURN_SECONDS = 0.02;

type Query = GameState & InnerQuery;

/** The analysis of one position, without the pie rule. */
export class Analysis {
  private readonly driver: RootDriver;
  private readonly estimate: Estimate;
  private readonly best: BestSoFar;

  constructor(
    private readonly query: Query,
    private readonly prover: Prover,
    private readonly control: Control,
  ) {
    const { context, proven, effort } = prover;
    const pits = legalPits(query);
    const { outcome, depth } = query;
    if (depth !== undefined) wholeNumber("depth", depth, 1, context.kernel.MAX_DEPTH);
    if (depth !== undefined && outcome)
      throw new InputError("option", "an outcome has to be proven, so it takes no depth");
    const also = query.best || outcome ? (query.also ?? []) : pits;
    const wanted = { order: query.order ?? pits, also, anyBest: query.anyBest };
    const scale = exactScale(context.kernel);
    this.driver = new RootDriver(query, { ...wanted, outcome }, lineTurnsOf(query), scale, proven, effort);
    this.estimate = new Estimate(context, query, wanted, depth, query.evaluation);
    this.best = new BestSoFar(query, wanted, this.driver, this.estimate);
  }

  /** Stops early once `isEnough` accepts the bounds on the value. */
  async run(isEnough?: (bounds: { lower: number; upper: number }) => boolean): Promise<void> {
    const { prover, driver, estimate, control, query } = this;
    const { deadline, counters } = control;
    const seconds = deadline.secondsLeft;
    // The estimate goes first, so that there is a guess for the first probe.
    let owedToEstimate = 1;
    let hasJustEstimated = false;
    try {
      do {
        const before = counters.nodes;
        // Remote workers wait while this process estimates, so it then estimates only briefly between probes.
        const isEstimateDue: boolean = owedToEstimate > 0 && !(prover.queue && hasJustEstimated);
        hasJustEstimated = estimate.canDeepen && (isEstimateDue || !this.canProve);
        if (hasJustEstimated) {
          await this.deepen(prover.queue ? SLICE : Math.max(owedToEstimate, SLICE));
          owedToEstimate -= Math.max(MIN_DEPTH_NODES, counters.nodes - before);
        } else if (this.canProve) {
          const secondsInAll = prover.spansRuns ? Number.POSITIVE_INFINITY : seconds;
          const aim = aimWithin(secondsInAll, this.standing, prover.effort);
          await this.prove(aim, control);
          driver.nodes += counters.nodes - before;
          owedToEstimate += (counters.nodes - before) * estimateRatio(aim, seconds, this.standing, prover.effort);
        } else {
          break;
        }
      } while (!this.isDone && !deadline.expired && !isEnough?.(driver.root.bounds));
      // The aim "estimate" keeps these probes short, and builds no table for them.
      const grace = { ...control, deadline: new Deadline(TURN_SECONDS) };
      while (driver.isTurnOpen && !prover.isTooDeep && !grace.deadline.expired) await this.prove("estimate", grace);
    } finally {
      prover.stop();
    }
    prover.proven.derive(nodeOf(query.position, query.toMove));
    this.best.traceExpectedLine();
  }

  answer(): Analysed {
    return this.best.answer(this.isDone);
  }

  timeLeft(): TimeLeft | undefined {
    return this.canProve && !this.isDone ? timeLeftOf(this.driver, this.prover, this.control) : undefined;
  }

  /** Works on the estimate for about so many nodes. Each depth that it finishes gives the proof new guesses. */
  private async deepen(nodes: number): Promise<void> {
    const { driver, estimate } = this;
    this.control.progress.stage = () => `looking ${estimate.depth + 1} moves ahead`;
    if (!(await estimate.deepen(this.control, nodes))) return;
    driver.root.guessFrom(estimate.finished);
    // Only a long search shows its line in progress reports.
    if (driver.nodes > this.prover.effort.earlyNodes) this.best.traceExpectedLine();
  }

  /** Asks the driver for a probe, has the prover work on it for a while, and gives the driver the answer if there is one. */
  private async prove(aim: Aim, control: Control): Promise<void> {
    const { driver, prover } = this;
    const task = driver.next(aim);
    if (!task) return;
    // The proof's steps get longer as it goes, up to a length that keeps the estimate's steps between them short.
    const maxNodes = MAX_RUN_NODES / (aim === "estimate" ? prover.effort.mainEstimate : 1);
    const nodes = Math.min(maxNodes, Math.max(SLICE, driver.nodes / 4));
    control.progress.stage = () => task.stage;
    if (await prover.advance(task, control, nodes)) task.learn(prover.proven.known(task.probe.node));
  }

  private get canProve(): boolean {
    return this.query.depth === undefined && !this.prover.isTooDeep;
  }

  private get isDone(): boolean {
    return this.query.depth === undefined ? this.driver.isDone : !this.estimate.canDeepen;
  }

  private get standing(): Standing {
    const { driver, prover } = this;
    return {
      expectedNodes: expectedNodes(this.query),
      nodes: driver.nodes,
      guess: driver.root.leader.belief,
      isOutcomeKnown: driver.root.outcome !== null,
      isOutcomeEnough: this.query.outcome === true,
      nodesASecond: prover.queue ? Number.POSITIVE_INFINITY : prover.context.speedometer.nodesASecond,
      secondsLeft: this.control.deadline.secondsLeft,
    };
  }
}

interface AnyAnalysis {
  run(): Promise<void>;
  answer(): Analysed<PitOrSwap>;
  timeLeft?(): TimeLeft | undefined;
}

/** The analysis for a query. Under the pie rule, pie.ts works the answer out from plain analyses. */
export function analysisFor(query: Query, prover: Prover, control: Control): AnyAnalysis {
  const plain = (query: Query, part = control): Analysis => new Analysis({ ...query, pie: undefined }, prover, part);
  if (!query.pie) return plain(query);
  if (query.pie !== "now") return new FirstTurns(query, plain, control, prover.context.kernel.tuning);
  const analysis = plain(query);
  return {
    run: () => analysis.run(),
    answer: () => withSwap(analysis.answer(), query),
    timeLeft: () => analysis.timeLeft(),
  };
}

/** Runs an analysis to its end. A small proof is tried first, unless the work belongs in a journal or on a queue. */
export async function analyse(query: Query, prover: Prover, control: Control): Promise<Analysed<PitOrSwap>> {
  const mayBeSmall = query.depth === undefined && !query.pie && !prover.queue && !prover.spansRuns;
  const solved = mayBeSmall && (await proveIfSmall(prover.context, { call: "analyze", ...query }, control));
  await control.pacer.yieldIfDue();
  if (solved) return solved;
  const analysis = analysisFor(query, prover, control);
  await analysis.run();
  return analysis.answer();
}

/** About how many nodes an analysis takes to finish one job of its proof, the estimate's included. */
export function nodesPerProofJob({ proven, effort, spansRuns }: Prover): number {
  return (1 + (spansRuns ? effort.lateEstimate : effort.mainEstimate)) * probeBudget(proven.journal.nodes, effort);
}
