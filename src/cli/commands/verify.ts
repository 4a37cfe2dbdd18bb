import type { Command } from "commander";
import type { Verification } from "../../solvers/verify.js";
import { counted, describeRules, withCommas } from "../../text/narration.js";
import { describeClaim } from "../claims.js";
import { EXIT, interruptibly } from "../exit.js";
import {
  addFlags,
  cacheFlags,
  examples,
  type Flags,
  jsonFlag,
  numberFlag,
  queueFlag,
  resourceFlags,
} from "../flags.js";
import { print, warn, wrap } from "../output.js";
import { StatusLine } from "../status-line.js";

type VerifyFlags = Flags & { sample?: number };

const MAX_CLAIMS_TOLD = 10;

function verdictOf({ steps, leaves, searched, holds }: Verification, flags: VerifyFlags): string {
  const again = `${withCommas(searched)} of its ${withCommas(leaves)} leaves were searched again`;
  const checks = `${counted(steps, "step")} followed from the rules, and ${again}`;
  if (holds)
    return `${searched < leaves ? "A partial check. All that was checked holds" : "The journal holds"}: ${checks}.`;
  const stopped = `A partial check, stopped early. Nothing wrong was found so far: ${checks}.`;
  if (flags.sample !== undefined) return stopped;
  return flags.cache === false
    ? `${stopped} --no-cache keeps nothing: for a check that can go on, give --cache-dir and a new folder in its place.`
    : `${stopped} The same command goes on from here.`;
}

function tell(result: Verification, flags: VerifyFlags): string {
  const { fault, claims, searched, leaves } = result;
  const [first] = claims;
  if (fault || !first) return wrap(`Line ${fault?.line} does not hold: ${fault?.reason}.`);
  const others = claims.slice(1, MAX_CLAIMS_TOLD).map(describeClaim);
  const told = [describeClaim(first)];
  if (others.length > 0) told.push("It also has these, from other questions or from inside that proof:", ...others);
  if (claims.length > MAX_CLAIMS_TOLD) told.push(`--json lists ${withCommas(claims.length - MAX_CLAIMS_TOLD)} more.`);
  const heading = `${searched < leaves ? "If the other leaves hold, it" : "It"} proves, for South to move under ${describeRules(first.rules)}:`;
  return [verdictOf(result, flags), heading, ...told].map((line) => wrap(line)).join("\n");
}

function verify(journal: string, flags: VerifyFlags): Promise<void> {
  return interruptibly(async (signal) => {
    const { verifyJournal } = await import("../../solvers/verify.js");
    const status = new StatusLine<Verification>(({ searched }) => `${searched} searched`);
    const options = { ...flags, journal, signal, onNote: warn, onProgress: status.onProgress };
    const result = await verifyJournal(options).finally(() => status.erase());
    print(flags.json ? JSON.stringify(result) : tell(result, flags));
    return result.holds ? EXIT.proven : result.fault ? EXIT.failure : EXIT.timeRanOut;
  });
}

export function defineVerify(command: Command): void {
  const own = [
    numberFlag("--sample <n>", "search only this many leaves again, at random (default: all)"),
    numberFlag("--time <seconds>", "stop then; it can go on, but not under --no-cache (default: no limit)"),
    jsonFlag(),
  ];
  addFlags(command, own, resourceFlags(), cacheFlags(), [
    queueFlag("hand the leaves to the workers on this Redis server"),
  ])
    .description("check a journal, and say what it proves")
    .argument("<path>", "a journal, or a book")
    .addHelpText("after", examples("verify proof.jsonl", "verify proof.jsonl --sample 100"))
    .action(verify);
}
