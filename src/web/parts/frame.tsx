// What the screens have in common. The bar, the board, the strip and the toolbar are fixed, and all text is in the panel, which scrolls.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { pitCount, uniformSeeds } from "../../game/position.js";
import { counted } from "../../text/narration.js";
import { openView } from "../actions/setup.js";
import { nameOfGame } from "../game-names.js";
import { boardOf } from "../state.js";
import { useShared } from "./context.js";
import { Button } from "./controls.js";
import { Notices } from "./notices.js";

interface FrameProps {
  /** The evaluation bar and the board. */
  field: ComponentChildren;
  strip: ComponentChildren;
  toolbar: ComponentChildren;
  /** Stands under the board on a desktop, and at the end of the panel elsewhere. */
  graph?: ComponentChildren;
  children: ComponentChildren;
}

function Bar(): VNode {
  const { page, state } = useShared();
  const { start } = state.game;
  const [pits, seeds] = [pitCount(boardOf(state).position), state.typed ? undefined : uniformSeeds(start.position)];
  const tab = (view: "analyse" | "play", label: string): VNode => {
    const isCurrent = (state.view === "play") === (view === "play");
    return (
      <button type="button" aria-current={isCurrent} onClick={() => page.act((state) => openView(state, view))}>
        {label}
      </button>
    );
  };
  return (
    <header>
      <Button id="menu" label="Menu" onPress={() => page.openSheet("menu")}>
        ☰
      </Button>
      <h1>Mancala solver</h1>
      <Button id="game" onPress={() => page.openSheet("new game")}>
        <span class="unseen">New game. Now: </span>
        <b>{nameOfGame(start)}</b> <small>{seeds ? `${pits} × ${seeds}` : counted(pits, "pit")} ▾</small>
      </Button>
      <nav aria-label="Screen">
        {tab("analyse", "Analyse")}
        {tab("play", "Play")}
      </nav>
    </header>
  );
}

export function Frame({ field, strip, toolbar, graph, children }: FrameProps): VNode {
  const { page, state, isDesktop } = useShared();
  const panel = useRef<HTMLElement>(null);
  const subject = [state.game.id, state.view, state.cursor.at, page.passing.notice, page.passing.tried];
  useLayoutEffect(() => void panel.current?.scrollTo(0, 0), subject);
  return (
    <div class="frame">
      <Bar />
      <main>
        <div id="field">{field}</div>
        <div id="strip">{strip}</div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard has to be able to scroll it */}
        <section id="panel" aria-label="Details" tabIndex={0} ref={panel}>
          <Notices />
          {children}
          {!isDesktop && graph}
        </section>
        {isDesktop && <div id="below">{graph}</div>}
        <div id="toolbar">{toolbar}</div>
      </main>
    </div>
  );
}
