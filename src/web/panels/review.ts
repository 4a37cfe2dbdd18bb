import type { ReviewedMove } from "../../engine/minimax/review.js";
import { situationOf } from "../../game/game.js";
import { pitCell } from "../../game/position.js";
import { announceResult, capitalised, counted, type Voice } from "../../text/narration.js";
import { countMistakes, describeLoss, describeSwing, describeValue } from "../../text/values.js";
import type { Badge } from "../board-view.js";
import { byId, make, onPress, setChildren, setEnabled, setText } from "../dom.js";
import type { Page, Panel } from "../page.js";
import { gameOf } from "../state.js";
import { drawGraph } from "./graph.js";

function describeReviewed(move: ReviewedMove, index: number, voice: Voice): string {
  const { player, pit, best, loss, proven } = move;
  const verdict =
    loss > 0 ? `${describeLoss([move])}; pit ${best} was best` : `a best move${proven ? "" : ", it seems"}`;
  return `Move ${index + 1}: ${voice.names[player]} played pit ${pit}, ${verdict}.`;
}

function listMistakes(page: Page, moves: readonly ReviewedMove[]): void {
  const rows = moves.flatMap((move, index) => {
    const swing = move.changedResult ? ` ${capitalised(describeSwing(move))}` : "";
    return move.loss > 0 ? { index, text: describeReviewed(move, index, page.voice), swing } : [];
  });
  setChildren(byId("mistakes"), rows, () =>
    rows.map(({ index, text, swing }) => {
      const row = make("button", "", text, make("strong", "", swing));
      onPress(row, () => {
        page.update({ at: index });
        byId("graph").scrollIntoView({ block: "nearest" });
      });
      return make("li", "", row);
    }),
  );
}

export function reviewPanel(page: Page): Panel {
  return {
    draw() {
      const { state, voice, game } = page;
      const { position, toMove } = situationOf(game);
      setText("undo", "Back");
      setText("redo", "Forward");
      setEnabled(byId("undo"), state.at > 0);
      setEnabled(byId("redo"), state.at < state.moves.length);
      for (const id of ["to-review", "play-on"]) byId(id).hidden = true;

      const hasMoves = state.moves.length > 0;
      const report = hasMoves ? page.engine.want({ kind: "review", game: gameOf(state), time: page.time }) : undefined;
      // The review works backwards, and is shown once it has reached the first move.
      const judged = report?.answer?.moves ?? [];
      const moves = judged.length === state.moves.length ? judged : [];
      setChildren(byId("graph"), [moves, state.at], () =>
        moves.length > 0 ? [drawGraph(moves, state.at, (at) => page.update({ at }))] : [],
      );
      listMistakes(page, moves);
      const badges = new Map<number, Badge>();
      const picture = { position, toMove, badges };
      if (!hasMoves)
        return { picture, headline: "Nothing to review yet.", detail: "Make some moves under Moves or Play first." };
      if (moves.length === 0)
        return {
          picture,
          headline: "Reviewing…",
          detail: `${judged.length} of ${counted(state.moves.length, "move")} so far.`,
        };

      const move = moves[state.at];
      if (move && toMove) {
        const played = pitCell(position, toMove, move.pit);
        const best = move.loss > 0 ? pitCell(position, toMove, move.best) : played;
        badges.set(played, { text: "played", spoken: "played", style: "change" });
        badges.set(best, { text: "★best", spoken: best === played ? "played, and best" : "best", isMarked: true });
      }
      const tally = `You made ${countMistakes(moves.filter(({ player }) => player === "south"))}.`;
      const proof = report?.answer?.complete
        ? "✓ Proven."
        : `Dotted parts are estimates${report?.isFinal ? "" : "; still thinking"}.`;
      const ending = toMove ? "After the last move." : announceResult(position, voice);
      return {
        picture,
        headline: move ? describeReviewed(move, state.at, voice) : ending,
        detail: `${proof} ${tally}`,
        story: move ? `After this move, ${describeValue(move, move.player, voice)}.` : "Tap the graph to go to a move.",
        couldThinkLonger: report?.isFinal && !report.answer?.complete,
      };
    },
  };
}
