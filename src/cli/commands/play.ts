import { type Command, Option } from "commander";
import { checkTime } from "../../engine/limits.js";
import { InputError, oneOf } from "../../game/errors.js";
import { type Game, makeGame, stateInPlay, stateOf } from "../../game/game.js";
import { leadOf, opponentOf, uniformSeeds } from "../../game/position.js";
import { randomFrom } from "../../game/random.js";
import { DEFAULT_LEVEL, LEVELS } from "../../opponent/levels.js";
import { openEngine } from "../../solvers/engines.js";
import { announceResult, capitalised, describeRules, does, NEUTRAL, voiceAtStart } from "../../text/narration.js";
import { EXIT, interruptibly } from "../exit.js";
import {
  addFlags,
  cacheFlags,
  exactFlag,
  examples,
  type Flags,
  numberFlag,
  pieFlag,
  positionFlags,
  randomSeedFlag,
  resourceFlags,
  ruleFlags,
  timeOf,
  voiceOf,
} from "../flags.js";
import { bold, print, warn, wrap } from "../output.js";
import { readRequest } from "../play/coach.js";
import type { Prompt } from "../play/prompt.js";
import { GameSession, type PlaySettings, printHelp } from "../play/session.js";
import { resumeCommand } from "../resume-command.js";

const FIRSTS = ["you", "computer", "random"] as const;
const OPPONENTS = ["computer", "human"] as const;

interface PlayFlags extends Flags {
  level?: string;
  first?: string;
  opponent?: string;
  hints?: boolean;
  randomSeed?: number;
}

/** `--to-move` names the side that starts and `--first` who plays it. The person is South unless the two say not. */
function seat(flags: PlayFlags, settings: PlaySettings, onNote?: (note: string) => void): GameSession {
  const read = (toMove: Flags["toMove"]): Game =>
    makeGame({ ...flags, toMove }, "standard", { firstPit: settings.firstPit, onNote });
  if (oneOf("opponent", flags.opponent ?? "computer", OPPONENTS) === "human") {
    if (flags.first !== undefined) throw new InputError("option", "with --opponent human, use --to-move, not --first");
    return new GameSession(settings, read(flags.toMove), null);
  }
  const isUnderWay = [flags.position, flags.toMove, flags.moves].some((flag) => flag !== undefined);
  const asked = oneOf(
    "first",
    flags.first ?? (isUnderWay ? (flags.toMove === "north" ? "computer" : "you") : "random"),
    FIRSTS,
  );
  const youStart = asked === "random" ? settings.random() < 0.5 : asked === "you";
  const starter = flags.toMove ?? (youStart ? "south" : "north");
  return new GameSession(settings, read(starter), youStart ? opponentOf(starter) : starter);
}

function printCommands({ game, computer }: GameSession, flags: PlayFlags, { level, firstPit }: PlaySettings): void {
  const { toMove, position } = game.start;
  const computerStarts = toMove === computer;
  const isUnderWay = toMove === "north" || game.moves.length > 0 || uniformSeeds(position) === undefined;
  const more = [
    computer === null && "--opponent human",
    computer !== null && level !== DEFAULT_LEVEL && `--level ${level}`,
    // As `seat` reads them: the person is South unless these say otherwise.
    computerStarts && toMove === "south" && "--to-move south",
    (computer === "south" || (computer !== null && !isUnderWay)) && `--first ${computerStarts ? "computer" : "you"}`,
    flags.hints && "--hints",
  ];
  const play = [resumeCommand("play", game, firstPit), ...more].filter(Boolean).join(" ");
  if (stateOf(game).toMove !== null) print(`To resume this game:\n  ${play}`);
  const side = computer ? ` (you are ${voiceAtStart(NEUTRAL, game.start).names[opponentOf(computer)]})` : "";
  if (game.moves.length > 0) print(`To review it${side}:\n  ${resumeCommand("review", game, firstPit)}`);
}

