// The pie rule, as a layer above the search. Where a swap is open, a position that is worth v is worth |v|.

import { InputError } from "../../game/errors.js";
import type { GameState } from "../../game/game.js";
import { keepsTurn, type Move, playMove } from "../../game/move.js";
import { leadOf, legalPits, type PitOrSwap, type State, SWAP, seedsInPits } from "../../game/position.js";
import { outcomeOf } from "../../game/value.js";
import { type Control, within } from "../control.js";
import type { Coordinator } from "../proof/coordinator.js";
import type { Analysed, InnerQuery, Valued } from "../request.js";
import { Analysis } from "./analysis.js";
import type { SearchTables } from "./tables.js";
import { timeShares } from "./time-shares.js";

const MOST_TURNS = 100_000;

type Query = GameState & InnerQuery;
type Range = Pick<Valued, "lower" | "upper">;
type Guess = Range & { value: number };

interface AnyAnalysis {
  run(): Promise<void>;
  answer(): Analysed<PitOrSwap>;
}

export function analysisFor(
  query: Query,
  tables: SearchTables,
  coordinator: Coordinator,
  control: Control,
): AnyAnalysis {
  const plain = (query: Query, part = control): Analysis =>
    new Analysis({ ...query, pie: undefined }, tables, coordinator, part);
  if (!query.pie) return plain(query);
  if (query.pie !== "now") return new FirstTurns(query, plain, control);
  const analysis = plain(query);
  return { run: () => analysis.run(), answer: () => withSwap(analysis.answer(), query) };
}

function valued({ value, lower, upper }: Guess): Valued {
  const held = Math.max(lower, Math.min(upper, value));
  return { value: held, lower, upper, proven: lower === upper, outcome: outcomeOf({ lower, upper }) };
}

function negated({ value, lower, upper }: Guess): Guess {
  return { value: 0 - value, lower: 0 - upper, upper: 0 - lower };
}

function absolute({ value, lower, upper }: Guess): Guess {
  return { value: Math.abs(value), lower: Math.max(0, lower, -upper), upper: Math.max(upper, 0 - lower) };
}

function withSwap(plain: Analysed, { toMove }: GameState): Analysed<PitOrSwap> {
  const answer = { ...plain, ...valued(absolute(plain)), swap: valued(negated(plain)) };
  if (plain.value >= 0) return answer;
  return { ...answer, best: SWAP, turn: [SWAP], line: [{ player: toMove, pit: SWAP }, ...plain.line] };
}

/** One way to finish the first turn, and what it is worth to the first player. */
interface Turn extends Guess {
  rank: number;
  pit: number;
  moves: Move[];
  last: Move;
  /** How far ahead `value` has looked. */
  depth: number;
}

/** What a turn is worth, given the value after it for whoever is to move. That is the first player only after a pass. */
function worthOf({ pie }: State, after: Guess): Guess {
  return pie ? negated(absolute(after)) : after;
}

function turnsOf(query: Query): Turn[] {
  const turns: Turn[] = [];
  const follow = (before: Move[], last: Move): void => {
    const moves = [...before, last];
    if (keepsTurn(last)) {
      for (const pit of legalPits(last)) follow(moves, playMove(query.rules, last, pit));
      return;
    }
    const [value, atStake] = [leadOf(last.position, query.toMove), last.toMove ? seedsInPits(last.position) : 0];
    const worth = worthOf(last, { value, lower: value - atStake, upper: value + atStake });
    if (turns.push({ ...worth, rank: turns.length, pit: (before[0] ?? last).pit, moves, last, depth: 0 }) > MOST_TURNS)
      throw new InputError("limit", "the pie rule weighs each first turn, and there are over 100,000, the limit");
  };
  const legal = legalPits(query);
  for (const pit of query.order ?? legal) if (legal.includes(pit)) follow([], playMove(query.rules, query, pit));
  return turns;
}

function most(turns: readonly Turn[], measure: keyof Guess): Turn {
  return turns.reduce((best, turn) => (turn[measure] > best[measure] ? turn : best));
}

function bestOf(turns: readonly Turn[]): Valued {
  return valued({
    value: most(turns, "value").value,
    lower: most(turns, "lower").lower,
    upper: most(turns, "upper").upper,
  });
}

/** Looks for the first turn that leaves the game most nearly level. */
class FirstTurns implements AnyAnalysis {
  private readonly turns: Turn[];
  /** The highest lower bound for each pit whose value is wanted. */
  private readonly floors = new Map<number, number>();
  private surest: Turn;
  /** The game after the best turn. */
  private sequel: Analysis | undefined;

