import { readFileSync } from "node:fs";
import { nodeHost } from "../../src/node/host.js";

const compiled = {};

/** Runs the kernel that is built with its assertions. */
export const checkedHost = {
  ...nodeHost,
  async compile(width) {
    compiled[width] ??= new WebAssembly.Module(
      readFileSync(new URL(`../../dist/checked/${width}.wasm`, import.meta.url)),
    );
    return compiled[width];
  },
};

export const BUILDS = [
  ["as shipped", nodeHost],
  ["with assertions", checkedHost],
];
