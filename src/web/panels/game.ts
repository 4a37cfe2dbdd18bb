// The two views in which moves are made: for both sides, or against the computer, which plays North.

import { type Puzzle, pitsOf, puzzleOf, situationOf, undone } from "../../game/game.js";
import { legalPits, PLAYERS, type Player, placeOf } from "../../game/position.js";
import { caveatOf, LEVELS, type Level } from "../../opponent/levels.js";
import { announceResult, announceTurn, capitalised, counted } from "../../text/narration.js";
import { byId, onChoice, onPress, setEnabled, setOptions, setText } from "../dom.js";
import type { Page, Panel, Scene } from "../page.js";
import { startingBoard } from "../shell.js";
import { lastMoveBadges, storyOf } from "./shared.js";
import { drawValues, listValues } from "./values.js";

/** Long enough to see whose move it is, when there is no sowing to watch. */
const COMPUTER_PAUSE_MS = 350;

class GamePanel implements Panel {
  private readonly hints = byId<HTMLInputElement>("hints");
  /** Against the computer, hints are off until they are asked for. */
  private hintsInPlay = false;
  private seed = 0;
  /** What there is to say about the computer's last move. */
  private caveat: string | undefined;
  private pendingMove: number | undefined;

  constructor(private readonly page: Page) {
    this.reseed();
    this.hints.addEventListener("change", () => {
      if (this.computer) this.hintsInPlay = this.hints.checked;
      page.update(this.computer ? {} : { hints: this.hints.checked });
    });
    onChoice("level", (level) => page.update({ level: level as Level }));
    onPress(byId("undo"), () => page.update({ at: undone(page.game, this.computer)?.moves.length ?? 0 }));
    onPress(byId("redo"), () => page.play(page.state.moves[page.state.at] ?? 0));
    onPress(byId("play-on"), () => page.update({ moves: pitsOf(page.game) }));
    onPress(byId("to-review"), () => page.update({ view: "review" }));
    onPress(byId("new-game"), () => {
      const first = PLAYERS.find((player) => player === byId<HTMLSelectElement>("first").value);
      this.reseed();
      page.setBoard(startingBoard(page), first ?? (Math.random() < 0.5 ? "south" : "north"));
    });
  }

  private get computer(): Player | null {
    return this.page.state.view === "play" ? "north" : null;
  }

  draw(): Scene {
    const { page, computer } = this;
    const { game, state, voice } = page;
    const { position, toMove } = situationOf(game);
    this.hints.checked = computer ? this.hintsInPlay : state.hints;
    setOptions(
      "level",
      LEVELS.map((level) => [level, capitalised(level)]),
      state.level,
    );
    setText("undo", "Undo");
    setText("redo", "Redo");
    setEnabled(byId("undo"), undone(game, computer) !== undefined);
    setEnabled(byId("redo"), state.at < state.moves.length);
    byId("to-review").hidden = toMove !== null || state.at === 0;
    // Coming from the middle of a review, a move by the computer would drop the rest of that game unasked.
    const later = toMove === computer ? state.moves.length - state.at : 0;
    byId("play-on").hidden = later === 0;

    const pits = toMove === computer ? [] : legalPits({ position, toMove });
    const canTap = (cell: number): boolean => {
      const { owner, pit } = placeOf(position, cell);
      return owner === toMove && pit !== null && pits.includes(pit);
    };
    const badges = lastMoveBadges(game);
    // All of the computer's turn is told, as nobody pressed anything between its moves.
    const told = game.moves.slice(
      Math.min(game.moves.findLastIndex(({ player }) => player !== computer) + 1, state.at - 1),
    );
    const scene = { picture: { position, toMove, badges, canTap }, story: storyOf(told, voice) };
    if (toMove !== null && toMove !== computer && this.hints.checked)
      return { ...scene, ...drawValues(page, puzzleOf(game), badges) };

    listValues(undefined, voice);
    if (toMove === null) return { ...scene, headline: announceResult(position, voice) };
    if (later > 0) {
      const detail = `Playing on replaces the game's last ${counted(later, "move")}.`;
      return { ...scene, headline: `${announceTurn(voice, toMove)}.`, detail };
    }
    if (toMove === computer) {
      this.letComputerMove(puzzleOf(game));
      return { ...scene, headline: "The computer is thinking…" };
    }
    const caveat = game.moves.at(-1)?.player === computer ? this.caveat : undefined;
    return { ...scene, headline: `${announceTurn(voice, toMove)}.`, detail: caveat ?? "Tap a pit to sow its seeds." };
  }

  tap(cell: number): void {
    this.page.play(placeOf(this.page.state.position, cell).pit ?? 0);
  }

  private reseed(): void {
    this.seed = Math.floor(Math.random() * 2 ** 30);
  }

  /** The computer thinks during the last move's sowing, and moves once that is over. */
  private letComputerMove(puzzle: Puzzle): void {
    const { page } = this;
    const { state } = page;
    const { answer } = page.engine.want({ kind: "move", puzzle, level: state.level, seed: this.seed + state.at });
    clearTimeout(this.pendingMove);
    if (!answer || page.board.isSowing) return;
    this.pendingMove = window.setTimeout(() => {
      if (page.state !== state) return;
      this.caveat = caveatOf(state.level, answer.proven);
      page.play(answer.pit);
    }, COMPUTER_PAUSE_MS);
  }
}

export function gamePanel(page: Page): Panel {
  return new GamePanel(page);
}
