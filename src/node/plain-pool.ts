import { Pool } from "../library/pool.js";
import { openEngine } from "./engines.js";

/** Held weakly, so that its memories are given back some time after the last call. */
let latest: WeakRef<Pool> | undefined;

/** The pool of the library's plain calls, which may overlap. */
export function plainPool(): Pool {
  const pool = latest?.deref() ?? new Pool(openEngine, { overlaps: true });
  latest = new WeakRef(pool);
  return pool;
}
