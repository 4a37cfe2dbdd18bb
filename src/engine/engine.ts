import { InputError } from "../game/errors.js";
import { parsePosition } from "../game/notation.js";
import { type Position, pitCount, rowsSeenBy, seenBy } from "../game/position.js";
import { gameKey, type RuleValues, ruleValuesOf } from "../game/rules.js";
import { checkLeaf, type Searches } from "./check-leaf.js";
import { type Control, type Counters, noWork, Pacer, startControl } from "./control.js";
import { expectedNodes } from "./forecast.js";
import type { Host } from "./host.js";
import type { Limits } from "./limits.js";
import { Perft } from "./perft.js";
import type { TimeLeft } from "./progress.js";
import {
  type Answer,
  isSmallRequest,
  type LeafCheck,
  type Request,
  type Solver,
  type Stats,
  usualSeconds,
} from "./request.js";
import type { Job, Report } from "./schedule/job.js";
import { analysisFor, nodesPerProofJob } from "./search/analysis.js";
import { SearchContext } from "./search/context.js";
import { LocalJob } from "./search/local-job.js";
import { Prover } from "./search/prover.js";
import { Review } from "./search/review.js";
import { proveBatch, proveIfSmall } from "./search/small-proofs.js";
import { Journal } from "./store/journal.js";
import { ProvenBounds } from "./store/proven.js";
import { TUNING, type Tuning } from "./tuning.js";
import { TurnCount } from "./turn/count.js";
import { LineSearch } from "./turn/lines.js";
import { TurnSearcher } from "./turn/searcher.js";
import { mayWinOutright, WinningLines } from "./turn/winning-lines.js";
import { type Kernel, loadKernel, widthFor } from "./wasm/kernel.js";
import { budgetFor, type EngineRole, type Resources } from "./wasm/resources.js";
import { Threads } from "./wasm/threads.js";
import { Workspaces } from "./workspaces.js";

type Found = { complete?: boolean; depth?: number };

/** A search that can say at any moment what it has found. */
interface Search {
  run(): Promise<unknown>;
  answer(): Found;
  /** How long the rest of the question should take, if the search can tell. */
  timeLeft?(): TimeLeft | undefined;
  /** About how many more nodes it needed to add to its journal. */
  nodesToNextRecord?(): number;
}

/** `stats.secondsToSave` is this many times the forecast, as a run that is too short is wasted. */
const SAVING_MARGIN = 1.5;

type Board = { rules: RuleValues; position: Position };

/** A search that has no answer until it has run. */
function searchOf(work: () => Promise<object>): Search {
  const found = {};
  return { run: async () => Object.assign(found, await work()), answer: () => found };
}

function withProofJobs(search: Search, prover: Prover): Search {
  return Object.assign(search, { nodesToNextRecord: () => nodesPerProofJob(prover) });
}

/** Answers requests, one at a time. It owns the memory, the tables and the threads, and keeps the tables between requests. */
export class Engine implements Solver {
  private readonly tuning: Tuning;
  private readonly threads: Threads;
  private readonly pacer: Pacer;
  private readonly workspaces: Workspaces;
  private readonly winningLines = new WinningLines();

  constructor(
    private readonly host: Host,
    resources: Resources & EngineRole = {},
    tuning: Partial<Tuning> = {},
  ) {
    const { threads, bytes } = budgetFor(resources, host);
    this.tuning = { ...TUNING, ...tuning };
    this.threads = new Threads(host.startHelpers, host.startHelpers ? threads : 1, this.tuning.soloMs);
    this.workspaces = new Workspaces(bytes, this.threads, host.arenas ?? [], host.startHelpers !== undefined);
    this.pacer = new Pacer(host.yieldToEventLoop);
  }

  run<R extends Request>(request: R, limits?: Limits<Answer<R>>): Promise<Answer<R>>;
  async run(request: Request, limits: Limits<object> = {}): Promise<object> {
    const { time = usualSeconds(request), signal, onProgress } = limits;
    const control = startControl(time, this.pacer, signal);
    const { deadline, progress, counters } = control;
    let isRunning = false;
    const runSearch = async (isSmall: boolean, part: Control): Promise<Search> => {
      const search = await this.searchFor(request, isSmall, part);
      if (onProgress) {
        progress.listener = (now) => {
          const soFar = answerOf(request, search.answer(), deadline.secondsSpent, counters);
          onProgress({ seconds: deadline.secondsSpent, ...now, ...search.timeLeft?.(), soFar });
        };
      }
      isRunning = true;
      await search.run();
      return search;
    };
    try {
      // Without this, many quick requests in a row would never let the event loop run.
      await this.pacer.yieldIfDue();
      const search = await this.inFittingWorkspace(request, control, runSearch);
      const forecast = search.timeLeft?.()?.forecast;
      const more = { ...this.savedWork(search, control), ...(forecast && { forecast }) };
      return answerOf(request, search.answer(), deadline.secondsSpent, counters, more);
    } catch (error) {
      // A search that throws may have left its tables inconsistent.
      if (isRunning || !(error instanceof InputError && error.code === "option")) this.workspaces.clear();
      this.host.storage?.endRequest?.();
      throw error;
    } finally {
      progress.listener = undefined;
      this.workspaces.record(deadline.secondsSpent);
    }
  }

