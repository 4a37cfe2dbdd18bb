import type { GameState } from "../../game/game.js";
import { type Move, playMove } from "../../game/move.js";
import { leadOf, legalPits, seedsInPits } from "../../game/position.js";
import { allows } from "../../game/rules.js";
import { type Outcome, outcomeOf } from "../../game/value.js";
import { Contradiction } from "../contradiction.js";
import { betaAfter, betaBefore, type Node, nodeOf, type Probe, valueAfter } from "../store/bounds.js";
import type { GameKernel } from "../wasm/kernel.js";

/** What to work out: the best move, and the values of `also`. Of equal moves, the first in `order` is best. */
export interface Wanted {
  order: readonly number[];
  also: readonly number[];
  /** Whether the outcome is enough. */
  outcome?: boolean;
  /** Whether any best move will do, which spares the proof that none before it is as good. */
  anyBest?: boolean;
}

/** The units of a search's values, which differ between a proof and an estimate. */
export interface Scale {
  /** Values are in this many parts of a seed. */
  unit: number;
  /** Two values that differ do so by a multiple of this. */
  grain: number;
  /** After this many probes in a row fail the same way, the distance between guesses starts to double. */
  patience: number;
  depth: number;
  /** Whether its bounds are proofs. Estimates may contradict each other. */
  isExact: boolean;
}

export function exactScale({ rules, EXACT }: GameKernel): Scale {
  return { unit: 1, grain: allows(rules, "parity") ? 2 : 1, patience: 3, depth: EXACT, isExact: true };
}

export function estimateScale({ ESTIMATE_UNIT, MOVE_DEPTH }: GameKernel, moves: number): Scale {
  return { unit: ESTIMATE_UNIT, grain: 1, patience: 0, depth: moves * MOVE_DEPTH, isExact: false };
}

/** What is known of one move's value: the final store difference for the player who makes it. */
export class RootMove {
  lower: number;
  upper: number;
  guess: number;

  /** The stores' difference just after the move. */
  private readonly base: number;
  private node: Node | undefined;
  private streak = 0;

  constructor(
    readonly move: Move,
    private readonly scale: Scale,
  ) {
    const atStake = move.toMove === null ? 0 : scale.unit * seedsInPits(move.position);
    this.base = scale.unit * leadOf(move.position, move.player);
    this.lower = this.base - atStake;
    this.upper = this.base + atStake;
    this.guess = this.base;
  }

  get isSolved(): boolean {
    return this.lower >= this.upper;
  }

  /** The guess, held within the bounds. */
  get belief(): number {
    return Math.max(this.lower, Math.min(this.upper, this.guess));
  }

  /** The belief, as a value of the position after the move. */
  get beliefAfter(): number {
    return valueAfter({ gain: this.base, again: this.isAgain }, this.belief);
  }

  /** The probe of whether the value reaches `threshold`, which is moved inside the bounds so that either answer narrows them. */
  probeAt(threshold: number): Probe {
    const { grain } = this.scale;
    const steps = Math.max(1, Math.round((threshold - this.lower) / grain));
    const value = Math.min(this.upper, this.lower + steps * grain);
    this.node ??= nodeOf(this.move.position, this.move.toMove ?? this.move.player);
    return { node: this.node, beta: betaAfter({ gain: this.base, again: this.isAgain }, value) };
  }

  /** A guess between two possible values is tested at the higher, as that probe is needed whichever of them is right. */
  probeAtGuess(): Probe {
    return this.probeAt(this.guess + (this.scale.isExact ? 0.45 * this.scale.grain : 0));
  }

  /** The move's value that corresponds to `beta` in the position after it. */
  thresholdOf(beta: number): number {
    return betaBefore({ gain: this.base, again: this.isAgain }, beta);
  }

  learn({ beta }: Probe, bound: number): void {
    const { grain, patience } = this.scale;
    const value = this.base + (this.isAgain ? bound : -bound);
    // The probe is of the position after the move, so failing high is good for the mover only if they move again.
    const failsHigh = bound >= beta;
    const isLower = failsHigh === this.isAgain;
    this.streak = isLower ? Math.max(0, this.streak) + 1 : Math.min(0, this.streak) - 1;
    const leap = grain * (2 ** Math.max(0, Math.abs(this.streak) - patience) - 1);
    this.narrow(isLower ? { lower: value } : { upper: value });
    this.guess = isLower ? Math.max(this.guess, value + leap) : Math.min(this.guess, value - leap);
  }

  narrow({ lower = this.lower, upper = this.upper }: { lower?: number; upper?: number }): void {
    const { grain, isExact } = this.scale;
    // A true bound may lie between two values that are possible.
    const onGrain = (value: number, round: (steps: number) => number): number =>
      this.lower + grain * round((value - this.lower) / grain);
    const [low, high] = [
      Math.max(this.lower, onGrain(lower, Math.ceil)),
      Math.min(this.upper, onGrain(upper, Math.floor)),
    ];
    if (isExact && low > high) {
      throw new Contradiction(
        `pit ${this.move.pit} is worth ${lower} to ${upper}, and also ${this.lower} to ${this.upper}`,
      );
    }
    this.lower = Math.min(low, this.upper);
    this.upper = Math.max(high, this.lower);
  }

  /** The probe for a win if the move is believed not to lose, and otherwise the probe for a draw. */
  outcomeProbe(): Probe {
    return this.probeAt(this.upper > 0 && (this.belief >= 0 || this.lower >= 0) ? 1 : 0);
  }

