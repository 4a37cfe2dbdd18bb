// Endgame tables on disk: a file for each layer, so that a position reads only the layers that it needs.
//
//   bytes 0 to 123     JSON padded with spaces: { format, version, the rule options, pits, seeds }
//   bytes 124 to 127   CRC-32 of the layer, little-endian
//   the rest           the layer, as src/kernel/tablebase/numbering.ts orders it

import { existsSync } from "node:fs";
import { type FileHandle, mkdir, open, rename, rm, utimes } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import type { LayerName, Storage } from "../engine/storage.js";
import { gameKey, RULE_NAMES, readRuleValues, rulesKey, statedOptions, valuesOf } from "../game/rules.js";
import { reasonOf } from "../node/system-errors.js";
import { type CachedFile, filesIn, journalsIn, NO_CACHE_FOLDER } from "./cache-folder.js";
import { CACHE_CAP, filesToEvict } from "./eviction.js";

const FORMAT = "mancala-table";
const TABLE_VERSION = 1;
const LABEL_BYTES = 124;
const HEADER_BYTES = LABEL_BYTES + 4;
const CHUNK = 4 * 2 ** 20;
/** Reads under way at once. Most of a read is the faulting in of fresh pages, which cores can share. */
const READ_AHEAD = 3;
const ABANDONED_MS = 60 * 60 * 1000;
/** Searches store their layers here, and delete only from here. The cache folder itself holds the layers that the user built. */
const SEARCHES_FOLDER = "searches";

/** The usual `emptyRow` is not in a name. */
const RULES_KEY = RULE_NAMES.map((name) => `(?:-(${valuesOf(name).join("|")}))${name === "emptyRow" ? "?" : ""}`);
const LAYER_FILE = new RegExp(
  `^v${TABLE_VERSION}${RULES_KEY.join("")}-(\\d+)pits-(\\d+)seeds\\.table(\\.\\w+\\.tmp)?$`,
);

export type StoredLayer = LayerName & CachedFile;

function fileNameOf({ rules, pits, seeds }: LayerName): string {
  return `v${TABLE_VERSION}-${gameKey(rules, pits)}-${seeds}seeds.table`;
}

/** The layers in a folder, and the unfinished drafts of layers. */
async function layersIn(folder: string): Promise<(StoredLayer & { isDraft: boolean })[]> {
  return (await filesIn(folder, LAYER_FILE)).map((file) => {
    const [, ...parts] = LAYER_FILE.exec(basename(file.path)) ?? [];
    const [pits, seeds, draft] = parts.slice(RULE_NAMES.length);
    const rules = readRuleValues((_name, index) => parts[index] ?? "end");
    return { ...file, rules, pits: Number(pits), seeds: Number(seeds), isDraft: draft !== undefined };
  });
}

function headerOf({ rules, pits, seeds }: LayerName, checksum: number): Buffer {
  const header = Buffer.alloc(HEADER_BYTES, " ");
  const label = (options: object): string =>
    JSON.stringify({ format: FORMAT, version: TABLE_VERSION, ...options, pits, seeds });
  const spelledOut = label(Object.fromEntries(statedOptions(rules).map((name) => [name, rules[name]])));
  header.write(spelledOut.length <= LABEL_BYTES ? spelledOut : label({ rules: rulesKey(rules) }));
  header.writeUInt32LE(checksum, LABEL_BYTES);
  return header;
}

async function readExactly(file: FileHandle, into: Uint8Array, position: number): Promise<Uint8Array> {
  for (let done = 0; done < into.length; ) {
    const { bytesRead } = await file.read(into, done, into.length - done, position + done);
    if (bytesRead === 0) throw new Error("the file ends early");
    done += bytesRead;
  }
  return into;
}

/** Keeps layers in one folder. Processes can share it: a file appears whole or not at all, and is checked when read. */
export class TableFiles {
  private hasWarned = false;

  constructor(
    readonly folder: string,
    private readonly onNote?: (note: string) => void,
    private readonly cap = CACHE_CAP,
  ) {}

  has(name: LayerName): boolean {
    return existsSync(this.pathOf(name));
  }

  /** A layer's modification time is set whenever it is read, and so says when it was last used. */
  async load(name: LayerName, layer: Uint8Array, shouldStop: () => boolean, isKept = false): Promise<boolean> {
    const path = this.pathOf(name);
    const chunkAt = (start: number): Uint8Array => layer.subarray(start, start + CHUNK);
    if (!(await readLayer(path, name, layer.length, chunkAt, shouldStop))) return false;
    await utimes(path, new Date(), new Date()).catch(() => {});
    if (isKept && path !== this.keptPathOf(name)) await rename(path, this.keptPathOf(name)).catch(this.warn);
    return true;
  }

  /** Whether a stored layer is whole, without holding it all in memory. */
  verify(stored: StoredLayer): Promise<boolean> {
    return isWhole(stored.path, stored, stored.bytes - HEADER_BYTES, () => false);
  }

