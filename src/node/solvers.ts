import { inspect } from "node:util";
import { MemoryArena } from "../engine/runtime/arena.js";
import { MOST_MEMORY, type Resources } from "../engine/runtime/resources.js";
import type { TableStore } from "../engine/runtime/table-store.js";
import { Solver } from "../engine/solver.js";
import { InputError } from "../game/errors.js";
import { cacheFolder, NO_CACHE_FOLDER } from "./cache-folder.js";
import { nodeHost } from "./host.js";
import { CACHE_CAP, storeWithoutFolder, TableFiles } from "./table-files.js";

export interface SolverOptions extends Resources {
  /** Where endgame tables are kept. Default: the platform's cache folder. */
  cacheDir?: string;
  /** `false` neither reads nor writes stored tables. */
  cache?: boolean;
  /** Told of a guess about the input, or of a cache folder that cannot be written or is at its cap. */
  onNote?: (note: string) => void;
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

export function openSolver(options: SolverOptions, arena?: MemoryArena, purpose: Purpose = "search"): Solver {
  const tableStore = options.cache === false ? undefined : tableStoreFor(options, purpose);
  return new Solver({ ...nodeHost, arena, tableStore }, options);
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
  return loan ?? { arena: new MemoryArena(MOST_MEMORY, true) };
}

/** Lends out a solver for one call, and leaves no thread running after it. For a search, its tables may be warm. */
export async function withSolver<T>(
  options: SolverOptions,
  use: (solver: Solver) => Promise<T>,
  purpose: Purpose = "search",
): Promise<T> {
  const settings = inspect([options.workers, options.memory, options.cacheDir, options.cache, purpose]);
  const loan = borrow(settings);
  // A warm solver would not store the layers that it already holds.
  const warm = loan.settings === settings && purpose === "search" ? loan.solver : undefined;
  // A solver is kept only once it has returned: one that throws may have lost a thread.
  loan.solver = undefined;
  loan.onNote = options.onNote;
  try {
    const solver = warm ?? openSolver({ ...options, onNote: (note) => loan.onNote?.(note) }, loan.arena, purpose);
    const result = await use(solver).finally(() => solver.close());
    Object.assign(loan, { settings, solver });
    return result;
  } finally {
    idle.push(new WeakRef(loan));
  }
}
