// The pieces of the panel that Analyse and Play share.

import type { ComponentChildren, VNode } from "preact";
import { stateOf } from "../../game/game.js";
import { settle } from "../../game/game-over.js";
import { type PitOrSwap, SWAP } from "../../game/position.js";
import { describeEvents } from "../../text/events.js";
import { announceResult, capitalised } from "../../text/narration.js";
import { inPageWords } from "../page-words.js";
import type { Marks } from "./board.js";
import { useShared } from "./context.js";
import { Link, type Tool } from "./controls.js";

/** What Analyse says of the board that is shown, and offers to do. */
export interface Panel {
  content: ComponentChildren;
  footnote?: string;
  marks?: Marks;
  primary: Tool;
  /** What a tap on a pit does, if not to play it. */
  onMove?(pit: PitOrSwap): void;
}

/** A notice goes with the next action, and a failure stays. */
export function Notices(): VNode {
  const { page, engine } = useShared();
  return (
    <div class="notices" role="alert">
      {engine.failure && <p id="failure">{inPageWords(engine.failure)}</p>}
      {engine.failure && <Link onPress={() => engine.tryAgain()}>Try again</Link>}
      {page.transient.notice && <p id="notice">{inPageWords(page.transient.notice)}</p>}
    </div>
  );
}

/** `proof` is "✓ Proven", or what stands in for it. */
export function Headline({ proof, children }: { proof?: string; children: ComponentChildren }): VNode {
  return (
    <h2>
      <span id="headline" aria-live="polite">
        {children}
      </span>{" "}
      <small id="proof">{proof}</small>
    </h2>
  );
}

/** The result waits for the last sowing. */
export function Result(): VNode {
  const { page, game, voice } = useShared();
  return (
    <Headline>{page.transient.sowing ? "The last move…" : announceResult(stateOf(game).position, voice)}</Headline>
  );
}

/** What a look at the board would miss of the moves from `from` on: captures, passes, a swap and the leftovers. */
export function Events({ from }: { from: number }): VNode {
  const { page, state, game, voiceAt } = useShared();
  const { rules, position, toMove } = state.game.start;
  const settled = settle(rules, position, toMove);
  const passes = settled.toMove && settled.toMove !== toMove ? toMove : undefined;
  const atStart = from < 0 ? describeEvents({ ...settled, player: toMove, captured: 0, passes }, voiceAt(0)) : "";
  const told = game.moves.slice(0, page.transient.sowing ? -1 : undefined);
  const events = told.map((move, index) => (index >= from ? describeEvents(move, voiceAt(index)) : ""));
  return (
    <p id="events" aria-live="polite">
      {[...new Set([atStart, ...events])].filter(Boolean).map(capitalised).join(" ")}
    </p>
  );
}

/** The pie rule's swap is a move with no pit to tap. `value` is what it is worth to the person. */
export function SwapLink({ onMove, value }: { onMove(pit: PitOrSwap): void; value?: string }): VNode | null {
  const { game } = useShared();
  return stateOf(game).pie === "now" ? (
    <Link onPress={() => onMove(SWAP)}>Swap sides{value && ` (${value})`}</Link>
  ) : null;
}
