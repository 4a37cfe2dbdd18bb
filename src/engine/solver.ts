import type { Puzzle } from "../game/game.js";
import { pitCount } from "../game/position.js";
import { Clock, type Limits } from "./clock.js";
import type { Host } from "./host.js";
import { Workspace } from "./machine.js";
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

export type Answer<Fields> = Puzzle & Fields & { stats: Stats };
export type LinesAnswer = Answer<Lines>;
export type CountAnswer = Answer<Counts>;

/** A search that can say at any moment what it has found. */
interface Search<Fields> {
  run(): Promise<void>;
  answer(): Fields;
}

/** The one way into the engine, for the command line, the library and the page. It takes one question at a time. */
export class Solver {
  private readonly workspace: Workspace;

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

  /** Ends the helper threads. */
  close(): Promise<void> {
    return this.workspace.crew.close();
  }

  private async walkTurn<Fields>(
    puzzle: Puzzle,
    limits: Limits<Answer<Fields>>,
    makeSearch: (walk: Walk) => Search<Fields>,
  ): Promise<Answer<Fields>> {
    const clock = new Clock(limits, this.host.pause);
    const machine = await this.workspace.load(puzzle.rules, pitCount(puzzle.position));
    const walk = new Walk(machine, puzzle, clock);
    return this.conduct(puzzle, limits, clock, makeSearch(walk), () => walk.nodes);
  }

  private async conduct<Fields>(
    { rules, position, toMove }: Puzzle,
    limits: Limits<Answer<Fields>>,
    clock: Clock,
    search: Search<Fields>,
    nodes: () => number,
  ): Promise<Answer<Fields>> {
    const { crew } = this.workspace;
    crew.helped = false;
    const answer = (): Answer<Fields> => ({
      rules,
      position,
      toMove,
      ...search.answer(),
      stats: { nodes: nodes(), seconds: Number(clock.seconds.toFixed(3)), workers: crew.helped ? crew.threads : 1 },
    });
    clock.reportTo(limits, answer);
    await search.run();
    return answer();
  }
}
