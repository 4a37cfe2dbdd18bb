// For games in which only the result counts, and a move may be asked for at any moment.

import { Deadline } from "../engine/limits.js";
import type { AnalysisAnswer, Solver } from "../engine/request.js";
import type { GameState } from "../game/game.js";
import { legalPits, type PitOrSwap, SWAP } from "../game/position.js";
import { setTrap } from "./traps.js";

/**
 * Tells each better move that it finds, and stops as soon as the outcome is proven: with a move that keeps a win or a
 * draw, or that sets a trap in a loss. Returns whether more time would change nothing.
 */
export async function playForWin(
  solver: Solver,
  state: GameState,
  seconds: number,
  signal: AbortSignal,
  onMove: (pit: number) => void,
): Promise<boolean> {
  if (legalPits(state).length === 1) return true;
  const deadline = new Deadline(seconds, signal);
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const hear = ({ best, outcome, depth = Number.POSITIVE_INFINITY }: AnalysisAnswer<PitOrSwap>): void => {
    if (best === SWAP) return;
    // A search that is cut short at once has seen less than the one before it.
    if (outcome !== null || (depth > 1 && !signal.aborted)) onMove(best);
    if (outcome !== null) abort();
  };
  signal.addEventListener("abort", abort);
  const query = { best: true, anyBest: true, withoutLine: true };
  const answer = await solver
    .run(
      { call: "analyze", ...state, ...query },
      { time: seconds, signal: stop.signal, onProgress: ({ soFar }) => hear(soFar) },
    )
    .finally(() => signal.removeEventListener("abort", abort));
  hear(answer);
  if (answer.outcome !== "loss") return answer.outcome !== null;
  // Half the time, so that the move is out before a server stops listening.
  const trap = await setTrap(solver, state, deadline.secondsLeft / 2, signal);
  if (trap !== undefined) onMove(trap);
  return !signal.aborted;
}
