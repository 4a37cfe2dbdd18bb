// The pie rule, as a layer above the search. Where a swap is open, a position that is worth v is worth |v|.

import type { GameState } from "../../game/game.js";
import { type Move, playMove } from "../../game/move.js";
import { leadOf, legalPits, type PitOrSwap, SWAP, seedsInPits } from "../../game/position.js";
import { outcomeOf } from "../../game/value.js";
import { type Control, within } from "../control.js";
import { timeRounds } from "../effort.js";
import type { Analysed, InnerQuery, Valued } from "../request.js";
import type { Tuning } from "../tuning.js";
import { absolute, type Guess, negated, type Turn, turnsFrom, worthOf } from "./first-turns.js";

/** The share of the time for choosing the turns that are searched first. */
const SHORTLIST_SHARE = 1 / 4;

type Query = GameState & InnerQuery;
type Range = Pick<Valued, "lower" | "upper">;

/** The analysis of a position without the pie rule. `run` stops early once `isEnough` accepts the bounds on the value. */
interface PlainAnalysis {
  run(isEnough?: (bounds: Range) => boolean): Promise<void>;
  answer(): Analysed;
}

function valued({ value, lower, upper }: Guess): Valued {
  const held = Math.max(lower, Math.min(upper, value));
  return { value: held, lower, upper, proven: lower === upper, outcome: outcomeOf({ lower, upper }) };
}

/** The answer for a player who may also swap. */
export function withSwap(plain: Analysed, { toMove }: GameState): Analysed<PitOrSwap> {
  const answer = { ...plain, ...valued(absolute(plain)), swap: valued(negated(plain)) };
  if (plain.value >= 0) return answer;
  return { ...answer, best: SWAP, turn: [SWAP], line: [{ player: toMove, pit: SWAP }, ...plain.line] };
}

function highestBy(turns: readonly Turn[], measure: keyof Guess): Turn {
  return turns.reduce((best, turn) => (turn[measure] > best[measure] ? turn : best));
}

/** The turns that begin with one pit. */
interface Opening {
  first: Move;
  /** The candidate turns, which are kept in memory and searched. There is always at least one. */
  turns: Turn[];
  /** An upper bound on all the other turns, until each of them has been searched. */
  rest?: Turn;
}

function valueOfOpening({ turns, rest }: Opening): Valued {
  const searched = turns.filter(({ depth, lower, upper }) => depth > 0 || lower === upper);
  return valued({
    value: highestBy(searched.length > 0 ? searched : turns, "value").value,
    lower: highestBy(turns, "lower").lower,
    upper: highestBy(rest ? [...turns, rest] : turns, "upper").upper,
  });
}

/** Looks for the first turn that leaves the value closest to 0. */
export class FirstTurns {
  /** In the order that settles ties. */
  private readonly openings: Opening[];
  /** The highest lower bound for each pit whose value is wanted. */
  private readonly floors = new Map<number | undefined, number>();
  /** The first of the turns with the highest lower bound. */
  private leader: Turn;
  /** The game after the best turn. */
  private sequel: PlainAnalysis | undefined;

  constructor(
    private readonly query: Query,
    private readonly plain: (query: Query, control?: Control) => PlainAnalysis,
    private readonly control: Control,
    private readonly tuning: Tuning,
  ) {
    // It refuses a bad query, even where no turn needs a search.
    plain(query);
    const { rules, position, toMove } = query;
    const legal = legalPits(query);
    const upper = leadOf(position, toMove) + seedsInPits(position);
    this.openings = (query.order ?? legal)
      .filter((pit) => legal.includes(pit))
      .map((pit) => {
        const first = playMove(rules, query, pit);
        const rest = { pits: [pit], last: first, depth: 0, value: 0, lower: Number.NEGATIVE_INFINITY, upper };
        return { first, turns: [turnsFrom(rules, first).next().value], rest };
      });
    this.leader = highestBy(this.turns, "lower");
    for (const pit of legal) {
      if (!(query.best || query.outcome) || query.also?.includes(pit)) this.floors.set(pit, Number.NEGATIVE_INFINITY);
    }
  }

  async run(): Promise<void> {
    const { query, control, openings } = this;
    const { deadline } = control;
    const seconds = (SHORTLIST_SHARE * deadline.secondsLeft) / openings.length;
    for (const opening of openings) await this.shortlist(opening, within(control, seconds));
    for (const secondsFor of timeRounds(query.depth, this.tuning)) {
      const open = this.turns.filter((turn) => this.isOpen(turn)).sort((a, b) => b.value - a.value);
      for (const [index, turn] of open.entries()) {
        if (this.isOpen(turn) && !deadline.expired)
          await this.examine(turn, secondsFor(deadline.secondsLeft, open.length - index));
      }
    }
    for (const opening of openings) if (opening.rest && this.isOpen(opening.rest)) await this.examineRest(opening);
    if (query.withoutLine || query.outcome || !this.best.last.toMove || deadline.expired) return;
    this.sequel = this.plain({ ...this.queryAfter(this.best), withoutLine: false });
    await this.sequel.run();
  }

