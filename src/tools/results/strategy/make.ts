// Measures the figures of results/strategy.md. Every game is seeded, so each run gives the same figures.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { AnalysisAnswer, Solver } from "../../../engine/request.js";
import {
  type Game,
  type GameOptions,
  type GameState,
  makeGame,
  stateInPlay,
  stateOf,
  withMove,
} from "../../../game/game.js";
import { keepsTurn } from "../../../game/move.js";
import { legalPits, type PitOrSwap, type Player, rowsSeenBy, seenBy, sum } from "../../../game/position.js";
import { seededRandom } from "../../../game/random.js";
import { openEngine } from "../../../solvers/engines.js";
import { atLevel, type Mover, playOut, playToEnd } from "../../players.js";
import { inScratchFolder } from "../../scratch-folder.js";
import { allowedBy, followRules, legalMoves, RULES_OF_THUMB, type Rule } from "./rules.js";

export const SAMPLED_GAMES = 100;
export const MATCH_GAMES = 1000;
export const ORDINARY = ["easy", "medium"] as const;
const SIZES = [4, 5, 6].flatMap((pits) => [2, 3, 4, 5, 6].map((seeds) => ({ pits, seeds })));

/** A share of the points from 0 to 1, with a half for a tie, at each ordinary level. */
export type Scores = Record<(typeof ORDINARY)[number], number>;

export interface Strategy {
  opening: { turn: PitOrSwap[]; value: number };
  /** Each first turn, the second player's best answer and its value for them, and the first player's score after that first turn. */
  answers: { first: PitOrSwap[]; turn: PitOrSwap[]; value: number; scores: Scores }[];
  /** The positions in the sample. */
  positions: number;
  /** For each rule of thumb: where it narrows the choice, how often its move and another move are best, and its mean loss when it is not. */
  thumbs: { name: string; positions: number; best: number; otherBest: number; cost: number }[];
  /** The list of rules, as first player and as second. `medium` in its place is the yardstick. */
  scores: Record<"rules" | "medium", Record<Player, Scores>>;
  /** The first player's score between equals. */
  starts: { pits: number; seeds: number; scores: Scores }[];
}

type Valued = AnalysisAnswer<PitOrSwap>;

const kalah = (options: GameOptions = {}): Game => makeGame(options, "standard");
const mean = (numbers: readonly number[]): number => Number((sum(numbers) / numbers.length).toFixed(4));

async function solve(solver: Solver, state: GameState, best: boolean): Promise<Valued> {
  return solver.run({ call: "analyze", ...state, best, withoutLine: true }, { time: Number.POSITIVE_INFINITY });
}

/** The score of `hero` on this side against each ordinary level. Without a hero, each level plays itself. */
export async function scoresOf(solver: Solver, start: Game, side: Player, hero?: Mover): Promise<Scores> {
  const scores = { easy: 0, medium: 0 };
  for (const level of ORDINARY) {
    const rival = atLevel(solver, level);
    const points: number[] = [];
    for (let seed = 0; seed < MATCH_GAMES; seed++)
      points.push((1 + Math.sign(await playOut(start, hero ?? rival, rival, side, seededRandom(seed)))) / 2);
    scores[level] = mean(points);
  }
  return scores;
}

function firstTurns(game: Game): Game[] {
  return legalPits(stateOf(game))
    .map((pit) => withMove(game, pit))
    .flatMap((next) => (next.moves.every(keepsTurn) ? firstTurns(next) : next));
}

