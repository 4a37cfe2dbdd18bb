import { expect, test } from "vitest";
import { Engine } from "../../src/engine/engine.js";
import { reviewRequest } from "../../src/engine/request.js";
import { makeGame, stateInPlay, stateOf, withMove } from "../../src/game/game.js";
import { keepsTurn, playLine, playMove } from "../../src/game/move.js";
import { legalChoices, rowAfter } from "../../src/game/pie.js";
import { leadOf, legalPits, opponentOf, pitCell, seedsInRow, sum } from "../../src/game/position.js";
import { seededRandom } from "../../src/game/random.js";
import { VARIANTS } from "../../src/game/rules.js";
import { nodeHost } from "../../src/node/host.js";
import { explainMistake } from "../../src/text/mistakes.js";
import { NEUTRAL } from "../../src/text/narration.js";
import { minimax } from "../support/minimax.js";

const solver = new Engine(nodeHost, { workers: 1, memory: "64M" });

async function mistakesOf(options, seed, depth?) {
  const random = seededRandom(seed);
  let game = makeGame(options, "standard");
  while (stateOf(game).toMove) {
    const choices = legalChoices(stateOf(game));
    game = withMove(game, choices[Math.floor(random() * choices.length)]);
  }
  const { moves, complete } = await solver.run(reviewRequest(game, depth));
  expect(complete).toBe(true);
  for (const move of moves) expect(["better" in move, "refutation" in move]).toEqual([move.loss > 0, move.loss > 0]);
  return moves.flatMap((move, index) => (move.loss > 0 ? [{ state: stateInPlay(game, index), move }] : []));
}

const pitsIn = (text) => text.match(/\d+/g).map(Number);
const captured = (line) => sum(line.map((move) => move.captured));
const taken = (line) => captured(line) + sum(line.map((move) => move.banked));
const PITS = "pits? [\\d,]*\\d";
/** A mistake, and the rest of its turn. */
const MOVE = `pit \\d+(?: \\(followed by ${PITS}\\))?`;
const SIDE = "South|North";

/** Checks each statement by playing it out, and strikes it from the text. What is left must say nothing. */
function uncheckedWords({ state, move }, valueOfMove) {
  const { rules, toMove } = state;
  const whole = playLine(rules, state, [move.pit, ...move.refutation.map(({ pit }) => pit)]);
  const played = whole.filter(({ player }) => player === toMove);
  const reply = whole.slice(played.length);
  const better = playLine(rules, state, move.better);
  const is = (line) => (text) => expect(pitsIn(text)).toEqual(line.map(({ pit }) => pit));
  const count = (line, verb, seeds) => expect(+seeds).toBe(verb.startsWith("capt") ? captured(line) : taken(line));
  const maxTaken = (from) =>
    Math.max(
      0,
      ...legalPits(from)
        .map((pit) => playMove(rules, from, pit))
        .map((it) => taken([it]) + (keepsTurn(it) ? maxTaken(it) : 0)),
    );
  const lead = (words) => {
    const [, side, margin = 0] = /^(\w+) wins by (\d+)$/.exec(words) ?? [];
    return 0 + (side?.toLowerCase() === toMove ? +margin : 0 - margin);
  };
  const checks = {
    [`(${MOVE}) leaves (${SIDE})'s pit (\\d+) open`]: (pits, side, pit) => {
      is(played)(pits);
      const cell = pitCell(state.position, side.toLowerCase(), +pit);
      expect([side.toLowerCase(), played.at(-1).position[cell] > 0]).toEqual([toMove, true]);
      expect(reply.find((it) => it.captured > 0).position[cell]).toBe(0);
    },
    [`(${MOVE}) brings (${SIDE})'s pit (\\d+) to (\\d+) seeds?, just enough for an extra move`]: (
      pits,
      side,
      pit,
      seeds,
    ) => {
      is(played)(pits);
      const cell = pitCell(state.position, side.toLowerCase(), +pit);
      expect([played.at(-1).position[cell], state.position[cell] < +seeds]).toEqual([+seeds, true]);
      expect(keepsTurn(playMove(rules, played.at(-1), +pit))).toBe(true);
    },
    [`(${SIDE}) plays (${PITS}) and (captures|banks) (\\d+) seeds?`]: (side, pits, verb, seeds) => {
      expect(side.toLowerCase()).toBe(opponentOf(toMove));
      is(reply)(pits);
      count(reply, verb, seeds);
    },
    [`(${SIDE}) ends the game with (${PITS})`]: (side, pits) => {
      is(reply)(pits);
      expect([reply.at(-1).player, reply.at(-1).toMove]).toEqual([side.toLowerCase(), null]);
    },
    "which ends the game": () => expect(reply.at(-1).toMove).toBeNull(),
    [`(${MOVE}) ends the game`]: (pits) => expect(playLine(rules, state, pitsIn(pits)).at(-1).toMove).toBeNull(),
    [`(${SIDE}) sweeps up the last (\\d+) seeds?`]: (side, seeds) =>
      expect(whole.at(-1).swept[side.toLowerCase()]).toBe(+seeds),
    "(?:(?:most of )?the difference comes later: )?with best play, (.*?) after pit (\\d+), (?:but|and) (.*?) after pit (\\d+)":
      (best, bestPit, other, pit) => {
        const inFull = other.replace(/^by (only )?/, `${best.split(" ")[0]} wins by `);
        expect([lead(best), lead(inFull), +pit]).toEqual([
          valueOfMove(state, +bestPit) + 0,
          valueOfMove(state, +pit) + 0,
          move.pit,
        ]);
      },
    [`after (${PITS}), no reply takes (?:a seed|more than (\\d+) seeds?)`]: (pits, seeds = 0) => {
      is(better)(pits);
      expect([better.at(-1).toMove === toMove, maxTaken(better.at(-1))]).toEqual([false, +seeds]);
    },
    [`(${MOVE}) adds (\\d+) seeds? to (${SIDE})'s row, where (${PITS}) would have added (\\d+|none)`]: (
      pits,
      seeds,
      side,
      others,
      fewer,
    ) => {
      const added = (line) =>
        seedsInRow(playLine(rules, state, pitsIn(line)).at(-1).position, side.toLowerCase()) -
        seedsInRow(state.position, side.toLowerCase());
      expect([added(pits), added(others)]).toEqual([+seeds, +fewer || 0]);
    },
    "threatened to capture (\\d+) seeds": (seeds) => {
      const again = { position: better.at(-1).position, toMove };
      expect(legalPits(again).map((pit) => playMove(rules, again, pit).captured)).toContain(+seeds);
    },
    [`(${PITS}) would have`]: is(better),
    [`after (${MOVE})`]: is(played),
    "earned (?:another move|(\\d+) extra moves)": (moves = 1) => expect(better.filter(keepsTurn)).toHaveLength(+moves),
    "(captured|banked) (\\d+) seeds?": (verb, seeds) => count(better, verb, seeds),
    "in place of (\\d+|none)": (seeds) => expect(+seeds || 0).toBe(taken(played)),
    [`with (\\d+) seeds? for (${SIDE}) to sweep up`]: (seeds, side) =>
      expect(better.at(-1).swept[side.toLowerCase()]).toBe(+seeds),
    "ended the game": () => expect(better.at(-1).toMove).toBeNull(),
    "emptied that pit in time": () => {
      const cell = pitCell(state.position, toMove, +/pit (\d+) open/.exec(text)[1]);
      expect([state.position[cell] > 0, better.at(-1).position[cell]]).toEqual([true, 0]);
    },
    "neither line shows the reason at once: the difference comes later": () =>
      expect(taken(better)).toBeLessThanOrEqual(taken(played) + 1),
  };
  const sentences = explainMistake(state, move, NEUTRAL);
  expect([2, 3]).toContain(sentences.length);
  const text = sentences.join(" ");
  const strike = (rest, [pattern, check]) =>
    rest.replace(new RegExp(pattern, "gi"), (_all, ...groups) => {
      check(...groups.slice(0, -2));
      return "";
    });
  return Object.entries(checks)
    .reduce(strike, text)
    .replace(/\band\b|[\s.,:]/g, "");
}

