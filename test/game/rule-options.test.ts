import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { Engine } from "../../src/engine/engine.js";
import { TableFiles } from "../../src/files/table-files.js";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import { RULE_NAMES, valuesOf } from "../../src/game/rules.js";
import { analyze, findLines, replay } from "../../src/index.js";
import { formatAddress, readAddress } from "../../src/web/address.js";
import { everyRules } from "../support/arbitraries.js";
import { allLines, maxOf, shortestOf, tiesOf } from "../support/brute-force.js";
import { scratch } from "../support/cli.js";
import { reference } from "../support/data.js";
import { checkedHost } from "../support/hosts.js";
import { minimax } from "../support/minimax.js";
import { engineWithoutTable, shortenSlices, startThreads, wasSearched } from "../support/search.js";

const searcher = engineWithoutTable();

const [onTurnGames, onTurnPositions] = [true, false].map((isGame) =>
  reference("on-turn").filter((row) => "moves" in row === isGame),
);

test.each(onTurnGames)("the game of $source ends on a player's turn", ({ after, source: _, ...game }) => {
  expect(replay(game)).toMatchObject({ position: after, over: true });
});

test.each([...reference("more-rules"), ...onTurnPositions])(
  "$variant $position",
  async ({ values, shortest, max, after, ...options }) => {
    // The library looks many of these up.
    const searched = await searcher.run({ call: "analyze", ...stateInPlay(makeGame(options, "standard")) });
    expect(wasSearched(searched)).toBe(true);
    for (const { moves } of [await analyze({ ...options, cache: false }), searched])
      expect(values.map((_, at) => moves.find(({ pit }) => pit === at + 1)?.value ?? null)).toEqual(values);
    expect(await findLines({ ...options, cache: false })).toMatchObject({ complete: true, shortest, max });
    expect(after?.map((board, at) => board && replay({ ...options, moves: [at + 1] }).position)).toEqual(after);
  },
);

test("every combination of options, by search alone", async () => {
  const solver = new Engine(checkedHost, { workers: 1, memory: "8M" }, { growsTable: false, smallProofNodes: 0 });
  expect(everyRules).toHaveLength(RULE_NAMES.reduce((all, name) => all * valuesOf(name).length, 1));
  for (const rules of everyRules) {
    const state = stateInPlay(makeGame({ rules, position: "3,2,1/2/1,0,3/1" }, "standard"));
    const { valueOfMove } = minimax(rules);
    const answer = await solver.run({ call: "analyze", ...state });
    expect(wasSearched(answer)).toBe(true);
    expect(answer.moves.map(({ value }) => value)).toEqual([1, 2, 3].map((pit) => valueOfMove(state, pit)));
    const lines = allLines(state);
    expect(await solver.run({ call: "findLines", ...state })).toMatchObject({
      shortest: shortestOf(lines),
      max: maxOf(lines),
    });
  }
});

test("only the first 1,000 of more ties are listed, on any number of threads", async () => {
  const position = "0,0,0,9,8,7,6,4,0,3,2,1/0/1,1,1,1,1,1,1,1,1,1,1,1/0";
  const state = stateInPlay(makeGame({ position, sowing: "single", capture: "none" }, "relay"));
  const lines = allLines(state, 200_000);
  shortenSlices(16);
  for (const workers of [1, 3]) {
    const solver = new Engine(
      checkedHost,
      { workers, memory: "16M" },
      { soloMs: 0, smallTree: 0, ticketLevelNodes: 6 },
    );
    const query = { find: "shortest", target: 8, all: true };
    if (workers > 1) await startThreads(solver);
    const { shortest, complete, stats } = await solver
      .run({ call: "findLines", ...state, ...query })
      .finally(() => solver.close());
    expect(stats.workers).toBe(workers);
    expect(shortest).toMatchObject(tiesOf(lines, shortestOf(lines, 8)));
    expect([shortest.ties.length, shortest.tiesComplete, complete]).toEqual([1000, false, true]);
  }
});

test("a rule set that leaves out emptyRow has its variant's", () => {
  const { emptyRow, ...rules } = replay({ variant: "congklak" }).rules;
  expect([rules.variant, emptyRow]).toEqual(["sungka", "pass"]);
  expect(replay({ rules }).rules.emptyRow).toBe("pass");
  expect(replay({ rules: { variant: "sungka" } }).rules.emptyRow).toBe("pass");
});

test("every rule set's stored layer is listed as its own, and is not another's", async () => {
  const folder = scratch();
  const files = new TableFiles(folder);
  for (const rules of everyRules)
    await files.save({ rules, pits: 15, seeds: 120 }, new Uint8Array(8), () => false, true);
  const stored = await files.list();
  expect(readdirSync(folder)).toHaveLength(everyRules.length);
  expect(stored.map(({ rules }) => rules)).toEqual(expect.arrayContaining(everyRules));
  for (const layer of stored) expect(await files.verify(layer)).toBe(true);
});

test("the page's address spells the option as the flag does", () => {
  expect(formatAddress(readAddress("variant=standard&empty-row=pass"))).toContain("&empty-row=pass&");
});
