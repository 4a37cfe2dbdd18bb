import { keepsTurn, playMove } from "../../src/game/move.js";
import { leadOf, legalPits, sum } from "../../src/game/position.js";

/** Every line of the turn in lexicographic order, by the readable rules; `null` if there are too many or one overflows. */
export function allLines(start, most = 4000) {
  const lines = [];
  const visit = (state, before) => {
    for (const pit of legalPits(state)) {
      if (lines.length > most) return;
      const move = playMove(start.rules, state, pit);
      const moves = [...before, pit];
      const endsAhead = move.toMove === null && leadOf(move.position, start.toMove) > 0;
      const turnOver = !keepsTurn(move);
      lines.push({ moves, score: move.score, turnOver, wins: endsAhead || 2 * move.score > sum(move.position) });
      if (!turnOver) visit(move, moves);
    }
  };
  try {
    visit(start, []);
  } catch (error) {
    if (error.code === "limit") return null;
    throw error;
  }
  return lines.length > most ? null : lines;
}

function first(lines, compare) {
  const [line] = lines.toSorted(compare);
  return line ? { moves: line.moves, score: line.score, turnOver: line.turnOver, proven: true } : null;
}

export const reaches = (target) => (line) => (target === undefined ? line.wins : line.score >= target);

export function shortestOf(lines, target) {
  return first(lines.filter(reaches(target)), (a, b) => a.moves.length - b.moves.length || b.score - a.score);
}

/** The lines as long as `best` and with its score. */
export function tiesOf(lines, best) {
  const tied = lines.filter(({ moves, score }) => moves.length === best.moves.length && score === best.score);
  return { ...best, ties: tied.slice(0, 1000).map(({ moves }) => moves), tiesComplete: tied.length <= 1000 };
}

export function maxOf(lines) {
  return first(lines, (a, b) => b.score - a.score || a.moves.length - b.moves.length);
}
