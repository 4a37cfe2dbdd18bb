// The state as the part of an address after "#". docs/web.md lists the fields.

import { InputError, oneOf, quoted } from "../game/errors.js";
import { type GameOptions, makeGame, pitsOf, readStart } from "../game/game.js";
import { formatPosition } from "../game/notation.js";
import { checkPitCount, PIES, PLAYERS, type Position, pitCount, sum, uniformSeeds } from "../game/position.js";
import { flagOf, overridesOf, RULE_NAMES, type Rules, VARIANTS } from "../game/rules.js";
import { DEFAULT_LEVEL, LEVELS } from "../opponent/levels.js";
import { fieldsOfLink } from "./link-fields.js";
import { gameOf, newRecord, withBranches } from "./record.js";
import { endOf, GOALS, LAYOUTS, type PageState, type TypedBoard, VIEWS } from "./state.js";

const RULE_FIELDS = ["variant", ...RULE_NAMES.map(flagOf), "pie"];
/** The fields that say what is asked about. The check covers these. */
const GAME_FIELDS = [...RULE_FIELDS, "pits", "seeds", "position", "to-move", "moves", "at", "back", "line"];
const OTHER_FIELDS = "check next-pie next-seeds typed mirror goal paused level advice layout view".split(" ");
/** Links of 0.2.0 have these, and `line`. They are not read. */
const OLD_FIELDS = ["opening", "hints"];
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

/** "2:3,6": the number of the game's moves, and their pits. */
function readWayBack(text: string): string {
  const [, pits] = /^\d+:([\w,]*)$/.exec(text) ?? [];
  if (pits === undefined) throw new InputError("option", "its way back is broken or cut short");
  return pits;
}

/** "1,2,0,3,4,0:north:now": every count, who is to move, and when a swap is due. */
function readTyped(text: string): TypedBoard {
  const [counts = "", toMove, pie] = text.split(":");
  const position = counts.split(",").map((count) => numberIn("a typed count", count) ?? 0);
  if (position.length < 4 || position.length % 2 === 1) throw new InputError("option", "its typed board is cut short");
  checkPitCount(pitCount(position));
  return { position, toMove: oneOf("the player to move", toMove, PLAYERS), pie: PIES.find((it) => it === pie) };
}

/** The field in which a link may have been cut short. One that was written by hand has no check, so only its end can suggest that. */
function cutField(fields: URLSearchParams, { variant }: Rules, position: Position): string | undefined {
  const [last = ""] = [...fields.keys()].slice(-1);
  if (fields.has("check") || fields.has("view") || !fields.has("position")) return undefined;
  const { pits, seeds } = VARIANTS[variant];
  const isUsual = sum(position) === 2 * pits * seeds || uniformSeeds(position);
  return ["moves", "at", "back", "line", !isUsual && "position"].includes(last) ? last : undefined;
}

/** The state before any game is chosen. A newcomer's computer is easy to beat. */
export function firstVisit(): PageState {
  return { ...stateIn(new URLSearchParams("variant=standard&level=easy"), () => {}), view: "welcome" };
}

/** Gives nothing if the address has none of the page's fields. A fault in the game throws an `InputError`, and any other is told to `onNote`. */
export function readAddress(fragment: string, onNote: (note: string) => void = () => {}): PageState | undefined {
  const fields = fieldsOfLink(fragment, [...GAME_FIELDS, ...OTHER_FIELDS, ...OLD_FIELDS], onNote);
  return String(fields) === "" ? undefined : stateIn(fields, onNote);
}

function stateIn(fields: URLSearchParams, onNote: (note: string) => void): PageState {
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
  const given = choice("view", [...VIEWS, "turn", "moves"]);
  const view = VIEWS.find((it) => it === given) ?? "analyse";
  const level = choice("level", LEVELS) ?? DEFAULT_LEVEL;
  const moves = pitsOf(linked);
  const at = Math.min(numberIn("at", text("at")) ?? moves.length, moves.length);
  const [back, typed] = [text("back"), text("typed")];
  const wayBack = back === undefined ? undefined : pitsOf(gameOf({ start, moves }, readWayBack(back)));
  // Play has no cursor, so there the game stands at that move. The computer then waits, as it need not answer as before.
  const played = view === "play" ? moves.slice(0, at) : (wayBack ?? moves);
  const isPlaying = view === "play" && choice("paused", SWITCH) !== "on" && at === moves.length;
  const record = { ...newRecord(start, played), opponent: isPlaying ? level : undefined };
  const game = withBranches(record, [moves, wayBack ?? []]);
  if (cut) onNote("this link may have been cut short, so check the board");
  return {
    game,
    cursor: view === "play" ? endOf(game) : { moves, at },
    view,
    goal: choice("goal", GOALS),
    typed: view === "edit" && typed !== undefined ? readTyped(typed) : undefined,
    level,
    hints: choice("advice", SWITCH) === "on",
    layout: choice("layout", LAYOUTS),
    isMirrored: choice("mirror", SWITCH) === "on",
  };
}

/** The check comes first, where a cut cannot remove it. */
export function formatAddress(state: PageState): string {
  const { game, typed } = state;
  const { rules, position, toMove, pie, pieRule, seeds } = game.start;
  const { moves, at } = state.cursor;
  const all = {
    variant: rules.variant,
    ...Object.fromEntries(overridesOf(rules).map(([name, value]) => [flagOf(name), value])),
    position: formatPosition(position),
    "to-move": toMove === "north" && "north",
    pie,
    "next-pie": pieRule !== pie && (pieRule ?? "none"),
    "next-seeds": 2 * pitCount(position) * seeds !== sum(position) && String(seeds),
    moves: String(moves),
    at: at < moves.length && String(at),
    back: String(moves) !== String(game.moves) && `${game.moves.length}:${game.moves}`,
    typed: typed && [typed.position, typed.toMove, typed.pie].filter(Boolean).join(":"),
    goal: state.goal,
    paused: state.view === "play" && !game.opponent && "on",
    level: state.level !== DEFAULT_LEVEL && state.level,
    advice: state.hints && "on",
    layout: state.layout,
    mirror: state.isMirrored && "on",
    view: state.view,
  };
  const fields = Object.entries(all).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return [["check", checkOf(fields)], ...fields].map((field) => field.join("=")).join("&");
}
