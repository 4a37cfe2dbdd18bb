// What the tabs have in common.

import type { ComponentChildren, VNode } from "preact";
import { stateOf } from "../../game/game.js";
import type { Move } from "../../game/move.js";
import { formatMoves } from "../../game/move-list.js";
import { type PitOrSwap, SWAP, sum } from "../../game/position.js";
import { describeEvents } from "../../text/events.js";
import { capitalised, counted, describeMove, does } from "../../text/narration.js";
import { keepSideLine, leaveSideLine, play } from "../actions/game.js";
import type { Finding } from "../engine/protocol.js";
import { inPageWords } from "../page-words.js";
import { useShared } from "./context.js";
import { Button } from "./controls.js";
import { Footer } from "./footer.js";

const MOST_TOLD = 2;

interface FrameProps {
  summary: ComponentChildren;
  board: VNode;
  /** The buttons that stay with the board. */
  steps: ComponentChildren;
  /** How many of the last moves the person has yet to take in. Default 1. */
  news?: number;
  children: ComponentChildren;
}

/** On a phone the summary, the board and the steps share the first screen. */
export function Frame({ summary, board, steps, news = 1, children }: FrameProps): VNode {
  const { page, state, game, voiceAt } = useShared();
  const from = Math.max(0, state.at - news);
  const events = describeEvents(game.moves.slice(from, page.sowing ? -1 : undefined), voiceAt(from));
  const parentLine = state.parentLines.at(-1);
  return (
    <main>
      <div class="stage">
        <div id="summary" tabIndex={-1}>
          {parentLine && (
            <div class="side-line">
              <span>Side line</span>
              <Button onPress={() => page.act(keepSideLine)}>Keep it</Button>
              <Button onPress={() => page.act(leaveSideLine)}>
                Back to the {state.parentLines.length > 1 ? "last line" : "game"}
              </Button>
            </div>
          )}
          {summary}
          <p id="events" aria-live="polite">
            {page.hasDroppedTap ? "A double tap counts as one." : events}
          </p>
        </div>
        {board}
        <div class="controls steps">{steps}</div>
      </div>
      <div class="rest">
        {children}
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

export function SwapButton(): VNode | null {
  const { page, game } = useShared();
  if (stateOf(game).pie !== "now") return null;
  return <Button onPress={() => page.tap((state) => play(state, SWAP))}>Swap</Button>;
}

export function ThinkLonger({ isOffered }: { isOffered: boolean }): VNode | null {
  const { engine } = useShared();
  if (!isOffered || engine.failure !== undefined) return null;
  return (
    <div class="controls">
      <Button onPress={() => engine.thinkLonger()}>Think longer</Button>
    </div>
  );
}

/** Moves of one player in words, once the last is sown. A long turn is summed up, with its moves folded away. */
export function Story({ moves }: { moves: readonly Move<PitOrSwap>[] }): VNode {
  const { page, state, game, voice, voiceAt } = useShared();
  const told = page.sowing ? moves.slice(0, -1) : moves;
  const stories = told.map((move, index) =>
    describeMove(game.rules, move, voiceAt(state.at - moves.length + index)).join(" "),
  );
  const last = told.length > MOST_TOLD ? told.at(-1) : undefined;
  const gain = counted(sum(told.map(({ banked, captured }) => banked + captured)), "seed");
  const pits = formatMoves(told.map(({ pit }) => pit)).replaceAll(",", ", ");
  return (
    <div>
      <p id="story" aria-live="polite">
        {last
          ? `${capitalised(does(voice, last.player, "make"))} ${told.length} moves for ${gain}: pits ${pits}.`
          : stories.join(" ")}
      </p>
      {last && (
        <details>
          <summary>Each move</summary>
          <ol>
            {stories.map((story, index) => (
              <li key={index}>{story}</li>
            ))}
          </ol>
        </details>
      )}
    </div>
  );
}
