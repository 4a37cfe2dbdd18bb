// The state as the part of an address after "#". docs/web.md lists the fields.

import { LEVELS } from "../engine/request.js";
import { InputError, oneOf, quoted } from "../game/errors.js";
import { type GameOptions, makeGame, pitsOf, readStart } from "../game/game.js";
import { formatMoves } from "../game/move-list.js";
import { formatPosition } from "../game/notation.js";
import { PIES, pitCount, sum } from "../game/position.js";
import { flagOf, overridesOf, RULE_NAMES, VARIANTS } from "../game/rules.js";
import { DEFAULT_LEVEL } from "../opponent/levels.js";
import { goTo } from "./actions/game.js";
import { fieldsOfLink } from "./link-fields.js";
import { type FollowedLine, GOALS, gameOf, LAYOUTS, type PageState, type Place, VIEWS } from "./state.js";

const GAME_FIELDS = ["variant", "pits", "seeds", "position", "to-move", "pie", "moves", "at", "back", "line"];
const FIELDS = [
  ...GAME_FIELDS,
  "opening",
  "next-pie",
  "mirror",
  "goal",
  "paused",
  "level",
  "hints",
  "advice",
  "layout",
  "view",
];
const SWITCH = ["on", "off"] as const;

function numberIn(name: string, text: string | undefined): number | undefined {
  if (text === undefined || /^\d+$/.test(text)) return text === undefined ? undefined : Number(text);
  throw new InputError("option", `${name} must be a number, not ${quoted(text)}`);
}

/** "2:3,6,1": a number of moves, and pits. */
function readCountAndPits(name: string, text: string): [number, string] {
  const [, count, pits] = /^(\d+):(\w+(?:,\w+)*)$/.exec(text) ?? [];
  if (pits === undefined) throw new InputError("option", `its ${name} is broken or cut short`);
  return [Number(count), pits];
}

function readParentLine(state: PageState, text: string): Place {
  const [at, pits] = readCountAndPits("way back", text);
  const moves = pitsOf(gameOf(state, pits));
  return { moves, at: Math.min(at, moves.length) };
}

function readLine(state: PageState, text: string): FollowedLine {
  const [goal, ...rest] = text.split(":");
  const [from, pits] = readCountAndPits("line", rest.join(":"));
  const moves = pitsOf(gameOf(state, `${state.moves.slice(0, from)},${pits}`));
  return { goal: oneOf("the line", goal, GOALS), from, pits: moves.slice(from) };
}

/** The page writes `view` last. Without it, a link is cut short or written by hand, and only the board can tell which. */
function mayBeCut(fields: URLSearchParams, { rules, position }: PageState): boolean {
  const [last, text = ""] = [...fields].at(-1) ?? [];
  if (fields.has("view") || !fields.has("position")) return false;
  if (last !== "position") return last === "moves" || last === "at" || last === "back" || last === "line";
  const pits = pitCount(position);
  return sum(position) % (2 * pits) !== 0 || (pits !== VARIANTS[rules.variant].pits && text.split("/").length !== 4);
}

/** A fault in the game throws an `InputError`. Any other is told to `onNote`. */
export function readAddress(fragment: string, onNote: (note: string) => void = () => {}): PageState {
  const fields = fieldsOfLink(fragment, [...FIELDS, ...RULE_NAMES.map(flagOf)], onNote);
  const text = (name: string): string | undefined => {
    if (new Set(fields.getAll(name)).size > 1) onNote(`this link gives ${name} twice, and the first is taken`);
    return fields.get(name) ?? undefined;
  };
  const choice = <T extends string>(name: string, choices: readonly T[]): T | undefined => {
    const given = text(name);
    const chosen = choices.find((choice) => choice === given?.toLowerCase());
    if (given !== undefined && !chosen) onNote(`this link's ${name}, ${quoted(given)}, is not understood`);
    return chosen;
  };

  const named = ["variant", "position", "pie", "moves"].map((name) => [name, text(name)]);
  const options: GameOptions = Object.fromEntries([
    ...named,
    ...RULE_NAMES.map((name) => [name, text(flagOf(name))]),
    ...["pits", "seeds"].map((name) => [name, numberIn(name, text(name))]),
    ["toMove", text("to-move")],
  ]);
  const game = makeGame(options, "relay");
  const view = choice("view", VIEWS) ?? "turn";
  const state: PageState = {
    rules: game.rules,
    isChosen: ["variant", ...RULE_NAMES.map(flagOf), "pie"].some((name) => fields.has(name)),
    pie: PIES.find((pie) => pie === options.pie),
    nextPie: PIES.find((pie) => pie === (text("next-pie") ?? options.pie)),
    awaitsOpening: choice("opening", SWITCH) === "on",
    position: readStart(options, game.rules),
    toMove: options.toMove ?? "south",
    moves: pitsOf(game),
    at: Math.min(numberIn("at", text("at")) ?? game.moves.length, game.moves.length),
    parentLines: [],
    goal: choice("goal", GOALS) === "max" ? "max" : "shortest",
    line: undefined,
    view,
    isPaused: choice("paused", SWITCH) === "on",
    level: choice("level", LEVELS) ?? DEFAULT_LEVEL,
    hints: choice("hints", SWITCH) !== "off",
    advice: choice("advice", SWITCH) === "on",
    layout: choice("layout", LAYOUTS),
    isMirrored: choice("mirror", SWITCH) === "on",
  };
  if (mayBeCut(fields, state)) onNote("this link may have been cut short, so check the board");
  const line = text("line");
  const parentLines = fields.getAll("back").map((parentLine) => readParentLine(state, parentLine));
  return goTo({ ...state, parentLines, line: line === undefined ? undefined : readLine(state, line) }, state.at);
}

function joined(fields: Record<string, string | false | undefined | string[]>): string {
  return Object.entries(fields)
    .flatMap(([name, values]) => [values].flat().flatMap((value) => (value ? `${name}=${value}` : [])))
    .join("&");
}

/** The fields that say which game it is, short of its moves. */
export function formatStart(state: PageState): string {
  return joined({
    variant: state.isChosen && state.rules.variant,
    ...Object.fromEntries(overridesOf(state.rules).map(([name, value]) => [flagOf(name), value])),
    position: formatPosition(state.position),
    "to-move": state.toMove === "north" && "north",
    pie: state.pie,
    "next-pie": state.nextPie !== state.pie && (state.nextPie ?? "none"),
  });
}

export function formatAddress(state: PageState): string {
  const { line } = state;
  const fields = {
    opening: state.awaitsOpening && "on",
    moves: formatMoves(state.moves),
    at: state.at < state.moves.length && String(state.at),
    back: state.parentLines.map(({ at, moves }) => `${at}:${moves}`),
    line: line && `${line.goal}:${line.from}:${line.pits}`,
    goal: state.goal === "max" && "max",
    paused: state.isPaused && "on",
    level: state.level !== DEFAULT_LEVEL && state.level,
    hints: !state.hints && "off",
    advice: state.advice && "on",
    layout: state.layout,
    mirror: state.isMirrored && "on",
    view: state.view,
  };
  return `${formatStart(state)}&${joined(fields)}`;
}
