import { InputError } from "../game/errors.js";
import type { GameState } from "../game/game.js";
import { parsePosition } from "../game/notation.js";
import { type Position, pitCount, rowsSeenBy, seedsInPits, seenBy } from "../game/position.js";
import { gameKey, type RuleValues, ruleValuesOf } from "../game/rules.js";
import { type Control, Pacer, startControl } from "./control.js";
import type { Host } from "./host.js";
import type { Limits } from "./limits.js";
import { Perft } from "./perft.js";
import { Coordinator } from "./proof/coordinator.js";
import { isProofInSight } from "./proof/forecast.js";
import type { Executor, Report } from "./proof/job.js";
import { Journal } from "./proof/journal.js";
import { type Answer, type EngineCall, type Request, type Solver, type Stats, usualSeconds } from "./request.js";
import { Analysis } from "./search/analysis.js";
import { ProbeExecutor } from "./search/executor.js";
import { Review } from "./search/review.js";
import { SearchTables } from "./search/tables.js";
import type { Storage } from "./storage.js";
import { lookUp } from "./tablebase/look-up.js";
import { TUNING, type Tuning } from "./tuning.js";
import { TurnCount } from "./turn/count.js";
import { TurnExecutor } from "./turn/executor.js";
import { LineSearch } from "./turn/lines.js";
import { MemoryArena } from "./wasm/arena.js";
import { type Kernel, loadKernel, widthFor } from "./wasm/kernel.js";
import { budgetFor, MOST_MEMORY, type Resources } from "./wasm/resources.js";
import { Threads } from "./wasm/threads.js";

/** A search that can say at any moment what it has found. */
interface Search {
  run(): Promise<void>;
  answer(): object;
}

function statsOf({ deadline, counters: { nodes, ...counters } }: Control, depthReached?: number): Stats {
  const seconds = Math.round(1000 * deadline.secondsSpent) / 1000;
  return { nodes, seconds, ...counters, ...(depthReached !== undefined && { depthReached }) };
}

/** The one way in. It owns the memory, the tables and the threads, and takes one request at a time. */
export class Engine implements Solver {
  /** Made when it is first needed, and able to grow so that an engine of any size can take it over. */
  arena: MemoryArena | undefined;

  private readonly bytes: number;
  private readonly tuning: Tuning;
  private readonly threads: Threads;
  private readonly pacer: Pacer;
  /** What the memory is laid out for: one of the two searches, of one game. It stays warm for the next request. */
  private loaded: { game: string; tables: SearchTables | TurnExecutor } | undefined;

  constructor(
    private readonly host: Host,
    resources: Resources = {},
    tuning: Partial<Tuning> = {},
  ) {
    const { threads, bytes } = budgetFor(resources, host);
    this.arena = host.arena;
    this.bytes = bytes;
    this.tuning = { ...TUNING, ...tuning };
    this.threads = new Threads(host.startHelpers, host.startHelpers ? threads : 1, this.tuning.soloMs);
    this.pacer = new Pacer(host.yieldToEventLoop);
  }

  async run<R extends Request<EngineCall>>(request: R, limits: Limits<Answer<R>> = {}): Promise<Answer<R>> {
    const { time = usualSeconds(request), signal, onProgress } = limits;
    const control = startControl(time, this.pacer, signal);
    const { deadline, progress } = control;
    try {
      // Many quick requests in a row would never let the event loop turn.
      await this.pacer.yieldIfDue();
      const search = await this.searchFor(request, control);
      const answer = (): Answer<R> => this.answerOf(request, search.answer(), control) as Answer<R>;
      if (onProgress)
        progress.listener = (now) => onProgress({ seconds: deadline.secondsSpent, ...now, soFar: answer() });
      await search.run();
      return answer();
    } catch (error) {
      // Work that throws may have left the tables wrong.
      if (!(error instanceof InputError && error.code === "option")) this.loaded = undefined;
      throw error;
    } finally {
      progress.listener = undefined;
      this.host.storage?.flush?.();
      await this.host.queue?.advance([], control);
    }
  }

