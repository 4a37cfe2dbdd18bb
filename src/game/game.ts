import { InputError, oneOf, quoted, wholeNumber } from "./errors.js";
import { settle, tellResult } from "./game-over.js";
import { type Move, nameOf, playMove } from "./move.js";
import { type Numbering, playMoveList } from "./move-list.js";
import { readPosition } from "./notation.js";
import { rowAfter } from "./pie.js";
import {
  checkPosition,
  MAX_IN_PIT,
  MAX_PITS,
  PIES,
  type Pie,
  type PitOrSwap,
  PLAYERS,
  type Player,
  type Position,
  type State,
  startPosition,
} from "./position.js";
import {
  makeRules,
  RULE_OPTIONS,
  type RuleOptions,
  type Rules,
  ruleOf,
  VARIANTS,
  type Variant,
  valuesOf,
  variantNamed,
} from "./rules.js";

export const PIE_OPTIONS = ["none", ...PIES] as const;

/** The first-turn searches default to `relay`, and everything else to `standard`. */
const DEFAULT_VARIANTS = ["relay", "standard"] as const;

/** Which game, and where in it. Any answer is itself a valid `GameOptions`, short of its `moves`. */
export interface GameOptions extends RuleOptions {
  /** A whole rule set, as answers give it. The single options beside it override it, and another variant replaces it. */
  rules?: RuleOptions;
  pits?: number;
  seeds?: number;
  position?: string | Position;
  toMove?: Player | null;
  /** The pie rule, counted from the position. */
  pie?: Pie | "none";
  /** Played from the position, across turns. */
  moves?: string | readonly PitOrSwap[];
  /** How `moves` numbers North's pits: from 1 (`side`), or on from South's store (`board`). */
  numbering?: Numbering;
}

export interface Game {
  rules: Rules;
  start: State;
  moves: Move<PitOrSwap>[];
}

/** The fields that every answer begins with. Somebody is to move, unless `Mover` allows the `null` of a finished game. */
export interface GameState<Mover extends Player | null = Player> extends State {
  rules: Rules;
  toMove: Mover;
}

export interface Reading {
  /** The number that the text gives to the first pit. */
  firstPit?: number;
  /** Told when the player to move has to pass. */
  onNote?: (note: string) => void;
}

/** The board that the options give, before any move or sweep. */
export function readStart(options: GameOptions, rules: Rules): Position {
  const usual = VARIANTS[rules.variant];
  const pits = options.pits === undefined ? undefined : wholeNumber("pits", options.pits, 1, MAX_PITS);
  if (options.position !== undefined) {
    if (options.seeds !== undefined) throw new InputError("option", "give either seeds or a position, not both");
    const hasRuleSet = options.rules?.sowing !== undefined;
    return readPosition(options.position, { pits, usualPits: usual.pits, hasRuleSet });
  }
  const position = startPosition(pits ?? usual.pits, wholeNumber("seeds", options.seeds ?? usual.seeds, 1, MAX_IN_PIT));
  checkPosition(position);
  return position;
}

export function rulesOf(options: GameOptions, defaultVariant: Variant): Rules {
  const { rules = {} } = options;
  if (typeof rules !== "object" || rules === null || Array.isArray(rules)) {
    throw new InputError("option", `rules must be a rule set, not ${quoted(rules)}; a name goes in variant`);
  }
  for (const name of Object.keys(rules)) oneOf("a name in rules", name, RULE_OPTIONS);
  if (options.variant && rules.variant && variantNamed(options.variant) !== variantNamed(rules.variant)) {
    return makeRules([options], defaultVariant);
  }
  return makeRules([options, rules], defaultVariant);
}

function gameUnder(rules: Rules, options: GameOptions, reading: Reading = {}): Game {
  const board = readStart(options, rules);
  // A finished game stays finished, although its other row may still have seeds.
  const isOut = (player: Player): boolean => options.toMove === null && settle(rules, board, player).toMove === null;
  const first = oneOf("the player to move", options.toMove ?? PLAYERS.find(isOut) ?? "south", PLAYERS);
  const { position, toMove } = settle(rules, board, first);
  if (toMove !== null && toMove !== first) {
    reading.onNote?.(`${nameOf(first)}'s row is empty, so ${nameOf(first)} passes and ${nameOf(toMove)} is to move`);
  }
  const { moves = [], numbering } = options;
  const pie = oneOf("pie", options.pie ?? "none", PIE_OPTIONS);
  const start = pie === "none" || toMove === null ? { position, toMove } : { position, toMove, pie };
  return {
    rules,
    start,
    moves: playMoveList(rules, start, moves, { numbering, firstPit: reading.firstPit }),
  };
}

