// Endgame tables in the browser's Cache Storage: an entry for each layer, whose address names the layer and its size,
// and whose header has its SHA-256.

import type { LayerName } from "../engine/storage.js";
import { sum } from "../game/position.js";
import { gameKey } from "../game/rules.js";

/** It carries the format's version. */
const CACHE_NAME = "mancala-solve-tables-v1";
const DIGEST_HEADER = "layer-sha-256";
/** Entries need an address. Nothing is ever fetched from it. */
const ORIGIN = "https://tables.invalid/";
const MAX_BYTES = 400 * 2 ** 20;

function nameOf({ rules, pits, seeds }: LayerName): string {
  return `${ORIGIN}${gameKey(rules, pits)}-${seeds}seeds`;
}

async function digestOf(bytes: BufferSource): Promise<string> {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).join();
}

export class TableCache {
  private constructor(
    private readonly cache: Cache,
    /** The bytes of each stored layer, by its name. */
    private readonly sizes: Map<string, number>,
  ) {}

  /** Gives nothing where the browser keeps nothing, as on a plain http: site. */
  static async open(): Promise<TableCache | undefined> {
    try {
      const cache = await caches.open(CACHE_NAME);
      const entries = (await cache.keys()).map(({ url }) => url.split("?bytes="));
      return new TableCache(cache, new Map(entries.map(([name = "", bytes]) => [name, Number(bytes)])));
    } catch {
      return undefined;
    }
  }

  has(name: LayerName): boolean {
    return this.sizes.has(nameOf(name));
  }

  async load(name: LayerName, layer: Uint8Array): Promise<boolean> {
    try {
      const response = await this.cache.match(`${nameOf(name)}?bytes=${layer.length}`);
      const bytes = await response?.arrayBuffer();
      if (!bytes || (await digestOf(bytes)) !== response?.headers.get(DIGEST_HEADER)) return false;
      layer.set(new Uint8Array(bytes));
      return true;
    } catch {
      return false;
    }
  }

  /** The search does not wait for the writing. */
  async save(name: LayerName, layer: Uint8Array): Promise<void> {
    const { sizes } = this;
    sizes.delete(nameOf(name));
    if (sum([...sizes.values()]) + layer.length > MAX_BYTES) return;
    sizes.set(nameOf(name), layer.length);
    this.write(nameOf(name), layer).catch(() => sizes.delete(nameOf(name)));
  }

  private async write(name: string, layer: Uint8Array): Promise<void> {
    const copy = layer.slice();
    const headers = { [DIGEST_HEADER]: await digestOf(copy) };
    await this.cache.put(`${name}?bytes=${copy.length}`, new Response(copy, { headers }));
  }
}
