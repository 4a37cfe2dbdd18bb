// Best turn: the two lines of a turn. A step plays its move in the game, and so does a tap on any other pit.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { stateInPlay, stateOf } from "../../game/game.js";
import { opponentOf, type PitOrSwap, pitCell, SWAP } from "../../game/position.js";
import { describeLineEnd } from "../../text/line-report.js";
import { announceResult, pitName, YOU } from "../../text/narration.js";
import { chooseGoal, follow, play, solveFromHere, undo } from "../actions/game.js";
import { openView } from "../actions/setup.js";
import type { Action } from "../page.js";
import { Board, lastMoveBadges } from "../parts/board.js";
import { useShared } from "../parts/context.js";
import { Button } from "../parts/controls.js";
import { Frame, noAnswer, Story, SwapButton, ThinkLonger, Verdict } from "../parts/frame.js";
import type { FollowedLine } from "../state.js";
import { isAsGood, LineCards } from "./line-cards.js";
import { type Offer, useOffers } from "./turn-lines.js";

function Chips({
  pits,
  step,
  onPick,
}: {
  pits: readonly PitOrSwap[];
  step: number;
  onPick(step: number): void;
}): VNode {
  const list = useRef<HTMLOListElement>(null);
  const inReach = Math.min(step, pits.length - 1);
  useLayoutEffect(() => {
    const chip = list.current?.children[inReach];
    if (chip instanceof HTMLElement)
      list.current?.scrollTo(chip.offsetLeft - list.current.clientWidth / 2, chip.offsetTop - 3);
  }, [inReach]);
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
  const { page, state, game, own, voice, voiceAt } = useShared();
  const from = state.line?.from ?? state.at;
  const start = stateOf(game, from).toMove ? stateInPlay(game, from) : undefined;
  const { offers, finding, isCutShort } = useOffers(from);
  const chosen = offers.at((state.line ?? state).goal === "max" ? -1 : 0) as Offer;
  const line: FollowedLine = state.line ?? { goal: chosen.goal, from, pits: chosen.pits };
  const step = state.at - from;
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
        <LineCards {...{ start, offers, chosen, line }} isTheirs={voiceAt(from).names[start.toMove] !== YOU} />
        <Chips pits={line.pits} step={step} onPick={(steps) => page.act(toStep(steps))} />
      </>
    );

  let onward = <p class="prompt">{toMove ? "Tap a pit to play it." : result.headline}</p>;
  if (isTheirs && (isEnd || step === 0)) {
    onward = <p class="prompt">Tap the pit that your opponent plays.</p>;
  } else if (next || (isEnd && toMove)) {
    onward = (
      <Button id="line-next" isPrimary onPress={() => page.tap(next ? toStep(step + 1) : solveFromHere)}>
        {next
          ? `Play ${isTheirs ? "their " : ""}${pitName(voice, next)} (${step + 1} of ${line.pits.length})`
          : "Solve from here"}
      </Button>
    );
  }

  return (
    <Frame
      summary={summary}
      board={<Board position={position} toMove={toMove} badges={badges} moveFor={moveFor} />}
      steps={
        <>
          <Button isEnabled={state.at > 0} onPress={() => page.act(undo)}>
            Back
          </Button>
          {next !== SWAP || isTheirs ? <SwapButton /> : null}
          {onward}
        </>
      }
    >
      <Story moves={game.moves.slice(-1)} />
      {ending.length > 0 && <p id="ending">{ending.join(" ")}</p>}
      <div class="controls">
        {start && chosen.pits.length > 0 && !isAsGood(start, line, chosen) && (
          <Button onPress={() => page.act((state) => chooseGoal(state, line.goal))}>
            Start over with the best line
          </Button>
        )}
        <Button onPress={() => page.act((state) => openView(state, "edit"))}>Not your board? Type it in</Button>
      </div>
      <ThinkLonger isOffered={isCutShort} />
    </Frame>
  );
}