/** The flags under which moves that went on too long, or have a swap, are legal. */
function flagsThatAllow(rules: Rules, options: GameOptions, { message }: InputError, firstPit?: number): string[] {
  const hasSwap = /swap/i.test(String(options.moves));
  if (!hasSwap && !message.includes("already over")) return [];
  const [ownEnding, ownPie] = [ruleOf(rules, "emptyRow"), options.pie ?? "none"];
  const legal = valuesOf("emptyRow").flatMap((emptyRow) =>
    (hasSwap ? (["turn", "move"] as const) : [ownPie])
      .filter((pie) => isLegal({ ...rules, emptyRow }, { ...options, pie }, firstPit))
      .map((pie) =>
        [pie !== ownPie && `--pie ${pie}`, emptyRow !== ownEnding && `--empty-row ${emptyRow}`].filter(Boolean),
      ),
  );
  const fewest = Math.min(...legal.map(({ length }) => length));
  return legal.filter(({ length }) => length === fewest).map((flags) => flags.join(" "));
}

/** Commands differ in their default variant, so moves that one of them printed may be illegal in another. */
function variantsThatAllow(options: GameOptions, firstPit?: number): string[] {
  if ((options.variant ?? options.rules) !== undefined) return [];
  const legal = DEFAULT_VARIANTS.filter((variant) => isLegal(rulesOf(options, variant), options, firstPit));
  return legal.map((variant) => `--variant ${variant}`);
}

function isLegal(rules: Rules, options: GameOptions, firstPit?: number): boolean {
  try {
    gameUnder(rules, options, { firstPit });
    return true;
  } catch {
    return false;
  }
}

export function makeGame(options: GameOptions, defaultVariant: Variant, reading: Reading = {}): Game {
  const rules = rulesOf(options, defaultVariant);
  try {
    return gameUnder(rules, options, reading);
  } catch (error) {
    if (!(error instanceof InputError && error.code === "move")) throw error;
    const { firstPit } = reading;
    const flags = [...variantsThatAllow(options, firstPit), ...flagsThatAllow(rules, options, error, firstPit)];
    if (flags.length === 0) throw error;
    throw new InputError("move", `${error.message}; the moves are legal under ${flags.join(" or ")}`);
  }
}

/** For a question that the pie rule has no bearing on. */
export function refusePie({ pie = "none" }: GameOptions, question: string): void {
  if (pie !== "none") throw new InputError("option", `the pie rule does not apply to ${question}`);
}

/** The state after the game's first `played` moves; by default, all of them. */
export function stateOf(game: Game, played = game.moves.length): GameState<Player | null> {
  const { position, toMove, pie } = game.moves[played - 1] ?? game.start;
  return pie ? { rules: game.rules, position, toMove, pie } : { rules: game.rules, position, toMove };
}

/** The same, for a search: a finished game is refused. */
export function stateInPlay(game: Game, played?: number): GameState {
  const state = stateOf(game, played);
  if (state.toMove !== null) return state as GameState;
  const result = tellResult(state.position, (winner) => `${nameOf(winner)} wins`);
  throw new InputError("game-over", `the game is already over: ${result}`);
}

export function pitsOf(game: Game): PitOrSwap[] {
  return game.moves.map(({ pit }) => pit);
}

export function withMove(game: Game, pit: PitOrSwap): Game {
  return { ...game, moves: [...game.moves, playMove(game.rules, stateOf(game), pit)] };
}

/** The game before the last move that the computer did not make, or nothing if there is no such move. `computer` is its first row. */
export function undone(game: Game, computer: Player | null): Game | undefined {
  const last = game.moves.findLastIndex(
    ({ player }, index) => !computer || player !== rowAfter(computer, game.moves.slice(0, index)),
  );
  return last < 0 ? undefined : { ...game, moves: game.moves.slice(0, last) };
}

/** A game as the library's `replay` and `playMove` give it, where it is exported as `Game`. */
export interface Replay<Pit extends PitOrSwap = number> extends GameState<Player | null> {
  over: boolean;
  /** Each move that the call played. */
  steps: Move<Pit>[];
}

export function replayOf(game: Game): Replay<PitOrSwap> {
  const state = stateOf(game);
  return { ...state, over: state.toMove === null, steps: game.moves };
}
