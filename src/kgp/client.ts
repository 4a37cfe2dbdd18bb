// A protocol client in `freeplay` mode.

import { connect } from "node:net";
import type { Duplex } from "node:stream";
import { InputError, quoted } from "../game/errors.js";
import { legalPits, type Position } from "../game/position.js";
import { reasonOf } from "../node/system-errors.js";
import { type Command, parseBoard } from "./commands.js";
import { Connection } from "./connection.js";

const GREETING_MS = 10_000;
/** When several states wait for the solver, each first gets this long. Each further turn doubles its total time. */
const FIRST_SHARE_SECONDS = 0.05;
/** The share of the server's clock to spend on one move, if the clock is for the whole game and if it is for this move. */
const CLOCK_SHARES: Record<string, number | undefined> = { absolute: 1 / 20, relative: 0.9 };
/** go-kgp sends a state before it has noted it, and refuses a move that comes in between. */
const RESEND = { reason: /No state/i, afterMs: 20, times: 5, remembered: 256 };
const MAX_MESSAGE_BYTES = 2 ** 20;
const PASSIVE_COMMANDS = ["ping", "pong", "ok", "error"];

/** Chooses South's moves. It throws an `InputError` for a board past its limits. */
export interface Player {
  /** A move without any search. */
  instantMove(position: Position): number;
  /** Tells each better move that it finds. Returns whether more time would change nothing. */
  think(position: Position, seconds: number, signal: AbortSignal, onMove: (pit: number) => void): Promise<boolean>;
}

export interface ClientSettings {
  server: URL | { host: string; port: number };
  name: string;
  token?: string;
  /** The most for one state. */
  time: number;
  signal: AbortSignal;
  onNote(note: string): void;
}

/** A state that the server is waiting on. */
interface Request {
  id: string | undefined;
  position: Position;
  pit: number;
  seconds: number;
  secondsLeft: number;
  resends: number;
  hasYielded?: boolean;
}

class Client {
  states = 0;
  isGreeted = false;
  failure: unknown;
  /** Settles when there is nothing to think about. */
  thinking: Promise<void> | undefined;

  private readonly requests = new Set<Request>();
  /** The latest moves and yields, by their ids. */
  private readonly sent = new Map<string | undefined, Request>();
  private readonly options = new Map<string, string>();
  /** Stops the running search whenever the requests change. */
  private interruption = new AbortController();

  constructor(
    private readonly connection: Connection,
    private readonly player: Player,
    private readonly settings: ClientSettings,
  ) {}

  take(command: Command): void {
    const { name, args, reference } = command;
    if (name === "kgp") this.greet(command);
    else if (name === "state") this.begin(command);
    else if (name === "stop") this.drop(({ id }) => reference === undefined || id === reference);
    else if (name === "set") this.remember(args);
    else if (PASSIVE_COMMANDS.includes(name)) return;
    else if (this.isGreeted) this.connection.note(`sent the unknown command ${quoted(name)}; it is ignored`);
    else
      this.fail(
        new Error(
          `the server does not speak the Kalah Game Protocol: it began with ${quoted([name, ...args].join(" "))}`,
        ),
      );
  }

  drop(isDropped: (request: Request) => boolean): void {
    const dropped = [...this.requests].filter(isDropped);
    for (const request of dropped) this.requests.delete(request);
    if (dropped.length > 0) this.interruption.abort();
  }

  /** Says again what the server refused because it came too soon. */
  resend({ reference, args }: Command): boolean {
    const request = this.sent.get(reference);
    if (!request || !RESEND.reason.test(args.join(" ")) || ++request.resends > RESEND.times) return false;
    setTimeout(() => this.tell(request), RESEND.afterMs * request.resends).unref();
    return true;
  }

  fail(error: unknown): void {
    this.failure ??= error;
    void this.connection.hangUp();
  }

  private remember([option = "", value = ""]: string[]): void {
    if (option === "time:mode" || option === "time:clock") this.options.set(option, value);
  }

  private greet({ id, args }: Command): void {
    const { connection, settings } = this;
    if (args[0] !== "1") {
      connection.send("error", ["only version 1 is supported"], id);
      this.fail(
        new Error(
          `the server speaks version ${quoted(args.join("."))} of the protocol, and only version 1 is supported`,
        ),
      );
    } else if (!this.isGreeted) {
      this.isGreeted = true;
      connection.send("set", ["info:name", settings.name]);
      if (settings.token) connection.send("set", ["auth:token", settings.token]);
      connection.send("mode", ["freeplay"]);
    }
  }

