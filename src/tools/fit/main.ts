// Rewrites the files of networks/. An argument such as "value-single" or "order-" fits only the sets whose name contains it.

import { writeFileSync } from "node:fs";
import { LINEAR_WEIGHTS } from "#embedded";
import { familyOf, orderFamilyOf } from "../../engine/search/evaluation.js";
import { NETWORK_KINDS, networkName } from "../../engine/search/networks.js";
import { type Rules, valuesOf } from "../../game/rules.js";
import { fitCostNetwork } from "./cost-network.js";
import { TRAINED_GAMES } from "./games.js";
import { fitOrder } from "./linear-order.js";
import { BOARDS, fitValues } from "./linear-values.js";
import { fitOrderNetworks } from "./order-networks.js";
import { fitValueNetwork } from "./value-network.js";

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

const TRAINERS = { value: fitValueNetwork, order: fitOrderNetworks, cost: fitCostNetwork };
for (const game of TRAINED_GAMES) {
  for (const kind of NETWORK_KINDS) {
    const [name, rounds] = [networkName(kind, game.ruleSets[0], game.pits), game.rounds[kind]];
    if (rounds && name.includes(only)) writeFileSync(`networks/${name}.bin`, await TRAINERS[kind](game, rounds));
  }
}
