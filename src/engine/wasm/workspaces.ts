// Keeps several games, and both searches of each, warm in the one arena.
//
//   | fixed | first workspace ········reach   | second ····reach   | third ··reach                     |
//
// Each is laid out as if it had all the memory above its start, but uses only what it has touched. The next begins a
// little past that, and lasts until one below grows into it. So the cap holds, and no search is held back by another.
// The kernel's fixed part has the rules of one game, and is swapped.

import type { MemoryArena } from "./arena.js";
import type { Kernel } from "./kernel.js";

/** Room for a workspace to grow without harming the next, as a share of the memory. */
const HEADROOM = 1 / 32;
const ALIGNMENT = 2 ** 16;

interface Workspace {
  name: string;
  kernel: Kernel;
  tables: unknown;
  start: number;
  /** As they were when it was last left. */
  marks?: MemoryArena["marks"];
  fixed?: Uint8Array;
}

export class Workspaces {
  /** From the bottom up. */
  private all: Workspace[] = [];
  private current: Workspace | undefined;

  constructor(
    private readonly arena: MemoryArena,
    private readonly bytes: number,
  ) {}

  /** The tables of this name, if they are there and have `room` bytes to grow in. They may be used until the next call. */
  find(name: string, room: number): unknown {
    const fits = (space: Workspace): boolean => space.name === name && this.hasRoom(space.start, room);
    if (this.current && fits(this.current)) return this.current.tables;
    this.leave();
    const found = this.all.find(fits);
    if (!found?.marks || !found.fixed) return undefined;
    this.current = found;
    this.arena.marks = found.marks;
    this.arena.bytes.set(found.fixed);
    return found.tables;
  }

  /** Makes tables on a new kernel. They go above the others or, if that leaves less than `room`, in place of them. */
  async add<Tables>(
    name: string,
    room: number,
    load: () => Promise<Kernel>,
    make: (kernel: Kernel) => Tables | Promise<Tables>,
  ): Promise<Tables> {
    this.leave();
    this.all = this.all.filter((space) => space.name !== name);
    const reach = this.all.at(-1)?.marks?.reach;
    let start = reach === undefined ? 0 : ALIGNMENT * Math.ceil((reach + HEADROOM * this.bytes) / ALIGNMENT);
    if (!this.hasRoom(start, room)) [this.all, start] = [[], 0];
    this.arena.reset(this.bytes, start);
    const kernel = await load();
    const tables = await make(kernel);
    this.current = { name, kernel, tables, start };
    this.all.push(this.current);
    return tables;
  }

  /** As after an error that may have left them wrong. */
  clear(): void {
    [this.all, this.current] = [[], undefined];
  }

  private hasRoom(start: number, room: number): boolean {
    return start === 0 || this.bytes - start >= room;
  }

  private leave(): void {
    const { current, arena } = this;
    if (!current) return;
    const { marks } = arena;
    current.marks = marks;
    // Past these, nothing changes once the tables are made.
    const { RESERVED, CHANGING_BYTES } = current.kernel;
    current.fixed ??= arena.bytes.slice(0, RESERVED);
    current.fixed.set(arena.bytes.subarray(0, CHANGING_BYTES));
    this.all = this.all.filter(({ start }) => start <= current.start || start >= marks.reach);
    this.current = undefined;
  }
}
