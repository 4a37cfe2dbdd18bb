import { BOOKS, KERNELS, PROOFS } from "#embedded";
import { Book } from "../engine/proof/book.js";
import type { Bounds } from "../engine/proof/bounds.js";
import type { Width } from "../engine/wasm/kernel.js";
import { formatPosition } from "../game/notation.js";
import { type Position, pitCount, seedsInPits, sum } from "../game/position.js";
import { gameKey, type RuleValues } from "../game/rules.js";

/** In the limits of a WebAssembly memory. */
const SHARED_BIT = 2;

/** Undoes base 64 and then gzip, in the platform's own way. */
export type Unpack = (text: string) => Promise<Uint8Array<ArrayBuffer>> | Uint8Array<ArrayBuffer>;

/** The kernels, books and proofs that the package ships. Each is loaded when it is first needed. */
export class Embedded {
  private readonly modules = new Map<string, WebAssembly.Module>();
  private readonly books = new Map<string, Pick<Book, "find">>();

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

  /** The opening book or the proof, if there is one that may hold this position. */
  async bookFor(rules: RuleValues, position: Position): Promise<Pick<Book, "find"> | undefined> {
    const pits = pitCount(position);
    const game = gameKey(rules, pits);
    const shipped = BOOKS[game];
    if (!shipped || seedsInPits(position) < shipped.seeds[0] || sum(position) > shipped.seeds[1])
      return this.proofOf(`${game}-${sum(position)}seeds`);
    const book = this.books.get(game) ?? new Book(await this.unpack((await shipped.load()).default), pits);
    this.books.set(game, book);
    return book;
  }

  private async proofOf(name: string): Promise<Pick<Book, "find"> | undefined> {
    const shipped = PROOFS[name];
    if (shipped && !this.books.has(name)) {
      const text = new TextDecoder().decode(await this.unpack((await shipped.load()).default));
      const bounds: Record<string, Bounds | undefined> = JSON.parse(text);
      this.books.set(name, { find: (position) => bounds[formatPosition(position)] });
    }
    return this.books.get(name);
  }
}
