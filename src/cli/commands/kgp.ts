import { type Command, Option } from "commander";
import { checkTime } from "../../engine/limits.js";
import { InputError, quoted, wholeNumber } from "../../game/errors.js";
import { type GameState, makeGame, stateInPlay } from "../../game/game.js";
import type { Position } from "../../game/position.js";
import { makeRules } from "../../game/rules.js";
import type { ClientSettings, Player } from "../../kgp/client.js";
import { USUAL_PORT } from "../../kgp/commands.js";
import { beginnersChoice } from "../../opponent/choose-move.js";
import { playForWin } from "../../opponent/play-for-win.js";
import { openEngine } from "../../solvers/engines.js";
import { counted } from "../../text/narration.js";
import { EXIT, interruptibly } from "../exit.js";
import {
  addFlags,
  cacheFlags,
  examples,
  type Flags,
  MAX_PORT,
  numberFlag,
  resourceFlags,
  ruleFlags,
} from "../flags.js";
import { PROGRAM, print, warn } from "../output.js";

const USUAL_SECONDS = 5;
const TOKEN_VARIABLE = "KGP_TOKEN";

interface KgpFlags extends Flags {
  url?: string;
  host?: string;
  port?: number;
  name?: string;
  unencryptedToken?: boolean;
}

function serverOf({ url, host = "", port = USUAL_PORT }: KgpFlags): ClientSettings["server"] {
  if (url === undefined && host.trim() !== "" && !host.includes("/"))
    return { host, port: wholeNumber("port", port, 1, MAX_PORT) };
  if (url !== undefined && /^wss?:\/\/[^#]*$/i.test(url) && URL.canParse(url)) return new URL(url);
  throw new InputError("option", "give the server as --host NAME for plain TCP, or as --url ws://… or wss://…");
}

/** The token, which leaves this machine only encrypted unless the user says otherwise. */
function tokenFor(server: ClientSettings["server"], { unencryptedToken }: KgpFlags): string | undefined {
  const token = process.env[TOKEN_VARIABLE];
  const host = server instanceof URL ? server.hostname : server.host;
  const isLoopback = /^(localhost|\[?::1\]?|127(\.(25[0-5]|2[0-4]\d|1?\d?\d)){3})$/i.test(host);
  if (!token || isLoopback || unencryptedToken || (server instanceof URL && server.protocol === "wss:")) return token;
  const fix = "use --url wss://…, or add --unencrypted-token";
  throw new InputError("option", `${TOKEN_VARIABLE} would be sent to ${quoted(host)} unencrypted; ${fix}`);
}

async function kgp(flags: KgpFlags): Promise<void> {
  const { name = PROGRAM } = flags;
  const server = serverOf(flags);
  const token = tokenFor(server, flags);
  const time = checkTime(flags.time ?? USUAL_SECONDS);
  const rules = makeRules([flags], "standard");
  const solver = await openEngine({ ...flags, onNote: warn });
  const puzzleAt = (position: Position): GameState => stateInPlay(makeGame({ rules, position }, "standard"));
  const player: Player = {
    instantMove: (position) => Number(beginnersChoice(puzzleAt(position), () => 1).pit),
    think: (position, ...rest) => playForWin(solver, puzzleAt(position), ...rest),
  };
  const { playOnServer } = await import("../../kgp/client.js");
  await interruptibly(async (signal) => {
    const settings = { server, name, token, time, signal, onNote: warn };
    const states = await playOnServer(player, settings).finally(() => solver.close());
    print(`Answered ${counted(states, "state")}.`);
    return EXIT.proven;
  });
}

export function defineKgp(command: Command): void {
  const own = [
    new Option("--url <url>", "the server, over WebSocket: ws://… or wss://…").conflicts(["host", "port"]),
    new Option("--host <name>", "the server, over plain TCP"),
    numberFlag("--port <n>", `its TCP port (default: ${USUAL_PORT})`),
    new Option("--name <text>", `the name to play under; a token is read from ${TOKEN_VARIABLE}`),
    new Option("--unencrypted-token", "send the token to another machine even without wss://"),
    numberFlag("--time <seconds>", `the most for one state (default: ${USUAL_SECONDS})`),
  ];
  addFlags(command, own, ruleFlags("standard"), resourceFlags(), cacheFlags())
    .description("play on a Kalah Game Protocol server")
    .addHelpText("after", examples("kgp --host localhost --port 2671"))
    .action(kgp);
}
