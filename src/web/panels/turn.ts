import type { LinesAnswer } from "../../engine/solver.js";
import { type Game, pitsOf, puzzleOf, situationOf, withMove } from "../../game/game.js";
import { pitCell } from "../../game/position.js";
import { type Headline, maxHeadline, shortestHeadline } from "../../text/headlines.js";
import { describeLineEnd } from "../../text/line-report.js";
import { announceResult, capitalised } from "../../text/narration.js";
import { byId, make, onPress, setChildren, setEnabled, setText } from "../dom.js";
import type { Page, Panel, Scene } from "../page.js";
import { lastMoveBadges, storyOf } from "./shared.js";

function drawCard(name: string, headline: Headline | undefined, isFinal: boolean): void {
  const waiting = isFinal ? "–" : "Searching…";
  const proof =
    headline && (headline.proven ? "✓ Proven" : `${isFinal ? "" : "Searching… "}${capitalised(headline.proof)}`);
  setText(`${name}-result`, headline ? capitalised(headline.brief) : waiting);
  setText(`${name}-proof`, proof ?? "");
}

/** Finds the two lines of the turn, and steps through the chosen one. */
class TurnPanel implements Panel {
  private readonly choosesMax = byId<HTMLInputElement>("choose-max");
  private subject = "";
  /** It is not swapped for a better one while it is being followed. */
  private line: readonly number[] = [];
  private step = 0;

  constructor(private readonly page: Page) {
    for (const id of ["choose-shortest", "choose-max"]) byId(id).addEventListener("change", () => this.goTo(0));
    onPress(byId("line-back"), () => this.goTo(this.step - 1));
    onPress(byId("line-next"), () => this.next());
  }

  draw(): Scene {
    const { page } = this;
    const start = situationOf(page.game);
    if (JSON.stringify(start) !== this.subject) this.step = 0;
    this.subject = JSON.stringify(start);
    const report = start.toMove && page.engine.want({ kind: "lines", puzzle: puzzleOf(page.game), time: page.time });
    const { answer, isFinal } = report ?? { isFinal: true };
    drawCard("shortest", answer && shortestHeadline(answer), isFinal);
    drawCard("max", answer && maxHeadline(answer), isFinal);
    if (this.step === 0) this.line = this.chooseLine(answer);
    this.drawSteps();

    const game = this.gameAt(this.step);
    const { position, toMove } = situationOf(game);
    const pit = this.line[this.step];
    const badges = this.step > 0 ? lastMoveBadges(game) : new Map();
    if (pit && toMove)
      badges.set(pitCell(position, toMove, pit), { text: "next", spoken: "play this next", isMarked: true });
    const story = [storyOf(game.moves.slice(page.state.at).slice(-1), page.voice)];
    if (!start.toMove) story.push(announceResult(position, page.voice));
    else if (!pit) story.push(...describeLineEnd(puzzleOf(page.game), this.line, this.choosesMax.checked, page.voice));
    else if (this.step === 0) story.push("Not your board? Tap any other pit and type its seeds.");
    if (answer?.shortest === null) story.push("The highest score may not be best play: Moves weighs the replies too.");
    const canTap = (cell: number): boolean => this.step === 0 || badges.get(cell)?.isMarked;
    return {
      picture: { position, toMove, badges, canTap },
      story: story.join(" "),
      couldThinkLonger: isFinal && answer?.complete === false,
    };
  }

  tap(cell: number): void {
    const { position, toMove } = situationOf(this.gameAt(this.step));
    if (toMove && cell === pitCell(position, toMove, this.line[this.step] ?? Number.NaN)) {
      this.next();
    } else {
      this.page.update({ view: "edit" });
      this.page.board.inputs[cell]?.focus();
    }
  }

  private chooseLine(answer: LinesAnswer | undefined): readonly number[] {
    if (answer?.shortest === null && answer.shortestProven) this.choosesMax.checked = true;
    return (this.choosesMax.checked ? answer?.max : answer?.shortest)?.moves ?? [];
  }

  private gameAt(step: number): Game {
    return this.line.slice(0, step).reduce((game, pit) => withMove(game, pit), this.page.game);
  }

  private goTo(step: number): void {
    this.step = step;
    this.page.draw();
    const [list, chip] = [byId("line"), byId("line").children[step]];
    if (chip instanceof HTMLElement) list.scrollLeft = chip.offsetLeft - list.clientWidth / 2;
  }

  /** Shows the next move. After the last, the line becomes part of the game, to go on from. */
  private next(): void {
    const { page, step, line } = this;
    const game = this.gameAt(step + 1);
    const move = game.moves.at(-1);
    if (step < line.length && move) {
      page.showSowing(situationOf(this.gameAt(step)).position, move);
      this.goTo(step + 1);
    } else {
      page.update({ moves: pitsOf(game), at: game.moves.length, view: "moves" });
    }
  }

  private drawSteps(): void {
    const { line, step } = this;
    const list = byId("line");
    setChildren(list, line, () =>
      line.map((pit, index) => {
        const chip = make("button", "", String(pit));
        chip.ariaLabel = `Move ${index + 1}: pit ${pit}`;
        onPress(chip, () => this.goTo(index));
        return make("li", "", chip);
      }),
    );
    for (const [index, chip] of list.querySelectorAll("button").entries()) {
      chip.className = index < step ? "done" : "";
      chip.ariaCurrent = index === step ? "step" : null;
      // One stop for the Tab key, however long the line.
      chip.tabIndex = index === Math.min(step, line.length - 1) ? 0 : -1;
    }
    setEnabled(byId("line-back"), step > 0);
    setEnabled(byId("line-next"), line.length > 0);
    const ending = line.length > 0 ? "Go on from here" : "Play";
    setText("line-next", step < line.length ? `Play pit ${line[step]} (${step + 1} of ${line.length})` : ending);
  }
}

export function turnPanel(page: Page): Panel {
  return new TurnPanel(page);
}
