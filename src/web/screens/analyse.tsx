// Analyse always describes the board that is shown. Its panel gives advice, explains the next move, or asks for a better one.

import type { VNode } from "preact";
import { stateOf } from "../../game/game.js";
import { pitName } from "../../text/narration.js";
import { adopt, backToGame, goTo, play, stepBack } from "../actions/game.js";
import { adviceFor } from "../advice.js";
import { costliest, type Judgements, judgementsFor } from "../judgements.js";
import { useShared } from "../parts/context.js";
import { Link } from "../parts/controls.js";
import { Frame } from "../parts/frame.js";
import { Graph } from "../parts/graph.js";
import { MoveList } from "../parts/move-list.js";
import { forkOf, isOver, type Line } from "../record.js";
import { shownMoves } from "../state.js";
import { advicePanel } from "./advice-panel.js";
import { quizPanel } from "./quiz-panel.js";
import { reviewPanel } from "./review-panel.js";

function SideLine(): VNode | null {
  const { page, state, voice } = useShared();
  const fork = forkOf(state.game, shownMoves(state));
  const instead = state.game.moves[fork];
  if (fork < 0) return null;
  return (
    <p id="side-line" class="links">
      <b>{instead ? `Side line: the game had ${pitName(voice, instead)}.` : "Side line."}</b>
      <Link onPress={() => page.act(backToGame)}>Back to the game</Link>
      <Link onPress={() => page.act((it) => adopt(it))}>
        {isOver(state.game) ? "Save as a new game" : "Make this the game"}
      </Link>
    </p>
  );
}

/** The ways into a review, a way to mend a mis-tap, and the other lines of the tree. */
function Shortcuts({ judgements }: { judgements: Judgements }): VNode {
  const { page, state, isDesktop } = useShared();
  const { game, cursor } = state;
  const [worst, first] = [costliest(judgements), judgements.mistakes.find(({ isOwn }) => isOwn)];
  const canUndo =
    state.view === "analyse" &&
    cursor.at > 0 &&
    String(shownMoves(state)) === String(game.moves) &&
    !game.opponent &&
    !isOver(game);
  const showGraph = (): void => document.getElementById("graph")?.scrollIntoView({ block: "nearest" });
  const drawBranch = (line: Line): VNode => (
    <Link key={String(line)} onPress={() => page.show("analyse", forkOf(game, line) + 1, line)}>
      Not played at move {forkOf(game, line) + 1}: {line[forkOf(game, line)]}
    </Link>
  );
  return (
    <p class="links">
      {canUndo && <Link onPress={() => page.act((it) => adopt(it, game.moves.slice(0, -1)))}>Undo</Link>}
      {worst && <Link onPress={() => page.show("review", worst.index)}>Costliest mistake</Link>}
      {first && <Link onPress={() => page.show("quiz", first.index)}>Quiz: find a better move</Link>}
      {cursor.moves.length > 0 && !isDesktop && <Link onPress={showGraph}>Graph</Link>}
      {game.branches.filter((line) => String(line) !== String(cursor.moves)).map(drawBranch)}
    </p>
  );
}

export function Analyse(): VNode {
  const shared = useShared();
  const { page, state, game } = shared;
  const { at, moves } = state.cursor;
  const advice = stateOf(game).toMove ? adviceFor(shared, state.view === "analyse") : undefined;
  const judgements = judgementsFor(shared);
  const special = state.view === "quiz" ? quizPanel : state.view === "review" ? reviewPanel : undefined;
  const panel = special?.(shared, advice, judgements) ?? advicePanel(shared, advice);
  const onMove = panel.onMove ?? ((pit: number): boolean => page.act((state) => play(state, pit)));
  return (
    <Frame
      board={{ ...stateOf(game), marks: panel.marks, onMove }}
      value={advice?.analysis.answer}
      strip={<MoveList judged={judgements.moves} />}
      graph={<Graph judged={judgements.moves} />}
      tools={[
        ["Edit", () => page.change({ view: "edit" })],
        ["Back", at > 0 && (() => page.act(stepBack))],
        ["Forward", at < moves.length && (() => page.act((state) => goTo(state, at + 1)))],
        panel.primary,
      ]}
    >
      <SideLine />
      {panel.content}
      {state.view !== "quiz" && <Shortcuts judgements={judgements} />}
      {panel.footnote && (
        <p id="footnote" class="quiet">
          {panel.footnote}
        </p>
      )}
    </Frame>
  );
}
