import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { stateOf } from "../../game/game.js";
import { rowOf, seenBy, storeOf } from "../../game/position.js";
import { counted } from "../../text/narration.js";
import { newGame, openGame, setupOf } from "../actions/setup.js";
import { nameOfGame } from "../game-names.js";
import { useShared } from "../parts/context.js";
import { Button } from "../parts/controls.js";
import { gameOf } from "../record.js";
import { ownRow } from "../state.js";
import type { StoredGame } from "../store.js";

function Summary({ record, isCurrent }: { record: StoredGame; isCurrent: boolean }): VNode {
  const game = gameOf(record);
  const position = seenBy(stateOf(game).position, ownRow(game));
  const [own, theirs] = [storeOf(position, "south"), storeOf(position, "north")];
  const result = stateOf(game).toMove ? "Not finished" : ["Lost", "Tied", "Won"][Math.sign(own - theirs) + 1];
  const opponent = record.opponent ? `, against the computer (${record.opponent})` : "";
  return (
    <>
      {isCurrent && <b>On the board now</b>}
      <span class="small-board" aria-hidden>
        <b>{theirs}</b>
        {[rowOf(position, "north").reverse(), rowOf(position, "south")]
          .map((row) => row.map((seeds) => String(seeds).padStart(2)).join(" "))
          .join("\n")}
        <b>{own}</b>
      </span>
      {game.moves.length === 0 ? "A board with no moves" : `${result}, ${own}–${theirs}${opponent}`}
      <span class="quiet">
        {nameOfGame(record.start)}, {counted(game.moves.length, "move")}.{" "}
        {new Date(record.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
      </span>
    </>
  );
}

/** A deleted game keeps its row until the sheet closes, so that it can be brought back. */
function Row({ record }: { record: StoredGame }): VNode {
  const { page, state } = useShared();
  const [deleted, setDeleted] = useState<StoredGame>();
  const isCurrent = record.id === state.game.id;
  // Another tab may have gone on with it since the list was made.
  const latest = (): StoredGame => page.store.find(record.id) ?? record;
  const toggle = (): void => {
    setDeleted(deleted ? undefined : latest());
    if (deleted) page.store.save(deleted, deleted.time);
    else page.store.remove(record.id);
    // A game that stayed on the board would be saved again.
    if (isCurrent) page.act((state) => newGame(state, setupOf(record.start)));
  };
  const open = (): boolean => page.act((state) => openGame(state, latest()));
  return (
    <li aria-current={isCurrent || undefined}>
      <Button onPress={!deleted && open}>
        <Summary record={record} isCurrent={isCurrent} />
      </Button>
      <Button onPress={toggle}>{deleted ? "Undo" : "Delete"}</Button>
    </li>
  );
}

export function RecentGames(): VNode {
  const { page } = useShared();
  const games = useMemo(() => page.store.list(), []);
  return (
    <>
      <ul id="recent">
        {games.map((game) => (
          <Row key={game.id} record={game} />
        ))}
      </ul>
      <p class="quiet">
        {games.length === 0 && "You have no games yet. "}
        Your games are kept on this device. Safari may clear them after a week without a visit, so copy the link of one
        that matters.
      </p>
    </>
  );
}
