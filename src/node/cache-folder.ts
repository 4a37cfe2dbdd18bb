// Where files are kept between runs.

import { isAbsolute, join } from "node:path";
import { InputError } from "../game/errors.js";
import { dependency, isInstalled } from "./package-files.js";

const NAME = "mancala-solve";

export const NO_CACHE_FOLDER = isInstalled
  ? "there is no home directory to hold the cache folder; name one with --cache-dir"
  : "a bundle has no cache folder of its own; name one with cacheDir";

function platformFolder(): string | undefined {
  try {
    // Loaded here, as it throws on loading for a user who has no home directory.
    const envPaths = dependency<typeof import("env-paths")>("env-paths").default;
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
  const folder = isInstalled ? platformFolder() : undefined;
  // An empty HOME gives a relative path, which would leave a cache wherever the command is run.
  return folder && isAbsolute(folder) ? folder : undefined;
}