  answer(): Analysed<PitOrSwap> {
    const { query, turns, best, whole, openings } = this;
    const moves = openings
      .filter(({ first }) => this.floors.has(first.pit))
      .map((opening) => ({ pit: opening.first.pit, ...valueOfOpening(opening) }))
      .sort((a, b) => a.pit - b.pit);
    const after = this.sequel?.answer();
    const sequel = after && best.last.pie ? withSwap(after, this.queryAfter(best)) : after;
    const hasLine = sequel?.complete ?? (query.withoutLine || query.outcome || !best.last.toMove);
    const open = [...turns, ...openings.flatMap(({ rest }) => rest ?? [])].filter((turn) => this.isOpen(turn));
    return {
      ...valued({ ...whole, value: best.value }),
      best: best.pits[0] ?? 0,
      turn: best.pits,
      line: [...best.pits.map((pit) => ({ player: query.toMove, pit })), ...(sequel?.line ?? [])],
      ...(moves.length > 0 && { moves }),
      complete: hasLine && open.length === 0,
      ...([whole, ...moves].some(({ proven }) => !proven) && { depth: Math.max(1, best.depth) }),
    };
  }

  private get turns(): Turn[] {
    return this.openings.flatMap(({ turns }) => turns);
  }

  private get whole(): Valued {
    const values = this.openings.map(valueOfOpening);
    const highest = (measure: keyof Guess): number => Math.max(...values.map((value) => value[measure]));
    return valued({ value: highest("value"), lower: highest("lower"), upper: highest("upper") });
  }

  private get best(): Turn {
    const { proven, outcome, value } = this.whole;
    const likeliest = this.turns.filter((turn) => turn.value === value);
    return proven || outcome === "win"
      ? this.leader
      : (likeliest.find(({ depth }) => depth > 0) ?? likeliest[0] ?? this.leader);
  }

  /** Whether a turn wins a tie with the leader. */
  private comesFirst({ pits }: Turn): boolean {
    const other = this.leader.pits;
    const place = (pit?: number): number => this.openings.findIndex(({ first }) => first.pit === pit);
    const fork = other.findIndex((pit, index) => pit !== pits[index]);
    return fork === 0 ? place(pits[0]) < place(other[0]) : fork > 0 && (pits[fork] ?? 0) < (other[fork] ?? 0);
  }

  /** Whether to know more of this turn could change the answer. */
  private isOpen(turn: Turn, { lower, upper }: Range = turn): boolean {
    const { query, leader } = this;
    if (lower === upper || turn.depth >= (query.depth ?? Number.POSITIVE_INFINITY)) return false;
    const floor = Math.max(lower, this.floors.get(turn.pits[0]) ?? leader.lower);
    if (query.outcome) return floor <= 0 && upper > Math.max(floor, -1);
    return upper > floor || (upper === leader.lower && !query.anyBest && this.comesFirst(turn));
  }

  private takeLowerBound(turn: Turn): void {
    const floor = this.floors.get(turn.pits[0]);
    if (floor !== undefined) this.floors.set(turn.pits[0], Math.max(floor, turn.lower));
    if (turn.lower > this.leader.lower || (turn.lower === this.leader.lower && this.comesFirst(turn)))
      this.leader = turn;
  }

  /** Keeps the turns of this pit that look best, and bounds the others. */
  private async shortlist(opening: Opening, { deadline, pacer }: Control): Promise<void> {
    const { rules, depth = 0 } = this.query;
    const { first, rest } = opening;
    const { kept, walked, shortMoves } = this.tuning.shortlist;
    const turns: Turn[] = [];
    let [count, droppedUpper, isWhole] = [0, Number.NEGATIVE_INFINITY, true];
    const trim = (): void => {
      for (const { upper } of turns.sort((a, b) => b.value - a.value).splice(kept))
        droppedUpper = Math.max(droppedUpper, upper);
    };
    for (const [shortest, longest] of [[1, shortMoves], [shortMoves + 1]] as [number, number?][]) {
      for (const turn of turnsFrom(rules, first, longest)) {
        isWhole &&= ++count <= walked && (turns.length === 0 || !deadline.expired);
        if (!isWhole) break;
        if (turn.pits.length >= shortest && turns.push(turn) > 2 * kept) trim();
        await pacer.yieldIfDue();
      }
    }
    trim();
    // The turn that the opening began with stays, as it may be the leader.
    opening.turns.push(...turns.filter(({ pits }) => `${pits}` !== `${opening.turns[0]?.pits}`));
    for (const turn of opening.turns) this.takeLowerBound(turn);
    // A search to a fixed depth has no time limit, so it leaves out the turns that are too many to walk.
    if (rest) Object.assign(rest, isWhole ? { upper: droppedUpper } : count > walked && { depth });
  }

  /** Searches this pit's other turns, and keeps as candidates only those that could change the answer. */
  private async examineRest(opening: Opening): Promise<void> {
    const { deadline, pacer } = this.control;
    const held = new Set(opening.turns.map(({ pits }) => `${pits}`));
    let known = valueOfOpening(opening);
    let highest: Turn | undefined;
    for (const turn of turnsFrom(this.query.rules, opening.first)) {
      await pacer.yieldIfDue();
      if (deadline.expired || (opening.rest && !this.isOpen(opening.rest))) return;
      if (held.has(`${turn.pits}`)) continue;
      if (this.isOpen(turn)) await this.examine(turn, deadline.secondsLeft);
      this.takeLowerBound(turn);
      if (turn === this.leader || turn.lower > known.lower || (turn.depth > 0 && turn.value > known.value)) {
        opening.turns.push(turn);
        known = valueOfOpening(opening);
      } else if (!highest || turn.upper > highest.upper) {
        highest = turn;
      }
    }
    if (!deadline.expired) opening.rest = highest;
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
    // A later search that was cut short may be shallower than an earlier one.
    Object.assign(turn, valued({ ...bounds, value: depth < turn.depth ? turn.value : value }));
    turn.depth = Math.max(depth, turn.depth);
    this.takeLowerBound(turn);
  }
}
