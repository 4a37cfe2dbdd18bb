import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Engine } from "../../../src/engine/engine.js";
import { nodeOf } from "../../../src/engine/store/bounds.js";
import { makeGame, stateInPlay, withMove } from "../../../src/game/game.js";
import { keepsTurn, playLine } from "../../../src/game/move.js";
import { leadOf, legalPits } from "../../../src/game/position.js";
import { seededRandom } from "../../../src/game/random.js";
import { analyze } from "../../../src/index.js";
import { nodeHost } from "../../../src/node/host.js";
import { chooseMove } from "../../../src/opponent/choose-move.js";
import { NEUTRAL } from "../../../src/text/narration.js";
import { describeDecided } from "../../../src/text/values.js";
import { ordinary, runs, states } from "../../support/arbitraries.js";
import { storageOf } from "../../support/jobs.js";
import { minimax } from "../../support/minimax.js";

const stateFor = (options) => stateInPlay(makeGame(options, "standard"));

test.each([
  ["by search", { growsTable: false, smallProofNodes: 0 }, (share) => share > 0.9],
  ["with the endgame table", {}, (share) => share < 0.6],
])("the turn is whole, and keeps the value or the outcome, %s", async (_name, tuning, fitsShareSearched) => {
  const engine = new Engine(nodeHost, { workers: 1, memory: "32M" }, tuning);
  const seen = { cases: 0, searched: 0, long: 0 };
  const keeps = async (state, query) => {
    const { valueOfMove } = minimax(state.rules);
    const value = Math.max(...legalPits(state).map((pit) => valueOfMove(state, pit)));
    const answer = await engine.run({ call: "analyze", ...state, ...query });
    const turn = playLine(state.rules, state, answer.turn);
    expect([turn[0].pit, turn.map(keepsTurn)]).toEqual([answer.best, turn.map((move) => move !== turn.at(-1))]);
    const kept = valueOfMove(turn.at(-2) ?? state, turn.at(-1).pit);
    expect([answer.lower <= value, value <= answer.upper]).toEqual([true, true]);
    if (!query.outcome && !query.depth) expect(answer.proven).toBe(true);
    if (answer.proven) expect(kept + 0).toBe(value + 0);
    if (answer.outcome) expect(Math.sign(kept) + 0).toBe(Math.sign(value) + 0);
    seen.cases++;
    seen.searched += Number(answer.stats.nodes > 0);
    seen.long += Number(turn.length > 1);
  };
  const queries = fc.constantFrom({}, { best: true }, { outcome: true }, { depth: 2 });
  await fc.assert(fc.asyncProperty(states({ pits: [3, 4], seeds: ordinary, most: 14 }), queries, keeps), runs(150));
  expect(seen.searched / seen.cases).toSatisfy(fitsShareSearched);
  expect(seen.long).toBeGreaterThan(20);
});

test("bounds that meet are a proven value, even where only the outcome was asked for", async () => {
  const answer = await analyze({ seeds: 3, moves: [6], outcome: true, cache: false });
  expect(answer).toMatchObject({ lower: 0, upper: 0, proven: true });
  expect(answer).not.toHaveProperty("depth");
});

test("a move that reaches the upper bound is best, whatever the estimates of earlier pits are", async () => {
  const state = stateFor({ pits: 8, seeds: 8 });
  const leaf = { kind: "leaf", position: nodeOf(state.position, "south").key, lower: -40, upper: -40, pit: 8 };
  const engine = new Engine({ ...nodeHost, storage: storageOf([leaf]) }, { workers: 1, memory: "32M" });
  const answer = await engine.run({ call: "analyze", ...state }, { time: 0.1 });
  expect(answer).toMatchObject({ best: 8, turn: [8], value: -40, proven: true, complete: false });
});

test("a long proof settles who wins in under half the nodes that going straight for the margin takes", async () => {
  const nodesToOutcome = async (quickProofNodes) => {
    // The clock counts its own readings, so that progress is reported at the same nodes on any machine.
    let ms = 0;
    const clock = vi.spyOn(performance, "now").mockImplementation(() => (ms += 5));
    const stop = new AbortController();
    const limits = { time: Infinity, signal: stop.signal, onProgress: ({ soFar }) => soFar.outcome && stop.abort() };
    const engine = new Engine(nodeHost, { workers: 1, memory: "64M" }, { quickProofNodes });
    const { outcome, stats } = await engine.run({ call: "analyze", ...stateFor({ seeds: 4 }), best: true }, limits);
    clock.mockRestore();
    expect(outcome).toBe("win");
    return stats.nodes;
  };
  expect(await nodesToOutcome(0)).toBeLessThan((await nodesToOutcome(Infinity)) / 2);
});

test("a turn that wins outright is a proven floor, far beyond the two-player search", async () => {
  const answer = await analyze({ variant: "dakon", outcome: true, cache: false, time: 20 });
  const last = playLine(answer.rules, answer, answer.turn).at(-1);
  expect(answer).toMatchObject({ outcome: "win", complete: true });
  expect([last.score > 90, answer.lower > 80]).toEqual([true, true]);
});

test("perfect plays such a turn out, move by move", async () => {
  const engine = new Engine(nodeHost, { memory: "256M" });
  let game = makeGame({}, "dakon");
  do game = withMove(game, (await chooseMove(engine, stateInPlay(game), "perfect", seededRandom(1))).pit);
  while (keepsTurn(game.moves.at(-1)));
  // Near the end it may bank less than it could, where that wins by more.
  const reply = await engine.run({ call: "analyze", ...stateInPlay(game), best: true });
  await engine.close();
  expect(game.moves.at(-1).score).toBeGreaterThan(80);
  expect(reply.upper).toBeLessThanOrEqual(-94);
});

test.each([
  ["win", "win", /^Move 2 decided the game/],
  [null, "win", /^Move 2 decided the game/],
  ["win", null, /^After move 2 the game was a proven win for North, and stayed so\. .*not proven/],
])("a move is said to decide a game only against a proven outcome: %s, %s", (outcome, before, words) => {
  const answer = { outcome, moves: [{ outcome: before }, { outcome: "win" }], decided: { after: 2, winner: "north" } };
  expect(describeDecided(answer, NEUTRAL)).toMatch(words);
});

test("a review whose first look proves the value, but not the lowest best pit, goes on", async () => {
  const state = stateFor({ position: "1,1,1,0,0,2/21/1,0,0,0,0,1/20" });
  const { valueOfMove } = minimax(state.rules);
  const value = Math.max(...legalPits(state).map((pit) => valueOfMove(state, pit)));
  const [lowest, played] = legalPits(state).filter((pit) => valueOfMove(state, pit) === value);
  expect(played).toBeDefined();
  // The journal proves the value by the pit that was played, and the first look has no time to try any other.
  const gain = value - leadOf(state.position, "south");
  const leaf = { kind: "leaf", position: nodeOf(state.position, "south").key, lower: gain, upper: gain, pit: played };
  const host = { ...nodeHost, storage: storageOf([leaf]) };
  const engine = new Engine(host, { workers: 1, memory: "16M" }, { firstRoundSeconds: Number.MIN_VALUE });
  const review = await engine.run({ call: "review", ...state, moves: [played] });
  expect(review).toMatchObject({ complete: true, moves: [{ best: lowest, loss: 0 }] });
});
