import { InputError, quoted } from "../../game/errors.js";
import { situationOf } from "../../game/game.js";
import { fieldsOf, formatPosition, readPosition } from "../../game/notation.js";
import { checkPosition, type Player, type Position, pitCount } from "../../game/position.js";
import { VARIANTS } from "../../game/rules.js";
import { byId, onChoice, onPress } from "../dom.js";
import { startingBoard } from "../frame.js";
import type { Page, Panel } from "../page.js";

/** The board as typed, until a move has been made on it. */
function shown(page: Page): { position: Position; toMove: Player } {
  const { position, toMove } = page.state.at === 0 ? page.state : situationOf(page.game);
  return { position, toMove: toMove ?? "south" };
}

/** Where the numbers could be the usual board without stores, the size chosen on the page stands in for --pits. */
function readPasted(page: Page, text: string): void {
  const { rules, position } = page.state;
  const notes: string[] = [];
  const hints = { usualPits: VARIANTS[rules.variant].pits, shownPits: pitCount(position) };
  const read = (): Position => readPosition(text, { ...hints, onNote: (note) => notes.push(note) });
  const explain = (cause: string): string => cause.replace(/add --pits (\d+) or --pits (\d+)/, "choose $1 or $2 pits");
  if (page.attempt(() => page.setBoard(read(), shown(page).toMove), explain)) page.notify(notes.join("; "));
}

function readTyped(page: Page, cell: number, text: string): void {
  if (!/^\d*$/.test(text)) throw new InputError("position", `${quoted(text)} is not a count of seeds`);
  const { position, toMove } = shown(page);
  const changed = position.with(cell, Number(text));
  checkPosition(changed);
  page.setBoard(changed, toMove);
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

  onInputs("focusin", (input) => input.select());
  onInputs("click", (input) => input.select());
  onInputs("focusout", () => setTimeout(() => page.draw()));
  onInputs("keydown", (_input, cell, event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    advance(cell);
  });
  // A phone's keyboard reports no key for a space or a comma, so they are looked for in the text.
  onInputs("input", (input, cell) => {
    const goesOn = /[\s,]$/.test(input.value);
    if (goesOn) input.value = input.value.slice(0, -1) || String(shown(page).position[cell]);
    const isValid = page.attempt(() => readTyped(page, cell, input.value));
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
  onChoice("to-move", (player) => page.setBoard(shown(page).position, player as Player));
  onPress(byId("clear"), () =>
    page.setBoard(
      page.state.position.map(() => 0),
      "south",
    ),
  );
  onPress(byId("reset"), () => page.setBoard(startingBoard(page), "south"));
  // A turn of single sowing is too short to be a puzzle, so there the question is the best move.
  onPress(byId("solve"), () => page.update({ view: page.state.rules.sowing === "relay" ? "turn" : "moves" }));

  return {
    draw() {
      const { position, toMove } = shown(page);
      // Text that was refused stays, to be mended.
      if (written !== formatPosition(position)) notation.value = formatPosition(position);
      written = formatPosition(position);
      byId<HTMLSelectElement>("to-move").value = toMove;
      return { picture: { position, toMove, isEditable: true } };
    },
  };
}
