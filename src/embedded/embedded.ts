import { BOOKS, KERNELS, LINEAR_WEIGHTS, NETWORKS } from "#embedded";
import type { TrainedWeights } from "../engine/search/context.js";
import { Book } from "../engine/store/book.js";
import type { Width } from "../engine/wasm/kernel.js";
import { type Position, pitCount, seedsInPits, sum } from "../game/position.js";
import { gameKey, type RuleValues } from "../game/rules.js";

/** In the limits of a WebAssembly memory. */
const SHARED_BIT = 2;

/** Undoes base 64 and then gzip, in the platform's own way. */
export type Unpack = (text: string) => Promise<Uint8Array<ArrayBuffer>> | Uint8Array<ArrayBuffer>;

/** Loads one file's module. `isNeeded` says that no search can do without it. */
export type Fetch = (load: () => Promise<{ default: string }>, isNeeded: boolean) => Promise<{ default: string }>;

/** The kernels, books and weights that the package ships. Each is loaded when it is first needed. */
export class Embedded {
  private readonly modules = new Map<string, WebAssembly.Module>();
  private readonly books = new Map<object, Book>();

  constructor(
    private readonly unpack: Unpack,
    private readonly fetch: Fetch = (load) => load(),
  ) {}

  /** A page cannot have shared memory without headers that static hosts do not send. The code is the same either way. */
  async compile(width: Width, isShared: boolean): Promise<WebAssembly.Module> {
    const name = `${width} ${isShared}`;
    const known = this.modules.get(name);
    if (known) return known;
    const { load, sharedAt } = KERNELS[width];
    const bytes = await this.unpack((await this.fetch(load, true)).default);
    if (!isShared) bytes[sharedAt] = (bytes[sharedAt] ?? 0) & ~SHARED_BIT;
    const module = await WebAssembly.compile(bytes);
    this.modules.set(name, module);
    return module;
  }

  /** The book, if there is one that may hold this position. */
  async bookFor(rules: RuleValues, position: Position): Promise<Book | undefined> {
    const [pits, all] = [pitCount(position), sum(position)];
    const shipped = BOOKS.find(
      ({ game, seeds }) =>
        game === gameKey(rules, pits) && seedsInPits(position) >= seeds.inPits && all >= seeds.min && all <= seeds.max,
    );
    if (!shipped) return undefined;
    const book =
      this.books.get(shipped) ?? new Book(await this.unpack((await this.fetch(shipped.load, false)).default), pits);
    this.books.set(shipped, book);
    return book;
  }

  readonly weights: TrainedWeights = {
    linear: LINEAR_WEIGHTS,
    networks: Object.fromEntries(
      Object.entries(NETWORKS).map(([name, { load }]) => [
        name,
        () =>
          this.fetch(load, false)
            .then(({ default: text }) => this.unpack(text))
            .catch(() => undefined),
      ]),
    ),
  };
}
