import { checkOptions, InputError, oneOf, quoted, wholeNumber } from "./errors.js";
import { settle, tellResult } from "./game-over.js";
import { type Move, nameOf, playMove } from "./move.js";
import { type Numbering, playMoveList } from "./move-list.js";
import { readPosition } from "./notation.js";
import {
  checkPosition,
  MAX_IN_PIT,
  MAX_PITS,
  PLAYERS,
  type Player,
  type Position,
  type State,
  startPosition,
} from "./position.js";
import { makeRules, type RuleOptions, type Rules, VARIANTS, type Variant } from "./rules.js";

/** Which game, and where in it. Any answer is itself a valid `GameOptions`, short of its `moves`. */
export interface GameOptions extends RuleOptions {
  /** A whole rule set, as answers give it. The single options beside it override it, and another variant replaces it. */
  rules?: RuleOptions;
  pits?: number;
  seeds?: number;
  position?: string | Position;
  toMove?: Player | null;
  /** Played from the position, across turns. */
  moves?: string | readonly number[];
  /** How `moves` numbers North's pits: from 1 (`side`), or on from South's store (`board`). */
  numbering?: Numbering;
}

export interface Game {
  rules: Rules;
  start: State;
  moves: Move[];
}

/** The fields that every answer begins with. Somebody is to move, unless `Mover` allows the `null` of a finished game. */
export interface GameState<Mover extends Player | null = Player> extends State {
  rules: Rules;
  toMove: Mover;
}

export interface Reading {
  /** The number that the text gives to the first pit. */
  firstPit?: number;
  /** The unusual sizes that a file has had a note for. */
  notedSizes?: Set<number>;
  onNote?: (note: string) => void;
}

/** The board that the options give, before any move or sweep. */
export function readStart(options: GameOptions, rules: Rules, reading: Reading = {}): Position {
  const usual = VARIANTS[rules.variant];
  const pits = options.pits === undefined ? undefined : wholeNumber("pits", options.pits, 1, MAX_PITS);
  if (options.position !== undefined) {
    if (options.seeds !== undefined) throw new InputError("option", "give either seeds or a position, not both");
    const { notedSizes, onNote } = reading;
    // An answer has a whole rule set beside its position.
    const isOwn = options.rules?.sowing !== undefined;
    return readPosition(options.position, { pits, usualPits: usual.pits, isOwn, notedSizes, onNote });
  }
  const position = startPosition(pits ?? usual.pits, wholeNumber("seeds", options.seeds ?? usual.seeds, 1, MAX_IN_PIT));
  checkPosition(position);
  return position;
}

function rulesOf(options: GameOptions, defaultVariant: Variant): Rules {
  checkOptions(options);
  const { rules = {} } = options;
  if (typeof rules !== "object" || rules === null) {
    throw new InputError("option", `rules must be a rule set, not ${quoted(rules)}; a name goes in variant`);
  }
  if (options.variant != null && rules.variant != null) {
    const [asked, named] = [options, rules].map(({ variant }) => makeRules([{ variant }], defaultVariant).variant);
    if (asked !== named) return makeRules([options], defaultVariant);
  }
  // A whole rule set says so if it has passes, whatever variant it is named for.
  const isWhole = [rules.sowing, rules.capture, rules.leftovers].every((value) => value !== undefined);
  return makeRules([options, rules, isWhole ? { emptyRow: "end" } : {}], defaultVariant);
}

export function makeGame(options: GameOptions, defaultVariant: Variant, reading: Reading = {}): Game {
  const rules = rulesOf(options, defaultVariant);
  const first = oneOf("the player to move", options.toMove ?? "south", PLAYERS);
  const { position, toMove } = settle(rules, readStart(options, rules, reading), first);
  if (toMove !== null && toMove !== first) {
    reading.onNote?.(`${nameOf(first)}'s row is empty, so ${nameOf(first)} passes and ${nameOf(toMove)} is to move`);
  }
  const { moves = [], numbering } = options;
  const start = { position, toMove };
  return { rules, start, moves: playMoveList(rules, start, moves, { numbering, ...reading }) };
}

/** The state after the game's first `played` moves; by default, all of them. */
export function stateOf(game: Game, played = game.moves.length): GameState<Player | null> {
  const { position, toMove } = game.moves[played - 1] ?? game.start;
  return { rules: game.rules, position, toMove };
}

/** The same, for a search: a finished game is refused. */
export function stateInPlay(game: Game, played?: number): GameState {
  const { rules, position, toMove } = stateOf(game, played);
  if (toMove !== null) return { rules, position, toMove };
  const result = tellResult(position, (winner) => `${nameOf(winner)} wins`);
  throw new InputError("game-over", `the game is already over: ${result}`);
}

export function pitsOf(game: Game): number[] {
  return game.moves.map(({ pit }) => pit);
}

export function withMove(game: Game, pit: number): Game {
  return { ...game, moves: [...game.moves, playMove(game.rules, stateOf(game), pit)] };
}

/** The game before the last move that the computer did not make, or nothing if there is no such move. */
export function undone(game: Game, computer: Player | null): Game | undefined {
  const last = game.moves.findLastIndex(({ player }) => player !== computer);
  return last < 0 ? undefined : { ...game, moves: game.moves.slice(0, last) };
}

export interface Replay extends GameState<Player | null> {
  over: boolean;
  /** Each move as it was played. */
  steps: Move[];
}

export function replayOf(game: Game): Replay {
  const state = stateOf(game);
  return { ...state, over: state.toMove === null, steps: game.moves };
}
