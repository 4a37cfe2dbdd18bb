import type { FunctionComponent, VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { type Voice, versusComputer, voiceAfter, YOU } from "../../text/narration.js";
import type { SheetName } from "../page.js";
import { gameOf } from "../record.js";
import { Analyse } from "../screens/analyse.js";
import { Edit } from "../screens/edit.js";
import { Play } from "../screens/play.js";
import { PlayOut } from "../screens/play-out.js";
import { Welcome } from "../screens/welcome.js";
import { HowToPlay, Menu } from "../sheets/menu.js";
import { NewGame } from "../sheets/new-game.js";
import { RecentGames } from "../sheets/recent-games.js";
import { ownRow, shownMoves, type View } from "../state.js";
import { type Shared, SharedContext } from "./context.js";
import { Sheet } from "./controls.js";

const VERSUS_PERSON: Voice = { names: { south: YOU, north: "your opponent" }, firstPit: 1 };

const SCREENS: Partial<Record<View | SheetName, FunctionComponent>> = {
  welcome: Welcome,
  play: Play,
  edit: Edit,
  "better line": PlayOut,
  "played line": PlayOut,
};

const SHEETS: Partial<Record<SheetName, [title: string, content: FunctionComponent]>> = {
  menu: ["Mancala solver", Menu],
  "new game": ["New game", NewGame],
  "own rules": ["New game", NewGame],
  "recent games": ["Recent games", RecentGames],
  "how to play": ["How to play", HowToPlay],
};

/** If a drawing removes the element that has the keyboard's focus, the focus goes to the panel. */
function useLastingFocus(): void {
  const focused = document.activeElement;
  useLayoutEffect(() => {
    if (focused && !focused.isConnected && !document.querySelector("dialog"))
      document.getElementById("panel")?.focus({ preventScroll: true });
  });
}

export function App(given: Pick<Shared, "page" | "engine" | "layout" | "isDesktop">): VNode {
  const { page } = given;
  const { state, sheet } = page;
  const [game, line] = [gameOf(state.game, shownMoves(state)), gameOf(state.game, state.cursor.moves)];
  const atStart = state.view === "play" || state.game.opponent ? versusComputer("north") : VERSUS_PERSON;
  const voiceAt = (moves: number): Voice => voiceAfter(atStart, line.moves.slice(0, moves));
  const Screen = (sheet && SCREENS[sheet]) || SCREENS[state.view] || Analyse;
  const [title = "", Content] = (sheet && SHEETS[sheet]) || [];
  useLastingFocus();
  return (
    <SharedContext.Provider
      value={{ ...given, state, game, line, own: ownRow(game), voice: voiceAt(state.cursor.at), voiceAt }}
    >
      <Screen />
      {Content && (
        <Sheet key={sheet} title={title} onClose={() => page.closeSheet()}>
          <Content />
        </Sheet>
      )}
    </SharedContext.Provider>
  );
}
