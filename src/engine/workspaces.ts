// Keeps the tables of several games at once. Each workspace is a WebAssembly memory of its own, so none can overlap another.
// The main one has nearly all of the engine's memory and all of its threads. A few small ones take the small searches of
// other games, which would otherwise evict it.

import { MemoryArena } from "./wasm/arena.js";
import { MAX_MEMORY, MAX_SPARE_BYTES, spareBytesIn } from "./wasm/resources.js";
import { Threads } from "./wasm/threads.js";

/** The most spare workspaces, and the most of the memory that they may take together. */
const SPARES = { count: 4, share: 1 / 8 };
/** After the spares have done this much work on one request, or on requests in a row, it moves to the main workspace. */
const MAX_SPARE_SECONDS = { request: 0.1, inARow: 0.5 };

export interface Workspace {
  arena: MemoryArena;
  bytes: number;
  threads: Threads;
  /** The game and kind of search that it is set up for, and its tables. */
  content?: { name: string; tables: unknown };
}

export class Workspaces {
  private readonly main: Workspace;
  /** The least recently used comes first. */
  private readonly spares: Workspace[];
  /** The time spent in spare workspaces since the main one was last used. */
  private spareSeconds = 0;
  private isOnSpare = false;

  /** `arenas` are memories to reuse, and gets any that are missing. */
  constructor(bytes: number, threads: Threads, arenas: MemoryArena[], isShared: boolean) {
    const arenaAt = (index: number): MemoryArena => {
      arenas[index] ??= new MemoryArena(index === 0 ? MAX_MEMORY : MAX_SPARE_BYTES, isShared);
      return arenas[index];
    };
    const size = spareBytesIn(bytes);
    const length = Math.min(SPARES.count, Math.floor((SPARES.share * bytes) / size));
    this.main = { arena: arenaAt(0), bytes: bytes - length * size, threads };
    this.spares = Array.from({ length }, (_, index) => ({
      arena: arenaAt(index + 1),
      bytes: size,
      threads: new Threads(undefined, 1, 0),
    }));
  }

  /** The tables of this name. If no workspace has them, `make` sets one up in place of what it held. */
  async open<Tables>(name: string, isSmall: boolean, make: (workspace: Workspace) => Promise<Tables>): Promise<Tables> {
    const { main, spares } = this;
    const isMainTaken = main.content !== undefined && main.content.name !== name;
    const own = Math.max(
      0,
      spares.findIndex(({ content }) => content?.name === name),
    );
    const [spare] = isSmall && isMainTaken && this.spareSeconds < MAX_SPARE_SECONDS.inARow ? spares.splice(own, 1) : [];
    if (spare) spares.push(spare);
    else this.spareSeconds = 0;
    this.isOnSpare = spare !== undefined;
    const workspace = spare ?? main;
    if (workspace.content?.name !== name) {
      workspace.content = undefined;
      workspace.arena.reset(workspace.bytes);
      workspace.content = { name, tables: await make(workspace) };
    }
    return workspace.content.tables as Tables;
  }

  /** Whether the request in hand, which has run this long, is too large for the workspace that it has. */
  isOutgrownAfter(seconds: number): boolean {
    return this.isOnSpare && seconds > MAX_SPARE_SECONDS.request;
  }

  /** Notes how long the last request took. */
  record(seconds: number): void {
    if (this.isOnSpare) this.spareSeconds += seconds;
  }

  /** Forgets every table. */
  clear(): void {
    for (const workspace of [this.main, ...this.spares]) workspace.content = undefined;
  }
}
