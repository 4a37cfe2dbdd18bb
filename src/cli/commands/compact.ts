import type { Command } from "commander";
import { counted, withCommas } from "../../text/narration.js";
import { examples } from "../flags.js";
import { print, warn } from "../output.js";

async function compact(path: string, copy: string): Promise<void> {
  const { compactJournal } = await import("../../files/compact.js");
  const { before, after } = await compactJournal(path, copy, warn);
  const saving = after < before ? ` in place of ${withCommas(before)}` : ", as none could be spared";
  print(`The copy has ${counted(after, "record")}${saving}.`);
}

export function defineCompact(command: Command): void {
  command
    .description("write a smaller copy of a proof's journal")
    .argument("<path>", "a journal")
    .argument("<copy>", "a file that does not exist yet")
    .addHelpText("after", examples("compact proof.jsonl small.jsonl"))
    .action(compact);
}
