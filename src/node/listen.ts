import { once } from "node:events";
import type { AddressInfo, Server } from "node:net";
import { InputError } from "../game/errors.js";

export const LOOPBACK = "127.0.0.1";
export const ANY_PORT = 0;

const FAILURES: Record<string, string> = { EADDRINUSE: "is in use", EACCES: "needs more permission" };

/** Listens on the loopback address only, and returns the port. */
export async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const reason = FAILURES[(error as NodeJS.ErrnoException).code ?? ""];
    throw reason ? new InputError("option", `port ${port} ${reason}; choose another with --port`) : error;
  }
  return (server.address() as AddressInfo).port;
}
