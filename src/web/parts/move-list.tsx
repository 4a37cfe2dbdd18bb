import type { VNode } from "preact";
import { type Move, turnsOf } from "../../game/move.js";
import { type PitOrSwap, SWAP } from "../../game/position.js";
import { capitalised, pitName, YOU } from "../../text/narration.js";
import { goTo } from "../actions/game.js";
import type { Judgement } from "../judgements.js";
import { useShared } from "./context.js";
import { classes, useCurrentInSight } from "./controls.js";

/** A mistake that costs this many seeds gets the stronger mark, as does one that changes the result. */
const LARGE_LOSS = 6;

function markOf(move: Judgement | undefined): string {
  if (!move?.isMistake) return "";
  return move.changedResult || move.loss >= LARGE_LOSS ? "?" : "?!";
}

/** The cursor's line turn by turn, with its mistakes marked. A tap on a move explains it. */
export function MoveList({ judged = [] }: { judged?: readonly (Judgement | undefined)[] }): VNode {
  const { page, state, line, voiceAt } = useShared();
  const { moves, at } = state.cursor;
  // A review is of the move to come. Otherwise the board is the one after the last move.
  const current = (state.view === "review" || state.view === "quiz") && at < moves.length ? at : at - 1;
  const list = useCurrentInSight<HTMLOListElement>(`${moves} ${current} ${judged.filter(markOf).length}`);
  const fork = moves.findIndex((pit, index) => pit !== state.game.moves[index]);

  const drawMove = (move: Move<PitOrSwap>): VNode => {
    const index = line.moves.indexOf(move);
    const [voice, mark] = [voiceAt(index), markOf(judged[index])];
    return (
      <button
        key={index}
        type="button"
        class={classes(fork >= 0 && index >= fork && "side")}
        aria-label={`Move ${index + 1}: ${voice.names[move.player]}, ${pitName(voice, move.pit)}${mark && ", a mistake"}`}
        aria-current={index === current || undefined}
        // One stop for the Tab key, however long the game. The arrows reach the rest.
        tabIndex={index === Math.max(0, current) ? 0 : -1}
        onClick={() => page.act((state) => ({ ...goTo(state, index), view: "review" }))}
      >
        {move.pit === SWAP ? "⇄" : move.pit}
        <b>{mark}</b>
      </button>
    );
  };

  return (
    <ol id="moves" aria-label="Moves" ref={list}>
      {moves.length === 0 && <li class="empty">Moves appear here</li>}
      {turnsOf(line.moves).map((turn) => {
        const [first] = turn;
        const name = first ? voiceAt(line.moves.indexOf(first)).names[first.player] : "";
        const captured = turn.at(-1)?.captured;
        return (
          <li key={first && line.moves.indexOf(first)} class={name === YOU ? "own" : "other"}>
            <small>{capitalised(name.replace("your ", ""))}</small>
            {turn.map(drawMove)}
            {captured ? <small>takes {captured}</small> : null}
          </li>
        );
      })}
    </ol>
  );
}
