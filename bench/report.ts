import { MIB } from "../src/engine/wasm/resources.js";
import { describeMachine, markdownTable } from "../src/tools/report.js";

export interface Section {
  title: string;
  /** How the figures were taken. */
  method: string;
  head: string[];
  rows: string[][];
}

export function markdownReport(title: string, command: string, sections: Section[]): string {
  const parts = sections.map(
    ({ title, method, head, rows }) => `## ${title}\n\n${method}\n\n${markdownTable(head, rows)}`,
  );
  return `# ${title}\n\nMade by \`${command}\` on ${describeMachine()}.\n\n${parts.join("\n\n")}\n`;
}

export const seconds = (value: number): string => `${value.toFixed(value < 10 ? (value < 0.1 ? 3 : 2) : 0)} s`;
export const whole = (value: number): string => Math.round(value).toLocaleString("en-US");
export const times = (ratio: number): string => `${ratio < 100 ? ratio.toFixed(ratio < 3 ? 2 : 1) : whole(ratio)}×`;
export const millions = (value: number): string => `${(value / 1e6).toFixed(1)}M`;
export const megabytes = (bytes: number): string => `${whole(bytes / MIB)} MB`;
