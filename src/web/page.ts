import { InputError } from "../game/errors.js";
import { stateOf } from "../game/game.js";
import type { Move } from "../game/move.js";
import { type PitOrSwap, type Position, SWAP } from "../game/position.js";
import { goTo } from "./actions/game.js";
import { firstVisit, formatAddress, readAddress } from "./address.js";
import { type GameRecord, gameOf, isBlank, type Line, startsWith, withMoves } from "./record.js";
import { endOf, type PageState, shownMoves, turnStart, type View } from "./state.js";
import type { GameStore } from "./store.js";

export type Action = (state: PageState, onNote: (note: string) => void) => PageState;

/** What can be open over a screen, and is closed by Back. */
export type SheetName =
  "menu" | "new game" | "own rules" | "recent games" | "how to play" | "better line" | "played line";

/** An entry of the browser's history. One that the page has written names its game, and any sheet that is open. */
export interface Entry {
  address: string;
  id?: string;
  sheet?: SheetName;
}

export interface AddressBar {
  read(): Entry;
  /** The entry that was last on screen, in any tab. */
  last(): Entry;
  write(entry: Entry, isNewEntry: boolean): void;
  back(): void;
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
  const [earlier, move] = [gameOf(after.game, from), gameOf(after.game, to).moves.at(-1)];
  if (!move || move.pit === SWAP) return undefined;
  return { before: stateOf(earlier).position, move, earlier: from.length - turnStart(earlier) };
}

function screenOf({ view }: PageState): string {
  return view === "review" || view === "quiz" ? "analyse" : view;
}

/** What lasts only until the next action. It is neither saved nor in the address. */
interface Transient {
  notice?: string;
  sowing?: Sowing;
  /** The person's last try in the quiz, or that they gave up. */
  tried?: PitOrSwap | "nothing";
}

interface Attempt {
  state?: PageState;
  notice?: string;
  isRefused?: boolean;
}

/** Holds the state, saves its game, and keeps the address in step. */
export class Page {
  state = firstVisit();
  sheet: SheetName | undefined;
  transient: Transient = {};

  /** Whether the last save failed, so that the stored game is behind this one. */
  private isUnsaved = false;

  constructor(
    private readonly bar: AddressBar,
    readonly store: GameStore,
    private readonly onChange: () => void,
  ) {}

  /** Opens the address or, without one, the last game. A broken address is left as it is, for the person to mend. */
  openAddress(): void {
    const entry = this.bar.read();
    this.sheet = entry.sheet;
    // Closing a sheet comes this way too, and leaves all else as it is.
    if (entry.address !== this.address || entry.id !== this.state.game.id) this.open(entry);
    this.onChange();
  }

  /** Returns whether the action went through. It closes any sheet. */
  act(action: Action, transient: Transient = {}): boolean {
    const isBehind = this.catchUp();
    const before = this.state;
    const { state, notice } = this.attempt((onNote) => {
      const next = action(before, onNote);
      if (!isBehind || next.game.id !== before.game.id) return next;
      throw new InputError("move", "this game has gone on in another tab, and is now shown as it stands");
    });
    this.transient = state ? { notice, sowing: sowingBetween(before, state), ...transient } : { notice };
    if (state) {
      const isOtherGame = state.game.id !== before.game.id;
      this.state = isOtherGame ? this.asStored(state, state.game.id) : state;
      if (!isOtherGame && state.game !== before.game) this.save(state.game);
      // The entries of a sheet, of Edit and of the first visit are not worth going back to.
      const isWorthKeeping = !this.sheet && before.view !== "edit" && before.view !== "welcome";
      this.sheet = undefined;
      this.write(isWorthKeeping && (isOtherGame || screenOf(state) !== screenOf(before)));
    }
    this.onChange();
    return state !== undefined;
  }

  /** Moves the cursor, in one of the views of Analyse. */
  show(view: View, at: number, moves?: Line): boolean {
    return this.act((state) => ({ ...goTo(state, at, moves), view }));
  }

  change(fields: Partial<PageState>): void {
    this.act((state) => ({ ...state, ...fields }));
  }

  set(fields: Transient): void {
    this.transient = { ...this.transient, ...fields };
    this.onChange();
  }

  /** A sheet has an entry in the history, so that Back closes it. */
  openSheet(sheet: SheetName): void {
    const isNewEntry = !this.sheet;
    this.sheet = sheet;
    this.write(isNewEntry);
    this.onChange();
  }

  closeSheet(): void {
    if (this.sheet) this.bar.back();
    this.sheet = undefined;
    this.set({ sowing: undefined });
  }

  private open(entry: Entry): void {
    const { state: linked, notice, isRefused } = this.attempt((onNote) => readAddress(entry.address, onNote));
    const last = linked || this.state.view !== "welcome" ? undefined : this.bar.last();
    const state = linked ?? (last && this.attempt(() => readAddress(last.address)).state);
    this.transient = { notice: isRefused ? `this link could not be opened: ${notice}` : notice };
    if (state) this.state = this.asStored(state, (last ?? entry).id);
    if (!isRefused) this.write(false);
  }

  /** The state with the stored game that has this id, or else the same start and moves. If there is none, its game is saved. */
  private asStored(state: PageState, id: string | undefined): PageState {
    const { game, cursor } = state;
    const stored = this.store.find(id) ?? this.store.findAlike(game);
    if (!stored) {
      // A blank game is not stored, but keeps its id, which earlier entries of the history name it by.
      const named = id && isBlank(game) ? { ...game, id } : game;
      this.save(named);
      return { ...state, game: named };
    }
    // Moves that the stored game has never had could not be saved, and the address is then their only record.
    const isAhead = ![stored.moves, ...stored.branches].some((line) => startsWith(line, game.moves));
    const latest = {
      ...(isAhead ? withMoves(stored, game.moves) : stored),
      opponent: stored.opponent ?? game.opponent,
    };
    if (isAhead) this.save(latest);
    const wasAtEnd = cursor.at === cursor.moves.length && String(cursor.moves) === String(game.moves);
    const moves = startsWith(latest.moves, cursor.moves) ? latest.moves : cursor.moves;
    return { ...state, game: latest, cursor: wasAtEnd ? endOf(latest) : { ...cursor, moves } };
  }

  /** Takes in what another tab has stored. Returns whether that has changed the game's moves. */
  private catchUp(): boolean {
    const { game } = this.state;
    const stored = this.store.find(game.id);
    if (!stored || this.isUnsaved) return false;
    this.state = this.asStored(this.state, game.id);
    return String(stored.moves) !== String(game.moves);
  }

  private save(game: GameRecord): void {
    this.isUnsaved = !this.store.save(game);
    if (this.isUnsaved) this.transient.notice ??= "this game could not be saved on this device, so copy its link";
  }

  private get address(): string {
    return this.state.view === "welcome" ? "" : formatAddress(this.state);
  }

  private write(isNewEntry: boolean): void {
    this.bar.write({ address: this.address, id: this.state.game.id, sheet: this.sheet }, isNewEntry);
  }

  private attempt(work: (onNote: (note: string) => void) => PageState | undefined): Attempt {
    const notes = new Set<string>();
    try {
      return { state: work((note) => notes.add(note)), notice: [...notes].join("; ") || undefined };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { notice: error.message, isRefused: true };
    }
  }
}
