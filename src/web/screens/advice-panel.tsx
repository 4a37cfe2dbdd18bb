// The advice for the board that is shown, and the button that plays it.

import type { VNode } from "preact";
import { stateInPlay, stateOf } from "../../game/game.js";
import { uncatchable } from "../../game/game-over.js";
import { type PitOrSwap, SWAP, storeOf, uniformSeeds } from "../../game/position.js";
import { wholeSeeds } from "../../game/value.js";
import { capitalised, counted, does, pitName } from "../../text/narration.js";
import { play } from "../actions/game.js";
import { withGame } from "../actions/setup.js";
import type { Advice, Offer } from "../advice.js";
import { isInPuzzle } from "../game-names.js";
import { inPageWords } from "../page-words.js";
import { type Shared, useShared } from "../parts/context.js";
import { Button, Link, type Tool } from "../parts/controls.js";
import { describeBest, describeProof, describeWorth, formatLead, valueMarks } from "../parts/values.js";
import { Events, Headline, type Panel, Result, SwapLink } from "../parts/words.js";
import { newRecord } from "../record.js";
import { type Goal, turnStart } from "../state.js";

const TITLES: Record<Goal, string> = { best: "Best for the game", shortest: "Shortest win", max: "Highest score" };

/** What a line loses against the best turn, once both values are known. */
function describeCost({ worth }: Offer, best: Offer | undefined): string {
  if (!worth || !best?.worth) return "";
  const cost = Math.max(0, wholeSeeds(best.worth.value - worth.value));
  const about = worth.proven && best.worth.proven ? "" : "about ";
  return cost === 0 ? `, costs ${about}nothing` : `, costs ${about}${cost} in the end`;
}

function Lines({ advice: { offers, chosen } }: { advice: Advice }): VNode {
  const { page, game, voice } = useShared();
  const best = offers.find(({ goal }) => goal === "best");
  const choose = ({ goal }: Offer): void => page.change({ goal });
  const resultOf = (offer: Offer): string =>
    offer === best && offer.worth
      ? describeWorth(offer.worth, stateInPlay(game).toMove, voice)
      : `${offer.proven ? "" : "≈ "}${counted(offer.score, "seed")} in ${counted(offer.pits.length, "move")}${describeCost(offer, best)}`;
  return (
    <fieldset id="lines" aria-label="Line to follow">
      {offers.map((offer) => (
        <Button key={offer.goal} id={offer.goal} aria-pressed={offer === chosen} onPress={() => choose(offer)}>
          <b>{TITLES[offer.goal]}:</b> <span>{resultOf(offer)}</span>
          {offer === chosen && <small>{offer.pits.join(" ")}</small>}
        </Button>
      ))}
    </fieldset>
  );
}

function headlineOf(shared: Shared, { analysis, chosen }: Advice): string {
  const { toMove } = stateInPlay(shared.game);
  const name = capitalised(shared.voice.names[toMove]);
  if (!chosen) return analysis.isFinal ? "No answer." : "Thinking…";
  if (chosen.goal === "best" && chosen.worth) return describeBest(shared, toMove, chosen.pits, chosen.worth);
  return chosen.goal === "shortest"
    ? `${name} can win in this turn.`
    : `${name} can reach ${counted(chosen.score, "seed")} in this turn.`;
}

/** "Play pit 2 · 1 of 6", counted through the whole turn. */
function labelOf({ game, own, voice }: Shared, [pit = SWAP, ...rest]: Offer["pits"]): string {
  const done = game.moves.length - turnStart(game);
  const step = done + rest.length > 0 ? ` · ${done + 1}\u00a0of\u00a0${done + 1 + rest.length}` : "";
  if (pit === SWAP) return "Swap sides";
  return `${stateInPlay(game).toMove === own ? "Play" : "Their"} ${pitName(voice, pit)}${step}`;
}

/** The relay puzzle, once its first turn has won. */
function solvedPanel({ page, game }: Shared): Panel {
  const restart = (goal?: Goal): boolean =>
    page.act((state) => ({ ...withGame(state, newRecord(state.game.start), "analyse"), goal }));
  const content = (
    <>
      <Headline>You won on the first turn, with {counted(storeOf(stateOf(game).position, "south"), "seed")}.</Headline>
      <Link onPress={() => restart("max")}>Start again, for the highest score</Link>
    </>
  );
  return { content, primary: ["Start again", () => restart()] };
}

/** `advice` is missing once the game is over. */
export function advicePanel(shared: Shared, advice: Advice | undefined): Panel {
  const { page, engine, state, game, own, voice } = shared;
  const { position, toMove } = stateOf(game);
  const [winner, events] = [uncatchable(position), <Events key="events" from={game.moves.length - 1} />];
  const isFirstTurn = game.moves[0]?.player === own && isInPuzzle(state.game.start, game.moves.slice(0, -1));
  if (isFirstTurn && winner === own && !state.goal && uniformSeeds(game.start.position)) return solvedPanel(shared);
  if (!advice)
    return { content: [<Result key="result" />, events], primary: ["New game", () => page.openSheet("new game")] };
  const { analysis, offers, chosen, isFinal } = advice;
  const move = (pit: PitOrSwap): boolean => page.act((state) => play(state, pit));
  const { swap, moves = [], depth } = analysis.answer ?? {};
  const [next, isEstimated] = [chosen?.pits[0], moves.some(({ proven }) => !proven)];
  const isCutShort = !engine.failure && ((isFinal && chosen?.proven === false) || (analysis.isFinal && isEstimated));
  const content = (
    <>
      <Headline proof={chosen && describeProof(chosen.proven, isFinal)}>{headlineOf(shared, advice)}</Headline>
      {events}
      {winner && <p id="decided">The game is decided: {does(voice, winner, "win")} whatever is played now.</p>}
      {offers.some(({ goal }) => goal !== "best") && <Lines advice={advice} />}
      <SwapLink onMove={move} value={swap && formatLead(shared, swap)} />{" "}
      {isCutShort && <Link onPress={() => engine.thinkLonger()}>Think longer</Link>}
    </>
  );
  const footnotes = [
    analysis.refusal && inPageWords(analysis.refusal),
    toMove !== own && "Tap the pit that they play.",
    chosen?.goal === "best" &&
      "The number beside a pit is your final lead if it is played and both sides then play perfectly.",
    isEstimated && `≈ marks an estimate, ${depth} moves deep.`,
    offers.length > 1 && "A line's cost is how much smaller it makes the mover's final lead.",
    game.moves.length === 0 && "To copy in your own board, tap Edit.",
  ];
  const primary: Tool = chosen && next ? [labelOf(shared, chosen.pits), () => move(next)] : ["Tap a pit"];
  return { content, footnote: footnotes.filter(Boolean).join(" "), marks: valueMarks(shared, advice), primary };
}
