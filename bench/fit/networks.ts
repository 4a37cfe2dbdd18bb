import { SearchTables } from "../../src/engine/search/tables.js";
import { MIB } from "../../src/engine/wasm/resources.js";
import { seededRandom } from "../../src/game/random.js";
import { type RuleValues, sowingOf } from "../../src/game/rules.js";
import { nodeHost } from "../../src/node/host.js";
import { kernelLoader } from "../kernel.js";
import { type Choice, Sampler, TABLE_SEEDS } from "./network-samples.js";
import { control } from "./samples.js";
import { trainNetworks } from "./training.js";

const SAMPLES = 500_000;
export const NETWORK_PITS = 6;

/** Networks for all these rule sets together. The samples are drawn with the networks that the game has now. */
export async function fitNetworks(ruleSets: readonly RuleValues[]): Promise<Int8Array> {
  const random = seededRandom(1);
  const loadKernel = kernelLoader("2G");
  const samples: Choice[][] = [];
  let networks: Int8Array = new Int8Array();
  for (const [index, rules] of ruleSets.entries()) {
    const kernel = await loadKernel(rules, NETWORK_PITS);
    const scratch = kernel.arena.allocate(MIB);
    const tables = await SearchTables.open(kernel, nodeHost.weights);
    await tables.table.growTo(TABLE_SEEDS[sowingOf(rules).relays ? "relay" : "single"].most, control);
    const sampler = new Sampler(tables, random, scratch);
    while (samples.length < (SAMPLES * (index + 1)) / ruleSets.length) samples.push(...sampler.descend());
    if (index === ruleSets.length - 1) networks = trainNetworks(kernel, samples, random);
  }
  return networks;
}