/** Answers questions about a finished game, until the person leaves, wants a new game, or gives a move to retry. */
async function afterGame({ game, coach }: GameSession, prompt: Prompt): Promise<"leave" | "new" | number> {
  const { length } = game.moves;
  let pages: string[] = [];
  for (;;) {
    const line = await prompt.ask("\nPlay again? (y, n or review): ");
    if (line === null || /^(no?|q|quit|exit)$/.test(line)) return "leave";
    if (/^y(es)?$/.test(line)) return "new";
    const { word, move = 0 } = readRequest(line);
    const asksReview = word === "review" || (word === "why" && move === 0);
    if (asksReview) pages = await coach.reviewPages(game);
    if (asksReview || (line === "" && pages.length > 0)) print(`\n${pages.shift()}`);
    else if (word === "why") await coach.printWhy(game, move);
    else if (!word) print("Type y or n, or review to have your mistakes explained.");
    else if (move >= 1 && move <= length) return move;
    else print(`After retry, give the number of a move, from 1 to ${length}.`);
  }
}

async function playGames(flags: PlayFlags, settings: PlaySettings): Promise<void> {
  let session = seat(flags, settings, warn);
  const { rules } = stateInPlay(session.game);
  print(`${bold("Mancala")}, ${describeRules(rules)}\n`);
  printHelp(session.game);
  const tally = new Map([...Object.values(session.voice.names), "ties"].map((name) => [name, 0]));
  for (let isRetry = false; ; ) {
    const { computer } = session;
    const level = computer ? `The computer plays at level ${settings.level}. ` : "";
    const { toMove } = stateInPlay(session.game);
    print(
      `\n${level}${capitalised(does(session.voice, toMove, "move"))} ${session.game.moves.length > 0 ? "next" : "first"}.`,
    );
    try {
      if (!(await session.play())) return;
      const { voice, game } = session;
      const { position } = stateOf(game);
      const lead = leadOf(position, "south");
      const winner = lead === 0 ? "ties" : voice.names[lead > 0 ? "south" : "north"];
      if (!isRetry) tally.set(winner, (tally.get(winner) ?? 0) + 1);
      print(bold(announceResult(position, voice)));
      print(wrap(`Games so far: ${[...tally].map(([name, games]) => `${name} ${games}`).join(", ")}.`));
    } finally {
      printCommands(session, flags, settings);
    }
    const next = await afterGame(session, settings.prompt);
    if (next === "leave") return;
    isRetry = next !== "new";
    session = next === "new" ? seat({ ...flags, moves: undefined }, settings) : session.before(next);
  }
}

async function play(flags: PlayFlags): Promise<void> {
  const level = oneOf("level", flags.level ?? DEFAULT_LEVEL, LEVELS);
  const random = randomFrom(flags.randomSeed);
  const time = timeOf(flags);
  if (time !== undefined) checkTime(time);
  const solver = await openEngine({ ...flags, onNote: warn });
  return interruptibly(async (signal) => {
    // Loaded on demand, as node:readline would slow the start of every other command.
    const prompt = new (await import("../play/prompt.js")).Prompt(signal);
    const choices = { level, time, showsHints: flags.hints === true, firstPit: voiceOf(flags).firstPit };
    try {
      await playGames(flags, { ...choices, solver, prompt, signal, random });
      return EXIT.proven;
    } finally {
      prompt.close();
      await solver.close();
    }
  });
}

export function definePlay(command: Command): void {
  const own = [
    new Option("--level <level>", `${LEVELS.join(", ")} (default: ${DEFAULT_LEVEL})`),
    new Option("--first <who>", `${FIRSTS.join(", ")} (default: random from a fresh board)`),
    new Option("--opponent <who>", "computer, or human to enter both sides"),
    new Option("--hints", "show every move's value at each of your moves"),
    randomSeedFlag("repeat a game"),
    numberFlag(
      "--time <seconds>",
      "the most for one move or hint (default: 10 where a proof is in sight, else 3; hints 4)",
    ),
    exactFlag(),
  ];
  addFlags(command, own, ruleFlags("standard"), [pieFlag()], positionFlags(), resourceFlags(), cacheFlags())
    .description("a game against the computer")
    .addHelpText(
      "after",
      examples("play --level easy --first you", "play --variant avalanche --opponent human --hints"),
    )
    .action(play);
}