  /** Ends the helper threads, and leaves the queue. The tables stay, and a later request starts new threads. */
  async close(): Promise<void> {
    await Promise.all([this.threads.close(), this.host.queue?.close()]);
    this.host.storage?.sync?.();
  }

  /** A request that looks small may get a spare workspace. If it does not end there soon, it starts again in the main one. */
  private async inFittingWorkspace(
    request: Request,
    control: Control,
    runSearch: (isSmall: boolean, control: Control) => Promise<Search>,
  ): Promise<Search> {
    const { deadline } = control;
    const isSmall = isSmallRequest(request);
    // A search to a fixed depth uses one thread and little memory wherever it runs.
    if (!isSmall || ("depth" in request && request.depth !== undefined)) return runSearch(isSmall, control);
    let isOutgrown = false;
    const trial = deadline.until(() => (isOutgrown ||= this.workspaces.isOutgrownAfter(deadline.secondsSpent)));
    const search = await runSearch(true, { ...control, deadline: trial });
    return isOutgrown && !deadline.expired && !search.answer().complete ? runSearch(false, control) : search;
  }

  /** Ends the request's use of its journal. If it was cut short with nothing saved, this says how long it needed. */
  private savedWork(search: Search, { deadline, counters }: Control): Partial<Stats> {
    const { heldSeconds, ...saved } = this.host.storage?.endRequest?.() ?? {};
    if (heldSeconds === undefined || search.answer().complete !== false) return saved;
    const { secondsSpent } = deadline;
    const more = counters.nodes > 0 ? ((search.nodesToNextRecord?.() ?? 0) * secondsSpent) / counters.nodes : 0;
    return { ...saved, secondsToSave: Math.ceil(SAVING_MARGIN * Math.max(heldSeconds, secondsSpent + more)) };
  }

  private async searchFor(request: Request, isSmall: boolean, control: Control): Promise<Search> {
    const { queue } = this.host;
    switch (request.call) {
      case "analyze":
        return this.analysisOf(request, isSmall, control);
      case "proveBatch":
        return searchOf(async () => ({ answers: await this.smallAnswers(request.requests, control) }));
      case "review": {
        const subject = `review ${request.position} ${request.toMove} ${request.moves}`;
        const prover = await this.proverFor(request, subject, isSmall, control);
        return withProofJobs(new Review(request, prover, control), prover);
      }
      case "findLines":
      case "countTurns": {
        const journal = await this.journalFor(request, `turn ${seenBy(request.position, request.toMove)}`);
        const searcher = await this.turnSearcher(request, isSmall);
        if (request.call === "findLines") return new LineSearch(request, searcher, journal, control, queue);
        const count = new TurnCount(request, journal);
        return { run: () => count.run(searcher, control, queue), answer: () => count.answer() };
      }
      case "perft":
        return new Perft(request, await this.open("perft", request, false, (kernel) => kernel), control);
      case "buildTable": {
        // A table that is already in memory would skip its layers, and so never write them to the disk.
        this.workspaces.clear();
        const { tablebase } = await this.searchContext(request);
        const run = (): Promise<void> => tablebase.growTo(request.seeds ?? Number.POSITIVE_INFINITY, control);
        return { run, answer: (): object => ({ seeds: tablebase.seeds, bytes: tablebase.bytes }) };
      }
      case "forecast": {
        const { speedometer } = await this.searchContext(request, isSmall);
        return searchOf(async () => ({ seconds: expectedNodes(request) / speedometer.nodesASecond }));
      }
      case "job":
        return searchOf(async () => ({ report: await this.runJob(request.job, control) }));
      case "checkLeaf":
        return searchOf(() => this.checkLeaf(request, control));
    }
  }

  /** Solves a small position at once. Otherwise the search starts from the book and from any turn that wins outright. */
  private async analysisOf(request: Request<"analyze">, isSmall: boolean, control: Control): Promise<Search> {
    const { rules, position, toMove, pie, depth } = request;
    const { queue, storage } = this.host;
    const isPlain = depth === undefined && !pie;
    const context = await this.searchContext(request, isSmall);
    const solved = isPlain && !queue && !storage?.hasNamedJournal && (await proveIfSmall(context, request, control));
    if (solved) return { run: async () => {}, answer: () => solved };
    const rows = rowsSeenBy(position, toMove);
    const isInBook = async (): Promise<unknown> =>
      request.cache !== false && (await storage?.bookFor(rules, position))?.find(rows);
    const triesWin = isPlain && mayWinOutright(request) && !(await isInBook());
    const line = triesWin ? await this.winningLines.find(request, () => this.turnSearcher(request, true), control) : [];
    const prover = await this.proverFor(request, `value ${rows}`, isSmall, control);
    prover.proven.takeLine(request, line);
    return withProofJobs(analysisFor(request, prover, control), prover);
  }

