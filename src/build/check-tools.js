// Plain JavaScript, as it runs where tsx may be missing.

import { existsSync } from "node:fs";

const platform = `${process.platform}-${process.arch}`;
const NEEDED = {
  dev: ["tsx", "assemblyscript"],
  optional: [`@esbuild/${platform}`, `@typescript/typescript-${platform}`],
};

for (const [kind, names] of Object.entries(NEEDED)) {
  const missing = names.find((name) => !existsSync(`node_modules/${name}`));
  if (!missing) continue;
  const fix = `run npm ci and npm pack here, and install the tarball with --omit=${kind}`;
  console.error(
    `mancala-solve: a clone has to be built, and that needs ${missing}, which --omit=${kind} leaves out; ${fix}`,
  );
  process.exit(1);
}
