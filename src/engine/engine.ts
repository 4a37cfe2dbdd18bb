import { type Game, type GameState, pitsOf, stateOf } from "../game/game.js";
import type { Player } from "../game/position.js";
import { pitCount, rowsSeenBy, seedsInPits, seenBy } from "../game/position.js";
import { type RuleValues, ruleValuesOf } from "../game/rules.js";
import { type Control, type Limits, startControl } from "./control.js";
import type { Host } from "./host.js";
import { Perft, type PerftCounts, type PerftQuery } from "./perft.js";
import { ProofDirector } from "./proof/coordinator.js";
import { Dispatcher } from "./proof/dispatcher.js";
import { isProofInSight } from "./proof/forecast.js";
import type { Executor, Job, Report } from "./proof/job.js";
import { Journal } from "./proof/journal.js";
import { LocalRunner } from "./proof/local-runner.js";
import { type Analysed, Analysis, type InnerQuery } from "./search/analysis.js";
import type { Outlook } from "./search/executor.js";
import { Review, type Reviewed } from "./search/review.js";
import type { SearchTables } from "./search/tables.js";
import type { Archive } from "./storage.js";
import { lookUp } from "./tablebase/look-up.js";
import { TUNING, type Tuning } from "./tuning.js";
import { CountDirector } from "./turn/count.js";
import type { Counts, LineQuery, Lines, Target } from "./turn/find.js";
import { LineDirector } from "./turn/lines.js";
import { Pacer } from "./wasm/pacer.js";
import type { Resources } from "./wasm/resources.js";
import { RuntimeLoader } from "./wasm/runtime.js";

export interface Stats {
  /** Positions expanded. */
  nodes: number;
  seconds: number;
  /** Threads that took part or, with a queue, workers. */
  workers: number;
  /** The parts that the work was done in. */
  jobs: number;
  /** Whether the answer used the opening book, and whether it went on from a journal. */
  fromBook: boolean;
  fromJournal: boolean;
  /** An analysis's `depth`, if the time and not the caller set it. */
  depthReached?: number;
}

export interface SolverHost extends Host {
  /** Absent where nothing is kept between runs. */
  archive?: Archive;
  /** Other machines, to do the jobs in place of this one. */
  queue?: Executor;
}

type Answer<Start, Fields> = Start & Fields & { stats: Stats };
export type LinesAnswer = Answer<GameState, Lines>;
export type CountAnswer = Answer<GameState, Counts>;
export type AnalysisAnswer = Answer<GameState, Analysed>;
/** Its position is the one that the game started from. */
export type ReviewAnswer = Answer<GameState<Player | null>, Reviewed>;
export type PerftAnswer = Answer<GameState, PerftCounts>;
export type TableAnswer = Answer<GameState<Player | null>, TableSize>;

export interface TableSize {
  /** The table holds every position with up to this many seeds in the pits. */
  seeds: number;
  bytes: number;
}

/** A search that can say at any moment what it has found. */
interface Search<Fields> {
  run(): Promise<void>;
  answer(): Fields;
  /** What it adds to the figures that every search has. */
  stats?(): Partial<Stats>;
}

/** The figures of an answer that took no search. */
function statsOf({ deadline }: Control): Stats {
  const seconds = Math.round(1000 * deadline.secondsSpent) / 1000;
  return { nodes: 0, seconds, workers: 1, jobs: 0, fromBook: false, fromJournal: false };
}

/** A depth stands in for the usual time limit, which would make its result depend on the machine. */
function withDepthsTime({
  depth,
  time,
  signal,
}: Pick<InnerQuery, "depth"> & Omit<Limits<unknown>, "onProgress">): Limits<unknown> {
  return { time: time ?? (depth === undefined ? undefined : Number.POSITIVE_INFINITY), signal };
}

/** The searches, wherever they are done. */
export type Searches = Pick<Solver, "findLines" | "countTurns" | "analyze" | "review">;

/** What the command line, the library and the page call to search. It takes one call at a time. */
export class Solver {
  private readonly loader: RuntimeLoader;
  private readonly local: LocalRunner;
  private readonly jobNodes: number;
  private readonly pacer: Pacer;