/** The different positions with a choice in games between the ordinary levels, with every move's exact value. */
async function sample(solver: Solver): Promise<Valued[]> {
  const positions = new Map<string, Valued>();
  const [easy, medium] = [atLevel(solver, "easy"), atLevel(solver, "medium")];
  for (let seed = 0; seed < SAMPLED_GAMES; seed++) {
    const movers = { south: seed & 1 ? easy : medium, north: seed & 2 ? easy : medium };
    const game = await playToEnd(kalah(), movers, seededRandom(seed));
    // Backwards, as later positions fill the tables for earlier ones.
    for (const index of [...game.moves.keys()].reverse()) {
      const state = stateInPlay(game, index);
      const key = String(rowsSeenBy(state.position, state.toMove));
      if (legalPits(state).length > 1 && !positions.has(key)) positions.set(key, await solve(solver, state, false));
    }
    console.error(`${seed + 1}/${SAMPLED_GAMES} games valued`);
  }
  return [...positions.values()];
}

/** Where a rule allows several moves, each is taken to be as likely as the others. */
export function measureThumb(rule: Rule, positions: readonly Valued[]): Strategy["thumbs"][number] {
  const cases = positions.flatMap((answer) => {
    const allowed = allowedBy(rule, legalMoves(answer), answer).map(({ pit }) => pit);
    const lossesOf = (isAllowed: boolean): number[] =>
      (answer.moves ?? [])
        .filter(({ pit }) => allowed.includes(pit) === isAllowed)
        .map(({ value }) => answer.value - value);
    const [own, other] = [lossesOf(true), lossesOf(false)];
    return own.length > 0 && other.length > 0 ? { own, other } : [];
  });
  const bestShare = (moves: "own" | "other"): number =>
    mean(cases.map((losses) => mean(losses[moves].map((loss) => Number(loss === 0)))));
  const best = bestShare("own");
  const cost = Number((mean(cases.map(({ own }) => mean(own))) / (1 - best)).toFixed(2));
  return { name: rule.name, positions: cases.length, best, otherBest: bestShare("other"), cost };
}

async function measure(solver: Solver): Promise<Strategy> {
  /** The pit to play in each position of the turns that the page draws, as seen by the player to move. */
  const book = new Map<string, PitOrSwap>();
  const keyOf = ({ position, toMove }: GameState): string => String(seenBy(position, toMove));
  // Each move is asked for by itself, as only the first move of an answer is always the lowest of equal pits.
  const bestTurn = async (game: Game): Promise<Strategy["opening"]> => {
    const { best, value } = await solve(solver, stateInPlay(game), true);
    book.set(keyOf(stateInPlay(game)), best);
    const next = withMove(game, best);
    const rest = next.moves.slice(-1).every(keepsTurn) ? (await bestTurn(next)).turn : [];
    return { turn: [best, ...rest], value };
  };
  const { turn, value } = await bestTurn(kalah());
  const answers: Strategy["answers"] = [];
  for (const game of firstTurns(kalah())) {
    const answer = await bestTurn(game);
    const scores = await scoresOf(solver, game, "south");
    answers.push({ first: game.moves.map(({ pit }) => pit), turn: answer.turn, value: answer.value, scores });
  }
  const onEachSide = async (hero: Mover): Promise<Record<Player, Scores>> => ({
    south: await scoresOf(solver, kalah(), "south", hero),
    north: await scoresOf(solver, kalah(), "north", hero),
  });
  const scores = {
    rules: await onEachSide((state) => book.get(keyOf(state)) ?? followRules(state)),
    medium: await onEachSide(atLevel(solver, "medium")),
  };
  const positions = await sample(solver);
  const thumbs = RULES_OF_THUMB.map((rule) => measureThumb(rule, positions));
  const starts: Strategy["starts"] = [];
  for (const size of SIZES) starts.push({ ...size, scores: await scoresOf(solver, kalah(size), "south") });
  return { opening: { turn, value }, answers, positions: positions.length, thumbs, scores, starts };
}

export async function makeStrategy(folder: string): Promise<void> {
  const strategy = await inScratchFolder(async (cacheDir) => {
    const engine = await openEngine({ memory: "2G", cacheDir });
    return measure(engine).finally(() => engine.close());
  });
  writeFileSync(join(folder, "strategy.json"), `${JSON.stringify(strategy)}\n`);
}
