import type { VNode } from "preact";
import { formatPosition } from "../../game/notation.js";
import type { Pie, Player } from "../../game/position.js";
import { counted } from "../../text/narration.js";
import { amendBoard, newGame, openView, setBoard, solvingView, totalsOf } from "../actions/setup.js";
import { Board } from "../parts/board.js";
import { useShared } from "../parts/context.js";
import { Button, type Choice, Select, Sheet } from "../parts/controls.js";
import { Frame, Verdict } from "../parts/frame.js";
import type { Start } from "../record.js";
import { boardOf } from "../state.js";
import { PitField } from "./pit-field.js";

const MOVERS: Choice<Player>[] = [
  ["south", "Your move"],
  ["north", "Their move"],
];
const SWAPS: Choice<Pie | "none">[] = [
  ["none", "No swap"],
  ["now", "Swap now"],
  ["turn", "Swap after turn"],
  ["move", "Swap after move"],
];

export function EditView(): VNode {
  const { page, state } = useShared();
  const board = boardOf(state);
  const { position, toMove, pie, pieRule } = board;
  const { total, usual } = totalsOf(board);
  const count = `${counted(total, "seed")} in all${total === usual ? "" : `, but this game has ${usual}`}.`;
  const amend = (changes: Partial<Start>): boolean =>
    page.takeDraft() && page.act((state) => amendBoard(state, changes), true);
  const { awaitedView } = page;

  const summary = (
    <>
      <Verdict
        headline={`Tap a pit and type its seeds. ${count}`}
        detail="Or paste a link, or a position: your pits, your store, their pits, their store."
      />
      <input
        id="notation"
        aria-label="Paste a position or a link"
        autocomplete="off"
        spellcheck={false}
        value={page.draft ?? formatPosition(position)}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onInput={({ currentTarget }) => page.set({ draft: currentTarget.value })}
        onKeyDown={({ key }) => key === "Enter" && page.takeDraft()}
        // A paste is the whole text, wherever the caret is.
        onPaste={(event) => {
          event.preventDefault();
          page.set({ draft: event.clipboardData?.getData("text") ?? "" });
          page.takeDraft();
        }}
      />
      {awaitedView && (
        <Sheet title="Check the board" onClose={() => page.set({ awaitedView: undefined })}>
          <p>It has {count} Is every pit and store right?</p>
          <Button
            isPrimary
            onPress={() => page.act((state) => openView(state, awaitedView)) && page.set({ awaitedView: undefined })}
          >
            Solve it as it is
          </Button>
        </Sheet>
      )}
    </>
  );

  return (
    <Frame
      summary={summary}
      news={0}
      known={total === usual && page.refused.size === 0 ? undefined : "hidden"}
      board={
        <Board
          position={position}
          toMove={toMove}
          fieldFor={(cell, name) => <PitField cell={cell} name={name} count={position[cell] ?? 0} />}
        />
      }
      steps={
        <>
          <Select
            label="Next to move"
            isBare
            choices={MOVERS}
            value={toMove}
            onChoice={(toMove) => amend({ toMove })}
          />
          {pieRule && (
            <Select<Pie | "none">
              label="The swap"
              isBare
              choices={SWAPS}
              value={pie ?? "none"}
              onChoice={(pie) => amend({ pie: pie === "none" ? undefined : pie })}
            />
          )}
          <Button id="solve" isPrimary onPress={() => page.takeDraft() && page.open(solvingView(boardOf(page.state)))}>
            Solve
          </Button>
        </>
      }
      tools={
        <>
          <Button
            onPress={() =>
              page.act((state) => setBoard(state, { position: position.map(() => 0), toMove: "south", pie: undefined }))
            }
          >
            Empty the board
          </Button>
          <Button onPress={() => page.act((state) => newGame(state, "south"))}>Starting board</Button>
        </>
      }
    />
  );
}
