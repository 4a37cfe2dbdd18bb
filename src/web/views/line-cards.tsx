import type { VNode } from "preact";
import type { LinesAnswer } from "../../engine/request.js";
import type { GameState } from "../../game/game.js";
import { playLine } from "../../game/move.js";
import type { Player } from "../../game/position.js";
import { briefly, maxHeadline, shortestHeadline } from "../../text/headlines.js";
import { capitalised } from "../../text/narration.js";
import { chooseGoal } from "../actions/game.js";
import type { Finding } from "../engine/protocol.js";
import { useShared } from "../parts/context.js";
import { type FollowedLine, GOALS, type Goal } from "../state.js";

const TITLES: Record<Goal, string> = { shortest: "shortest win", max: "highest score" };
const HEADLINES = { shortest: shortestHeadline, max: maxHeadline };

interface CardProps {
  /** Where the turn began. */
  start: GameState<Player | null>;
  finding: Finding<LinesAnswer>;
  line: FollowedLine;
}

/** The search's line for the same goal, if it has beaten the one that is being followed. */
export function betterLine({ start, finding, line }: CardProps): string | undefined {
  const found = finding.answer?.[line.goal];
  if (!found || line.pits.length === 0) return undefined;
  const score = playLine(start.rules, start, line.pits).at(-1)?.score ?? 0;
  const [saved, gained] = [line.pits.length - found.moves.length, found.score - score];
  const isBetter = (line.goal === "max" ? gained || saved : saved || gained) > 0;
  return isBetter ? briefly(line.goal, found) : undefined;
}

/** The chosen card tells of the line that the steps play, and borrows the search's proof only for one as good. */
function wordsFor(goal: Goal, props: CardProps): { result: string; proof: string } {
  const { start, finding, line } = props;
  const headline = finding.answer && HEADLINES[goal](finding.answer);
  const searching = finding.isFinal ? "" : "Searching… ";
  const proof = headline?.proven ? "✓ Proven" : `${searching}${capitalised(headline?.proof ?? "")}`;
  const score = goal === line.goal ? playLine(start.rules, start, line.pits).at(-1)?.score : undefined;
  if (score === undefined) {
    return headline ? { result: capitalised(headline.brief), proof } : { result: searching || "–", proof: "" };
  }
  const result = briefly(goal, { moves: line.pits, score });
  if (result === headline?.brief) return { result, proof };
  const better = betterLine(props);
  return { result, proof: better ? `Since beaten: ${better}` : `${searching}Not proven` };
}

export function LineCards(props: CardProps): VNode {
  const { page } = useShared();
  return (
    <fieldset class="lines">
      <legend class="unseen">Line to follow</legend>
      {GOALS.map((goal) => {
        const { result, proof } = wordsFor(goal, props);
        return (
          <label key={goal} class="card">
            <input
              type="radio"
              name="line"
              checked={goal === props.line.goal}
              disabled={goal !== props.line.goal && props.finding.answer?.[goal] === null}
              onChange={() => page.act((state) => chooseGoal(state, goal))}
            />
            <span class="title">{capitalised(`${props.start.toMove === "north" ? "their " : ""}${TITLES[goal]}`)}</span>
            <span class="result" id={`${goal}-result`}>
              {result}
            </span>
            <span class="quiet" id={`${goal}-proof`}>
              {proof}
            </span>
          </label>
        );
      })}
    </fieldset>
  );
}
