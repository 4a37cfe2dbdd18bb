import { once } from "node:events";
import type { AddressInfo, Server } from "node:net";
import { InputError } from "../game/errors.js";

export const LOOPBACK = "127.0.0.1";
export const ANY_PORT = 0;

const FAILURES: Record<string, string> = { EADDRINUSE: "is in use", EACCES: "needs more permission" };

/** Returns the port. */
export async function listen(server: Server, port: number, host = LOOPBACK): Promise<number> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (code === "EADDRNOTAVAIL") throw new InputError("option", `${host} is not an address of this computer`);
    const reason = FAILURES[code];
    throw reason ? new InputError("option", `port ${port} ${reason}; choose another with --port`) : error;
  }
  return (server.address() as AddressInfo).port;
}
