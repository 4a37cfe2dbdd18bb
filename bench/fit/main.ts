// Rewrites weights.ts and networks.ts in src/engine/minimax. An argument such as "single" or "network" fits only the sets
// whose name contains it.

import { writeFileSync } from "node:fs";
import { familyOf, networkFamilyOf } from "../../src/engine/minimax/evaluation.js";
import { NETWORKS } from "../../src/engine/minimax/networks.js";
import { WEIGHTS } from "../../src/engine/minimax/weights.js";
import { type Leftovers, RULE_OPTIONS, type Rules, type Sowing, VARIANTS } from "../../src/game/rules.js";
import { fitNetworks, NETWORK_PITS } from "./networks.js";
import { fitOrder } from "./order.js";
import { BOARDS, fitValues } from "./values.js";

function typicalRules(sowing: Sowing, leftovers: Leftovers): Rules {
  const capture = sowing === "single" ? "both" : leftovers === "owner" ? "opposite" : "none";
  return { variant: "standard", sowing, capture, leftovers };
}

const [only = ""] = process.argv.slice(2);
const fitted = { ...WEIGHTS };
for (const sowing of RULE_OPTIONS.sowing) {
  for (const rules of RULE_OPTIONS.leftovers.map((leftovers) => typicalRules(sowing, leftovers))) {
    for (const board of BOARDS) {
      const family = familyOf(rules, board.pits);
      if (family.includes(only)) fitted[family] = await fitValues(rules, board);
    }
  }
  const order = `${sowing} order`;
  if (order.includes(only)) fitted[order] = await fitOrder(typicalRules(sowing, "owner"), fitted);
}

const source = `// Written by \`npm run fit\`, in the order of FEATURES.

import type { Weights } from "./evaluation.js";

export const WEIGHTS: Record<string, Weights> = ${JSON.stringify(fitted, null, 2)};
`;
writeFileSync("src/engine/minimax/weights.ts", source);

const trained = { ...NETWORKS };
for (const ruleSets of [[VARIANTS.standard, VARIANTS["empty-capture"]]] as const) {
  const family = networkFamilyOf(ruleSets[0], NETWORK_PITS);
  if (`network ${family}`.includes(only)) trained[family] = await fitNetworks(ruleSets);
}
writeFileSync(
  "src/engine/minimax/networks.ts",
  `// Written by \`npm run fit\`. src/kernel/minimax/network.ts gives the layout.

export const NETWORKS: Record<string, string> = ${JSON.stringify(trained, null, 2)};
`,
);
