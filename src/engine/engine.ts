import { InputError } from "../game/errors.js";
import type { GameState } from "../game/game.js";
import type { Move } from "../game/move.js";
import { pitCount, rowsSeenBy, seedsInPits, seenBy } from "../game/position.js";
import { gameKey, type RuleValues, ruleValuesOf } from "../game/rules.js";
import { type Control, Pacer, startControl } from "./control.js";
import type { Host } from "./host.js";
import type { Limits } from "./limits.js";
import { Perft } from "./perft.js";
import { stateAt } from "./proof/bounds.js";
import { Coordinator } from "./proof/coordinator.js";
import { expectedNodes, positionsUpTo } from "./proof/forecast.js";
import type { Executor, JobContext, Report } from "./proof/job.js";
import { Journal } from "./proof/journal.js";
import { NO_BUDGET } from "./proof/turn-jobs.js";
import { answerWhole } from "./proof/whole-probe.js";
import { type Answer, type EngineCall, type Request, type Solver, type Stats, usualSeconds } from "./request.js";
import { ProbeExecutor } from "./search/executor.js";
import { analysisFor } from "./search/pie.js";
import { Review } from "./search/review.js";
import { SearchTables } from "./search/tables.js";
import { lookUp } from "./tablebase/look-up.js";
import { TUNING, type Tuning } from "./tuning.js";
import { TurnCount } from "./turn/count.js";
import { TurnExecutor } from "./turn/executor.js";
import { mayWinOutright, WinningLines } from "./turn/floor.js";
import { LineSearch } from "./turn/lines.js";
import { MemoryArena } from "./wasm/arena.js";
import { type Kernel, loadKernel, widthFor } from "./wasm/kernel.js";
import { budgetFor, MIB, MOST_MEMORY, type Resources } from "./wasm/resources.js";
import { Threads } from "./wasm/threads.js";
import { Workspaces } from "./wasm/workspaces.js";

/**
 * The memory that a search wants, if it is to share the arena with other games' tables. A proof wants a table for a share
 * of its seeds, and more beside it. A turn's perimeter doubles every few seeds.
 */
const ROOM = { bytesAThread: 6 * MIB, mostShare: 7 / 8, tableShare: 0.42, entryBytes: 2.2, turnSeedsABit: 3.5 };

/** A search that can say at any moment what it has found. */
interface Search {
  run(): Promise<void>;
  answer(): object;
}

function statsOf({ deadline, counters }: Control, depthReached?: number): Stats {
  const seconds = Math.round(1000 * deadline.secondsSpent) / 1000;
  return Object.assign({ nodes: 0, seconds }, counters, depthReached !== undefined && { depthReached });
}

/** The one way in. It owns the memory, the tables and the threads, and takes one request at a time. */
export class Engine implements Solver {
  /** It can grow, so that an engine of any size can take it over. */
  readonly arena: MemoryArena;

  private readonly bytes: number;
  private readonly tuning: Tuning;
  private readonly threads: Threads;
  private readonly pacer: Pacer;
  private readonly workspaces: Workspaces;
  private readonly winningLines = new WinningLines();

  constructor(
    private readonly host: Host,
    resources: Resources = {},
    tuning: Partial<Tuning> = {},
  ) {
    const { threads, bytes } = budgetFor(resources, host);
    this.arena = host.arena ?? new MemoryArena(MOST_MEMORY, host.startHelpers !== undefined);
    this.workspaces = new Workspaces(this.arena, bytes);
    this.bytes = bytes;
    this.tuning = { ...TUNING, ...tuning };
    this.threads = new Threads(host.startHelpers, host.startHelpers ? threads : 1, this.tuning.soloMs);
    this.pacer = new Pacer(host.yieldToEventLoop);
  }

