import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { CLI } from "../measure.js";

async function startUntil(ready: RegExp, program: string, args: string[]): Promise<ChildProcess> {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"] });
  await new Promise((resolve, reject) => {
    child.stdout.on("data", (text) => ready.test(String(text)) && resolve(undefined));
    child.once("error", reject).once("exit", () => reject(new Error(`${program} did not start`)));
  });
  return child;
}

/** Runs `work` beside a Redis on the loopback address and so many one-thread workers, all fresh. */
export async function withWorkers<T>(count: number, flags: string[], work: (url: string) => Promise<T>): Promise<T> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const port = String((probe.address() as AddressInfo).port);
  await once(probe.close(), "close");
  const url = `redis://127.0.0.1:${port}`;
  const server = process.env.REDIS_SERVER ?? "redis-server";
  const children = [await startUntil(/Ready to accept/, server, ["--bind", "127.0.0.1", "--port", port, "--save", ""])];
  try {
    const args = [CLI, "worker", "--queue", url, "--workers", "1", ...flags];
    while (children.length <= count) children.push(await startUntil(/Taking jobs/, process.execPath, args));
    return await work(url);
  } finally {
    for (const child of children.reverse()) await (child.kill() && once(child, "exit"));
  }
}
