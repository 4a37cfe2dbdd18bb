// This package's folder, found the same way from the sources, once installed, and from an application's bundle.

import { createRequire } from "node:module";
import { dirname, join } from "node:path";

function findRoot(): string | undefined {
  try {
    // A bundle in CommonJS has no `import.meta`.
    return dirname(createRequire(import.meta.url ?? __filename).resolve("mancala-solve/package.json"));
  } catch {
    return undefined;
  }
}

const root = findRoot();

/** False in a bundle that runs without the package beside it. */
export const isInstalled = root !== undefined;

export function packageFile(...parts: string[]): string {
  if (root === undefined) throw new Error("this needs the package mancala-solve to be installed beside the bundle");
  return join(root, ...parts);
}

/** Loads one of this package's dependencies on demand. That holds the event loop for less time than `import`. */
export function dependency<Module>(name: string): Module {
  return createRequire(packageFile("package.json"))(name);
}
