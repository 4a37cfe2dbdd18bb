import { InputError } from "../../game/errors.js";
import { type Game, puzzleOf } from "../../game/game.js";
import type { Player } from "../../game/position.js";
import { wholeSeeds } from "../../game/value.js";
import { type Control, within } from "../runtime/control.js";
import { type Analysed, Analysis } from "./analysis.js";
import type { SearchContext } from "./context.js";

const GLANCE_SECONDS = 0.01;

export interface ReviewedMove {
  player: Player;
  pit: number;
  /** The value of the move played, for its player. */
  value: number;
  best: number;
  /** The best move's value less this one's. */
  loss: number;
  proven: boolean;
  /** Whether it turned a win into a tie or a loss, or a tie into a loss. */
  changedResult: boolean;
}

export interface Reviewed {
  moves: ReviewedMove[];
  complete: boolean;
}

function judge(player: Player, pit: number, analysed: Analysed): ReviewedMove {
  const played = analysed.moves?.find((move) => move.pit === pit) ?? analysed;
  const { value } = played;
  const loss = Math.round(10 * (analysed.value - value)) / 10;
  const changedResult = Math.sign(wholeSeeds(analysed.value)) > Math.sign(wholeSeeds(value));
  return { player, pit, value, best: analysed.best, loss, proven: analysed.proven && played.proven, changedResult };
}

/** Holds each move of a game against the best. It goes backwards, as each position's tables serve the one before. */
export class Review {
  private readonly judged: (ReviewedMove | undefined)[];
  private readonly depths: number[] = [];

  constructor(
    private readonly context: SearchContext,
    private readonly game: Game,
    private readonly control: Control,
  ) {
    if (game.moves.length === 0)
      throw new InputError("option", "a review needs the moves of a game: give moves (--moves on the command line)");
    this.judged = game.moves.map(() => undefined);
  }

  async run(): Promise<void> {
    const { deadline } = this.control;
    const backwards = [...this.game.moves.keys()].reverse();
    // A glance at every move, then a fair share of the time for each, then what is left for those still unproven.
    const shares = [
      (left: number, index: number): number => Math.min(GLANCE_SECONDS, left / (index + 2)),
      (left: number, index: number): number => left / (index + 2),
      (left: number): number => left,
    ];
    for (const share of shares) {
      for (const index of backwards) {
        const result = this.judged[index];
        if (!result || (!result.proven && !deadline.expired))
          await this.examine(index, share(deadline.secondsLeft, index));
      }
    }
  }

  answer(): Reviewed {
    const moves = this.judged.filter((result) => result !== undefined);
    return { moves, complete: this.judged.every((result) => result?.proven) };
  }

  private async examine(index: number, seconds: number): Promise<void> {
    const move = this.game.moves[index];
    if (!move) return;
    const query = { best: true, also: [move.pit], withoutLine: true };
    const analysis = new Analysis(this.context, puzzleOf(this.game, index), query, within(this.control, seconds));
    const { progress } = this.control;
    progress.stage = () => `move ${index + 1} of ${this.game.moves.length}`;
    await analysis.run();
    const analysed = analysis.answer();
    const depth = analysed.depth ?? Number.POSITIVE_INFINITY;
    // A later look that was cut short may have seen less than an earlier one.
    if (depth < (this.depths[index] ?? 0)) return;
    this.depths[index] = depth;
    this.judged[index] = judge(move.player, move.pit, analysed);
  }
}
