// Rewrites the files of networks/. An argument such as "value-single" or "order-" fits only the sets whose name contains it.

import { writeFileSync } from "node:fs";
import { LINEAR_WEIGHTS } from "#embedded";
import { familyOf, networkName, orderFamilyOf } from "../../engine/search/evaluation.js";
import { type Rules, VARIANTS, valuesOf } from "../../game/rules.js";
import { fitCostNetwork } from "./cost-network.js";
import { fitOrder } from "./linear-order.js";
import { BOARDS, fitValues } from "./linear-values.js";
import { fitOrderNetworks, ORDER_PITS } from "./order-networks.js";
import { fitValueNetwork, type ValuePlan } from "./value-network.js";

function typicalRules(sowing: Rules["sowing"], ending: Rules["leftovers"] | "pass"): Rules {
  const relayCapture = ({ owner: "opposite", none: "none", finisher: "none", pass: "both" } as const)[ending];
  const capture = ({ single: "both", relay: relayCapture, "leave-one": "even" } as const)[sowing];
  const end = ending === "pass" ? ({ leftovers: "owner", emptyRow: "pass" } as const) : { leftovers: ending };
  return { variant: "standard", sowing, capture, ...end };
}

const [only = ""] = process.argv.slice(2);
const fitted = { ...LINEAR_WEIGHTS };
for (const sowing of valuesOf("sowing")) {
  for (const ending of [...valuesOf("leftovers"), "pass"] as const) {
    for (const board of BOARDS) {
      const rules = typicalRules(sowing, ending);
      const family = familyOf(rules, board.pits);
      if (family.includes(only)) fitted[family] = await fitValues(rules, board);
    }
  }
}
for (const rules of [typicalRules("single", "owner"), typicalRules("relay", "owner")]) {
  if (orderFamilyOf(rules).includes(only)) fitted[orderFamilyOf(rules)] = await fitOrder(rules, fitted);
}

writeFileSync("networks/linear.json", `${JSON.stringify(fitted)}\n`);

const KALAH = [VARIANTS.standard, VARIANTS["empty-capture"]] as const;
for (const ruleSets of [KALAH, [VARIANTS.mangala], [VARIANTS.avalanche]] as const) {
  const name = networkName("order", ruleSets[0], ORDER_PITS);
  if (name.includes(only)) writeFileSync(`networks/${name}.bin`, await fitOrderNetworks(ruleSets));
}

const PHONE_SEEDS = [4, 4, 4, 4, 4, 5, 6, 8];
const VALUE_PLANS: ValuePlan[] = [
  { ruleSets: KALAH, pits: 6, seeds: [4, 4, 5, 6, 6, 6, 8], tableSeeds: 24, rounds: 700 },
  { ruleSets: KALAH, pits: 7, seeds: [4, 5, 6, 7, 7, 7, 8], tableSeeds: 19, rounds: 500 },
  { ruleSets: KALAH, pits: 8, seeds: [4, 6, 8, 8, 8], tableSeeds: 17, rounds: 450 },
  { ruleSets: [VARIANTS.mangala], pits: 6, seeds: PHONE_SEEDS, tableSeeds: 24, rounds: 350 },
  { ruleSets: [VARIANTS.avalanche], pits: 6, seeds: PHONE_SEEDS, tableSeeds: 19, rounds: 300 },
];
for (const plan of VALUE_PLANS) {
  const name = networkName("value", plan.ruleSets[0], plan.pits);
  if (name.includes(only)) writeFileSync(`networks/${name}.bin`, await fitValueNetwork(plan));
}

const costName = networkName("cost", VARIANTS.standard, ORDER_PITS);
if (costName.includes(only)) {
  writeFileSync(`networks/${costName}.bin`, await fitCostNetwork({ tableSeeds: 20, rounds: 8, nodesARound: 4e7 }));
}