  async save(name: LayerName, layer: Uint8Array, shouldStop: () => boolean, isKept = false): Promise<void> {
    const path = isKept ? this.keptPathOf(name) : this.pathOf(name);
    const draft = `${path}.${process.pid}${Math.random().toString(36).slice(2)}.tmp`;
    try {
      await mkdir(dirname(path), { recursive: true });
      await this.removeAbandoned();
      const fits =
        path === this.keptPathOf(name) || (await this.makeRoom({ ...name, bytes: HEADER_BYTES + layer.length }));
      if (fits && (await writeLayer(draft, name, layer, shouldStop))) {
        await rename(draft, path).catch(async (error) => {
          // Windows refuses to replace a file that is open. If another process has just stored this layer, all is well.
          if (!(await isWhole(path, name, layer.length, shouldStop)) && !shouldStop()) throw error;
        });
      }
    } catch (error) {
      this.warn(error);
    }
    await rm(draft, { force: true }).catch(() => {});
  }

  async list(): Promise<StoredLayer[]> {
    const layers = (await this.files()).filter(({ isDraft }) => !isDraft);
    return layers.sort((a, b) => a.pits - b.pits || a.seeds - b.seeds);
  }

  /** Removes the unfinished files that killed processes left. A newer one may belong to a process that is running. */
  async removeAbandoned(): Promise<void> {
    for (const file of await this.files()) {
      if (file.isDraft && Date.now() - file.usedMs >= ABANDONED_MS) await this.remove(file);
    }
  }

  async remove({ path }: CachedFile): Promise<void> {
    await rm(path, { force: true }).catch((error: unknown) => {
      throw new Error(`${path} cannot be removed: ${reasonOf(error)}`, { cause: error });
    });
  }

  /** Brings what searches have stored within the cap. Returns whether the `incoming` layer fits too. */
  async makeRoom(incoming?: LayerName & { bytes: number }): Promise<boolean> {
    const layers = (await layersIn(join(this.folder, SEARCHES_FOLDER))).filter(({ isDraft }) => !isDraft);
    const evicted = filesToEvict({ layers, journals: await journalsIn(this.folder) }, this.cap, incoming);
    for (const file of evicted ?? []) await this.remove(file);
    return evicted !== undefined;
  }

  private readonly warn = (error: unknown): void => {
    if (!this.hasWarned) this.onNote?.(`endgame tables cannot be stored in ${this.folder}: ${reasonOf(error)}`);
    this.hasWarned = true;
  };

  private keptPathOf(name: LayerName): string {
    return join(this.folder, fileNameOf(name));
  }

  /** Where the user's copy of a layer is or, if there is none, where a search's would be. */
  private pathOf(name: LayerName): string {
    const kept = this.keptPathOf(name);
    return existsSync(kept) ? kept : join(this.folder, SEARCHES_FOLDER, fileNameOf(name));
  }

  private async files(): ReturnType<typeof layersIn> {
    return [...(await layersIn(this.folder)), ...(await layersIn(join(this.folder, SEARCHES_FOLDER)))];
  }
}

function isWhole(path: string, name: LayerName, size: number, shouldStop: () => boolean): Promise<boolean> {
  return readLayer(path, name, size, (start) => Buffer.allocUnsafe(Math.min(CHUNK, size - start)), shouldStop);
}

/** Reads a layer into the chunks that `chunkAt` gives, and returns whether it is whole. */
async function readLayer(
  path: string,
  name: LayerName,
  size: number,
  chunkAt: (start: number) => Uint8Array,
  shouldStop: () => boolean,
): Promise<boolean> {
  const reads: Promise<Uint8Array | undefined>[] = [];
  let file: FileHandle | undefined;
  try {
    file = await open(path);
    if ((await file.stat()).size !== HEADER_BYTES + size) return false;
    const header = await readExactly(file, Buffer.alloc(HEADER_BYTES), 0);
    let checksum = 0;
    for (let start = 0; start < size || reads.length > 0; ) {
      for (; start < size && reads.length < READ_AHEAD; start += CHUNK) {
        reads.push(readExactly(file, chunkAt(start), HEADER_BYTES + start).catch(() => undefined));
      }
      const chunk = await reads.shift();
      if (!chunk || shouldStop()) return false;
      checksum = crc32(chunk, checksum);
    }
    return headerOf(name, checksum).equals(header);
  } catch {
    return false;
  } finally {
    // A read still under way would write over the layer while it is being built instead.
    await Promise.all(reads);
    await file?.close();
  }
}

/** Stores nothing, and says so when there is first something to store. */
export function storeWithoutFolder(onNote?: (note: string) => void): Storage["layers"] {
  let hasWarned = false;
  return {
    has: () => false,
    load: async () => false,
    async save() {
      if (!hasWarned) onNote?.(`endgame tables cannot be stored: ${NO_CACHE_FOLDER}`);
      hasWarned = true;
    },
  };
}

/** Returns whether it wrote the whole layer. It needs no fsync, as a file torn by a power cut fails its checksum. */
async function writeLayer(
  path: string,
  name: LayerName,
  layer: Uint8Array,
  shouldStop: () => boolean,
): Promise<boolean> {
  const file = await open(path, "wx");
  try {
    let checksum = 0;
    for (let start = 0; start < layer.length; ) {
      if (shouldStop()) return false;
      const chunk = layer.subarray(start, start + CHUNK);
      const { bytesWritten } = await file.write(chunk, 0, chunk.length, HEADER_BYTES + start);
      checksum = crc32(chunk.subarray(0, bytesWritten), checksum);
      start += bytesWritten;
    }
    await file.write(headerOf(name, checksum), 0, HEADER_BYTES, 0);
    return true;
  } finally {
    await file.close();
  }
}
