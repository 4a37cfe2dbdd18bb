// Review: each move against the best, and why a mistake was one. Looking about here never changes the game.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ReviewedMove } from "../../engine/request.js";
import { stateInPlay, stateOf } from "../../game/game.js";
import { movesBy, rowAfter } from "../../game/pie.js";
import { type PitOrSwap, type Player, pitCell, SWAP } from "../../game/position.js";
import { explainMistake } from "../../text/mistakes/explain.js";
import { announceResult, capitalised, counted, pitName, type Voice } from "../../text/narration.js";
import { countMistakes, describeLoss, describeSwing } from "../../text/values.js";
import { look, moveTo, play } from "../actions/game.js";
import { type Badge, type Badges, Board } from "../parts/board.js";
import { useFinding, useShared } from "../parts/context.js";
import { Button } from "../parts/controls.js";
import { Frame, noAnswer, SwapButton, ThinkLonger, Verdict, type Words } from "../parts/frame.js";
import { gameOf, type Line, startsWith } from "../record.js";
import { placeShown, shownMoves } from "../state.js";
import { Graph } from "./graph.js";
import { judgeTry, type Quiz } from "./quiz.js";
import { useStanding } from "./values.js";

type Judgement = ReviewedMove<PitOrSwap>;

function lineOf(moves: readonly Judgement[], index: number): Line {
  const upToIt = [...moves.slice(0, index + 1), ...(moves[index]?.refutation ?? [])];
  return upToIt.map(({ pit }) => pit);
}

