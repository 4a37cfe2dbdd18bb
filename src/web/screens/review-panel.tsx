// The verdict on the move that comes next in the line or, at its end, on the whole of it.

import type { VNode } from "preact";
import { pitsOf, stateInPlay, stateOf } from "../../game/game.js";
import { type PitOrSwap, pitCell, SWAP } from "../../game/position.js";
import { capturedCell, compare } from "../../text/mistakes/comparison.js";
import { explainMistake } from "../../text/mistakes/explain.js";
import { capitalised, does, pitName } from "../../text/narration.js";
import { countMistakes, describeCost } from "../../text/values.js";
import { goTo } from "../actions/game.js";
import type { Advice } from "../advice.js";
import type { Judgement, Judgements } from "../judgements.js";
import type { Mark, Marks } from "../parts/board.js";
import { type Shared, useShared } from "../parts/context.js";
import { Link } from "../parts/controls.js";
import { describeProof, valueMarks } from "../parts/values.js";
import { Headline, Result } from "../parts/words.js";
import type { Panel } from "./panel.js";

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
  const comparison = compare(stateInPlay(game), move, voice);
  const show = (name: "better" | "played"): void => {
    const moves = [...pitsOf(game), ...comparison[name].moves.map(({ pit }) => pit)];
    page.act((state) => ({ ...goTo(state, game.moves.length, moves), view: "analyse" }), { isPlayingOut: true });
  };
  return (
    <>
      <p id="detail">{explainMistake(stateInPlay(game), move, voice)}</p>
      <p class="links">
        <Link onPress={() => show("played")}>Play out {pitName(voice, move.pit)}</Link>
        <Link onPress={() => show("better")}>Play out {pitName(voice, move.best)}</Link>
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
      <p class="quiet">Tap a move to have it explained. ? marks a serious mistake, and ?! a small one.</p>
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
  const go = (to: number, view: "review" | "analyse") => (): boolean =>
    page.act((state) => ({ ...goTo(state, to), view }));
  let primary: Panel["primary"] = { label: "Done", onPress: go(line.moves.length, "analyse") };
  if (next) primary = { label: isEnd ? "First mistake" : "Next mistake", onPress: go(next.index, "review") };
  else if (isEnd && !isFinal) primary = { label: "Reviewing…" };
  if (isEnd) return { content: <Summary judgements={judgements} />, primary };

  const move = judgements.moves[at];
  if (!move) return { content: <Headline>{isFinal ? "No answer." : "Thinking…"}</Headline>, primary };
  const played =
    move.pit === SWAP
      ? `${does(voice, move.player, "swap")} sides`
      : `${does(voice, move.player, "play")} ${pitName(voice, move.pit)}`;
  const content = (
    <>
      <Headline proof={describeProof(move.proven, isFinal)}>
        {move.isMistake
          ? describeMistake(shared, move)
          : `${capitalised(played)}, which ${move.proven ? "is" : "looks"} as good as any move.`}
      </Headline>
      {move.isMistake && <Explanation move={move} />}
    </>
  );
  return { content, marks: mistakeMarks(shared, advice, move), primary };
}
