import type { ReviewAnswer, ReviewedMove, SideSummary } from "../engine/request.js";
import { type Game, stateInPlay, stateOf } from "../game/game.js";
import { movesBy, rowAfter } from "../game/pie.js";
import type { PitOrSwap } from "../game/position.js";
import { PLAYERS, type Player, SWAP, shownPit } from "../game/position.js";
import { explainMistake, linesOf } from "../text/mistakes.js";
import { capitalised, counted, describeResult, does, pitName, type Voice, voiceAfter } from "../text/narration.js";
import { nameTurns } from "../text/turns.js";
import { countMistakes, describeDecided, describeLoss, describeSwing, formatValue } from "../text/values.js";
import { drawBoard } from "./board.js";
import { bold, table, wrap, yellow } from "./output.js";

const EXPLAINED_MISTAKES = 3;

function drawMoves(moves: readonly ReviewedMove<PitOrSwap>[], atStart: Voice): string {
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
  return table(["Move", "Player", "Pit", "Value", "Best", "Gave away", "Changed the result"], rows, "rlrrrrl");
}

function summary(answer: ReviewAnswer<PitOrSwap>, voice: Voice, game: Game): string {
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

/** The board before a reviewed move, and why the move was a mistake. `index` counts from 0. */
export function tellMistake(
  { moves, complete }: ReviewAnswer<PitOrSwap>,
  index: number,
  atStart: Voice,
  game: Game,
): string {
  const move = moves[index];
  if (!move) return "";
  const state = stateInPlay(game, index);
  const voice = voiceAfter(atStart, moves.slice(0, index));
  const played =
    move.pit === SWAP
      ? `${does(voice, move.player, "swap")} sides`
      : `${does(voice, move.player, "play")} ${pitName(voice, move.pit)}`;
  if (move.loss === 0)
    return `Move ${index + 1}: ${played}, which ${move.proven ? "is" : "looks"} as good as any move.`;
  const lines = linesOf(state, move);
  return [
    `${bold(`Move ${index + 1}: ${played}, ${describeLoss([move])}.`)}\n`,
    `${drawBoard(state, voice)}\n`,
    wrap(explainMistake(state, move, voice).join(" ")),
    `  Better: ${nameTurns(lines.better, voice).join("; ")}`,
    `  ${complete ? "Best" : "Likely"} play from the mistake: ${nameTurns([...lines.played, ...lines.reply], voice).join("; ")}`,
  ].join("\n");
}

/** A review's paragraphs: each move, what they came to, and the costliest mistakes explained in the order of play. */
export function tellReview(answer: ReviewAnswer<PitOrSwap>, voice: Voice, game: Game, explainsAll = false): string[] {
  const mistakes = [...answer.moves.entries()]
    .filter(([, { loss }]) => loss > 0)
    .sort(([, a], [, b]) => b.loss - a.loss);
  const explained = mistakes.slice(0, explainsAll ? undefined : EXPLAINED_MISTAKES).sort(([a], [b]) => a - b);
  return [
    drawMoves(answer.moves, voice),
    summary(answer, voiceAfter(voice, game.moves), game),
    ...explained.map(([index]) => tellMistake(answer, index, voice, game)),
  ];
}

export function summariseReview({ moves }: ReviewAnswer<PitOrSwap>): string {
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

  add({ summary, moves, pie }: ReviewAnswer<PitOrSwap>): void {
    this.games++;
    this.hasPie ||= pie !== undefined;
    this.isProven &&= moves.every(({ proven }) => proven);
    for (const [player, total] of this.sides) {
      for (const name of Object.keys(total) as (keyof SideSummary)[])
        total[name] += summary[rowAfter(player, moves)][name];
    }
  }

  tell(voice: Voice): string | undefined {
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
    return `${bold(title)}\n${table(head, rows, "lrrrrr")}${key}`;
  }
}
