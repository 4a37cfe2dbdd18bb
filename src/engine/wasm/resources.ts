import { InputError, quoted, wholeNumber } from "../../game/errors.js";

export const MIB = 2 ** 20;
const MIN_MEMORY = 8 * MIB;
/** All that 32-bit WebAssembly can address. */
export const MAX_MEMORY = 4096 * MIB;
export const MAX_SPARE_BYTES = 16 * MIB;
const USUAL_MEMORY = 1024 * MIB;
/** What the process needs beside the cap. */
const PROCESS_BYTES = 192 * MIB;
const MAX_WORKERS = 256;
/** More threads a core than this starve the calling thread, which then misses its deadline. */
const THREADS_A_CORE = 2;
/** A thread's own heap. The first few fit in what the process has beside the cap; the rest come out of it. */
const THREAD_BYTES = 16 * MIB;
const FREE_THREADS = 4;
/** The least memory worth giving a thread. */
const BYTES_A_WORKER = 4 * MIB;

export interface Resources {
  /** Threads that search, the calling one included. Default: the cores available. */
  workers?: number;
  /** A cap on tables and search memory: bytes, or a size such as "512M" or "2G". Default "1G" or what a container allows, and "256M" in a browser. */
  memory?: number | string;
}

export function readMemory(memory: number | string): number {
  const match = /^\s*(\d+(?:\.\d+)?)\s*(?:([kmg])i?)?b?\s*$/i.exec(String(memory));
  if (!match) throw new InputError("option", `memory must be a size such as 512M or 2G, not ${quoted(memory)}`);
  const bytes = Number(match[1]) * 1024 ** (match[2] ? "kmg".indexOf(match[2].toLowerCase()) + 1 : 0);
  if (bytes < MIN_MEMORY || bytes > MAX_MEMORY) {
    throw new InputError("option", `memory must be from 8M to 4G, with its unit, not ${quoted(memory)}`);
  }
  return bytes;
}

/** An engine's place among those of one solver, which all come out of one cap. */
export interface EngineRole {
  /** How many small engines may run beside the main one. */
  spareEngines?: number;
  /** Whether this engine is one of those. */
  isSpare?: boolean;
}

/** The size of a spare engine, and of an engine's spare workspace. */
export function spareBytesIn(cap: number): number {
  return cap < 256 * MIB ? MIN_MEMORY : MAX_SPARE_BYTES;
}

/** The threads to use and the memory left for the kernel. Few cores or a small cap allow only a few threads. */
export function budgetFor(
  resources: Resources & EngineRole,
  { cores, memory }: { cores: number; memory: number },
): { threads: number; bytes: number } {
  const usual = Math.max(MIN_MEMORY, Math.min(USUAL_MEMORY, memory - PROCESS_BYTES));
  const cap = readMemory(resources.memory ?? usual);
  const wanted = wholeNumber("workers", resources.workers ?? Math.min(cores, MAX_WORKERS), 1, MAX_WORKERS);
  if (resources.isSpare) return { threads: 1, bytes: spareBytesIn(cap) };
  const own = Math.max(MIN_MEMORY, cap - (resources.spareEngines ?? 0) * spareBytesIn(cap));
  const affordable = Math.min(own / BYTES_A_WORKER, FREE_THREADS + own / (2 * THREAD_BYTES));
  const threads = Math.min(wanted, Math.floor(affordable), Math.max(FREE_THREADS, THREADS_A_CORE * cores));
  return { threads, bytes: own - Math.max(0, threads - FREE_THREADS) * THREAD_BYTES };
}
