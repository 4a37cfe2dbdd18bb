// Positions such as a proof meets, and what it costs to prove each of their moves good enough.

import type { SearchContext } from "../../engine/search/context.js";
import { betaAfter, type Edge, edgesOf, type Node, nodeOf } from "../../engine/store/bounds.js";
import { maxSeedsNumbered } from "../../engine/tablebase/endgame-table.js";
import { SLICE } from "../../engine/wasm/task.js";
import { PLAYERS, seedsInRow } from "../../game/position.js";
import { type Random, shuffled } from "../../game/random.js";
import type { TrainedGame } from "./games.js";

/** A move that costs this many times the cheapest is as bad as any. */
const MAX_RATIO = 6;
/** A position is taken if its proof needs no more nodes. Small ones are cheap, and so are taken more often. */
const BUDGETS = [100, 100, 100, 100, 400, 400, 400, 400, 400, 3000];
const BRANCHING_PAST_TABLE = 12;
/** What opening the position costs whichever move is tried. */
const FIXED_NODES = 2;
/** Real proofs have tables from this share of the game's `tableSeeds` up to all of them. */
const MIN_TABLE_SHARE = 0.6;
const MAX_PAST_TABLE = 24;
const SEARCHER_BYTES = 3 * 2 ** 18;

export interface Choice {
  again: boolean;
  inputs: Uint8Array;
  /** The nodes that trying it first takes, over the least that any move does. */
  ratio: number;
}

export class Sampler {
  private readonly test: number;
  private readonly searcher: number;
  private readonly buckets: number;
  private readonly numberedSeeds: number;
  private tableSeeds = 0;
  private budget = 0;

  /** `scratch` is the address of a megabyte that nothing else uses. */
  constructor(
    private readonly context: SearchContext,
    private readonly game: TrainedGame,
    private readonly random: Random,
    scratch: number,
  ) {
    const { PROBE_BYTES, NUMBER_BITS } = context.kernel;
    this.numberedSeeds = maxSeedsNumbered(context.kernel, NUMBER_BITS);
    this.test = scratch;
    this.searcher = scratch + PROBE_BYTES;
    this.buckets = this.searcher + SEARCHER_BYTES;
    context.kernel.setEvaluation(scratch, context.kernel.NETWORK);
  }

  /** Goes down a few lines of a proof from a starting board. */
  descend(): Generator<Choice[]> {
    const { tableSeeds } = this.game;
    const isProving = this.below(2) === 0;
    this.tableSeeds = tableSeeds - this.below((1 - MIN_TABLE_SHARE) * tableSeeds + 1);
    this.budget = BUDGETS[this.below(BUDGETS.length)] ?? 0;
    const node = this.evenGame();
    return this.visit(node, this.estimate(node).value + (isProving ? -this.below(6) : 1 + this.below(6)), isProving);
  }

  private below(count: number): number {
    return Math.floor(this.random() * count);
  }

  /** The side that has to prove plays its likeliest move, and the other side any. */
  private *visit(node: Node, beta: number, isProving: boolean): Generator<Choice[]> {
    const { kernel } = this.context;
    const past = node.seeds - this.tableSeeds;
    if (past <= 0) return;
    const edges = edgesOf(kernel.rules, node);
    let followed = shuffled(edges, this.random).slice(0, past > BRANCHING_PAST_TABLE ? 1 : 2);
    if (isProving) {
      const bound = past > MAX_PAST_TABLE ? undefined : this.search(node, beta, kernel.EXACT, this.budget);
      const nodes = kernel.nodesSearched(this.searcher);
      if (bound !== undefined && (bound < beta || nodes === 1)) return;
      const pit = bound === undefined ? this.estimate(node).pit : kernel.answeredPit(this.test) + 1;
      followed = edges.filter((edge) => edge.pit === pit);
      const choices = bound === undefined ? [] : this.tryMoves([...new Set([...followed, ...edges])], beta);
      if (choices.length > 1) yield choices;
    }
    for (const edge of followed) {
      if (edge.child) yield* this.visit(edge.child, betaAfter(edge, beta), edge.again === isProving);
    }
  }

