// Play: a game against the computer, which has the far side.

import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { stateInPlay, stateOf, undone } from "../../game/game.js";
import { opponentOf, SWAP } from "../../game/position.js";
import { caveatOf, LEVELS } from "../../opponent/levels.js";
import { capitalised } from "../../text/narration.js";
import { play, undo } from "../actions/game.js";
import { Board } from "../parts/board.js";
import { useFinding, useShared } from "../parts/context.js";
import { Button, HintsToggle, Select } from "../parts/controls.js";
import { Frame, noAnswer, SwapButton, ThinkLonger, Verdict, type Words } from "../parts/frame.js";
import { paceAfter } from "../parts/sowing.js";
import { useStanding } from "./values.js";

/** The row that the computer begins with. */
const COMPUTER = "north";
/** Long enough to see whose move it is, when there is no sowing to watch. */
const PAUSE_MS = 350;
const SEED_RANGE = 2 ** 30;
const HOW_TO_PLAY =
  "Tap one of your pits to sow its seeds one by one towards your store. The fuller store wins. The rules are below.";

/** The computer thinks during the last move's sowing, and moves once that is over. `skip` cuts its thinking and its show short. */
function useComputer(isDue: boolean, earlier: number): { failure?: Words; caveat?: string; skip(): void } {
  const { page, engine, state, game } = useShared();
  const [isSkipping, setSkipping] = useState(false);
  /** It holds for the whole of the turn that follows these moves, although later moves of that turn may be proven. */
  const [caveat, setCaveat] = useState<{ after: string; text: string }>();
  const after = String(state.game.moves.slice(0, game.moves.length - earlier));
  const randomSeed = useMemo(() => Math.floor(Math.random() * SEED_RANGE), [state.game]);
  const finding = useFinding(
    isDue ? { call: "chooseMove", ...stateInPlay(game), level: state.level, randomSeed } : undefined,
  );
  const { answer, isFinal } = finding;

  useEffect(() => {
    if (!isDue) setSkipping(false);
    if (isSkipping && isDue && !answer) engine.hurry();
    if (!answer || (page.sowing && !isSkipping)) return undefined;
    const move = (): void => {
      if (page.state !== state) return;
      const text = caveatOf(state.level, answer.proven, answer.outcome);
      if (text)
        setCaveat({
          after,
          text: isSkipping ? "Skip cut the computer's thinking short, so its move was a guess." : text,
        });
      page.act((state) => play(state, answer.pit));
      if (isSkipping) page.set({ sowing: undefined });
    };
    const timer = setTimeout(move, isSkipping ? 0 : PAUSE_MS * paceAfter(earlier));
    return () => clearTimeout(timer);
  }, [state, answer, page.sowing, isSkipping]);

  const skip = (): void => {
    setSkipping(isDue);
    page.set({ sowing: undefined });
  };
  const failure = isDue && isFinal && !answer ? noAnswer(finding) : undefined;
  return { failure, caveat: earlier > 0 && caveat?.after === after ? caveat.text : undefined, skip };
}

export function PlayView(): VNode {
  const { page, state, game, own } = useShared();
  const shown = stateOf(game);
  const isComputers = shown.toMove === opponentOf(own);
  const isWaiting = isComputers && state.isPaused;
  const beforeOwnMove = undone(game, COMPUTER);
  const computersMoves = game.moves.slice((beforeOwnMove?.moves.length ?? -1) + 1);
  const { failure, caveat, skip } = useComputer(isComputers && !isWaiting, computersMoves.length);
  const { words, badges, answer, list, isCutShort } = useStanding(state.advice && !isComputers);
  const isSowing = page.sowing?.move.player === opponentOf(own);
  const isBusy = isSowing || (isComputers && !isWaiting && !failure);

  let verdict = words;
  if (isWaiting) verdict = { headline: "The computer's move.", detail: "It waits until you ask it to play on." };
  else if (isBusy) verdict = { headline: isSowing ? "The computer sows…" : "The computer is thinking…" };
  else if (failure) verdict = failure;
  else if (shown.toMove && !state.advice) {
    const pits = computersMoves.map(({ pit }) => pit).join(", ");
    const played = pits === SWAP ? "swapped" : `played ${pits}`;
    verdict = {
      headline: `${pits && `The computer ${played}. `}${words.headline}`,
      detail: beforeOwnMove ? words.detail : HOW_TO_PLAY,
    };
  }

  const isOver = !shown.toMove && !page.sowing;
  let onward = { label: "Skip", act: skip };
  if (isWaiting) onward = { label: "Play on", act: () => page.change({ isPaused: false }) };
  else if (isOver) onward = { label: "Review game", act: () => page.open("review") };

  return (
    <Frame
      summary={<Verdict {...verdict} />}
      board={
        <Board
          {...shown}
          badges={badges}
          moveFor={isComputers || isSowing ? undefined : (pit) => (state) => play(state, pit)}
        />
      }
      known={answer}
      news={computersMoves.length + 1}
      remark={caveat}
      steps={
        <>
          <Button isEnabled={beforeOwnMove !== undefined} onPress={() => page.act(undo)}>
            Undo
          </Button>
          <SwapButton isEnabled={!isComputers} />
          <Button
            isPrimary
            isEnabled={isWaiting || isOver || isBusy}
            onPress={() => page.taps.isRepeat || onward.act()}
          >
            {onward.label}
          </Button>
          <Select
            label="Level"
            isBare
            choices={LEVELS.map((level) => [level, capitalised(level)])}
            value={state.level}
            onChoice={(level) => page.change({ level })}
          />
        </>
      }
      tools={
        <>
          <HintsToggle isOn={state.advice} onToggle={(advice) => page.change({ advice })} />
          <ThinkLonger isOffered={isCutShort} />
        </>
      }
    >
      {state.advice ? list : undefined}
    </Frame>
  );
}
