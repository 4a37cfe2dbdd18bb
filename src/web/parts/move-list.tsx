import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Move, turnsOf } from "../../game/move.js";
import { type PitOrSwap, SWAP } from "../../game/position.js";
import { capitalised, pitName, YOU } from "../../text/narration.js";
import type { Judgement } from "../judgements.js";
import { useShared } from "./context.js";
import { Button } from "./controls.js";

/** A mistake that costs this many seeds gets the stronger mark, as does one that changes the result. */
const LARGE_LOSS = 6;

function markOf(move: Judgement | undefined): string {
  if (!move?.isMistake) return "";
  return move.changedResult || move.loss >= LARGE_LOSS ? "?" : "?!";
}

interface MoveListProps {
  judged?: readonly (Judgement | undefined)[];
  current?: number;
  onPick?(index: number): void;
}

/** The line turn by turn, with its mistakes marked. By default a tap on a move explains it. */
export function MoveList({ judged = [], ...given }: MoveListProps): VNode {
  const { page, state, line, voiceAt } = useShared();
  const { at } = state.cursor;
  // A review is of the move to come. Otherwise the board is the one after the last move.
  const isOnNext = (state.view === "review" || state.view === "quiz") && at < line.moves.length;
  const { current = isOnNext ? at : at - 1, onPick = (index: number): boolean => page.show("review", index) } = given;
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [line.moves.length, current, judged.filter(markOf).length]);

  const drawMove = (move: Move<PitOrSwap>): VNode => {
    const index = line.moves.indexOf(move);
    const [voice, mark] = [voiceAt(index), markOf(judged[index])];
    const label = `Move ${index + 1}: ${voice.names[move.player]}, ${pitName(voice, move.pit)}${mark && ", a mistake"}`;
    // One stop for the Tab key, however long the game. The arrows reach the rest.
    const focus = { "aria-current": index === current || undefined, tabIndex: index === Math.max(0, current) ? 0 : -1 };
    return (
      <Button key={index} aria-label={label} {...focus} onPress={() => onPick(index)}>
        {move.pit === SWAP ? "⇄" : move.pit}
        <b>{mark}</b>
      </Button>
    );
  };

  return (
    <ol id="moves" aria-label="Moves" ref={list}>
      {line.moves.length === 0 && <li class="quiet">Moves appear here</li>}
      {turnsOf(line.moves).map((turn, number) => {
        const last = turn.at(-1);
        const name = last ? voiceAt(line.moves.indexOf(last)).names[last.player] : "";
        return (
          <li key={number} class={name === YOU ? "own" : "other"}>
            <small>{capitalised(name.replace("your ", ""))}</small>
            {turn.map(drawMove)}
            <small>{last?.captured ? `takes ${last.captured}` : ""}</small>
          </li>
        );
      })}
    </ol>
  );
}
