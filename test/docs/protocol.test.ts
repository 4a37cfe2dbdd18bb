import { once } from "node:events";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { startCli } from "../support/cli.js";
import { readPage } from "../support/manual.js";

test("the protocol's exchange is what the referee says", async () => {
  const { child, printed } = startCli("match --port 0 --no-cache");
  onTestFinished(() => child.kill());
  const socket = connect(Number(/:(\d+)\./.exec(await printed(/:\d+\./))[1]), "127.0.0.1");
  onTestFinished(() => socket.destroy());
  await once(socket, "connect");
  const heard = createInterface(socket)[Symbol.asyncIterator]();
  const exchange = [...readPage("docs/engines.md").matchAll(/^(server|client): (.*)$/gm)];
  expect(exchange.length).toBeGreaterThan(5);
  for (const [, who, line] of exchange) {
    if (who === "client") socket.write(`${line}\r\n`);
    else expect((await heard.next()).value).toBe(line);
  }
});
