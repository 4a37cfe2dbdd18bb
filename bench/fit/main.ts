// Rewrites the files of networks/. An argument such as "single" or "order-" fits only the sets whose name contains it.

import { writeFileSync } from "node:fs";
import { LINEAR_WEIGHTS } from "#embedded";
import { familyOf, orderFamilyOf, orderNetworkOf } from "../../src/engine/search/evaluation.js";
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

const GAMES = [[VARIANTS.standard, VARIANTS["empty-capture"]], [VARIANTS.mangala], [VARIANTS.avalanche]] as const;
for (const ruleSets of GAMES) {
  const name = orderNetworkOf(ruleSets[0], NETWORK_PITS);
  if (name.includes(only)) writeFileSync(`networks/${name}.bin`, await fitNetworks(ruleSets));
}
