import type { ComponentChildren, RefObject, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface ButtonProps {
  id?: string;
  /** For a screen reader, where the button shows only a sign. */
  label?: string;
  isPrimary?: boolean;
  /** Unlike `disabled`, `false` lets the button keep the keyboard's focus. */
  isEnabled?: boolean;
  onPress(): void;
  children: ComponentChildren;
}

export function Button({ id, label, isPrimary, isEnabled = true, onPress, children }: ButtonProps): VNode {
  const style = isPrimary ? "primary" : undefined;
  return (
    <button
      type="button"
      id={id}
      class={style}
      aria-label={label}
      aria-disabled={!isEnabled}
      onClick={() => isEnabled && onPress()}
    >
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

interface SheetProps {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal sheet. It exists only while it is open, and closing it changes nothing. */
export function Sheet({ title, onClose, children }: SheetProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <div class="controls">
        <h2>{title}</h2>
        <Button onPress={() => dialog.current?.close()}>Cancel</Button>
      </div>
      {children}
    </dialog>
  );
}

/** Keeps the child that is marked `aria-current` in sight, by scrolling its box alone. */
export function useCurrentInSight<Box extends HTMLElement>(key: unknown): RefObject<Box | null> {
  const box = useRef<Box>(null);
  useLayoutEffect(() => {
    const { offsetLeft = 0, offsetTop = 0 } = box.current?.querySelector<HTMLElement>("[aria-current]") ?? {};
    box.current?.scrollTo(offsetLeft - box.current.clientWidth / 2, offsetTop - box.current.clientHeight / 3);
  }, [key]);
  return box;
}

/** A class attribute from those of the names that apply. */
export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}
