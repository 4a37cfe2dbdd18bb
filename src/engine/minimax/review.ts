import { InputError } from "../../game/errors.js";
import { type Game, type Puzzle, puzzleOf } from "../../game/game.js";
import { type Move, playMove } from "../../game/move.js";
import { leadOf, legalPits, type Player } from "../../game/position.js";
import { wholeSeeds } from "../../game/value.js";
import { type Control, within } from "../runtime/control.js";
import { Analysis } from "./analysis.js";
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

function judge(
  { player, pit }: Move,
  value: number,
  best: { pit: number; value: number },
  proven: boolean,
): ReviewedMove {
  const loss = Math.round(10 * (best.value - value)) / 10;
  const changedResult = Math.sign(wholeSeeds(best.value)) > Math.sign(wholeSeeds(value));
  return { player, pit, value, best: best.pit, loss, proven, changedResult };
}

/** For a move that the time did not reach: each choice is worth the lead that it leaves. */
function judgeByStores(puzzle: Puzzle, move: Move): ReviewedMove {
  const leadAfter = ({ position }: Move): number => leadOf(position, move.player);
  const choices = legalPits(puzzle).map((pit) => ({ pit, value: leadAfter(playMove(puzzle.rules, puzzle, pit)) }));
  return judge(
    move,
    leadAfter(move),
    choices.reduce((best, choice) => (choice.value > best.value ? choice : best)),
    false,
  );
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
    const { deadline, pacer } = this.control;
    const backwards = [...this.game.moves.keys()].reverse();
    // A glance at every move, then a fair share of the time for each, then what is left for those still unproven.
    const shares = [
      (left: number, index: number): number => Math.min(GLANCE_SECONDS, left / (index + 2)),
      (left: number, index: number): number => left / (index + 2),
      (left: number): number => left,
    ];
    for (const share of shares) {
      for (const index of backwards) {
        if (!this.judged[index]?.proven && !deadline.expired)
          await this.examine(index, share(deadline.secondsLeft, index));
      }
    }
    for (const [index, move] of this.game.moves.entries()) {
      this.judged[index] ??= judgeByStores(puzzleOf(this.game, index), move);
      await pacer.yieldIfDue();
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
    const [played = analysed] = analysed.moves ?? [];
    const best = { pit: analysed.best, value: analysed.value };
    this.judged[index] = judge(move, played.value, best, analysed.proven && played.proven);
  }
}
