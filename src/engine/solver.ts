import { type Game, type Puzzle, type Situation, situationOf } from "../game/game.js";
import { pitCount } from "../game/position.js";
import { gameKey, type Rules } from "../game/rules.js";
import { type Analysed, Analysis, type InnerQuery } from "./minimax/analysis.js";
import { SearchContext } from "./minimax/context.js";
import { isProofInSight } from "./minimax/proof.js";
import { Review, type Reviewed } from "./minimax/review.js";
import { type Control, type Limits, startControl } from "./runtime/control.js";
import type { Host } from "./runtime/host.js";
import type { Resources } from "./runtime/resources.js";
import { type Runtime, RuntimeLoader } from "./runtime/runtime.js";
import type { Tuning } from "./runtime/tuning.js";
import { type Counts, TurnCounter } from "./sequence/count.js";
import { LineFinder, type LineQuery, type Lines, type Target } from "./sequence/find.js";
import { Walk } from "./sequence/walk.js";

export interface Stats {
  /** Positions expanded. */
  nodes: number;
  seconds: number;
  /** Threads that took part. */
  workers: number;
}

type Answer<Start, Fields> = Start & Fields & { stats: Stats };
export type LinesAnswer = Answer<Puzzle, Lines>;
export type CountAnswer = Answer<Puzzle, Counts>;
export type AnalysisAnswer = Answer<Puzzle, Analysed>;
/** Its position is the one that the game started from. */
export type ReviewAnswer = Answer<Situation, Reviewed>;
export type TableAnswer = Answer<Situation, TableSize>;

export interface TableSize {
  /** The table holds every position with up to this many seeds in the pits. */
  seeds: number;
  bytes: number;
}

/** A search that can say at any moment what it has found. */
interface Search<Fields> {
  run(): Promise<void>;
  answer(): Fields;
}

/** What the command line, the library and the page call to search. It takes one call at a time. */
export class Solver {
  private readonly loader: RuntimeLoader;
  private warm: { game: string; context: SearchContext } | undefined;

  constructor(
    private readonly host: Host,
    resources: Resources = {},
    tuning: Partial<Tuning> = {},
  ) {
    this.loader = new RuntimeLoader(host, resources, tuning);
  }

  findLines(puzzle: Puzzle, query: LineQuery & Limits<LinesAnswer>): Promise<LinesAnswer> {
    return this.walkTurn(
      puzzle,
      query,
      (runtime, walk, control) => new LineFinder(runtime, walk, puzzle, query, control),
    );
  }

  countTurns(puzzle: Puzzle, query: Target & Limits<CountAnswer>): Promise<CountAnswer> {
    return this.walkTurn(puzzle, query, (_runtime, walk, control) => new TurnCounter(walk, puzzle, query, control));
  }

  analyze(puzzle: Puzzle, query: InnerQuery & Limits<AnalysisAnswer>): Promise<AnalysisAnswer> {
    return this.minimax<Puzzle, Analysed>(
      puzzle,
      query,
      (context, control) => new Analysis(context, puzzle, query, control),
    );
  }

  review(game: Game, limits: Limits<ReviewAnswer>): Promise<ReviewAnswer> {
    return this.minimax<Situation, Reviewed>(
      situationOf(game, 0),
      limits,
      (context, control) => new Review(context, game, control),
    );
  }

  /** Builds the endgame table for this game as far as `seeds`, the memory and the time allow. */
  buildTable(start: Situation, seeds: number, limits: Limits<TableAnswer>): Promise<TableAnswer> {
    return this.minimax<Situation, TableSize>(start, limits, ({ table }, control) => ({
      run: () => table.growTo(seeds, control),
      answer: () => ({ seeds: table.seeds, bytes: table.bytes }),
    }));
  }

  /** Whether a proof is likely within about `seconds`, at the speed that this game was last searched at. */
  expectsProof(puzzle: Puzzle, seconds: number): boolean {
    const context = this.warm?.context;
    return !context || isProofInSight(puzzle, seconds, context.speedometer);
  }

  /** Ends the helper threads. The tables stay, and a later call starts new threads. */
  close(): Promise<void> {
    const { threads } = this.loader;
    return threads.close();
  }

  private async walkTurn<Fields>(
    puzzle: Puzzle,
    limits: Limits<Answer<Puzzle, Fields>>,
    makeSearch: (runtime: Runtime, walk: Walk, control: Control) => Search<Fields>,
  ): Promise<Answer<Puzzle, Fields>> {
    const control = startControl(limits, this.host);
    this.warm = undefined;
    const runtime = await this.loader.load(puzzle.rules, pitCount(puzzle.position));
    const walk = new Walk(runtime, puzzle);
    return this.conduct(puzzle, limits, control, makeSearch(runtime, walk, control), walk);
  }

  private async minimax<Start extends Situation, Fields>(
    start: Start,
    limits: Limits<Answer<Start, Fields>>,
    makeSearch: (context: SearchContext, control: Control) => Search<Fields>,
  ): Promise<Answer<Start, Fields>> {
    const control = startControl(limits, this.host);
    const warm = await this.warmFor(start.rules, pitCount(start.position));
    // A search that throws may have left its tables wrong, so they are kept only once it has returned.
    this.warm = undefined;
    const answer = await this.conduct(start, limits, control, makeSearch(warm.context, control), warm.context);
    this.warm = warm;
    return answer;
  }

  private async warmFor(rules: Rules, pits: number): Promise<{ game: string; context: SearchContext }> {
    const game = gameKey(rules, pits);
    if (this.warm?.game === game) return this.warm;
    return { game, context: new SearchContext(await this.loader.load(rules, pits), this.host.tableStore) };
  }

  private async conduct<Start extends Situation, Fields>(
    start: Start,
    { onProgress }: Limits<Answer<Start, Fields>>,
    { deadline, progress }: Control,
    search: Search<Fields>,
    counter: { nodes: number },
  ): Promise<Answer<Start, Fields>> {
    const { threads } = this.loader;
    const nodesBefore = counter.nodes;
    threads.helped = false;
    const answer = (): Answer<Start, Fields> => {
      const seconds = Number(deadline.secondsSpent.toFixed(3));
      const stats = { nodes: counter.nodes - nodesBefore, seconds, workers: threads.helped ? threads.size : 1 };
      return { ...start, ...search.answer(), stats };
    };
    progress.listener =
      onProgress && ((stage) => onProgress({ seconds: deadline.secondsSpent, stage, soFar: answer() }));
    await search.run();
    return answer();
  }
}
