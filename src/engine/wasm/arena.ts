import type { Pacer } from "../control.js";
import { MIB } from "./resources.js";

const PAGE = 2 ** 16;
/** The last page is left out so that no address wraps. */
const MOST_PAGES = 2 ** 16 - 1;
const SYSTEM_PAGE = 2 ** 12;
const CACHE_LINE = 64;
const CLEAR_CHUNK = MIB;

function pagesIn(bytes: number): number {
  return Math.min(Math.floor(bytes / PAGE), MOST_PAGES);
}

function reserve<T>(bytes: number, attempt: () => T): T {
  try {
    return attempt();
  } catch (cause) {
    const advice = "WebAssembly needs about 10 GB of address space, so lift any `ulimit -v`, or ask for less memory";
    throw new Error(`could not reserve ${Math.round(bytes / MIB)}M of memory: ${advice}`, { cause });
  }
}

/** The one WebAssembly memory, handed out from the bottom up. A page becomes resident only when it is first touched. */
export class MemoryArena {
  readonly memory: WebAssembly.Memory;
  /** The part that may be used, from address 0. */
  bytes = new Uint8Array();

  private doubles = new Float64Array();
  private free = 0;
  /** Nothing at or past this address has been written. */
  private untouched = 0;

  constructor(mostBytes: number, shared: boolean) {
    this.memory = reserve(mostBytes, () => new WebAssembly.Memory({ initial: 1, maximum: pagesIn(mostBytes), shared }));
  }

  get bytesFree(): number {
    return this.bytes.length - this.free;
  }

  /** Takes back all that was handed out, and allows `size` bytes from now on. No thread may be running. */
  reset(size: number): void {
    const lacking = pagesIn(size) - this.memory.buffer.byteLength / PAGE;
    if (lacking > 0) reserve(size, () => this.memory.grow(lacking));
    this.bytes = new Uint8Array(this.memory.buffer, 0, pagesIn(size) * PAGE);
    this.doubles = new Float64Array(this.memory.buffer);
    this.free = 0;
  }

  /** Gives a function that takes back all that is handed out from now on. */
  mark(): () => void {
    const { free } = this;
    return () => {
      this.free = free;
    };
  }

  /** Sets aside `size` bytes. They hold anything until they are cleared or written. */
  allocate(size: number): number {
    const address = this.free;
    this.free += Math.ceil(size / CACHE_LINE) * CACHE_LINE;
    if (this.free > this.bytes.length) throw new Error("the search does not fit its memory");
    return address;
  }

  /** Marks bytes as about to be written, so that a later `zero` does not skip them. */
  touch(address: number, size: number): void {
    this.untouched = Math.max(this.untouched, address + size);
  }

  /** Zeroes a small range. It skips pages that were never written, since the first touch of a page faults. */
  zero(address: number, size: number): void {
    this.bytes.fill(0, address, Math.min(address + size, this.untouched));
    this.touch(address, size);
  }

  /** Zeroes a range of any size, and touches its pages: a slice that faulted them in at random would take far too long. */
  async clear(address: number, size: number, pacer: Pacer): Promise<void> {
    for (let done = 0; done < size; done += CLEAR_CHUNK) {
      const end = address + Math.min(size, done + CLEAR_CHUNK);
      this.zero(address + done, end - address - done);
      for (let page = address + done; page < end; page += SYSTEM_PAGE) this.bytes[page] = 0;
      await pacer.yieldIfDue();
    }
  }

  double(address: number): number {
    return this.doubles[address / Float64Array.BYTES_PER_ELEMENT] ?? 0;
  }
}
