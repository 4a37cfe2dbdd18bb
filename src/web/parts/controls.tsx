import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface ButtonProps {
  id?: string;
  isPrimary?: boolean;
  /** Unlike `disabled`, `false` lets the button keep the keyboard's focus. */
  isEnabled?: boolean;
  onPress(): void;
  children: ComponentChildren;
}

export function Button({ id, isPrimary, isEnabled = true, onPress, children }: ButtonProps): VNode {
  const style = isPrimary ? "primary" : undefined;
  return (
    <button type="button" id={id} class={style} aria-disabled={!isEnabled} onClick={() => isEnabled && onPress()}>
      {children}
    </button>
  );
}

export type Choice<Value> = readonly [value: Value, label: string];

interface SelectProps<Value> {
  label: string;
  /** Whether the label is for a screen reader alone. */
  isBare?: boolean;
  choices: readonly Choice<Value>[];
  value: Value | undefined;
  /** Stands in the list when the value is none of the choices. */
  otherwise?: string;
  onChoice(value: Value): void;
}

export function Select<Value>({ label, isBare, choices, value, otherwise, onChoice }: SelectProps<Value>): VNode {
  const isListed = choices.some(([choice]) => choice === value);
  const choose = (key: string): void => {
    for (const [choice] of choices) if (String(choice) === key) onChoice(choice);
  };
  return (
    <label class="select">
      <span class={isBare ? "unseen" : undefined}>{label}</span>
      <select
        aria-label={label}
        value={isListed ? String(value) : ""}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {!isListed && <option value="">{otherwise}</option>}
        {choices.map(([choice, text]) => (
          <option key={text} value={String(choice)}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function HintsToggle({ isOn, onToggle }: { isOn: boolean; onToggle(isOn: boolean): void }): VNode {
  return (
    <label class="toggle">
      <input type="checkbox" checked={isOn} onChange={(event) => onToggle(event.currentTarget.checked)} /> Hints
    </label>
  );
}

/** A modal sheet. It exists only while it is open. */
export function Sheet({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <div class="controls">
        <h2>{title}</h2>
        <Button onPress={() => dialog.current?.close()}>Done</Button>
      </div>
      {children}
    </dialog>
  );
}

/** A class attribute from those of the names that apply. */
export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}
