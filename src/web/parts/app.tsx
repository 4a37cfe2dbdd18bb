import type { FunctionComponent, VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { type Voice, versusComputer, voiceAfter, YOU } from "../../text/narration.js";
import { gameOf } from "../record.js";
import { ownRow, shownMoves, VIEWS, type View } from "../state.js";
import { EditView } from "../views/edit.js";
import { PlayView } from "../views/play.js";
import { ReviewView } from "../views/review.js";
import { TurnView } from "../views/turn.js";
import { MovesView } from "../views/values.js";
import { type Shared, SharedContext } from "./context.js";
import { GamePicker } from "./game-picker.js";
import { Notices } from "./notices.js";

const VERSUS_PERSON: Voice = { names: { south: YOU, north: "your opponent" }, firstPit: 1 };

const TABS: Record<View, [label: string, content: FunctionComponent]> = {
  edit: ["Edit", EditView],
  turn: ["Best turn", TurnView],
  moves: ["Moves", MovesView],
  play: ["Play", PlayView],
  review: ["Review", ReviewView],
};

/** If a drawing removes the element that has the keyboard's focus, the focus goes to the answer. */
function useLastingFocus(): void {
  const focused = document.activeElement;
  useLayoutEffect(() => {
    if (focused && !focused.isConnected) document.getElementById("summary")?.focus({ preventScroll: true });
  });
}

function focusNextMove(): void {
  const first = (selector: string): HTMLElement | null => document.querySelector(selector);
  (first("#cell-0") ?? first("#line-next") ?? first(".playable button") ?? first(".steps .primary"))?.focus();
}

export function App({ page, engine, layout }: Pick<Shared, "page" | "engine" | "layout">): VNode {
  const { state } = page;
  const game = gameOf(state.game, shownMoves(state));
  const atStart = state.view === "play" ? versusComputer("north") : VERSUS_PERSON;
  const after: Shared["voiceAfter"] = (moves) => voiceAfter(atStart, moves);
  const [, Content] = TABS[state.view];
  useLastingFocus();
  return (
    <SharedContext.Provider
      value={{ page, engine, layout, state, game, own: ownRow(game), voice: after(game.moves), voiceAfter: after }}
    >
      <button type="button" class="skip" onClick={focusNextMove}>
        Skip to the next move
      </button>
      <header>
        <h1>Mancala solver</h1>
        <GamePicker />
        <nav aria-label="What to do">
          {VIEWS.map((view) => (
            <button key={view} type="button" aria-current={view === state.view} onClick={() => page.open(view)}>
              {TABS[view][0]}
            </button>
          ))}
        </nav>
      </header>
      <Notices />
      <Content key={state.view === "edit" || state.game.id} />
    </SharedContext.Provider>
  );
}
