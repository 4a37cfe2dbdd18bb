import type { Engine } from "../../engine/engine.js";
import type { AnalysisAnswer } from "../../engine/request.js";
import { quoted } from "../../game/errors.js";
import { type Game, type GameState, stateInPlay, stateOf, undone, withMove } from "../../game/game.js";
import { uncatchable } from "../../game/game-over.js";
import { whyIllegal } from "../../game/move.js";
import { isSwap } from "../../game/move-list.js";
import { legalChoices, rowAfter } from "../../game/pie.js";
import type { PitOrSwap } from "../../game/position.js";
import { type Player, pitCount, SWAP, shownPit } from "../../game/position.js";
import type { Random } from "../../game/random.js";
import { chooseMove } from "../../opponent/choose-move.js";
import { caveatOf, type Level, triesToProve } from "../../opponent/levels.js";
import {
  announceTurn,
  capitalised,
  counted,
  describeMove,
  does,
  NEUTRAL,
  type Voice,
  versusComputer,
  voiceAfter,
  voiceAtStart,
  whose,
} from "../../text/narration.js";
import { explainRules } from "../../text/rules-in-words.js";
import { drawBoard } from "../board.js";
import { bold, dim, print, wrap } from "../output.js";
import { StatusLine } from "../status-line.js";
import { Coach, readRequest } from "./coach.js";
import type { Prompt } from "./prompt.js";

/** Long enough for any proof that a reply could use, and short enough not to heat an abandoned laptop. */
const PONDER_SECONDS = 60;

/** What stays the same from one game to the next. */
export interface PlaySettings {
  solver: Engine;
  prompt: Prompt;
  signal: AbortSignal;
  random: Random;
  level: Level;
  showsHints: boolean;
  time: number | undefined;
  firstPit: number;
}

export function printHelp({ rules, start }: Game): void {
  for (const rule of explainRules(rules, start.pie)) print(wrap(rule, "  ").replace(" ", "-"));
  print(
    `\n${wrap("To move, type the number of one of your pits and press Enter. You can also type hint, why (to have your last turn explained), undo, help or quit.")}`,
  );
}

/** One game at the terminal. `computer` is the row that it begins with, or `null` if a person enters both. */
export class GameSession {
  readonly coach: Coach;
  private readonly voiceAtStart: Voice;
  private hasClaimedWin = false;

  constructor(
    private readonly settings: PlaySettings,
    public game: Game,
    readonly computer: Player | null,
  ) {
    const { firstPit } = settings;
    this.voiceAtStart = computer
      ? versusComputer(computer, firstPit)
      : voiceAtStart({ ...NEUTRAL, firstPit }, game.start);
    this.coach = new Coach(settings, this.voiceAtStart, computer);
  }

  get voice(): Voice {
    return voiceAfter(this.voiceAtStart, this.game.moves);
  }

  private get isComputersMove(): boolean {
    return this.computer !== null && stateOf(this.game).toMove === rowAfter(this.computer, this.game.moves);
  }

  /** Returns whether the game was played to its end. */
  async play(): Promise<boolean> {
    this.printBoard();
    while (stateOf(this.game).toMove !== null) {
      const state = stateInPlay(this.game);
      const goesOn = await (this.isComputersMove ? this.computersMove(state) : this.personsMove(state));
      if (!goesOn) return false;
    }
    return true;
  }

  /** The same game as it stood before this move. */
  before(move: number): GameSession {
    return new GameSession(this.settings, { ...this.game, moves: this.game.moves.slice(0, move - 1) }, this.computer);
  }

  private printBoard(): void {
    print(`\n${drawBoard(stateOf(this.game), this.voice)}\n`);
  }

  private makeMove(pit: PitOrSwap): void {
    const { voice } = this;
    const before = stateOf(this.game).position;
    this.game = withMove(this.game, pit);
    for (const move of this.game.moves.slice(-1)) print(wrap(describeMove(this.game.rules, move, voice).join(" ")));
    const { position, toMove } = stateOf(this.game);
    const leader = uncatchable(position);
    if (leader && toMove !== null && !uncatchable(before)) {
      print(
        bold(wrap(`The game is decided: ${does(this.voice, leader, "lead")} by more than the seeds that are left.`)),
      );
    }
  }

