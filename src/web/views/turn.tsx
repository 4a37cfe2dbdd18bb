// Best turn: the two lines of a turn. A step plays its move in the game, and so does a tap on any other pit.

import type { VNode } from "preact";
import { stateInPlay, stateOf } from "../../game/game.js";
import { uncatchable } from "../../game/game-over.js";
import { opponentOf, pitCell, SWAP } from "../../game/position.js";
import { describeLineEnd } from "../../text/line-report.js";
import { announceResult, does, pitName, YOU } from "../../text/narration.js";
import { follow, play, undo } from "../actions/game.js";
import type { Action } from "../page.js";
import { Board, lastMoveBadges } from "../parts/board.js";
import { useShared } from "../parts/context.js";
import { Button, useCurrentInSight } from "../parts/controls.js";
import { Frame, noAnswer, SwapButton, ThinkLonger, Verdict } from "../parts/frame.js";
import type { Line } from "../record.js";
import type { FollowedLine } from "../state.js";
import { isAsGood, LineCards } from "./line-cards.js";
import { type Offer, useOffers } from "./turn-lines.js";

function Chips({ pits, step, onPick }: { pits: Line; step: number; onPick(step: number): void }): VNode {
  const inReach = Math.min(step, pits.length - 1);
  const list = useCurrentInSight<HTMLOListElement>(inReach);
  return (
    <ol id="line" class="chips" aria-label="Pits to play, in order" ref={list}>
      {pits.map((pit, index) => (
        <li key={index}>
          <button
            type="button"
            class={index < step ? "done" : undefined}
            aria-label={`Move ${index + 1}: ${pit === SWAP ? pit : `pit ${pit}`}`}
            aria-current={index === step ? "step" : undefined}
            // One stop for the Tab key, however long the line.
            tabIndex={index === inReach ? 0 : -1}
            onClick={() => onPick(index)}
          >
            {pit === SWAP ? "⇄" : pit}
          </button>
        </li>
      ))}
    </ol>
  );
}

export function TurnView(): VNode {
  const { page, state, game, own, voice, voiceAfter } = useShared();
  const from = state.line?.from ?? game.moves.length;
  const start = stateOf(game, from).toMove ? stateInPlay(game, from) : undefined;
  const { offers, finding, best, isCutShort } = useOffers(from);
  const chosen = offers.at((state.line ?? state).goal === "max" ? -1 : 0) as Offer;
  const line: FollowedLine = state.line ?? { goal: chosen.goal, from, pits: chosen.pits };
  const step = game.moves.length - from;
  const toStep =
    (steps: number): Action =>
    (state) =>
      follow(state, line, steps);

  const { position, toMove } = stateOf(game);
  const next = line.pits[step];
  const isTheirs = toMove === opponentOf(own);
  const badges = lastMoveBadges(game);
  if (next && next !== SWAP && toMove) {
    const words = isTheirs ? { text: "best", spoken: "their best" } : { text: "next", spoken: "play this next" };
    badges.set(pitCell(position, toMove, next), { ...words, isMarked: true });
  }
  const moveFor = (pit: number): Action => (pit === next ? toStep(step + 1) : (state) => play(state, pit));

  const isEnd = step > 0 && !next;
  const ending = start && isEnd && !page.sowing ? describeLineEnd(start, line.pits, line.goal === "max", voice) : [];
  const result = { headline: page.sowing ? "The last move…" : announceResult(position, voice) };
  const summary =
    !start || (finding.isFinal && line.pits.length === 0) ? (
      <Verdict {...(toMove ? noAnswer(finding) : result)} />
    ) : (
      <>
        <LineCards
          {...{ start, offers, chosen, line }}
          isFinal={finding.isFinal}
          isTheirs={voiceAfter(game.moves.slice(0, from)).names[start.toMove] !== YOU}
        />
        <Chips pits={line.pits} step={step} onPick={(steps) => page.act(toStep(steps))} />
      </>
    );

  let onward: { label: string; action?: Action } = { label: toMove ? "Tap a pit to play it" : "Game over" };
  if (isTheirs && (isEnd || step === 0)) onward = { label: "Tap the pit that they play" };
  else if (next)
    onward = {
      label: `Play ${isTheirs ? "their " : ""}${pitName(voice, next)} (${step + 1} of ${line.pits.length})`,
      action: toStep(step + 1),
    };
  else if (isEnd && toMove) onward = { label: "Solve from here", action: (state) => ({ ...state, line: undefined }) };
  const winner = start && toMove && uncatchable(start.position);
  const isOffBest = start !== undefined && chosen.pits.length > 0 && !isAsGood(start, line, chosen);

  return (
    <Frame
      summary={summary}
      board={<Board position={position} toMove={toMove} badges={badges} moveFor={moveFor} />}
      known={step === 0 ? best : undefined}
      remark={winner ? `The game is decided: ${does(voice, winner, "win")}.` : ending.join(" ")}
      steps={
        <>
          <Button isEnabled={game.moves.length > 0} onPress={() => page.act(undo)}>
            Undo
          </Button>
          <SwapButton />
          <Button
            id="line-next"
            isPrimary
            isEnabled={onward.action !== undefined}
            onPress={() => page.tap(onward.action)}
          >
            {onward.label}
          </Button>
        </>
      }
      tools={
        <>
          <Button onPress={() => page.open("edit")}>Type in your board</Button>
          <Button isEnabled={isOffBest} onPress={() => page.act(toStep(0))}>
            Back to the best line
          </Button>
          <ThinkLonger isOffered={isCutShort} />
        </>
      }
    />
  );
}
