import type { MoveValue } from "../../engine/minimax/analysis.js";
import type { AnalysisAnswer } from "../../engine/solver.js";
import type { Puzzle } from "../../game/game.js";
import { pitCell } from "../../game/position.js";
import { wholeSeeds } from "../../game/value.js";
import { capitalised, type Voice } from "../../text/narration.js";
import { describeValue, formatValue } from "../../text/values.js";
import type { Badge } from "../board-view.js";
import { byId, make, setChildren } from "../dom.js";
import type { Page, Scene } from "../page.js";

function inWords(move: MoveValue, { toMove, best }: AnalysisAnswer, voice: Voice): string {
  const standing = `${move.proven ? "proven" : "estimate"}${move.pit === best ? ", best" : ""}`;
  return `${describeValue(move, toMove, voice)} (${standing})`;
}

export function listValues(answer: AnalysisAnswer | undefined, voice: Voice): void {
  const rows = (answer?.moves ?? []).map((move) => ({
    text: answer ? `Pit ${move.pit}: ${inWords(move, answer, voice)}` : "",
    style: move.pit === answer?.best ? "best" : "",
  }));
  setChildren(byId("values"), rows, () => rows.map(({ text, style }) => make("li", style, text)));
}

/** Keeps a search of the puzzle going, adds its values to `badges`, and says how things stand. */
export function drawValues(page: Page, puzzle: Puzzle, badges: Map<number, Badge>): Omit<Scene, "picture"> {
  const { answer, isFinal } = page.engine.want({ kind: "values", puzzle, time: page.time });
  listValues(answer, page.voice);
  if (!answer) return { headline: isFinal ? "No values." : "Thinking…" };
  for (const move of answer.moves ?? []) {
    const isBest = move.pit === answer.best;
    // The board has room for whole seeds only.
    const value = formatValue({ ...move, value: wholeSeeds(move.value) }).replace(" ", "");
    badges.set(pitCell(puzzle.position, puzzle.toMove, move.pit), {
      text: `${isBest ? "★" : ""}${value}`,
      spoken: inWords(move, answer, page.voice),
      isMarked: isBest,
      style: move.proven ? undefined : "estimated",
    });
  }
  const progress = isFinal ? "stopped" : "still thinking";
  const unproven = answer.proven
    ? `✓ Best move proven; ${progress} on those marked ≈.`
    : `≈ Estimate, ${answer.depth} moves deep; ${progress}.`;
  return {
    headline: `${puzzle.toMove === "south" ? "Best" : "Their best"}: pit ${answer.best}. ${capitalised(describeValue(answer, puzzle.toMove, page.voice))}.`,
    detail: answer.complete ? "✓ Proven: each value is the mover's final lead with perfect play." : unproven,
    couldThinkLonger: isFinal && !answer.complete,
  };
}
