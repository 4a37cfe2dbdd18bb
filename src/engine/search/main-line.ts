import type { GameState } from "../../game/game.js";
import { keepsTurn, type Move, playMove } from "../../game/move.js";
import { leadOf, type Player, type Position } from "../../game/position.js";
import { Contradiction } from "../contradiction.js";
import type { InnerQuery } from "../request.js";

/** The turns that a query's main line has to cover. With 0 it is the best move alone. */
export function lineTurnsOf({ withoutLine, lineTurns, outcome }: InnerQuery): number {
  return withoutLine ? 0 : (lineTurns ?? (outcome ? 1 : Number.POSITIVE_INFINITY));
}

/** Where the main line needs its next move, and what that move has to gain. */
export interface Step {
  position: Position;
  toMove: Player;
  gain: number;
}

/** The principal variation, followed move by move with the rules of game/. Each move is checked against the value. */
export class MainLine {
  readonly moves: Move[] = [];
  /** The turns that it covers whole. */
  turns = 0;

  /** `value` is what `first` is proven to reach. The line is complete after `maxTurns`, or at the end of the game. */
  constructor(
    private readonly start: GameState,
    first: Move,
    readonly value: number,
    private readonly maxTurns: number,
  ) {
    this.push(first);
  }

  /** The next move to find, or nothing if the line is complete. */
  get next(): Step | undefined {
    const last = this.moves.at(-1);
    if (!last?.toMove || this.turns >= this.maxTurns) return undefined;
    const { position, toMove } = last;
    return { position, toMove, gain: this.valueFor(toMove) - leadOf(position, toMove) };
  }

  /** Adds the pit that is proven to gain `gain` at this step. If the value `isExact`, it must reach that exactly, and so must the final board. */
  extend(step: Step, pit: number | undefined, gain: number, isExact: boolean): void {
    const fits = (found: number, wanted: number): boolean => (isExact ? found === wanted : found >= wanted);
    const move = pit && fits(gain, step.gain) && playMove(this.start.rules, step, pit);
    if (!move || (move.toMove === null && !fits(leadOf(move.position, step.toMove), this.valueFor(step.toMove)))) {
      throw new Contradiction(`move ${this.moves.length + 1} of the main line does not keep the value ${this.value}`);
    }
    this.push(move);
  }

  private push(move: Move): void {
    this.moves.push(move);
    if (!keepsTurn(move)) this.turns++;
  }

  private valueFor(player: Player): number {
    return player === this.start.toMove ? this.value : -this.value;
  }
}