test.each(Object.keys(VARIANTS))(
  "under %s, a mistake's lines are best play and every statement holds",
  async (variant) => {
    const { valueOfMove } = minimax(makeGame({ variant }, "standard").rules);
    let explained = 0;
    for (let seed = 0; seed < 12; seed++) {
      for (const mistake of await mistakesOf({ variant, pits: 4, seeds: 2 }, seed)) {
        const { state, move } = mistake;
        for (const [pits, value] of [
          [move.better, move.value + move.loss],
          [[move.pit, ...move.refutation.map(({ pit }) => pit)], move.value],
        ]) {
          const line = playLine(state.rules, state, pits);
          const values = line.map(
            ({ player, pit }, at) => (player === state.toMove ? 1 : -1) * valueOfMove(line[at - 1] ?? state, pit) + 0,
          );
          expect([values, keepsTurn(line.at(-1))]).toEqual([line.map(() => value + 0), false]);
        }
        const last = playLine(state.rules, state, [move.pit, ...move.refutation.map(({ pit }) => pit)]).at(-1);
        expect(last.toMove === null ? leadOf(last.position, state.toMove) + 0 : last.player).toBe(
          last.toMove === null ? move.value + 0 : opponentOf(state.toMove),
        );
        expect(uncheckedWords(mistake, valueOfMove)).toBe("");
        explained++;
      }
    }
    expect(explained).toBeGreaterThan(10);
  },
);

test("under the pie rule, the refutation ends with the other person's turn", async () => {
  const mistakes = [];
  for (let seed = 0; seed < 30; seed++)
    mistakes.push(...(await mistakesOf({ pits: 4, seeds: 2, pie: seed % 2 ? "turn" : "move" }, seed)));
  for (const { state, move } of mistakes) {
    const line = playLine(state.rules, state, [move.pit, ...move.refutation.map(({ pit }) => pit)]);
    if (line.at(-1).toMove) expect(line.at(-1).player).not.toBe(rowAfter(state.toMove, line.slice(0, -1)));
  }
  const texts = mistakes.map(({ state, move }) => explainMistake(state, move, NEUTRAL).join(" ")).join("\n");
  expect(texts).toMatch(/North swaps sides/);
  expect(texts).toMatch(/after the swap/);
});

test("an estimate is marked as one, and claims no win", async () => {
  const mistakes = await mistakesOf({ seeds: 5 }, 1, 3);
  expect(mistakes.length).toBeGreaterThan(5);
  for (const { state, move } of mistakes.filter(({ move }) => !move.proven)) {
    const text = explainMistake(state, move, NEUTRAL).join(" ");
    expect(text).toMatch(/by an estimate/i);
    expect(text).not.toMatch(/wins|best play/);
  }
});
