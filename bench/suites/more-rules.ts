import assert from "node:assert/strict";
import { Engine } from "../../src/engine/engine.js";
import type { TableAnswer } from "../../src/engine/request.js";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import type { Variant } from "../../src/game/rules.js";
import { analyze } from "../../src/index.js";
import { nodeHost } from "../../src/node/host.js";
import { againstPlain } from "../match.js";
import { race, type Settings } from "../measure.js";
import { PlainAlphaBeta } from "../plain-alpha-beta.js";
import { millions, type Section, seconds, times } from "../report.js";

const TABLE_SEEDS = 20;

async function tableRates(): Promise<Section> {
  const build = (variant: Variant) => async (): Promise<TableAnswer> => {
    const solver = new Engine(nodeHost);
    return solver
      .run({ call: "buildTable", ...stateInPlay(makeGame({}, variant)), seeds: TABLE_SEEDS })
      .finally(() => solver.close());
  };
  const runs = await race(3, build("standard"), build("mangala"));
  return {
    title: "Endgame tables",
    method: `To ${TABLE_SEEDS} seeds on 6 pits, in this process. Best of three.`,
    head: ["Variant", "Time", "Positions a second", "Against Kalah's time"],
    rows: runs.map(({ seconds: time, result }) => [
      result.rules.variant,
      seconds(time),
      millions(result.bytes / time),
      times(time / runs[0].seconds),
    ]),
  };
}

/** A rival that played some other game would be easy to beat. */
async function checkRival(): Promise<void> {
  const state = stateInPlay(makeGame({ pits: 4, seeds: 2 }, "mangala"));
  const { value } = await analyze({ ...state, cache: false });
  assert.equal(new PlainAlphaBeta(state).choose(Number.POSITIVE_INFINITY).value, value);
}

export async function* moreRules(settings: Settings): AsyncGenerator<Section> {
  yield await tableRates();
  await checkRival();
  yield await againstPlain({ "mangala 6 × 4": { variant: "mangala" } }, settings.long ? 200 : 10);
}
