import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Game } from "../../game/game.js";
import type { Player } from "../../game/position.js";
import type { Voice } from "../../text/narration.js";
import type { EngineClient } from "../engine/client.js";
import type { Page } from "../page.js";
import type { Layout, PageState } from "../state.js";

/** What every part of the page can use. */
export interface Shared {
  page: Page;
  engine: EngineClient;
  layout: Layout;
  /** Whether there is room for the graph under the board. */
  isDesktop: boolean;
  state: PageState;
  /** The moves that are on the board, and the whole of the cursor's line. */
  game: Game;
  line: Game;
  /** The person's row. A swap changes it, and the voice. */
  own: Player;
  voice: Voice;
  /** The voice after so many moves of the line. */
  voiceAt(moves: number): Voice;
}

export const SharedContext = createContext<Shared | undefined>(undefined);

export function useShared(): Shared {
  const shared = useContext(SharedContext);
  if (!shared) throw new Error("a part of the page is outside the App");
  return shared;
}
