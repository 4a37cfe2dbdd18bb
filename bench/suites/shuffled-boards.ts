// How soon a phone player hears who wins, and what it costs to settle that before the margin.

import assert from "node:assert/strict";
import { Engine } from "../../src/engine/engine.js";
import type { AnalysisAnswer } from "../../src/engine/request.js";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import { sum } from "../../src/game/position.js";
import type { Variant } from "../../src/game/rules.js";
import { nodeHost } from "../../src/node/host.js";
import { command, race, type Settings, timed } from "../measure.js";
import { type Section, seconds, times } from "../report.js";
import { PHONE_GAMES, shuffledBoards } from "../shuffled.js";

export async function outcomes({ long }: Settings): Promise<Section> {
  const boards = shuffledBoards(long ? 100 : 5);
  const rows = [];
  for (const [name, { variant }] of Object.entries(PHONE_GAMES)) {
    const runs = [];
    for (const board of boards) {
      runs.push(
        await timed(() => command<AnalysisAnswer>(`analyze --outcome --exact --variant ${variant} --position`, board)),
      );
    }
    assert(runs.every(({ result }) => result.outcome !== null));
    const sorted = runs.map((run) => run.seconds).sort((a, b) => a - b);
    const at = (share: number): string => seconds(sorted[Math.ceil(share * sorted.length) - 1] ?? 0);
    const drawn = runs.filter(({ result }) => result.outcome === "draw").length;
    rows.push([name, at(0.5), at(0.9), at(1), String(sorted.filter((time) => time < 1).length), String(drawn)]);
  }
  return {
    title: "Who wins a shuffled board",
    method: `\`analyze --outcome\` as a whole process from nothing, on ${boards.length} boards with 1 to 7 seeds in a pit and 24 in a row. A draw needs the proof of the exact value.`,
    head: ["Game", "Median", "Nine in ten", "Worst", "Under 1 s", "Drawn"],
    rows,
  };
}

async function proveBest(variant: Variant, position: string, outcomeFirst: boolean): Promise<AnalysisAnswer<unknown>> {
  const engine = new Engine(nodeHost, {}, { outcomeFirst });
  const state = stateInPlay(makeGame({ position }, variant));
  return engine.run({ call: "analyze", ...state, best: true }, { time: Infinity }).finally(() => engine.close());
}

export async function priceOfOutcomeFirst(): Promise<Section> {
  const rows = [];
  for (const [name, { variant, proofs }] of Object.entries(PHONE_GAMES)) {
    const pairs = [];
    for (const board of shuffledBoards(proofs)) {
      const pair = await race(
        1,
        () => proveBest(variant, board, false),
        () => proveBest(variant, board, true),
      );
      assert.equal(pair[0].result.value, pair[1].result.value);
      pairs.push(pair);
    }
    const [direct, first] = [sum(pairs.map((pair) => pair[0].seconds)), sum(pairs.map((pair) => pair[1].seconds))];
    rows.push([name, String(proofs), seconds(direct), seconds(first), times(first / direct)]);
  }
  return {
    title: "What the outcome adds to the full proof",
    method: "The best move and its value on the first of those boards, from nothing, in this process.",
    head: ["Game", "Boards", "Straight for the margin", "Outcome first", "Time"],
    rows,
  };
}
