import { type Command, Option } from "commander";
import { checkTime } from "../../engine/limits.js";
import { oneOf, printable, wholeNumber } from "../../game/errors.js";
import { makeGame, stateOf } from "../../game/game.js";
import { formatMoves } from "../../game/move-list.js";
import { randomFrom } from "../../game/random.js";
import { USUAL_PORT } from "../../kgp/commands.js";
import { ANY_PORT, LOOPBACK } from "../../node/listen.js";
import { DEFAULT_LEVEL, LEVELS } from "../../opponent/levels.js";
import { openEngine } from "../../solvers/engines.js";
import { counted } from "../../text/narration.js";
import { describeLoss } from "../../text/values.js";
import { EXIT, interruptibly } from "../exit.js";
import {
  addFlags,
  cacheFlags,
  examples,
  type Flags,
  jsonFlag,
  MAX_PORT,
  numberFlag,
  randomSeedFlag,
  resourceFlags,
  ruleFlags,
  sizeFlags,
} from "../flags.js";
import { type GameReport, type MatchSettings, marginOf, type PlayedGame, playGames, reportOn } from "../match/games.js";
import { scoreOf } from "../match/score.js";
import { bold, print, warn, wrap } from "../output.js";

const USUAL = { games: 2, seconds: 5, reviewSeconds: 3 };

interface MatchFlags extends Omit<Flags, "games"> {
  port?: number;
  games?: number;
  level?: string;
  opening?: number;
  reviewTime?: number;
  randomSeed?: number;
}

function tellResult(number: number, client: string, margin: number): string {
  const result = margin === 0 ? "a draw" : `the client ${margin > 0 ? "wins" : "loses"} by ${Math.abs(margin)}`;
  return `Game ${number}, moving ${client === "south" ? "first" : "second"}: ${result}.`;
}

function tellGame({ client, margin, moves, randomMoves, mistakes }: GameReport, index: number): string {
  const missed = `${counted(randomMoves.length, "move")} made at random, for want of a legal one in time: ${randomMoves.join(", ")}.`;
  return [
    bold(tellResult(index + 1, client, margin)),
    `  ${formatMoves(moves)}`,
    ...(randomMoves.length > 0 ? [wrap(missed, "  ")] : []),
    ...mistakes.map(
      (mistake) =>
        `  Move ${mistake.move}: pit ${mistake.pit}, ${describeLoss([mistake])}; pit ${mistake.best} was best.`,
    ),
  ].join("\n");
}

function printMatch(
  games: GameReport[],
  name: string | undefined,
  { start, level, games: asked }: MatchSettings,
  isJson = false,
): void {
  const [wins = 0, draws = 0, losses = 0] = [1, 0, -1].map(
    (sign) => games.filter(({ margin }) => Math.sign(margin) === sign).length,
  );
  // A game that is repeated move for move is no new evidence, so it does not narrow the interval.
  const distinctGames = new Set(games.map(({ client, moves }) => `${client} ${moves}`)).size;
  const score = games.length > 0 ? scoreOf((wins + draws / 2) / games.length, distinctGames) : null;
  if (isJson) {
    print(
      JSON.stringify({
        ...stateOf(start),
        zeroBased: false,
        name,
        level,
        games,
        wins,
        draws,
        losses,
        score,
        distinctGames,
        complete: games.length === asked,
      }),
    );
  } else if (score) {
    const tally = `${counted(wins, "win")}, ${counted(draws, "draw")} and ${losses} ${losses === 1 ? "loss" : "losses"}`;
    const [mean, lower, upper] = [score.mean, score.lower, score.upper].map((share) => `${(100 * share).toFixed(1)}%`);
    const share = `a score of ${mean} (95% interval: ${lower} to ${upper})`;
    print(`\n${games.map(tellGame).join("\n\n")}\n`);
    print(bold(wrap(`${printable(name?.slice(0, 40) || "The client")} against level ${level}: ${tally}, ${share}.`)));
    if (distinctGames < games.length)
      print(
        wrap(
          `Only ${distinctGames} of the games differ, and the interval counts only those. Vary them with --opening.`,
        ),
      );
  }
}

async function match(flags: MatchFlags): Promise<void> {
  const port = wholeNumber("port", flags.port ?? USUAL_PORT, ANY_PORT, MAX_PORT);
  const reviewSeconds = flags.reviewTime === 0 ? 0 : checkTime(flags.reviewTime ?? USUAL.reviewSeconds);
  const terms = {
    start: makeGame(flags, "standard"),
    games: wholeNumber("games", flags.games ?? USUAL.games, 1),
    level: oneOf("level", flags.level ?? DEFAULT_LEVEL, LEVELS),
    time: checkTime(flags.time ?? USUAL.seconds),
    opening: wholeNumber("opening", flags.opening ?? 0, 0),
    random: randomFrom(flags.randomSeed),
    solver: await openEngine({ ...flags, onNote: warn }),
  };
  const say = flags.json ? warn : print;
  const { awaitClient } = await import("../../kgp/referee.js");
  await interruptibly(async (signal) => {
    const onListening = (at: number): void => say(`Waiting for a Kalah Game Protocol client on ${LOOPBACK}:${at}.`);
    const remote = await awaitClient(port, signal, onListening, warn);
    if (!remote) return EXIT.interrupted;
    const settings = { ...terms, signal };
    const played: PlayedGame[] = [];
    signal.addEventListener("abort", () => remote.leave("was interrupted"), { once: true });
    try {
      for await (const game of playGames(remote, settings)) {
        played.push(game);
        if (!flags.json) print(tellResult(played.length, game.client, marginOf(game)));
      }
    } finally {
      await remote.leave("has finished");
    }
    const reports: GameReport[] = [];
    for (const game of played) reports.push(await reportOn(game, settings, reviewSeconds));
    printMatch(reports, remote.name, settings, flags.json);
    if (played.length === terms.games || signal.aborted) return EXIT.proven;
    warn(`the client ${remote.whyGone}, so the match ends after ${played.length} of ${counted(terms.games, "game")}`);
    return EXIT.failure;
  }).finally(() => terms.solver.close());
}

export function defineMatch(command: Command): void {
  const own = [
    numberFlag("--port <n>", `0 for any (default: ${USUAL_PORT})`),
    numberFlag("--games <n>", `the sides swap after each (default: ${USUAL.games})`),
    new Option("--level <level>", `${LEVELS.join(", ")} (default: ${DEFAULT_LEVEL})`),
    numberFlag("--time <seconds>", `the most for a move of either side (default: ${USUAL.seconds})`),
    numberFlag("--opening <n>", "begin each pair of games with n random moves (default: 0)"),
    numberFlag("--review-time <seconds>", `to find each game's mistakes (default: ${USUAL.reviewSeconds})`),
    randomSeedFlag("repeat the computer's choices and the openings"),
    jsonFlag(),
  ];
  addFlags(command, own, ruleFlags("standard"), sizeFlags(), resourceFlags(), cacheFlags())
    .description("score a Kalah Game Protocol client against the computer")
    .addHelpText(
      "after",
      examples("match --games 10 --level medium", "match --pits 8 --seeds 8 --level perfect --time 1"),
    )
    .action(match);
}
