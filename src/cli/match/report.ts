// A match's result, as text or JSON.

import { printable } from "../../game/errors.js";
import { stateOf } from "../../game/game.js";
import { formatMoves } from "../../game/move-list.js";
import { sum } from "../../game/position.js";
import { counted } from "../../text/narration.js";
import { describeLoss } from "../../text/values.js";
import { bold, print, wrap } from "../output.js";
import type { GameReport, MatchSettings } from "./games.js";
import { type Score, scoreOf } from "./score.js";

export function tellResult(number: number, client: string, margin: number): string {
  const result = margin === 0 ? "a draw" : `a ${margin > 0 ? "win" : "loss"} by ${Math.abs(margin)}`;
  return `Game ${number}, moving ${client === "south" ? "first" : "second"}: ${result}.`;
}

function tellGame({ client, margin, moves, randomMoves, mistakes }: GameReport, index: number): string {
  const missed = `${counted(randomMoves.length, "move")} made at random, for want of a legal one in time: ${randomMoves.join(", ")}.`;
  return [
    bold(tellResult(index + 1, client, margin)),
    `  ${formatMoves(moves)}`,
    ...(randomMoves.length > 0 ? [wrap(missed, "  ")] : []),
    ...mistakes.map(
      (mistake) =>
        `  Move ${mistake.move}: pit ${mistake.pit}, ${describeLoss([mistake])}; pit ${mistake.best} was best.`,
    ),
  ].join("\n");
}

/** A game that is repeated move for move is no new evidence, so it does not narrow the interval. */
function countDistinct(games: readonly GameReport[]): number {
  return new Set(games.map(({ client, moves }) => `${client} ${moves}`)).size;
}

function scoreIn(games: readonly GameReport[]): Score | null {
  const points = sum(games.map(({ margin }) => (1 + Math.sign(margin)) / 2));
  return games.length > 0 ? scoreOf(points / games.length, countDistinct(games)) : null;
}

function tellScore({ mean, lower, upper }: Score): string {
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  return `${percent(mean)} (95% interval: ${percent(lower)} to ${percent(upper)})`;
}

export function printMatch(
  games: GameReport[],
  name: string | undefined,
  settings: MatchSettings,
  isJson = false,
): void {
  const { start, level } = settings;
  const count = (sign: number): number => games.filter(({ margin }) => Math.sign(margin) === sign).length;
  const [wins, draws, losses] = [count(1), count(0), count(-1)];
  const [score, distinctGames] = [scoreIn(games), countDistinct(games)];
  const scoreAsFirst = scoreIn(games.filter(({ client }) => client === "south"));
  const scoreAsSecond = scoreIn(games.filter(({ client }) => client === "north"));
  if (isJson) {
    const results = { games, wins, draws, losses, score, scoreAsFirst, scoreAsSecond, distinctGames };
    const complete = games.length === settings.games;
    print(JSON.stringify({ ...stateOf(start), zeroBased: false, name, level, ...results, complete }));
  } else if (score) {
    const tally = `${counted(wins, "win")}, ${counted(draws, "draw")} and ${losses} ${losses === 1 ? "loss" : "losses"}`;
    print(`\n${games.map(tellGame).join("\n\n")}\n`);
    print(bold(wrap(`${printable(name?.slice(0, 40) || "The client")} against level ${level}: ${tally}.`)));
    print(`  Score: ${tellScore(score)}`);
    if (scoreAsFirst) print(`  As first player: ${tellScore(scoreAsFirst)}`);
    if (scoreAsSecond) print(`  As second player: ${tellScore(scoreAsSecond)}`);
    const repeats = `Only ${distinctGames} of the games differ, and the intervals count only those. Vary them with --opening.`;
    if (distinctGames < games.length) print(wrap(repeats));
  }
}
