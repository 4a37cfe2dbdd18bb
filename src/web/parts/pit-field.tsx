import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { InputError, quoted } from "../../game/errors.js";
import { fieldsOf } from "../../game/notation.js";
import { MAX_IN_PIT, placeOf } from "../../game/position.js";
import { paste } from "../actions/paste.js";
import { typeCounts } from "../actions/setup.js";
import { boardOf } from "../state.js";
import { useShared } from "./context.js";

/** A phone's keyboard reports no key for these, so they are looked for in the text. */
const GOES_ON = /[\s,;/|]$/;

/** From the count that has the focus to the next, and from the last to Done. */
export function focusNext(): void {
  const cell = Number(/^cell-(\d+)/.exec(document.activeElement?.id ?? "")?.[1] ?? -1);
  (document.getElementById(`cell-${cell + 1}`) ?? document.getElementById("primary"))?.focus();
}

/** The count of one pit or store. Enter, or a separator after a number, goes on to the next. */
export function PitField({ cell, name }: { cell: number; name: string }): VNode {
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