  private get isAgain(): boolean {
    return this.move.toMove === this.move.player;
  }
}

/** Narrows down the values of a position's moves by null-window probes, each at the current guess, as MTD(f) does. */
export class RootMoves {
  /** In the order of preference. */
  readonly moves: RootMove[];

  constructor(
    state: GameState,
    private readonly wanted: Wanted,
    readonly scale: Scale,
  ) {
    const legal = legalPits(state);
    const pits = wanted.order.filter((pit) => legal.includes(pit));
    this.moves = pits.map((pit) => new RootMove(playMove(state.rules, state, pit), scale));
  }

  /** The move believed best. */
  get leader(): RootMove {
    return this.moves.reduce((best, rootMove) => (rootMove.belief > best.belief ? rootMove : best));
  }

  /** The bounds on the position's value. */
  get bounds(): { lower: number; upper: number } {
    const { moves } = this;
    return {
      lower: Math.max(...moves.map(({ lower }) => lower)),
      upper: Math.max(...moves.map(({ upper }) => upper)),
    };
  }

  get outcome(): Outcome | null {
    return outcomeOf(this.bounds);
  }

  /** Whether the bounds on the position's value meet. Which of equal moves comes first may still be open. */
  get isProven(): boolean {
    const { lower, upper } = this.bounds;
    return lower === upper;
  }

  /** The move with the highest lower bound, once that bound is the position's value or a win. It is preferred to any estimate. */
  get provenBest(): RootMove | undefined {
    if (this.isBestKnown) return this.leader;
    if (!this.isProven && this.outcome !== "win") return undefined;
    return this.moves.reduce((best, move) =>
      (move.lower - best.lower || move.belief - best.belief) > 0 ? move : best,
    );
  }

  get isBestKnown(): boolean {
    return this.nextForBest() === undefined;
  }

  /** Takes its guesses from a search of the same position. */
  guessFrom(other: RootMoves): void {
    for (const [index, rootMove] of this.moves.entries()) {
      rootMove.guess = ((other.moves[index]?.belief ?? 0) * this.scale.unit) / other.scale.unit;
    }
  }

  /** The probe to run next, or nothing once all that is wanted is known. */
  next(): [RootMove, Probe] | undefined {
    if (this.wanted.outcome) return this.nextForOutcome();
    const open = this.asked.find(({ isSolved }) => !isSolved);
    return this.nextForBest() ?? (open && [open, open.probeAtGuess()]);
  }

  /** The probe to run next for the position's outcome, and then for those of the moves asked about. */
  nextForOutcome(): [RootMove, Probe] | undefined {
    const { lower, upper } = this.bounds;
    if (this.outcome !== null) {
      const open = this.asked.find((rootMove) => outcomeOf(rootMove) === null);
      return open && [open, open.outcomeProbe()];
    }
    const threshold = upper > 0 && (this.leader.belief >= 0 || lower >= 0) ? 1 : 0;
    const [likeliest] = this.moves.filter((other) => other.upper >= threshold).sort((a, b) => b.belief - a.belief);
    return likeliest && [likeliest, likeliest.probeAt(threshold)];
  }

  /** The probes that will be needed if the guesses are right. */
  likelyProbes(): [RootMove, Probe][] {
    const { leader, scale, asked } = this;
    if (this.wanted.outcome) {
      // A win needs only its own move. Any other outcome needs every move that might do better.
      const isWin = leader.belief > scale.grain / 2;
      const open = (isWin ? [leader] : this.moves).filter((it) => it.upper > this.bounds.lower || it === leader);
      return open.filter((it) => outcomeOf(it) === null).map((it) => [it, it.outcomeProbe()]);
    }
    return this.moves.flatMap((rootMove) => {
      if (rootMove.isSolved) return [];
      const value = rootMove.thresholdOf(rootMove.probeAt(rootMove.belief).beta);
      const toBeat = this.toBeat(rootMove, leader, leader.isSolved ? leader.lower : leader.belief);
      const thresholds = rootMove === leader || asked.includes(rootMove) ? [value, value + scale.grain] : [toBeat];
      const open = thresholds.filter((threshold) => threshold > rootMove.lower && threshold <= rootMove.upper);
      return open.map((threshold): [RootMove, Probe] => [rootMove, rootMove.probeAt(threshold)]);
    });
  }

  /** Whether it would help to know if this move reaches `threshold`. */
  wants(rootMove: RootMove, threshold: number): boolean {
    if (threshold <= rootMove.lower || threshold > rootMove.upper || this.next() === undefined) return false;
    if (this.wanted.outcome) return Math.abs(threshold) <= this.scale.grain;
    return threshold >= this.bounds.lower || this.asked.includes(rootMove);
  }

  private get asked(): RootMove[] {
    return this.moves.filter(({ move }) => this.wanted.also.includes(move.pit));
  }

  private toBeat(rival: RootMove, leader: RootMove, value: number): number {
    const winsTies = this.moves.indexOf(rival) < this.moves.indexOf(leader) && !this.wanted.anyBest;
    return value + (winsTies ? 0 : this.scale.grain);
  }

  private nextForBest(): [RootMove, Probe] | undefined {
    const { leader, moves } = this;
    if (!leader.isSolved) return [leader, leader.probeAtGuess()];
    const toBeat = (rival: RootMove): number => this.toBeat(rival, leader, leader.lower);
    const [rival] = moves.filter((other) => other.upper >= toBeat(other)).sort((a, b) => b.belief - a.belief);
    return rival && [rival, rival.probeAt(toBeat(rival))];
  }
}