  constructor(
    private readonly host: SolverHost,
    resources: Resources = {},
    tuning: Partial<Tuning> = {},
  ) {
    this.loader = new RuntimeLoader(host, resources, tuning);
    this.local = new LocalRunner(this.loader, host.tableStore);
    this.pacer = new Pacer(host.yieldToEventLoop, () => {});
    this.jobNodes = tuning.jobNodes ?? TUNING.jobNodes;
  }

  findLines(state: GameState, query: LineQuery & Limits<LinesAnswer>): Promise<LinesAnswer> {
    return this.walkTurn(state, query, (dispatcher, control) => new LineDirector(dispatcher, state, query, control));
  }

  countTurns(state: GameState, query: Target & Limits<CountAnswer>): Promise<CountAnswer> {
    return this.walkTurn(state, query, (dispatcher, control) => new CountDirector(dispatcher, state, query, control));
  }

  async analyze(state: GameState, query: InnerQuery & Limits<AnalysisAnswer>): Promise<AnalysisAnswer> {
    const control = startControl(withDepthsTime(query), this.host);
    // A look to a fixed depth has to come out the same whatever is known.
    const isBare = query.depth !== undefined;
    const lookedUp = isBare ? undefined : await this.guarded(() => this.lookUp(state, query, control));
    if (lookedUp) return Object.assign({}, state, lookedUp, { stats: statsOf(control) });
    const subject = isBare ? undefined : `value ${rowsSeenBy(state.position, state.toMove)}`;
    return this.minimax<GameState, Analysed>(state, subject, query, control, (context, prover) => {
      return new Analysis(context, prover, state, query, control);
    });
  }

  review(game: Game, query: Pick<InnerQuery, "depth"> & Limits<ReviewAnswer>): Promise<ReviewAnswer> {
    const start = stateOf(game, 0);
    const subject = query.depth === undefined ? `review ${start.position} ${start.toMove} ${pitsOf(game)}` : undefined;
    const control = startControl(withDepthsTime(query), this.host);
    return this.minimax<GameState<Player | null>, Reviewed>(start, subject, query, control, (context, prover) => {
      return new Review(context, prover, game, control, query.depth);
    });
  }

  /** Counts the move sequences of each length up to `depth`. */
  async perft(state: GameState, query: PerftQuery & Limits<PerftAnswer>): Promise<PerftAnswer> {
    const control = startControl(query, this.host);
    this.local.forget();
    const search = new Perft(await this.loader.load(state.rules, pitCount(state.position)), state, query, control);
    return this.conduct(state, query, control, await this.dispatcherFor(state.rules, undefined), search);
  }

  /** Builds the endgame table for this game as far as `seeds`, the memory and the time allow. */
  buildTable(start: GameState<Player | null>, seeds: number, limits: Limits<TableAnswer>): Promise<TableAnswer> {
    const control = startControl(limits, this.host);
    return this.minimax<GameState<Player | null>, TableSize>(start, undefined, limits, control, ({ table }) => ({
      run: () => table.growTo(seeds, control),
      answer: () => ({ seeds: table.seeds, bytes: table.bytes }),
    }));
  }

  /** Does one job of somebody else's search. Gives nothing if it is stopped first. */
  doJob(job: Job, outlook?: Outlook, signal?: AbortSignal): Promise<Report | undefined> {
    const control = startControl({ time: Number.POSITIVE_INFINITY, signal }, this.host);
    return this.guarded(async () => {
      while (!signal?.aborted) {
        const [[, report] = []] = await this.local.advance([job], control, outlook);
        if (report && !signal?.aborted) return report;
      }
      return undefined;
    });
  }

  /** Whether a proof is likely within about `seconds`, at the speed that this game was last searched at. */
  expectsProof(state: GameState, seconds: number): boolean {
    const { speedometer } = this.local.context ?? {};
    return !speedometer || isProofInSight(state, seconds * speedometer.nodesASecond);
  }

  /** For callers that make many quick calls, none of which would let the event loop turn by itself. */
  yieldIfDue(): Promise<void> {
    return this.pacer.yieldIfDue();
  }

