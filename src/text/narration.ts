import { tellResult } from "../game/game-over.js";
import { keepsTurn, type Move, nameOf } from "../game/move.js";
import { hasSwap } from "../game/pie.js";
import {
  facingCell,
  opponentOf,
  type PitOrSwap,
  PLAYERS,
  type Player,
  type Position,
  placeOf,
  type State,
  SWAP,
  seedsInPits,
  shownPit,
} from "../game/position.js";
import { captureOf, flagOf, overridesOf, type Rules, statedOptions } from "../game/rules.js";

/** How the text refers to players and pits. A player named "you" is addressed in the second person. */
export interface Voice {
  names: Record<Player, string>;
  firstPit: number;
}

export const YOU = "you";
const COMPUTER = "the computer";
export const NEUTRAL: Voice = { names: { south: nameOf("south"), north: nameOf("north") }, firstPit: 1 };

/** For a game against the computer, which plays `computer`. */
export function versusComputer(computer: Player, firstPit = 1): Voice {
  const [south, north] = computer === "south" ? [COMPUTER, YOU] : [YOU, COMPUTER];
  return { names: { south, north }, firstPit };
}

function withNames(voice: Voice, south: string, north: string, isTurned: boolean): Voice {
  return { ...voice, names: isTurned ? { south: north, north: south } : { south, north } };
}

/** Under the pie rule a row's name does not say who holds it, so the people get names of their own. */
export function voiceAtStart(voice: Voice, { toMove, pie }: State): Voice {
  return pie
    ? withNames(voice, "the first player", "the second player", (toMove === "south") === (pie === "now"))
    : voice;
}

/** The names go with the people, through any swap among these moves. */
export function voiceAfter(voice: Voice, moves: readonly { player: Player; pit: PitOrSwap }[]): Voice {
  return withNames(voice, voice.names.south, voice.names.north, hasSwap(moves));
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "26,286". The first call of toLocaleString takes longer than the whole of a small search. */
export function withCommas(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(count: number, noun: string): string {
  return `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** "wins", or "win" for you. */
export function verbFor(voice: Voice, player: Player, verb: string): string {
  return `${verb}${voice.names[player] === YOU ? "" : verb.endsWith("s") ? "es" : "s"}`;
}

/** "South wins" or "you win". */
export function does(voice: Voice, player: Player, verb: string): string {
  return `${voice.names[player]} ${verbFor(voice, player, verb)}`;
}

export function whose(voice: Voice, player: Player): string {
  return voice.names[player] === YOU ? "your" : `${voice.names[player]}'s`;
}

export function pitName(voice: Voice, pit: PitOrSwap): string {
  return pit === SWAP ? "the swap" : `pit ${shownPit(pit, voice.firstPit)}`;
}

function cellName(voice: Voice, position: Position, cell: number): string {
  const { owner, pit } = placeOf(position, cell);
  return `${whose(voice, owner)} ${pit === null ? "store" : pitName(voice, pit)}`;
}

export function describeRules(rules: Rules): string {
  const name = overridesOf(rules).length > 0 ? `${rules.variant}, changed` : rules.variant;
  return `${name} (${statedOptions(rules)
    .map((option) => `${flagOf(option)} ${rules[option]}`)
    .join(", ")})`;
}

/** The outcome of a finished game: "South wins 29 to 19". */
export function describeResult(position: Position, voice = NEUTRAL): string {
  return tellResult(position, (winner) => does(voice, winner, "win"));
}

export function announceResult(position: Position, voice: Voice): string {
  return `Game over: ${describeResult(position, voice)}.`;
}

/** "Your move" or "North's move". */
export function announceTurn(voice: Voice, player: Player): string {
  return `${capitalised(whose(voice, player))} move`;
}

/** One move in whole sentences, in the voice from before it: its laps, any capture, an extra move, the final sweep. */
export function describeMove(rules: Rules, move: Move<PitOrSwap>, voice = NEUTRAL): string[] {
  const { player, position, laps } = move;
  if (move.pit === SWAP) {
    const other = does(voiceAfter(voice, [move]), player, "move");
    return [`${does(voice, player, "swap")} sides, so ${other} next, from the other row.`].map(capitalised);
  }
  const last = laps.at(-1)?.to ?? 0;
  const relays = laps.length > 1 ? ` in ${laps.length} laps` : "";
  const leaves = laps[0]?.leavesOne ? ", leaving one there" : "";
  const banks = move.banked > 0 ? `, banking ${move.banked}` : "";
  const sentences = [
    `${does(voice, player, "sow")} ${pitName(voice, move.pit)} (${counted(laps[0]?.seeds ?? 0, "seed")})${leaves}${relays}${banks}.`,
    `The last seed lands in ${cellName(voice, position, last)}.`,
  ];
  if (move.captured > 0) {
    const facing = cellName(voice, position, facingCell(position, last));
    const why = captureOf(rules).why?.(placeOf(position, last).owner === player, facing) ?? "It captures";
    sentences.push(`${why}: a capture of ${counted(move.captured, "seed")}.`);
  }
  if (move.passes) sentences.push(`${whose(voice, move.passes)} row is empty, so ${does(voice, move.passes, "pass")}.`);
  if (keepsTurn(move)) sentences.push(`${does(voice, player, "move")} again.`);
  if (move.pie === "now") sentences.push(`${voice.names[opponentOf(player)]} may swap sides.`);
  const isBare = seedsInPits(position) + (move.swept?.south ?? 0) + (move.swept?.north ?? 0) === 0;
  if (move.toMove === null) sentences.push(`${isBare ? "Both rows are" : "A row is"} empty, so the game ends.`);
  for (const owner of PLAYERS) {
    const seeds = move.swept?.[owner] ?? 0;
    if (seeds > 0) sentences.push(`${does(voice, owner, "sweep")} up the ${counted(seeds, "seed")} left.`);
  }
  return sentences.map(capitalised);
}

/** "a, b or c" */
export function listOf(choices: readonly string[], joint: "and" | "or"): string {
  return [choices.slice(0, -1).join(", "), choices.at(-1)].filter(Boolean).join(` ${joint} `);
}
