// Review: each move against the best. A tap on any other pit tries it in a side line.

import type { VNode } from "preact";
import type { ReviewedMove } from "../../engine/request.js";
import { stateOf } from "../../game/game.js";
import { type Position, pitCell } from "../../game/position.js";
import { announceResult, capitalised, counted, type Voice, whose } from "../../text/narration.js";
import { countMistakes, describeLoss, describeSwing, describeValue } from "../../text/values.js";
import { goTo, play } from "../actions/game.js";
import { type Badges, Board } from "../parts/board.js";
import { useFinding, useShared } from "../parts/context.js";
import { Button } from "../parts/controls.js";
import { Frame, noAnswer, ThinkLonger, Verdict, type Words } from "../parts/frame.js";
import { Graph } from "./graph.js";

function describeReviewed(move: ReviewedMove, index: number, voice: Voice): string {
  const { player, pit, best, loss, proven } = move;
  const verdict =
    loss > 0 ? `${describeLoss([move])}; pit ${best} was best` : `a best move${proven ? "" : ", it seems"}`;
  return `Move ${index + 1}: ${voice.names[player]} played pit ${pit}, ${verdict}.`;
}

/** One's own worst mistake or, where there is none, the opponent's. */
function costliestOf(moves: readonly ReviewedMove[]): ReviewedMove | undefined {
  const mistakes = moves.filter(({ loss }) => loss > 0).sort((a, b) => b.loss - a.loss);
  return mistakes.find(({ player }) => player === "south") ?? mistakes[0];
}

function badgesFor(position: Position, { player, pit, best, loss }: ReviewedMove): Badges {
  const badges: Badges = new Map();
  badges.set(pitCell(position, player, pit), { text: "played", spoken: "played", style: "change" });
  const spoken = loss > 0 ? "best" : "played, and best";
  return badges.set(pitCell(position, player, loss > 0 ? best : pit), { text: "★best", spoken, isMarked: true });
}

export function ReviewView(): VNode {
  const { page, state, game, voice } = useShared();
  const { at } = state;
  const total = state.moves.length;
  const request = { call: "review", ...stateOf(game, 0), moves: state.moves } as const;
  const finding = useFinding(total > 0 ? request : undefined);
  const { answer, isFinal } = finding;
  // The review works backwards, and is shown once it has reached the first move.
  const moves = answer?.moves.length === total ? answer.moves : [];
  const move = moves[at];
  const costliest = costliestOf(moves);
  const { position, toMove } = stateOf(game);
  const go = (to: number): boolean => page.act((state) => goTo(state, to));
  const show = (mistake: ReviewedMove): void => {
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
      ? `${capitalised(whose(voice, costliest.player))} costliest was move ${moves.indexOf(costliest) + 1}, ${describeLoss([costliest])}.`
      : "";
    const ending = toMove || page.sowing ? "After the last move." : announceResult(position, voice);
    return {
      headline: move ? describeReviewed(move, at, voice) : ending,
      detail: `${proof} You made ${countMistakes(moves.filter(({ player }) => player === "south"))}. ${worst}`,
    };
  };

  const onPlay = total > 0 ? (pit: number) => page.act((state) => play(state, pit)) : undefined;
  return (
    <Frame
      summary={<Verdict {...verdict()} />}
      board={<Board position={position} toMove={toMove} badges={move && badgesFor(position, move)} onPlay={onPlay} />}
      steps={
        <>
          <Button isEnabled={at > 0} onPress={() => go(at - 1)}>
            Back
          </Button>
          <Button isEnabled={at < total} onPress={() => go(at + 1)}>
            Forward
          </Button>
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
                  {describeReviewed(mistake, index, voice)} <strong>{capitalised(describeSwing(mistake))}</strong>
                </Button>
              </li>
            ),
        )}
      </ul>
      <ThinkLonger isOffered={isFinal && answer?.complete === false} />
    </Frame>
  );
}
