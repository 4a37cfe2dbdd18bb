import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { Engine } from "../../src/engine/engine.js";
import type { AnalysisAnswer, TableAnswer } from "../../src/engine/request.js";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import type { Variant } from "../../src/game/rules.js";
import { analyze } from "../../src/index.js";
import { nodeHost } from "../../src/node/host.js";
import { packageFile } from "../../src/node/package-files.js";
import { signed } from "../../src/text/values.js";
import { againstPlain } from "../match.js";
import { command, inScratchFolder, race, type Settings, timed } from "../measure.js";
import { PlainAlphaBeta } from "../plain-alpha-beta.js";
import { millions, type Section, seconds, times } from "../report.js";

const TABLE_SEEDS = 20;
/** Each start's flags, by the name of its journal. */
const STARTS = { "mangala-6x4": "--variant mangala", "kalah-6x4-finisher": "--variant standard --leftovers finisher" };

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

async function solvedStarts({ save }: Settings, folder: string): Promise<Section> {
  const rows = [];
  for (const [name, flags] of Object.entries(STARTS)) {
    const journal = join(folder, name);
    const run = await timed(() => command<AnalysisAnswer>(`analyze ${flags} --exact --memory 4G --journal`, journal));
    const { complete, value, best, moves = [], stats } = run.result;
    assert(complete);
    if (save) copyFileSync(journal, packageFile("results", `${name}.jsonl`));
    const values = moves.map((move) => signed(move.value)).join(", ");
    const proof = [seconds(run.seconds), millions(stats.nodes), `[${name}.jsonl](${name}.jsonl)`];
    rows.push([`\`${flags}\``, signed(value), String(best), values, ...proof]);
  }
  return {
    title: "Solved starts",
    method:
      "6 pits with 4 seeds each: `analyze --exact --no-cache --memory 4G` as a whole process, once. `verify` checks a journal.",
    head: ["Rules", "Value", "Best pit", "Pits 1 to 6", "Time", "Nodes", "Journal"],
    rows,
  };
}

export async function* moreRules(settings: Settings): AsyncGenerator<Section> {
  yield await tableRates();
  await checkRival();
  yield await againstPlain({ "mangala 6 × 4": { variant: "mangala" } }, settings.long ? 200 : 10);
  if (settings.long) yield await inScratchFolder((folder) => solvedStarts(settings, folder));
}
