import type { VNode } from "preact";
import { formatPosition } from "../../game/notation.js";
import type { Player } from "../../game/position.js";
import { deal, openView, setBoard, setMover, solvingView } from "../actions/setup.js";
import { Board } from "../parts/board.js";
import { useShared } from "../parts/context.js";
import { Button, type Choice, Select } from "../parts/controls.js";
import { Frame, Verdict } from "../parts/frame.js";
import { Sizes } from "../parts/sheets.js";
import { boardOf } from "../state.js";
import { PitField } from "./pit-field.js";

const MOVERS: Choice<Player>[] = [
  ["south", "You move next"],
  ["north", "Opponent moves next"],
];

export function EditView(): VNode {
  const { page, state } = useShared();
  const { position, toMove } = boardOf(state);
  const fieldFor = (cell: number, name: string): VNode => (
    <PitField cell={cell} name={name} count={position[cell] ?? 0} />
  );
  const solve = (): boolean => page.actWithDraft((state) => openView(state, solvingView(state)));
  const empty = position.map(() => 0);

  return (
    <Frame
      summary={
        <Verdict
          headline="Tap a pit and type its seeds."
          detail="Next, Enter, a space or a comma goes on to the next pit."
        />
      }
      news={0}
      board={<Board position={position} toMove={toMove} fieldFor={fieldFor} />}
      steps={
        <>
          <Select
            label="Next to move"
            isBare
            choices={MOVERS}
            value={toMove}
            onChoice={(player) => page.actWithDraft((state) => setMover(state, player))}
          />
          <Button id="solve" isPrimary onPress={solve}>
            Solve
          </Button>
        </>
      }
    >
      <form
        class="controls"
        onSubmit={(event) => {
          event.preventDefault();
          page.actWithDraft();
        }}
      >
        <label class="wide">
          Or paste a position or a link
          <input
            id="notation"
            autocomplete="off"
            spellcheck={false}
            value={page.draft ?? formatPosition(position)}
            onFocus={({ currentTarget }) => currentTarget.select()}
            onInput={({ currentTarget }) => page.setDraft(currentTarget.value)}
            // A paste is the whole text, wherever the caret is.
            onPaste={(event) => {
              event.preventDefault();
              page.setDraft(event.clipboardData?.getData("text") ?? "");
              page.actWithDraft();
            }}
          />
        </label>
        <button type="submit">Use</button>
      </form>
      <p class="quiet">In this order: your pits, your store, their pits, their store.</p>
      <Sizes />
      <div class="controls">
        <Button onPress={() => page.act((state) => setBoard(state, empty))}>Empty the board</Button>
        <Button onPress={() => page.act((state) => deal(state))}>Starting board</Button>
      </div>
    </Frame>
  );
}
