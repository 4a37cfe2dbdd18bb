// Why a move was a mistake, in two or three sentences. Every statement is read off the review's two lines.

import type { GameState } from "../game/game.js";
import { keepsTurn, type Move, playLine, playMove } from "../game/move.js";
import { formatMoves } from "../game/move-list.js";
import { hasSwap } from "../game/pie.js";
import {
  facingCell,
  legalPits,
  opponentOf,
  type PitOrSwap,
  type Player,
  pitCell,
  placeOf,
  type State,
  SWAP,
  seedsInRow,
  storeOf,
  sum,
} from "../game/position.js";
import type { Rules } from "../game/rules.js";
import { capitalised, counted, does, listOf, pitName, type Voice, verbFor, whose } from "./narration.js";
import { type Judged, stateValue } from "./values.js";

/** The most moves to try in finding what the opponent could have taken after the better turn. */
const MAX_TRIED_MOVES = 2000;
/** What the two lines show counts as the whole reason if it comes to this share of the loss. */
const ENOUGH_OF_LOSS = 1 / 4;
/** A threat or a gift is worth a mention if it differs between the two turns by this many seeds. */
const MIN_CONTRAST = 2;

/** The fields of a reviewed move that explain it. */
export interface Mistake extends Judged {
  pit: PitOrSwap;
  loss: number;
  better?: readonly PitOrSwap[];
  refutation?: readonly { pit: PitOrSwap }[];
}

type Line = readonly Move<PitOrSwap>[];

/** A mistake's lines, played out: the better turn, the mover's own play from the mistake on, and the opponent's reply. */
export function linesOf(state: GameState, mistake: Mistake): Record<"better" | "played" | "reply", Line> {
  const { pit, better = [], refutation = [] } = mistake;
  const line = playLine(state.rules, state, [pit, ...refutation.map((move) => move.pit)]);
  const replyAt = pit === SWAP ? 1 : line.findIndex(({ player }) => player !== state.toMove);
  const played = replyAt < 0 ? line : line.slice(0, replyAt);
  return { better: playLine(state.rules, state, better), played, reply: line.slice(played.length) };
}

function capturedIn(line: Line): number {
  return sum(line.map(({ captured }) => captured));
}

function takenIn(line: Line): number {
  return capturedIn(line) + sum(line.map(({ banked }) => banked));
}

/** The most that the player to move can put in their store in this turn, or nothing if there are too many turns to try. */
function maxToTake(rules: Rules, start: State): number | undefined {
  const open = [start];
  let [largest, tried] = [0, 0];
  for (let state = open.pop(); state && start.toMove; state = open.pop()) {
    for (const pit of legalPits(state)) {
      if (++tried > MAX_TRIED_MOVES) return undefined;
      const move = playMove(rules, state, pit);
      largest = Math.max(largest, move.score - storeOf(start.position, start.toMove));
      if (keepsTurn(move)) open.push(move);
    }
  }
  return largest;
}

/** The most that `player` could capture with one move on this board, if it were their move. */
function largestCapture(rules: Rules, { position, toMove }: State, player: Player): number {
  const state = { position, toMove: toMove && player };
  return Math.max(0, ...legalPits(state).map((pit) => playMove(rules, state, pit).captured));
}

/** What a turn takes: its captures if they are most of it, and otherwise all that it banks. */
function takingsOf(line: Line): { isCapture: boolean; count: number; seeds: string } {
  const isCapture = capturedIn(line) > 0 && 2 * capturedIn(line) >= takenIn(line);
  const count = isCapture ? capturedIn(line) : takenIn(line);
  return { isCapture, count, seeds: counted(count, "seed") };
}

class Explanation {
  private readonly mover: Player;
  private readonly opponent: Player;
  private readonly better: Line;
  private readonly played: Line;
  private readonly reply: Line;
  /** The most that a reply to the better turn could take, if that is known. */
  private readonly takenAnyway: number | undefined;

  constructor(
    private readonly state: GameState,
    private readonly mistake: Mistake,
    private readonly voice: Voice,
  ) {
    this.mover = state.toMove;
    this.opponent = opponentOf(state.toMove);
    ({ better: this.better, played: this.played, reply: this.reply } = linesOf(state, mistake));
    const after = this.better.at(-1);
    this.takenAnyway = after && after.toMove !== this.mover ? maxToTake(state.rules, after) : undefined;
  }

