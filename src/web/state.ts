import { InputError, oneOf, quoted } from "../game/errors.js";
import { type Game, type GameOptions, makeGame, pitsOf, readStart } from "../game/game.js";
import { formatMoves } from "../game/move-list.js";
import { formatPosition } from "../game/notation.js";
import type { Player, Position } from "../game/position.js";
import { flagOf, overridesOf, RULE_NAMES, type Rules, type VariantName } from "../game/rules.js";
import { DEFAULT_LEVEL, LEVELS, type Level } from "../opponent/levels.js";

const VIEWS = ["edit", "turn", "moves", "play", "review"] as const;
const LAYOUTS = ["upright", "across"] as const;
export type View = (typeof VIEWS)[number];
export type Layout = (typeof LAYOUTS)[number];

/** All that the address holds. */
export interface PageState {
  rules: Rules;
  /** Whether `standard` goes by the name that GamePigeon gives it. */
  isCapture: boolean;
  /** As typed: a row may be empty for a moment without the board being swept. */
  position: Position;
  toMove: Player;
  moves: readonly number[];
  /** How many of the moves are on the board. The rest can be redone. */
  at: number;
  view: View;
  /** Unset, it follows the shape of the screen. */
  layout: Layout | undefined;
  hints: boolean;
  level: Level;
}

export function gameOf({ rules, position, toMove, moves }: PageState, played = moves.length): Game {
  return makeGame({ rules, position, toMove, moves: moves.slice(0, played) }, "relay");
}

/** Reads the part of an address after "#". Its names are those of the command line's flags. */
export function readAddress(fragment: string): PageState {
  const fields = new URLSearchParams(fragment);
  const text = (name: string): string | undefined => fields.get(name) ?? undefined;
  const number = (name: string): number | undefined => {
    const value = text(name);
    if (value === undefined || /^\d+$/.test(value)) return value === undefined ? undefined : Number(value);
    throw new InputError("option", `${name} must be a number, not ${quoted(value)}`);
  };
  const choice = <T extends string>(name: string, choices: readonly T[]): T | undefined =>
    fields.has(name) ? oneOf(name, text(name), choices) : undefined;
  if (fragment !== "" && !fragment.includes("=")) throw new InputError("option", `${quoted(fragment)} names no board`);

  const named = ["variant", "position", "moves"].map((name) => [name, text(name)]);
  const options = {
    ...Object.fromEntries([...named, ...RULE_NAMES.map((name) => [name, text(flagOf(name))])]),
    pits: number("pits"),
    seeds: number("seeds"),
    toMove: text("to-move"),
  };
  const game = makeGame(options as GameOptions, "relay");
  return {
    rules: game.rules,
    isCapture: text("variant") === "capture",
    position: readStart(options, game.rules),
    toMove: options.toMove ?? "south",
    moves: pitsOf(game),
    at: Math.min(number("at") ?? game.moves.length, game.moves.length),
    view: choice("view", VIEWS) ?? "turn",
    layout: choice("layout", LAYOUTS),
    hints: choice("hints", ["on", "off"]) !== "off",
    level: choice("level", LEVELS) ?? DEFAULT_LEVEL,
  };
}

export function variantNameOf({ isCapture, rules }: PageState): VariantName {
  return isCapture ? "capture" : rules.variant;
}

export function formatAddress(state: PageState): string {
  const fields = {
    variant: variantNameOf(state),
    ...Object.fromEntries(overridesOf(state.rules).map(([name, value]) => [flagOf(name), value])),
    position: formatPosition(state.position),
    "to-move": state.toMove === "north" && "north",
    moves: formatMoves(state.moves),
    at: state.at < state.moves.length && String(state.at),
    view: state.view,
    level: state.level !== DEFAULT_LEVEL && state.level,
    hints: !state.hints && "off",
    layout: state.layout,
  };
  return Object.entries(fields)
    .flatMap(([name, value]) => (value ? `${name}=${value}` : []))
    .join("&");
}