  /** Ends the helper threads. The tables stay, and a later call starts new threads. */
  close(): Promise<void> {
    const { threads } = this.loader;
    return threads.close();
  }

  /** Work that throws may have left the tables wrong, so they are dropped. */
  private async guarded<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      this.local.forget();
      throw error;
    }
  }

  private async lookUp(state: GameState, query: InnerQuery, control: Control): Promise<Analysed | undefined> {
    const { archive, queue } = this.host;
    if (queue || archive?.keepsAll) return undefined;
    const context = await this.local.contextFor(state.rules, pitCount(state.position));
    const isHeld = await context.tableHolds(seedsInPits(state.position), control);
    return isHeld ? lookUp(context.table, state, query) : undefined;
  }

  /** Without a subject, the search neither reads nor writes a journal. */
  private async dispatcherFor(rules: RuleValues, subject: string | undefined): Promise<Dispatcher> {
    const { archive, queue } = this.host;
    const journal = subject === undefined ? undefined : await archive?.journalFor(rules, subject);
    return new Dispatcher(queue ?? this.local, journal ?? new Journal(), this.jobNodes);
  }

  private async walkTurn<Fields>(
    state: GameState,
    limits: Limits<Answer<GameState, Fields>>,
    makeSearch: (dispatcher: Dispatcher, control: Control) => Search<Fields> & { position: string },
  ): Promise<Answer<GameState, Fields>> {
    const control = startControl(limits, this.host);
    const dispatcher = await this.dispatcherFor(state.rules, `turn ${seenBy(state.position, state.toMove)}`);
    const { journal } = dispatcher;
    const search = makeSearch(dispatcher, control);
    search.stats = () => ({ fromJournal: journal.recalls(search.position) });
    this.local.forgetTurn();
    return this.conduct(state, limits, control, dispatcher, search);
  }

  private async minimax<Start extends GameState<Player | null>, Fields>(
    start: Start,
    subject: string | undefined,
    limits: Limits<Answer<Start, Fields>>,
    control: Control,
    makeSearch: (context: SearchTables, prover: ProofDirector) => Search<Fields>,
  ): Promise<Answer<Start, Fields>> {
    const { archive } = this.host;
    const dispatcher = await this.dispatcherFor(start.rules, subject);
    const book = subject === undefined ? undefined : await archive?.bookFor(start);
    const prover = new ProofDirector(dispatcher, ruleValuesOf(start.rules), book);
    const context = await this.local.contextFor(start.rules, pitCount(start.position));
    const estimated = (): number => context.estimator.nodes - context.splitNodes;
    const estimatedBefore = estimated();
    const search = makeSearch(context, prover);
    const ownStats = search.stats?.bind(search);
    search.stats = () => {
      const nodes = dispatcher.nodes + estimated() - estimatedBefore;
      return Object.assign(
        { nodes, fromBook: prover.tree.usedBook, fromJournal: prover.tree.usedJournal },
        ownStats?.(),
      );
    };
    return this.conduct(start, limits, control, dispatcher, search);
  }

  private async conduct<Start extends GameState<Player | null>, Fields>(
    start: Start,
    { onProgress }: Limits<Answer<Start, Fields>>,
    control: Control,
    dispatcher: Dispatcher,
    search: Search<Fields>,
  ): Promise<Answer<Start, Fields>> {
    const { threads } = this.loader;
    const { archive, queue } = this.host;
    const { deadline, progress } = control;
    threads.helped = false;
    const answer = (): Answer<Start, Fields> => {
      const { nodes, jobs } = dispatcher;
      const workers = queue?.slots ?? (threads.helped ? threads.size : 1);
      const stats = Object.assign(statsOf(control), { nodes, workers, jobs }, search.stats?.());
      return Object.assign({}, start, search.answer(), { stats });
    };
    progress.listener =
      onProgress && ((standing) => onProgress({ seconds: deadline.secondsSpent, ...standing, soFar: answer() }));
    try {
      await this.guarded(() => search.run());
    } finally {
      archive?.flush();
      await queue?.advance([], control);
    }
    return answer();
  }
}
