// The state as the part of an address after "#". docs/web.md lists the fields.

import { InputError, oneOf, quoted } from "../game/errors.js";
import { type GameOptions, makeGame, pitsOf, readStart } from "../game/game.js";
import { formatPosition } from "../game/notation.js";
import { PIES, type Position, pitCount, sum, uniformSeeds } from "../game/position.js";
import { flagOf, overridesOf, RULE_NAMES, type Rules, VARIANTS } from "../game/rules.js";
import { DEFAULT_LEVEL, LEVELS } from "../opponent/levels.js";
import { look, moveTo } from "./actions/game.js";
import { fieldsOfLink } from "./link-fields.js";
import { type GameRecord, gameOf, lineAhead, newRecord, withBranches } from "./record.js";
import { type FollowedLine, GOALS, LAYOUTS, type PageState, placeShown, VIEWS } from "./state.js";

const RULE_FIELDS = ["variant", ...RULE_NAMES.map(flagOf), "pie"];
/** The fields that say what is asked about. The check covers these. */
const GAME_FIELDS = [...RULE_FIELDS, "pits", "seeds", "position", "to-move", "moves", "at", "back", "line"];
const OTHER_FIELDS = "check opening next-pie next-seeds mirror goal paused level hints advice layout view".split(" ");
const SWITCH = ["on", "off"] as const;

/** The 32-bit FNV-1a hash. */
export function checksumOf(text: string): string {
  const hash = [...text].reduce((hash, char) => Math.imul(hash ^ char.charCodeAt(0), 0x01000193), 0x811c9dc5);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

function checkOf(fields: Iterable<string[]>): string {
  return checksumOf(String([...fields].filter(([name = ""]) => GAME_FIELDS.includes(name))));
}

function numberIn(name: string, text: string | undefined): number | undefined {
  if (text === undefined || /^\d+$/.test(text)) return text === undefined ? undefined : Number(text);
  throw new InputError("option", `${name} must be a number, not ${quoted(text)}`);
}

/** "2:3,6,1": a number of moves, and pits. */
function readCountAndPits(name: string, text: string): [number, string] {
  const [, count, pits] = /^(\d+):([\w,]*)$/.exec(text) ?? [];
  if (pits === undefined) throw new InputError("option", `its ${name} is broken or cut short`);
  return [Number(count), pits];
}

function readLine(game: GameRecord, text: string): FollowedLine {
  const [goal, ...rest] = text.split(":");
  const [from, pits] = readCountAndPits("line", rest.join(":"));
  const moves = pitsOf(gameOf(game, `${game.moves.slice(0, from)} ${pits}`));
  return { goal: oneOf("the line", goal, GOALS), from, pits: moves.slice(from) };
}

/** The field in which a link may have been cut short. One that was written by hand has no check, so only its end can suggest that. */
function cutField(fields: URLSearchParams, { variant }: Rules, position: Position): string | undefined {
  const [last = ""] = [...fields.keys()].slice(-1);
  if (fields.has("check") || fields.has("view") || !fields.has("position")) return undefined;
  const { pits, seeds } = VARIANTS[variant];
  const isUsual = sum(position) === 2 * pits * seeds || uniformSeeds(position);
  return ["moves", "at", "back", "line", !isUsual && "position"].includes(last) ? last : undefined;
}

/** A fault in the game throws an `InputError`. Any other is told to `onNote`. */
export function readAddress(fragment: string, onNote: (note: string) => void = () => {}): PageState {
  const fields = fieldsOfLink(fragment, [...GAME_FIELDS, ...OTHER_FIELDS], onNote);
  if (fields.has("check") && fields.get("check") !== checkOf(fields)) {
    throw new InputError("option", "it is cut short or changed; if you changed it yourself, delete its check field");
  }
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
  const linked = makeGame(options, "relay");
  const { rules } = linked;
  const position = readStart(options, rules);
  const cut = cutField(fields, rules, position);
  const seedsEach = sum(position) / (2 * pitCount(position));
  const start = {
    rules,
    position,
    toMove: options.toMove ?? "south",
    pie: PIES.find((pie) => pie === options.pie),
    pieRule: PIES.find((pie) => pie === (text("next-pie") ?? options.pie)),
    seeds:
      numberIn("next-seeds", text("next-seeds")) ||
      (cut !== "position" && Number.isInteger(seedsEach) && seedsEach) ||
      VARIANTS[rules.variant].seeds,
  };
  const game = newRecord(start, pitsOf(linked));
  const left = fields.getAll("back").map((back) => pitsOf(gameOf(game, readCountAndPits("way back", back)[1])));
  const view = choice("view", VIEWS) ?? "turn";
  const played = (view === "review" && left[0]) || game.moves;
  const line = text("line");
  const state: PageState = {
    game,
    view,
    looking: undefined,
    isChosen: RULE_FIELDS.some((name) => fields.has(name)),
    awaitsOpening: choice("opening", SWITCH) === "on",
    goal: "shortest",
    line: line === undefined ? undefined : readLine({ ...game, moves: played }, line),
    isPaused: false,
    level: choice("level", LEVELS) ?? DEFAULT_LEVEL,
    hints: choice("hints", SWITCH) !== "off",
    advice: choice("advice", SWITCH) === "on",
    layout: choice("layout", LAYOUTS),
    isMirrored: choice("mirror", SWITCH) === "on",
  };
  if (cut) onNote("this link may have been cut short, so check the board");
  const at = Math.min(numberIn("at", text("at")) ?? game.moves.length, game.moves.length);
  const whole = { ...state, game: withBranches(game, left) };
  const placed =
    state.view === "review" ? look(moveTo(whole, played), game.moves, at) : moveTo(whole, game.moves.slice(0, at));
  // With moves still to redo, the computer waits, as it need not answer as it did before.
  const isPaused = choice("paused", SWITCH) === "on" || (state.view === "play" && at < game.moves.length);
  return { ...placed, goal: choice("goal", GOALS) === "max" ? "max" : "shortest", isPaused };
}

/** The check comes first, where a cut cannot remove it. */
export function formatAddress(state: PageState): string {
  const { game, line } = state;
  const { rules, position, toMove, pie, pieRule, seeds } = game.start;
  const { moves, at } = state.view === "review" ? placeShown(state) : { moves: lineAhead(game), at: game.moves.length };
  const isSideLine = state.view === "review" && String(moves) !== String(game.moves);
  const all = {
    variant: state.isChosen && rules.variant,
    ...Object.fromEntries(overridesOf(rules).map(([name, value]) => [flagOf(name), value])),
    position: formatPosition(position),
    "to-move": toMove === "north" && "north",
    pie,
    "next-pie": pieRule !== pie && (pieRule ?? "none"),
    "next-seeds": 2 * pitCount(position) * seeds !== sum(position) && String(seeds),
    opening: state.awaitsOpening && game.moves.length === 0 && "on",
    moves: String(moves),
    at: at < moves.length && String(at),
    back: isSideLine && `${game.moves.length}:${game.moves}`,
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
  const fields = Object.entries(all).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return [["check", checkOf(fields)], ...fields].map((field) => field.join("=")).join("&");
}