  /** A shuffled board that neither side has nearly won, as the long proofs are of those. */
  private evenGame(): Node {
    const { pits, seeds } = this.game;
    const each = seeds[this.below(seeds.length)] ?? 0;
    const row = (): number[] => [...Array.from({ length: pits }, () => this.below(2 * each + 1)), 0];
    const node = nodeOf([...row(), ...row()], "south");
    const isInPlay = PLAYERS.every((player) => seedsInRow(node.position, player) > 0);
    return isInPlay && Math.abs(this.estimate(node).value) < node.seeds / 3 ? node : this.evenGame();
  }

  private estimate(node: Node): { value: number; pit: number } {
    const { kernel } = this.context;
    let pit = -1;
    // The highest test that a short estimate passes.
    let [min, max] = [-node.seeds, node.seeds];
    while (min < max) {
      const beta = Math.ceil((min + max) / 2);
      const bound = this.search(node, beta * kernel.ESTIMATE_UNIT, 3 * kernel.MOVE_DEPTH, SLICE) ?? 0;
      if (bound >= beta * kernel.ESTIMATE_UNIT) [min, pit] = [beta, kernel.answeredPit(this.test) + 1];
      else max = beta - 1;
    }
    return { value: min, pit };
  }

  /** The first of `edges` is known to reach `beta`. */
  private tryMoves(edges: Edge[], beta: number): Choice[] {
    const { kernel } = this.context;
    const { EXCHANGE, BOARD, EXACT } = kernel;
    let min = this.budget;
    const trials = edges.flatMap((edge) => {
      const { child, again } = edge;
      const childBeta = betaAfter(edge, beta);
      if (!child || child.seeds <= this.tableSeeds || childBeta <= -child.seeds || childBeta > child.seeds) return [];
      const bound = this.search(child, childBeta, EXACT, MAX_RATIO * (min + FIXED_NODES));
      const nodes = bound === undefined ? Number.POSITIVE_INFINITY : kernel.nodesSearched(this.searcher);
      const cuts = bound !== undefined && bound >= childBeta === again;
      if (cuts) min = Math.min(min, nodes);
      const end = kernel.writeOrderInputs(EXCHANGE + BOARD, EXCHANGE, child.seeds - this.tableSeeds, childBeta);
      const inputs = kernel.arena.bytes.slice(EXCHANGE + BOARD, end);
      return [{ again, inputs, nodes, cuts }];
    });
    return trials.map(({ again, inputs, nodes, cuts }) => {
      // After a move that fails, the next is seldom the cheapest.
      const ratio = (FIXED_NODES + nodes + (cuts ? 0 : 2 * min)) / (FIXED_NODES + min);
      return { again, inputs, ratio: Math.min(MAX_RATIO, ratio) };
    });
  }

  /** From an empty transposition table, so that no move gains from having been tried after another. */
  private search({ position, seeds }: Node, beta: number, depth: number, budget: number): number | undefined {
    const { kernel } = this.context;
    const { test, searcher, buckets } = this;
    const { MIN_BUCKETS, BUCKET_BYTES } = kernel;
    if (depth === kernel.EXACT) new Uint8Array(kernel.image.memory.buffer, buckets, MIN_BUCKETS * BUCKET_BYTES).fill(0);
    kernel.attachTables(test, this.tableSeeds, this.numberedSeeds, -1, buckets, MIN_BUCKETS);
    kernel.writeBoard(kernel.EXCHANGE, position, "south");
    kernel.beginProbe(test, kernel.EXCHANGE, seeds, beta, depth, false);
    kernel.beginSearcher(searcher, SEARCHER_BYTES, test);
    return kernel.search(searcher, budget) ? kernel.answeredBound(test) : undefined;
  }
}
