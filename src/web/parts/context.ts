import { createContext } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";
import type { Game } from "../../game/game.js";
import type { Player } from "../../game/position.js";
import type { AnyAnswer } from "../../library/dispatch.js";
import type { Voice } from "../../text/narration.js";
import type { EngineClient } from "../engine/client.js";
import type { Finding, PageRequest } from "../engine/protocol.js";
import type { Page } from "../page.js";
import type { Layout, PageState } from "../state.js";

/** What every part of the page can use. */
export interface Shared {
  page: Page;
  engine: EngineClient;
  layout: Layout;
  state: PageState;
  /** The moves that are on the board. */
  game: Game;
  /** The person's row. A swap changes it, and the voice. */
  own: Player;
  voice: Voice;
  /** The voice after these moves. */
  voiceAfter(moves: Game["moves"]): Voice;
}

export const SharedContext = createContext<Shared | undefined>(undefined);

export function useShared(): Shared {
  const shared = useContext(SharedContext);
  if (!shared) throw new Error("a part of the page is outside the App");
  return shared;
}

/** What is known of a request. The solver works on it for as long as it is on the screen. */
export function useFinding<R extends PageRequest>(request: R | undefined, isBackground = false): Finding<AnyAnswer<R>> {
  const { engine } = useShared();
  useLayoutEffect(() => request && engine.ask(request, isBackground), [JSON.stringify(request)]);
  return request ? engine.findingFor(request, isBackground) : { isFinal: true };
}
