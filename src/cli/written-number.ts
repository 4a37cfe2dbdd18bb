/** A number of a JSON file that JavaScript would write in another way, such as an id of 19 digits or 1.50. */
export class WrittenNumber {
  constructor(readonly text: string) {}

  toJSON(): number {
    return Number(this.text);
  }
}

/** As `JSON.stringify`, but such numbers are as they were written, and a map is an object with its keys in order. */
export function exactJson(value: unknown): string {
  if (value instanceof WrittenNumber) return value.text;
  if (Array.isArray(value)) return `[${value.map(exactJson)}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return `{${entries.map(([key, member]) => `${JSON.stringify(key)}:${exactJson(member)}`)}}`;
}

/** A carried cell as text. */
export function cellText(cell: unknown): string {
  return typeof cell === "string" ? cell : exactJson(cell);
}