  sentences(): string[] {
    const { better, played, reply, mistake } = this;
    if (hasSwap([...better, ...played, ...reply])) return [this.swap(), this.result()];
    const missed = Math.max(0, takenIn(better) - takenIn(played));
    // One seed in the store is what any move may get, and is no reason.
    const allowed = takenIn(reply) > 1 ? Math.max(0, takenIn(reply) - (this.takenAnyway ?? 0)) : 0;
    const endsGame = [[...played, ...reply], better].some((line) => line.at(-1)?.toMove === null);
    const reasons = [allowed > 0 ? this.punishment() : this.ending(), this.alternative(missed, allowed > 0)];
    const given = reasons.filter((reason) => reason !== undefined);
    if (given.length === 0) {
      const contrast = this.contrast();
      if (!contrast) return ["neither line shows the reason at once: the difference comes later.", this.result()];
      return [contrast, `the difference comes later: ${this.result()}`];
    }
    const isWhole = endsGame || missed + allowed >= ENOUGH_OF_LOSS * mistake.loss;
    return [...given, `${isWhole ? "" : "most of the difference comes later: "}${this.result()}`];
  }

  private named(line: Line): string {
    const pits = line.map(({ pit }) => pit);
    return pits.length === 1 ? pitName(this.voice, pits[0] ?? 0) : `pits ${formatMoves(pits, this.voice.firstPit)}`;
  }

  /** The mistake. The rest of its turn is best play, and may not be what was played. */
  private get move(): string {
    const rest = this.played.slice(1);
    return `${pitName(this.voice, this.mistake.pit)}${rest.length > 0 ? ` (followed by ${this.named(rest)})` : ""}`;
  }

  /** The cell of the mover's that the reply's first capture takes seeds from, if it held some before the reply began. */
  private get exposedCell(): number | undefined {
    const capture = this.reply.find(({ captured }) => captured > 0);
    const last = capture?.laps.at(-1)?.to;
    if (!capture || last === undefined) return undefined;
    const isInMoversRow = placeOf(capture.position, last).owner === this.mover;
    const takesOnlyItself = capture.captured === 1 && capture.position[last] === 0;
    const cell = isInMoversRow ? last : facingCell(capture.position, last);
    return this.played.at(-1)?.position[cell] && !takesOnlyItself ? cell : undefined;
  }

  /** The leftovers that the opponent gets if the game ends in the refutation, as the end of a sentence. */
  private get sweep(): string {
    const swept = [...this.played, ...this.reply].at(-1)?.swept?.[this.opponent] ?? 0;
    return swept > 0 ? `, and ${does(this.voice, this.opponent, "sweep")} up the last ${counted(swept, "seed")}` : "";
  }

  private punishment(): string {
    const { voice, mover, opponent, played, reply, state, exposedCell, move } = this;
    const { isCapture, seeds } = takingsOf(reply);
    const verb = verbFor(voice, opponent, isCapture ? "capture" : "bank");
    const ends = reply.at(-1)?.toMove === null ? `, which ends the game${this.sweep}` : "";
    const takes = `${does(voice, opponent, "play")} ${this.named(reply)} and ${verb} ${seeds}${ends}.`;
    if (exposedCell !== undefined) {
      return `${move} leaves ${whose(voice, mover)} ${pitName(voice, placeOf(state.position, exposedCell).pit ?? 0)} open: ${takes}`;
    }
    const [first] = reply;
    const cell = pitCell(state.position, opponent, Number(first?.pit));
    const count = played.at(-1)?.position[cell] ?? 0;
    if (first && keepsTurn(first) && first.laps.length === 1 && count > (state.position[cell] ?? 0)) {
      const pit = `${whose(voice, opponent)} ${pitName(voice, first.pit)}`;
      return `${move} brings ${pit} to ${counted(count, "seed")}, just enough for an extra move: ${takes}`;
    }
    return `after ${move}, ${takes}`;
  }

