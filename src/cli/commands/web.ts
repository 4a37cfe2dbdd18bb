import { once } from "node:events";
import type { AddressInfo } from "node:net";
import type { Command } from "commander";
import { InputError, wholeNumber } from "../../game/errors.js";
import { packageFile } from "../../node/package-files.js";
import { EXIT, interruptibly } from "../exit.js";
import { examples, numberFlag } from "../flags.js";
import { print } from "../output.js";

const USUAL_PORT = 8466;
const ANY_PORT = 0;
const LISTEN_FAILURES: Record<string, string> = { EADDRINUSE: "is in use", EACCES: "needs more permission" };

async function web(flags: { port?: number }): Promise<void> {
  const port = wholeNumber("port", flags.port ?? USUAL_PORT, ANY_PORT, 65535);
  // Loaded on demand, as node:http would slow the start of every other command.
  const { LOOPBACK, servePage } = await import("../../node/web-server.js");
  const folder = packageFile("dist", "web");
  const server = await servePage(folder, port).catch((error: NodeJS.ErrnoException) => {
    const reason = LISTEN_FAILURES[error.code ?? ""];
    if (reason === undefined) throw error;
    if (flags.port === undefined) return servePage(folder, ANY_PORT);
    throw new InputError("option", `port ${port} ${reason}; choose another with --port`);
  });
  await interruptibly(async (signal) => {
    print(`The solver is at http://${LOOPBACK}:${(server.address() as AddressInfo).port}/ until you press Ctrl-C.`);
    print(`For a phone, copy this folder to any static host: ${folder}`);
    await once(signal, "abort");
    server.close().closeAllConnections();
    return EXIT.interrupted;
  });
}

export function defineWeb(command: Command): void {
  command
    .description("serve the web page on this computer")
    .addOption(numberFlag("--port <n>", `0 for any (default: ${USUAL_PORT} if it is free)`))
    .addHelpText("after", examples("web", "web --port 8080"))
    .action(web);
}