  async run<R extends Request<EngineCall>>(request: R, limits: Limits<Answer<R>> = {}): Promise<Answer<R>> {
    const { time = usualSeconds(request), signal, onProgress } = limits;
    const control = startControl(time, this.pacer, signal);
    const { deadline, progress } = control;
    let isRunning = false;
    try {
      // Many quick requests in a row would never let the event loop turn.
      await this.pacer.yieldIfDue();
      const search = await this.searchFor(request, control);
      const answer = (): Answer<R> => this.answerOf(request, search.answer(), control) as Answer<R>;
      if (onProgress)
        progress.listener = (now) => onProgress({ seconds: deadline.secondsSpent, ...now, soFar: answer() });
      isRunning = true;
      await search.run();
      return answer();
    } catch (error) {
      // Work that throws may have left the tables wrong.
      if (isRunning || !(error instanceof InputError && error.code === "option")) this.workspaces.clear();
      throw error;
    } finally {
      progress.listener = undefined;
      this.host.storage?.flush?.();
      await this.host.queue?.advance([], control);
    }
  }

  /** About how long a proof would take, at the speed that this game has been searched at. */
  async secondsToProve(state: GameState): Promise<number> {
    return expectedNodes(state) / (await this.searchTables(state)).speedometer.nodesASecond;
  }

  /** Hands the whole memory to a kernel for this game. Any earlier kernel must not be used again. */
  loadKernel(rules: RuleValues, pits: number): Promise<Kernel> {
    this.workspaces.clear();
    this.arena.reset(this.bytes);
    return this.newKernel(rules, pits);
  }

  /** Ends the helper threads, and leaves the queue. The tables stay, and a later request starts new threads. */
  async close(): Promise<void> {
    this.host.storage?.sync?.();
    await Promise.all([this.threads.close(), this.host.queue?.close?.()]);
  }

  private async searchFor(request: Request<EngineCall>, control: Control): Promise<Search> {
    if (request.call === "job") return this.searchOfJob(request, control);
    const { rules, position } = request;
    switch (request.call) {
      case "findLines":
      case "countTurns": {
        const journal = await this.journalFor(request, `turn ${seenBy(position, request.toMove)}`);
        const executor = this.host.queue ?? (await this.turnExecutor(request)).afresh();
        const jobs = { executor, journal, control, tuning: this.tuning };
        return request.call === "findLines" ? new LineSearch(request, jobs) : new TurnCount(request, jobs);
      }
      case "analyze":
        return this.analysisOf(request, control);
      case "review": {
        const tables = await this.searchTables(request);
        const subject = `review ${position} ${request.toMove} ${request.moves}`;
        return new Review(request, tables, await this.coordinatorFor(request, subject, tables, control), control);
      }
      case "perft":
        return new Perft(request, await this.loadKernel(rules, pitCount(position)), control);
      case "buildTable": {
        const { table } = await this.searchTables(request, Number.POSITIVE_INFINITY);
        const run = (): Promise<void> => table.growTo(request.seeds ?? Number.POSITIVE_INFINITY, control);
        return { run, answer: () => ({ seeds: table.seeds, bytes: table.bytes }) };
      }
    }
  }

  /** By the cheapest means: a look in the endgame table, or a search that starts from the book and from any winning turn. */
  private async analysisOf(request: Request<"analyze">, control: Control): Promise<Search> {
    const { rules, position, toMove, pie, depth } = request;
    const isPlain = depth === undefined && !pie;
    const { queue, storage } = this.host;
    let tables = await this.searchTables(request);
    if (isPlain && !queue && !storage?.keepsAll && (await tables.holds(seedsInPits(position), control))) {
      return { run: async () => {}, answer: () => lookUp(tables.table, request) };
    }
    let line: Move[] = [];
    const isInBook = async (): Promise<unknown> =>
      request.cache !== false && (await storage?.bookFor(rules, position))?.find(rowsSeenBy(position, toMove));
    if (isPlain && mayWinOutright(request) && !(await isInBook())) {
      const searchOn = async (): Promise<Omit<JobContext, "control">> => ({
        executor: (await this.turnExecutor(request)).afresh(),
        journal: new Journal(),
        tuning: this.tuning,
      });
      line = await this.winningLines.find(request, searchOn, control);
      tables = await this.searchTables(request);
    }
    const coordinator = await this.coordinatorFor(request, `value ${rowsSeenBy(position, toMove)}`, tables, control);
    coordinator.tree.takeLine(request, line);
    return analysisFor(request, tables, coordinator, control);
  }

