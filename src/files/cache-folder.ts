// Where files are kept between runs.

import { readdir, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { InputError } from "../game/errors.js";
import { isInstalled } from "../node/package-files.js";
import { reasonOf } from "../node/system-errors.js";

const NAME = "mancala-solve";
export const JOURNALS_FOLDER = "journals";

export const NO_CACHE_FOLDER = isInstalled
  ? "there is no home directory to hold the cache folder; name one with --cache-dir"
  : "a bundle has no cache folder of its own; name one with cacheDir";

async function platformFolder(): Promise<string | undefined> {
  const xdgFolder = process.env.XDG_CACHE_HOME && join(process.env.XDG_CACHE_HOME, NAME);
  try {
    // env-paths throws as it loads if the user has no home directory, so it is imported here.
    const { default: envPaths } = await import("env-paths");
    const { cache } = envPaths(NAME, { suffix: "" });
    // The XDG specification says to ignore a relative path, which env-paths does not.
    return cache === xdgFolder && !isAbsolute(cache) ? join(homedir(), ".cache", NAME) : cache;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SYSTEM_ERROR") throw error;
    return xdgFolder;
  }
}

/** The folder that the user named, else the platform's, else `undefined`. It may not exist yet. */
export async function cacheFolder(named?: string): Promise<string | undefined> {
  if (named === "") throw new InputError("option", "the cache folder's name is empty");
  if (named !== undefined) return named;
  const folder = isInstalled ? await platformFolder() : undefined;
  // An empty HOME gives a relative path, which would leave a cache wherever the command is run.
  return folder && isAbsolute(folder) ? folder : undefined;
}

export interface CachedFile {
  path: string;
  bytes: number;
  /** When it was last written or, for a layer, read. */
  usedMs: number;
}

/** The files of a folder whose names match, in the order of their names. The folder need not exist, and may hold anything. */
export async function filesIn(folder: string, pattern: RegExp): Promise<CachedFile[]> {
  const names = await readdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return [];
    throw new Error(`the cache folder ${folder} cannot be read: ${reasonOf(error)}`, { cause: error });
  });
  const files: CachedFile[] = [];
  for (const name of names.filter((name) => pattern.test(name)).sort()) {
    const path = join(folder, name);
    const stats = await stat(path).catch(() => undefined);
    if (stats?.isFile()) files.push({ path, bytes: stats.size, usedMs: stats.mtimeMs });
  }
  return files;
}

export function journalsIn(cacheFolder: string): Promise<CachedFile[]> {
  return filesIn(join(cacheFolder, JOURNALS_FOLDER), /^v\d+-.*\.jsonl(\.damaged)?$/);
}
