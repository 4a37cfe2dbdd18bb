import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { scratch, start } from "./cli.js";

/** The server named by REDIS_SERVER, or the first on the PATH. */
export const REDIS_SERVER =
  process.env.REDIS_SERVER ??
  ["redis-server", "valkey-server"].find((name) => spawnSync(name, ["--version"]).status === 0);

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A server of the test's own on the loopback address, which keeps nothing on disk. */
export async function startRedis(port, ...args) {
  const server = start(REDIS_SERVER, [
    "--bind",
    "127.0.0.1",
    "--port",
    port,
    "--save",
    "",
    "--dir",
    scratch(),
    ...args,
  ]);
  await server.printed(/Ready to accept/);
  return server;
}
