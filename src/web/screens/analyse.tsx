// Analyse always describes the board that is shown. Its panel gives advice, explains the next move, or asks for a better one.

import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { stateOf } from "../../game/game.js";
import type { PitOrSwap } from "../../game/position.js";
import { adopt, backToGame, goTo, play, stepBack, stepForward } from "../actions/game.js";
import { openView } from "../actions/setup.js";
import { type Advice, adviceFor } from "../advice.js";
import { costliest, type Judgements, judgementsFor } from "../judgements.js";
import { Board } from "../parts/board.js";
import { type Shared, useShared } from "../parts/context.js";
import { Button, Link } from "../parts/controls.js";
import { Frame } from "../parts/frame.js";
import { Graph } from "../parts/graph.js";
import { MoveList } from "../parts/move-list.js";
import { EvaluationBar } from "../parts/values.js";
import { isOver } from "../record.js";
import { isInSideLine } from "../state.js";
import { advicePanel } from "./advice-panel.js";
import type { Panel } from "./panel.js";
import { quizPanel } from "./quiz-panel.js";
import { reviewPanel } from "./review-panel.js";

/** The pause between two moves of a line that is played out. */
const PLAY_OUT_MS = 500;

function usePlayingOut({ page, state: { cursor } }: Shared): void {
  const { isPlayingOut, sowing } = page.passing;
  useEffect(() => {
    if (!isPlayingOut || sowing) return undefined;
    const isLast = cursor.at + 1 >= cursor.moves.length;
    const timer = setTimeout(() => page.act(stepForward, { isPlayingOut: !isLast }), PLAY_OUT_MS);
    return () => clearTimeout(timer);
  }, [isPlayingOut, sowing, cursor]);
}

function SideLine(): VNode {
  const { page, state } = useShared();
  return (
    <p id="side-line">
      <b>Side line.</b> <Link onPress={() => page.act(backToGame)}>Back to the game</Link>{" "}
      <Link onPress={() => page.act((state) => adopt(state))}>
        {isOver(state.game) ? "Save as a new game" : "Make this the game"}
      </Link>
    </p>
  );
}

/** The ways into a review, and the lines that the person has tried. */
function Shortcuts({ judgements }: { judgements: Judgements }): VNode {
  const { page, state, isDesktop } = useShared();
  const [worst, first] = [costliest(judgements), judgements.mistakes.find(({ isOwn }) => isOwn)];
  const open = (view: "review" | "quiz", at: number, moves = state.cursor.moves): boolean =>
    page.act((state) => ({ ...goTo(state, at, moves), view }));
  const others = state.game.branches.filter((line) => String(line) !== String(state.cursor.moves));
  return (
    <p class="links">
      {worst && <Link onPress={() => open("review", worst.index)}>Costliest mistake</Link>}
      {first && <Link onPress={() => open("quiz", first.index)}>Find a better move</Link>}
      {judgements.moves.length > 0 && !isDesktop && (
        <Link onPress={() => document.getElementById("graph")?.scrollIntoView({ block: "nearest" })}>Graph</Link>
      )}
      {others.map((line) => {
        const fork = line.findIndex((pit, index) => pit !== state.game.moves[index]);
        return (
          <Link
            key={String(line)}
            onPress={() => page.act((state) => ({ ...goTo(state, fork + 1, line), view: "analyse" }))}
          >
            Side line from move {fork + 1}: {line.slice(fork, fork + 4).join(" ")}
            {line.length > fork + 4 && "…"}
          </Link>
        );
      })}
    </p>
  );
}

function panelFor(shared: Shared, advice: Advice | undefined, judgements: Judgements): Panel {
  const { view } = shared.state;
  const special = view === "quiz" ? quizPanel : view === "review" ? reviewPanel : undefined;
  return special?.(shared, advice, judgements) ?? advicePanel(shared, advice);
}

export function Analyse(): VNode {
  const shared = useShared();
  const { page, state, game } = shared;
  const { at, moves } = state.cursor;
  const shown = stateOf(game);
  const advice = shown.toMove ? adviceFor(shared, state.view === "analyse") : undefined;
  const judgements = judgementsFor(shared);
  const {
    content,
    marks,
    primary,
    onMove = (pit: PitOrSwap) => page.act((state) => play(state, pit)),
  } = panelFor(shared, advice, judgements);
  const main = page.passing.isPlayingOut
    ? { label: "Stop", onPress: () => page.set({ isPlayingOut: false }) }
    : primary;
  usePlayingOut(shared);
  return (
    <Frame
      field={
        <>
          <EvaluationBar value={advice?.analysis.answer} />
          <Board {...shown} marks={marks} onMove={onMove} />
        </>
      }
      strip={<MoveList judged={judgements.moves} />}
      graph={<Graph judged={judgements.moves} />}
      toolbar={
        <>
          <Button onPress={() => page.act((state) => openView(state, "edit"))}>Edit</Button>
          <Button label="Back" isEnabled={at > 0} onPress={() => page.act(stepBack)}>
            ◀︎
          </Button>
          <Button label="Forward" isEnabled={at < moves.length} onPress={() => page.act(stepForward)}>
            ▶︎
          </Button>
          <Button id="primary" isPrimary isEnabled={main.onPress !== undefined} onPress={() => main.onPress?.()}>
            {main.label}
          </Button>
        </>
      }
    >
      {isInSideLine(state) && <SideLine />}
      {content}
      {state.view !== "quiz" && <Shortcuts judgements={judgements} />}
    </Frame>
  );
}
