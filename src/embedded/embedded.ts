import { BOOKS, KERNELS } from "#embedded";
import { Book } from "../engine/proof/book.js";
import type { Width } from "../engine/wasm/kernel.js";
import { type Position, pitCount, seedsInPits, sum } from "../game/position.js";
import { gameKey, type RuleValues } from "../game/rules.js";

/** In the limits of a WebAssembly memory. */
const SHARED_BIT = 2;

/** Undoes base 64 and then gzip, in the platform's own way. */
export type Unpack = (text: string) => Promise<Uint8Array<ArrayBuffer>> | Uint8Array<ArrayBuffer>;

/** The kernels and books that the package ships. Each is loaded when it is first needed. */
export class Embedded {
  private readonly modules = new Map<string, WebAssembly.Module>();
  private readonly books = new Map<string, Book>();

  constructor(private readonly unpack: Unpack) {}

  /** A page cannot have shared memory without headers that static hosts do not send. The code is the same either way. */
  async compile(width: Width, isShared: boolean): Promise<WebAssembly.Module> {
    const name = `${width} ${isShared}`;
    const known = this.modules.get(name);
    if (known) return known;
    const { load, sharedAt } = KERNELS[width];
    const bytes = await this.unpack((await load()).default);
    if (!isShared) bytes[sharedAt] = (bytes[sharedAt] ?? 0) & ~SHARED_BIT;
    const module = await WebAssembly.compile(bytes);
    this.modules.set(name, module);
    return module;
  }

  /** The opening book, if there is one that may hold this position. */
  async bookFor(rules: RuleValues, position: Position): Promise<Book | undefined> {
    const pits = pitCount(position);
    const game = gameKey(rules, pits);
    const shipped = BOOKS[game];
    if (!shipped || seedsInPits(position) < shipped.seeds[0] || sum(position) > shipped.seeds[1]) return undefined;
    const book = this.books.get(game) ?? new Book(await this.unpack((await shipped.load()).default), pits);
    this.books.set(game, book);
    return book;
  }
}
