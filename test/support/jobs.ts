import { Engine } from "../../src/engine/engine.js";
import { Journal } from "../../src/engine/proof/journal.js";
import { Verifier } from "../../src/engine/proof/verify.js";
import { seededRandom } from "../../src/game/random.js";
import { nodeHost } from "../../src/node/host.js";
import { checked, JOB, REPORT } from "../../src/node/schemas.js";
import { checkedHost } from "./hosts.js";

const overTheWire = (schema, data) => checked(schema, JSON.parse(JSON.stringify(data)), (fault) => new Error(fault));

/** Workers with tables of their own, which take their jobs at random and report in any order. */
export function unrulyWorkers(slots, tuning) {
  const random = seededRandom(slots);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const workers = [nodeHost, checkedHost].map((host) => new Engine(host, { workers: 1, memory: "12M" }, tuning));
  return {
    slots,
    isRemote: true,
    async advance(jobs, { counters }) {
      const job = pick(jobs);
      if (!job) return new Map();
      const report = overTheWire(REPORT, (await pick(workers).run({ call: "job", job: overTheWire(JOB, job) })).report);
      counters.nodes += report.nodes;
      counters.jobs++;
      return new Map([[job, report]]);
    },
  };
}

/** A storage whose journal starts with `records`, and adds to them. */
export function storageOf(records) {
  const journalFor = async () => new Journal([...records], (news) => records.push(...news));
  return { keepsAll: true, journalFor, bookFor: async () => undefined };
}

const checker = new Engine(nodeHost, { workers: 1, memory: "64M" });

export async function faultsIn(rules, records) {
  const verifier = new Verifier(rules, records);
  const search = async (job) => (await checker.run({ call: "job", job })).report.records;
  const faults = [];
  for (const record of records)
    faults.push(verifier.checkByRules(record) ?? (await verifier.checkBySearch(record, search)));
  return faults.filter(Boolean);
}
