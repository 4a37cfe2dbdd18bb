import { describe, expect, test } from "vitest";
import { Engine } from "../../src/engine/engine.js";
import { reviewRequest } from "../../src/engine/request.js";
import { makeGame, stateInPlay, stateOf, withMove } from "../../src/game/game.js";
import { keepsTurn, playLine } from "../../src/game/move.js";
import { legalChoices, rowAfter } from "../../src/game/pie.js";
import { leadOf, opponentOf, sum } from "../../src/game/position.js";
import { seededRandom } from "../../src/game/random.js";
import { VARIANTS } from "../../src/game/rules.js";
import { review } from "../../src/index.js";
import { nodeHost } from "../../src/node/host.js";
import { minimax } from "../support/minimax.js";
import { uncheckedWords } from "../support/statements.js";

const solver = new Engine(nodeHost, { workers: 1, memory: "64M" });
const pitsOf = (moves) => moves.map(({ pit }) => pit);
const GAMES = [
  ...Object.keys(VARIANTS).map((variant) => ({ variant })),
  { leftovers: "finisher" },
  { capture: "opposite", emptyRow: "on-turn" },
];

async function mistakesIn(options, games, depth?) {
  const mistakes = [];
  for (let seed = 0; seed < games; seed++) {
    const random = seededRandom(seed);
    let game = makeGame(options, "standard");
    while (stateOf(game).toMove) {
      const choices = legalChoices(stateOf(game));
      game = withMove(game, choices[Math.floor(random() * choices.length)]);
    }
    const { moves, complete } = await solver.run(reviewRequest(game, depth));
    expect(complete).toBe(true);
    for (const [index, move] of moves.entries()) {
      const isMistake = move.loss > 0;
      const has = ["better", "refutation", "explanation", "mainLines"].map((field) => field in move);
      expect(has).toEqual([isMistake, isMistake, isMistake, isMistake && move.proven]);
      if (isMistake) mistakes.push({ state: stateInPlay(game, index), move });
    }
  }
  expect(mistakes.length).toBeGreaterThan(games);
  return mistakes;
}

test.each(GAMES)("under %j, both main lines are best play, and their breakdown is the loss", async (rules) => {
  const { valueOfMove } = minimax(makeGame(rules, "standard").rules);
  for (const { state, move } of await mistakesIn({ ...rules, pits: 4, seeds: 2 }, 12)) {
    const lineOf = (name) => playLine(state.rules, state, pitsOf(move.mainLines[name]));
    const [better, played] = [lineOf("better"), lineOf("played")];
    const sign = (player) => (player === state.toMove ? 1 : -1);
    for (const [line, value] of [
      [better, move.value + move.loss],
      [played, move.value],
    ]) {
      const values = line.map(({ player, pit }, at) => sign(player) * valueOfMove(line[at - 1] ?? state, pit) + 0);
      expect([values, line.at(-1).toMove]).toEqual([line.map(() => value + 0), null]);
    }
    const part = (seedsOf) => sum(better.map(seedsOf)) - sum(played.map(seedsOf));
    const [sown, captured] = [part((it) => sign(it.player) * it.banked), part((it) => sign(it.player) * it.captured)];
    expect(move.breakdown).toEqual({ sown, captured, leftovers: move.loss - sown - captured });

    const turn = better.slice(0, move.better.length);
    expect([pitsOf(turn), turn.filter((it) => !keepsTurn(it))]).toEqual([move.better, [turn.at(-1)]]);
    expect(move.refutation).toEqual(move.mainLines.played.slice(1, 1 + move.refutation.length));
    const last = played[move.refutation.length];
    expect(last.toMove === null || (last.player === opponentOf(state.toMove) && !keepsTurn(last))).toBe(true);
  }
});

