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

/**
 * The least limit that a controller sets on the process's control group or any above it. Node 20 does not look at the CPU
 * quota or at parent groups. `files` hold the limit under version 1 and under version 2, and then any divisor.
 */
function minLimit(root: string, controller: string, files: { v1: string[]; v2: string[] }): number {
  const groups = readOrEmpty(root, "proc/self/cgroup").matchAll(
    new RegExp(`^\\d+:(|(?:.*,)?${controller}(?:,.*)?):(.*)$`, "gm"),
  );
  const limits = [...groups].flatMap(([, controllers, path = ""]) =>
    path.split("/").map((_, depth, parts) => {
      // Version 2 names no controller.
      const folder = join(root, "sys/fs/cgroup", controllers ? controller : "", ...parts.slice(0, depth + 1));
      const [limit, divisor = 1] = files[controllers ? "v1" : "v2"].flatMap((file) =>
        readOrEmpty(folder, file).trim().split(" "),
      );
      return Number(limit) / Number(divisor);
    }),
  );
  return Math.min(...limits.filter((limit) => limit > 0));
}

export function machineLimits(root = "/"): { cores: number; memory: number } {
  const cores = minLimit(root, "cpu", { v1: ["cpu.cfs_quota_us", "cpu.cfs_period_us"], v2: ["cpu.max"] });
  const memory = minLimit(root, "memory", { v1: ["memory.limit_in_bytes"], v2: ["memory.max"] });
  return { cores: Math.min(availableParallelism(), Math.ceil(cores)), memory: Math.min(totalmem(), memory) };
}

/** The longest that a timer can be set for. */
export const MAX_TIMER_MS = 2 ** 31 - 1;
