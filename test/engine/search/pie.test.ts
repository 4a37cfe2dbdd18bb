import fc from "fast-check";
import { expect, test } from "vitest";
import { playLine, playMove } from "../../../src/game/move.js";
import { legalChoices, rowAfter } from "../../../src/game/pie.js";
import { leadOf } from "../../../src/game/position.js";
import { outcomeOf } from "../../../src/game/value.js";
import { analyze, chooseMove, findLines, legalMoves, playMove as play, replay, review } from "../../../src/index.js";
import { ordinary, runs, states } from "../../support/arbitraries.js";
import { reference } from "../../support/data.js";
import { minimax } from "../../support/minimax.js";
import { engineWithoutTable, shareOf, wasSearched } from "../../support/search.js";

test.each(reference("pie"))("$variant $pits × $seeds under --pie $pie", async ({ values, ...options }) => {
  const answer = await analyze({ ...options, workers: 1 });
  expect(answer.moves.map(({ value }) => value)).toEqual(values);
  const value = Math.max(...values);
  expect(answer).toMatchObject({ value, best: values.indexOf(value) + 1, complete: true, pie: options.pie });
});

/** For the person who decides, by trying every choice until the rule is past. */
function worthOf(rules, plain, state, pit) {
  if (!state.pie) return plain.valueOfMove(state, pit);
  const move = playMove(rules, state, pit);
  const own = rowAfter(state.toMove, [move]);
  if (move.toMove === null) return leadOf(move.position, own);
  const best = Math.max(...legalChoices(move).map((next) => worthOf(rules, plain, move, next)));
  return (move.toMove === own ? best : -best) + 0;
}

test.each([
  ["as tuned", {}],
  ["past the shortlist", { shortlist: { kept: 0, walked: 2, shortMoves: 1 } }],
])(
  "under any rules, each way of asking agrees with minimax, and the line plays out to the value: %s",
  async (_name, tuning) => {
    const engine = engineWithoutTable(tuning);
    const answers = [];
    const anyPie = fc.constantFrom("turn", "move", "now");
    const property = fc.asyncProperty(
      states({ pits: [2, 4], seeds: ordinary, most: 14 }),
      anyPie,
      async (board, pie) => {
        const state = { ...board, pie };
        const plain = minimax(state.rules);
        const choices = legalChoices(state);
        const values = choices.map((pit) => worthOf(state.rules, plain, state, pit) + 0);
        const value = Math.max(...values);
        const ask = (query) => engine.run({ call: "analyze", ...state, ...query });
        const all = await ask({});
        answers.push(all);
        expect([...all.moves, ...(all.swap ? [all.swap] : [])].map((move) => move.value + 0)).toEqual(values);
        for (const answer of [all, await ask({ best: true })]) {
          expect(answer).toMatchObject({ value, proven: true, complete: true, best: choices[values.indexOf(value)] });
          const line = playLine(
            state.rules,
            state,
            answer.line.map(({ pit }) => pit),
          );
          expect([line.at(-1).toMove, leadOf(line.at(-1).position, rowAfter(state.toMove, line))]).toEqual([
            null,
            value,
          ]);
        }
        const { outcome, best } = await ask({ outcome: true });
        expect(outcome).toBe(outcomeOf({ lower: value, upper: value }));
        expect(Math.sign(values[choices.indexOf(best)])).toBe(Math.sign(value));
        expect((await ask({ depth: 2 })).complete).toBe(true);
      },
    );
    await fc.assert(property, runs(150));
    expect(shareOf(answers, wasSearched)).toBeGreaterThan(0.5);
  },
);

const GAME = { variant: "kalah", pits: 3, seeds: 3, pie: "move" };

test("a swap leaves the board and the row to move, and answers can be passed back", async () => {
  const open = play(GAME, 1);
  expect([open.pie, open.toMove, legalMoves(open)]).toEqual(["now", "north", [1, 2, 3, "swap"]]);
  const swapped = play(open, "swap");
  expect([swapped.pie, swapped.toMove, swapped.position]).toEqual([undefined, "north", open.position]);
  expect(replay({ ...GAME, moves: "1, SWAP, 1" }).steps.map(({ player }) => player)).toEqual([
    "south",
    "north",
    "north",
  ]);
  const answer = await analyze(open);
  expect(await analyze({ ...answer })).toMatchObject({ swap: answer.swap, moves: answer.moves });
});

test("the computer swaps when that is better, and a review blames the person, not the row", async () => {
  const [good, bad] = ["3", "1"].map((moves) => ({
    variant: "kalah",
    pie: "turn",
    moves: moves === "3" ? "3,6" : moves,
  }));
  for (const level of ["perfect", "cunning"]) {
    expect((await chooseMove({ ...good, level })).pit).toBe("swap");
    expect((await chooseMove({ ...bad, level })).pit).not.toBe("swap");
  }
  const { moves, summary, decided } = await review({ ...bad, moves: "1,swap" });
  expect(moves.map(({ value, loss }) => [value, loss])).toEqual([
    [-14, 14],
    [-14, 28],
  ]);
  expect([summary.north.loss, summary.south.loss, decided]).toEqual([14, 28, { after: 2, winner: "north" }]);
});

test.each([
  [{ moves: "1,swap,1" }, /no swap is open; the moves are legal under --pie turn or --pie move$/],
  [{ moves: "3,swap", pie: "turn" }, /legal under --pie move$/],
  [{ moves: "1,swap,swap", pie: "turn" }, /no swap is open$/],
  [{ moves: reference("on-turn")[0].moves }, /already over; the moves are legal under --empty-row on-turn/],
])("%j is refused, with the flag that allows it", (options, message) => {
  expect(() => replay({ variant: "kalah", ...options })).toThrow(message);
});

test("what the rule has no meaning for is refused", async () => {
  await expect(findLines({ pie: "turn" })).rejects.toMatchObject({ code: "option" });
});

test.each(["dakon", "sungka"])(
  "%s has too many first turns to list, and still gets an estimate and a move",
  async (variant) => {
    const options = { variant, pie: "turn", time: 0.3, memory: "16M", workers: 1, cache: false };
    const answer = await analyze(options);
    const steps = replay({ variant, pie: "turn", moves: answer.turn }).steps;
    expect([answer.complete, answer.moves.length, steps.at(-1).pie === "turn"]).toEqual([false, 7, false]);
    expect(legalMoves({ variant })).toContain((await chooseMove({ ...options, level: "hard" })).pit);
  },
);
