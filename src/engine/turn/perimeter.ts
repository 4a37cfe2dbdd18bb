import type { GameState } from "../../game/game.js";
import { MAX_IN_PIT, seedsInPits, storeOf, sum } from "../../game/position.js";
import { allows } from "../../game/rules.js";
import type { Control } from "../control.js";
import { UNLIMITED } from "../store/line.js";
import type { Goal, PassPlan } from "../store/turn-records.js";
import type { Kernel } from "../wasm/kernel.js";
import { MIB } from "../wasm/resources.js";
import { EndingsList } from "./endings-list.js";
import { type DepthForecast, nextDepthOf, nodesDownTo } from "./growth.js";
import { ScoreSurvey } from "./score-survey.js";
import type { Roots, Walk } from "./walk.js";

/** With two bytes a position the Bloom filter has about one false positive in 200; with half a byte, one in six. */
const MIN_BYTES = 0.5;
/** Each position gets one byte, and a second up to this many. Past that, a larger filter costs more in cache misses than it saves. */
const MAX_WITH_TWO_BYTES = 64e6;
const WORD = 8;
const MIN_WORDS = 2 ** 13;
/** A smaller filter is cleared sooner than another thread could be told of it. */
const MIN_SHARED_BYTES = 4 * MIB;
/** Listing an ending takes about as long as listing this many positions. */
const ENDING_COST = 50;
/** Each listing is at most about this many times as large as the last, from which its size is forecast. */
const MAX_LEAP = 30;
/** Low-scoring positions are many going backwards and few going forwards. They are left out of the perimeter until they add this share to a forward pass. */
const LOW_SCORE_SHARE = 0.03;

function wordsFor(positions: number): number {
  return Math.ceil((positions + Math.min(positions, MAX_WITH_TWO_BYTES)) / WORD) + MIN_WORDS;
}

/** The depth of the next listing. The backward tree can start to grow suddenly, so it is at most two moves deeper than the last. */
function nextDepth(levels: readonly number[]): number {
  return Math.min(levels.length + 1, nextDepthOf(levels, 0, MAX_LEAP).depth);
}

/** The positions from which a goal can be reached, listed backwards from its endings into a Bloom filter. */
export class Perimeter {
  /** The filter holds every position of at least `minScore` that reaches the goal within this many moves. */
  moves = 0;
  minScore = 0;
  /** The positions that it expects to have listed once it has stopped growing for the next pass. */
  plannedNodes = 0;

  private readonly kernel: Kernel;
  private readonly endings: EndingsList;
  private readonly survey: ScoreSurvey;
  private readonly filter: number;
  private readonly maxWords: number;
  private words = 0;
  private goal: number | null | undefined;
  /** The positions listed at each distance from the goal. */
  private reached: number[] | undefined;
  private canGrow = true;

  constructor(
    private readonly walk: Walk,
    private readonly start: GameState,
  ) {
    const { arena } = walk.kernel;
    this.kernel = walk.kernel;
    this.endings = new EndingsList(walk.kernel, start);
    this.survey = new ScoreSurvey(walk, storeOf(start.position, start.toMove));
    this.maxWords = Math.floor(arena.bytesFree / WORD);
    this.filter = arena.allocate(this.maxWords * WORD);
  }

  /** Sets the goal, and empties the perimeter if it changed. With `endingWins` it stays empty, as a line can then win at any score. */
  aimAt({ goal: score, endingWins }: Goal): void {
    const goal = endingWins ? null : score;
    if (goal === this.goal) return;
    this.goal = goal;
    this.endings.aimAt(goal);
    this.moves = 0;
    this.reached = undefined;
    // Going backwards cannot see a line that overfills a pit, and such a line has to be refused, not skipped.
    this.canGrow = seedsInPits(this.start.position) <= MAX_IN_PIT && allows(this.start.rules, "backwardSearch");
    this.apply(0);
  }

  /** Makes the next pass skip positions that are not in the filter, once they have `moves` or fewer left. */
  apply(moves: number): void {
    this.kernel.setPerimeter(this.filter, this.words, moves, this.minScore);
  }

