// Runs docs/engines.md from top to bottom: its scripts are saved, its commands are run, and the output that it shows is compared.

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { CLI, ROOT, scratch, start, startCli } from "../support/cli.js";

const PYTHON =
  process.env.PYTHON ??
  spawnSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" }).stdout?.trim();
const hasPandas =
  process.platform !== "win32" &&
  (process.env.PYTHON || (PYTHON && spawnSync(PYTHON, ["-c", "import pandas"]).status === 0));

/** The training set is made smaller, which is the only change to the page. */
const page = readFileSync(join(ROOT, "docs", "engines.md"), "utf8").replaceAll("200000", "2000");
const blocks = [...page.matchAll(/^```(\w*)\n(.*?)^```/gms)].map(([, language, text]) => ({ language, text }));

test.skipIf(!hasPandas)("every command runs, and prints what is shown", async () => {
  const folder = scratch();
  writeFileSync(join(folder, "mancala-solve"), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`, {
    mode: 0o755,
  });
  writeFileSync(join(folder, "python3"), `#!/bin/sh\nexec "${PYTHON}" "$@"\n`, { mode: 0o755 });
  copyFileSync(join(ROOT, "results", "rules-check.csv"), join(folder, "rules-check.csv"));
  copyFileSync(join(ROOT, "test", "data", "engine.py"), join(folder, "engine.py"));
  let compared = 0;
  for (const [index, { language, text }] of blocks.entries()) {
    if (language === "python") writeFileSync(join(folder, /^# (\w+\.py)/.exec(text)[1]), text);
    if (language !== "sh") continue;
    const path = { PATH: folder + delimiter + process.env.PATH };
    const { status, stdout, stderr } = await start("sh", ["-ec", `cd "${folder}"\n${text}`], path).ended;
    expect([status, stderr], text).toEqual([0, ""]);
    if (blocks[index + 1]?.language !== "") continue;
    const shown = blocks[index + 1].text;
    expect(shown.startsWith("…") ? `…${stdout.slice(1 - shown.length)}` : stdout).toBe(shown);
    compared++;
  }
  expect(compared).toBe(4);
});

test("the protocol's exchange is what the referee says", async () => {
  const { child, printed } = startCli("match --port 0 --no-cache");
  onTestFinished(() => child.kill());
  const socket = connect(Number(/:(\d+)\./.exec(await printed(/:\d+\./))[1]), "127.0.0.1");
  onTestFinished(() => socket.destroy());
  await once(socket, "connect");
  const heard = createInterface(socket)[Symbol.asyncIterator]();
  const exchange = [...page.matchAll(/^(server|client): (.*)$/gm)];
  expect(exchange.length).toBeGreaterThan(5);
  for (const [, who, line] of exchange) {
    if (who === "client") socket.write(`${line}\r\n`);
    else expect((await heard.next()).value).toBe(line);
  }
});
