// What the screens have in common. The bar, the board, the strip and the toolbar are fixed, and all text is in the panel, which scrolls.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { pitCount, uniformSeeds } from "../../game/position.js";
import { counted } from "../../text/narration.js";
import type { Judged } from "../../text/values.js";
import { openView } from "../actions/setup.js";
import { nameOfGame } from "../game-names.js";
import { boardOf } from "../state.js";
import { Board, type BoardProps } from "./board.js";
import { useShared } from "./context.js";
import { Button, type Choice, Toggle, type Tool } from "./controls.js";
import { EvaluationBar } from "./values.js";
import { Notices } from "./words.js";

const SCREENS: Choice<"analyse" | "play">[] = [
  ["analyse", "Analyse"],
  ["play", "Play"],
];

const ARROWS: Record<string, string> = { Back: "◀︎", Forward: "▶︎" };

interface FrameProps {
  board: BoardProps;
  /** For the player to move. `false` hides the evaluation bar. */
  value: Judged | undefined | false;
  strip: ComponentChildren;
  /** Always four, of which the last is the large one. */
  tools: Tool[];
  /** Stands under the board on a desktop, and at the end of the panel elsewhere. */
  graph?: ComponentChildren;
  children: ComponentChildren;
}

function Bar(): VNode {
  const { page, state } = useShared();
  const { start } = state.game;
  const [pits, seeds] = [pitCount(boardOf(state).position), state.typed ? undefined : uniformSeeds(start.position)];
  const screen = state.view === "play" ? "play" : "analyse";
  return (
    <header>
      <Button id="menu" aria-label="Menu" onPress={() => page.openSheet("menu")}>
        ☰
      </Button>
      <h1>Mancala solver</h1>
      <Button id="game" title="New game" onPress={() => page.openSheet("new game")}>
        <b>{nameOfGame(start)}</b> <small>{seeds ? `${pits} × ${seeds}` : counted(pits, "pit")} ▾</small>
      </Button>
      <Toggle
        label="Screen"
        choices={SCREENS}
        value={screen}
        onChoice={(view) => page.act((it) => openView(it, view))}
      />
    </header>
  );
}

export function Frame({ board, value, strip, tools, graph, children }: FrameProps): VNode {
  const { page, state, isDesktop } = useShared();
  const panel = useRef<HTMLElement>(null);
  const subject = [state.game.id, state.view, state.cursor.at, page.transient.notice, page.transient.tried];
  useLayoutEffect(() => void panel.current?.scrollTo(0, 0), subject);
  return (
    <div class="frame">
      <Bar />
      <main>
        <div id="field">
          {value !== false && <EvaluationBar value={value} />}
          <Board {...board} />
        </div>
        <div id="strip">{strip}</div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard has to be able to scroll it */}
        <section id="panel" aria-label="Details" tabIndex={0} ref={panel}>
          <Notices />
          {children}
          {!isDesktop && graph}
        </section>
        {isDesktop && graph}
        {/* A tap here leaves the focus where it is, so that a phone's number pad stays open. */}
        <div id="toolbar" role="toolbar" onMouseDown={(event) => event.preventDefault()}>
          {tools.map(([label, onPress, isOn], index) => (
            <Button
              key={index}
              id={index === 3 ? "primary" : undefined}
              aria-label={label}
              aria-pressed={isOn}
              onPress={onPress}
            >
              {ARROWS[label] ?? label}
            </Button>
          ))}
        </div>
      </main>
    </div>
  );
}
