// The verdict on the move that comes next in the line or, at its end, on the whole of it.

import type { VNode } from "preact";
import { stateInPlay, stateOf } from "../../game/game.js";
import { type PitOrSwap, pitCell, SWAP } from "../../game/position.js";
import { capturedCell, compare } from "../../text/mistakes/comparison.js";
import { explainMistake } from "../../text/mistakes/explain.js";
import { capitalised, pitName } from "../../text/narration.js";
import { countMistakes, describeCost } from "../../text/values.js";
import type { Advice } from "../advice.js";
import type { Judgement, Judgements } from "../judgements.js";
import type { Mark, Marks } from "../parts/board.js";
import { type Shared, useShared } from "../parts/context.js";
import { Link, type Tool } from "../parts/controls.js";
import { describeProof, valueMarks } from "../parts/values.js";
import { Headline, type Panel, Result } from "../parts/words.js";

/** "Pit 4 costs you 26 seeds." */
export function describeMistake({ voice }: Shared, move: Judgement): string {
  const cost = describeCost(move).replace("costs", `costs ${voice.names[move.player]}`);
  return `${capitalised(pitName(voice, move.pit))} ${cost}.`;
}

/** The values, with rings on the played pit, the best pit, and the pits that either line captures at once. */
export function mistakeMarks(shared: Shared, advice: Advice | undefined, move: Judgement): Marks {
  const state = stateInPlay(shared.game);
  const marks: Marks = advice ? valueMarks(shared, { ...advice, chosen: undefined }) : new Map();
  const ring = (cell: number | undefined, kind: Mark["kind"], words: string): void => {
    const mark = cell === undefined ? undefined : marks.get(cell);
    if (cell !== undefined)
      marks.set(cell, { ...mark, kind, spoken: [mark?.spoken, words].filter(Boolean).join(", ") });
  };
  const cellOf = (pit: PitOrSwap): number | undefined =>
    pit === SWAP ? undefined : pitCell(state.position, move.player, pit);
  if (!move.isMistake) {
    ring(cellOf(move.pit), "advised", "played");
    return marks;
  }
  const { better, played } = compare(state, move, shared.voice);
  for (const last of [better.turn.at(-1), played.reply.at(-1)])
    ring(last && capturedCell(state.rules, last), "concerned", "can be captured");
  ring(cellOf(move.best), "advised", "best");
  ring(cellOf(move.pit), "mistake", "played");
  return marks;
}

/** Why it was a mistake, and links that play each of its lines out. */
export function Explanation({ move }: { move: Judgement }): VNode {
  const { page, game, voice } = useShared();
  return (
    <>
      <p id="detail">{explainMistake(stateInPlay(game), move, voice)}</p>
      <p class="links">
        <Link onPress={() => page.openSheet("played line")}>Play out {pitName(voice, move.pit)}</Link>
        <Link onPress={() => page.openSheet("better line")}>Play out {pitName(voice, move.best)}</Link>
      </p>
    </>
  );
}

function Summary({ judgements: { moves, isFinal } }: { judgements: Judgements }): VNode {
  const { game, voiceAt } = useShared();
  const judged = moves.flatMap((move) => move ?? []);
  const tally = (isOwn: boolean): string =>
    countMistakes(
      judged.filter((move) => move.isOwn === isOwn).map((move) => ({ ...move, loss: move.isMistake ? move.loss : 0 })),
    );
  const proof = describeProof(judged.length === moves.length && judged.every(({ proven }) => proven), isFinal);
  return (
    <>
      {stateOf(game).toMove ? <Headline>The game so far.</Headline> : <Result />}
      <p id="detail">
        You made {tally(true)}, and {voiceAt(0).names.north} {tally(false)}. <small id="summary-proof">{proof}</small>
      </p>
    </>
  );
}

/** Gives nothing where there is no move to speak of. */
export function reviewPanel(shared: Shared, advice: Advice | undefined, judgements: Judgements): Panel | undefined {
  const { page, state, line, voice } = shared;
  const { at } = state.cursor;
  if (line.moves.length === 0) return undefined;
  const { mistakes, isFinal } = judgements;
  const isEnd = at === line.moves.length;
  const next = isEnd ? mistakes[0] : mistakes.find(({ index }) => index > at);
  let primary: Tool = isEnd && !isFinal ? ["Reviewing…"] : ["Done", () => page.show("analyse", line.moves.length)];
  if (next) primary = [isEnd ? "First mistake" : "Next mistake", () => page.show("review", next.index)];
  const footnote = "Tap a move to have it explained. ? marks a serious mistake, and ?! a small one.";
  if (isEnd) return { content: <Summary judgements={judgements} />, footnote, primary };

  const move = judgements.moves[at];
  if (!move) return { content: <Headline>{isFinal ? "No answer." : "Thinking…"}</Headline>, primary };
  const verdict = move.proven ? (move.loss > 0 ? "still wins" : "is a best move") : "looks like a good move";
  const words = move.isMistake ? describeMistake(shared, move) : `${capitalised(pitName(voice, move.pit))} ${verdict}.`;
  const marks = mistakeMarks(shared, advice, move);
  const content = (
    <>
      <Headline proof={describeProof(move.proven, isFinal)}>{words}</Headline>
      {move.isMistake && <Explanation move={move} />}
    </>
  );
  const hasDashes = [...marks.values()].some(({ kind }) => kind === "concerned");
  return {
    content,
    marks,
    primary,
    footnote: hasDashes ? "A dashed pit is captured at once in one of the two lines." : "",
  };
}
