// The help that a person can ask for in `play`: a hint, why a move was bad, and the review of a finished game.

import type { Engine } from "../../engine/engine.js";
import { Deadline } from "../../engine/limits.js";
import { type AnalysisAnswer, type ReviewAnswer, reviewRequest } from "../../engine/request.js";
import { type Game, type GameState, stateInPlay, withMove } from "../../game/game.js";
import { keepsTurn, playMove } from "../../game/move.js";
import { legalChoices, rowAfter } from "../../game/pie.js";
import { type PitOrSwap, PLAYERS, type Player } from "../../game/position.js";
import { explainMistake } from "../../text/mistakes/explain.js";
import { capitalised, pitName, type Voice, voiceAfter } from "../../text/narration.js";
import { countMistakes, describeDecided, describeLoss, stateValue } from "../../text/values.js";
import { describeBest, drawMoveValues, summariseBest } from "../move-values.js";
import { bold, green, print, wrap } from "../output.js";
import { costliestFirst, summariseReview, tellMove } from "../review-text.js";
import { StatusLine } from "../status-line.js";

const HINT_SECONDS = 4;

type Review = ReviewAnswer<PitOrSwap>;

/** Reads `review`, `why`, `why 7` or `retry move 7`. */
export function readRequest(line: string): { word?: string; move?: number } {
  if (/^r(eview)?$/.test(line)) return { word: "review" };
  const [, word, digits] = /^(why|retry)\s*(?:move\s*)?(\d+)?\??$/.exec(line) ?? [];
  return { word, move: digits === undefined ? undefined : Number(digits) };
}

/** The moves that a beginner would think of, in that order: the most seeds now, then an extra move. */
function byAppeal(state: GameState): PitOrSwap[] {
  const moves = legalChoices(state).map((pit) => playMove(state.rules, state, pit));
  return moves.sort((a, b) => b.score - a.score || Number(keepsTurn(b)) - Number(keepsTurn(a))).map(({ pit }) => pit);
}

/** A part of a game, as a game of its own. */
function movesBetween(game: Game, start: number, end?: number): Game {
  return { rules: game.rules, start: stateInPlay(game, start), moves: game.moves.slice(start, end) };
}

export class Coach {
  /** The review of the finished game. */
  private reviewed: Review | undefined;

  /** `computer` is the row that it begins with, or `null` if a person enters both. */
  constructor(
    private readonly settings: { solver: Engine; signal: AbortSignal; time: number | undefined },
    private readonly voiceAtStart: Voice,
    private readonly computer: Player | null,
  ) {}

  /** Every move's value. */
  async printValues(game: Game): Promise<void> {
    const { solver, signal } = this.settings;
    const voice = voiceAfter(this.voiceAtStart, game.moves);
    const status = new StatusLine<AnalysisAnswer<PitOrSwap>>((soFar) => summariseBest(soFar, voice));
    const limits = { time: this.seconds, signal, onProgress: status.onProgress };
    const answer = await solver
      .run({ call: "analyze", ...stateInPlay(game), withoutLine: true }, limits)
      .finally(() => status.erase());
    print(`${drawMoveValues(answer, voice)}\n${describeBest(answer, voice)}`);
  }