  private begin({ id, args: [board = ""] }: Command): void {
    const { connection, options } = this;
    const position = parseBoard(board);
    const [legal] = position ? legalPits({ position, toMove: "south" }) : [];
    if (!position || legal === undefined) {
      const fault = position ? "has no move for South" : "is not a board";
      connection.note(`sent the state ${quoted(board)}, which ${fault}`);
      connection.send("error", [`the state ${fault}`], id);
      return;
    }
    this.states++;
    const clock = Number(options.get("time:clock")) * (CLOCK_SHARES[options.get("time:mode") ?? ""] ?? Number.NaN);
    const secondsLeft = Math.min(this.settings.time, clock >= 0 ? clock : Number.POSITIVE_INFINITY);
    const request = { id, position, pit: 0, seconds: 0, secondsLeft, resends: 0 };
    try {
      this.propose(request, this.player.instantMove(position));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      connection.note(`sent a state that cannot be searched, and gets any legal move: ${error.message}`);
      this.propose(request, legal);
      request.secondsLeft = 0;
    }
    this.requests.add(request);
    this.interruption.abort();
    this.thinking ??= this.thinkInTurn()
      .catch((error) => this.fail(error))
      .finally(() => {
        this.thinking = undefined;
      });
  }

  private propose(request: Request, pit: number): void {
    if (pit === request.pit) return;
    request.pit = pit;
    this.tell(request);
  }

  /** Sends the move again with a yield, in case the server dropped it the first time. */
  private tell(request: Request): void {
    const { connection, sent } = this;
    sent.set(connection.send("move", [request.pit], request.id), request);
    if (request.hasYielded) sent.set(connection.send("yield", [], request.id), request);
    for (const oldest of sent.keys()) if (sent.size > RESEND.remembered) sent.delete(oldest);
  }

  private async thinkInTurn(): Promise<void> {
    const { requests } = this;
    while (requests.size > 0) {
      const request = [...requests].reduce((least, other) => (other.seconds < least.seconds ? other : least));
      const share = requests.size > 1 ? Math.max(FIRST_SHARE_SECONDS, request.seconds) : Number.POSITIVE_INFINITY;
      const started = performance.now();
      const isSettled =
        request.secondsLeft <= 0 || (await this.thinkAbout(request, Math.min(share, request.secondsLeft)));
      const seconds = (performance.now() - started) / 1000;
      request.seconds += seconds;
      for (const open of requests) open.secondsLeft -= seconds;
      if (isSettled && requests.delete(request)) this.tell(Object.assign(request, { hasYielded: true }));
    }
  }

  private async thinkAbout(request: Request, seconds: number): Promise<boolean> {
    this.interruption = new AbortController();
    const onMove = (pit: number): void => {
      if (this.requests.has(request)) this.propose(request, pit);
    };
    try {
      return await this.player.think(request.position, seconds, this.interruption.signal, onMove);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.connection.note(`sent a state that cannot be searched: ${error.message}`);
      return true;
    }
  }
}

/** A stream of whole messages, which are sent as text. */
async function openWebSocket(url: URL): Promise<Duplex> {
  const { WebSocket, createWebSocketStream } = await import("ws");
  const socket = new WebSocket(url, { maxPayload: MAX_MESSAGE_BYTES });
  return createWebSocketStream(socket, { readableObjectMode: true, decodeStrings: false });
}

/** Answers a server's states until it says goodbye or the signal aborts, and returns how many. Any other end throws. */
export async function playOnServer(player: Player, settings: ClientSettings): Promise<number> {
  const { server, signal, onNote } = settings;
  const address = server instanceof URL ? `${server.origin}${server.pathname}` : `${server.host}:${server.port}`;
  const socket = server instanceof URL ? await openWebSocket(server) : connect(server).setNoDelay();
  const connection = new Connection(socket, "server", onNote);
  const client = new Client(connection, player, settings);
  connection.onCommand = (command) => client.take(command);
  const timer = setTimeout(() => {
    if (!client.isGreeted) client.fail(new Error(`no greeting came from ${address} in ${GREETING_MS / 1000} s`));
  }, GREETING_MS);
  connection.mends = (error) => client.resend(error);
  socket.on("error", (error) => {
    if (!client.isGreeted) client.failure ??= new Error(`cannot connect to ${address}: ${reasonOf(error)}`);
  });
  signal.addEventListener("abort", () => connection.hangUp(), { once: true });

  const saidGoodbye = await connection.closed;
  clearTimeout(timer);
  client.drop(() => true);
  await client.thinking;
  if (signal.aborted) return client.states;
  if (client.failure) throw client.failure;
  if (!client.isGreeted)
    throw new Error(`${address} closed the connection without a greeting in the Kalah Game Protocol`);
  if (!saidGoodbye) throw new Error("the server dropped the connection without a goodbye");
  return client.states;
}
