import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const root = dirname(createRequire(import.meta.url).resolve("#package/package.json"));

/** A file of this package, found the same way from the sources, from the bundle and once installed. */
export function packageFile(...parts: string[]): string {
  return join(root, ...parts);
}
