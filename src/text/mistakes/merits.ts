// What the better move does on the board that the played move does not. This is what a player can look for next time.

import { keepsTurn, playMove } from "../../game/move.js";
import { legalPits, pitCell, pitCount, placeOf, seedsInRow } from "../../game/position.js";
import { type Source, takenIn } from "../../game/takings.js";
import { counted, listOf, pitName, whose } from "../narration.js";
import { type Comparison, capturedCell, feedsMore, type Line, type Moves, seedsFed, triedOn } from "./comparison.js";
import type { Fault } from "./faults.js";
import { gainsOf, nameCapture, nameCell, namePits, when } from "./phrases.js";

/** A pit is in danger if it is captured within this many turns of a line. */
const NEAR_TURNS = 4;
/** A threat has to be to capture at least this many seeds more. */
const MIN_THREAT = 3;

/** Gives the words that follow "it", or nothing if the better move does not have this merit. */
type Merit = (comparison: Comparison, source: Source) => string | undefined;

const MEASURES = {
  "a capture": (turn: Moves): number => turn.at(-1)?.captured ?? 0,
  "an extra move": (turn: Moves): number => turn.filter(keepsTurn).length,
};

/** What one turn has more of than any of the others. If it has more of both, this is the one that bears on the source. */
function advantageOf(turn: Moves, others: readonly Moves[], source: Source): keyof typeof MEASURES | undefined {
  const kinds =
    source === "sown" ? (["an extra move", "a capture"] as const) : (["a capture", "an extra move"] as const);
  return kinds.find((kind) => MEASURES[kind](turn) > Math.max(...others.map(MEASURES[kind])));
}

const gainsMore: Merit = (comparison, source) => {
  const { better, played, mover } = comparison;
  const sowsMore = takenIn(better.turn, mover, "sown") > takenIn(played.turn, mover, "sown");
  const isMore = sowsMore || advantageOf(better.turn, [played.turn], source);
  return (isMore && listOf(gainsOf(comparison, better.turn), "and")) || undefined;
};

/** The better turn empties a pit that stays in place in the played line, and is soon captured there. */
const rescuesPit: Merit = (comparison) => {
  const { state, better, played, opponent, voice } = comparison;
  for (const [index, turn] of played.turns.slice(0, NEAR_TURNS).entries()) {
    const last = turn.at(-1);
    const cell = last?.player === opponent ? capturedCell(state.rules, last) : undefined;
    if (cell === undefined || !state.position[cell] || better.board[cell] !== 0) continue;
    if (played.turns.slice(0, index).every((earlier) => earlier.every(({ position }) => position[cell])))
      return `empties ${nameCell(comparison, cell)} before ${voice.names[opponent]} can capture it ${when(played, index)}`;
  }
  return undefined;
};

/** The reply to the mistake captures or moves again, and the better turn's count in one pit is enough to stop that. */
const stopsReply: Merit = (comparison, source) => {
  const { state, better, played, opponent, voice } = comparison;
  const { reply } = played;
  const kind = advantageOf(reply, [triedOn(state.rules, better.board, reply), better.reply], source);
  if (!kind) return undefined;
  const stops = (seeds: number, cell: number): boolean =>
    MEASURES[kind](triedOn(state.rules, played.board.with(cell, seeds), reply)) < MEASURES[kind](reply);
  const cell = better.board.findIndex((seeds, it) => placeOf(better.board, it).owner === opponent && stops(seeds, it));
  if (cell < 0) return undefined;
  const [seeds = 0, needed = 0] = [better, played].map(({ board }) => board[cell]);
  const leaves = `leaves ${nameCell(comparison, cell)} with ${seeds ? counted(seeds, "seed") : "no seeds"}`;
  return `${leaves}, too ${seeds < needed ? "few" : "many"} for ${voice.names[opponent]} to get ${kind}`;
};

/** After the better turn, one move could capture more than any could after the played turn. */
const threatens: Merit = (comparison) => {
  const { state, better, played, mover, voice } = comparison;
  const threatIn = ({ board, turn }: Line): Moves => {
    const again = { position: board, toMove: turn.at(-1)?.toMove ? mover : null };
    const moves = legalPits(again).map((pit) => playMove(state.rules, again, pit));
    return moves.sort((a, b) => b.captured - a.captured).slice(0, 1);
  };
  const threat = threatIn(better);
  if (MEASURES["a capture"](threat) < MEASURES["a capture"](threatIn(played)) + MIN_THREAT) return undefined;
  return `threatens to play ${namePits(threat, voice)} next, and capture ${nameCapture(comparison, threat)}`;
};

