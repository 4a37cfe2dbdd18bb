// What to play on the board that is shown: the best turn for the game and, under relay sowing, the shortest win and the highest score.

import type { AnalysisAnswer, LinesAnswer, Request } from "../engine/request.js";
import { type GameState, pitsOf, stateInPlay } from "../game/game.js";
import { uncatchable } from "../game/game-over.js";
import { playLine } from "../game/move.js";
import { leadOf, type PitOrSwap } from "../game/position.js";
import { sowingOf } from "../game/rules.js";
import type { Judged } from "../text/values.js";
import type { Finding } from "./engine/protocol.js";
import { isInPuzzle } from "./game-names.js";
import type { Shared } from "./parts/context.js";
import { type Line, startsWith } from "./record.js";
import { type Goal, turnStart } from "./state.js";

export type Analysis = AnalysisAnswer<PitOrSwap>;

export interface Worth extends Judged {
  /** Whether the value is only the least that the turn is proven to win by. */
  isFloor?: boolean;
}

/** The rest of a turn, from the board that is shown. */
export interface Offer {
  goal: Goal;
  pits: Line;
  /** Whether it is proven to be what its goal says. */
  proven: boolean;
  /** The mover's store after it. */
  score: number;
  /** The game's value for the mover after it, once that is known. */
  worth?: Worth;
}

export interface Advice {
  analysis: Finding<Analysis>;
  /** The best turn comes first. */
  offers: Offer[];
  chosen: Offer | undefined;
  /** Whether the searches for the chosen goal have ended. */
  isFinal: boolean;
}

export function analysisRequest(state: GameState): Request<"analyze"> {
  return { call: "analyze", ...state, lineTurns: 1 };
}

function linesRequest(state: GameState): Request<"findLines"> {
  return { call: "findLines", ...state };
}

type Found = Omit<Offer, "score">;

/** Where only the win is proven, the turn is sure to reach just the lower bound. That is promised, and not the estimate. */
function worthOfTurn({ value, lower, proven, outcome }: Analysis): Worth {
  return !proven && outcome === "win" ? { value: lower, proven, isFloor: true } : { value, proven, outcome };
}

function foundIn(analysis: Analysis | undefined, lines: LinesAnswer | undefined): Found[] {
  const { shortest, max } = lines ?? {};
  const all: (Found | null | undefined)[] = [
    analysis && { goal: "best", pits: analysis.turn, proven: analysis.proven, worth: worthOfTurn(analysis) },
    shortest && { goal: "shortest", pits: shortest.moves, proven: shortest.proven },
    max && { goal: "max", pits: max.moves, proven: max.proven },
  ];
  return all.flatMap((found) => found || []);
}

/** Of two lines for one goal, whether the first is better. */
function isBetter(offer: Offer, other: Offer): boolean {
  const measures = ({ goal, proven, worth, score, pits }: Offer): number[] =>
    goal === "best" ? [+proven, worth?.isFloor ? worth.value : 0] : [+proven, goal === "max" ? score : 0, -pits.length];
  const gains = measures(offer).map((measure, index) => measure - (measures(other)[index] ?? 0));
  return (gains.find((gain) => gain !== 0) ?? 0) > 0;
}

/** A line that was found earlier in the turn, and has been followed so far, stands until a better one is found from here. */
function offersFor({ engine, game }: Shared): Offer[] {
  const here = stateInPlay(game);
  const offers = new Map<Goal, Offer>();
  for (let at = game.moves.length; at >= turnStart(game); at--) {
    const [state, since] = [stateInPlay(game, at), pitsOf(game).slice(at)];
    for (const found of foundIn(engine.recall(analysisRequest(state)), engine.recall(linesRequest(state)))) {
      const pits = found.pits.slice(since.length);
      const last = startsWith(found.pits, since) ? playLine(game.rules, here, pits).at(-1) : undefined;
      const [offer, other] = [last && { ...found, pits, score: last.score }, offers.get(found.goal)];
      if (offer && (!other || isBetter(offer, other))) offers.set(found.goal, offer);
    }
  }
  return (["best", "shortest", "max"] as const).flatMap((goal) => offers.get(goal) ?? []);
}

function worthOf({ engine, game }: Shared, { pits }: Offer): Judged | undefined {
  const here = stateInPlay(game);
  const { position, toMove } = playLine(game.rules, here, pits).at(-1) ?? here;
  if (toMove === null) return { value: leadOf(position, here.toMove), proven: true };
  const after = { rules: game.rules, position, toMove };
  const { answer } = engine.find({ call: "analyze", ...after, best: true, anyBest: true, withoutLine: true });
  return answer && { value: toMove === here.toMove ? answer.value : 0 - answer.value, proven: answer.proven };
}

/** The game must not be over. Without `withLines` there is only the best turn. */
export function adviceFor(shared: Shared, withLines = true): Advice {
  const { engine, game, state } = shared;
  const here = stateInPlay(game);
  // Under the pie rule the opponent could take a high score over, so only the game counts.
  const hasLines = withLines && sowingOf(game.rules).relays && !here.pie;
  const goal = hasLines ? (state.goal ?? (isInPuzzle(state.game.start, game.moves) ? "shortest" : "best")) : "best";
  // The request that is made first is answered first.
  const first = goal === "best" ? undefined : engine.find(linesRequest(here));
  const analysis = engine.find(analysisRequest(here));
  const lines = first ?? (hasLines ? engine.find(linesRequest(here)) : undefined);
  // In a game that is decided, any move would be a shortest win.
  const isOffered = ({ goal }: Offer): boolean =>
    goal === "best" || (hasLines && !(goal === "shortest" && uncatchable(here.position)));
  const offers = offersFor(shared)
    .filter(isOffered)
    .map((offer) => ({
      ...offer,
      worth: offer.worth ?? (offer.proven || lines?.isFinal ? worthOf(shared, offer) : undefined),
    }));
  const wanted = offers.find((offer) => offer.goal === goal);
  const isAwaited = first !== undefined && !first.isFinal && !uncatchable(here.position);
  const chosen = wanted ?? (isAwaited ? undefined : offers.find((offer) => offer.goal === "best"));
  return { analysis, offers, chosen, isFinal: (chosen?.goal === "best" ? analysis : (lines ?? analysis)).isFinal };
}