  /** Whether a proof is likely within about `seconds`, at the speed that this game was last searched at. */
  expectsProof(state: GameState, seconds: number): boolean {
    const { tables } = this.loaded ?? {};
    return !(tables instanceof SearchTables) || isProofInSight(state, seconds * tables.speedometer.nodesASecond);
  }

  /** Hands the whole memory to a kernel for this game. Any earlier kernel must not be used again. */
  async loadKernel(rules: RuleValues, pits: number): Promise<Kernel> {
    const { host, threads, tuning } = this;
    const module = await host.compile(widthFor(pits));
    this.loaded = undefined;
    this.arena ??= new MemoryArena(MOST_MEMORY, host.startHelpers !== undefined);
    this.arena.reset(this.bytes);
    return loadKernel(module, { rules, pits, arena: this.arena, threads, tuning });
  }

  /** Ends the helper threads, and leaves the queue. The tables stay, and a later request starts new threads. */
  async close(): Promise<void> {
    await Promise.all([this.threads.close(), this.host.queue?.close?.()]);
  }

  private async searchFor(request: Request<EngineCall>, control: Control): Promise<Search> {
    if (request.call === "job") return this.searchOfJob(request, control);
    const { rules, position } = request;
    switch (request.call) {
      case "findLines":
      case "countTurns": {
        const journal = await this.journalFor(request, `turn ${seenBy(position, request.toMove)}`);
        const executor = this.host.queue ?? (await this.load(TurnExecutor, rules, position)).afresh();
        const jobs = { executor, journal, control, tuning: this.tuning };
        return request.call === "findLines" ? new LineSearch(request, jobs) : new TurnCount(request, jobs);
      }
      case "analyze": {
        const tables = await this.load(SearchTables, rules, position);
        const mayLookUp = request.depth === undefined && !this.host.queue && !this.host.storage?.keepsAll;
        if (mayLookUp && (await tables.holds(seedsInPits(position), control)))
          return { run: async () => {}, answer: () => lookUp(tables.table, request) };
        const subject = `value ${rowsSeenBy(position, request.toMove)}`;
        return new Analysis(request, tables, await this.coordinatorFor(request, subject, tables, control), control);
      }
      case "review": {
        const tables = await this.load(SearchTables, rules, position);
        const subject = `review ${position} ${request.toMove} ${request.moves}`;
        return new Review(request, tables, await this.coordinatorFor(request, subject, tables, control), control);
      }
      case "perft":
        return new Perft(request, await this.loadKernel(rules, pitCount(position)), control);
      case "buildTable": {
        const { table } = await this.load(SearchTables, rules, position);
        const run = (): Promise<void> => table.growTo(request.seeds ?? Number.POSITIVE_INFINITY, control);
        return { run, answer: () => ({ seeds: table.seeds, bytes: table.bytes }) };
      }
    }
  }

  private async searchOfJob({ job, outlook }: Request<"job">, control: Control): Promise<Search> {
    const { deadline } = control;
    const position = parsePosition(job.position);
    const executor: Executor =
      job.kind === "probe"
        ? new ProbeExecutor(await this.load(SearchTables, job.rules, position))
        : await this.load(TurnExecutor, job.rules, position);
    let report: Report | undefined;
    async function run(): Promise<void> {
      while (!report && !deadline.expired) report = (await executor.advance([job], control, outlook)).get(job);
    }
    return { run, answer: () => (deadline.expired ? {} : { report }) };
  }

  private answerOf(request: Request<EngineCall>, found: { depth?: number }, control: Control): object {
    if (request.call === "job") return { ...found, stats: statsOf(control) };
    const { rules, position, toMove } = request;
    const stats = statsOf(control, request.call === "analyze" && request.depth === undefined ? found.depth : undefined);
    return Object.assign({ rules, position, toMove }, found, { stats });
  }

  private async load<Tables extends SearchTables | TurnExecutor>(
    Kind: new (kernel: Kernel, storage?: Storage) => Tables,
    rules: RuleValues,
    position: Position,
  ): Promise<Tables> {
    const game = gameKey(rules, pitCount(position));
    if (this.loaded?.game === game && this.loaded.tables instanceof Kind) return this.loaded.tables;
    const tables = new Kind(await this.loadKernel(rules, pitCount(position)), this.host.storage);
    this.loaded = { game, tables };
    return tables;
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
