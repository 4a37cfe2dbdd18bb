import { type Game, type Puzzle, type Situation, situationOf } from "../game/game.js";
import { pitCount } from "../game/position.js";
import { gameKey, type Rules } from "../game/rules.js";
import { Clock, type Limits } from "./clock.js";
import type { Host } from "./host.js";
import { Workspace } from "./machine.js";
import { type Analysed, Analysis, type InnerQuery } from "./play/analysis.js";
import { Analyst } from "./play/analyst.js";
import { Review, type Reviewed } from "./play/review.js";
import type { Resources } from "./resources.js";
import { type Counts, TurnCounter } from "./sequence/count.js";
import { LineFinder, type LineQuery, type Lines, type Target } from "./sequence/find.js";
import { Walk } from "./sequence/walk.js";
import { TUNING, type Tuning } from "./tuning.js";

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

/** The one way into the engine, for the command line, the library and the page. It takes one question at a time. */
export class Solver {
  private readonly workspace: Workspace;
  private warm: { game: string; analyst: Analyst } | undefined;

  constructor(
    private readonly host: Host,
    resources: Resources = {},
    tuning: Partial<Tuning> = {},
  ) {
    this.workspace = new Workspace(host, resources, { ...TUNING, ...tuning });
  }

  findLines(puzzle: Puzzle, query: LineQuery & Limits<LinesAnswer>): Promise<LinesAnswer> {
    return this.walkTurn(puzzle, query, (walk) => new LineFinder(walk, query));
  }

  countTurns(puzzle: Puzzle, query: Target & Limits<CountAnswer>): Promise<CountAnswer> {
    return this.walkTurn(puzzle, query, (walk) => new TurnCounter(walk, query));
  }

  analyze(puzzle: Puzzle, query: InnerQuery & Limits<AnalysisAnswer>): Promise<AnalysisAnswer> {
    return this.playOut<Puzzle, Analysed>(
      puzzle,
      query,
      (analyst, clock) => new Analysis(analyst, puzzle, query, clock),
    );
  }

  review(game: Game, limits: Limits<ReviewAnswer>): Promise<ReviewAnswer> {
    return this.playOut<Situation, Reviewed>(
      situationOf(game, 0),
      limits,
      (analyst, clock) => new Review(analyst, game, clock),
    );
  }

  /** Builds the endgame table for this game as far as `seeds`, the memory and the time allow. */
  buildTable(start: Situation, seeds: number, limits: Limits<TableAnswer>): Promise<TableAnswer> {
    return this.playOut<Situation, TableSize>(start, limits, (analyst, clock) => ({
      run: () => analyst.buildTable(seeds, clock),
      answer: () => ({ seeds: analyst.table.seeds, bytes: analyst.table.bytes }),
    }));
  }

  /** Ends the helper threads. The tables stay, and a later question starts new threads. */
  close(): Promise<void> {
    return this.workspace.crew.close();
  }

  private async walkTurn<Fields>(
    puzzle: Puzzle,
    limits: Limits<Answer<Puzzle, Fields>>,
    makeSearch: (walk: Walk) => Search<Fields>,
  ): Promise<Answer<Puzzle, Fields>> {
    const clock = new Clock(limits, this.host.pause);
    this.warm = undefined;
    const walk = new Walk(await this.workspace.load(puzzle.rules, pitCount(puzzle.position)), puzzle, clock);
    return this.conduct(puzzle, limits, clock, makeSearch(walk), walk);
  }

  private async playOut<Start extends Situation, Fields>(
    start: Start,
    limits: Limits<Answer<Start, Fields>>,
    makeSearch: (analyst: Analyst, clock: Clock) => Search<Fields>,
  ): Promise<Answer<Start, Fields>> {
    const clock = new Clock(limits, this.host.pause);
    const warm = await this.warmFor(start.rules, pitCount(start.position));
    // A search that throws may have left its tables wrong, so they are kept only once it has returned.
    this.warm = undefined;
    const answer = await this.conduct(start, limits, clock, makeSearch(warm.analyst, clock), warm.analyst);
    this.warm = warm;
    return answer;
  }

  private async warmFor(rules: Rules, pits: number): Promise<{ game: string; analyst: Analyst }> {
    const game = gameKey(rules, pits);
    if (this.warm?.game === game) return this.warm;
    return { game, analyst: new Analyst(await this.workspace.load(rules, pits), this.host.tableStore) };
  }

  private async conduct<Start extends Situation, Fields>(
    start: Start,
    limits: Limits<Answer<Start, Fields>>,
    clock: Clock,
    search: Search<Fields>,
    worker: { nodes: number },
  ): Promise<Answer<Start, Fields>> {
    const { crew } = this.workspace;
    const nodesBefore = worker.nodes;
    crew.helped = false;
    const answer = (): Answer<Start, Fields> => {
      const seconds = Number(clock.seconds.toFixed(3));
      const stats = { nodes: worker.nodes - nodesBefore, seconds, workers: crew.helped ? crew.threads : 1 };
      return { ...start, ...search.answer(), stats };
    };
    clock.reportTo(limits, answer);
    await search.run();
    return answer();
  }
}
