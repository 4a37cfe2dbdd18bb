import type { Browser, Page } from "playwright-core";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import { type Random, seededRandom } from "../../src/game/random.js";
import { packageFile } from "../../src/node/package-files.js";
import { beginnersChoice } from "../../src/opponent/choose-move.js";
import { launch, pageBytes, serveFolder } from "../../test/support/browser.js";
import { type Settings, timed } from "../measure.js";
import { type Section, seconds, whole } from "../report.js";

const LOADS = 5;
const AIM_SECONDS = 2;
const FOLDER = packageFile("dist", "web");
const PHONE = { viewport: { width: 360, height: 740 }, reducedMotion: "reduce" } as const;

async function untilText(tab: Page, selector: string, pattern: RegExp): Promise<void> {
  const shows = ([selector = "", source = ""]: string[]): boolean =>
    new RegExp(source).test(document.querySelector(selector)?.textContent ?? "");
  await tab.waitForFunction(shows, [selector, pattern.source], { timeout: 0 });
}

async function loading(browser: Browser, url: string): Promise<Section> {
  const kilobytes = (ofBooks: boolean): string => `${whole(pageBytes(packageFile("dist"), { ofBooks }) / 1000)} KB`;
  const slowest = async (address: string, selector: string, pattern: RegExp): Promise<string> => {
    const times: number[] = [];
    for (let load = 0; load < LOADS; load++) {
      const tab = await browser.newPage(PHONE);
      const show = (): Promise<void> =>
        tab.goto(`${url}#${address}`, { waitUntil: "commit" }).then(() => untilText(tab, selector, pattern));
      times.push((await timed(show)).seconds);
      await tab.close();
    }
    return seconds(Math.max(...times));
  };
  return {
    title: "Loading",
    method: `Headless Chromium ${browser.version()} over the loopback address, with an empty cache. Slowest of ${LOADS} loads.`,
    head: ["Measure", "Result"],
    rows: [
      ["every file of the page but the books, gzipped", kilobytes(false)],
      ["the books, gzipped", kilobytes(true)],
      ["from navigation to both 6 × 4 lines", await slowest("", "#max-result", /^44 seeds, 26 moves/)],
      [
        "from navigation to Kalah's six values, proven",
        await slowest("variant=kalah&view=moves", "#detail", /^✓ Proven/),
      ],
    ],
  };
}

/** The wait for a proven best move at each of one's own moves. */
async function advisedGame(tab: Page, random: Random): Promise<number[]> {
  const waits: number[] = [];
  const moves: number[] = [];
  const first = (await tab.locator(".owner.south.to-move").count()) > 0 ? "south" : "north";
  while ((await tab.locator(".to-move").count()) > 0) {
    const state = stateInPlay(makeGame({ toMove: first, moves }, "standard"));
    let pit = Number(beginnersChoice(state, random).pit);
    if (state.toMove === "south") {
      waits.push((await timed(() => untilText(tab, "#detail", /^✓|stopped/))).seconds);
      pit = Number(/\d+/.exec(await tab.locator("#headline").innerText()));
    }
    await tab
      .locator(`.pit.${state.toMove} button`)
      .nth(pit - 1)
      .press("Enter");
    moves.push(pit);
  }
  return waits;
}

async function advisedGames(browser: Browser, url: string, games: number): Promise<Section> {
  const tab = await browser.newPage(PHONE);
  const waits: number[][] = [];
  for (let game = 0; game < games; game++) {
    await tab.goto("about:blank");
    await tab.goto(`${url}#variant=kalah&to-move=${game % 2 === 0 ? "south" : "north"}&view=moves`);
    await tab.locator(".board").waitFor();
    waits.push(await advisedGame(tab, seededRandom(game)));
  }
  await tab.close();
  const all = waits.flat().sort((a, b) => a - b);
  const row = (name: string, times: number[], each: string): string[] => [
    name,
    `${times.filter((time) => time < AIM_SECONDS).length} of ${times.length}`,
    each,
  ];
  const at = (share: number): string => seconds(all[Math.floor(share * (all.length - 1))] ?? 0);
  return {
    title: "The wait for a proven best move",
    method: `${games} games of Kalah on the Moves tab, on one thread, taking the advice against the easy level, which answers at once. The sides take turns to start. Each game is a new visit, and the first has no stored tables.`,
    head: ["Game", `Under ${AIM_SECONDS} s`, "Seconds at each move"],
    rows: [
      ...waits.map((times, game) => row(String(game + 1), times, times.map((time) => time.toFixed(1)).join(" "))),
      row("all", all, `half within ${at(0.5)}, nine in ten within ${at(0.9)}, all within ${at(1)}`),
    ],
  };
}

export async function* page({ long }: Settings): AsyncGenerator<Section> {
  const [host, browser] = await Promise.all([serveFolder(FOLDER), launch()]);
  try {
    yield await loading(browser, host.url);
    yield await advisedGames(browser, host.url, long ? 10 : 2);
  } finally {
    await browser.close();
    host.stop();
  }
}
