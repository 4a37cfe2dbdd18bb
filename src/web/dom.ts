// Text reaches the page only as text nodes, so nothing from an address or a paste can become markup.

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as Kind;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** Leaves unchanged text alone, so that a screen reader does not read it again. */
export function setText(target: string | Element, text: string): void {
  const element = typeof target === "string" ? byId(target) : target;
  if (element.textContent !== text) element.textContent = text;
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. */
export function setEnabled(element: Element, isEnabled: boolean): void {
  element.setAttribute("aria-disabled", String(!isEnabled));
}

export function onPress(element: HTMLElement, act: () => void): void {
  element.addEventListener("click", () => element.getAttribute("aria-disabled") !== "true" && act());
}

export function onChoice(id: string, act: (value: string) => void): void {
  const select = byId<HTMLSelectElement>(id);
  select.addEventListener("change", () => act(select.value));
}

export function setOptions(id: string, options: [value: string, label: string][], value: string): void {
  const select = byId<HTMLSelectElement>(id);
  setChildren(select, options, () => options.map(([key, label]) => new Option(label, key)));
  select.value = value;
}

const contents = new WeakMap<Element, string>();

/** Rebuilds the children only when `content` has changed, which keeps focus and scrolling where they are. */
export function setChildren(element: Element, content: unknown, build: () => Node[]): void {
  const key = JSON.stringify(content);
  if (contents.get(element) !== key) element.replaceChildren(...build());
  contents.set(element, key);
}
