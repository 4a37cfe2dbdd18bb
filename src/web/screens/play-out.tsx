// Plays one of a mistake's two lines on the board. It changes no state, so closing it gives the explanation back.

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { stateInPlay, stateOf } from "../../game/game.js";
import { compare } from "../../text/mistakes/comparison.js";
import { pitName, type Voice, voiceAfter } from "../../text/narration.js";
import { judgementsFor } from "../judgements.js";
import { SharedContext, useShared } from "../parts/context.js";
import { Frame } from "../parts/frame.js";
import { MoveList } from "../parts/move-list.js";
import { Events, Headline, Result } from "../parts/words.js";

const PAUSE_MS = 500;

export function PlayOut(): VNode {
  const shared = useShared();
  const { page, state, game, voice } = shared;
  const mistake = judgementsFor(shared).moves[state.cursor.at];
  const name = page.sheet === "better line" ? "better" : "played";
  const found = mistake ? compare(stateInPlay(game), mistake, voice)[name].moves : [];
  const moves = useMemo(() => [...found], [String(found.map(({ pit }) => pit))]);
  const [{ at, isRunning }, go] = useState({ at: 0, isRunning: true });
  // A search that is still going may find a longer line, which is then shown from its start.
  useLayoutEffect(() => go({ at: 0, isRunning: true }), [moves]);
  const line = { rules: game.rules, start: stateOf(game), moves };
  const [first, next, { sowing }] = [moves[0], moves[at], page.transient];
  const step = (to: number, isRunning = false): void => {
    go({ at: to, isRunning });
    page.set({
      sowing: next && to === at + 1 ? { before: stateOf(line, at).position, move: next, earlier: 0 } : undefined,
    });
  };
  useEffect(() => {
    const timer = isRunning && next && !sowing ? setTimeout(() => step(at + 1, true), PAUSE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isRunning, next, sowing]);
  const voiceAt = (played: number): Voice => voiceAfter(voice, moves.slice(0, played));
  return (
    <SharedContext.Provider
      value={{ ...shared, line, game: { ...line, moves: moves.slice(0, at) }, voice: voiceAt(at), voiceAt }}
    >
      <Frame
        board={stateOf(line, at)}
        value={false}
        strip={<MoveList current={at - 1} onPick={(index) => step(index + 1)} />}
        tools={[
          [isRunning && next ? "Pause" : "Go on", next && (() => go({ at, isRunning: !isRunning }))],
          ["Back", at > 0 && (() => step(at - 1))],
          ["Forward", next && (() => step(at + 1))],
          ["Close", () => page.closeSheet()],
        ]}
      >
        {stateOf(line, at).toMove ? (
          <Headline>{first ? `What happens after ${pitName(voice, first.pit)}` : "Thinking…"}</Headline>
        ) : (
          <Result />
        )}
        <Events from={Math.max(0, at - 1)} />
        <p class="quiet">Both sides play their best from here. Your game stays as it is.</p>
      </Frame>
    </SharedContext.Provider>
  );
}
