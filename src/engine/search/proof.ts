import type { GameState } from "../../game/game.js";
import { type Move, playMove } from "../../game/move.js";
import { leadOf, type Player, type Position } from "../../game/position.js";
import { outcomeOf } from "../../game/value.js";
import { Contradiction } from "../contradiction.js";
import type { Control } from "../control.js";
import { boundsAfter, edgeOf, nodeOf } from "../proof/bounds.js";
import { expectedNodes } from "../proof/forecast.js";
import { SLICE } from "../wasm/task.js";
import type { Outlook } from "./executor.js";
import type { Test } from "./null-window.js";
import type { Prover } from "./prover.js";
import { type RootMove, RootMoves, type Scale, type Wanted } from "./root-moves.js";

/** A position that outlasts this many nodes is taken to be as hard as its seeds suggest. */
const EASY_NODES = 100_000;
/** A value that has taken this many nodes can spare a few for a glance at each move's outcome. */
const NODES_BEFORE_GLANCE = 500_000;
/** Of a whole proof, about what it takes to find one move that keeps a known value. */
const SHARE_OF_LINE = 0.25;
const LINE_STAGE = "following the main line";

/** Works out a position's value by tests to the end of the game, and then follows its main line. */
export class Proof {
  readonly root: RootMoves;
  /** The main line so far. Once the game ends in it, it plays out to the value. */
  readonly line: Move[] = [];

  private readonly nodesBefore: number;
  /** A test that an earlier run left unfinished. */
  private resumed: { rootMove: RootMove; threshold: number } | undefined;
  private readonly unglanced: RootMove[];

  constructor(
    private readonly prover: Prover,
    scale: Scale,
    private readonly state: GameState,
    private readonly wanted: Wanted,
    private readonly wantsLine: boolean,
  ) {
    this.root = new RootMoves(state, wanted, scale);
    this.nodesBefore = prover.nodes;
    this.unglanced = [...this.root.moves];
    prover.isOverwhelmed = false;
    this.recall();
  }

  get nodes(): number {
    return this.prover.nodes - this.nodesBefore;
  }

  get isDone(): boolean {
    return this.root.next() === undefined && (!this.wantsLine || this.line.at(-1)?.toMove === null);
  }

  /** Takes one step of about `stepNodes`. Where the value is out of sight, it goes for the outcome first. */
  async advance(control: Control, stepNodes: number, isHopeful: boolean): Promise<void> {
    const { root, line, resumed } = this;
    const { progress } = control;
    if (this.wantsLine && line.length === 0 && root.isBestKnown) line.push(root.leader.move);
    const last = line.at(-1);
    const isHard = isHopeful && this.nodes > EASY_NODES;
    if (last && last.toMove !== null) {
      progress.stage = () => LINE_STAGE;
      const expected = isHard ? SHARE_OF_LINE * expectedNodes({ ...last, rules: this.state.rules }) : 0;
      return this.extendLine(last.position, last.toMove, control, { stepNodes, expectedNodes: expected });
    }

    const glanced = !isHopeful || this.nodes > NODES_BEFORE_GLANCE ? this.nextGlance() : undefined;
    if (glanced) return this.test([glanced, glanced.outcomeTest()], control, { stepNodes: SLICE, expectedNodes: 0 });

    const next: [RootMove, Test] | undefined =
      resumed && root.wants(resumed.rootMove, resumed.threshold)
        ? [resumed.rootMove, resumed.rootMove.testAt(resumed.threshold)]
        : ((isHopeful ? undefined : root.nextForOutcome()) ?? root.next());
    const proofs = 1 + this.wanted.also.length / 2;
    progress.stage = () => (root.isBestKnown ? "proving the other moves" : "proving the best move");
    if (next)
      await this.test(next, control, { stepNodes, expectedNodes: isHard ? proofs * expectedNodes(this.state) : 0 });
  }

  /** Takes in what the journal and the book already hold. */
  private recall(): void {
    const { prover, root } = this;
    const { position, toMove } = this.state;
    const own = prover.known(nodeOf(position, toMove));
    const lead = leadOf(position, toMove);
    let latest = -1;
    for (const rootMove of root.moves) {
      const edge = edgeOf(rootMove.move);
      rootMove.narrow(boundsAfter(edge, (node) => prover.known(node)));
      if (!edge.child) continue;
      rootMove.narrow({ lower: own.pit === edge.pit ? lead + own.lower : undefined, upper: lead + own.upper });
      for (const { beta, serial } of prover.unfinished(edge.child)) {
        const threshold = rootMove.thresholdOf(beta);
        if (serial < latest || !root.wants(rootMove, threshold)) continue;
        [latest, this.resumed] = [serial, { rootMove, threshold }];
      }
    }
  }

  /** A win in a few moves is proven at once, while a test of the value could take for ever. */
  private nextGlance(): RootMove | undefined {
    if (this.root.outcome !== null && this.wanted.also.length === 0) return undefined;
    const rootMove = this.unglanced.shift();
    return rootMove && outcomeOf(rootMove) !== null ? this.nextGlance() : rootMove;
  }

  private async test([rootMove, test]: [RootMove, Test], control: Control, outlook: Outlook): Promise<void> {
    const { position, toMove, beta } = test;
    const title = `testing a move for ${rootMove.thresholdOf(beta)}`;
    const bounds = await this.prover.step({ node: nodeOf(position, toMove), beta, title }, control, outlook);
    if (bounds) rootMove.learn(test, bounds.lower >= beta ? bounds.lower : bounds.upper);
  }

  /** The value is known, so any move that reaches it will do. Each must reach it exactly, and so must the final board. */
  private async extendLine(position: Position, toMove: Player, control: Control, outlook: Outlook): Promise<void> {
    const { lower } = this.root.leader;
    const value = toMove === this.state.toMove ? lower : -lower;
    const beta = value - leadOf(position, toMove);
    const bounds = await this.prover.step(
      { node: nodeOf(position, toMove), beta, needsMove: true, title: LINE_STAGE },
      control,
      outlook,
    );
    if (!bounds) return;
    const move = bounds.lower === beta && bounds.pit && playMove(this.state.rules, { position, toMove }, bounds.pit);
    if (!move || (move.toMove === null && leadOf(move.position, toMove) !== value)) {
      throw new Contradiction(`move ${this.line.length + 1} of the main line does not keep the value ${lower}`);
    }
    this.line.push(move);
  }
}
