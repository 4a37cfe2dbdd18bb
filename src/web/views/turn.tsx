// Best turn: the two lines of a turn. A step plays its move in the game, and so does a tap on any other pit.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { stateInPlay, stateOf } from "../../game/game.js";
import { pitCell } from "../../game/position.js";
import { describeLineEnd } from "../../text/line-report.js";
import { announceResult } from "../../text/narration.js";
import { chooseGoal, follow, play, solveFromHere, undo } from "../actions/game.js";
import { openView } from "../actions/setup.js";
import { Board, lastMoveBadges } from "../parts/board.js";
import { useFinding, useShared } from "../parts/context.js";
import { Button } from "../parts/controls.js";
import { Frame, noAnswer, Story, ThinkLonger, Verdict } from "../parts/frame.js";
import type { FollowedLine } from "../state.js";
import { betterLine, LineCards } from "./line-cards.js";
import { NewGameButtons } from "./moves.js";

function Chips({ pits, step, onPick }: { pits: readonly number[]; step: number; onPick(step: number): void }): VNode {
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
            aria-label={`Move ${index + 1}: pit ${pit}`}
            aria-current={index === step ? "step" : undefined}
            // One stop for the Tab key, however long the line.
            tabIndex={index === inReach ? 0 : -1}
            onClick={() => onPick(index)}
          >
            {pit}
          </button>
        </li>
      ))}
    </ol>
  );
}

export function TurnView(): VNode {
  const { page, state, game, voice } = useShared();
  const from = state.line?.from ?? state.at;
  const start = stateOf(game, from);
  const finding = useFinding(start.toMove ? { call: "findLines", ...stateInPlay(game, from) } : undefined);
  const { answer, isFinal } = finding;
  const goal = answer?.shortest === null ? "max" : state.goal;
  const line: FollowedLine = state.line ?? { goal, from, pits: answer?.[goal]?.moves ?? [] };
  const step = state.at - from;
  const goToStep = (steps: number): boolean => page.act((state) => follow(state, line, steps));

  const { position, toMove } = stateOf(game);
  const next = line.pits[step];
  const isTheirs = toMove === "north";
  const badges = lastMoveBadges(game);
  if (next && toMove) {
    const words = isTheirs ? { text: "best", spoken: "their best" } : { text: "next", spoken: "play this next" };
    badges.set(pitCell(position, toMove, next), { ...words, isMarked: true });
  }
  const onPlay = (pit: number): boolean => (pit === next ? goToStep(step + 1) : page.act((state) => play(state, pit)));

  const cards = { start, finding, line };
  const isEnd = step > 0 && !next;
  const ending =
    isEnd && !page.sowing ? describeLineEnd(stateInPlay(game, from), line.pits, line.goal === "max", voice) : [];
  const isUnanswered = isFinal && line.pits.length === 0;
  const result = { headline: page.sowing ? "The last move…" : announceResult(position, voice) };
  const summary = isUnanswered ? (
    <Verdict {...(toMove ? noAnswer(finding) : result)} />
  ) : (
    <>
      <LineCards {...cards} />
      <Chips pits={line.pits} step={step} onPick={goToStep} />
    </>
  );

  let onward = <p class="prompt">{toMove ? "Tap a pit to play it." : result.headline}</p>;
  if (isTheirs && (isEnd || step === 0)) {
    onward = <p class="prompt">Tap the pit that your opponent plays.</p>;
  } else if (next || (isEnd && toMove)) {
    onward = (
      <Button id="line-next" isPrimary onPress={() => (next ? goToStep(step + 1) : page.act(solveFromHere))}>
        {next ? `Play ${isTheirs ? "their " : ""}pit ${next} (${step + 1} of ${line.pits.length})` : "Solve from here"}
      </Button>
    );
  }

  return (
    <Frame
      summary={summary}
      board={<Board position={position} toMove={toMove} badges={badges} onPlay={onPlay} />}
      steps={
        <>
          <Button isEnabled={state.at > 0} onPress={() => page.act(undo)}>
            Back
          </Button>
          {onward}
        </>
      }
    >
      <Story moves={game.moves.slice(-1)} />
      {ending.length > 0 && <p id="ending">{ending.join(" ")}</p>}
      {answer?.shortest === null && (
        <p class="quiet">The highest score may not be best play: Moves weighs the replies too.</p>
      )}
      <div class="controls">
        {betterLine(cards) && (
          <Button onPress={() => page.act((state) => chooseGoal(state, line.goal))}>
            Start over with the better line
          </Button>
        )}
        <Button onPress={() => page.act((state) => openView(state, "edit"))}>Not your board? Type it in</Button>
      </div>
      <ThinkLonger isOffered={isFinal && answer?.complete === false} />
      <NewGameButtons />
    </Frame>
  );
}
