import fc from "fast-check";
import { expect, test } from "vitest";
import { claimsOf } from "../../../src/engine/claims.js";
import { Contradiction } from "../../../src/engine/contradiction.js";
import { Engine } from "../../../src/engine/engine.js";
import { Verifier } from "../../../src/engine/store/verify.js";
import { checked, RECORD } from "../../../src/files/schemas.js";
import { makeGame, stateInPlay } from "../../../src/game/game.js";
import { nodeHost } from "../../../src/node/host.js";
import { runs } from "../../support/arbitraries.js";
import { faultBySearch, storageOf } from "../../support/jobs.js";
import { shortenSlices } from "../../support/search.js";

const WHOLE = { growsTable: false, smallProofNodes: 0 };
const IN_PARTS = {
  jobNodes: 1,
  partLevel: 4,
  smallTree: 0,
  ticketLevelNodes: 4,
  backwardShare: 300,
  growsTable: false,
  smallProofNodes: 0,
};
const RELAY = { variant: "relay", pits: 4, seeds: 4 };

/** Every way to change one field of a record a little. */
function changesOf(value, others) {
  if (typeof value === "boolean") return [!value];
  if (typeof value === "number") return [value - 1, value + 1, value - 2, value + 2, 0, 2 * value, 501];
  if (typeof value === "string") return others.filter((other) => other !== value);
  if (value === undefined) return [];
  const isList = Array.isArray(value);
  const inside = Object.keys(value).flatMap((key) =>
    [
      ...changesOf(
        value[key],
        others.map((other) => other?.[key]),
      ),
      ...(isList ? [] : [undefined]),
    ].map((changed) => (isList ? value.with(Number(key), changed) : { ...value, [key]: changed })),
  );
  return isList ? [...value.map((_, length) => value.slice(0, length)), ...inside] : inside;
}

/** As `verify` judges, but searching only the record that was changed. */
async function holds(rules, records, changed) {
  const verifier = new Verifier(rules, records);
  if (records.some((record) => verifier.checkByRules(record) ?? verifier.checkAgainstOthers(record))) return false;
  if (await faultBySearch(rules, changed)) return false;
  try {
    return claimsOf(rules, records).length > 0;
  } catch (error) {
    if (error instanceof Contradiction) return false;
    throw error;
  }
}

function asRead(record) {
  try {
    return checked(RECORD, JSON.parse(JSON.stringify(record)), (fault) => new Error(fault));
  } catch {
    return undefined;
  }
}

test.each([
  ["values", "analyze", { variant: "standard", pits: 4, seeds: 3 }, { ...WHOLE, jobNodes: 600 }],
  ["lines", "findLines", { variant: "relay" }, WHOLE],
  ["lines in parts", "findLines", RELAY, IN_PARTS],
  ["counts in parts", "countTurns", RELAY, IN_PARTS],
])(
  "a journal of %s with any one field changed fails, or still gives the right answer",
  async (_, call, options, tuning) => {
    shortenSlices(16);
    const state = stateInPlay(makeGame(options, "standard"));
    const storage = storageOf([]);
    const engine = new Engine({ ...nodeHost, storage }, { workers: 1, memory: "32M" }, tuning);
    const answerFrom = async (records) => {
      Object.assign(storage, storageOf(records));
      // Of equal main lines, a journal may hold any.
      const { stats, line, turn, ...answer } = await engine.run({ call, ...state });
      return answer;
    };
    const records = [];
    const right = await answerFrom(records);
    const verdicts = { passed: 0, failed: 0 };
    const staysRight = async (which, how) => {
      const index = which % records.length;
      const changes = changesOf(records[index], records);
      const changed = asRead(changes[how % changes.length]);
      fc.pre(changed !== undefined);
      const altered = records.with(index, changed);
      const passes = await holds(state.rules, altered, changed);
      verdicts[passes ? "passed" : "failed"]++;
      if (passes) expect(await answerFrom(altered), JSON.stringify([records[index], changed])).toEqual(right);
    };
    const any = fc.noBias(fc.nat());
    await fc.assert(fc.asyncProperty(any, any, staysRight), runs(120));
    expect(Math.min(verdicts.passed, verdicts.failed)).toBeGreaterThan(5);
  },
);
