import type { Command } from "commander";
import { counted, withCommas } from "../../text/narration.js";
import { examples } from "../flags.js";
import { print, warn } from "../output.js";

async function compact(path: string, copy: string): Promise<void> {
  const { compactJournal } = await import("../../node/compact.js");
  const { before, after } = await compactJournal(path, copy, warn);
  print(`The copy has ${counted(after, "record")} in place of ${withCommas(before)}.`);
}

export function defineCompact(command: Command): void {
  command
    .description("write a smaller copy of a proof's journal")
    .argument("<path>", "a journal")
    .argument("<copy>", "a file that does not exist yet")
    .addHelpText("after", examples("compact proof.jsonl small.jsonl"))
    .action(compact);
}
