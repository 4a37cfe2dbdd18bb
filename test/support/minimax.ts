import { playMove } from "../../src/game/move.js";
import { leadOf, legalPits, opponentOf, rowOf } from "../../src/game/position.js";

/** Plain minimax on the readable rules, remembering positions but pruning nothing. */
export function minimax(rules) {
  const gains = new Map();
  const valueOfMove = (state, pit) => {
    const move = playMove(rules, state, pit);
    const lead = leadOf(move.position, move.player);
    if (move.toMove === null) return lead;
    return lead + (move.toMove === move.player ? gain(move) : -gain(move));
  };
  const gain = (state) => {
    const { position, toMove } = state;
    const key = `${rowOf(position, toMove)}/${rowOf(position, opponentOf(toMove))}`;
    if (!gains.has(key)) {
      gains.set(key, Math.max(...legalPits(state).map((pit) => valueOfMove(state, pit))) - leadOf(position, toMove));
    }
    return gains.get(key);
  };
  return { gain, valueOfMove };
}

/** Every way to put up to `seeds` in `cells` pits. */
export function* spreads(cells, seeds) {
  if (cells === 0) yield [];
  else for (let n = 0; n <= seeds; n++) for (const rest of spreads(cells - 1, seeds - n)) yield [n, ...rest];
}
