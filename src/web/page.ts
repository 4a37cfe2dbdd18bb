import { InputError } from "../game/errors.js";
import { stateOf } from "../game/game.js";
import type { Move } from "../game/move.js";
import { type PitOrSwap, type Position, SWAP } from "../game/position.js";
import { paste } from "./actions/paste.js";
import { openView, pausedInPlay, totalsOf } from "./actions/setup.js";
import { formatAddress, readAddress } from "./address.js";
import { gameOf, isBlank, startsWith } from "./record.js";
import { type PageState, shownMoves, type View } from "./state.js";
import type { GameStore } from "./store.js";
import { Taps } from "./taps.js";

export type Action = (state: PageState, onNote: (note: string) => void) => PageState;

/** The browser's address and its history. An entry that the page has written also names its game. */
export interface AddressBar {
  read(): { address: string; id?: string };
  write(address: string, id: string, isNewEntry: boolean): void;
}

/** A move whose seeds are still falling on the screen. */
export interface Sowing {
  before: Position;
  move: Move<PitOrSwap>;
  /** The moves of the same turn that came before it. */
  earlier: number;
}

function sowingBetween(before: PageState, after: PageState): Sowing | undefined {
  const [from, to] = [shownMoves(before), shownMoves(after)];
  if (before.game.id !== after.game.id || to.length !== from.length + 1 || !startsWith(to, from)) return undefined;
  const game = gameOf(after.game, to);
  const move = game.moves.at(-1);
  const turnStart = game.moves.findLastIndex(({ player }) => player !== move?.player) + 1;
  if (!move || move.pit === SWAP) return undefined;
  return { before: stateOf(game, from.length).position, move, earlier: from.length - turnStart };
}

/** Holds the state, saves its game, and keeps the address in step. Its other fields are neither saved nor in the address. */
export class Page {
  state = readAddress("");
  notice: string | undefined;
  sowing: Sowing | undefined;
  /** Text in Edit's box for a position, which has not been taken yet. */
  draft: string | undefined;
  /** Counts that were typed and refused, by cell. */
  readonly refused = new Map<number, { text: string; why: string }>();
  /** The tab that opens once the person has accepted a board with an unusual number of seeds. */
  awaitedView: View | undefined;
  /** Whether the last tap was left out, as the second half of a double tap. */
  hasDroppedTap = false;
  readonly taps = new Taps();

  /** Whether the game is a board that is being typed, which the next keystroke replaces. */
  private isTyping = false;

  constructor(
    private readonly bar: AddressBar,
    readonly store: GameStore,
    private readonly onChange: () => void,
  ) {}

  /** Back and a reload show the game as it stands now. A broken address is left as it is, for the person to mend. */
  openAddress(): void {
    const { address, id } = this.bar.read();
    const { state, notice } = this.attempt((_, onNote) => readAddress(address, onNote));
    this.notice = state ? notice : `this link could not be opened: ${notice}`;
    this.sowing = this.draft = this.awaitedView = undefined;
    this.isTyping = false;
    this.refused.clear();
    if (state) {
      const game = this.store.find(id) ?? (id && isBlank(state.game) ? { ...state.game, id } : undefined);
      const hasMovedOn = String(game?.moves) !== String(state.game.moves);
      this.state = game
        ? pausedInPlay({ ...state, game, ...(hasMovedOn && { line: undefined, looking: undefined }) })
        : state;
      if (!game) this.save();
      this.bar.write(formatAddress(this.state), this.state.game.id, false);
    }
    this.onChange();
  }

  /** Returns whether the action went through. A run of typing makes one game, and one entry in the history. */
  act(action: Action, isTyping = false): boolean {
    const before = this.state;
    const { state, notice } = this.attempt(action);
    this.notice = notice;
    this.hasDroppedTap = false;
    if (state && state !== before) {
      const isOtherGame = state.game.id !== before.game.id;
      const isRetyped = isTyping && this.isTyping;
      this.state = state;
      if (isOtherGame) this.draft = undefined;
      if (isOtherGame && !isTyping) this.refused.clear();
      if (isOtherGame && isRetyped) this.store.discard(before.game.id);
      // A game of the list is not saved for being opened.
      if (state.game !== before.game && !(isOtherGame && this.store.find(state.game.id)))
        this.save(state.game.moves !== before.game.moves);
      this.sowing = sowingBetween(before, state);
      this.bar.write(formatAddress(state), state.game.id, (isOtherGame || state.view !== before.view) && !isRetyped);
      this.isTyping = isTyping;
    }
    this.onChange();
    return state !== undefined;
  }

  /**
   * Every tap that would make a move. While seeds still fall, it is a move only where the person copies a game that they
   * see elsewhere. In Play and Review it just brings the board up to date.
   */
  tap(move: Action | undefined): void {
    const isCopying = this.state.view === "turn" || this.state.view === "moves";
    if (this.taps.isRepeat) this.set({ hasDroppedTap: move !== undefined && isCopying });
    else if (move && (isCopying || !this.sowing)) this.act(move);
    else this.set({ sowing: undefined });
  }

  change(fields: Partial<PageState>): void {
    this.act((state) => ({ ...state, ...fields }));
  }

  set(fields: Partial<Pick<Page, "notice" | "sowing" | "draft" | "awaitedView" | "hasDroppedTap">>): void {
    Object.assign(this, fields);
    this.onChange();
  }

  /** Takes what is typed in Edit, and returns whether all of it could be used. The rest stays, to be mended. */
  takeDraft(): boolean {
    const { draft } = this;
    const [refusal] = this.refused.values();
    const isTaken =
      this.state.view !== "edit" ||
      this.act((state, onNote) => {
        if (draft?.trim()) return paste(state, draft, onNote);
        if (refusal) throw new InputError("position", `first mend the marked count: ${refusal.why}`);
        return state;
      });
    if (isTaken && this.state.view === "edit") this.draft = undefined;
    return isTaken;
  }

  /** Goes to a tab. From Edit, it first asks about a board whose seeds are not its game's, and says what could not be used. */
  open(view: View): void {
    const isLeavingEdit = this.state.view === "edit" && view !== "edit";
    const unused = isLeavingEdit && !this.takeDraft() && `some of what you typed in Edit was not used (${this.notice})`;
    const { start, moves } = this.state.game;
    const { total, usual } = totalsOf(start);
    if (isLeavingEdit && moves.length === 0 && total !== usual) this.awaitedView = view;
    else this.act((state) => openView(state, view));
    this.set({ notice: unused || this.notice });
  }

  private save(hasMoved?: boolean): void {
    if (!this.store.save(this.state.game, hasMoved))
      this.notice ??= "this game could not be saved on this device, so copy its link";
  }

  private attempt(action: Action): { state?: PageState; notice?: string } {
    const notes = new Set<string>();
    try {
      return { state: action(this.state, (note) => notes.add(note)), notice: [...notes].join("; ") || undefined };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { notice: error.message };
    }
  }
}
