// Edit: copying in a board. Nothing becomes a game until Done.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { InputError, quoted } from "../../game/errors.js";
import { fieldsOf, formatPosition } from "../../game/notation.js";
import { MAX_IN_PIT, type Pie, type Player, pitCount, placeOf, startPosition, sum } from "../../game/position.js";
import { counted } from "../../text/narration.js";
import { paste } from "../actions/paste.js";
import { openView, typeBoard, typeCounts } from "../actions/setup.js";
import { Board } from "../parts/board.js";
import { useShared } from "../parts/context.js";
import { Button, type Choice, Link, Select, Toggle } from "../parts/controls.js";
import { Frame } from "../parts/frame.js";
import { Headline } from "../parts/words.js";
import { boardOf, type TypedBoard } from "../state.js";

const MOVERS: Choice<Player>[] = [
  ["south", "Your move"],
  ["north", "Their move"],
];
const SWAPS: Choice<Pie | "none">[] = [
  ["none", "No swap"],
  ["now", "Swap now"],
  ["turn", "After turn"],
  ["move", "After move"],
];
/** A phone's keyboard reports no key for these, so they are looked for in the text. */
const GOES_ON = /[\s,;/|]$/;

/** From the count that has the focus to the next, and from the last to Done. */
function focusNext(): void {
  const cell = Number(/^cell-(\d+)/.exec(document.activeElement?.id ?? "")?.[1] ?? -1);
  (document.getElementById(`cell-${cell + 1}`) ?? document.getElementById("primary"))?.focus();
}

/** The count of one pit or store. Enter, or a separator after a number, goes on to the next. */
function PitField({ cell, name }: { cell: number; name: string }): VNode {
  const { page, state } = useShared();
  const { position } = boardOf(state);
  const count = position[cell] ?? 0;
  /** A field that was emptied counts as 0, but stays empty for the next digit. */
  const [isEmptied, setEmptied] = useState(false);

  const takeMany = (input: HTMLInputElement, text: string): void => {
    input.blur();
    page.act((state, onNote) => paste(state, text, onNote, cell));
  };
  const takeCount = (digits: string): boolean => {
    setEmptied(digits === "");
    return page.act((state) => {
      if (!/^\d{0,4}$/.test(digits)) throw new InputError("position", `${quoted(digits)} is not a count of seeds`);
      return typeCounts(state, cell, [Number(digits)]);
    });
  };
  const read = (input: HTMLInputElement): void => {
    const text = input.value.normalize("NFKC");
    const [field = "", ...more] = fieldsOf(text);
    if (more.length > 0) {
      takeMany(input, text);
    } else if (field === "" && text !== "") {
      // The space of "3, 0" arrives in the next pit, and is no count for it.
      input.value = String(count);
      input.select();
    } else if (takeCount(field) && GOES_ON.test(text)) {
      focusNext();
    }
  };

  return (
    <input
      id={`cell-${cell}`}
      inputMode="numeric"
      enterKeyHint="next"
      autocomplete="off"
      aria-label={name}
      aria-invalid={count > MAX_IN_PIT && placeOf(position, cell).pit !== null}
      value={isEmptied && count === 0 ? "" : count}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onBlur={() => setEmptied(false)}
      onClick={({ currentTarget }) => currentTarget.select()}
      // Or a second tap would unselect the count, and typing would add to it.
      onMouseUp={(event) => event.preventDefault()}
      onInput={({ currentTarget }) => read(currentTarget)}
      onKeyDown={(event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        focusNext();
      }}
      onPaste={(event) => {
        const text = event.clipboardData?.getData("text") ?? "";
        if (fieldsOf(text).length < 2 && !text.includes("=")) return;
        event.preventDefault();
        takeMany(event.currentTarget, text);
      }}
    />
  );
}

export function Edit(): VNode {
  const { page, state } = useShared();
  const { position, toMove, pie } = boardOf(state);
  const { seeds, pieRule } = state.game.start;
  const [total, usual] = [sum(position), 2 * pitCount(position) * seeds];
  /** Text in the box that has not been taken yet. */
  const [text, setText] = useState<string>();
  const take = (given = text): boolean => {
    const isTaken = !given?.trim() || page.act((state, onNote) => paste(state, given, onNote));
    setText(isTaken ? undefined : given);
    return isTaken;
  };
  const type = (changes: Partial<TypedBoard>): boolean => page.act((state) => typeBoard(state, changes));

  return (
    <Frame
      field={
        <>
          <div />
          <Board position={position} toMove={toMove} fieldFor={(cell, name) => <PitField cell={cell} name={name} />} />
        </>
      }
      strip={
        <div class="choices">
          <Toggle label="Next to move" choices={MOVERS} value={toMove} onChoice={(toMove) => type({ toMove })} />
          {pieRule && (
            <Select<Pie | "none">
              label="The swap"
              isBare
              choices={SWAPS}
              value={pie ?? "none"}
              onChoice={(pie) => type({ pie: pie === "none" ? undefined : pie })}
            />
          )}
        </div>
      }
      toolbar={
        <>
          <Button onPress={() => page.change({ view: "analyse", typed: undefined })}>Cancel</Button>
          <Button onPress={() => type({ position: position.map(() => 0) })}>Clear</Button>
          {/* A phone's number pad has no key for this. Pressing it must not take the focus, or the pad would close. */}
          <button type="button" onMouseDown={(event) => event.preventDefault()} onClick={focusNext}>
            Next
          </button>
          <Button id="primary" isPrimary onPress={() => take() && page.act((state) => openView(state, "analyse"))}>
            {total === usual ? "Done" : `Use ${counted(total, "seed")}`}
          </Button>
        </>
      }
    >
      <Headline>
        {total === usual
          ? "Tap a pit and type its seeds."
          : `The board has ${counted(total, "seed")}, but this game has ${usual}.`}
      </Headline>
      <input
        id="notation"
        aria-label="Paste a position or a link"
        placeholder={`Or paste ${formatPosition(position)}`}
        autocomplete="off"
        spellcheck={false}
        value={text ?? ""}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
        onKeyDown={({ key }) => key === "Enter" && take()}
        // A paste is the whole text, wherever the caret is.
        onPaste={(event) => {
          event.preventDefault();
          take(event.clipboardData?.getData("text"));
        }}
      />
      <p id="detail" class="quiet">
        There are {total} in all. A position is your pits, your store, their pits and their store, in sowing order. A
        link to this page works too.{" "}
        <Link
          onPress={() => type({ position: startPosition(pitCount(position), seeds), toMove: "south", pie: pieRule })}
        >
          Starting board
        </Link>
      </p>
    </Frame>
  );
}
