// What the published pages have in common.

import { availableParallelism, cpus } from "node:os";

export function describeMachine(): string {
  return `${availableParallelism()} cores, ${cpus()[0]?.model.trim()}, ${process.platform}, Node ${process.version}`;
}

export function markdownTable(head: string[], rows: string[][]): string {
  return [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}