  /** The end of the game, if it comes within the refutation. */
  private ending(): string | undefined {
    const { voice, opponent, played, reply, move } = this;
    if ([...played, ...reply].at(-1)?.toMove !== null) return undefined;
    if (reply.length === 0) return `${move} ends the game${this.sweep}.`;
    return `after ${move}, ${does(voice, opponent, "end")} the game with ${this.named(reply)}${this.sweep}.`;
  }

  /** What the better turn does at once, if it does anything that the played one does not. */
  private alternative(missed: number, isPunished: boolean): string | undefined {
    const { better, played, voice, mover, exposedCell } = this;
    const last = better.at(-1);
    const extra = better.length - 1;
    const { isCapture, seeds } = takingsOf(better);
    const swept = last?.swept?.[mover] ?? 0;
    const deeds = [
      better.length > played.length && missed > 0 && `earned ${extra === 1 ? "another move" : `${extra} extra moves`}`,
      missed > 0 && isCapture && `captured ${seeds}`,
      missed > 1 && !isCapture && `banked ${seeds} in place of ${takenIn(played) || "none"}`,
      last?.toMove === null &&
        `ended the game${swept > 0 ? ` with ${counted(swept, "seed")} for ${voice.names[mover]} to sweep up` : ""}`,
    ].filter((deed) => deed !== false);
    if (deeds.length > 0) return `${this.named(better)} would have ${listOf(deeds, "and")}.`;
    if (!isPunished) return undefined;
    if (exposedCell !== undefined && this.state.position[exposedCell] && last?.position[exposedCell] === 0) {
      return `${this.named(better)} would have emptied that pit in time.`;
    }
    const largest = this.takenAnyway;
    if (largest === undefined || largest >= takingsOf(this.reply).count) return undefined;
    return `after ${this.named(better)}, no reply takes ${largest === 0 ? "a seed" : `more than ${counted(largest, "seed")}`}.`;
  }

  /** Where neither turn takes more: a threat that the better one makes, or seeds that the played one gives to the other row. */
  private contrast(): string | undefined {
    const { state, voice, mover, opponent, better, played, move } = this;
    const [threat, threatAnyway] = [better, played].map((line) =>
      largestCapture(state.rules, line.at(-1) ?? state, mover),
    ) as [number, number];
    if (threat >= threatAnyway + MIN_CONTRAST)
      return `${this.named(better)} would have threatened to capture ${counted(threat, "seed")}.`;
    const givenBy = (line: Line): number =>
      seedsInRow((line.at(-1) ?? state).position, opponent) - seedsInRow(state.position, opponent);
    const [given, givenAnyway] = [givenBy(played), givenBy(better)];
    if (givenAnyway < 0 || given < givenAnyway + MIN_CONTRAST) return undefined;
    return `${move} adds ${counted(given, "seed")} to ${whose(voice, opponent)} row, where ${this.named(better)} would have added ${givenAnyway || "none"}.`;
  }

  private swap(): string {
    const { voice, opponent, reply, better, move } = this;
    if (hasSwap(reply)) return `after ${move}, ${does(voice, opponent, "swap")} sides.`;
    return hasSwap(better) ? "the other row was the better one to hold." : "the swap gives up the better row.";
  }

  private result(): string {
    const { voice, mover, mistake } = this;
    const { value, loss, proven } = mistake;
    const [best, played] = [value + loss, value].map((it) => stateValue({ value: it, proven }, mover, voice));
    const [instead, move] = [this.named(this.better.slice(0, 1)), pitName(voice, mistake.pit)];
    const basis = proven ? "with best play" : "by an estimate";
    if (best === played) return `${basis}, ${instead} is better than ${move} by less than a seed.`;
    if (!proven || value * (value + loss) <= 0)
      return `${basis}, ${best} after ${instead}, but ${played} after ${move}.`;
    return `${basis}, ${best} after ${instead}, and by ${value > 0 ? "only " : ""}${Math.abs(value)} after ${move}.`;
  }
}

/** Explains a reviewed move that has a loss. `state` and `voice` are those before it. */
export function explainMistake(state: GameState, mistake: Mistake, voice: Voice): string[] {
  return new Explanation(state, mistake, voice).sentences().map(capitalised);
}
