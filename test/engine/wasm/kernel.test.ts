import { afterEach, expect, test } from "vitest";
import { UNLIMITED } from "../../../src/engine/turn/walk.js";
import { checkExports } from "../../../src/engine/wasm/kernel-exports.js";
import { RuntimeLoader } from "../../../src/engine/wasm/runtime.js";
import { DESCRIPTORS } from "../../../src/game/descriptors.js";
import { VARIANTS } from "../../../src/game/rules.js";
import { nodeHost } from "../../../src/node/host.js";
import { checkedHost } from "../../support/hosts.js";

const load = (host) => new RuntimeLoader(host, { workers: 1, memory: "8M" }).load(VARIANTS.standard, 6);
const { kernel } = await load(nodeHost);
const { exports } = new WebAssembly.Instance(kernel.image.module, { env: { memory: kernel.image.memory } });

afterEach(() => {
  delete DESCRIPTORS.leftovers.shared;
});

test("a build that lacks a constant, or whose function takes other arguments, is refused", () => {
  expect(checkExports(exports).BOARD).toBe(16);
  expect(() => checkExports({ ...exports, EXACT: undefined })).toThrow(/EXACT differs/);
  expect(() => checkExports({ ...exports, setRules: exports.setStart })).toThrow(/setRules differs/);
});

test("a rule that the kernel has no code for is refused, not played as another", async () => {
  DESCRIPTORS.leftovers.shared = {};
  await expect(load(nodeHost)).rejects.toThrow(/LEFTOVERS_SHARED/);
});

test("a walker has a level for every depth and score", () => {
  expect(kernel.LEVELS).toBeGreaterThan(UNLIMITED);
});

test("the build with assertions has them", async () => {
  const checked = (await load(checkedHost)).kernel;
  expect(() => checked.numberPositions(255)).toThrow(WebAssembly.RuntimeError);
});
