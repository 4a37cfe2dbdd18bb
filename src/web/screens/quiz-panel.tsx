// Asks the person for a better move than each of their mistakes. A try is judged, and not played.

import type { Valued } from "../../engine/request.js";
import { stateInPlay } from "../../game/game.js";
import { type PitOrSwap, pitCell, SWAP } from "../../game/position.js";
import { wholeSeeds } from "../../game/value.js";
import { capitalised, counted, pitName } from "../../text/narration.js";
import type { Advice } from "../advice.js";
import type { Judgement, Judgements } from "../judgements.js";
import type { Marks } from "../parts/board.js";
import type { Shared } from "../parts/context.js";
import { Link, type Tool } from "../parts/controls.js";
import { Headline, type Panel, SwapLink } from "../parts/words.js";
import { describeMistake, Explanation, mistakeMarks } from "./review-panel.js";

/** Whether a try is a best move, and what to say of it. Nothing is said until the values that it is judged by stand. */
function judgeTry(
  { voice }: Shared,
  tried: PitOrSwap,
  mistake: Judgement,
  advice?: Advice,
): { isRight?: boolean; words: string } {
  const { answer, isFinal } = advice?.analysis ?? {};
  const valued = (pit: PitOrSwap): Valued | undefined =>
    pit === SWAP ? answer?.swap : answer?.moves?.find((move) => move.pit === pit);
  const [name, move, played] = [pitName(voice, tried), valued(tried), valued(mistake.pit)];
  const right = { isRight: true, words: `Right: ${name} is a best move.` };
  if (tried === mistake.best) return right;
  if (tried === mistake.pit) return { words: "That is the move that you played. Try another." };
  if (!answer || !move || !played || !(isFinal || [answer, move, played].every(({ proven }) => proven)))
    return { words: "Checking…" };
  if (wholeSeeds(answer.value - move.value) <= 0) return right;
  const gain = wholeSeeds(move.value - played.value);
  if (gain <= 0) return { words: `${capitalised(name)} is no better than your move. Try again.` };
  return {
    words: `${capitalised(name)} is ${counted(gain, "seed")} better than your move, but another is better still.`,
  };
}

/** Gives nothing unless the next move is a mistake of the person's. */
export function quizPanel(shared: Shared, advice: Advice | undefined, judgements: Judgements): Panel | undefined {
  const { page, state, game, line } = shared;
  const { at } = state.cursor;
  const own = judgements.mistakes.filter(({ isOwn }) => isOwn);
  const mistake = own.find(({ index }) => index === at);
  if (at < line.moves.length && !judgements.moves[at] && !judgements.isFinal)
    return { content: <Headline>Thinking…</Headline>, primary: ["Show the answer"], onMove: () => {} };
  if (!mistake) return undefined;
  const { tried } = page.transient;
  const judged = tried && tried !== "nothing" ? judgeTry(shared, tried, mistake, advice) : undefined;
  const count = judgements.isFinal ? `${own.indexOf(mistake) + 1} of ${own.length}` : "";

  if (tried === "nothing" || judged?.isRight) {
    const next = own.find(({ index }) => index > at);
    const content = (
      <>
        <Headline proof={count}>{judged?.words ?? `The best move is ${pitName(shared.voice, mistake.best)}.`}</Headline>
        {!next && <p id="finished">That was your last mistake, so the quiz is finished.</p>}
        <Explanation move={mistake} />
      </>
    );
    const primary: Tool = next
      ? ["Next mistake", () => page.show("quiz", next.index)]
      : ["Finish", () => page.show("review", line.moves.length)];
    return { content, marks: mistakeMarks(shared, advice, mistake), primary, onMove: () => {} };
  }

  const onMove = (pit: PitOrSwap): void => page.set({ tried: pit });
  const marks: Marks = new Map();
  if (mistake.pit !== SWAP)
    marks.set(pitCell(stateInPlay(game).position, mistake.player, mistake.pit), {
      text: "?",
      spoken: "played",
      kind: "mistake",
    });
  const content = (
    <>
      <Headline proof={count}>{judged?.words ?? "Find a better move."}</Headline>
      <p id="detail">
        {describeMistake(shared, mistake)} Tap the pit that you would play now. <SwapLink onMove={onMove} />{" "}
        <Link onPress={() => page.show("review", at)}>Leave the quiz</Link>
      </p>
    </>
  );
  return {
    content,
    marks,
    onMove,
    primary: ["Show the answer", () => page.set({ tried: "nothing" })],
  };
}
