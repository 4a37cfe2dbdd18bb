// Rewrites weights.ts and networks/ in src/engine/search. An argument such as "single" or "network" fits only the sets
// whose name contains it.

import { writeFileSync } from "node:fs";
import { familyOf, orderFamilyOf } from "../../src/engine/search/evaluation.js";
import { networkFamilyOf } from "../../src/engine/search/networks.js";
import { WEIGHTS } from "../../src/engine/search/weights.js";
import { type Rules, VARIANTS, valuesOf } from "../../src/game/rules.js";
import { fitNetworks, NETWORK_PITS } from "./networks.js";
import { fitOrder } from "./order.js";
import { BOARDS, fitValues } from "./values.js";

function typicalRules(sowing: Rules["sowing"], ending: Rules["leftovers"] | "pass"): Rules {
  const relayCapture = ({ owner: "opposite", none: "none", finisher: "none", pass: "both" } as const)[ending];
  const capture = ({ single: "both", relay: relayCapture, "leave-one": "even" } as const)[sowing];
  const end = ending === "pass" ? ({ leftovers: "owner", emptyRow: "pass" } as const) : { leftovers: ending };
  return { variant: "standard", sowing, capture, ...end };
}

const [only = ""] = process.argv.slice(2);
const fitted = { ...WEIGHTS };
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

const source = `// Written by \`npm run fit\`, in the order of FEATURES.


export const WEIGHTS: Record<string, Weights> = ${JSON.stringify(fitted, null, 2)};
`;
if (!only.startsWith("network")) writeFileSync("src/engine/search/weights.ts", source);

const GAMES = [[VARIANTS.standard, VARIANTS["empty-capture"]], [VARIANTS.mangala], [VARIANTS.avalanche]] as const;
for (const ruleSets of GAMES) {
  const name = `network-${networkFamilyOf(ruleSets[0], NETWORK_PITS)}`;
  if (!name.includes(only)) continue;
  const heading = "// Written by `npm run fit`. src/kernel/search/network.ts gives the layout.";
  writeFileSync(
    `src/engine/search/networks/${name}.ts`,
    `${heading}\n\nexport default "${await fitNetworks(ruleSets)}";\n`,
  );
}
