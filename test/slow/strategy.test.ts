import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Engine } from "../../src/engine/engine.js";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import { analyze } from "../../src/index.js";
import { nodeHost } from "../../src/node/host.js";
import { measureThumb, scoresOf } from "../../src/tools/results/strategy/make.js";
import { strategyMarkdown } from "../../src/tools/results/strategy/markdown.js";
import { followRules, RULES_OF_THUMB } from "../../src/tools/results/strategy/rules.js";

const stored = (name) => readFileSync(new URL(`../../results/${name}`, import.meta.url), "utf8");
const strategy = JSON.parse(stored("strategy.json"));

test("the page is drawn from its figures", () => {
  expect(stored("strategy.md")).toBe(strategyMarkdown(strategy, JSON.parse(stored("solved.json"))));
});

test("each of the ten answers keeps the value that it is shown with", async () => {
  expect(strategy.answers).toHaveLength(10);
  for (const { first, turn, value } of strategy.answers) {
    const after = await analyze({ moves: [...first, ...turn], best: true });
    expect([after.toMove, after.proven, after.value + value]).toEqual(["south", true, 0]);
  }
});

test("a start's scores come out the same again", async () => {
  const { scores } = strategy.starts.find(({ pits, seeds }) => pits === 4 && seeds === 6);
  const solver = new Engine(nodeHost, { workers: 1, memory: "64M" });
  expect(await scoresOf(solver, makeGame({ pits: 4, seeds: 6 }, "standard"), "south")).toEqual(scores);
});

test.each([
  ["the extra move nearest the store", "0,0,4,0,2,3/0/1,1,1,1,1,1/0", 5],
  ["the larger capture", "1,0,0,1,0,0/0/1,2,1,1,7,1/0", 1],
  ["the seeds that are about to be captured", "3,0,0,0,0,2/0/0,0,0,0,1,0/0", 1],
])("the rules for the table take %s", (_name, position, pit) => {
  expect(followRules(stateInPlay(makeGame({ position }, "standard")))).toBe(pit);
});

test("a rule of thumb is scored only where it rules out a move", () => {
  const valued = (position, values) => ({
    ...stateInPlay(makeGame({ position }, "standard")),
    value: Math.max(...Object.values(values)),
    moves: Object.entries(values).map(([pit, value]) => ({ pit: +pit, value })),
  });
  const positions = [
    valued("1,1,0,0,0,1/0/1,1,1,1,1,1/0", { 1: 0, 2: 4, 6: 4 }),
    valued("1,0,0,0,0,1/0/1,1,1,1,1,1/0", { 1: 6, 6: 0 }),
    valued("1,1,0,0,0,0/0/1,1,1,1,1,1/0", { 1: 2, 2: 0 }),
  ];
  expect(measureThumb(RULES_OF_THUMB[0], positions)).toMatchObject({
    positions: 2,
    best: 0.5,
    otherBest: 0.75,
    cost: 6,
  });
});
