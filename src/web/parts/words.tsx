// The pieces of the panel that Analyse and Play share.

import type { ComponentChildren, VNode } from "preact";
import { stateOf } from "../../game/game.js";
import { settle } from "../../game/game-over.js";
import { type PitOrSwap, SWAP } from "../../game/position.js";
import { describeEvents } from "../../text/events.js";
import { announceResult, capitalised } from "../../text/narration.js";
import { useShared } from "./context.js";
import { Link } from "./controls.js";

interface HeadlineProps {
  /** "✓ Proven", or what stands in for it. */
  proof?: string;
  children: ComponentChildren;
}

export function Headline({ proof, children }: HeadlineProps): VNode {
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
  return <Headline>{page.passing.sowing ? "The last move…" : announceResult(stateOf(game).position, voice)}</Headline>;
}

/** What a look at the board would miss of the moves from `from` on: captures, passes, a swap and the leftovers. */
export function Events({ from }: { from: number }): VNode {
  const { page, state, game, voiceAt } = useShared();
  const { rules, position, toMove } = state.game.start;
  const settled = settle(rules, position, toMove);
  const passes = settled.toMove && settled.toMove !== toMove ? toMove : undefined;
  const atStart = from < 0 ? describeEvents({ ...settled, player: toMove, captured: 0, passes }, voiceAt(0)) : "";
  const told = game.moves.slice(0, page.passing.sowing ? -1 : undefined);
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
