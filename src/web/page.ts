import { DEFAULT_SECONDS } from "../engine/runtime/deadline.js";
import { InputError } from "../game/errors.js";
import { type Game, pitsOf, situationOf, withMove } from "../game/game.js";
import type { Move } from "../game/move.js";
import type { Player, Position } from "../game/position.js";
import { capitalised, type Voice, versusComputer, YOU } from "../text/narration.js";
import { BoardView, type Picture } from "./board-view.js";
import { byId, onPress, setText } from "./dom.js";
import { EngineClient } from "./engine-client.js";
import { framesOf } from "./sowing-frames.js";
import { formatAddress, gameOf, type Layout, type PageState, readAddress, type View } from "./state.js";

const VERSUS_PERSON: Voice = { names: { south: YOU, north: "your opponent" }, firstPit: 1 };
const ROOMY = matchMedia("(min-width: 600px)");
const LONGER = 4;

/** What a view puts in the parts of the page that all views share. */
export interface Scene {
  picture: Picture;
  headline?: string;
  detail?: string;
  story?: string;
  /** Whether a search has stopped short of a proof. */
  couldThinkLonger?: boolean;
}

export interface Panel {
  /** Brings the view's own elements up to date. It is called again whenever the engine has news. */
  draw(): Scene;
  tap?(cell: number): void;
}

/** Holds the state, keeps the address in step with it, and draws the current view. */
export class Page {
  state = readAddress("");
  /** For each search, in seconds. */
  time = DEFAULT_SECONDS;
  readonly board = new BoardView(byId("board"));
  readonly engine = new EngineClient(
    () => this.draw(),
    (message) => this.notify(message),
  );

  private panels: Partial<Record<View, Panel>> = {};
  private drawShell = (): void => {};

  /** The moves that are on the board. */
  get game(): Game {
    return gameOf(this.state, this.state.at);
  }

  /** The board as typed, until a move has been made on it. */
  get shown(): { position: Position; toMove: Player } {
    const { position, toMove } = this.state.at === 0 ? this.state : situationOf(this.game);
    return { position, toMove: toMove ?? "south" };
  }

  get voice(): Voice {
    return this.state.view === "play" ? versusComputer("north") : VERSUS_PERSON;
  }

  get layout(): Layout {
    return this.state.layout ?? (ROOMY.matches ? "across" : "upright");
  }

  start(panels: Record<View, Panel>, drawShell: () => void): void {
    this.panels = panels;
    this.drawShell = drawShell;
    this.board.onTap = (cell) => this.attempt(() => panels[this.state.view].tap?.(cell));
    this.board.onSettled = () => this.draw();
    onPress(byId("longer"), () => {
      this.time *= LONGER;
      this.draw();
    });
    ROOMY.addEventListener("change", () => this.draw());
    addEventListener("hashchange", () => this.openAddress());
    this.openAddress();
  }

  update(change: Partial<PageState>): void {
    const { moves } = this.state;
    this.state = { ...this.state, ...change };
    const dropsMoves = moves.some((pit, index) => pit !== this.state.moves[index]);
    const isNewQuestion = this.state.view !== "review" || change.view !== undefined;
    if (isNewQuestion && (change.position || change.view || change.at !== undefined)) this.time = DEFAULT_SECONDS;
    this.notify("");
    this.draw();
    // Last, because Safari throws when this is called very often. The browser's Back brings dropped moves back.
    history[dropsMoves ? "pushState" : "replaceState"](null, "", `#${formatAddress(this.state)}`);
  }

  /** Makes this the start of a new game. */
  setBoard(position: Position, toMove: Player, change: Partial<PageState> = {}): void {
    this.update({ ...change, position, toMove, moves: [], at: 0 });
  }

  /** Plays a move and shows its sowing. Outside Play, the moves to redo are kept if this is the next of them. */
  play(pit: number): void {
    const { moves, at, view } = this.state;
    const game = withMove(this.game, pit);
    for (const move of game.moves.slice(-1)) this.showSowing(situationOf(game, at).position, move);
    this.update({ moves: view !== "play" && moves[at] === pit ? moves : pitsOf(game), at: at + 1 });
  }

  showSowing(before: Position, move: Move): void {
    this.board.sow(framesOf(before, move), move.position);
  }

  notify(message: string): void {
    setText("notice", message && `${capitalised(message)}.`);
  }

  /** Runs `act`, and shows the cause if it is refused. Returns whether it went through. */
  attempt(act: () => void, explain = (cause: string): string => cause): boolean {
    try {
      act();
      return true;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.notify(explain(error.message));
      return false;
    }
  }

  draw(): void {
    this.drawShell();
    this.engine.during(() => {
      const scene = this.panels[this.state.view]?.draw();
      if (!scene) return;
      this.board.show(scene.picture, this.layout, this.voice);
      for (const part of ["headline", "detail", "story"] as const) setText(part, scene[part] ?? "");
      byId("longer").hidden = !scene.couldThinkLonger;
    });
  }

  /** A broken address is left as it is, for the person to mend, beside a board that works. */
  private openAddress(): void {
    this.notify("");
    this.attempt(
      () => {
        this.state = readAddress(location.hash.slice(1));
      },
      (cause) => `this link could not be opened: ${cause}`,
    );
    this.draw();
  }
}
