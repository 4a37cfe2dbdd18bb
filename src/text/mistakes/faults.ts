// Says what goes wrong after a mistake, by comparing best play after the better move with best play after the mistake.
// Seeds are lost in three ways, or sources: by sowing into the stores, by captures, and as leftovers at the end.
// The explanation describes the source that loses most, with one turn as an example.

import { opponentOf, PLAYERS, type Player } from "../../game/position.js";
import { type Breakdown, SOURCES, type Source, takenIn } from "../../game/takings.js";
import { counted, does, verbFor, whose } from "../narration.js";
import {
  type Comparison,
  capturedCell,
  feedsMore,
  type Line,
  type LineName,
  type Moves,
  maxReplyToBetter,
  seedsFed,
} from "./comparison.js";
import { nameCapture, nameCell, namePits, when } from "./phrases.js";

/** A turn counts this much less for each turn that it is further away, as a near one is easier to learn from. */
const DISCOUNT = 0.9;
/** To be the example of a loss, a later turn must take this share of it: a capture of 2, if captures lose 8 seeds. */
const MIN_SHARE = 1 / 4;
const OTHER = { better: "played", played: "better" } as const;

export interface Fault {
  source: Source;
  /** Whether the mover misses a gain, allows the opponent one, or loses leftovers. */
  kind: "missed" | "allowed" | "leftovers";
  /** What the played move does wrong: "allows a capture". */
  verdict: string;
  /** Clauses on what happens in each line. */
  played?: string;
  better?: string;
  /** A sentence on both lines as a whole. */
  totals?: string;
}

type TurnSource = Exclude<Source, "leftovers">;

/** A turn that takes more than its player does at about that time in the other line. */
interface KeyTurn {
  source: TurnSource;
  /** It is the mover's turn in the better line, and the opponent's in the played line. */
  line: LineName;
  moves: Moves;
  /** Its place among the line's turns. */
  index: number;
  /** Whether it is the difference by itself: the better turn, or a reply that no reply to the better turn could match. */
  isDirect: boolean;
  /** How many more seeds it takes, less the discount for its distance. */
  weight: number;
}

/** Who gains seeds: the player who erred, had they chosen the better move, or their opponent, after the move played. */
function gainerIn({ mover, opponent }: Comparison, line: LineName): Player {
  return line === "better" ? mover : opponent;
}

/** Counts the seeds that one player captures, or sows into their store, in `moves`. `gainerIn` picks the player. */
function takenByGainer(comparison: Comparison, line: LineName, source: TurnSource, moves: Moves): number {
  return takenIn(moves, gainerIn(comparison, line), source);
}

/** How many more seeds the better move gets the player who erred, or the move played gets their opponent. */
function surplusIn(comparison: Comparison, line: LineName, source: TurnSource): number {
  const takenBy = (name: LineName): number => takenByGainer(comparison, line, source, comparison[name].moves);
  return takenBy(line) - takenBy(OTHER[line]);
}

function keyTurns(comparison: Comparison, source: TurnSource): KeyTurn[] {
  return (["better", "played"] as const).flatMap((line) => {
    if (surplusIn(comparison, line, source) <= 0) return [];
    const taken = (moves: Moves): number => takenByGainer(comparison, line, source, moves);
    return comparison[line].turns.flatMap((moves, index) => {
      const nearby = comparison[OTHER[line]].turns.slice(Math.max(0, index - 2), index + 3);
      const more = taken(moves) - Math.max(0, ...nearby.map(taken));
      // One seed in the store is what any move may get.
      if (more <= 0 || (source === "sown" && taken(moves) < 2)) return [];
      const isDirect =
        moves === comparison.played.reply ? maxReplyToBetter(comparison, source) < taken(moves) : index === 0;
      return { source, line, moves, index, isDirect, weight: more * DISCOUNT ** index };
    });
  });
}

function describeKeyTurn(comparison: Comparison, { source, line, moves, index }: KeyTurn): string {
  const { voice } = comparison;
  const player = gainerIn(comparison, line);
  const plays = `${does(voice, player, "play")} ${namePits(moves, voice)}`;
  const time = moves === comparison.played.reply ? "" : `${when(comparison[line], index)} `;
  if (source === "sown")
    return `${time}${plays}${moves.length > 1 ? " in a row" : ""}, sowing ${takenIn(moves, player, source)} seeds into the store`;
  return `${time}${plays} and ${verbFor(voice, player, "capture")} ${nameCapture(comparison, moves)}`;
}

/** Says how many seeds each player captures, or sows into the store, in each of the two lines. */
function describeTotals(comparison: Comparison, source: TurnSource): string {
  const { voice, mover, opponent, better, played } = comparison;
  const [[own = 0, theirs] = [], instead = []] = [better, played].map(({ moves }) =>
    [mover, opponent].map((player) => takenIn(moves, player, source)),
  );
  const [best, move] = [better, played].map(({ turn }) => namePits(turn.slice(0, 1), voice));
  const deed = `${does(voice, mover, source === "sown" ? "sow" : "capture")} ${counted(own, "seed")}${source === "sown" ? " into the store" : ""}`;
  return `from here to the end, ${deed} to ${whose(voice, opponent)} ${theirs} after ${best}, but ${instead.join(" to ")} after ${move}.`;
}

