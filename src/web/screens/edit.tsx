// Edit: copying in a board. Nothing becomes a game until Done.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { formatPosition } from "../../game/notation.js";
import { type Pie, type Player, pitCount, startPosition, sum } from "../../game/position.js";
import { counted } from "../../text/narration.js";
import { paste } from "../actions/paste.js";
import { openView, setupOf, typeBoard } from "../actions/setup.js";
import { useShared } from "../parts/context.js";
import { type Choice, Link, Select, Toggle } from "../parts/controls.js";
import { Frame } from "../parts/frame.js";
import { focusNext, PitField } from "../parts/pit-field.js";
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

export function Edit(): VNode {
  const { page, state, layout } = useShared();
  const { position, toMove, pie } = boardOf(state);
  const { seeds, pieRule } = setupOf(state.game.start);
  const [total, usual] = [sum(position), 2 * pitCount(position) * seeds];
  /** Text in the box that has not been taken yet. */
  const [text, setText] = useState<string>();
  const take = (given = text): boolean => {
    const isTaken = !given?.trim() || page.act((state, onNote) => paste(state, given, onNote));
    setText(isTaken ? undefined : given);
    return isTaken;
  };
  const type = (changes: Partial<TypedBoard>): boolean => page.act((state) => typeBoard(state, changes));

  const setPie = (choice: Pie | "none"): boolean => type({ pie: choice === "none" ? undefined : choice });
  const restart = (): boolean =>
    type({ position: startPosition(pitCount(position), seeds), toMove: "south", pie: pieRule });
  const own = layout === "across" ? "bottom row" : state.isMirrored ? "right column" : "left column";

  return (
    <Frame
      board={{ position, toMove, fieldFor: (cell, name) => <PitField cell={cell} name={name} /> }}
      value={false}
      strip={
        <div class="choices">
          <Toggle label="Next to move" choices={MOVERS} value={toMove} onChoice={(toMove) => type({ toMove })} />
          {pieRule && <Select label="The swap" choices={SWAPS} value={pie ?? "none"} onChoice={setPie} />}
        </div>
      }
      tools={[
        ["Cancel", () => page.change({ view: "analyse", typed: undefined })],
        ["Clear", () => type({ position: position.map(() => 0) })],
        ["Next", focusNext],
        [
          total === usual ? "Done" : `Done, with ${counted(total, "seed")}`,
          () => take() && page.act((it) => openView(it, "analyse")),
        ],
      ]}
    >
      <Headline proof={`${total} of ${usual} seeds`}>Tap a pit and type its seeds. Yours are the {own}.</Headline>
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
        A position is your pits, your store, their pits and their store, in sowing order. A link to this page works too.{" "}
        <Link onPress={restart}>Starting board</Link>
      </p>
    </Frame>
  );
}