  /** The best move, and why it is better than the most tempting move that is worse. */
  async printHint(game: Game): Promise<void> {
    const state = stateInPlay(game);
    const voice = voiceAfter(this.voiceAtStart, game.moves);
    const deadline = new Deadline(this.seconds, this.settings.signal);
    const pits = byAppeal(state);
    for (const [index, pit] of pits.entries()) {
      // The most tempting move is often the best, so half of the time is kept for another.
      const seconds =
        index === 0 && pits.length > 1 ? this.seconds / 2 : Math.max(Number.MIN_VALUE, deadline.secondsLeft);
      const [move] = (await this.review(movesBetween(withMove(game, pit), game.moves.length), seconds)).moves;
      const isLast = index === pits.length - 1;
      if (!move || (move.loss === 0 && !isLast && !deadline.expired)) continue;
      const { best, proven, value, loss } = move;
      const verdict = stateValue({ value: value + loss, proven }, state.toMove, voice);
      print(
        proven
          ? `${bold(`Best move: ${pitName(voice, best)}.`)} With perfect play, ${verdict} (${green("proven")}).`
          : `${bold(`Best move so far: ${pitName(voice, best)}.`)} It looks as if ${verdict}.`,
      );
      if (loss > 0) print(wrap(`Why not ${pitName(voice, pit)}? ${explainMistake(state, move, voice)}`));
      else if (pits.length === 1) print("It is the only move.");
      else print(isLast ? `Every move ${proven ? "is" : "looks"} as good.` : "There was no time to find the reason.");
      return;
    }
  }

  /** Explains the move with this number, counted from 1, or else the worst move of the person's last turn. */
  async printWhy(game: Game, number?: number): Promise<void> {
    const { moves } = game;
    const end = number ?? moves.findLastIndex((_, index) => this.isPersons(game, index)) + 1;
    if (moves.length === 0 || (number === undefined && end === 0)) return print("You have not moved yet.");
    if (end < 1 || end > moves.length) return print(`After why, give the number of a move, from 1 to ${moves.length}.`);
    const start = number ? end - 1 : moves.slice(0, end - 1).findLastIndex((move) => !keepsTurn(move)) + 1;
    const judged =
      this.reviewed?.moves.slice(start, end) ?? (await this.review(movesBetween(game, start, end), this.seconds)).moves;
    const [worst] = costliestFirst(judged);
    for (const [offset, move] of judged.entries()) {
      if (worst !== undefined && offset !== worst) continue;
      print(tellMove(move, start + offset, this.voiceAtStart, game).join("\n"));
    }
  }

  /** A screen for each of the person's mistakes, the costliest first. The first screen opens with a summary. */
  async reviewPages(game: Game): Promise<string[]> {
    this.reviewed ??= await this.review(game);
    const { moves } = this.reviewed;
    const mistakes = costliestFirst(moves).filter((index) => this.isPersons(game, index));
    const pages = mistakes.map((index, page) => {
      const left = mistakes.length - page - 1;
      const next = left > 0 ? ` Press Enter for the next mistake (${left} more).` : "";
      const move = moves[index];
      const told = move ? tellMove(move, index, this.voiceAtStart, game) : [];
      return [...told, `Type retry ${index + 1} to try again.${next}`].join("\n");
    });
    const [first, ...rest] = pages;
    return [[this.summary(this.reviewed, game), first].filter(Boolean).join("\n"), ...rest];
  }

  private summary(review: Review, game: Game): string {
    const voice = voiceAfter(this.voiceAtStart, game.moves);
    const tallies = PLAYERS.flatMap((row) => {
      const own = review.moves.filter(
        ({ player }, index) => this.isPersons(game, index) && rowAfter(player, game.moves.slice(index)) === row,
      );
      const cost = own.some(({ loss }) => loss > 0) ? `, ${describeLoss(own)}` : "";
      return own.length > 0 ? [`${capitalised(voice.names[row])} made ${countMistakes(own)}${cost}.`] : [];
    });
    return wrap([...tallies, describeDecided(review, voice)].filter(Boolean).join(" "));
  }

  private isPersons({ moves }: Game, index: number): boolean {
    return this.computer === null || moves[index]?.player !== rowAfter(this.computer, moves.slice(0, index));
  }

  private get seconds(): number {
    return this.settings.time ?? HINT_SECONDS;
  }

  private review(game: Game, time?: number): Promise<Review> {
    const { solver, signal } = this.settings;
    const status = new StatusLine(summariseReview);
    return solver
      .run(reviewRequest(game), { time, signal, onProgress: status.onProgress })
      .finally(() => status.erase());
  }
}
