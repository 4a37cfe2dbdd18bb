import { inspect } from "node:util";
import { MemoryArena } from "../engine/runtime/arena.js";
import { MOST_MEMORY, type Resources } from "../engine/runtime/resources.js";
import type { TableStore } from "../engine/runtime/table-store.js";
import { Solver } from "../engine/solver.js";
import { InputError } from "../game/errors.js";
import { cacheFolder, NO_CACHE_FOLDER } from "./cache-folder.js";
import { nodeHost } from "./host.js";
import { storeWithoutFolder, TableFiles } from "./table-files.js";

export interface SolverOptions extends Resources {
  /** Where endgame tables are kept. Default: the platform's cache folder. */
  cacheDir?: string;
  /** `false` neither reads nor writes stored tables. */
  cache?: boolean;
  /** Told of a guess about the input, or of a cache folder that cannot be written. */
  onNote?: (note: string) => void;
}

export function tableFilesFor({ cacheDir, onNote }: SolverOptions): TableFiles {
  const folder = cacheFolder(cacheDir);
  if (folder === undefined) throw new InputError("option", NO_CACHE_FOLDER);
  return new TableFiles(folder, onNote);
}

function tableStoreFor({ cacheDir, onNote }: SolverOptions): TableStore {
  const folder = cacheFolder(cacheDir);
  return folder === undefined ? storeWithoutFolder(onNote) : new TableFiles(folder, onNote);
}

export function openSolver(options: SolverOptions, arena?: MemoryArena): Solver {
  const tableStore = options.cache === false ? undefined : tableStoreFor(options);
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

/** Lends out a solver for one call, and leaves no thread running after it. Its tables may be warm unless `isCold`. */
export async function withSolver<T>(
  options: SolverOptions,
  use: (solver: Solver) => Promise<T>,
  isCold = false,
): Promise<T> {
  const settings = inspect([options.workers, options.memory, options.cacheDir, options.cache]);
  const loan = borrow(settings);
  const warm = loan.settings === settings && !isCold ? loan.solver : undefined;
  // A solver is kept only once it has returned: one that throws may have lost a thread.
  loan.solver = undefined;
  loan.onNote = options.onNote;
  try {
    const solver = warm ?? openSolver({ ...options, onNote: (note) => loan.onNote?.(note) }, loan.arena);
    const result = await use(solver).finally(() => solver.close());
    Object.assign(loan, { settings, solver });
    return result;
  } finally {
    idle.push(new WeakRef(loan));
  }
}
