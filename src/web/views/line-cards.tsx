import type { VNode } from "preact";
import type { GameState } from "../../game/game.js";
import { capitalised } from "../../text/narration.js";
import { chooseGoal } from "../actions/game.js";
import { useShared } from "../parts/context.js";
import type { FollowedLine, Goal } from "../state.js";
import { briefOf, type Offer } from "./turn-lines.js";

const TITLES: Record<Goal, string> = { shortest: "shortest win", best: "best for the game", max: "highest score" };

/** A line from a link, or from earlier in the search, goes by the offer's name only if it is as good. */
export function isAsGood(start: GameState, { goal, pits }: FollowedLine, offer: Offer): boolean {
  if (goal !== offer.goal) return false;
  return String(pits) === String(offer.pits) || (goal !== "best" && briefOf(start, goal, pits) === offer.result);
}

interface CardProps {
  /** Where the turn began. */
  start: GameState;
  isTheirs: boolean;
  /** A screen reader is told only what the search ends with. */
  isFinal: boolean;
  offers: readonly Offer[];
  chosen: Offer;
  line: FollowedLine;
}

export function LineCards({ start, isTheirs, isFinal, offers, chosen, line }: CardProps): VNode {
  const { page } = useShared();
  return (
    <fieldset class="lines">
      <legend class="unseen">Line to follow</legend>
      {offers.map((offer) => {
        const { goal } = offer;
        const isOther = offer === chosen && !isAsGood(start, line, offer);
        const title = capitalised(`${isTheirs ? "their " : ""}${TITLES[goal]}`);
        return (
          <label key={goal} class="card">
            <input
              type="radio"
              name="line"
              checked={offer === chosen}
              onChange={() => page.act((state) => chooseGoal(state, goal))}
            />
            <span class="title">{isOther ? "This line" : title}</span>
            <span class="result" id={`${goal}-result`}>
              {isOther ? briefOf(start, goal, line.pits) : offer.result}
            </span>
            <span class="quiet" id={`${goal}-proof`}>
              {isOther ? `${title}: ${offer.result.toLowerCase()}` : offer.proof}
            </span>
          </label>
        );
      })}
      <p class="unseen" role="status">
        {isFinal && `${TITLES[chosen.goal]}: ${chosen.result}. ${chosen.proof}. Pits ${chosen.pits.join(", ")}.`}
      </p>
    </fieldset>
  );
}
