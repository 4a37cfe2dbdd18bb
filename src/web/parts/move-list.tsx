import type { VNode } from "preact";
import { settle } from "../../game/game-over.js";
import { keepsTurn } from "../../game/move.js";
import { SWAP } from "../../game/position.js";
import { describeEvents } from "../../text/events.js";
import { capitalised, pitName, type Voice } from "../../text/narration.js";
import { look } from "../actions/game.js";
import { type GameRecord, gameOf, startsWith } from "../record.js";
import { shownMoves } from "../state.js";
import { useShared } from "./context.js";
import { Button, useCurrentInSight } from "./controls.js";

/** The pass or the sweep that a board called for before any move was made on it. */
export function eventsAtStart({ start: { rules, position, toMove } }: GameRecord, voice: Voice): string {
  const settled = settle(rules, position, toMove);
  const passes = settled.toMove && settled.toMove !== toMove ? toMove : undefined;
  const events = describeEvents({ ...settled, player: toMove, captured: 0, passes }, voice);
  return events && `At the start: ${events}`;
}

/** The game turn by turn, and then its side lines. A tap on either shows it in Review. */
export function MoveList(): VNode {
  const { page, state, voiceAfter } = useShared();
  const record = state.game;
  const { moves } = gameOf(record);
  const shown = shownMoves(state);
  const box = useCurrentInSight<HTMLOListElement>(`${shown} ${page.sowing}`);
  const turnStarts = [...moves.keys()].filter((index) => !moves.slice(index - 1, index).some(keepsTurn));

  const drawTurn = (from: number, turn: number): VNode => {
    const played = moves.slice(from, turnStarts[turn + 1]);
    const voice = voiceAfter(moves.slice(0, from));
    const events = played
      .filter((move) => !page.sowing || move !== moves.at(-1))
      .map((move) => describeEvents(move, voice));
    return (
      <li key={from}>
        <span>
          {from + 1}. {capitalised(voice.names[played[0]?.player ?? "south"].replace(/^(your|the) /, ""))}
        </span>
        {played.map(({ pit }, step) => (
          <button
            key={step}
            type="button"
            aria-label={`Review move ${from + step + 1}: ${pitName(voice, pit)}`}
            aria-current={(shown.length === from + step + 1 && startsWith(record.moves, shown)) || undefined}
            // Review's own buttons do the same by keyboard.
            tabIndex={-1}
            onClick={() => page.act((state) => look(state, record.moves, from + step + 1))}
          >
            {pit === SWAP ? "⇄" : pit}
          </button>
        ))}
        <p>{events.map(capitalised).join(" ")}</p>
      </li>
    );
  };

  return (
    <ol id="moves" aria-label="Moves" ref={box}>
      <li class="quiet">{eventsAtStart(record, voiceAfter([])) || (moves.length === 0 && "No moves yet.")}</li>
      {turnStarts.map(drawTurn)}
      {record.branches.map((line) => {
        const fork = line.findIndex((pit, index) => pit !== record.moves[index]);
        return (
          <li key={String(line)} class="branch">
            <Button onPress={() => page.act((state) => look(state, line, fork + 1))}>
              {fork < moves.length ? "Side line" : "Not played"}, from move {fork + 1}: {line.slice(fork).join(", ")}
            </Button>
          </li>
        );
      })}
    </ol>
  );
}
