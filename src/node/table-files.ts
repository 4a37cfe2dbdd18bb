// Endgame tables on disk: a file for each layer, so that a position reads only the layers that it needs.
//
//   bytes 0 to 123     JSON padded with spaces: { format, version, the rule options, pits, seeds }
//   bytes 124 to 127   CRC-32 of the layer, little-endian
//   the rest           the layer, as src/kernel/tablebase/numbering.ts orders it

import { existsSync } from "node:fs";
import { type FileHandle, mkdir, open, readdir, rename, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import type { LayerName, Storage } from "../engine/storage.js";
import { sum } from "../game/position.js";
import { gameKey, RULE_NAMES, readRuleValues, rulesKey, statedOptions, valuesOf } from "../game/rules.js";
import { NO_CACHE_FOLDER } from "./cache-folder.js";
import { reasonOf } from "./system-errors.js";

const FORMAT = "mancala-table";
const TABLE_VERSION = 1;
const LABEL_BYTES = 124;
const HEADER_BYTES = LABEL_BYTES + 4;
const CHUNK = 4 * 2 ** 20;
/** Reads under way at once. Most of a read is the faulting in of fresh pages, which cores can share. */
const READ_AHEAD = 3;
const ABANDONED_MS = 60 * 60 * 1000;
/** The most that searches keep in a folder. It has room for the largest table that 4 GiB of memory can hold. */
const CACHE_CAP = 3 * 2 ** 30;

/** The usual `emptyRow` is not in a name. */
const RULES_KEY = RULE_NAMES.map((name) => `(?:-(${valuesOf(name).join("|")}))${name === "emptyRow" ? "?" : ""}`);
const LAYER_FILE = new RegExp(
  `^v${TABLE_VERSION}${RULES_KEY.join("")}-(\\d+)pits-(\\d+)seeds\\.table(\\.\\w+\\.tmp)?$`,
);

export interface StoredLayer extends LayerName {
  path: string;
  bytes: number;
}

function fileNameOf({ rules, pits, seeds }: LayerName): string {
  return `v${TABLE_VERSION}-${gameKey(rules, pits)}-${seeds}seeds.table`;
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
  async load(name: LayerName, layer: Uint8Array, shouldStop: () => boolean): Promise<boolean> {
    const isRead = await this.read(name, layer.length, (start) => layer.subarray(start, start + CHUNK), shouldStop);
    if (isRead) await utimes(this.pathOf(name), new Date(), new Date()).catch(() => {});
    return isRead;
  }

  /** Whether a stored layer is whole, without holding it all in memory. */
  verify(stored: StoredLayer): Promise<boolean> {
    return this.isWhole(stored, stored.bytes - HEADER_BYTES, () => false);
  }

  async save(name: LayerName, layer: Uint8Array, shouldStop: () => boolean, mayEvict = true): Promise<void> {
    const draft = `${this.pathOf(name)}.${process.pid}${Math.random().toString(36).slice(2)}.tmp`;
    try {
      await mkdir(this.folder, { recursive: true });
      await this.removeAbandoned();
      if (mayEvict) await this.makeRoom(name, HEADER_BYTES + layer.length);
      if (await writeLayer(draft, name, layer, shouldStop))
        await this.putInPlace(draft, name, layer.length, shouldStop);
    } catch (error) {
      if (!this.hasWarned) this.onNote?.(`endgame tables cannot be stored in ${this.folder}: ${reasonOf(error)}`);
      this.hasWarned = true;
    }
    await rm(draft, { force: true }).catch(() => {});
  }

  async list(): Promise<StoredLayer[]> {
    const layers = (await this.files()).filter(({ isDraft }) => !isDraft);
    return layers.map(({ layer }) => layer).sort((a, b) => a.pits - b.pits || a.seeds - b.seeds);
  }

  /** Removes the unfinished files that killed processes left. A newer one may belong to a process that is running. */
  async removeAbandoned(): Promise<void> {
    for (const { layer, isDraft, changedMs } of await this.files()) {
      if (isDraft && Date.now() - changedMs >= ABANDONED_MS) await this.remove(layer);
    }
  }

  async remove({ path }: StoredLayer): Promise<void> {
    await rm(path, { force: true }).catch((error: unknown) => {
      throw new Error(`${path} cannot be removed: ${reasonOf(error)}`, { cause: error });
    });
  }

  /** Deletes other games' layers, the least recently used first, until `bytes` more fit under the cap. */
  private async makeRoom({ rules, pits }: LayerName, bytes: number): Promise<void> {
    const files = (await this.files()).sort((a, b) => a.changedMs - b.changedMs);
    let excess = sum(files.map(({ layer }) => layer.bytes)) + bytes - this.cap;
    for (const { layer, isDraft } of files) {
      if (excess <= 0 || isDraft || gameKey(layer.rules, layer.pits) === gameKey(rules, pits)) continue;
      await this.remove(layer);
      excess -= layer.bytes;
    }
  }

  private async putInPlace(draft: string, name: LayerName, size: number, shouldStop: () => boolean): Promise<void> {
    try {
      await rename(draft, this.pathOf(name));
    } catch (error) {
      // Windows refuses to replace a file that is open. If another process has just stored this layer, all is well.
      if (!(await this.isWhole(name, size, shouldStop)) && !shouldStop()) throw error;
    }
  }

  private isWhole(name: LayerName, size: number, shouldStop: () => boolean): Promise<boolean> {
    return this.read(name, size, (start) => Buffer.allocUnsafe(Math.min(CHUNK, size - start)), shouldStop);
  }

  private pathOf(name: LayerName): string {
    return join(this.folder, fileNameOf(name));
  }

  /** The layers and unfinished drafts in the folder. Other files are left out, as the folder may hold anything. */
  private async files(): Promise<{ layer: StoredLayer; isDraft: boolean; changedMs: number }[]> {
    const found = [];
    const fileNames = await readdir(this.folder).catch((error: NodeJS.ErrnoException) => {
      if (error.code === "ENOENT") return [];
      throw new Error(`the cache folder ${this.folder} cannot be read: ${reasonOf(error)}`, { cause: error });
    });
    for (const fileName of fileNames) {
      const [, ...parts] = LAYER_FILE.exec(fileName) ?? [];
      const [pits, seeds, draft] = parts.slice(RULE_NAMES.length);
      const path = join(this.folder, fileName);
      const stats = pits === undefined ? undefined : await stat(path).catch(() => undefined);
      if (!stats?.isFile()) continue;
      const rules = readRuleValues((_name, index) => parts[index] ?? "end");
      const layer = { rules, pits: Number(pits), seeds: Number(seeds), path, bytes: stats.size };
      found.push({ layer, isDraft: draft !== undefined, changedMs: stats.mtimeMs });
    }
    return found;
  }

  private async read(
    name: LayerName,
    size: number,
    chunkAt: (start: number) => Uint8Array,
    shouldStop: () => boolean,
  ): Promise<boolean> {
    const reads: Promise<Uint8Array | undefined>[] = [];
    let file: FileHandle | undefined;
    try {
      file = await open(this.pathOf(name));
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
