import { InputError, quoted, wholeNumber } from "../../game/errors.js";

export const MIB = 2 ** 20;
const LEAST_MEMORY = 8 * MIB;
/** All that 32-bit WebAssembly can address. */
const MOST_MEMORY = 4096 * MIB;
const MOST_WORKERS = 256;
/** A thread's own heap. The first few fit the allowance above the cap; the rest come out of it. */
const THREAD_BYTES = 16 * MIB;
const FREE_THREADS = 4;
/** The least memory worth giving a thread. */
const BYTES_A_WORKER = 4 * MIB;

export interface Resources {
  /** Threads that search, the calling one included. Default: the cores available. */
  workers?: number;
  /** A cap on tables and search memory: bytes, or a size such as "512M" or "2G". Default "1G". */
  memory?: number | string;
}

export function readMemory(memory: number | string): number {
  const match = /^\s*(\d+(?:\.\d+)?)\s*(?:([kmg])i?)?b?\s*$/i.exec(String(memory));
  if (!match) throw new InputError("option", `memory must be a size such as 512M or 2G, not ${quoted(memory)}`);
  const bytes = Number(match[1]) * 1024 ** (match[2] ? "kmg".indexOf(match[2].toLowerCase()) + 1 : 0);
  if (bytes < LEAST_MEMORY || bytes > MOST_MEMORY) {
    throw new InputError("option", `memory must be from 8M to 4G, with its unit, not ${quoted(memory)}`);
  }
  return bytes;
}

/** The threads to use and the memory left for the kernel. A small cap allows only a few threads. */
export function budgetFor(resources: Resources, cores: number): { threads: number; bytes: number } {
  const cap = readMemory(resources.memory ?? "1G");
  const wanted = wholeNumber("workers", resources.workers ?? Math.min(cores, MOST_WORKERS), 1, MOST_WORKERS);
  const affordable = Math.min(cap / BYTES_A_WORKER, FREE_THREADS + cap / (2 * THREAD_BYTES));
  const threads = Math.min(wanted, Math.floor(affordable));
  return { threads, bytes: cap - Math.max(0, threads - FREE_THREADS) * THREAD_BYTES };
}
