// Moves: each pit's value, with the person moving for both sides.

import type { VNode } from "preact";
import { stateOf } from "../../game/game.js";
import { goTo, play, undo } from "../actions/game.js";
import { openView } from "../actions/setup.js";
import { Board } from "../parts/board.js";
import { useShared } from "../parts/context.js";
import { Button, HintsToggle } from "../parts/controls.js";
import { Frame, Story, SwapButton, Verdict } from "../parts/frame.js";
import { useStanding } from "./values.js";

/** Once the game is over. */
export function ReviewButton(): VNode | null {
  const { page, state, game } = useShared();
  if (state.view === "review" || stateOf(game).toMove !== null || game.moves.length === 0 || page.sowing) return null;
  return (
    <Button isPrimary onPress={() => page.act((state) => openView(state, "review"))}>
      Review game
    </Button>
  );
}

export function MovesView(): VNode {
  const { page, state, game } = useShared();
  const { words, badges, list } = useStanding(state.hints);
  const shown = stateOf(game);
  return (
    <Frame
      summary={<Verdict {...words} />}
      board={<Board {...shown} badges={badges} moveFor={(pit) => (state) => play(state, pit)} />}
      steps={
        <>
          <Button isEnabled={state.at > 0} onPress={() => page.act(undo)}>
            Undo
          </Button>
          <Button isEnabled={state.at < state.moves.length} onPress={() => page.act((it) => goTo(it, it.at + 1))}>
            Redo
          </Button>
          <SwapButton />
          {shown.toMove && <HintsToggle isOn={state.hints} onToggle={(hints) => page.change({ hints })} />}
          <ReviewButton />
        </>
      }
    >
      <Story moves={game.moves.slice(-1)} />
      {list}
    </Frame>
  );
}
