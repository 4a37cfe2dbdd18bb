import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { budgetFor, MIB } from "../../src/engine/wasm/resources.js";
import { cpuQuota } from "../../src/node/machine.js";
import { scratch, start } from "../support/cli.js";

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
  const root = scratch();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  expect(cpuQuota(root)).toBe(cores);
});

test("the defaults fit what the process is allowed, and threads never swamp the cores", () => {
  expect(budgetFor({}, { cores: 3, memory: 512 * MIB })).toEqual({ threads: 3, bytes: 320 * MIB });
  expect(budgetFor({}, { cores: 2, memory: 8192 * MIB })).toEqual({ threads: 2, bytes: 1024 * MIB });
  expect(budgetFor({ workers: 256, memory: "4G" }, { cores: 8, memory: 8192 * MIB }).threads).toBe(16);
});

test("memory stays flat over calls whose options all differ", async () => {
  const script = `import { analyze, buildTables, findLines } from "mancala-solve";
    for (let call = 0; call < 24; call++) {
      const options = { memory: 64 + call + "M", workers: 1, onNote() {}, cache: false };
      await buildTables({ ...options, seeds: 15 });
      await analyze({ ...options, seeds: 2 });
      await findLines({ ...options, find: "nothing" }).catch(() => {});
    }
    console.log(process.resourceUsage().maxRSS / 1024);`;
  const { stdout, stderr } = await start(process.execPath, ["--input-type=module", "-e", script]).ended;
  expect([stderr, Number(stdout) > 0, Number(stdout) < 220]).toEqual(["", true, true]);
});
