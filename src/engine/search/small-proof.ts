// A position in or near the endgame table is solved at once, with no estimate, journal or threads. Those would take far
// longer than its few probes do.

import { type Move, playMove, turnOf } from "../../game/move.js";
import { leadOf, legalPits, seedsInPits } from "../../game/position.js";
import { outcomeOf } from "../../game/value.js";
import type { Control } from "../control.js";
import type { Analysed, MoveValue, Request } from "../request.js";
import type { SearchContext } from "./context.js";
import { lineTurnsOf, MainLine, type Step } from "./main-line.js";
import { exactScale, RootMoves } from "./root-moves.js";

type Query = Request<"analyze">;

function provenMove(pit: number, value: number): MoveValue {
  return { pit, value, lower: value, upper: value, proven: true, outcome: outcomeOf({ lower: value, upper: value }) };
}

/** Solves one position. Each method gives nothing once the nodes are spent. */
class SmallProof {
  private readonly stopAt: number;

  constructor(
    private readonly context: SearchContext,
    private readonly query: Query,
  ) {
    this.stopAt = context.exact.nodes + context.kernel.tuning.smallProofNodes;
  }

  answer(): Analysed | undefined {
    const { query } = this;
    const order = query.order ?? legalPits(query);
    const also = query.best || query.outcome ? (query.also ?? []) : order;
    const moves =
      seedsInPits(query.position) <= this.context.tablebase.seeds ? this.lookedUp() : this.searched(order, also);
    if (!moves) return undefined;
    const preferred = order.flatMap((pit) => moves.filter((move) => move.pit === pit));
    const best = preferred.reduce((leader, move) => (move.value > leader.value ? move : leader));
    const played = this.mainLine(best);
    if (!played) return undefined;
    const { pit, value, outcome } = best;
    const [turn, line] = [turnOf(played), played.map(({ player, pit }) => ({ player, pit }))];
    const asked = moves.filter((move) => also.includes(move.pit)).sort((a, b) => a.pit - b.pit);
    // A spread here would be a good part of a look-up's time.
    const answer = { value, lower: value, upper: value, proven: true, outcome, best: pit, turn, line };
    return Object.assign(answer, asked.length > 0 && { moves: asked }, { complete: true });
  }

  private lookedUp(): MoveValue[] {
    const { position, toMove } = this.query;
    const lead = leadOf(position, toMove);
    return this.context.tablebase.movesAt(position, toMove).map(({ pit, gain }) => provenMove(pit, lead + gain));
  }

  /** The values of the best move and of `also`. */
  private searched(order: readonly number[], also: readonly number[]): MoveValue[] | undefined {
    const { exact, kernel } = this.context;
    const root = new RootMoves(this.query, { order, also }, exactScale(kernel));
    for (const rootMove of root.moves) {
      const { position, toMove, player } = rootMove.move;
      if (toMove) rootMove.guess += (toMove === player ? 1 : -1) * exact.guessAt(position, toMove);
    }
    for (let next = root.next(); next; next = root.next()) {
      const [rootMove, probe] = next;
      const result = exact.runAtOnce(probe.node.position, "south", probe.beta, this.stopAt);
      if (!result) return undefined;
      rootMove.learn(probe, result.bound);
    }
    return root.moves.filter(({ isSolved }) => isSolved).map(({ move, lower }) => provenMove(move.pit, lower));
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

  private moveFor({ position, toMove: mover, gain }: Step): { pit: number; bound: number } | undefined {
    const { exact, tablebase } = this.context;
    if (seedsInPits(position) > tablebase.seeds) return exact.runAtOnce(position, mover, gain, this.stopAt);
    const best = tablebase.movesAt(position, mover).reduce((leader, move) => (move.gain > leader.gain ? move : leader));
    return { pit: best.pit, bound: best.gain };
  }
}

/** The whole answer, or nothing if the position is not that small. The table first grows if the work so far has paid for that. */
export async function solveIfSmall(
  context: SearchContext,
  query: Query,
  control: Control,
): Promise<Analysed | undefined> {
  const { exact, tablebase, kernel } = context;
  const seeds = seedsInPits(query.position);
  await context.growTowards(seeds, query.positionsToCome ?? 0, control);
  const { smallProofNodes, smallProofSeeds } = kernel.tuning;
  if (seeds > tablebase.seeds + (smallProofNodes > 0 ? smallProofSeeds : 0)) return undefined;
  if (seeds > tablebase.seeds) await exact.prepare(seeds, { tableSeeds: tablebase.seeds }, control);
  const before = exact.nodes;
  const answer = new SmallProof(context, query).answer();
  control.counters.nodes += exact.nodes - before;
  return answer;
}