  constructor(
    private readonly query: Query,
    private readonly plain: (query: Query, control?: Control) => Analysis,
    private readonly control: Control,
  ) {
    // It refuses a bad query, even where no turn needs a search.
    plain(query);
    this.turns = turnsOf(query);
    this.surest = most(this.turns, "lower");
    for (const pit of legalPits(query)) {
      if (!(query.best || query.outcome) || query.also?.includes(pit)) this.floors.set(pit, this.valueOf(pit).lower);
    }
  }

  async run(): Promise<void> {
    const { query, control } = this;
    const { deadline } = control;
    for (const share of timeShares(query.depth)) {
      const open = this.turns.filter((turn) => this.isOpen(turn)).sort((a, b) => b.value - a.value);
      for (const [index, turn] of open.entries()) {
        if (this.isOpen(turn) && !deadline.expired)
          await this.examine(turn, share(deadline.secondsLeft, open.length - index));
      }
    }
    if (query.withoutLine || query.outcome || !this.best.last.toMove || deadline.expired) return;
    this.sequel = this.plain({ ...this.queryAfter(this.best), withoutLine: false });
    await this.sequel.run();
  }

  answer(): Analysed<PitOrSwap> {
    const { query, turns, best } = this;
    const whole = bestOf(turns);
    const moves = [...this.floors.keys()].map((pit) => ({ pit, ...this.valueOf(pit) }));
    const after = this.sequel?.answer();
    const sequel = after && best.last.pie ? withSwap(after, this.queryAfter(best)) : after;
    const hasLine = sequel?.complete ?? (query.withoutLine || query.outcome || !best.last.toMove);
    const depth = Math.max(1, most(turns, "value").depth);
    return {
      ...valued({ ...whole, value: best.value }),
      best: best.pit,
      turn: best.moves.map(({ pit }) => pit),
      line: [...best.moves.map(({ player, pit }) => ({ player, pit })), ...(sequel?.line ?? [])],
      ...(moves.length > 0 && { moves }),
      complete: hasLine && !turns.some((turn) => this.isOpen(turn)),
      ...([whole, ...moves].some(({ proven }) => !proven) && { depth }),
    };
  }

  private get best(): Turn {
    const { proven, outcome } = bestOf(this.turns);
    return proven || outcome === "win" ? this.surest : most(this.turns, "value");
  }

  private valueOf(pit: number): Valued {
    return bestOf(this.turns.filter((turn) => turn.pit === pit));
  }

  /** Whether to know more of this turn could change the answer. */
  private isOpen({ rank, pit, depth, ...known }: Turn, { lower, upper }: Range = known): boolean {
    const { query, surest } = this;
    if (lower === upper || depth >= (query.depth ?? Number.POSITIVE_INFINITY)) return false;
    const floor = Math.max(lower, this.floors.get(pit) ?? surest.lower);
    if (query.outcome) return floor <= 0 && upper > Math.max(floor, -1);
    return upper > floor || (upper === surest.lower && rank < surest.rank && !query.anyBest);
  }

  private queryAfter({ last: { position, toMove } }: Turn): Query {
    const { rules, depth } = this.query;
    return { rules, position, toMove: toMove ?? "south", depth, best: true, anyBest: true, withoutLine: true };
  }

  private async examine(turn: Turn, seconds: number): Promise<void> {
    const analysis = this.plain(this.queryAfter(turn), within(this.control, seconds));
    await analysis.run((bounds) => !this.isOpen(turn, worthOf(turn.last, { value: 0, ...bounds })));
    const found = analysis.answer();
    const { value, lower, upper } = worthOf(turn.last, found);
    const { depth = turn.depth } = found;
    const bounds = { lower: Math.max(lower, turn.lower), upper: Math.min(upper, turn.upper) };
    // A later look that was cut short may have seen less than an earlier one.
    Object.assign(turn, valued({ ...bounds, value: depth < turn.depth ? turn.value : value }));
    turn.depth = Math.max(depth, turn.depth);
    const floor = this.floors.get(turn.pit);
    if (floor !== undefined) this.floors.set(turn.pit, Math.max(floor, turn.lower));
    if ((turn.lower - this.surest.lower || this.surest.rank - turn.rank) > 0) this.surest = turn;
  }
}
