import { expect, test } from "vitest";
import { UNLIMITED } from "../../../src/engine/store/line.js";
import { instantiate } from "../../../src/engine/wasm/task.js";
import { VARIANTS } from "../../../src/game/rules.js";
import { nodeHost } from "../../../src/node/host.js";
import { kernelLoader } from "../../../src/tools/bare-kernel.js";
import { checkedHost } from "../../support/hosts.js";

const load = (host, rules = VARIANTS.standard) => kernelLoader("8M", host)(rules, 6);
const kernel = await load(nodeHost);

test("a thread that joins writes nothing to the memory", async () => {
  const reserved = () => Buffer.from(kernel.arena.bytes.slice(0, kernel.RESERVED));
  kernel.arena.bytes.fill(0xaa, 0, kernel.RESERVED);
  const before = reserved();
  await instantiate(kernel.image);
  expect(reserved().equals(before)).toBe(true);
});

test("a rule that the kernel has no code for is refused, not played as another", async () => {
  await expect(load(nodeHost, { ...VARIANTS.standard, leftovers: "shared" })).rejects.toThrow(/LEFTOVERS_SHARED/);
});

test("a walker has a level for every depth and score", () => {
  expect(kernel.LEVELS).toBeGreaterThan(UNLIMITED);
});

test("the build with assertions has them", async () => {
  const checked = await load(checkedHost);
  expect(() => checked.numberPositions(255)).toThrow(WebAssembly.RuntimeError);
});
