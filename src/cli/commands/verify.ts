import type { Command } from "commander";
import type { Verification } from "../../node/verify.js";
import { counted, withCommas } from "../../text/narration.js";
import { EXIT, interruptibly } from "../exit.js";
import { addFlags, cacheFlags, examples, type Flags, jsonFlag, numberFlag, resourceFlags } from "../flags.js";
import { print, warn, wrap } from "../output.js";
import { StatusLine } from "../status-line.js";

function tell({ steps, leaves, searched, holds, fault }: Verification): string {
  if (fault) return `Line ${fault.line} does not hold: ${fault.reason}.`;
  const again = `${withCommas(searched)} of its ${withCommas(leaves)} leaves were searched again`;
  if (!holds) return `Interrupted. Nothing wrong was found so far: ${again}.`;
  return `${searched < leaves ? "All that was checked holds" : "The journal holds"}: ${counted(steps, "step")} followed from the rules, and ${again}.`;
}

function verify(journal: string, flags: Flags & { sample?: number }): Promise<void> {
  return interruptibly(async (signal) => {
    const { verifyJournal } = await import("../../node/verify.js");
    const status = new StatusLine<Verification>(({ searched }) => `${searched} searched`);
    const options = { ...flags, journal, signal, onNote: warn, onProgress: status.onProgress };
    const result = await verifyJournal(options).finally(() => status.erase());
    print(flags.json ? JSON.stringify(result) : wrap(tell(result)));
    return result.holds ? EXIT.proven : EXIT.failure;
  });
}

export function defineVerify(command: Command): void {
  const own = [numberFlag("--sample <n>", "search only this many leaves again, at random (default: all)"), jsonFlag()];
  addFlags(command, own, resourceFlags(), cacheFlags())
    .description("check a journal's steps, and search its leaves again")
    .argument("<path>", "a journal, or a book")
    .addHelpText("after", examples("verify proof.jsonl", "verify proof.jsonl --sample 100"))
    .action(verify);
}
