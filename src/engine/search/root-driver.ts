import type { GameState } from "../../game/game.js";
import { keepsTurn, type Move, playMove } from "../../game/move.js";
import { leadOf, type Player, type Position } from "../../game/position.js";
import { outcomeOf } from "../../game/value.js";
import { Contradiction } from "../contradiction.js";
import { expectedNodes, outcomeShare } from "../forecast.js";
import type { ProbeTask } from "../schedule/scheduler.js";
import { type Bounds, boundsAfter, edgeOf, nodeOf, type Probe } from "../store/bounds.js";
import type { ProvenBounds } from "../store/proven.js";
import { SLICE } from "../wasm/task.js";
import { type RootMove, RootMoves, type Scale, type Wanted } from "./root-moves.js";

/** A position that is not solved in this many nodes is taken to be as hard as its seeds suggest. */
const EASY_NODES = 100_000;
/** After this many nodes, each move gets one short probe of its outcome, in case it wins within a few moves. */
const NODES_BEFORE_SHORT_PROBES = 500_000;
/** The share of a whole proof that it takes to find one move that keeps a known value. */
const LINE_SHARE = 0.25;

/** A probe to work on, and what to do with the bounds that answer it. */
export interface RootTask extends ProbeTask {
  /** What is being done, in progress reports. */
  stage: string;
  /** The nodes to spend on it before the driver is asked again, if fewer than usual. */
  maxNodes?: number;
  learn(bounds: Bounds): void;
}

/** What the time is spent on. Under "estimate" no proof is expected to finish, and only outcomes are tried for. */
export type Aim = "value" | "outcome" | "estimate";

/** Chooses the probes that solve a position: for its outcome, then its value, then its principal variation. It searches nothing itself. */
export class RootDriver {
  readonly root: RootMoves;
  /** The nodes that its probes have taken. */
  nodes = 0;

  /** A probe that an earlier run left unfinished, which is taken up again first. */
  private resumed: { rootMove: RootMove; threshold: number } | undefined;
  /** The principal variation so far, and the value that it is proven to keep. */
  private followed: { value: number; line: Move[] } | undefined;
  private readonly awaitingShortProbe: RootMove[];

  constructor(
    private readonly state: GameState,
    private readonly wanted: Wanted,
    /** The turns that the principal variation has to cover. With 0 it is the best move alone. */
    private readonly lineTurns: number,
    scale: Scale,
    proven: ProvenBounds,
  ) {
    this.root = new RootMoves(state, wanted, scale);
    this.awaitingShortProbe = [...this.root.moves];
    this.recall(proven);
  }

  /** The principal variation as far as it is proven. It is empty until there is a `provenBest` move. */
  get line(): Move[] {
    const best = this.root.provenBest;
    if (!best) return [];
    if (this.followed?.line[0] !== best.move || this.followed.value !== best.lower)
      this.followed = { value: best.lower, line: [best.move] };
    return this.followed.line;
  }

  /** Whether the line still lacks a move of the first turn. */
  get isTurnOpen(): boolean {
    const { line } = this;
    return this.lineTurns > 0 && line.length > 0 && line.every(keepsTurn);
  }

  get isDone(): boolean {
    return this.root.next() === undefined && !this.isLineOpen;
  }

  next(aim: Aim): RootTask | undefined {
    const { root, resumed } = this;
    const isHard = aim !== "estimate" && this.nodes > EASY_NODES;
    const last = this.line.at(-1);
    if (last?.toMove && this.isLineOpen) {
      const expected = isHard && root.isBestKnown ? expectedNodes({ ...last, rules: this.state.rules }) : 0;
      return this.lineTask(last.position, last.toMove, LINE_SHARE * expected);
    }
    const triesShort = aim === "estimate" || this.nodes > NODES_BEFORE_SHORT_PROBES;
    const untried = triesShort ? this.nextForShortProbe() : undefined;
    if (untried) return { ...this.rootTask([untried, untried.outcomeProbe()], 0), maxNodes: SLICE };

    const next: [RootMove, Probe] | undefined =
      resumed && root.wants(resumed.rootMove, resumed.threshold)
        ? [resumed.rootMove, resumed.rootMove.probeAt(resumed.threshold)]
        : ((aim === "value" ? undefined : root.nextForOutcome()) ?? root.next());
    return next && this.rootTask(next, isHard ? this.expectedNodes(aim) : 0);
  }

  /** The nodes that the whole proof should take, by the size of the position alone. */
  expectedNodes(aim: Aim = this.wanted.outcome ? "outcome" : "value"): number {
    const proofs = aim === "value" ? 1 + this.wanted.also.length / 2 : outcomeShare(this.root.leader.belief);
    return proofs * expectedNodes(this.state);
  }

  private get isLineOpen(): boolean {
    const { line } = this;
    if (line.at(-1)?.toMove === null || line.filter((move) => !keepsTurn(move)).length >= this.lineTurns) return false;
    return this.isTurnOpen || this.root.isBestKnown;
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

  private nextForShortProbe(): RootMove | undefined {
    if (this.root.outcome !== null && this.wanted.also.length === 0) return undefined;
    const rootMove = this.awaitingShortProbe.shift();
    return rootMove && outcomeOf(rootMove) !== null ? this.nextForShortProbe() : rootMove;
  }

  private rootTask([rootMove, probe]: [RootMove, Probe], expectedNodes: number): RootTask {
    return {
      probe,
      expectedNodes,
      stage: this.root.isBestKnown ? "proving the other moves" : "proving the best move",
      later: () => this.root.likelyProbes().map(([, probe]) => probe),
      learn: ({ lower, upper }) => rootMove.learn(probe, lower >= probe.beta ? lower : upper),
    };
  }

  /** Asks for the next move of the line. If the value is exact, the move must reach it exactly, and so must the final board. */
  private lineTask(position: Position, toMove: Player, expectedNodes: number): RootTask {
    const { line } = this;
    const { lower = 0, isSolved } = this.root.provenBest ?? {};
    const value = toMove === this.state.toMove ? lower : -lower;
    const beta = value - leadOf(position, toMove);
    const fits = (found: number, wanted: number): boolean => (isSolved ? found === wanted : found >= wanted);
    const learn = (bounds: Bounds): void => {
      const move =
        fits(bounds.lower, beta) && bounds.pit && playMove(this.state.rules, { position, toMove }, bounds.pit);
      if (!move || (move.toMove === null && !fits(leadOf(move.position, toMove), value))) {
        throw new Contradiction(`move ${line.length + 1} of the main line does not keep the value ${lower}`);
      }
      line.push(move);
    };
    const probe = { node: nodeOf(position, toMove), beta, needsMove: true };
    return { probe, expectedNodes, stage: "following the main line", learn };
  }
}
