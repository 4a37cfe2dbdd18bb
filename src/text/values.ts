import { opponentOf, type Player, sum } from "../game/position.js";
import { type Outcome, wholeSeeds } from "../game/value.js";
import { counted, does, type Voice } from "./narration.js";

export interface Judged {
  value: number;
  proven: boolean;
  outcome?: Outcome | null;
}

/** "+8", or "≈ +7.5" for an estimate. */
export function formatValue({ value, proven }: Judged): string {
  return `${proven ? "" : "≈ "}${signed(value)}`;
}

export function signed(value: number): string {
  return value > 0 ? `+${value}` : `${value}`;
}

/** A proven outcome for `player`, in words: "South wins". */
export function describeResultFor(outcome: Outcome, player: Player, voice: Voice): string {
  return outcome === "draw" ? "it is a tie" : does(voice, outcome === "win" ? player : opponentOf(player), "win");
}

/** A value for `player`, in words: "South wins by 8". An estimate claims a win only where that much is proven. */
export function describeValue({ value, proven, outcome }: Judged, player: Player, voice: Voice): string {
  const ahead = value > 0 ? player : opponentOf(player);
  const margin = Math.abs(wholeSeeds(value));
  if (proven) return value === 0 ? "a tie" : `${does(voice, ahead, "win")} by ${margin}`;
  return margin === 0 ? "about level" : `${does(voice, ahead, outcome ? "win" : "lead")} by about ${margin}`;
}

/** The same as a whole clause: "it is a tie". */
export function stateValue(judged: Judged, player: Player, voice: Voice): string {
  return `${wholeSeeds(judged.value) === 0 ? "it is " : ""}${describeValue(judged, player, voice)}`;
}

/** The fields of a review's answer that say when the game was decided. */
interface Outcomes {
  outcome: Outcome | null;
  moves: readonly { outcome: Outcome | null }[];
  decided: { after: number; winner: Player | null } | null;
}

/** From where a reviewed game's outcome is proven. A move decided it only if another outcome is proven before it. */
export function describeDecided({ outcome, moves, decided }: Outcomes, voice: Voice): string | undefined {
  if (!decided) return undefined;
  const { after, winner } = decided;
  const result = winner ? `a proven win for ${voice.names[winner]}` : "a proven tie";
  if (after === 0) return `The game was ${result} from the start, and stayed so.`;
  return (after === 1 ? outcome : moves[after - 2]?.outcome)
    ? `Move ${after} decided the game: from there on it was ${result}.`
    : `After move ${after} the game was ${result}, and stayed so. The outcome just before that move is not proven.`;
}

function resultOf(value: number): string {
  return ["loss", "tie", "win"][Math.sign(wholeSeeds(value)) + 1] ?? "";
}

interface Weighed extends Judged {
  loss: number;
  changedResult: boolean;
}

/** What a reviewed move did to the result, or nothing if it kept it: "win → loss". */
export function describeSwing({ value, loss, proven, changedResult }: Weighed): string {
  return changedResult ? `${proven ? "" : "≈ "}${resultOf(value + loss)} → ${resultOf(value)}` : "";
}

/** The cost of moves of which at least one is a mistake: "giving away about 3 seeds of lead". */
export function describeLoss(moves: readonly Pick<Weighed, "loss" | "proven">[]): string {
  const loss = Math.max(1, Math.round(sum(moves.map(({ loss }) => loss))));
  return `giving away ${moves.every(({ proven }) => proven) ? "" : "about "}${counted(loss, "seed")} of lead`;
}

/** What one mistake does to its player's final lead: "costs about 3 seeds". */
export function describeCost({ loss, proven }: Pick<Weighed, "loss" | "proven">): string {
  return `costs ${proven ? "" : "about "}${counted(Math.max(1, Math.round(loss)), "seed")}`;
}

export function countMistakes(moves: readonly Weighed[]): string {
  return `${counted(moves.filter(({ loss }) => loss > 0).length, "mistake")} in ${counted(moves.length, "move")}`;
}
