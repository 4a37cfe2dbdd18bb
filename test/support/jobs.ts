import { setImmediate } from "node:timers/promises";
import { Engine } from "../../src/engine/engine.js";
import { Journal } from "../../src/engine/store/journal.js";
import { Verifier } from "../../src/engine/store/verify.js";
import { checked } from "../../src/files/schemas.js";
import { seededRandom } from "../../src/game/random.js";
import { nodeHost } from "../../src/node/host.js";
import { ENVELOPE, RESULTS } from "../../src/queue/protocol.js";
import { checkedHost } from "./hosts.js";

const overTheWire = (schema, data) => checked(schema, JSON.parse(JSON.stringify(data)), (fault) => new Error(fault));

/** A queue whose workers have tables of their own, take their jobs at random and report in any order. */
export function unrulyWorkers(workers, tuning) {
  const random = seededRandom(workers);
  const engines = [nodeHost, checkedHost].map((host) => new Engine(host, { workers: 1, memory: "12M" }, tuning));
  const waiting = [];
  let isWorking = false;
  async function work() {
    if (isWorking) return;
    isWorking = true;
    for (await setImmediate(); waiting.length > 0; await setImmediate()) {
      const [take] = waiting.splice(Math.floor(random() * waiting.length), 1);
      await take(engines[Math.floor(random() * engines.length)]);
    }
    isWorking = false;
  }
  const run = (request, { signal }) =>
    new Promise((resolve, reject) => {
      const answerOn = async (engine) => {
        signal?.throwIfAborted();
        const { requests } = overTheWire(ENVELOPE, { coordinator: "test", requests: [request] });
        return overTheWire(RESULTS, [{ answer: await engine.run(requests[0]) }])[0].answer;
      };
      waiting.push((engine) => answerOn(engine).then(resolve, reject));
      void work();
    });
  return { workers, run, async close() {} };
}

/** A storage whose journal starts with `records`, and adds to them. */
export function storageOf(records) {
  const journalFor = async () => new Journal([...records], (news) => records.push(...news));
  return { hasNamedJournal: true, journalFor, bookFor: async () => undefined };
}

const checker = new Engine(nodeHost, { workers: 1, memory: "64M" });

export async function faultBySearch(rules, record) {
  return (await checker.run({ call: "checkLeaf", rules, record, expectedNodes: 0 })).fault;
}

export async function faultsIn(rules, records) {
  const verifier = new Verifier(rules, records);
  const faults = [];
  for (const record of records) faults.push(verifier.checkByRules(record) ?? (await faultBySearch(rules, record)));
  return faults.filter(Boolean);
}
