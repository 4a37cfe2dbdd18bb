// What the tabs have in common. Every box has a size that its content cannot change, so no pit or button ever moves.

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { stateOf } from "../../game/game.js";
import { SWAP } from "../../game/position.js";
import { describeEvents } from "../../text/events.js";
import { explainRules } from "../../text/rules-in-words.js";
import { play } from "../actions/game.js";
import { formatAddress } from "../address.js";
import { linkTo } from "../address-bar.js";
import type { Finding } from "../engine/protocol.js";
import type { Action } from "../page.js";
import { inPageWords } from "../page-words.js";
import { useShared } from "./context.js";
import { Button } from "./controls.js";
import { EvaluationBar, type Known } from "./evaluation-bar.js";
import { eventsAtStart, MoveList } from "./move-list.js";

const COPIED_MS = 2000;

interface FrameProps {
  summary: ComponentChildren;
  board: VNode;
  /** The buttons that stay with the board, and those below them. A tab always shows the same ones, and disables those that do not apply. */
  steps: ComponentChildren;
  tools: ComponentChildren;
  known?: Known;
  /** How many of the last moves the person has yet to take in. Default 1. */
  news?: number;
  /** Stands before the events of those moves. */
  remark?: string;
  children?: ComponentChildren;
}

function Footer(): VNode {
  const { page, state, layout } = useShared();
  const { rules, pie } = state.game.start;
  const [isCopied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    if (!page.takeDraft()) return;
    try {
      await navigator.clipboard.writeText(linkTo(formatAddress(page.state)));
      setCopied(true);
      setTimeout(() => setCopied(false), COPIED_MS);
    } catch {
      page.set({ notice: "the link could not be copied; it is in the address bar" });
    }
  };
  return (
    <footer>
      <div class="row">
        <Button onPress={() => page.change({ layout: layout === "upright" ? "across" : "upright" })}>
          Turn the board
        </Button>
        <Button onPress={() => page.change({ isMirrored: !state.isMirrored })}>
          Sow {state.isMirrored ? "counter-clockwise" : "clockwise"}
        </Button>
        <Button onPress={copy}>{isCopied ? "Copied" : "Copy link"}</Button>
      </div>
      <details open={state.view === "play"}>
        <summary>How to play this game</summary>
        <ul id="rules">
          {explainRules(rules, pie).map((rule) => (
            <li key={rule}>{state.isMirrored ? rule.replace("counter-clockwise", "clockwise") : rule}</li>
          ))}
        </ul>
      </details>
    </footer>
  );
}

/** On a phone the summary, the board and the steps share the first screen. */
export function Frame({ summary, board, steps, tools, known, news = 1, remark, children }: FrameProps): VNode {
  const { page, state, game, voiceAfter } = useShared();
  const told = game.moves.slice(0, page.sowing ? -1 : undefined);
  const texts = told.map(
    (move, index) => index >= game.moves.length - news && describeEvents(move, voiceAfter(told.slice(0, index))),
  );
  // A run of passes is told once.
  const events = texts.map((text, index) => text && text !== texts[index + 1] && `Move ${index + 1}: ${text}`);
  const atStart = game.moves.length < news && eventsAtStart(state.game, voiceAfter([]));
  return (
    <main>
      <div class="stage">
        <div id="summary" tabIndex={-1}>
          {summary}
          <p id="events" aria-live="polite">
            {[page.hasDroppedTap && "A double tap counts as one.", remark, atStart, ...events]
              .filter(Boolean)
              .join(" ")}
          </p>
        </div>
        <div id="field">
          <EvaluationBar known={known} />
          {board}
        </div>
        <div class="row steps">{steps}</div>
      </div>
      <div class="rest">
        <MoveList />
        <div class="row">{tools}</div>
        {children !== undefined && <div id="more">{children}</div>}
        <Footer />
      </div>
    </main>
  );
}

export interface Words {
  headline: string;
  detail?: string;
}

export function Verdict({ headline, detail }: Words): VNode {
  return (
    <div class="verdict">
      <p class="lead" id="headline" aria-live="polite">
        {headline}
      </p>
      <p class="quiet" id="detail">
        {detail}
      </p>
    </div>
  );
}

/** For a search that has ended with nothing to show. */
export function noAnswer({ refusal }: Finding): Words {
  return {
    headline: "No answer.",
    detail: refusal === undefined ? "The solver is not running." : inPageWords(refusal),
  };
}

/** It has its place for the whole of a game in which a swap can come. */
export function SwapButton({ isEnabled = true, move }: { isEnabled?: boolean; move?: Action }): VNode | null {
  const { page, state, game } = useShared();
  if (!state.game.start.pie) return null;
  return (
    <Button
      isEnabled={isEnabled && stateOf(game).pie === "now"}
      onPress={() => page.tap(move ?? ((state) => play(state, SWAP)))}
    >
      Swap
    </Button>
  );
}

export function ThinkLonger({ isOffered }: { isOffered: boolean }): VNode {
  const { engine } = useShared();
  return (
    <Button isEnabled={isOffered && engine.failure === undefined} onPress={() => engine.thinkLonger()}>
      Think longer
    </Button>
  );
}
