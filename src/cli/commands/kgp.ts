import { type Command, Option } from "commander";
import { checkTime } from "../../engine/limits.js";
import { InputError, wholeNumber } from "../../game/errors.js";
import { type GameState, makeGame, stateInPlay } from "../../game/game.js";
import type { Position } from "../../game/position.js";
import { makeRules } from "../../game/rules.js";
import { openEngine } from "../../node/engines.js";
import type { Player } from "../../node/kgp/client.js";
import { USUAL_PORT } from "../../node/kgp/commands.js";
import { beginnersChoice } from "../../opponent/choose-move.js";
import { playForWin } from "../../opponent/play-for-win.js";
import { counted } from "../../text/narration.js";
import { EXIT, interruptibly } from "../exit.js";
import {
  addFlags,
  cacheFlags,
  examples,
  type Flags,
  MOST_PORT,
  numberFlag,
  resourceFlags,
  ruleFlags,
} from "../flags.js";
import { PROGRAM, print, warn } from "../output.js";

const USUAL_SECONDS = 5;
const TOKEN_VARIABLE = "KGP_TOKEN";

async function kgp(flags: Flags & { host: string; port?: number; name?: string }): Promise<void> {
  const { host, name = PROGRAM } = flags;
  if (host.trim() === "" || host.includes("/")) {
    throw new InputError(
      "option",
      "--host takes a name or an address, for plain TCP; WebSocket URLs are not supported",
    );
  }
  const port = wholeNumber("port", flags.port ?? USUAL_PORT, 1, MOST_PORT);
  const time = checkTime(flags.time ?? USUAL_SECONDS);
  const rules = makeRules([flags], "standard");
  const solver = await openEngine({ ...flags, onNote: warn });
  const puzzleAt = (position: Position): GameState => stateInPlay(makeGame({ rules, position }, "standard"));
  const player: Player = {
    glance: (position) => beginnersChoice(puzzleAt(position), () => 1).pit,
    think: (position, ...rest) => playForWin(solver, puzzleAt(position), ...rest),
  };
  const { playOnServer } = await import("../../node/kgp/client.js");
  await interruptibly(async (signal) => {
    const settings = { host, port, name, token: process.env[TOKEN_VARIABLE], time, signal, onNote: warn };
    const states = await playOnServer(player, settings).finally(() => solver.close());
    print(`Answered ${counted(states, "state")}.`);
    return EXIT.proven;
  });
}

export function defineKgp(command: Command): void {
  const own = [
    new Option("--host <name>", "the server").makeOptionMandatory(),
    numberFlag("--port <n>", `its TCP port (default: ${USUAL_PORT})`),
    new Option("--name <text>", `the name to play under; a token is read from ${TOKEN_VARIABLE}`),
    numberFlag("--time <seconds>", `the most for one state (default: ${USUAL_SECONDS})`),
  ];
  addFlags(command, own, ruleFlags("standard"), resourceFlags(), cacheFlags())
    .description("play on a Kalah Game Protocol server")
    .addHelpText("after", examples("kgp --host localhost --port 2671"))
    .action(kgp);
}
