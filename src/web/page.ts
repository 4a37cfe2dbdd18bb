import { InputError } from "../game/errors.js";
import { stateOf } from "../game/game.js";
import type { Move } from "../game/move.js";
import { type Position, uniformSeeds } from "../game/position.js";
import { paste } from "./actions/paste.js";
import { formatAddress, readAddress } from "./address.js";
import { gameOf, hasSameStart, type PageState, startsWith } from "./state.js";

export type Action = (state: PageState, onNote: (note: string) => void) => PageState;

/** The browser's address and its history. */
export interface AddressBar {
  read(): string;
  write(address: string, isNewEntry: boolean): void;
}

/** A move whose seeds are still falling on the screen. */
export interface Sowing {
  before: Position;
  move: Move;
  /** The moves of the same turn that came before it. */
  earlier: number;
}

/** Whether the browser's Back should lead to `before`. Steps within a game have buttons of their own. */
function isWorthAnEntry(before: PageState, after: PageState): boolean {
  return (
    !hasSameStart(before, after) ||
    !startsWith(after.moves, before.moves) ||
    after.trunks.length !== before.trunks.length ||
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
  return move && { before: stateOf(game, before.at).position, move, earlier: before.at - turnStart };
}

/** Holds the state and keeps the address in step with it. Its other fields pass with the next action. */
export class Page {
  state = readAddress("");
  notice: string | undefined;
  /** Whether the last action put away a board that took work. */
  hasReplacedBoard = false;
  sowing: Sowing | undefined;
  /** Text in the box for a position, which has not been taken yet. */
  draft: string | undefined;

  private isTyping = false;

  constructor(
    private readonly bar: AddressBar,
    private readonly onChange: () => void,
  ) {}

  /** A broken address is left as it is, for the person to mend, beside a board that works. */
  openAddress(): void {
    const { state, notice } = this.attempt((_, onNote) => readAddress(this.bar.read(), onNote));
    this.state = state ?? this.state;
    this.notice = state ? notice : `this link could not be opened: ${notice}`;
    this.sowing = this.draft = undefined;
    this.hasReplacedBoard = this.isTyping = false;
    this.onChange();
  }

  /** Returns whether the action went through. A run of typing makes one entry in the history. */
  act(action: Action, isTyping = false): boolean {
    const before = this.state;
    const { state, notice } = this.attempt(action);
    this.notice = notice;
    if (state && formatAddress(state) !== formatAddress(before)) {
      const isNewStart = !hasSameStart(before, state);
      const tookWork =
        isNewStart && (before.moves.length > 0 ? state.moves.length === 0 : !uniformSeeds(before.position));
      const isNewBoard = before.moves.length > 0 || String(before.position) !== String(state.position);
      this.hasReplacedBoard = tookWork && isNewBoard && !isTyping;
      this.state = state;
      this.sowing = sowingBetween(before, state);
      if (isNewStart) this.draft = undefined;
      this.bar.write(formatAddress(state), isWorthAnEntry(before, state) && !(isTyping && this.isTyping));
      this.isTyping = isTyping;
    }
    this.onChange();
    return state !== undefined;
  }

  change(fields: Partial<PageState>): void {
    this.act((state) => ({ ...state, ...fields }));
  }

  /** Takes the draft before the action. One that is refused stays to be mended, and nothing else happens. */
  actWithDraft(action: Action = (state) => state): boolean {
    const { draft } = this;
    const isDone = this.act((state, onNote) => action(draft?.trim() ? paste(state, draft, onNote) : state, onNote));
    if (isDone) this.draft = undefined;
    return isDone;
  }

  setDraft(text: string): void {
    this.draft = text;
    this.onChange();
  }

  notify(notice: string | undefined): void {
    this.notice = notice;
    this.hasReplacedBoard = false;
    this.onChange();
  }

  endSowing(): void {
    this.sowing = undefined;
    this.onChange();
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
