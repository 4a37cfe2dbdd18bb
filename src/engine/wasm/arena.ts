import type { Pacer } from "../control.js";
import { MIB } from "./resources.js";

const PAGE = 2 ** 16;
/** The last page is left out so that no address wraps. */
const MAX_PAGES = 2 ** 16 - 1;
const CACHE_LINE = 64;
/** The kernel's own part, at the start. */
const FIXED_BYTES = MIB;
const CLEAR_CHUNK = MIB;

function pagesIn(bytes: number): number {
  return Math.min(Math.floor(bytes / PAGE), MAX_PAGES);
}

/**
 * Prompts the garbage collector to free the arenas that are no longer referred to. It does not see how large a shared
 * memory is, but it runs when a large buffer is allocated. The buffer is never touched, so it takes no memory.
 */
export function collectDroppedArenas(): void {
  // The wait lets the caller's stack let go of them.
  setTimeout(() => new ArrayBuffer(128 * MIB));
}

/** A WebAssembly memory, allocated from the bottom up. A page becomes resident only when it is first touched. */
export class MemoryArena {
  /** The part that may be used, from address 0. */
  bytes = new Uint8Array();

  private reserved: WebAssembly.Memory | undefined;
  private doubles = new Float64Array();
  private free = 0;

  constructor(
    private readonly maxBytes: number,
    private readonly shared: boolean,
  ) {}

  /** Reserved when it is first needed, as some commands never search. */
  get memory(): WebAssembly.Memory {
    const { maxBytes, shared } = this;
    this.reserved ??= new WebAssembly.Memory({ initial: 1, maximum: pagesIn(maxBytes), shared });
    return this.reserved;
  }

  get bytesFree(): number {
    return this.bytes.length - this.free;
  }

  /** Frees everything, and allows `size` bytes in all from now on. No thread may be running. */
  reset(size: number): void {
    try {
      const lacking = pagesIn(size) - this.memory.buffer.byteLength / PAGE;
      if (lacking > 0) this.memory.grow(lacking);
    } catch (cause) {
      const advice = "WebAssembly needs about 10 GB of address space, so lift any `ulimit -v`, or ask for less memory";
      throw new Error(`could not reserve ${Math.round(size / MIB)}M of memory: ${advice}`, { cause });
    }
    this.bytes = new Uint8Array(this.memory.buffer, 0, pagesIn(size) * PAGE);
    this.doubles = new Float64Array(this.memory.buffer);
    this.free = FIXED_BYTES;
  }

  /** Returns a function that frees all that is allocated from now on. */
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

  zero(address: number, size: number): void {
    this.bytes.fill(0, address, address + size);
  }

  /** Zeroes a range of any size, without blocking the event loop. This also faults its pages in, in order. */
  async clear(address: number, size: number, pacer: Pacer): Promise<void> {
    for (let done = 0; done < size; done += CLEAR_CHUNK) {
      this.zero(address + done, Math.min(CLEAR_CHUNK, size - done));
      await pacer.yieldIfDue();
    }
  }

  double(address: number): number {
    return this.doubles[address / Float64Array.BYTES_PER_ELEMENT] ?? 0;
  }
}