  /**
   * Grows by one listing, to no more than `maxMoves`, if that saves more than it costs, and says whether it did. `forwardNodes` gives the
   * size of the pass that a perimeter of so many moves would leave, and `share` the positions worth listing for each node.
   */
  async growFor(
    forwardNodes: (moves: number) => number,
    share: number,
    maxMoves: number,
    control: Control,
  ): Promise<boolean> {
    const { deadline } = control;
    const budget = (moves: number): number => share * forwardNodes(moves);
    if (!this.canGrow || this.moves >= maxMoves) return false;
    await this.endings.listUpTo(budget(this.moves) / ENDING_COST, control);
    const { roots } = this.endings;
    if (!roots || deadline.expired) return false;
    const levels = this.reached ?? [roots.count];
    const paysOff = (moves: number): boolean =>
      moves <= maxMoves && nodesDownTo(levels, moves) <= Math.min(budget(moves), this.maxPositions);
    let wanted = this.moves;
    while (paysOff(wanted + 1)) wanted++;
    this.plannedNodes = nodesDownTo(levels, wanted);
    wanted = Math.max(this.moves, Math.min(wanted, nextDepth(levels) + 1));
    if (wanted === this.moves) return false;
    // Each listing starts afresh, so when two are needed the first is kept small.
    const depth = wanted > nextDepth(levels) ? Math.max(this.moves + 1, wanted - 2) : wanted;
    this.minScore = await this.survey.scoreAbove(LOW_SCORE_SHARE * forwardNodes(depth), this.goal ?? 0, control);
    await this.fill(roots, { depth, nodes: nodesDownTo(levels, depth) }, control);
    return true;
  }

  /** Grows to the size that a job's plan asks for, as far as the memory allows. */
  async growTo({ back, backScore }: Pick<PassPlan, "back" | "backScore">, control: Control): Promise<void> {
    const { deadline } = control;
    if (!this.canGrow || this.moves >= back) return;
    await this.endings.listUpTo(Number.POSITIVE_INFINITY, control);
    const { roots } = this.endings;
    while (roots && this.canGrow && this.moves < back && !deadline.expired) {
      const levels = this.reached ?? [roots.count];
      const depth = Math.min(back, nextDepth(levels));
      const nodes = nodesDownTo(levels, depth);
      if (nodes > this.maxPositions) return;
      this.plannedNodes = Math.min(nodesDownTo(levels, back), this.maxPositions);
      this.minScore = backScore;
      await this.fill(roots, { depth, nodes }, control);
    }
  }

  private get maxPositions(): number {
    return (this.maxWords * WORD) / MIN_BYTES;
  }

  /** The deadline may leave old bits in the filter, which are only false positives. */
  private async clearFilter(control: Control): Promise<void> {
    const { kernel } = this;
    const bytes = this.words * WORD;
    kernel.beginClearing(this.filter, bytes);
    const threads = bytes > MIN_SHARED_BYTES ? kernel.threads.size : 1;
    await kernel.threads.run(kernel, "clear", Array(threads).fill(0), control);
  }

  private async fill(from: Roots, { depth, nodes }: DepthForecast, control: Control): Promise<void> {
    const { walk } = this;
    const { progress } = control;
    progress.stage = () => `listing the positions within ${depth} moves of a score of ${this.goal}`;
    this.words = Math.min(this.maxWords, wordsFor(nodes));
    await this.clearFilter(control);
    this.apply(0);
    const ticketDepth = Math.max(
      0,
      this.reached?.findIndex((level) => level >= this.kernel.tuning.ticketLevelNodes) ?? 0,
    );
    const { finished, reached } = await walk.run(
      { mode: "backward", limit: depth, goal: this.goal ?? 0, floor: 0, ticketDepth, from },
      control,
    );
    if (!finished) {
      // A listing that the time cut short is discarded.
      [this.moves, this.reached] = [0, undefined];
      return;
    }
    const isWhole = !this.kernel.passIsIncomplete();
    const hasRunOut = isWhole && reached[depth] === 0;
    this.canGrow = isWhole && !hasRunOut;
    // Where the listing ran out, it is complete for any number of moves.
    this.moves = isWhole ? (hasRunOut ? UNLIMITED : depth) : 0;
    if (isWhole) this.reached = reached.slice(0, depth + 1);

    // If the forecast was far too low, the filter is so full that it lets nearly everything through. It is then filled again, larger.
    const isCrowded = wordsFor(sum(reached)) > 2 * this.words && this.words < this.maxWords;
    if (isWhole && isCrowded) await this.fill(from, { depth, nodes: sum(reached) }, control);
  }
}