function sownVerdict({ voice, opponent, played }: Comparison, line: LineName, key?: KeyTurn): string {
  const instead = key?.index === 0 ? played.turn.length : 1;
  const isRun = key !== undefined && key.moves.length > instead && (key.isDirect || key.index > 1);
  const run = key?.moves.length === 2 ? "an extra move" : `a ${instead > 1 ? "longer " : ""}run of extra moves`;
  if (line === "played") return isRun ? `allows ${run}` : `lets ${voice.names[opponent]} sow more into the store`;
  return isRun ? `misses ${run}${key.isDirect ? "" : " later on"}` : "gets fewer seeds into the store";
}

function capturedVerdict(comparison: Comparison, line: LineName, key?: KeyTurn): string {
  const { state, mover, played } = comparison;
  const last = key?.moves.at(-1);
  if (line === "better") {
    if (!key?.isDirect) return key ? "misses a later capture" : "leads to fewer captures";
    return takenIn(played.turn, mover, "captured") > 0 ? "misses a bigger capture" : "misses a capture";
  }
  if (!key?.isDirect || !last) return key && key.index > 1 ? "allows a later capture" : "loses more seeds to captures";
  const cell = capturedCell(state.rules, last);
  return cell !== undefined && played.board[cell] ? `leaves ${nameCell(comparison, cell)} open` : "allows a capture";
}

/** A loss of captures or of sown seeds. Unless the key turn shows it directly, both lines' totals are given too. */
function takingsFault(comparison: Comparison, source: TurnSource, key?: KeyTurn): Fault {
  const isMissed = surplusIn(comparison, "better", source) >= surplusIn(comparison, "played", source);
  const line = key?.line ?? (isMissed ? "better" : "played");
  const kind = line === "better" ? "missed" : "allowed";
  const fault: Fault = {
    source,
    kind,
    verdict: (source === "sown" ? sownVerdict : capturedVerdict)(comparison, line, key),
  };
  if (key && key.index > 0) fault[line] = describeKeyTurn(comparison, key);
  if (!key?.isDirect) fault.totals = describeTotals(comparison, source);
  return fault;
}

/** Who takes the leftovers at the end of a line, if there are any. */
function takerIn({ moves }: Line): Player | undefined {
  return PLAYERS.find((player) => takenIn(moves, player, "leftovers") > 0);
}

function describeEnding({ state, voice, mover, played }: Comparison, line: Line): string {
  const taker = takerIn(line);
  if (!taker) return "no seeds are left over at the end";
  const seeds = counted(takenIn(line.moves, taker, "leftovers"), "seed");
  const time = when(line, line.turns.length - 1);
  if (state.rules.leftovers === "finisher")
    return `${whose(voice, taker)} row is empty first, ${time}, so ${does(voice, taker, "take")} the ${seeds} left`;
  const out = opponentOf(taker);
  if (line === played && taker === mover)
    return `${does(voice, out, "run")} out ${time}, but by then ${whose(voice, taker)} row has only ${seeds}`;
  return `${does(voice, out, "run")} out of seeds first, ${time}, and ${does(voice, taker, "keep")} the ${seeds} left`;
}

function leftoversVerdict({ state, voice, mover, opponent, better, played }: Comparison): string {
  const { rules } = state;
  const isRace = rules.leftovers === "finisher";
  if (!isRace && feedsMore(rules, played, better)) {
    // A capture may take some of the seeds straight back, which makes their count hard to check.
    const seeds = played.turn.at(-1)?.captured ? "more seeds" : counted(seedsFed(rules, played.turn), "seed");
    return `feeds ${voice.names[opponent]} ${seeds} to keep playing with`;
  }
  if (takerIn(played) !== opponent) return `leaves ${voice.names[mover]} fewer seeds at the end`;
  if (takerIn(better) === opponent) return `leaves ${voice.names[opponent]} more seeds at the end`;
  return isRace ? "loses the race to empty a row" : "loses the seeds left at the end";
}

/**
 * Whether a turn is a good example of a `part` of the loss. A later turn of the opponent's must take as much as their
 * reply to the mistake does, or the explanation would name a small gain and leave out the larger one before it.
 */
function isWorthTelling(comparison: Comparison, { isDirect, line, source, moves }: KeyTurn, part: number): boolean {
  const taken = (turn: Moves): number => takenByGainer(comparison, line, source, turn);
  return isDirect || taken(moves) >= Math.max(MIN_SHARE * part, taken(comparison[line].reply));
}

function clearest(turns: KeyTurn[]): KeyTurn | undefined {
  return turns.sort((a, b) => b.weight - a.weight)[0];
}

/** The largest part of a loss. Without a breakdown there is only the clearest direct turn, if there is one. */
export function faultOf(comparison: Comparison, breakdown: Breakdown | undefined): Fault | undefined {
  if (!breakdown) {
    const turns = [...keyTurns(comparison, "captured"), ...keyTurns(comparison, "sown")];
    const key = clearest(turns.filter(({ isDirect }) => isDirect));
    return key && takingsFault(comparison, key.source, key);
  }
  const source = SOURCES.reduce((largest, it) => (breakdown[it] >= breakdown[largest] ? it : largest));
  if (source !== "leftovers") {
    const turns = keyTurns(comparison, source).filter((turn) => isWorthTelling(comparison, turn, breakdown[source]));
    return takingsFault(comparison, source, clearest(turns));
  }
  const [played, better] = [comparison.played, comparison.better].map((line) => describeEnding(comparison, line));
  return { source, kind: source, verdict: leftoversVerdict(comparison), played, better };
}
