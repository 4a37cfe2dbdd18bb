import type { GameState } from "../../game/game.js";
import { keepsTurn, type Move, playMove } from "../../game/move.js";
import { leadOf, type Player, type Position } from "../../game/position.js";
import { outcomeOf } from "../../game/value.js";
import { Contradiction } from "../contradiction.js";
import { type Bounds, boundsAfter, edgeOf, nodeOf, type Probe } from "../proof/bounds.js";
import { expectedNodes } from "../proof/forecast.js";
import type { Outlook } from "../proof/job.js";
import type { ProofTree } from "../proof/proof-tree.js";
import { SLICE } from "../wasm/task.js";
import { type RootMove, RootMoves, type Scale, type Wanted } from "./root-moves.js";

/** A position that outlasts this many nodes is taken to be as hard as its seeds suggest. */
const EASY_NODES = 100_000;
/** An outcome that has taken this many nodes can spare a few for a glance at each move's. */
const NODES_BEFORE_GLANCE = 500_000;
/** Of a whole proof, about what it takes to prove the outcome. */
const SHARE_OF_OUTCOME = 0.1;
/** Of a whole proof, about what it takes to find one move that keeps a known value. */
const SHARE_OF_LINE = 0.25;
const LINE_STAGE = "following the main line";

/** A probe to work on, and what to do with the bounds that answer it. */
export interface Step extends Partial<Outlook> {
  probe: Probe;
  /** For progress reports. */
  title: string;
  stage: string;
  learn(bounds: Bounds): void;
}

/** How far the best move is followed up. */
export type Extent = "move" | "turn" | "game";

/** Names the probes that work out a position: its outcome first, then its value, and then its main line. */
export class Proof {
  readonly root: RootMoves;
  /** What its probes have taken. */
  nodes = 0;

  /** A probe that an earlier run left unfinished. */
  private resumed: { rootMove: RootMove; threshold: number } | undefined;
  /** The surest move, and moves after it that are proven to keep `value`. */
  private followed: { value: number; line: Move[] } | undefined;
  private readonly unglanced: RootMove[];

  constructor(
    private readonly state: GameState,
    private readonly wanted: Wanted,
    private readonly extent: Extent,
    scale: Scale,
    tree: ProofTree,
  ) {
    this.root = new RootMoves(state, wanted, scale);
    this.unglanced = [...this.root.moves];
    this.recall(tree);
  }

  /** The surest move, if there is one, and those after it so far. Once the game ends in it, it plays out to the value. */
  get line(): Move[] {
    const { surest } = this.root;
    if (!surest) return [];
    if (this.followed?.line[0] !== surest.move || this.followed.value !== surest.lower)
      this.followed = { value: surest.lower, line: [surest.move] };
    return this.followed.line;
  }

  /** Whether the line still lacks a move of the first turn. */
  get isTurnOpen(): boolean {
    const { line } = this;
    return this.extent !== "move" && line.length > 0 && line.every(keepsTurn);
  }

  get isDone(): boolean {
    return this.root.next() === undefined && !this.isLineOpen;
  }

  next(isHopeful: boolean, outcomeFirst: boolean): Step | undefined {
    const { root, resumed } = this;
    const isHard = isHopeful && this.nodes > EASY_NODES;
    const last = this.line.at(-1);
    if (last?.toMove && this.isLineOpen) {
      const expected = isHard && root.isBestKnown ? expectedNodes({ ...last, rules: this.state.rules }) : 0;
      return { ...this.lineStep(last.position, last.toMove), expectedNodes: SHARE_OF_LINE * expected };
    }

    const glanced = !isHopeful || this.nodes > NODES_BEFORE_GLANCE ? this.nextGlance() : undefined;
    if (glanced) return { ...this.rootStep([glanced, glanced.outcomeProbe()]), stepNodes: SLICE };

    // Any search may be cut short. Where no value is in sight, the outcomes of the other moves come before it too.
    const isForOutcome = (outcomeFirst && root.outcome === null) || !isHopeful || this.wanted.outcome;
    const next: [RootMove, Probe] | undefined =
      resumed && root.wants(resumed.rootMove, resumed.threshold)
        ? [resumed.rootMove, resumed.rootMove.probeAt(resumed.threshold)]
        : ((isForOutcome ? root.nextForOutcome() : undefined) ?? root.next());
    const proofs = isForOutcome ? SHARE_OF_OUTCOME : 1 + this.wanted.also.length / 2;
    return next && { ...this.rootStep(next), expectedNodes: isHard ? proofs * expectedNodes(this.state) : 0 };
  }

  private get isLineOpen(): boolean {
    return this.isTurnOpen || (this.extent === "game" && this.root.isBestKnown && this.line.at(-1)?.toMove !== null);
  }

  /** Takes in what the journal and the book already hold. */
  private recall(tree: ProofTree): void {
    const { root } = this;
    const { position, toMove } = this.state;
    const own = tree.known(nodeOf(position, toMove));
    const lead = leadOf(position, toMove);
    let latest = -1;
    for (const rootMove of root.moves) {
      const edge = edgeOf(rootMove.move);
      rootMove.narrow(boundsAfter(edge, (node) => tree.known(node)));
      if (!edge.child) continue;
      rootMove.narrow({ lower: own.pit === edge.pit ? lead + own.lower : undefined, upper: lead + own.upper });
      for (const { beta, serial } of tree.unfinished(edge.child)) {
        const threshold = rootMove.thresholdOf(beta);
        if (serial < latest || !root.wants(rootMove, threshold)) continue;
        [latest, this.resumed] = [serial, { rootMove, threshold }];
      }
    }
  }

  /** A win in a few moves is proven at once, while a probe of the value could take for ever. */
  private nextGlance(): RootMove | undefined {
    if (this.root.outcome !== null && this.wanted.also.length === 0) return undefined;
    const rootMove = this.unglanced.shift();
    return rootMove && outcomeOf(rootMove) !== null ? this.nextGlance() : rootMove;
  }

  private rootStep([rootMove, probe]: [RootMove, Probe]): Step {
    return {
      probe,
      title: `testing a move for ${rootMove.thresholdOf(probe.beta)}`,
      stage: this.root.isBestKnown ? "proving the other moves" : "proving the best move",
      learn: ({ lower, upper }) => rootMove.learn(probe, lower >= probe.beta ? lower : upper),
    };
  }

  /** Any move that keeps the surest move's bound will do. If that is its value, each must reach it exactly, and so must the final board. */
  private lineStep(position: Position, toMove: Player): Step {
    const { line } = this;
    const { lower = 0, isSolved } = this.root.surest ?? {};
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
    return { probe, title: LINE_STAGE, stage: LINE_STAGE, learn };
  }
}
