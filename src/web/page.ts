import { InputError } from "../game/errors.js";
import { stateOf } from "../game/game.js";
import type { Move } from "../game/move.js";
import { type PitOrSwap, type Position, SWAP } from "../game/position.js";
import { paste } from "./actions/paste.js";
import { formatAddress, readAddress } from "./address.js";
import { type GameStorage, isOnScreen, type RecentGame, RecentGames, stateOfRecent } from "./recent.js";
import { gameOf, hasSameStart, type PageState, startsWith } from "./state.js";
import { Taps } from "./taps.js";

export type Action = (state: PageState, onNote: (note: string) => void) => PageState;

/** The browser's address and its history. */
export interface AddressBar {
  read(): string;
  write(address: string, isNewEntry: boolean): void;
}

/** A move whose seeds are still falling on the screen. */
export interface Sowing {
  before: Position;
  move: Move<PitOrSwap>;
  /** The moves of the same turn that came before it. */
  earlier: number;
}

/** Whether the browser's Back should lead to `before`. Steps within a game have buttons of their own. */
function isWorthAnEntry(before: PageState, after: PageState): boolean {
  return (
    !hasSameStart(before, after) ||
    !startsWith(after.moves, before.moves) ||
    after.parentLines.length !== before.parentLines.length ||
    after.view !== before.view ||
    after.goal !== before.goal
  );
}

function sowingBetween(before: PageState, after: PageState): Sowing | undefined {
  const isNextMove = after.at === before.at + 1 && startsWith(after.moves, before.moves.slice(0, before.at));
  if (!isNextMove || !hasSameStart(before, after)) return undefined;
  const game = gameOf(after);
  const move = game.moves[before.at];
  const turnStart = game.moves.findLastIndex(({ player }) => player !== move?.player) + 1;
  if (!move || move.pit === SWAP) return undefined;
  return { before: stateOf(game, before.at).position, move, earlier: before.at - turnStart };
}

/** Holds the state and keeps the address in step with it. Its other fields pass with the next action. */
export class Page {
  state = readAddress("");
  notice: string | undefined;
  /** The game that the last action put away for another. */
  putAway: RecentGame | undefined;
  sowing: Sowing | undefined;
  /** Text in the box for a position, which has not been taken yet. */
  draft: string | undefined;
  /** Counts that were typed and refused, by cell. The board cannot be used until they are mended. */
  readonly refused = new Map<number, { text: string; why: string }>();
  /** Whether the last tap was left out, as the second half of a double tap. */
  hasDroppedTap = false;
  readonly taps = new Taps();
  readonly recent: RecentGames;

  private isTyping = false;

  constructor(
    private readonly bar: AddressBar,
    storage: GameStorage,
    private readonly onChange: () => void,
  ) {
    this.recent = new RecentGames(storage);
  }

  /** A broken address is left as it is, for the person to mend, beside a board that works. */
  openAddress(): void {
    const { state, notice } = this.attempt((_, onNote) => readAddress(this.bar.read(), onNote));
    this.show(state ?? this.state);
    this.notice = state ? notice : `this link could not be opened: ${notice}`;
    this.sowing = this.draft = this.putAway = undefined;
    this.isTyping = false;
    this.refused.clear();
    this.onChange();
  }

  /** Returns whether the action went through. A run of typing makes one entry in the history. */
  act(action: Action, isTyping = false): boolean {
    const before = this.state;
    const { state, notice } = this.attempt(action);
    this.notice = notice;
    this.hasDroppedTap = false;
    // A board that is set anew replaces them, even if it is the same as the last.
    if (state && !isTyping && state.position !== before.position) this.refused.clear();
    if (state && formatAddress(state) !== formatAddress(before)) {
      const isNewStart = !hasSameStart(before, state);
      this.show(state, isTyping);
      const isReplaced =
        !isTyping &&
        state.moves.length === 0 &&
        (before.moves.length > 0 || String(before.position) !== String(state.position));
      this.putAway = isReplaced
        ? this.recent.list().find((game) => isOnScreen(game, before) && !isOnScreen(game, state))
        : undefined;
      this.sowing = sowingBetween(before, state);
      if (isNewStart) this.draft = undefined;
      this.bar.write(formatAddress(state), isWorthAnEntry(before, state) && !(isTyping && this.isTyping));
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
    if (this.taps.isRepeat) {
      this.hasDroppedTap = move !== undefined && isCopying;
      this.onChange();
    } else if (move && (isCopying || !this.sowing)) this.act(move);
    else this.endSowing();
  }

  bringBack(game: RecentGame): void {
    this.act(({ layout, isMirrored }) => ({ ...stateOfRecent(game), layout, isMirrored }));
  }

  change(fields: Partial<PageState>): void {
    this.act((state) => ({ ...state, ...fields }));
  }

  /** Takes the draft before the action. What is refused stays to be mended, and nothing else happens. */
  actWithDraft(action: Action = (state) => state): boolean {
    const { draft } = this;
    const [refusal] = this.refused.values();
    const isDone = this.act((state, onNote) => {
      if (draft?.trim()) return action(paste(state, draft, onNote), onNote);
      if (refusal) throw new InputError("position", `first mend the marked count: ${refusal.why}`);
      return action(state, onNote);
    });
    if (isDone) this.draft = undefined;
    return isDone;
  }

  setDraft(text: string): void {
    this.draft = text;
    this.onChange();
  }

  notify(notice: string | undefined): void {
    this.notice = notice;
    this.putAway = undefined;
    this.onChange();
  }

  endSowing(): void {
    this.sowing = undefined;
    this.onChange();
  }

  /** A board that is being typed is kept once the typing is over. */
  private show(state: PageState, isTyping = false): void {
    if (!isTyping) for (const shown of [this.state, state]) this.recent.keep(shown);
    this.state = state;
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
