import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import { budgetFor, MIB } from "../../src/engine/wasm/resources.js";
import { machineLimits } from "../../src/node/machine.js";
import { scratch, start } from "../support/cli.js";

vi.mock("node:os", async (original) => ({ ...(await original()), availableParallelism: () => 64 }));

test.each([
  ["version 2", { "proc/self/cgroup": "0::/\n", "sys/fs/cgroup/cpu.max": "150000 100000\n" }, 1.5],
  ["no limit", { "proc/self/cgroup": "0::/\n", "sys/fs/cgroup/cpu.max": "max 100000\n" }, Number.POSITIVE_INFINITY],
  [
    "a limit on a parent",
    {
      "proc/self/cgroup": "0::/a/b\n",
      "sys/fs/cgroup/a/cpu.max": "200000 100000",
      "sys/fs/cgroup/a/b/cpu.max": "400000 100000",
    },
    2,
  ],
  [
    "version 1, seen from inside a container",
    {
      "proc/self/cgroup": "3:cpuset:/docker/x\n2:cpu,cpuacct:/docker/x\n",
      "sys/fs/cgroup/cpu/cpu.cfs_quota_us": "300000\n",
      "sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000\n",
    },
    3,
  ],
  ["no control groups", {}, Number.POSITIVE_INFINITY],
])("the CPU quota: %s", (_name, files, cores) => {
  expect(limitsUnder(files).cores).toBe(Math.min(64, Math.ceil(cores)));
});

test.each([
  [
    "a limit on a parent",
    {
      "proc/self/cgroup": "0::/a/b\n",
      "sys/fs/cgroup/a/memory.max": "300000000\n",
      "sys/fs/cgroup/a/b/memory.max": "max\n",
    },
  ],
  [
    "version 1's hard limit",
    {
      "proc/self/cgroup": "4:memory:/x\n",
      "sys/fs/cgroup/memory/memory.limit_in_bytes": "300000000\n",
      "sys/fs/cgroup/memory/memory.soft_limit_in_bytes": "1000000\n",
    },
  ],
])("the memory: %s", (_name, files) => {
  expect(limitsUnder(files).memory).toBe(300_000_000);
});

function limitsUnder(files) {
  const root = scratch();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return machineLimits(root);
}

test("the defaults fit what the process is allowed, and threads never swamp the cores", () => {
  expect(budgetFor({}, { cores: 3, memory: 512 * MIB })).toEqual({ threads: 3, bytes: 320 * MIB });
  expect(budgetFor({}, { cores: 2, memory: 8192 * MIB })).toEqual({ threads: 2, bytes: 1024 * MIB });
  expect(budgetFor({ workers: 256, memory: "4G" }, { cores: 8, memory: 8192 * MIB }).threads).toBe(16);
});

test("memory stays flat over calls whose options all differ", async () => {
  const script = `import { analyze, buildTables, findLines } from "mancala-solve";
    for (let call = 0; call < 24; call++) {
      const options = { memory: 64 + call + "M", workers: 1, onNote() {} };
      await buildTables({ ...options, seeds: 15 });
      await analyze({ ...options, seeds: 2, cache: false });
      await findLines({ ...options, find: "nothing" }).catch(() => {});
    }
    console.log(process.resourceUsage().maxRSS / 1024);`;
  const { stdout, stderr } = await start(process.execPath, ["--input-type=module", "-e", script]).ended;
  expect([stderr, Number(stdout) > 0, Number(stdout) < 220]).toEqual(["", true, true]);
});

test("plain calls that overlap share one cap", async () => {
  const script = `import { analyze } from "mancala-solve";
    const ask = () => analyze({ seeds: 5, variant: "mangala", time: 1.5, memory: "128M", workers: 1, cache: false });
    const answers = await Promise.all([ask(), ask(), ask(), ask()]);
    console.log(JSON.stringify([answers.every(({ depth }) => depth > 2), process.resourceUsage().maxRSS / 1024]));`;
  const { stdout } = await start(process.execPath, ["--input-type=module", "-e", script]).ended;
  expect(JSON.parse(stdout)).toEqual([true, expect.toSatisfy((megabytes) => megabytes < 128 + 150)]);
});
