// Where files are kept between runs.

import { isAbsolute, join } from "node:path";
import { InputError } from "../game/errors.js";
import { isInstalled } from "./package-files.js";

const NAME = "mancala-solve";

export const NO_CACHE_FOLDER = isInstalled
  ? "there is no home directory to hold the cache folder; name one with --cache-dir"
  : "a bundle has no cache folder of its own; name one with cacheDir";

async function platformFolder(): Promise<string | undefined> {
  try {
    // env-paths throws as it loads if the user has no home directory, so it is imported here.
    const { default: envPaths } = await import("env-paths");
    return envPaths(NAME, { suffix: "" }).cache;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SYSTEM_ERROR") throw error;
    return process.env.XDG_CACHE_HOME && join(process.env.XDG_CACHE_HOME, NAME);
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
