// Play: a game against the computer, which has the far side.

import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { LEVELS } from "../../engine/request.js";
import { stateInPlay, stateOf, undone } from "../../game/game.js";
import { opponentOf } from "../../game/position.js";
import { caveatOf } from "../../opponent/levels.js";
import { capitalised } from "../../text/narration.js";
import { play, playOn, undo } from "../actions/game.js";
import type { Action } from "../page.js";
import { Board } from "../parts/board.js";
import { useFinding, useShared } from "../parts/context.js";
import { Button, HintsToggle, Select } from "../parts/controls.js";
import { Frame, noAnswer, Story, SwapButton, Verdict, type Words } from "../parts/frame.js";
import { paceAfter } from "../parts/sowing.js";
import { ReviewButton } from "./moves.js";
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
  const [caveat, setCaveat] = useState<string>();
  const randomSeed = useMemo(() => Math.floor(Math.random() * SEED_RANGE), [state.moves]);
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
      setCaveat(caveatOf(state.level, answer.proven, answer.outcome));
      page.act((state) => play(state, answer.pit));
      if (isSkipping) page.endSowing();
    };
    const timer = setTimeout(move, isSkipping ? 0 : PAUSE_MS * paceAfter(earlier));
    return () => clearTimeout(timer);
  }, [state, answer, page.sowing, isSkipping]);

  const skip = (): void => {
    setSkipping(isDue);
    page.endSowing();
  };
  return { failure: isDue && isFinal && !answer ? noAnswer(finding) : undefined, caveat, skip };
}

export function PlayView(): VNode {
  const { page, state, game, own } = useShared();
  const shown = stateOf(game);
  const isComputers = shown.toMove === opponentOf(own);
  const isWaiting = isComputers && (state.isPaused || state.at < state.moves.length);
  const computersMoves = game.moves.slice((undone(game, COMPUTER)?.moves.length ?? -1) + 1);
  const { failure, caveat, skip } = useComputer(isComputers && !isWaiting, computersMoves.length);
  const { words, badges, list } = useStanding(state.advice && !isComputers);
  const isSowing = page.sowing?.move.player === opponentOf(own);
  const isBusy = isSowing || (isComputers && !isWaiting && !failure);

  let verdict = words;
  if (isWaiting) verdict = { headline: "The computer's move.", detail: "It waits until you ask it to play on." };
  else if (isBusy) verdict = { headline: isSowing ? "The computer sows…" : "The computer is thinking…" };
  else if (failure) verdict = failure;
  else if (shown.toMove && !state.advice) {
    const note = computersMoves.length > 0 ? caveat : undefined;
    verdict = { ...words, detail: note ?? (undone(game, COMPUTER) ? words.detail : HOW_TO_PLAY) };
  }

  const moveFor =
    (pit: number): Action =>
    (state) =>
      play(state, pit);
  return (
    <Frame
      summary={<Verdict {...verdict} />}
      board={<Board {...shown} badges={badges} moveFor={isComputers || isSowing ? undefined : moveFor} />}
      news={computersMoves.length + 1}
      steps={
        <>
          <Button isEnabled={undone(game, COMPUTER) !== undefined} onPress={() => page.act(undo)}>
            Undo
          </Button>
          {isWaiting && (
            <Button isPrimary onPress={() => page.act(playOn)}>
              Play on
            </Button>
          )}
          {!isComputers && <SwapButton />}
          {isBusy && <Button onPress={skip}>Skip</Button>}
          {shown.toMove && !isWaiting && (
            <HintsToggle isOn={state.advice} onToggle={(advice) => page.change({ advice })} />
          )}
          <ReviewButton />
          <Select
            label="Level"
            isBare
            choices={LEVELS.map((level) => [level, capitalised(level)])}
            value={state.level}
            onChoice={(level) => page.change({ level })}
          />
        </>
      }
    >
      <Story moves={computersMoves.length > 0 ? computersMoves : game.moves.slice(-1)} />
      {list}
    </Frame>
  );
}