  private async computersMove(state: GameState): Promise<boolean> {
    const { solver, level, random, time, signal } = this.settings;
    const status = new StatusLine<AnalysisAnswer<PitOrSwap>>(() => "thinking");
    const limits = { time, signal, onProgress: status.onProgress };
    const { pit, proven, outcome } = await chooseMove(solver, state, level, random, limits).finally(() =>
      status.erase(),
    );
    if (signal.aborted) return false;
    this.makeMove(pit);
    if (outcome === "win" && !this.hasClaimedWin && !uncatchable(stateOf(this.game).position)) {
      this.hasClaimedWin = true;
      print(bold("The game is decided: the computer has proven a win."));
    }
    const caveat = caveatOf(level, proven, outcome);
    if (caveat) print(dim(caveat));
    if (!this.isComputersMove) this.printBoard();
    return true;
  }

  /** Asks until the person changes the game, which returns true, or leaves. */
  private async personsMove(state: GameState): Promise<boolean> {
    if (this.settings.showsHints) await this.coach.printValues(this.game);
    const pits = legalChoices(state).map((pit) => shownPit(pit, this.settings.firstPit));
    const question = `${announceTurn(this.voice, state.toMove)} (${pits.join(" ")}): `;
    for (;;) {
      const line = await this.askWhilePondering(question, state);
      if (line === null || ["quit", "q", "exit"].includes(line)) return false;
      const { word, move } = readRequest(line);
      if (line === "hint") await this.coach.printHint(this.game);
      else if (word === "why") await this.coach.printWhy(this.game, move);
      else if (word) print("That comes after the game. For now, type hint, why or undo.");
      else if (["help", "h", "?"].includes(line)) printHelp(this.game);
      else if (["undo", "u"].includes(line) ? this.undo() : this.tryMove(state, line)) break;
    }
    this.printBoard();
    return true;
  }

  private undo(): boolean {
    const earlier = undone(this.game, this.computer);
    print(
      earlier
        ? `Took back ${counted(this.game.moves.length - earlier.moves.length, "move")}.`
        : "There is no move to undo.",
    );
    this.hasClaimedWin &&= earlier === undefined;
    this.game = earlier ?? this.game;
    return earlier !== undefined;
  }

  private tryMove(state: GameState, line: string): boolean {
    const { firstPit } = this.settings;
    const digits = /^(?:pit\s*)?(-?\d{1,9})$/.exec(line)?.[1];
    const pit = isSwap(line) ? SWAP : Number(digits) + 1 - firstPit;
    const range = `${firstPit} to ${shownPit(pitCount(state.position), firstPit)}`;
    const typed = line === "" ? "nothing was typed" : `${quoted(line, 20)} is not a pit`;
    const objection =
      digits === undefined && pit !== SWAP
        ? `${typed}; type one number from ${range}, or hint, why, undo, help or quit`
        : whyIllegal(state, pit, firstPit, whose(this.voice, state.toMove));
    if (objection === null) this.makeMove(pit);
    else print(wrap(`${capitalised(objection)}.`));
    return objection === null;
  }

  /** Valuing each of the person's moves fills the tables with the reply to every one of them. */
  private async askWhilePondering(question: string, state: GameState): Promise<string | null> {
    const { solver, prompt, level } = this.settings;
    const asking = prompt.ask(question);
    if (!triesToProve(level) || this.computer === null) return asking;
    const answered = new AbortController();
    const pondering = solver.run(
      { call: "analyze", ...state, withoutLine: true },
      { time: PONDER_SECONDS, signal: answered.signal },
    );
    const [line] = await Promise.all([asking.finally(() => answered.abort()), pondering]);
    return line;
  }
}
