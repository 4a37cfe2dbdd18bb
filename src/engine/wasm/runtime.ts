import type { RuleValues } from "../../game/rules.js";
import type { Host } from "../host.js";
import { TUNING, type Tuning } from "../tuning.js";
import { MemoryArena } from "./arena.js";
import { type Kernel, loadKernel, widthFor } from "./kernel.js";
import { budgetFor, type Resources } from "./resources.js";
import { Threads } from "./threads.js";

/** What a search runs on. Each part takes from it only what it uses. */
export interface Runtime {
  kernel: Kernel;
  arena: MemoryArena;
  threads: Threads;
  tuning: Tuning;
}

/** Owns one memory and its threads. It outlives many searches, so that the memory cap holds over all of them. */
export class RuntimeLoader {
  readonly threads: Threads;

  private readonly arena: MemoryArena;
  private readonly bytes: number;
  private readonly tuning: Tuning;

  constructor(
    private readonly host: Host,
    resources: Resources,
    tuning: Partial<Tuning> = {},
  ) {
    const { threads, bytes } = budgetFor(resources, host);
    this.bytes = bytes;
    this.tuning = { ...TUNING, ...tuning };
    this.threads = new Threads(host, host.startHelpers ? threads : 1, this.tuning.soloMs);
    this.arena = host.arena ?? new MemoryArena(bytes, host.startHelpers !== undefined);
  }

  /** Hands the whole memory to a kernel for this game. Any earlier runtime must not be used again. */
  async load(rules: RuleValues, pits: number): Promise<Runtime> {
    const { arena, threads, tuning } = this;
    const module = await this.host.compile(widthFor(pits));
    arena.reset(this.bytes);
    return { kernel: await loadKernel(module, arena, rules, pits), arena, threads, tuning };
  }
}
