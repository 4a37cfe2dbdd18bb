// Writes results/strategy.md from the figures of strategy.json.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { drawBoard } from "../../../cli/board.js";
import { makeGame, stateOf } from "../../../game/game.js";
import type { PitOrSwap, Player } from "../../../game/position.js";
import { capitalised, type Voice, withCommas, YOU } from "../../../text/narration.js";
import { describeValue, signed } from "../../../text/values.js";
import { markdownTable } from "../../report.js";
import type { Solved } from "../solved.js";
import { MATCH_GAMES, ORDINARY, SAMPLED_GAMES, type Scores, type Strategy } from "./make.js";
import { RULES_OF_THUMB, TABLE_RULES } from "./rules.js";

const VOICE: Voice = { names: { south: YOU, north: "your opponent" }, firstPit: 1 };
/** A start is called fair if the first player's score is this close to a half, at both levels. */
const FAIR = 0.05;

const percent = (share: number): string => `${Math.round(100 * share)}%`;
const cellsOf = (scores: Scores): string[] => ORDINARY.map((level) => percent(scores[level]));
const isFair = ({ scores }: { scores: Scores }): boolean =>
  ORDINARY.every((level) => Math.abs(Math.round(100 * scores[level]) - 50) <= 100 * FAIR);
const namePits = (pits: readonly PitOrSwap[]): string => `pit ${pits.join(", then ")}`;
const resultOf = (value: number): string => describeValue({ value, proven: true }, "south", VOICE);

/** The board after these moves, with the reader at the bottom. */
function boardAfter(moves: readonly PitOrSwap[], toMove: Player): string {
  const state = stateOf(makeGame({ toMove, moves, numbering: "side" }, "standard"));
  return `\`\`\`\n${stripVTControlCharacters(drawBoard(state, VOICE))}\n\`\`\``;
}

function rulesSection({ scores }: Strategy): string {
  const row = (name: string, { south, north }: Record<Player, Scores>): string[] => [
    name,
    ...ORDINARY.flatMap((level) => [south[level], north[level]].map(percent)),
  ];
  const head = ["Who plays", ...ORDINARY.flatMap((level) => [`First, against ${level}`, `Second, against ${level}`])];
  return `## Rules for the table

Go down the list. When a rule leaves one move, play it. When it leaves several, or does not apply, go on to the next rule.

1. **Know your first turn.** It is [drawn below](#if-you-go-first), for going first and for going second.
${TABLE_RULES.map(({ name, words }, index) => `${index + 2}. **${name}.** ${words}.`).join("\n")}

This is the share of the games that these rules win, with a tie counted as half. **Easy** is a computer player like a beginner, who takes what is on offer and never looks at your reply.
**Medium** does look at your reply, but often misjudges it.

${markdownTable(head, [row("These rules", scores.rules), row("Medium, to compare", scores.medium)])}`;
}

function openingSection({ opening, answers }: Strategy): string {
  const boards = answers.map(
    ({ first, turn, value }) =>
      `**They play ${namePits(first)}. You play ${namePits(turn)}.** With perfect play, ${value === 0 ? "it is " : ""}${resultOf(value)}.\n\n${boardAfter(first, "north")}`,
  );
  const wins = answers.filter(({ value }) => value > 0).length;
  return `## If you go first

**Play ${namePits(opening.turn)}.** If you go on to play perfectly, ${resultOf(opening.value)} or more, whatever your opponent does. This is the board after that turn:

${boardAfter(opening.turn, "south")}

## If you go second

Your opponent has ${answers.length} possible first turns, and ${wins} of them hand you a won game. Each board shows the position after their turn. Their pits count from their own left, which is your right.

${boards.join("\n\n")}`;
}

function thumbsSection({ thumbs, positions }: Strategy): string {
  const rows = thumbs.map((thumb, index) => [
    `**${thumb.name}.** ${RULES_OF_THUMB[index]?.words}`,
    percent(thumb.positions / positions),
    percent(thumb.best),
    percent(thumb.otherBest),
    `${thumb.cost.toFixed(1)} seeds`,
  ]);
  const ranked = thumbs.toSorted((a, b) => b.best - a.best).map(({ name }) => `"${name}"`);
  return `## The usual advice, tested

Each rule was held against the exact value of every move, in ${withCommas(positions)} positions from ordinary games. The cost is how much smaller your final lead gets.

${markdownTable(["Advice", "How often it applies", "It is a best move", "Another move is", "Cost when it is not"], rows)}

The most reliable is ${ranked[0]}, and the least reliable is ${ranked.at(-1)}.`;
}

function fairnessSection({ starts, answers }: Strategy, solved: readonly Solved[]): string {
  const rows = starts.map(({ pits, seeds, scores }) => {
    const cell = solved.find((it) => it.variant === "standard" && it.pits === pits && it.seeds === seeds);
    return [`${pits} × ${seeds}`, cell && cell.lower === cell.upper ? signed(cell.lower) : "?", ...cellsOf(scores)];
  });
  const turns = answers.map(({ first, value, scores }) => [
    capitalised(namePits(first)),
    signed(0 - value),
    ...cellsOf(scores),
  ]);
  const head = ["Perfect play", ...ORDINARY.map((level) => `${capitalised(level)} against ${level}`)];
  const fairOf = (names: string[]): string => (names.length > 0 ? `**${names.join("; ")}**` : "none");
  return `## A fair start

A start that is a tie under perfect play need not be fair between people. The tables give the first player's final lead under perfect play, and their share of the games between two equal players.
Call a start fair if both shares are from ${percent(0.5 - FAIR)} to ${percent(0.5 + FAIR)}.

You can use fewer pits, or another number of seeds in each. The fair sizes, as pits × seeds: ${fairOf(starts.filter(isFair).map(({ pits, seeds }) => `${pits} × ${seeds}`))}.

${markdownTable(["Pits × seeds", ...head], rows)}

Or keep the usual board, and agree on the first turn. The fair first turns: ${fairOf(answers.filter(isFair).map(({ first }) => namePits(first)))}.

${markdownTable(["First turn", ...head], turns)}`;
}

export function strategyMarkdown(strategy: Strategy, solved: readonly Solved[]): string {
  return `# How to win at Mancala

This page is for the boxed game, also called Kalah: six pits a side, with four seeds in each. A last seed in your store earns an extra move. A last seed in an empty pit of yours
captures the seeds that face it. When a row is empty the game ends, and the other player keeps the seeds on their side. If your rules differ, [find your game](../docs/rules.md#find-your-game).

Count your pits from your left, so that pit 6 is next to your store.

${[rulesSection(strategy), openingSection(strategy), thumbsSection(strategy), fairnessSection(strategy, solved)].join("\n\n")}

## Method

\`npm run results -- strategy\` makes this page and [its figures](strategy.json). The results of perfect play are proven by the solver. Of equally good pits, the lowest is shown.

Easy and medium are [levels of the computer player](../docs/play.md#levels), not people. Each share of games is from ${withCommas(MATCH_GAMES)} seeded games, so chance may move it by about 3 points.
The list of rules was chosen on other games than those that it is scored on.

The positions are all the different ones with a choice of move in ${SAMPLED_GAMES} games between easy and medium, in every pairing. Advice applies where it rules out some move. Where it allows several, each counts equally, and so does each of the other moves.
`;
}

export function drawStrategy(folder: string): void {
  const read = (name: string): string => readFileSync(join(folder, name), "utf8");
  const page = strategyMarkdown(JSON.parse(read("strategy.json")), JSON.parse(read("solved.json")));
  writeFileSync(join(folder, "strategy.md"), page);
}