  private async searchOfJob({ job, outlook }: Request<"job">, control: Control): Promise<Search> {
    const { deadline } = control;
    const state = stateAt(job.rules, job.position);
    const executor: Executor =
      job.kind === "probe"
        ? new ProbeExecutor(await this.searchTables(state, Number.POSITIVE_INFINITY))
        : await this.turnExecutor(state);
    let report: Report | undefined;
    const run = async (): Promise<void> => {
      if (job.kind === "probe" && job.budget === NO_BUDGET)
        report = await answerWhole(job, { executor, control, tuning: this.tuning }, outlook);
      while (!report && !deadline.expired) report = (await executor.advance([job], control, outlook)).get(job);
    };
    return { run, answer: () => (deadline.expired ? {} : { report }) };
  }

  private answerOf(request: Request<EngineCall>, found: { depth?: number }, control: Control): object {
    if (request.call === "job") return { ...found, stats: statsOf(control) };
    const { rules, position, toMove, pie } = request;
    const stats = statsOf(control, request.call === "analyze" && request.depth === undefined ? found.depth : undefined);
    return Object.assign({ rules, position, toMove }, pie && { pie }, found, { stats });
  }

  private searchTables(
    { rules, position }: Pick<GameState, "rules" | "position">,
    room?: number,
  ): Promise<SearchTables> {
    const [pits, seeds] = [pitCount(position), seedsInPits(position)];
    const wanted = room ?? ROOM.entryBytes * positionsUpTo(Math.floor(ROOM.tableShare * seeds), pits);
    return this.load("search", rules, pits, wanted, (kernel) => SearchTables.open(kernel, this.host.storage));
  }

  private turnExecutor({ rules, position }: Pick<GameState, "rules" | "position">): Promise<TurnExecutor> {
    const wanted = 2 ** (seedsInPits(position) / ROOM.turnSeedsABit);
    return this.load("turn", rules, pitCount(position), wanted, (kernel) => new TurnExecutor(kernel));
  }

  private async load<Tables>(
    kind: string,
    rules: RuleValues,
    pits: number,
    wanted: number,
    make: (kernel: Kernel) => Tables | Promise<Tables>,
  ): Promise<Tables> {
    const name = `${kind} ${gameKey(rules, pits)}`;
    const room = ROOM.bytesAThread * (1 + this.threads.size) + Math.min(ROOM.mostShare * this.bytes, wanted);
    const warm = this.workspaces.find(name, room) as Tables | undefined;
    return warm ?? this.workspaces.add(name, room, () => this.newKernel(rules, pits), make);
  }

  private async newKernel(rules: RuleValues, pits: number): Promise<Kernel> {
    const { host, arena, threads, tuning } = this;
    return loadKernel(await host.compile(widthFor(pits)), { rules, pits, arena, threads, tuning });
  }

  private async journalFor(
    { rules, cache }: { rules: RuleValues; cache?: boolean },
    subject: string,
  ): Promise<Journal> {
    return (cache !== false && (await this.host.storage?.journalFor(rules, subject))) || new Journal();
  }

  private async coordinatorFor(
    request: Request<"analyze" | "review">,
    subject: string,
    tables: SearchTables,
    control: Control,
  ): Promise<Coordinator> {
    const { rules, position, depth } = request;
    // A look to a fixed depth has to come out the same whatever is known.
    const cache = request.cache !== false && depth === undefined;
    const journal = await this.journalFor({ rules, cache }, subject);
    const book = cache ? await this.host.storage?.bookFor(rules, position) : undefined;
    const executor = this.host.queue ?? new ProbeExecutor(tables);
    return new Coordinator(ruleValuesOf(rules), { executor, journal, control, tuning: this.tuning }, book);
  }
}
