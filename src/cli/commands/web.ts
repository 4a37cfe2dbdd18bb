import { once } from "node:events";
import type { Command } from "commander";
import { wholeNumber } from "../../game/errors.js";
import { ANY_PORT, LOOPBACK, listen } from "../../node/listen.js";
import { packageFile } from "../../node/package-files.js";
import { EXIT, interruptibly } from "../exit.js";
import { examples, MAX_PORT, numberFlag } from "../flags.js";
import { print } from "../output.js";

const USUAL_PORT = 8466;

async function web(flags: { port?: number }): Promise<void> {
  const asked = wholeNumber("port", flags.port ?? USUAL_PORT, ANY_PORT, MAX_PORT);
  // Loaded on demand, as node:http would slow the start of every other command.
  const { pageServer } = await import("../../node/web-server.js");
  const folder = packageFile("dist", "web");
  const server = pageServer(folder);
  const port = await listen(server, asked).catch((error) => {
    if (flags.port === undefined) return listen(server, ANY_PORT);
    throw error;
  });
  await interruptibly(async (signal) => {
    print(`The solver is at http://${LOOPBACK}:${port}/ until you press Ctrl-C.`);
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
