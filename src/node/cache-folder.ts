// Where files are kept between runs, and what to say when they cannot be.

import { createRequire } from "node:module";
import { isAbsolute, join } from "node:path";
import { getSystemErrorMap } from "node:util";
import { InputError } from "../game/errors.js";

const NAME = "mancala-solve";

export const NO_CACHE_FOLDER = "there is no home directory to hold the cache folder; name one with --cache-dir";

function platformFolder(): string | undefined {
  try {
    // Loaded here, as it throws on loading for a user who has no home directory.
    const envPaths = (createRequire(import.meta.url)("env-paths") as typeof import("env-paths")).default;
    return envPaths(NAME, { suffix: "" }).cache;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SYSTEM_ERROR") throw error;
    return process.env.XDG_CACHE_HOME && join(process.env.XDG_CACHE_HOME, NAME);
  }
}

/** The folder that the user named, else the platform's, else `undefined`. It may not exist yet. */
export function cacheFolder(named?: string): string | undefined {
  if (named === "") throw new InputError("option", "the cache folder's name is empty");
  if (named !== undefined) return named;
  const folder = platformFolder();
  // An empty HOME gives a relative path, which would leave a cache wherever the command is run.
  return folder && isAbsolute(folder) ? folder : undefined;
}

/** Why the folder or a file in it could not be used, in words. */
export function folderTrouble(error: unknown): string {
  const { code, errno = 0, cause } = error as NodeJS.ErrnoException;
  if (code === undefined) return cause === undefined ? String(error) : folderTrouble(cause);
  if (code === "ENOTDIR" || code === "EEXIST") return "a file is in the folder's place";
  const [, words] = getSystemErrorMap().get(errno) ?? [];
  return words === undefined ? code : `${words} (${code})`;
}
