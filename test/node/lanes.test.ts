import { expect, test, vi } from "vitest";
import { Engine } from "../../src/engine/engine.js";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import { nodeHost } from "../../src/node/host.js";
import { Lanes } from "../../src/node/lanes.js";
import { reference } from "../support/data.js";

const AT_ONCE = { positions: 2, ms: 0, leastMedianMs: 0, mostMedianMs: Number.POSITIVE_INFINITY };

test.skipIf(nodeHost.cores < 2)("lanes answer quick positions, and give back one that they cannot settle", async () => {
  const lanes = new Lanes({ cache: false, workers: 2, memory: "2G" }, AT_ONCE);
  // The lanes' engines are in other threads, and have their own copy of the class.
  const { calls: searchedAlone } = vi.spyOn(Engine.prototype, "run").mock;
  const lines = (game, time?) => lanes.run({ call: "findLines", ...stateInPlay(makeGame(game, "relay")) }, { time });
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
    expect(searchedAlone.length).toBe(2);

    const [large] = await Promise.all([lines({ pits: 12, seeds: 12 }, 0.05), ...rows.map(agrees)]);
    expect(large).toMatchObject({ complete: false, max: { bound: 282 } });
    expect(searchedAlone.length).toBeGreaterThan(2);
  } finally {
    await lanes.close();
  }
});
