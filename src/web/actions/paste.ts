import { InputError } from "../../game/errors.js";
import { countIn, fieldsOf, readPosition } from "../../game/notation.js";
import { pitCount, placeOf } from "../../game/position.js";
import { VARIANTS } from "../../game/rules.js";
import { readAddress } from "../address.js";
import { boardOf, type PageState } from "../state.js";
import { typeBoard, typeCounts } from "./setup.js";

const LINK = /(?:#|%23)(\S*(?:=|%3D).*)|\?(?!\S*(?:#|%23))(\S*=.*)|^\s*([a-z-]+=.*)/is;

/** Takes a link to this page, a position in any notation or, at the first pit of a row, that row. */
export function paste(state: PageState, text: string, onNote: (note: string) => void, cell?: number): PageState {
  const [, fragment, query, bare] = LINK.exec(text) ?? [];
  const address = (fragment ?? query)?.split(/\s/)[0] ?? bare;
  if (address !== undefined || /https?:\/\//i.test(text)) {
    const linked = readAddress(address ?? "", onNote);
    if (!linked) throw new InputError("option", "that link has no mancala game in it");
    return linked;
  }

  const { position } = boardOf(state);
  const { rules } = state.game.start;
  const shownPits = pitCount(position);
  const counts = fieldsOf(text).map(countIn);
  const isRow = counts.length === shownPits || counts.length === shownPits + 1;
  const opensRow = cell !== undefined && placeOf(position, cell).pit === 1;
  if (isRow && counts.every((count) => count !== undefined)) {
    if (opensRow) return typeCounts(state, cell, counts);
    if (!text.includes("/"))
      throw new InputError("position", "this looks like one row; paste it into that row's pit 1");
  }
  if (cell !== undefined && counts.length < 2 * shownPits && !/\/.*\/|</.test(text)) {
    const why = `a row has ${shownPits} numbers, and this has ${counts.length}; write an empty pit as 0`;
    throw new InputError("position", why);
  }
  return typeBoard(state, { position: readPosition(text, { usualPits: VARIANTS[rules.variant].pits, shownPits }) });
}
