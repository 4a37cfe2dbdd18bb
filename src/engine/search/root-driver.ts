import type { GameState } from "../../game/game.js";
import type { Move } from "../../game/move.js";
import { leadOf } from "../../game/position.js";
import type { Aim, Effort } from "../effort.js";
import { expectedNodes, outcomeShare } from "../forecast.js";
import type { ProbeTask } from "../schedule/scheduler.js";
import { type Bounds, boundsAfter, edgeOf, nodeOf, type Probe } from "../store/bounds.js";
import type { ProvenBounds } from "../store/proven.js";
import { MainLine, type Step } from "./main-line.js";
import { type RootMove, RootMoves, type Scale, type Wanted } from "./root-moves.js";

/** A probe to work on, and what to do with the bounds that answer it. */
export interface RootTask extends ProbeTask {
  /** What is being done, in progress reports. */
  stage: string;
  learn(bounds: Bounds): void;
}

/** Chooses the probes that solve a position: for its outcome, then its value, then its principal variation. It searches nothing itself. */
export class RootDriver {
  readonly root: RootMoves;
  /** The nodes that its probes have taken. */
  nodes = 0;

  /** A probe that an earlier run left unfinished, which is taken up again first. */
  private resumed: { rootMove: RootMove; threshold: number } | undefined;
  private followed: MainLine | undefined;

  constructor(
    private readonly state: GameState,
    private readonly wanted: Wanted,
    /** The turns that the principal variation has to cover. With 0 it is the best move alone. */
    private readonly lineTurns: number,
    scale: Scale,
    proven: ProvenBounds,
    private readonly effort: Effort,
  ) {
    this.root = new RootMoves(state, wanted, scale);
    this.recall(proven);
  }

  /** The principal variation as far as it is proven. It is empty until there is a `provenBest` move. */
  get line(): Move[] {
    return this.mainLine?.moves ?? [];
  }

  /** Whether the line still lacks a move of the first turn. */
  get isTurnOpen(): boolean {
    return this.lineTurns > 0 && this.mainLine?.turns === 0;
  }

  get isDone(): boolean {
    return this.root.next() === undefined && this.nextStep === undefined;
  }

  next(aim: Aim): RootTask | undefined {
    const { root, resumed, effort, nextStep } = this;
    if (nextStep) return this.lineTask(nextStep);
    const next: [RootMove, Probe] | undefined =
      resumed && root.wants(resumed.rootMove, resumed.threshold)
        ? [resumed.rootMove, resumed.rootMove.probeAt(resumed.threshold)]
        : ((aim === "value" ? undefined : root.nextForOutcome()) ?? root.next());
    const expected =
      aim === "estimate" ? 0 : Math.min(this.expectedNodes(aim), effort.maxForecastRatio * (1 + this.nodes));
    return next && this.rootTask(next, expected);
  }

  /** The nodes that the whole proof should take, by the size of the position alone. */
  expectedNodes(aim: Aim = this.wanted.outcome ? "outcome" : "value"): number {
    const proofs = aim === "value" ? 1 + this.wanted.also.length / 2 : outcomeShare(this.root.leader.belief);
    return proofs * expectedNodes(this.state);
  }

  /** It begins again whenever the best move or its bound changes. */
  private get mainLine(): MainLine | undefined {
    const best = this.root.provenBest;
    if (!best) return undefined;
    if (this.followed?.moves[0] !== best.move || this.followed.value !== best.lower)
      this.followed = new MainLine(this.state, best.move, best.lower, this.lineTurns);
    return this.followed;
  }

  /** The first turn is followed at once, and the rest of the line only when the best move is known. */
  private get nextStep(): Step | undefined {
    return this.isTurnOpen || this.root.isBestKnown ? this.mainLine?.next : undefined;
  }

  /** Takes in what the journal and the book already hold. */
  private recall(proven: ProvenBounds): void {
    const { root } = this;
    const { position, toMove } = this.state;
    const own = proven.known(nodeOf(position, toMove));
    const lead = leadOf(position, toMove);
    let latest = -1;
    for (const rootMove of root.moves) {
      const edge = edgeOf(rootMove.move);
      rootMove.narrow(boundsAfter(edge, (node) => proven.known(node)));
      if (!edge.child) continue;
      rootMove.narrow({ lower: own.pit === edge.pit ? lead + own.lower : undefined, upper: lead + own.upper });
      for (const { beta, serial } of proven.journal.splitsOf(edge.child)) {
        const threshold = rootMove.thresholdOf(beta);
        if (serial > latest && root.wants(rootMove, threshold))
          [latest, this.resumed] = [serial, { rootMove, threshold }];
      }
    }
  }

  private rootTask([rootMove, probe]: [RootMove, Probe], expectedNodes: number): RootTask {
    const subject = this.wanted.outcome ? "who wins" : this.root.isBestKnown ? "the other moves" : "the best move";
    return {
      probe,
      expectedNodes,
      stage: `proving ${subject}`,
      later: () => this.root.likelyProbes().map(([, probe]) => probe),
      learn: ({ lower, upper }) => rootMove.learn(probe, lower >= probe.beta ? lower : upper),
    };
  }

  private lineTask(step: Step): RootTask {
    const { mainLine } = this;
    const isExact = this.root.provenBest?.isSolved === true;
    return {
      probe: { node: nodeOf(step.position, step.toMove), beta: step.gain, needsMove: true },
      expectedNodes: 0,
      stage: "following the main line",
      learn: ({ pit, lower }) => mainLine?.extend(step, pit, lower, isExact),
    };
  }
}
