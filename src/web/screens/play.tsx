// Play: a game against the computer, which has the far side. Nothing is evaluated unless hints are on.

import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { stateInPlay, stateOf, undone } from "../../game/game.js";
import { keepsTurn } from "../../game/move.js";
import { opponentOf, type PitOrSwap, SWAP } from "../../game/position.js";
import { caveatOf, LEVELS, type Level } from "../../opponent/levels.js";
import { capitalised } from "../../text/narration.js";
import { play, undo } from "../actions/game.js";
import { adviceFor } from "../advice.js";
import { inPageWords } from "../page-words.js";
import { useShared } from "../parts/context.js";
import { type Choice, Link, Select, type Tool } from "../parts/controls.js";
import { Frame } from "../parts/frame.js";
import { MoveList } from "../parts/move-list.js";
import { paceAfter } from "../parts/sowing.js";
import { describeBest, describeProof, valueMarks } from "../parts/values.js";
import { Events, Headline, Result, SwapLink } from "../parts/words.js";

/** Long enough to see whose move it is, when there is no sowing to watch. */
const PAUSE_MS = 350;
const SEED_RANGE = 2 ** 30;

const LEVEL_CHOICES = LEVELS.map((level): Choice<Level> => [level, capitalised(level)]);

/** The computer thinks during the last move's sowing, and moves once that is over. `skip` cuts its thinking and its show short. */
function useComputer(isDue: boolean, earlier: number): { failure?: string; caveat?: string; skip(): void } {
  const { page, engine, state, game } = useShared();
  const { sowing } = page.transient;
  const [isSkipping, setSkipping] = useState(false);
  /** Says that a move of the computer's turn was a guess. `after` names that turn by the moves before it. */
  const [caveat, setCaveat] = useState<{ after: string; text: string }>();
  const after = `${state.game.id} ${state.game.moves.slice(0, game.moves.length - earlier)}`;
  const randomSeed = useMemo(() => Math.floor(Math.random() * SEED_RANGE), [after, earlier]);
  const finding = isDue
    ? engine.find({ call: "chooseMove", ...stateInPlay(game), level: state.level, randomSeed })
    : undefined;
  const answer = finding?.answer;

  useEffect(() => {
    if (!isDue) setSkipping(false);
    if (isSkipping && isDue && !answer) engine.hurry();
    // A move would close a sheet that is open.
    if (!answer || page.sheet || (sowing && !isSkipping)) return undefined;
    const move = (): void => {
      if (page.state !== state) return;
      const text = caveatOf(state.level, answer.proven, answer.outcome);
      if (text)
        setCaveat({
          after,
          text: isSkipping ? "Skip cut the computer's thinking short, so its move was a guess." : text,
        });
      page.act((state) => play(state, answer.pit), isSkipping ? { sowing: undefined } : {});
    };
    const timer = setTimeout(move, isSkipping ? 0 : PAUSE_MS * paceAfter(earlier));
    return () => clearTimeout(timer);
  }, [state, answer, sowing, isSkipping, page.sheet]);

  const skip = (): void => {
    setSkipping(isDue);
    page.set({ sowing: undefined });
  };
  const failure = finding?.isFinal && !answer ? inPageWords(finding.refusal ?? "the computer cannot move") : undefined;
  return { failure, caveat: earlier > 0 && caveat?.after === after ? caveat.text : undefined, skip };
}

export function Play(): VNode {
  const shared = useShared();
  const { page, state, game, own } = shared;
  const shown = stateOf(game);
  const { sowing } = page.transient;
  const isComputers = shown.toMove === opponentOf(own);
  // Opening Play makes no move in a game that the computer has had no part in.
  const isWaiting = isComputers && !state.game.opponent;
  const beforeOwnMove = undone(game, "north");
  const computersMoves = game.moves.slice((beforeOwnMove?.moves.length ?? -1) + 1);
  const { failure, caveat, skip } = useComputer(isComputers && !isWaiting, computersMoves.length);
  const isBusy = sowing?.move.player === opponentOf(own) || (isComputers && !isWaiting && !failure);
  const advice = state.hints && shown.toMove === own ? adviceFor(shared, false) : undefined;
  const hint = advice?.chosen;
  const move = (pit: PitOrSwap): boolean => page.act((state) => play(state, pit));

  const headline = (): string => {
    const [last, pits] = [game.moves.at(-1), computersMoves.map(({ pit }) => pit).join(", then ")];
    if (isWaiting) return "It is the computer's move.";
    if (isBusy) return sowing?.move.player === opponentOf(own) ? "The computer sows…" : "The computer is thinking…";
    if (failure) return failure;
    if (last && keepsTurn(last)) return "Your last seed reached your store, so move again.";
    return `${pits && (pits === SWAP ? "The computer swapped. " : `The computer played ${pits}. `)}Your move.`;
  };

  let primary: Tool = ["Tap a pit"];
  if (isWaiting) primary = ["Play on", () => page.act((it) => ({ ...it, game: { ...it.game, opponent: it.level } }))];
  else if (isBusy) primary = ["Skip", skip];
  else if (!shown.toMove) primary = ["Review game", () => page.change({ view: "review" })];
  const setLevel = (level: Level): void => page.change({ level });

  return (
    <Frame
      board={{ ...shown, marks: advice && valueMarks(shared, advice), onMove: isComputers ? undefined : move }}
      value={state.hints && advice?.analysis.answer}
      strip={<MoveList />}
      tools={[
        ["New", () => page.openSheet("new game")],
        ["Undo", beforeOwnMove && (() => page.act(undo))],
        ["Hints", () => page.change({ hints: !state.hints }), state.hints],
        primary,
      ]}
    >
      {shown.toMove ? <Headline>{headline()}</Headline> : <Result />}
      <Events from={game.moves.length - computersMoves.length - 1} />
      {caveat && <p id="caveat">{caveat}</p>}
      {advice && hint?.worth && (
        <p id="hint">
          Hint: {describeBest(shared, own, hint.pits, hint.worth)}{" "}
          <small>{describeProof(hint.proven, advice.isFinal)}</small>
        </p>
      )}
      <p id="detail" class="quiet">
        {!beforeOwnMove && "Tap one of your pits to sow its seeds towards your store. The fuller store wins. "}
        {!isComputers && <SwapLink onMove={move} />}{" "}
        <Link onPress={() => page.openSheet("how to play")}>How to play</Link>
      </p>
      <Select label="The computer's level" choices={LEVEL_CHOICES} value={state.level} onChoice={setLevel} />
    </Frame>
  );
}
