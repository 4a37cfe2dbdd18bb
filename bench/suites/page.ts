import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { sum } from "../../src/game/position.js";
import { packageFile } from "../../src/node/package-files.js";
import { LOOPBACK, servePage } from "../../src/node/web-server.js";
import { CHROMIUM, launch } from "../../test/support/browser.js";
import { timed } from "../measure.js";
import { type Section, seconds, whole } from "../report.js";

const LOADS = 5;

export async function* page(): AsyncGenerator<Section> {
  assert(CHROMIUM, "this suite needs chromium on the path, or its path in CHROMIUM");
  const folder = packageFile("dist", "web");
  const bytes = sum(readdirSync(folder).map((name) => gzipSync(readFileSync(join(folder, name))).length));
  const [server, browser] = await Promise.all([servePage(folder, 0), launch()]);
  const times: number[] = [];
  try {
    for (let load = 0; load < LOADS; load++) {
      const tab = await browser.newPage({ viewport: { width: 360, height: 740 } });
      const run = await timed(async () => {
        await tab.goto(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`, { waitUntil: "commit" });
        await tab.waitForFunction(() => document.querySelector("#max-result")?.textContent === "44 seeds, 26 moves");
      });
      times.push(run.seconds);
      await tab.close();
    }
  } finally {
    await browser.close();
    server.close();
  }
  yield {
    title: "Loading",
    method: `Headless Chromium ${browser.version()} over the loopback address, with an empty cache. Slowest of ${LOADS} loads.`,
    head: ["Measure", "Result"],
    rows: [
      ["every file of the page, gzipped", `${whole(bytes / 1000)} KB`],
      ["from navigation to both 6 × 4 lines on screen", seconds(Math.max(...times))],
    ],
  };
}
