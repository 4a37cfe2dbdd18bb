import type { Resources } from "../engine/runtime/resources.js";
import { Solver } from "../engine/solver.js";
import { InputError } from "../game/errors.js";
import { nodeHost } from "./host.js";
import { defaultCacheDir, TableFiles } from "./table-files.js";

export interface SolverOptions extends Resources {
  /** Where endgame tables are kept. Default: the platform's cache folder. */
  cacheDir?: string;
  /** `false` neither reads nor writes stored tables. */
  cache?: boolean;
  /** Told of a guess about the input, or of a cache folder that cannot be written. */
  onNote?: (note: string) => void;
}

export function tableFilesFor({ cacheDir, onNote }: SolverOptions): TableFiles {
  if (cacheDir === "") throw new InputError("option", "the cache folder's name is empty");
  return new TableFiles(cacheDir ?? defaultCacheDir(), onNote);
}

export function openSolver(options: SolverOptions): Solver {
  return new Solver({ ...nodeHost, tableStore: options.cache === false ? undefined : tableFilesFor(options) }, options);
}

// The garbage collector does not see how large a shared memory is, so a memory for each call would pile up.
let idle: { settings: unknown[]; solver: WeakRef<Solver> } | undefined;

/** Lends out a solver for one call, and leaves no thread running after it. */
export async function withSolver<T>(options: SolverOptions, use: (solver: Solver) => Promise<T>): Promise<T> {
  const settings = [options.workers, options.memory, options.cacheDir, options.cache, options.onNote];
  const fits = idle?.settings.every((setting, index) => setting === settings[index]);
  const solver = (fits ? idle?.solver.deref() : undefined) ?? openSolver(options);
  idle = undefined;
  const result = await use(solver).finally(() => solver.close());
  idle = { settings, solver: new WeakRef(solver) };
  return result;
}
