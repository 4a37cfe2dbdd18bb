import type { ReviewAnswer, ReviewedMove, SideSummary } from "../engine/request.js";
import { type Game, type GameState, stateInPlay, stateOf } from "../game/game.js";
import { movesBy, rowAfter } from "../game/pie.js";
import type { PitOrSwap } from "../game/position.js";
import { PLAYERS, type Player, SWAP, shownPit } from "../game/position.js";
import { SOURCES } from "../game/takings.js";
import { compare } from "../text/mistakes/comparison.js";
import { explainMistake } from "../text/mistakes/explain.js";
import { SOURCE_NAMES } from "../text/mistakes/phrases.js";
import { capitalised, counted, describeResult, does, pitName, type Voice, voiceAfter } from "../text/narration.js";
import { nameTurns } from "../text/turns.js";
import {
  countMistakes,
  describeCost,
  describeDecided,
  describeLoss,
  describeSwing,
  formatValue,
  signed,
} from "../text/values.js";
import { drawBoard } from "./board.js";
import { bold, table, wrap, wrapList, yellow } from "./output.js";

type Answer = ReviewAnswer<PitOrSwap>;
type Judgement = ReviewedMove<PitOrSwap>;

const EXPLAINED_MISTAKES = 3;

function drawMoves(moves: readonly Judgement[], atStart: Voice): string {
  const rows = moves.map((move, index) => {
    const voice = voiceAfter(atStart, moves.slice(0, index));
    const about = move.proven ? "" : "≈ ";
    const swing = describeSwing(move);
    return [
      index + 1,
      voice.names[move.player],
      shownPit(move.pit, voice.firstPit),
      formatValue(move),
      move.loss > 0 ? shownPit(move.best, voice.firstPit) : "",
      move.loss > 0 ? `${about}${move.loss}` : "",
      swing && yellow(swing),
    ];
  });
  return table(["Move", "Player", "Pit", "Value", "Best pit", "Gave away", "Changed the result"], rows, "rlrrrrl");
}

function summary(answer: Answer, voice: Voice, game: Game): string {
  const { moves } = answer;
  const lines = PLAYERS.flatMap((player) => {
    const own = movesBy(player, moves);
    const cost = own.some(({ loss }) => loss > 0) ? `, ${describeLoss(own)}` : "";
    return own.length > 0 ? [`${capitalised(voice.names[player])}: ${countMistakes(own)}${cost}.`] : [];
  });
  const decided = describeDecided(answer, voice);
  if (decided) lines.push(wrap(decided));
  const { position, toMove } = stateOf(game);
  if (toMove === null) lines.push(`Final tally: ${describeResult(position, voice)}.`);
  const key = "A value is the mover's final lead after that move, if both sides then play perfectly.";
  return [...lines, wrap(moves.every(({ proven }) => proven) ? key : `${key} ≈ marks an estimate.`)].join("\n");
}

/** The review with its explanations worded in another voice. */
export function explainedIn(atStart: Voice, answer: Answer, game: Game): Answer {
  const moves = answer.moves.map((move, index) => {
    const voice = voiceAfter(atStart, game.moves.slice(0, index));
    return move.loss > 0 ? { ...move, explanation: explainMistake(stateInPlay(game, index), move, voice) } : move;
  });
  return { ...answer, moves };
}

/** A move's verdict and, for a mistake, the board before it and the explanation. `index` counts the game's moves from 0. */
export function tellMove(move: Judgement, index: number, atStart: Voice, game: Game): string[] {
  const state = stateInPlay(game, index);
  const voice = voiceAfter(atStart, game.moves.slice(0, index));
  const played =
    move.pit === SWAP
      ? `${does(voice, move.player, "swap")} sides`
      : `${does(voice, move.player, "play")} ${pitName(voice, move.pit)}`;
  if (move.loss === 0) return [`Move ${index + 1}: ${played}, which ${move.proven ? "is" : "looks like"} a best move.`];
  return [
    bold(`Move ${index + 1}: ${played}, which ${describeCost(move)} in the end.`),
    drawBoard(state, voice),
    wrap(explainMistake(state, move, voice)),
  ];
}

