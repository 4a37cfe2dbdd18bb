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

/** An action in the panel's text. */
export function Link({ onPress, children }: Pick<ButtonProps, "onPress" | "children">): VNode {
  return (
    <button type="button" class="link" onClick={onPress}>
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

interface ToggleProps<Value> {
  label: string;
  choices: readonly Choice<Value>[];
  value: Value;
  onChoice(value: Value): void;
}

/** A few choices side by side. */
export function Toggle<Value>({ label, choices, value, onChoice }: ToggleProps<Value>): VNode {
  return (
    <fieldset class="toggle" aria-label={label}>
      {choices.map(([choice, text]) => (
        <button key={text} type="button" aria-pressed={choice === value} onClick={() => onChoice(choice)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

interface SheetProps {
  title?: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal sheet. It exists only while it is open. A tap beside it closes it, which changes nothing. */
export function Sheet({ title, onClose, children }: SheetProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes it too
    <dialog
      ref={dialog}
      aria-label={title}
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && onClose()}
    >
      <div>
        <div class="title">
          <h2>{title}</h2>
          <Button onPress={onClose}>Close</Button>
        </div>
        {children}
      </div>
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
