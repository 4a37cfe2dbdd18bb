import { InputError } from "../../game/errors.js";
import { type Game, puzzleOf } from "../../game/game.js";
import type { Player } from "../../game/position.js";
import type { Clock } from "../clock.js";
import { type Analysed, Analysis } from "./analysis.js";
import type { Analyst } from "./analyst.js";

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
  const changedResult = Math.sign(Math.round(analysed.value)) > Math.sign(Math.round(value));
  return { player, pit, value, best: analysed.best, loss, proven: analysed.proven && played.proven, changedResult };
}

/** Holds each move of a game against the best. It goes backwards, as each position's tables serve the one before. */
export class Review {
  private readonly verdicts: (ReviewedMove | undefined)[];

  constructor(
    private readonly analyst: Analyst,
    private readonly game: Game,
    private readonly clock: Clock,
  ) {
    if (game.moves.length === 0) throw new InputError("option", "a review needs the moves of a game: give --moves");
    this.verdicts = game.moves.map(() => undefined);
  }

  async run(): Promise<void> {
    const backwards = [...this.game.moves.keys()].reverse();
    // Every move gets a fair share first. What the quick ones leave goes to those still unproven.
    for (const index of backwards) await this.examine(index, this.clock.secondsLeft / (index + 2));
    for (const index of backwards) {
      if (!this.verdicts[index]?.proven && !this.clock.expired) await this.examine(index, this.clock.secondsLeft);
    }
  }

  answer(): Reviewed {
    const moves = this.verdicts.filter((verdict) => verdict !== undefined);
    return { moves, complete: this.verdicts.every((verdict) => verdict?.proven) };
  }

  private async examine(index: number, seconds: number): Promise<void> {
    const move = this.game.moves[index];
    if (!move) return;
    const query = { best: true, also: [move.pit], withoutLine: true };
    const analysis = new Analysis(this.analyst, puzzleOf(this.game, index), query, this.clock.part(seconds));
    this.clock.stage = () => `move ${index + 1} of ${this.game.moves.length}`;
    await analysis.run();
    const verdict = judge(move.player, move.pit, analysis.answer());
    // A second look that was cut short may have seen less than the first.
    if (verdict.proven || !this.verdicts[index]) this.verdicts[index] = verdict;
  }
}
