import type { Command } from "commander";
import { needingQueue, openEngine } from "../../solvers/engines.js";
import { EXIT, interruptibly } from "../exit.js";
import { addFlags, cacheFlags, examples, type Flags, queueFlag, queueInEnvironment, resourceFlags } from "../flags.js";
import { print, warn } from "../output.js";

function worker(flags: Flags): Promise<void> {
  return interruptibly(async (signal) => {
    const { serveQueue } = await needingQueue(import("../../queue/worker.js"));
    await serveQueue(
      openEngine,
      { ...flags, queue: flags.queue ?? queueInEnvironment(), onNote: warn },
      signal,
      (address) => print(`Taking jobs from ${address} until you press Ctrl-C.`),
    );
    return EXIT.interrupted;
  });
}

export function defineWorker(command: Command): void {
  addFlags(command, [queueFlag("the Redis server to take jobs from")], resourceFlags(), cacheFlags())
    .description("do the jobs of searches that are run with --queue")
    .addHelpText("after", examples("worker --queue redis://localhost:6379 --memory 4G"))
    .action(worker);
}
