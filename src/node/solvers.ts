import type { Resources } from "../engine/resources.js";
import { Solver } from "../engine/solver.js";
import { nodeHost } from "./host.js";

export type SolverOptions = Resources;

export function openSolver(options: SolverOptions): Solver {
  return new Solver(nodeHost, options);
}

// The garbage collector does not see how large a shared memory is, so a memory for each call would pile up.
let idle: { settings: string; solver: WeakRef<Solver> } | undefined;

/** Lends out a solver for one call, and leaves no thread running after it. */
export async function withSolver<T>(options: SolverOptions, use: (solver: Solver) => Promise<T>): Promise<T> {
  const settings = JSON.stringify([options.workers, options.memory].map(String));
  const solver = (idle?.settings === settings ? idle.solver.deref() : undefined) ?? openSolver(options);
  idle = undefined;
  const result = await use(solver).finally(() => solver.close());
  idle = { settings, solver: new WeakRef(solver) };
  return result;
}
