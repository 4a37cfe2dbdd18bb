// A position in or near the endgame table is solved at once, on one thread, with no estimate or journal. Those would take
// far longer than its few probes do. Helper threads run this too (small-proofs.ts), so it uses nothing but the kernel.

import { type Move, playMove, turnOf } from "../../game/move.js";
import { leadOf, legalPits, type Player, type Position, seedsInPits } from "../../game/position.js";
import { outcomeOf } from "../../game/value.js";
import { Contradiction } from "../contradiction.js";
import type { Analysed, MoveValue, Request } from "../request.js";
import { bestInTable, movesInTable } from "../tablebase/look-up.js";
import type { GameKernel } from "../wasm/kernel.js";
import { lineTurnsOf, MainLine, type Step } from "./main-line.js";
import { guessAt, type ProbeResult, type ThreadSearch } from "./null-window.js";
import { exactScale, RootMoves } from "./root-moves.js";

type Query = Request<"analyze">;

export interface SmallLimits {
  /** The endgame table is complete up to this many seeds. */
  tableSeeds: number;
  /** A position with more seeds is not tried. It is far too few for a pit to overflow. */
  maxSeeds: number;
  maxNodes: number;
}

/** A move's value, or its lower bound if that is all that is known. */
function moveValue(pit: number, lower: number, upper = lower): MoveValue {
  return { pit, value: lower, lower, upper, proven: lower === upper, outcome: outcomeOf({ lower, upper }) };
}

/** Solves one position. Each method gives nothing once the nodes are spent. */
export class SmallProof {
  nodes = 0;

  constructor(
    private readonly kernel: GameKernel,
    private readonly search: ThreadSearch,
    private readonly limits: SmallLimits,
    private readonly query: Query,
  ) {}

  answer(): Analysed | undefined {
    const { query, limits } = this;
    const seeds = seedsInPits(query.position);
    if (seeds > limits.maxSeeds) return undefined;
    const order = query.order ?? legalPits(query);
    const also = query.best || query.outcome ? (query.also ?? []) : order;
    const moves = seeds <= limits.tableSeeds ? this.lookedUp() : this.searched(order, also);
    if (!moves) return undefined;
    const preferred = order.flatMap((pit) => moves.filter((move) => move.pit === pit));
    const best = preferred.reduce((leader, move) => (move.value > leader.value ? move : leader));
    const played = this.mainLine(best);
    if (!played) return undefined;
    const { pit, value } = best;
    const { upper, proven, outcome } = moveValue(pit, value, Math.max(...moves.map(({ upper }) => upper)));
    const [turn, line] = [turnOf(played), played.map(({ player, pit }) => ({ player, pit }))];
    const asked = moves.filter((move) => also.includes(move.pit)).sort((a, b) => a.pit - b.pit);
    // A spread here would be a good part of a look-up's time.
    const answer = { value, lower: value, upper, proven, outcome, best: pit, turn, line };
    return Object.assign(answer, asked.length > 0 && { moves: asked }, { complete: true });
  }

  private lookedUp(): MoveValue[] {
    const { position, toMove } = this.query;
    const lead = leadOf(position, toMove);
    return movesInTable(this.kernel, position, toMove).map(({ pit, gain }) => moveValue(pit, lead + gain));
  }

  /** The bounds on each move, narrowed until they give the values of the best move and of `also`, or only their outcomes. */
  private searched(order: readonly number[], also: readonly number[]): MoveValue[] | undefined {
    const { kernel, search } = this;
    const root = new RootMoves(this.query, { order, also, outcome: this.query.withoutValues }, exactScale(kernel));
    for (const rootMove of root.moves) {
      const { position, toMove, player } = rootMove.move;
      if (toMove) rootMove.guess += (toMove === player ? 1 : -1) * guessAt(kernel, search, position, toMove);
    }
    for (let next = root.next(); next; next = root.next()) {
      const [rootMove, probe] = next;
      const result = this.probe(probe.node.position, "south", probe.beta);
      if (!result) return undefined;
      rootMove.learn(probe, result.bound);
    }
    return root.moves.map(({ move, lower, upper }) => moveValue(move.pit, lower, upper));
  }

  private mainLine({ pit, value }: MoveValue): Move[] | undefined {
    const { query } = this;
    const line = new MainLine(query, playMove(query.rules, query, pit), value, lineTurnsOf(query));
    for (let step = line.next; step; step = line.next) {
      const move = this.moveFor(step);
      if (!move) return undefined;
      line.extend(step, move.pit, move.bound, true);
    }
    return line.moves;
  }

  private moveFor({ position, toMove, gain }: Step): ProbeResult | undefined {
    if (seedsInPits(position) > this.limits.tableSeeds) return this.probe(position, toMove, gain);
    const best = bestInTable(this.kernel, position, toMove);
    return { pit: best.pit, bound: best.gain };
  }

  private probe(position: Position, mover: Player, beta: number): ProbeResult | undefined {
    const { kernel } = this;
    const { probe, searcher, searcherBytes } = this.search;
    kernel.writeBoard(kernel.EXCHANGE, position, mover);
    kernel.beginProbe(probe, kernel.EXCHANGE, seedsInPits(position), beta, kernel.EXACT, false);
    kernel.beginSearcher(searcher, searcherBytes, probe);
    const isAnswered = kernel.search(searcher, this.limits.maxNodes - this.nodes) === 1;
    this.nodes += kernel.nodesSearched(searcher);
    if (kernel.boundsCrossed(probe)) throw new Contradiction("the bounds on a position cross");
    const bound = kernel.answeredBound(probe);
    return isAnswered && bound !== kernel.TOO_DEEP ? { bound, pit: kernel.answeredPit(probe) + 1 } : undefined;
  }
}
