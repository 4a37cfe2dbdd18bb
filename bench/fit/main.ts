// Rewrites src/engine/minimax/weights.ts. An argument such as "single" fits only the sets whose name contains it.

import { writeFileSync } from "node:fs";
import { familyOf } from "../../src/engine/minimax/evaluation.js";
import { WEIGHTS } from "../../src/engine/minimax/weights.js";
import { type Leftovers, RULE_OPTIONS, type Rules, type Sowing } from "../../src/game/rules.js";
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
