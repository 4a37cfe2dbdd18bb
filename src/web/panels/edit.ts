import { InputError, quoted } from "../../game/errors.js";
import { fieldsOf, formatPosition, readPosition } from "../../game/notation.js";
import { checkPosition, type Player, type Position, pitCount } from "../../game/position.js";
import { VARIANTS } from "../../game/rules.js";
import { byId, onChoice, onPress } from "../dom.js";
import type { Page, Panel } from "../page.js";
import { solvingView, startingBoard } from "../shell.js";
import type { View } from "../state.js";

/** A board that is typed again unchanged keeps its moves. */
function changeBoard(page: Page, position: Position): void {
  if (String(position) === String(page.shown.position)) page.update({});
  else page.setBoard(position, page.shown.toMove);
}

/**
 * Opens `view` if the text can be read. Where the numbers could be the usual board without
 * stores, the size chosen on the page stands in for --pits.
 */
function readPasted(page: Page, text: string, view: View = "edit"): void {
  const { rules, position } = page.state;
  const notes: string[] = [];
  const hints = { usualPits: VARIANTS[rules.variant].pits, shownPits: pitCount(position) };
  page.attempt(() => {
    changeBoard(page, readPosition(text, { ...hints, onNote: (note) => notes.push(note) }));
    page.update({ view });
    page.notify(notes.join("; "));
  });
}

/** Refused text puts back the count from before the typing, so that "300" does not leave 30. */
function readTyped(page: Page, cell: number, text: string, countBefore: number): void {
  const withCount = (count: number): Position => page.shown.position.with(cell, count);
  try {
    if (!/^\d*$/.test(text)) throw new InputError("position", `${quoted(text)} is not a count of seeds`);
    checkPosition(withCount(Number(text)));
  } catch (error) {
    changeBoard(page, withCount(countBefore));
    throw error;
  }
  changeBoard(page, withCount(Number(text)));
}

function wirePits(page: Page): void {
  const board = byId("board");
  const onInputs = <Name extends keyof HTMLElementEventMap>(
    name: Name,
    act: (input: HTMLInputElement, cell: number, event: HTMLElementEventMap[Name]) => void,
  ): void =>
    board.addEventListener(name, (event) => {
      if (event.target instanceof HTMLInputElement) act(event.target, page.board.inputs.indexOf(event.target), event);
    });
  const advance = (cell: number): void => (page.board.inputs[cell + 1] ?? byId("solve")).focus();

  let countBefore = 0;
  onInputs("focusin", (input, cell) => {
    countBefore = page.shown.position[cell] ?? 0;
    input.select();
  });
  onInputs("click", (input) => input.select());
  // Or a second tap on a pit would unselect its count, and typing would add to it.
  onInputs("mouseup", (_input, _cell, event) => event.preventDefault());
  onInputs("focusout", () => setTimeout(() => page.draw()));
  onInputs("keydown", (_input, cell, event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    advance(cell);
  });
  // A phone's keyboard reports no key for a space or a comma, so they are looked for in the text.
  onInputs("input", (input, cell) => {
    const goesOn = /[\s,]$/.test(input.value);
    if (goesOn) input.value = input.value.slice(0, -1) || String(page.shown.position[cell]);
    const isValid = page.attempt(() => readTyped(page, cell, input.value, countBefore));
    input.ariaInvalid = String(!isValid);
    if (goesOn && isValid) advance(cell);
  });
  onInputs("paste", (input, _cell, event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (fieldsOf(text).length < 2) return;
    event.preventDefault();
    input.blur();
    readPasted(page, text);
  });
}

export function editPanel(page: Page): Panel {
  const notation = byId<HTMLInputElement>("notation");
  let written = "";
  wirePits(page);
  notation.addEventListener("focus", () => notation.select());
  byId("paste").addEventListener("submit", (event) => {
    event.preventDefault();
    readPasted(page, notation.value);
  });
  onChoice("to-move", (player) => page.setBoard(page.shown.position, player as Player));
  onPress(byId("clear"), () =>
    page.setBoard(
      page.state.position.map(() => 0),
      "south",
    ),
  );
  onPress(byId("reset"), () => page.setBoard(startingBoard(page), "south"));
  onPress(byId("solve"), () => {
    const view = solvingView(page.state.rules);
    if (notation.value !== written && notation.value.trim() !== "") readPasted(page, notation.value, view);
    else page.update({ view });
  });

  return {
    draw() {
      const { position, toMove } = page.shown;
      // Text that was refused stays, to be mended.
      if (written !== formatPosition(position)) notation.value = formatPosition(position);
      written = formatPosition(position);
      byId<HTMLSelectElement>("to-move").value = toMove;
      return { picture: { position, toMove, isEditable: true } };
    },
  };
}
