import { inspect } from "node:util";
import { Solver, type SolverHost } from "../engine/engine.js";
import type { Executor } from "../engine/proof/job.js";
import type { Archive } from "../engine/storage.js";
import { MemoryArena } from "../engine/wasm/arena.js";
import { budgetFor, MOST_MEMORY, type Resources } from "../engine/wasm/resources.js";
import type { TableStore } from "../engine/wasm/table-store.js";
import { InputError, quoted } from "../game/errors.js";
import type { Notes } from "../library/options.js";
import type { Opener } from "../library/turns.js";
import { cacheFolder, NO_CACHE_FOLDER } from "./cache-folder.js";
import { nodeHost } from "./host.js";
import type { QueueClient } from "./queue/client.js";
import { FileArchive } from "./storage.js";
import { CACHE_CAP, storeWithoutFolder, TableFiles } from "./table-files.js";

export interface SolverOptions extends Resources, Notes {
  /** Where endgame tables and journals are kept. Default: the platform's cache folder. */
  cacheDir?: string;
  /** `false` starts from nothing: no stored tables, no journal but one that is named, and no book. */
  cache?: boolean;
  /** A file that keeps each finished part of the work, and whose parts are not done again. */
  journal?: string;
  /** The address of a Redis server, whose workers are to do the search. */
  queue?: string;
}

/** Tables that a search builds by itself are stored up to a cap. Those that the user asks for are all stored. */
type Purpose = "search" | "build";

export function tableFilesFor({ cacheDir, onNote }: SolverOptions): TableFiles {
  const folder = cacheFolder(cacheDir);
  if (folder === undefined) throw new InputError("option", NO_CACHE_FOLDER);
  return new TableFiles(folder, onNote);
}

function tableStoreFor({ cacheDir, onNote }: SolverOptions, purpose: Purpose): TableStore {
  const folder = cacheFolder(cacheDir);
  if (folder === undefined) return storeWithoutFolder(onNote);
  return new TableFiles(folder, onNote, purpose === "search" ? CACHE_CAP : undefined);
}

export function archiveFor({ journal, cache, cacheDir, onNote }: SolverOptions): Archive {
  if (journal !== undefined && (typeof journal !== "string" || journal === "")) {
    throw new InputError("option", `journal must be the path of a file, not ${quoted(journal)}`);
  }
  const folder = cache === false ? undefined : cacheFolder(cacheDir);
  return new FileArchive({ journal, folder, hasBook: cache !== false, onNote });
}

export function openSolver(
  options: SolverOptions,
  host: Partial<SolverHost> = {},
  purpose: Purpose = "search",
): Solver {
  const tableStore = options.cache === false ? undefined : tableStoreFor(options, purpose);
  return new Solver({ ...nodeHost, tableStore, archive: archiveFor(options), ...host }, options);
}

/** The queue that the options name, if any. Nothing of it is loaded otherwise. */
export async function openQueue({
  queue,
  onNote,
}: SolverOptions): Promise<{ client: QueueClient; runner: Executor } | undefined> {
  if (queue === undefined) return undefined;
  const [{ QueueClient }, { QueueExecutor }] = await Promise.all([
    import("./queue/client.js"),
    import("./queue/executor.js"),
  ]);
  const client = await QueueClient.open(queue, onNote);
  return { client, runner: new QueueExecutor(client) };
}

function largestArena(): MemoryArena {
  return new MemoryArena(MOST_MEMORY, nodeHost.startHelpers !== undefined);
}

/** For a solver that lives as long as its caller wants. If it has to be opened again, it keeps its memory. */
export function openerFor(options: SolverOptions): Opener {
  budgetFor(options, nodeHost);
  let arena: MemoryArena | undefined;
  return async (onNote) => {
    arena ??= largestArena();
    const queue = await openQueue({ ...options, onNote });
    const solver = openSolver({ ...options, onNote }, { arena, queue: queue?.runner });
    return { solver, close: () => Promise.all([solver.close(), queue?.client.close()]) };
  };
}

/** A memory, and the solver that last used it. */
interface Loan {
  arena: MemoryArena;
  settings?: string;
  solver?: Solver;
  onNote?: SolverOptions["onNote"];
}

// The garbage collector does not see how large a shared memory is, so a new one for each call would pile up. A call
// takes over an idle one whatever its options, and there are never more than there were calls at once.
let idle: WeakRef<Loan>[] = [];

function borrow(settings: string): Loan {
  const loans = idle.flatMap((loan) => loan.deref() ?? []);
  const loan = loans.findLast((other) => other.settings === settings) ?? loans.at(-1);
  idle = loans.filter((other) => other !== loan).map((other) => new WeakRef(other));
  return loan ?? { arena: largestArena() };
}

/** Lends out a solver for one call, and leaves no thread running after it. For a search, its tables may be warm. */
export async function withSolver<T>(
  options: SolverOptions,
  use: (solver: Solver) => Promise<T>,
  purpose: Purpose = "search",
): Promise<T> {
  const settings = inspect([options.workers, options.memory, options.cacheDir, options.cache, purpose]);
  const queue = await openQueue(options);
  const loan = borrow(settings);
  // A warm solver would not store the layers that it already holds, and a journal or a queue is for one call.
  const isReusable = purpose === "search" && options.journal === undefined && options.queue === undefined;
  const warm = loan.settings === settings && isReusable ? loan.solver : undefined;
  // A solver is kept only once it has returned: one that throws may have lost a thread.
  loan.solver = undefined;
  loan.onNote = options.onNote;
  try {
    const solver =
      warm ??
      openSolver(
        { ...options, onNote: (note) => loan.onNote?.(note) },
        { arena: loan.arena, queue: queue?.runner },
        purpose,
      );
    const result = await use(solver).finally(() => solver.close());
    Object.assign(loan, { settings, solver: isReusable ? solver : undefined });
    return result;
  } finally {
    idle.push(new WeakRef(loan));
    await queue?.client.close();
  }
}
