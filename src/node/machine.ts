// The cores and memory that this process may use. In a container they are less than the machine has.

import { readFileSync } from "node:fs";
import { availableParallelism, totalmem } from "node:os";
import { join } from "node:path";

function readOrEmpty(...path: string[]): string {
  try {
    return readFileSync(join(...path), "utf8");
  } catch {
    return "";
  }
}

/** The least CPU quota, in cores, of the process's control group and those above it. Node 20 does not look at it. */
export function cpuQuota(root = "/"): number {
  const memberships = readOrEmpty(root, "proc/self/cgroup").matchAll(/^\d+:(|(?:.*,)?cpu(?:,.*)?):(.*)$/gm);
  const quotas = [...memberships].flatMap(([, controllers = "", path = ""]) =>
    path.split("/").map((_, depth, parts) => {
      const folder = join(root, "sys/fs/cgroup", controllers && "cpu", ...parts.slice(0, depth + 1));
      // Version 2 names no controller, and has the quota and its period in one file.
      const files = controllers === "" ? ["cpu.max"] : ["cpu.cfs_quota_us", "cpu.cfs_period_us"];
      const [quota, period] = files.flatMap((file) => readOrEmpty(folder, file).trim().split(" "));
      return Number(quota) / Number(period);
    }),
  );
  return Math.min(...quotas.filter((quota) => quota > 0));
}

export function machineLimits(): { cores: number; memory: number } {
  return {
    cores: Math.min(availableParallelism(), Math.ceil(cpuQuota())),
    memory: Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY),
  };
}
