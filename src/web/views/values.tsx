// Each pit's value, on the board, in a headline and as a list; and Moves, the tab for it, where the person moves for both sides.

import type { VNode } from "preact";
import type { AnalysisAnswer, Valued } from "../../engine/request.js";
import { stateInPlay, stateOf } from "../../game/game.js";
import { type PitOrSwap, pitCell, SWAP } from "../../game/position.js";
import { wholeSeeds } from "../../game/value.js";
import { announceResult, announceTurn, capitalised, pitName, type Voice, YOU } from "../../text/narration.js";
import { describeValue, formatValue } from "../../text/values.js";
import { play, redo, undo } from "../actions/game.js";
import type { Finding } from "../engine/protocol.js";
import { type Badges, Board, lastMoveBadges } from "../parts/board.js";
import { useFinding, useShared } from "../parts/context.js";
import { Button, HintsToggle } from "../parts/controls.js";
import { Frame, noAnswer, SwapButton, ThinkLonger, Verdict, type Words } from "../parts/frame.js";
import { lineAhead } from "../record.js";

type Answer = AnalysisAnswer<PitOrSwap>;

function inWords(move: Valued & { pit: PitOrSwap }, { toMove, best }: Answer, voice: Voice): string {
  const standing = `${move.proven ? "proven" : "estimate"}${move.pit === best ? ", best" : ""}`;
  return `${describeValue(move, toMove, voice)} (${standing})`;
}

function isAllProven({ moves = [] }: Answer): boolean {
  return moves.every(({ proven }) => proven);
}

function verdictOn(finding: Finding<Answer>, voice: Voice): Words {
  const { answer, isFinal } = finding;
  if (!answer) return isFinal ? noAnswer(finding) : { headline: "Thinking…" };
  const progress = isFinal ? "stopped" : "still thinking";
  const unproven = answer.proven
    ? `✓ Best move proven; ${progress} on those marked ≈.`
    : `≈ Estimate, ${answer.depth} moves deep; ${progress}.${answer.outcome ? " The winner is proven." : ""}`;
  const value = capitalised(describeValue(answer, answer.toMove, voice));
  return {
    headline: `${voice.names[answer.toMove] === YOU ? "Best" : "Their best"}: ${pitName(voice, answer.best)}. ${value}.`,
    detail: isAllProven(answer) ? "✓ Proven: each value is the mover's final lead with perfect play." : unproven,
  };
}

function badgesFor(answer: Answer, voice: Voice): Badges {
  const badges: Badges = new Map();
  for (const move of answer.moves ?? []) {
    const isBest = move.pit === answer.best;
    // The board has room for whole seeds only.
    const value = formatValue({ ...move, value: wholeSeeds(move.value) }).replace(" ", "");
    badges.set(pitCell(answer.position, answer.toMove, move.pit), {
      text: `${isBest ? "★" : ""}${value}`,
      spoken: inWords(move, answer, voice),
      isMarked: isBest,
      style: move.proven ? undefined : "estimated",
    });
  }
  return badges;
}

interface Standing {
  words: Words;
  badges: Badges;
  answer: Answer | undefined;
  list: VNode | null;
  isCutShort: boolean;
}

/** How the game stands, with the values if they are wanted. The result waits for the last sowing. */
export function useStanding(showsValues: boolean): Standing {
  const { page, game, voice } = useShared();
  const shown = stateOf(game);
  const { position, toMove } = shown;
  const finding = useFinding(showsValues && toMove ? { call: "analyze", ...stateInPlay(game) } : undefined);
  const { answer, isFinal } = finding;

  let words: Words = { headline: page.sowing ? "The last move…" : announceResult(position, voice) };
  if (toMove) words = { headline: `${announceTurn(voice, toMove)}.`, detail: "Tap a pit to sow its seeds." };
  if (toMove && showsValues) words = verdictOn(finding, voice);
  const list = answer ? (
    <ul id="values" class="rows" aria-label="The value of each pit">
      {[...(answer.moves ?? []), ...(answer.swap ? [{ ...answer.swap, pit: SWAP } as const] : [])].map((move) => (
        <li key={move.pit} class={move.pit === answer.best ? "best" : undefined}>
          {capitalised(pitName(voice, move.pit))}: {inWords(move, answer, voice)}
        </li>
      ))}
    </ul>
  ) : null;
  const badges = new Map([...lastMoveBadges(game), ...(answer ? badgesFor(answer, voice) : [])]);
  return { words, badges, answer, list, isCutShort: isFinal && answer !== undefined && !isAllProven(answer) };
}

export function MovesView(): VNode {
  const { page, state, game } = useShared();
  const { words, badges, answer, list, isCutShort } = useStanding(state.hints);
  return (
    <Frame
      summary={<Verdict {...words} />}
      board={<Board {...stateOf(game)} badges={badges} moveFor={(pit) => (state) => play(state, pit)} />}
      known={answer}
      steps={
        <>
          <Button isEnabled={game.moves.length > 0} onPress={() => page.act(undo)}>
            Undo
          </Button>
          <Button isEnabled={game.moves.length < lineAhead(state.game).length} onPress={() => page.act(redo)}>
            Redo
          </Button>
          <SwapButton />
          <HintsToggle isOn={state.hints} onToggle={(hints) => page.change({ hints })} />
        </>
      }
      tools={<ThinkLonger isOffered={isCutShort} />}
    >
      {list}
    </Frame>
  );
}
