import type { Puzzle } from "../../game/game.js";
import { type Move, playMove } from "../../game/move.js";
import { leadOf, type Player, type Position, pitCount, seedsInPits } from "../../game/position.js";
import { Contradiction } from "../runtime/contradiction.js";
import type { Control } from "../runtime/control.js";
import type { SearchContext } from "./context.js";
import { type EndgameTable, positionsUpTo } from "./endgame-table.js";
import type { NullWindowSearch, Test, TestResult } from "./null-window.js";
import { Root, type Wanted } from "./root.js";
import type { Speedometer } from "./speedometer.js";

// A layer saves about a quarter of the search that is left. How much is left is guessed from the nodes expected and,
// more cautiously, from those already searched.
const SHARE_OF_EXPECTED = 0.25;
const SHARE_OF_SEARCHED = 0.15;
/** A proof is given up on when it is expected to take this many times the time there is. */
const HOPELESS_FACTOR = 3;
/** A position that outlasts this many nodes is taken to be as hard as its seeds suggest. */
const EASY_NODES = 100_000;
const HEAD_START_NODES = 5000;
const KALAH_NODES = 9e6;

/** About how many nodes a proof takes from an even position, scaled from Kalah(6,4). It is only a rough guide. */
function expectedNodes({ position, rules }: Puzzle): number {
  const size = positionsUpTo(seedsInPits(position), pitCount(position)) / positionsUpTo(48, 6);
  // Above that size the table cannot keep up, and proofs grow faster.
  const fitted = KALAH_NODES * Math.max(size, size ** 1.3);
  // Relay games are often decided within a few turns.
  return rules.sowing === "relay" ? fitted / 100 : fitted;
}

export function isProofInSight(puzzle: Puzzle, seconds: number, { nodesASecond }: Speedometer): boolean {
  return expectedNodes(puzzle) < HOPELESS_FACTOR * seconds * nodesASecond;
}

/** The search to the end of the game, and the endgame table that it builds as it goes. */
export class Proof {
  readonly root: Root;
  /** The main line so far. Once the game ends in it, it plays out to the value. */
  readonly line: Move[] = [];

  private readonly prover: NullWindowSearch;
  private readonly table: EndgameTable;
  private readonly speedometer: Speedometer;
  private readonly growsTable: boolean;
  private readonly nodesBefore: number;

  constructor(
    { prover, table, speedometer, growsTable, exactScale }: SearchContext,
    private readonly puzzle: Puzzle,
    private readonly wanted: Wanted,
    private readonly wantsLine: boolean,
  ) {
    this.prover = prover;
    this.table = table;
    this.speedometer = speedometer;
    this.growsTable = growsTable;
    this.root = new Root(puzzle, wanted, exactScale);
    this.nodesBefore = prover.nodes;
    prover.abandon();
  }

  get nodes(): number {
    return this.prover.nodes - this.nodesBefore;
  }

  get isDone(): boolean {
    return this.root.next() === undefined && (!this.wantsLine || this.line.at(-1)?.toMove === null);
  }

  /** Takes one step: a layer of the table, or a test for up to `nodes` more nodes. */
  async advance(control: Control, nodes: number, isHopeful: boolean): Promise<void> {
    const { root, line } = this;
    const { deadline, progress } = control;
    if (this.wantsLine && line.length === 0 && root.isBestKnown) line.push(root.leader.move);
    const last = line.at(-1);
    const next = root.next();
    if (last && last.toMove !== null) {
      await this.extendLine(last.position, last.toMove, control, nodes);
    } else if (next && this.repaysNextLayer(deadline.secondsLeft, isHopeful)) {
      await this.table.grow(control);
    } else if (next) {
      const [candidate, test] = next;
      progress.stage = () => (root.isBestKnown ? "proving the other moves" : "proving the best move");
      const result = await this.run(test, control, nodes);
      if (result) candidate.learn(test, result.bound);
    }
  }

  /** The value is known, so any move that reaches it will do. Each must reach it exactly, and so must the final board. */
  private async extendLine(position: Position, toMove: Player, control: Control, nodes: number): Promise<void> {
    const { lower } = this.root.leader;
    const value = toMove === this.puzzle.toMove ? lower : -lower;
    const beta = value - leadOf(position, toMove);
    const result = await this.run({ position, toMove, beta, depth: this.root.scale.depth }, control, nodes);
    if (!result) return;
    const move = result.bound === beta && playMove(this.puzzle.rules, { position, toMove }, result.pit);
    if (!move || (move.toMove === null && leadOf(move.position, toMove) !== value)) {
      throw new Contradiction(`move ${this.line.length + 1} of the main line does not keep the value ${lower}`);
    }
    this.line.push(move);
  }

  private run(test: Test, control: Control, nodes: number): Promise<TestResult | undefined> {
    const { prover, table } = this;
    return prover.run(test, table, control, prover.nodes + nodes);
  }

  private repaysNextLayer(secondsLeft: number, isHopeful: boolean): boolean {
    const { table, prover } = this;
    if (!this.growsTable || table.seeds + 1 >= seedsInPits(this.puzzle.position)) return false;
    const proofs = 1 + this.wanted.also.length / 2;
    const expected = isHopeful && this.nodes > EASY_NODES ? proofs * expectedNodes(this.puzzle) : 0;
    const searched = HEAD_START_NODES + prover.nodes;
    const worth = Math.max(SHARE_OF_SEARCHED * searched, SHARE_OF_EXPECTED * expected);
    return table.nextCost <= Math.min(worth, (secondsLeft * this.speedometer.nodesASecond) / 6);
  }
}