/** The two lines that an explanation speaks of, and where the better one gains. */
function tellLines(move: Judgement, state: GameState, voice: Voice): string {
  const comparison = compare(state, move, voice);
  const lines = (["better", "played"] as const).map((name) => {
    const [first, ...rest] = nameTurns(comparison[name].moves, voice);
    const pit = pitName(voice, name === "better" ? move.best : move.pit);
    return wrapList([`${comparison.isWhole ? "Best" : "Likely"} play from ${pit}: ${first}`, ...rest]);
  });
  const { breakdown } = move;
  const parts =
    breakdown && SOURCES.map((source) => `${signed(breakdown[source])} in ${SOURCE_NAMES[source]}`).join(", ");
  if (parts) lines.push(wrap(`What ${pitName(voice, move.best)} adds to the lead: ${parts}`, "  "));
  return lines.join("\n");
}

/** The indexes of a review's mistakes, the costliest first. */
export function costliestFirst(moves: readonly Judgement[]): number[] {
  const lossOf = (index: number): number => moves[index]?.loss ?? 0;
  return [...moves.keys()].filter((index) => lossOf(index) > 0).sort((a, b) => lossOf(b) - lossOf(a));
}

/** A review's paragraphs: each move, what they came to, and the costliest mistakes explained in the order of play. */
export function tellReview(answer: Answer, voice: Voice, game: Game, explainsAll = false): string[] {
  const explained = costliestFirst(answer.moves).slice(0, explainsAll ? undefined : EXPLAINED_MISTAKES);
  return [
    drawMoves(answer.moves, voice),
    summary(answer, voiceAfter(voice, game.moves), game),
    ...answer.moves.flatMap((move, index) =>
      explained.includes(index)
        ? [...tellMove(move, index, voice, game), tellLines(move, stateInPlay(game, index), voice)]
        : [],
    ),
  ];
}

/** "South wins 30 to 18. Gave away: South 4, North 16. Worst: move 7." */
export function tellGameBriefly({ moves, summary }: Answer, atStart: Voice, game: Game): string {
  const voice = voiceAfter(atStart, game.moves);
  const { position, toMove } = stateOf(game);
  const result =
    toMove === null ? describeResult(position, voice) : `unfinished after ${counted(moves.length, "move")}`;
  const about = moves.every(({ proven }) => proven) ? "" : "≈ ";
  const losses = PLAYERS.map((player) => `${voice.names[player]} ${about}${Math.round(summary[player].loss)}`);
  const [worst] = costliestFirst(moves);
  const mistakes =
    worst === undefined ? "No mistake found" : `Gave away: ${losses.join(", ")}. Worst: move ${worst + 1}`;
  return `${capitalised(result)}. ${mistakes}.`;
}

export function summariseReview({ moves }: Answer): string {
  return `${counted(moves.filter(({ proven }) => proven).length, "move")} proven`;
}

/** What the games of a file come to, for each person by the row that they began with. */
export class ReviewTotals {
  private games = 0;
  private isProven = true;
  private hasPie = false;
  private readonly sides = new Map<Player, SideSummary>(
    PLAYERS.map((player) => [player, { moves: 0, mistakes: 0, loss: 0, changedResult: 0 }]),
  );

  add({ summary, moves, pie }: Answer): void {
    this.games++;
    this.hasPie ||= pie !== undefined;
    this.isProven &&= moves.every(({ proven }) => proven);
    for (const [player, total] of this.sides) {
      for (const name of Object.keys(total) as (keyof SideSummary)[])
        total[name] += summary[rowAfter(player, moves)][name];
    }
  }

  tell(voice: Voice, hasDetails = false): string | undefined {
    if (this.games === 0) return undefined;
    const rows = [...this.sides].map(([player, { moves, mistakes, loss, changedResult }]) => [
      voice.names[player],
      moves,
      mistakes,
      Number(loss.toFixed(1)),
      moves === 0 ? "" : (loss / moves).toFixed(2),
      changedResult,
    ]);
    const head = ["Side", "Moves", "Mistakes", "Gave away", "A move", "Changed the result"];
    const title = `In all, over ${counted(this.games, "game")}${this.isProven ? "" : ", partly by estimates"}:`;
    const key = this.hasPie ? "\nEach person goes by the row that they began with." : "";
    const totals = `${bold(title)}\n${table(head, rows, "lrrrrr")}${key}`;
    return hasDetails ? totals : `\n${totals}\nAdd --steps to see each game's moves, with its mistakes explained.`;
  }
}
