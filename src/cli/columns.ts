// Each command's columns under --csv. Lists are spaced, which --moves reads and no spreadsheet takes for a number.

import type {
  AnalysisAnswer,
  CountAnswer,
  LinesAnswer,
  PerftAnswer,
  ReviewAnswer,
  ReviewedMove,
} from "../engine/request.js";
import type { Replay } from "../game/game.js";
import type { PitOrSwap } from "../game/position.js";
import { PLAYERS, pitCount, shownPit } from "../game/position.js";
import { SOURCES } from "../game/takings.js";
import type { Voice } from "../text/narration.js";
import type { Cell, Columns } from "./csv.js";

function spaced(pits: readonly PitOrSwap[] | undefined, { firstPit }: Voice): string | undefined {
  return pits?.map((pit) => shownPit(pit, firstPit)).join(" ");
}

export function lineColumns(voice: Voice, withTies = false): Columns<LinesAnswer> {
  const tiesOf = (find: "shortest" | "max"): Columns<LinesAnswer> => ({
    [`${find}_ties`]: (answer) => answer[find]?.ties?.map((moves) => spaced(moves, voice)).join(" | "),
    [`${find}_ties_complete`]: (answer) => answer[find]?.tiesComplete,
  });
  return {
    shortest_moves: ({ shortest }) => spaced(shortest?.moves, voice),
    shortest_length: ({ shortest }) => shortest?.moves.length,
    shortest_score: ({ shortest }) => shortest?.score,
    max_moves: ({ max }) => spaced(max?.moves, voice),
    max_length: ({ max }) => max?.moves.length,
    max_score: ({ max }) => max?.score,
    max_bound: ({ max }) => max?.bound,
    ...(withTies && { ...tiesOf("shortest"), ...tiesOf("max") }),
    complete: ({ complete }) => complete,
  };
}

export function countColumns(): Columns<CountAnswer> {
  return { turns: ({ turns }) => turns, wins: ({ wins }) => wins, complete: ({ complete }) => complete };
}

export function perftColumns({ firstPit }: Voice, divides = false): Columns<PerftAnswer> {
  return {
    counts: ({ counts }) => counts.join(" "),
    ...(divides && {
      divide: ({ divide }) => divide?.map(({ pit, count }) => `${shownPit(pit, firstPit)}=${count}`).join(" "),
    }),
    complete: ({ complete }) => complete,
  };
}

export function analysisColumns(voice: Voice, hasPie = false): Columns<AnalysisAnswer<PitOrSwap>> {
  return {
    value: ({ value }) => value,
    best: ({ best }) => shownPit(best, voice.firstPit),
    proven: ({ proven }) => proven,
    outcome: ({ outcome }) => outcome,
    lower: ({ lower }) => lower,
    upper: ({ upper }) => upper,
    // In brackets, so that a leading minus is not taken for a formula.
    move_values: ({ moves, position }) =>
      moves &&
      JSON.stringify(
        Array.from({ length: pitCount(position) }, (_, at) => moves.find(({ pit }) => pit === at + 1)?.value),
      ),
    ...(hasPie && { swap_value: ({ swap }) => swap?.value }),
    line: ({ line }) =>
      spaced(
        line.map(({ pit }) => pit),
        voice,
      ),
    complete: ({ complete }) => complete,
  };
}

export function reviewColumns(voice: Voice): Columns<ReviewAnswer<PitOrSwap>> {
  const columns: Columns<ReviewAnswer<PitOrSwap>> = {
    moves: ({ moves }) =>
      spaced(
        moves.map(({ pit }) => pit),
        voice,
      ),
  };
  for (const side of PLAYERS) {
    columns[`${side}_mistakes`] = ({ summary }) => summary[side].mistakes;
    columns[`${side}_loss`] = ({ summary }) => summary[side].loss;
  }
  return { ...columns, complete: ({ complete }) => complete };
}

/** A review of one move alone, from the position before it, and its place in the game. */
export type MoveReview = ReviewAnswer<PitOrSwap> & { moveNumber?: number };

export function reviewedMoveColumns(voice: Voice): Columns<MoveReview> {
  const ofMove =
    (cellOf: (move: ReviewedMove<PitOrSwap>) => Cell) =>
    ({ moves: [move] }: MoveReview): Cell =>
      move && cellOf(move);
  return {
    move_number: ({ moveNumber }) => moveNumber,
    played: ofMove(({ pit }) => shownPit(pit, voice.firstPit)),
    value: ofMove(({ value }) => value),
    best: ofMove(({ best }) => shownPit(best, voice.firstPit)),
    loss: ofMove(({ loss }) => loss),
    proven: ofMove(({ proven }) => proven),
    outcome: ofMove(({ outcome }) => outcome),
    changed_result: ofMove(({ changedResult }) => changedResult),
    better: ofMove(({ better }) => spaced(better, voice)),
    refutation: ofMove(({ refutation }) =>
      spaced(
        refutation?.map(({ pit }) => pit),
        voice,
      ),
    ),
    ...Object.fromEntries(SOURCES.map((source) => [`loss_${source}`, ofMove(({ breakdown }) => breakdown?.[source])])),
    explanation: ofMove(({ explanation }) => explanation),
  };
}

export function replayColumns(): Columns<Replay<PitOrSwap>> {
  return { over: ({ over }) => over };
}