/** The mover's next turn in the better line captures or moves again. The better turn leaves it ready, and the played turn does not. */
const setsUp: Merit = ({ state, better, played, mover, voice }, source) => {
  const next = better.turns.slice(1).find(([move]) => move?.player === mover) ?? [];
  const [ready = [], instead = []] = [better, played].map(({ board }) => triedOn(state.rules, board, next));
  const kind = advantageOf(next, [instead], source);
  const moves = kind === "a capture" ? next : next.filter(keepsTurn);
  const isReady = kind && ready.length >= moves.length && MEASURES[kind](ready) >= MEASURES[kind](next);
  if (!isReady) return undefined;
  const verb = moves[0]?.pit === played.turn[0]?.pit ? "saves" : "sets up";
  return `${verb} ${kind} for next turn, by playing ${namePits(moves, voice)} then`;
};

/** The pit beside the store is left empty, and later earns an extra move with a single seed. */
const clearsLastPit: Merit = ({ state, better, played, mover, voice }) => {
  const pit = pitCount(state.position);
  const cell = pitCell(state.position, mover, pit);
  const next = better.moves.slice(better.turn.length).find((move) => move.player === mover && move.pit === pit);
  const isMerit = better.board[cell] === 0 && played.board[cell] && next?.laps[0]?.seeds === 1 && keepsTurn(next);
  return isMerit
    ? `leaves ${pitName(voice, pit)} empty, so that a single seed there later earns an extra move`
    : undefined;
};

/** Seeds in the other row keep the opponent going. That is bad, unless the first to run out takes the leftovers. */
const feedsRightly: Merit = ({ state: { rules }, better, played, opponent, voice }) => {
  const fed = seedsFed(rules, better.turn);
  if (rules.leftovers === "finisher")
    return feedsMore(rules, better, played)
      ? `unloads ${counted(fed, "seed")} into ${whose(voice, opponent)} row`
      : undefined;
  const seeds = fed === 0 ? "no seeds" : `only ${counted(fed, "seed")}`;
  return feedsMore(rules, played, better) ? `sows ${seeds} into ${whose(voice, opponent)} row` : undefined;
};

/** The mover gets more turns before the end. That comes of more seeds in the row, or of emptying the pits near the store first. */
const lastsLonger: Merit = ({ state, better, played, mover, voice }) => {
  if (state.rules.leftovers !== "owner") return undefined;
  const [seeds = 0, fewer = 0] = [better, played].map(({ board }) => seedsInRow(board, mover));
  if (seeds > fewer + 1) return `keeps more seeds in ${whose(voice, mover)} own row, ${seeds} against ${fewer}`;
  const [pit, further] = [better, played].map(({ turn }) => turn[0]?.pit);
  const isNearer = Number(pit) > Number(further) && better.turn.every((move) => move.pit !== further);
  if (!isNearer || better.turns.length <= played.turns.length) return undefined;
  return `holds back ${namePits(played.turn.slice(0, 1), voice)}, whose seeds are further from the store and so last for more moves`;
};

/** For each kind of fault, the merits that bear on it most come first. */
const MERITS: Record<Fault["kind"], Merit[]> = {
  missed: [gainsMore, setsUp, threatens, clearsLastPit, rescuesPit, stopsReply, feedsRightly],
  allowed: [rescuesPit, stopsReply, feedsRightly, gainsMore, threatens, setsUp, clearsLastPit],
  leftovers: [feedsRightly, gainsMore, rescuesPit, stopsReply, threatens, lastsLonger, setsUp, clearsLastPit],
};

/** The words after the better move's name, such as " is better: it earns an extra move". They give its gains and its first merit. */
export function praise(comparison: Comparison, fault: Fault | undefined): string {
  const { source = "captured", kind = "missed" } = fault ?? {};
  const gains = gainsMore(comparison, source);
  const first = MERITS[kind].reduce<string | undefined>(
    (found, merit) => found ?? merit(comparison, source),
    undefined,
  );
  const merits = [...new Set([gains, first])].filter(Boolean).join(", and ");
  // Gains that the played move matches are no merit, but to leave them out would flatter the played move.
  const matched = gains ? "" : listOf(gainsOf(comparison, comparison.better.turn), "and");
  const isSame = matched === listOf(gainsOf(comparison, comparison.played.turn), "and");
  return `${matched && `, which ${isSame ? "also " : ""}${matched},`} ${comparison.isProven ? "is" : "looks"} better${merits && `: it ${merits}`}`;
}
