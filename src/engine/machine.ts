import { opponentOf, type Player, type Position, pitOverflowError, rowOf } from "../game/position.js";
import { CAPTURES, type Rules } from "../game/rules.js";
import type { Clock } from "./clock.js";
import { Crew } from "./crew.js";
import type { Host } from "./host.js";
import { instantiate, type Job, type Kernel, type Task, widthFor } from "./kernel.js";
import { budgetFor, MIB, type Resources } from "./resources.js";
import type { Tuning } from "./tuning.js";

const PAGE = 2 ** 16;
const MOST_PAGES = 2 ** 16 - 1;
const CACHE_LINE = 64;
const CLEAR_CHUNK = 8 * MIB;

function reserveMemory(bytes: number, shared: boolean): WebAssembly.Memory {
  // Pages become resident only when they are touched. The last page is left out so that no address wraps.
  const pages = Math.min(Math.floor(bytes / PAGE), MOST_PAGES);
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: pages, shared });
  } catch (cause) {
    const advice = "WebAssembly needs about 10 GB of address space, so lift any `ulimit -v`, or ask for less memory";
    throw new Error(`could not reserve ${Math.round(bytes / MIB)}M of memory: ${advice}`, { cause });
  }
}

/** One memory and its threads. It outlives many questions, so that the memory cap holds over all of them. */
export class Workspace {
  readonly crew: Crew;
  readonly memory: WebAssembly.Memory;
  /** Nothing at or past this address has been written. */
  untouched = 0;

  constructor(
    readonly host: Host,
    resources: Resources,
    readonly tuning: Tuning,
  ) {
    const { threads, bytes } = budgetFor(resources, host.cores);
    this.crew = new Crew(host, threads, tuning.soloMs);
    this.memory = reserveMemory(bytes, host.startHelpers !== undefined);
  }

  /** Hands the whole memory to a kernel for these rules. Any earlier machine must not be used again. */
  async load(rules: Rules, pits: number): Promise<Machine> {
    const module = await this.host.compile(widthFor(pits));
    const kernel = await instantiate(module, this.memory);
    const machine = new Machine(this, module, kernel, rules, pits);
    machine.bytes.fill(0, 0, Math.min(kernel.RESERVED, this.untouched));
    this.untouched = Math.max(this.untouched, kernel.RESERVED);
    kernel.setRules(pits, rules.sowing === "relay", CAPTURES.indexOf(rules.capture), rules.leftovers === "owner");
    return machine;
  }
}

/** A kernel loaded with one rule set and board size, and the memory that it works in. */
export class Machine {
  readonly bytes: Uint8Array;
  private free: number;

  constructor(
    private readonly workspace: Workspace,
    private readonly module: WebAssembly.Module,
    readonly kernel: Kernel,
    readonly rules: Rules,
    readonly pits: number,
  ) {
    this.bytes = new Uint8Array(workspace.memory.buffer);
    this.free = kernel.RESERVED;
  }

  get tuning(): Tuning {
    return this.workspace.tuning;
  }

  get threads(): number {
    return this.workspace.crew.threads;
  }

  get bytesFree(): number {
    return this.bytes.length - this.free;
  }

  /** Sets aside `size` bytes. They hold anything until they are cleared or written. */
  allocate(size: number): number {
    const address = this.free;
    this.free += Math.ceil(size / CACHE_LINE) * CACHE_LINE;
    if (this.free > this.bytes.length) throw new Error("the search does not fit its memory");
    return address;
  }

  /** Marks bytes as about to be written, so that a later `clear` does not take them for fresh. */
  touch(address: number, size: number): void {
    this.workspace.untouched = Math.max(this.workspace.untouched, address + size);
  }

  /** Zeroes a range, without making fresh pages resident. */
  async clear(address: number, size: number, clock: Clock): Promise<void> {
    const end = Math.min(address + size, this.workspace.untouched);
    this.touch(address, size);
    for (let from = address; from < end; from += CLEAR_CHUNK) {
      this.bytes.fill(0, from, Math.min(end, from + CLEAR_CHUNK));
      await clock.breathe();
    }
  }

  doubles(address: number, count: number): Float64Array {
    return new Float64Array(this.bytes.buffer, address, count);
  }

  /** Packs a position, as `mover` sees it, at `address`. */
  writeBoard(address: number, position: Position, mover: Player): void {
    this.writeRows(address, rowOf(position, mover), rowOf(position, opponentOf(mover)));
  }

  writeRows(address: number, own: readonly number[], theirs: readonly number[]): void {
    this.bytes.fill(0, address, address + this.kernel.BOARD);
    this.bytes.set(own, address);
    this.bytes.set(theirs, address + this.kernel.ROW);
  }

  /** Runs a job with one state for each thread that is to take part. See `Crew.run`. */
  async run(job: Job, states: readonly number[], clock: Clock, shouldStop?: () => boolean): Promise<boolean> {
    const task = (state: number): Task => ({ module: this.module, memory: this.workspace.memory, job, state });
    const [own = 0, ...others] = states;
    const done = await this.workspace.crew.run(this.kernel, [task(own), ...others.map(task)], clock, shouldStop);
    if (this.kernel.hasOverflowed()) throw pitOverflowError();
    return done;
  }
}