  private async smallAnswers(requests: readonly Request<"analyze">[], control: Control): Promise<unknown[]> {
    const [first] = requests;
    const attempts = first ? await proveBatch(await this.searchContext(first), requests, control) : [];
    return requests.slice(0, attempts.length).map((request, index) => {
      const { answer, nodes = 0, seconds = 0 } = attempts[index] ?? {};
      return answer && answerOf(request, answer, seconds, noWork(), { nodes });
    });
  }

  private async runJob(job: Job, control: Control): Promise<Report | undefined> {
    const board = { rules: job.rules, position: parsePosition(job.position) };
    if (job.kind === "probe") return new LocalJob(await this.searchContext(board), job).run(control);
    return (await this.turnSearcher(board)).run(job, control);
  }

  private async checkLeaf(
    { rules, record, expectedNodes }: Request<"checkLeaf">,
    control: Control,
  ): Promise<LeafCheck> {
    const { deadline, counters } = control;
    const reaches: Searches["reaches"] = async (node, beta) => {
      const proven = new ProvenBounds(new Journal(), rules, counters);
      const prover = new Prover(await this.searchContext({ rules, position: node.position }), proven);
      const task = { probe: { node, beta }, expectedNodes, otherNodes: expectedNodes };
      while (!deadline.expired && !(await prover.advance(task, control, Number.POSITIVE_INFINITY))) {
        if (prover.isTooDeep) throw new Error(`${node.key} has a line too long to search`);
      }
      return proven.known(node).lower >= beta;
    };
    const walk: Searches["walk"] = async (job) => (await this.runJob(job, control))?.records[0];
    const fault = await checkLeaf(record, { rules, reaches, walk });
    return deadline.expired ? { isChecked: false } : { isChecked: true, fault };
  }

  private async proverFor(
    request: Request<"analyze" | "review">,
    subject: string,
    isSmall: boolean,
    control: Control,
  ): Promise<Prover> {
    const { rules, position, depth } = request;
    const { storage } = this.host;
    // A search to a fixed depth has to come out the same whatever is known, so it has no journal or book.
    const cache = request.cache !== false && depth === undefined;
    const journal = await this.journalFor({ rules, cache }, subject);
    const book = cache ? await storage?.bookFor(rules, position) : undefined;
    const proven = new ProvenBounds(journal, ruleValuesOf(rules), control.counters, book);
    // The computer player asks without a line. It may meet a position again, and still needs its best estimate.
    const isAskedAgain = journal.isResumed && !("withoutLine" in request && request.withoutLine);
    const spansRuns = storage?.hasNamedJournal || (storage?.isDurable && isAskedAgain);
    return new Prover(await this.searchContext(request, isSmall), proven, this.host.queue, spansRuns);
  }

  private async journalFor(
    { rules, cache }: { rules: RuleValues; cache?: boolean },
    subject: string,
  ): Promise<Journal> {
    return (cache !== false && (await this.host.storage?.journalFor(rules, subject))) || new Journal();
  }

  private searchContext(board: Board, isSmall = false): Promise<SearchContext> {
    return this.open("search", board, isSmall, (kernel) =>
      SearchContext.open(kernel, this.host.weights, this.host.storage),
    );
  }

  private turnSearcher(board: Board, isSmall = false): Promise<TurnSearcher> {
    return this.open("turn", board, isSmall, (kernel) => new TurnSearcher(kernel));
  }

  private open<Tables>(
    kind: string,
    { rules, position }: Board,
    isSmall: boolean,
    make: (kernel: Kernel) => Tables | Promise<Tables>,
  ): Promise<Tables> {
    const pits = pitCount(position);
    return this.workspaces.open(`${kind} ${gameKey(rules, pits)}`, isSmall, async ({ arena, threads }) => {
      const module = await this.host.compile(widthFor(pits));
      return make(await loadKernel(module, { rules, pits, arena, threads, tuning: this.tuning }));
    });
  }
}

/** Adds the position that was asked about, and the statistics. */
function answerOf(
  request: Request,
  found: Found,
  secondsSpent: number,
  counters: Counters,
  more?: Partial<Stats>,
): object {
  const depthReached = request.call === "analyze" && found.depth !== request.depth ? found.depth : undefined;
  const seconds = Math.round(1000 * secondsSpent) / 1000;
  const stats = Object.assign({ nodes: 0, seconds }, counters, depthReached !== undefined && { depthReached }, more);
  if (!("position" in request)) return { ...found, stats };
  const { rules, position, toMove, pie } = request;
  const fixedDepth = request.call === "analyze" || request.call === "review" ? request.depth : undefined;
  return Object.assign({ rules, position, toMove }, pie && { pie }, fixedDepth && { fixedDepth }, found, { stats });
}
