import { once } from "node:events";
import { isIPv4 } from "node:net";
import { networkInterfaces } from "node:os";
import type { Command } from "commander";
import { InputError, quoted, wholeNumber } from "../../game/errors.js";
import { ANY_PORT, LOOPBACK, listen } from "../../node/listen.js";
import { packageFile } from "../../node/package-files.js";
import { listOf } from "../../text/narration.js";
import { EXIT, interruptibly } from "../exit.js";
import { examples, MAX_PORT, numberFlag } from "../flags.js";
import { print } from "../output.js";

const USUAL_PORT = 8466;

const EVERY_ADDRESS = "0.0.0.0";

function networkAddresses(): string[] {
  const all = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  return all.filter(({ family, internal }) => family === "IPv4" && !internal).map(({ address }) => address);
}

async function web(flags: { port?: number; host?: string | true }): Promise<void> {
  const asked = wholeNumber("port", flags.port ?? USUAL_PORT, ANY_PORT, MAX_PORT);
  const host = flags.host === true ? EVERY_ADDRESS : (flags.host ?? LOOPBACK);
  if (!isIPv4(host))
    throw new InputError("option", `--host takes an address such as 192.168.1.20, or nothing, not ${quoted(host)}`);
  // Loaded on demand, as node:http would slow the start of every other command.
  const { pageServer } = await import("../../node/web-server.js");
  const folder = packageFile("dist", "web");
  const server = pageServer(folder);
  const port = await listen(server, asked, host).catch((error) => {
    if (flags.port === undefined) return listen(server, ANY_PORT, host);
    throw error;
  });
  await interruptibly(async (signal) => {
    print(`The solver is at http://${host === EVERY_ADDRESS ? LOOPBACK : host}:${port}/ until you press Ctrl-C.`);
    if (host === LOOPBACK) print("To open it on a phone on the same network, add --host.");
    if (host === EVERY_ADDRESS) {
      const urls = networkAddresses().map((address) => `http://${address}:${port}/`);
      print(urls.length > 0 ? `On the same network, open ${listOf(urls, "or")}` : "This computer is on no network.");
    }
    print(`To publish it, copy this folder to any static host: ${folder}`);
    await once(signal, "abort");
    server.close().closeAllConnections();
    return EXIT.interrupted;
  });
}

export function defineWeb(command: Command): void {
  command
    .description("serve the web page")
    .addOption(numberFlag("--port <n>", `0 for any (default: ${USUAL_PORT} if it is free)`))
    .option("--host [address]", "serve the local network too, or on this address alone")
    .addHelpText("after", examples("web", "web --host", "web --port 8080"))
    .action(web);
}
