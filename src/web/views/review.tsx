// Review: each move against the best. A tap on any other pit tries it in a side line.

import type { VNode } from "preact";
import type { ReviewedMove } from "../../engine/request.js";
import { stateOf } from "../../game/game.js";
import { movesBy, rowAfter } from "../../game/pie.js";
import { type PitOrSwap, type Position, pitCell, SWAP } from "../../game/position.js";
import { announceResult, capitalised, counted, pitName, type Voice, whose } from "../../text/narration.js";
import { countMistakes, describeLoss, describeSwing, describeValue } from "../../text/values.js";
import { goTo, play } from "../actions/game.js";
import type { Action } from "../page.js";
import { type Badges, Board } from "../parts/board.js";
import { useFinding, useShared } from "../parts/context.js";
import { Button } from "../parts/controls.js";
import { Frame, noAnswer, SwapButton, ThinkLonger, Verdict, type Words } from "../parts/frame.js";
import { Graph } from "./graph.js";

type Judgement = ReviewedMove<PitOrSwap>;

function describeReviewed(move: Judgement, index: number, voice: Voice): string {
  const { player, pit, best, loss, proven } = move;
  const verdict =
    loss > 0 ? `${describeLoss([move])}; ${pitName(voice, best)} was best` : `a best move${proven ? "" : ", it seems"}`;
  return `Move ${index + 1}: ${voice.names[player]} ${pit === SWAP ? "swapped" : `played pit ${pit}`}, ${verdict}.`;
}

/** One's own worst mistake or, where there is none, the opponent's. */
function costliestOf(moves: readonly Judgement[], own: readonly Judgement[]): Judgement | undefined {
  const mistakes = moves.filter(({ loss }) => loss > 0).sort((a, b) => b.loss - a.loss);
  return mistakes.find((move) => own.includes(move)) ?? mistakes[0];
}

function badgesFor(position: Position, { player, pit, best, loss }: Judgement): Badges {
  const badges: Badges = new Map();
  const starred = loss > 0 ? best : pit;
  if (pit !== SWAP) badges.set(pitCell(position, player, pit), { text: "played", spoken: "played", style: "change" });
  const spoken = loss > 0 ? "best" : "played, and best";
  if (starred !== SWAP) badges.set(pitCell(position, player, starred), { text: "★best", spoken, isMarked: true });
  return badges;
}

export function ReviewView(): VNode {
  const { page, state, game, voice, voiceAt } = useShared();
  const { at } = state;
  const total = state.moves.length;
  const request = { call: "review", ...stateOf(game, 0), moves: state.moves } as const;
  const finding = useFinding(total > 0 ? request : undefined);
  const { answer, isFinal } = finding;
  // The review works backwards, and is shown once it has reached the first move.
  const moves = answer?.moves.length === total ? answer.moves : [];
  const move = moves[at];
  const own = movesBy(rowAfter("south", moves), moves);
  const costliest = costliestOf(moves, own);
  const { position, toMove } = stateOf(game);
  const go = (to: number): boolean => page.act((state) => goTo(state, to));
  const show = (mistake: Judgement): void => {
    go(moves.indexOf(mistake));
    document.getElementById("summary")?.scrollIntoView({ block: "nearest" });
  };

  const verdict = (): Words => {
    if (total === 0) return { headline: "Nothing to review yet.", detail: "Make some moves on another tab first." };
    if (moves.length === 0 && isFinal) return noAnswer(finding);
    if (moves.length === 0) {
      return { headline: "Reviewing…", detail: `${answer?.moves.length ?? 0} of ${counted(total, "move")} so far.` };
    }
    const proof = answer?.complete ? "✓ Proven." : `≈ Partly estimated${isFinal ? "" : "; still thinking"}.`;
    const worst = costliest
      ? `${capitalised(whose(voiceAt(moves.indexOf(costliest)), costliest.player))} costliest was move ${moves.indexOf(costliest) + 1}, ${describeLoss([costliest])}.`
      : "";
    const ending = toMove || page.sowing ? "After the last move." : announceResult(position, voice);
    return {
      headline: move ? describeReviewed(move, at, voice) : ending,
      detail: `${proof} You made ${countMistakes(own)}. ${worst}`,
    };
  };

  const moveFor =
    (pit: number): Action =>
    (state) =>
      play(state, pit);
  return (
    <Frame
      summary={<Verdict {...verdict()} />}
      board={
        <Board
          position={position}
          toMove={toMove}
          badges={move && badgesFor(position, move)}
          moveFor={total > 0 ? moveFor : undefined}
        />
      }
      steps={
        <>
          <Button isEnabled={at > 0} onPress={() => go(at - 1)}>
            Back
          </Button>
          <Button isEnabled={at < total} onPress={() => go(at + 1)}>
            Forward
          </Button>
          {total > 0 && <SwapButton />}
          {costliest && (
            <Button isPrimary onPress={() => show(costliest)}>
              Costliest move
            </Button>
          )}
        </>
      }
    >
      {moves.length > 0 && <Graph moves={moves} at={at} onPick={go} />}
      <p id="story" aria-live="polite">
        {move &&
          `After this move, ${describeValue(move, move.player, voice)}. Tap another pit to try it in a side line.`}
      </p>
      <ul id="mistakes" class="rows" aria-label="Mistakes">
        {moves.map(
          (mistake, index) =>
            mistake.loss > 0 && (
              <li key={index}>
                <Button onPress={() => show(mistake)}>
                  {describeReviewed(mistake, index, voiceAt(index))}{" "}
                  <strong>{capitalised(describeSwing(mistake))}</strong>
                </Button>
              </li>
            ),
        )}
      </ul>
      <ThinkLonger isOffered={isFinal && answer?.complete === false} />
    </Frame>
  );
}
