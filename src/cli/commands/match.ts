import { type Command, Option } from "commander";
import { checkTime } from "../../engine/limits.js";
import { InputError, oneOf, wholeNumber } from "../../game/errors.js";
import { makeGame } from "../../game/game.js";
import { randomFrom } from "../../game/random.js";
import { USUAL_PORT } from "../../kgp/commands.js";
import { ANY_PORT, LOOPBACK } from "../../node/listen.js";
import { DEFAULT_LEVEL, LEVELS } from "../../opponent/levels.js";
import { openEngine } from "../../solvers/engines.js";
import { counted } from "../../text/narration.js";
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
import { type Contestant, type GameReport, marginOf, type PlayedGame, playGames, reportOn } from "../match/games.js";
import { printMatch, tellResult } from "../match/report.js";
import { print, warn } from "../output.js";

const USUAL = { games: 2, seconds: 5, reviewSeconds: 3 };

interface MatchFlags extends Omit<Flags, "games"> {
  engine?: string;
  port?: number;
  games?: number;
  level?: string;
  opening?: number;
  reviewTime?: number;
  randomSeed?: number;
}

/** Starts the program, or waits for a network client. Gives nothing if the signal aborts first. */
async function contestantFor(
  { engine, json }: MatchFlags,
  port: number,
  signal: AbortSignal,
): Promise<Contestant | undefined> {
  if (engine !== undefined) return new (await import("../match/program.js")).Program(engine);
  const { awaitClient } = await import("../../kgp/referee.js");
  const say = json ? warn : print;
  return awaitClient(port, signal, (at) => say(`Waiting for a Kalah Game Protocol client on ${LOOPBACK}:${at}.`), warn);
}

async function match(flags: MatchFlags): Promise<void> {
  const port = wholeNumber("port", flags.port ?? USUAL_PORT, ANY_PORT, MAX_PORT);
  if (flags.engine?.trim() === "") throw new InputError("option", '--engine needs a command, such as "python3 bot.py"');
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
  await interruptibly(async (signal) => {
    const remote = await contestantFor(flags, port, signal);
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
    const who = flags.engine === undefined ? "client" : "program";
    warn(`the match ends after ${played.length} of ${counted(terms.games, "game")}: the ${who} ${remote.whyGone}`);
    return EXIT.failure;
  }).finally(() => terms.solver.close());
}

export function defineMatch(command: Command): void {
  const own = [
    new Option("--engine <command>", "a program that reads a position a line, and writes a pit").conflicts("port"),
    numberFlag("--port <n>", `for a Kalah Game Protocol client; 0 for any (default: ${USUAL_PORT})`),
    numberFlag("--games <n>", `the sides swap after each (default: ${USUAL.games})`),
    new Option("--level <level>", `${LEVELS.join(", ")} (default: ${DEFAULT_LEVEL})`),
    numberFlag("--time <seconds>", `the most for a move of either side (default: ${USUAL.seconds})`),
    numberFlag("--opening <n>", "begin each pair of games with n random moves (default: 0)"),
    numberFlag("--review-time <seconds>", `to find each game's mistakes (default: ${USUAL.reviewSeconds})`),
    randomSeedFlag("repeat the computer's choices and the openings"),
    jsonFlag(),
  ];
  addFlags(command, own, ruleFlags("standard"), sizeFlags(), resourceFlags(), cacheFlags())
    .description("score your program against the computer")
    .addHelpText(
      "after",
      examples(
        'match --engine "python3 bot.py" --games 10 --level medium',
        "match --pits 8 --seeds 8 --level perfect --time 1",
      ),
    )
    .action(match);
}