test("every statement holds under every variant, proven or estimated, and every kind of statement is met", async () => {
  const seen = new Set();
  let unseen = [];
  for (const rules of GAMES) {
    const proven = await mistakesIn({ ...rules, pits: 5, seeds: 3 }, 25);
    for (const { state, move } of [...proven, ...(await mistakesIn({ ...rules, pits: 6, seeds: 4 }, 4, 4))]) {
      const context = `${move.explanation} ${JSON.stringify({ state, move })}`;
      const checked = (() => {
        try {
          return uncheckedWords(state, move, seen);
        } catch (error) {
          throw new Error(context, { cause: error });
        }
      })();
      expect(checked.words, context).toBe("");
      unseen = checked.unseen;
    }
  }
  expect(unseen).toEqual([]);
});

describe("an explanation", () => {
  const lastOf = async (moves) => (await review({ moves })).moves.at(-1).explanation;

  test("names running out of seeds", async () => {
    expect(await lastOf("3,6,2,3,2,6,1,4,4")).toMatch(
      /^Pit 4 feeds North 5 seeds.*North runs out of seeds first.* South keeps the \d\d/,
    );
  });

  test("credits the played move with its capture", async () => {
    expect(await lastOf("5,1,1")).toMatch(/^Pit 1 captures 7 seeds, but .* Pit 3 .*earns an extra move/);
    expect(await lastOf("6,2,6,1")).toMatch(/^Pit 1 captures 6 seeds, but /);
  });

  test("does not pass over the reply's capture for a smaller one later", async () => {
    const { moves } = await review({ position: "3,3,0,0,2,2/12/4,1,1,0,6,0/14", toMove: "north", moves: [1] });
    expect(moves[0].explanation).toMatch(/^Pit 1 loses more seeds to captures\. Pit 5 is better/);
  });

  test("of a book move on a large board needs no proof of its main lines", async () => {
    const { moves, complete, stats } = await review({ seeds: 6, moves: [6] });
    expect([complete, moves[0].mainLines, moves[0].better]).toEqual([true, undefined, [1, 3]]);
    expect(stats.nodes).toBeLessThan(100_000);
  });
});

test("under the pie rule, the lines follow the people, and a swap has no breakdown", async () => {
  const mistakes = [];
  for (const pie of ["turn", "move"]) mistakes.push(...(await mistakesIn({ pits: 4, seeds: 2, pie }, 15)));
  for (const { state, move } of mistakes) {
    const line = playLine(state.rules, state, pitsOf([move, ...move.refutation]));
    if (line.at(-1).toMove) expect(line.at(-1).player).not.toBe(rowAfter(state.toMove, line.slice(0, -1)));
    const lines = Object.values(move.mainLines).map((moves) => playLine(state.rules, state, pitsOf(moves)));
    const leads = lines.map((moves) => leadOf(moves.at(-1).position, rowAfter(state.toMove, moves)));
    expect(leads).toEqual([move.value + move.loss, move.value + 0]);
    expect(move.breakdown === undefined).toBe(pitsOf(lines.flat()).includes("swap"));
  }
  const texts = mistakes.map(({ move }) => move.explanation).join("\n");
  expect(texts).toMatch(/the second player swaps sides/);
  expect(texts).toMatch(/after the swap/);
  expect(texts).not.toMatch(/South|North/);
});

test("an estimate is marked as one, and claims no win", async () => {
  for (const { move } of (await mistakesIn({ seeds: 5 }, 1, 3)).filter(({ move }) => !move.proven)) {
    expect(move.explanation).toMatch(/by an estimate/i);
    expect(move.explanation).not.toMatch(/wins|best play|is better:/);
  }
});

test("an estimated turn is given only if it earns about the value quoted for it", async () => {
  let [whole, cut] = [0, 0];
  for (const { state, move } of await mistakesIn({ variant: "dakon", pits: 5, seeds: 4 }, 6, 3)) {
    const last = playLine(state.rules, state, move.better).at(-1);
    if (keepsTurn(last)) cut++;
    if (keepsTurn(last) || move.better.length < 2) continue;
    const after = last.toMove && (await solver.run({ call: "analyze", rules: state.rules, ...last, depth: 1 }));
    const earned = after ? -after.value : leadOf(last.position, state.toMove);
    expect(Math.abs(earned - move.value - move.loss)).toBeLessThanOrEqual(4.01);
    whole++;
  }
  expect(Math.min(whole, cut)).toBeGreaterThan(0);
});
