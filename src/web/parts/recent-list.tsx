import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { stateOf } from "../../game/game.js";
import { rowOf, seenBy, storeOf } from "../../game/position.js";
import { counted } from "../../text/narration.js";
import { openGame } from "../actions/setup.js";
import { nameOfGame } from "../game-names.js";
import { gameOf } from "../record.js";
import { ownRow } from "../state.js";
import type { StoredGame } from "../store.js";
import { useShared } from "./context.js";
import { Button } from "./controls.js";

function Summary({ record }: { record: StoredGame }): VNode {
  const game = gameOf(record);
  const position = seenBy(stateOf(game).position, ownRow(game));
  const [own, theirs] = [storeOf(position, "south"), storeOf(position, "north")];
  const result = stateOf(game).toMove ? "Not finished" : ["Lost", "Tied", "Won"][Math.sign(own - theirs) + 1];
  const opponent = record.opponent ? `the computer (${record.opponent})` : "a person";
  return (
    <>
      <span class="small-board" aria-hidden>
        <b>{theirs}</b>
        {[rowOf(position, "north").reverse(), rowOf(position, "south")]
          .map((row) => row.map((seeds) => String(seeds).padStart(2)).join(" "))
          .join("\n")}
        <b>{own}</b>
      </span>
      {game.moves.length === 0 ? "A board with no moves" : `${result}, ${own}–${theirs}, against ${opponent}`}
      <span class="quiet">
        {nameOfGame(record.start)}, {counted(game.moves.length, "move")}.{" "}
        {new Date(record.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
      </span>
    </>
  );
}

export function RecentList({ onDone }: { onDone(): void }): VNode {
  const { page, state } = useShared();
  const games = useMemo(() => page.store.list(), []);
  const open = (game: StoredGame): void => {
    if (game.id !== state.game.id) page.act((state) => openGame(state, game));
    onDone();
  };
  return (
    <>
      <p class="quiet">
        Your games are kept on this device. Safari may clear them after a week without a visit, so copy the link of one
        that matters.
      </p>
      <ul id="recent" class="rows">
        {games.map((game) => (
          <li key={game.id}>
            <Button onPress={() => open(game)}>
              <Summary record={game} />
            </Button>
          </li>
        ))}
      </ul>
    </>
  );
}
