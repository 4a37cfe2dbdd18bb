import type { ButtonHTMLAttributes, ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Without `onPress` it is disabled. It is not `disabled` to the browser, which would take the keyboard's focus from it. */
type ButtonProps = ButtonHTMLAttributes<HTMLButtonElement> & { onPress?: (() => void) | false };

export function Button({ onPress, ...rest }: ButtonProps): VNode {
  return <button type="button" aria-disabled={!onPress} onClick={onPress || undefined} {...rest} />;
}

/** An action in the panel's text. */
export function Link(props: ButtonProps): VNode {
  return <Button class="link" {...props} />;
}

/** A button of the toolbar. Without an action it is disabled. */
export type Tool = [label: string, onPress?: (() => void) | false, isOn?: boolean];

export type Choice<Value> = readonly [value: Value, label: string];

interface ChoiceProps<Value> {
  label: string;
  choices: readonly Choice<Value>[];
  value: NoInfer<Value>;
  onChoice(value: NoInfer<Value>): void;
}

/** A value that is none of the choices is listed as it is. */
export function Select<Value>({ label, choices, value, onChoice }: ChoiceProps<Value>): VNode {
  const all = choices.some(([choice]) => choice === value) ? choices : [[value, String(value)] as const, ...choices];
  const choose = (index: number): void => onChoice(all[index]?.[0] ?? value);
  return (
    <label class="select">
      <span>{label}</span>
      <select aria-label={label} value={String(value)} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
        {all.map(([choice, text]) => (
          <option key={text} value={String(choice)}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

/** A few choices side by side. */
export function Toggle<Value>({ label, choices, value, onChoice }: ChoiceProps<Value>): VNode {
  return (
    <fieldset class="toggle" aria-label={label}>
      {choices.map(([choice, text]) => (
        <Button key={text} aria-pressed={choice === value} onPress={() => onChoice(choice)}>
          {text}
        </Button>
      ))}
    </fieldset>
  );
}

/** A modal sheet. It exists only while it is open. */
export function Sheet(props: { title: string; onClose(): void; children: ComponentChildren }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={props.title} onClose={props.onClose}>
      <h2>
        {props.title} <Button onPress={props.onClose}>Close</Button>
      </h2>
      {props.children}
    </dialog>
  );
}

/** A class attribute from those of the names that apply. */
export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}
