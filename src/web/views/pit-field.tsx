import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { InputError, quoted } from "../../game/errors.js";
import { fieldsOf } from "../../game/notation.js";
import { paste } from "../actions/paste.js";
import { retypeCount } from "../actions/setup.js";
import { useShared } from "../parts/context.js";

/** A phone's keyboard reports no key for these, so they are looked for in the text. */
const GOES_ON = /[\s,;/|]$/;

/** The count of one pit or store. Enter, or a separator after a number, goes on to the next. */
export function PitField({ cell, name, count }: { cell: number; name: string; count: number }): VNode {
  const { page } = useShared();
  const [typed, setTyped] = useState<string>();
  const refused = page.refused.get(cell);
  const shown = typed ?? refused?.text ?? String(count);
  const before = useRef({ count, state: page.state });
  const goOn = (): void => (document.getElementById(`cell-${cell + 1}`) ?? document.getElementById("solve"))?.focus();

  const takeMany = (input: HTMLInputElement, text: string): void => {
    input.blur();
    page.act((state, onNote) => paste(state, text, onNote, cell));
  };

  /** Refused text puts back the count from before the typing, so that "300" does not leave 30. */
  const takeCount = (text: string): boolean => {
    const isValid = page.act((state) => {
      if (!/^\d*$/.test(text)) throw new InputError("position", `${quoted(text)} is not a count of seeds`);
      return retypeCount(state, before.current.state, cell, Number(text));
    }, true);
    const { notice } = page;
    if (!isValid) page.act((state) => retypeCount(state, before.current.state, cell, before.current.count), true);
    if (isValid) page.refused.delete(cell);
    else page.refused.set(cell, { text, why: notice ?? "" });
    page.set({ notice });
    setTyped(text);
    return isValid;
  };

  const read = (input: HTMLInputElement): void => {
    const text = input.value.normalize("NFKC");
    const [field, ...more] = fieldsOf(text);
    if (more.length > 0) {
      takeMany(input, text);
    } else if (field === undefined && text !== "") {
      // The space of "3, 0" arrives in the next pit, and is no count for it.
      input.value = shown;
      input.select();
    } else if (takeCount(field ?? "") && GOES_ON.test(text)) {
      goOn();
    }
  };

  return (
    <>
      <input
        id={`cell-${cell}`}
        inputMode="numeric"
        enterKeyHint="next"
        autocomplete="off"
        aria-label={name}
        aria-invalid={refused !== undefined}
        value={shown}
        onFocus={({ currentTarget }) => {
          before.current = { count, state: page.state };
          currentTarget.select();
        }}
        onBlur={() => setTyped(undefined)}
        onClick={({ currentTarget }) => currentTarget.select()}
        // Or a second tap would unselect the count, and typing would add to it.
        onMouseUp={(event) => event.preventDefault()}
        onInput={({ currentTarget }) => read(currentTarget)}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          goOn();
        }}
        onPaste={(event) => {
          const text = event.clipboardData?.getData("text") ?? "";
          if (fieldsOf(text).length < 2 && !text.includes("=")) return;
          event.preventDefault();
          takeMany(event.currentTarget, text);
        }}
      />
      {/* A phone's number pad has no key for this. Pressing it must not take the focus, or the pad would close. */}
      <button type="button" class="next" tabIndex={-1} onMouseDown={(event) => event.preventDefault()} onClick={goOn}>
        Next
      </button>
    </>
  );
}
