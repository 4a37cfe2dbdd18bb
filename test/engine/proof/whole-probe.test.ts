import { expect, test } from "vitest";
import { Engine } from "../../../src/engine/engine.js";
import { NO_BUDGET } from "../../../src/engine/proof/turn-jobs.js";
import { VARIANTS } from "../../../src/game/rules.js";
import { nodeHost } from "../../../src/node/host.js";

test.each([
  [2, { lower: 2 }],
  [3, { upper: 2 }],
])(
  "a probe of Kalah(6,3) for %i that may not come back split is split inside, and gives one leaf",
  async (beta, bound) => {
    const engine = new Engine(nodeHost, { workers: 1, memory: "32M" }, { jobNodes: 300_000 });
    const job = {
      kind: "probe",
      rules: VARIANTS.standard,
      position: "3,3,3,3,3,3/0/3,3,3,3,3,3/0",
      beta,
      budget: NO_BUDGET,
    };
    const { report, stats } = await engine.run({ call: "job", job });
    expect(report.records).toMatchObject([{ kind: "leaf", position: job.position, ...bound }]);
    expect(stats.jobs).toBeGreaterThan(1);
  },
);
