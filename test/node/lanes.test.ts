import { expect, test } from "vitest";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import { nodeHost } from "../../src/node/host.js";
import { Lanes } from "../../src/node/lanes.js";
import { openSolver } from "../../src/node/solvers.js";
import { reference } from "../support/data.js";

const AT_ONCE = { positions: 2, ms: 0, leastMedianMs: 0, mostMedianMs: Number.POSITIVE_INFINITY };

test.skipIf(nodeHost.cores < 2)("lanes answer quick positions, and give back one that they cannot settle", async () => {
  const options = { cache: false, workers: 2, memory: "2G" };
  const solver = openSolver(options);
  let searchedAlone = 0;
  const counted = () => {
    searchedAlone++;
    return solver;
  };
  const lanes = new Lanes(counted, options, AT_ONCE);
  const lines = (game, time?) => lanes.searches.findLines(stateInPlay(makeGame(game, "relay")), { time });
  const rows = reference("first-turn").filter(({ choicePoints }) => choicePoints < 1000);
  const agrees = async ({ pits, seeds, capture, shortest, max }) =>
    expect(await lines({ pits, seeds, capture })).toMatchObject({ complete: true, shortest, max });
  try {
    for (const row of rows.slice(0, 2)) await agrees(row);
    expect(lanes.room).toBeGreaterThan(1);
    await Promise.all(rows.map(agrees));
    await expect(lines({ position: "0,0,3,3/0/255,1,1,1/0", variant: "standard" })).rejects.toMatchObject({
      code: "limit",
    });
    expect(searchedAlone).toBe(2);

    const [large] = await Promise.all([lines({ pits: 12, seeds: 12 }, 0.05), ...rows.map(agrees)]);
    expect(large).toMatchObject({ complete: false, max: { bound: 282 } });
    expect(searchedAlone).toBeGreaterThan(2);
  } finally {
    await Promise.all([lanes.close(), solver.close()]);
  }
});