export function ReviewView(): VNode {
  const { page, state, game, voice, voiceAfter } = useShared();
  const whole = gameOf(state.game);
  const total = whole.moves.length;
  const place = placeShown(state);
  const { at } = place;
  const finding = useFinding(total > 0 ? { call: "review", ...stateOf(whole, 0), moves: state.game.moves } : undefined);
  const { answer, isFinal } = finding;
  // The review works backwards, and is shown once it has reached the first move.
  const moves = answer?.moves.length === total ? answer.moves : [];
  const own = movesBy(rowAfter("south", moves), moves);
  const mistakes = [...moves.keys()].filter((index) => moves[index]?.loss);

  /** The mistake whose reply is being shown, and the one that the person is asked to mend, with their last try. */
  const [replyTo, setReplyTo] = useState<number>();
  const [quiz, setQuiz] = useState<Quiz>();
  const isReply = replyTo !== undefined && String(place.moves) === String(lineOf(moves, replyTo)) && at > replyTo;
  const isSideLine = !isReply && !startsWith(state.game.moves, shownMoves(state));
  const index = isReply ? replyTo : at;
  const move = isSideLine ? undefined : moves[index];
  const isQuiz = quiz?.at === at && move !== undefined && !isReply;
  const standing = useStanding(isSideLine || (isQuiz && quiz.tried !== undefined));
  const judged = isQuiz ? judgeTry(quiz, move, standing, voice) : undefined;
  const isAsking = isQuiz && !judged?.isRight && !quiz.isShown;

  const voiceAt = (played: number): Voice => voiceAfter(whole.moves.slice(0, played));
  const describe = ({ player, pit, loss, proven }: Judgement, number: number): string => {
    const verdict = loss > 0 ? describeLoss([{ loss, proven }]) : `a best move${proven ? "" : ", it seems"}`;
    return `Move ${number + 1}: ${voiceAt(number).names[player]} ${pit === SWAP ? "swapped" : `played pit ${pit}`}, ${verdict}.`;
  };
  const verdict = (): Words => {
    if (isSideLine) return { ...standing.words, headline: `Side line. ${standing.words.headline}` };
    if (total === 0) return { headline: "Nothing to review yet.", detail: "Make some moves on another tab first." };
    if (moves.length === 0 && isFinal) return noAnswer(finding);
    if (moves.length === 0)
      return { headline: "Reviewing…", detail: `${answer?.moves.length ?? 0} of ${counted(total, "move")} so far.` };
    if (isAsking) return { headline: `${describe(move, at)} Find a better move.`, detail: judged?.advice };
    const ending =
      stateOf(game).toMove || page.sowing ? "After the last move." : announceResult(stateOf(game).position, voice);
    const headline =
      isQuiz && judged?.isRight
        ? `Right: ${pitName(voice, quiz.tried ?? move.best)} is best.`
        : move
          ? describe(move, index)
          : ending;
    if (move?.loss) return { headline, detail: explainMistake(stateInPlay(whole, index), move, voiceAt(index)) };
    const proof = answer?.complete ? "✓ Proven." : `≈ Partly estimated${isFinal ? "" : "; still thinking"}.`;
    return { headline, detail: `${proof} You made ${countMistakes(own)}.` };
  };

  const { position, toMove } = stateOf(game);
  const badges: Badges = isSideLine ? standing.badges : new Map();
  const mark = (player: Player | null | undefined, pit: PitOrSwap | undefined, badge: Badge): unknown =>
    player && typeof pit === "number" && badges.set(pitCell(position, player, pit), badge);
  if (isReply) mark(toMove, place.moves[at], { text: "reply", spoken: "best play from here", isMarked: true });
  else if (move) {
    mark(move.player, move.pit, { text: "played", spoken: "played", style: "change" });
    const best = { text: "★best", spoken: move.loss > 0 ? "best" : "played, and best", isMarked: true };
    if (!isAsking) mark(move.player, move.loss > 0 ? move.best : move.pit, best);
  }

  const go = (to: number, line = state.game.moves): boolean => page.act((state) => look(state, line, to));
  const show = (to: number): unknown =>
    go(to) && document.getElementById("summary")?.scrollIntoView({ block: "nearest" });
  const stepTo = (to: number): boolean =>
    go(to, startsWith(state.game.moves, place.moves.slice(0, to)) && to < at ? undefined : place.moves);
  const ownMistakes = mistakes.filter((number) => own.some((it) => it === moves[number]));
  const toNext = (isQuizzing: boolean): void => {
    const among = isQuizzing ? ownMistakes : mistakes;
    const next = among.find((number) => number > index || (number === index && isQuizzing && !quiz)) ?? among[0] ?? 0;
    setQuiz(isQuizzing ? { at: next } : undefined);
    show(next);
  };
  let onward = { label: "Next mistake", act: () => toNext(quiz !== undefined) };
  if (isSideLine)
    onward = {
      label: "Back to the game",
      act: () => void go(place.moves.findIndex((pit, step) => pit !== state.game.moves[step])),
    };
  else if (isAsking) onward = { label: "Show the answer", act: () => setQuiz({ ...quiz, isShown: true }) };
  const showReply = (): void => {
    setReplyTo(index);
    go(isReply && at < place.moves.length ? at + 1 : index + 1, lineOf(moves, index));
  };
  const moveFor = (pit: PitOrSwap) => (state: typeof page.state) => {
    if (!isAsking) return play(state, pit);
    setQuiz({ at, tried: pit });
    return state;
  };
  const before = move && !isReply ? { value: move.value + move.loss, proven: move.proven } : standing.answer;

  return (
    <Frame
      summary={<Verdict {...verdict()} />}
      board={<Board position={position} toMove={toMove} badges={badges} moveFor={total > 0 ? moveFor : undefined} />}
      known={before}
      news={move?.loss && !isReply ? 0 : 1}
      steps={
        <>
          <Button label="Back" isEnabled={at > 0} onPress={() => stepTo(at - 1)}>
            ◀︎
          </Button>
          <Button label="Forward" isEnabled={at < place.moves.length} onPress={() => stepTo(at + 1)}>
            ▶︎
          </Button>
          <SwapButton isEnabled={total > 0} move={moveFor(SWAP)} />
          <Button isEnabled={Boolean(move?.loss) && !isAsking} onPress={showReply}>
            Reply
          </Button>
          <Button isPrimary isEnabled={isSideLine || mistakes.length > 0} onPress={onward.act}>
            {onward.label}
          </Button>
        </>
      }
      tools={
        <>
          <Button isEnabled={ownMistakes.length > 0} onPress={() => (quiz ? setQuiz(undefined) : toNext(true))}>
            {quiz ? "Stop asking" : "Find better moves"}
          </Button>
          <Button
            isEnabled={state.looking !== undefined}
            onPress={() => page.act((state) => moveTo(state, shownMoves(state)))}
          >
            Make this the game
          </Button>
          <ThinkLonger isOffered={isSideLine ? standing.isCutShort : isFinal && answer?.complete === false} />
        </>
      }
    >
      {moves.length > 0 && <Graph moves={moves} at={Math.min(index, total)} onPick={go} />}
      <ul id="mistakes" class="rows" aria-label="Mistakes">
        {moves.map(
          (mistake, number) =>
            mistake.loss > 0 && (
              <li key={number}>
                <Button onPress={() => show(number)}>
                  {describe(mistake, number)} <strong>{capitalised(describeSwing(mistake))}</strong>
                </Button>
              </li>
            ),
        )}
      </ul>
    </Frame>
  );
}
