// The server's side of the protocol, for one client in `freeplay` mode.

import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import { quoted } from "../game/errors.js";
import { whyIllegal } from "../game/move.js";
import type { Position } from "../game/position.js";
import { listen } from "../node/listen.js";
import { MAX_TIMER_MS } from "../node/machine.js";
import { type Command, makeBoard } from "./commands.js";
import { Connection } from "./connection.js";

const VERSION = [1, 0, 1];
/** How long a client has to name its mode, and to answer a ping. */
const PATIENCE_MS = 10_000;
const PASSIVE_COMMANDS = ["ping", "pong", "ok", "error"];

/** A connected client. No method of it waits longer than its time. */
export class RemoteClient {
  name: string | undefined;
  /** Why it is gone, once it is. */
  whyGone: string | undefined;
  /** Settles when it has asked to play, or is gone. */
  readonly ready: Promise<void>;

  private readonly connection: Connection;
  private request: { id: string; position: Position; pit?: number; end(): void } | undefined;
  private lastStateId = 0;
  private patience: NodeJS.Timeout | undefined;
  private onMode: (() => void) | undefined;

  constructor(socket: Socket, onNote: (note: string) => void) {
    this.connection = new Connection(socket.setNoDelay(), "client", onNote);
    this.connection.onCommand = (command) => this.take(command);
    this.ready = new Promise((resolve) => {
      this.onMode = resolve;
    });
    void this.connection.closed.then((saidGoodbye) =>
      this.leave(saidGoodbye ? "said goodbye" : "dropped the connection"),
    );
    this.connection.send("kgp", VERSION);
    this.expect("named no mode");
  }

  /** Tells the client that the next states are of one game. */
  beginGame(id: number, seconds: number): void {
    this.connection.send("set", ["game:id", `game-${id}`]);
    // The protocol counts whole seconds.
    if (seconds < 1 || !Number.isFinite(seconds)) return;
    this.connection.send("set", ["time:mode", "relative"]);
    this.connection.send("set", ["time:clock", Math.floor(seconds)]);
  }

  /** Its last legal move as South, by the time that it yields or `seconds` are up, if it sent one. */
  async askMove(position: Position, seconds: number): Promise<number | undefined> {
    const { connection } = this;
    if (this.whyGone) return undefined;
    const id = connection.send("state", [makeBoard(position)]);
    this.lastStateId = Number(id);
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((end) => {
      this.request = { id, position, end };
      timer = setTimeout(end, Math.min(1000 * seconds, MAX_TIMER_MS));
    });
    clearTimeout(timer);
    const pit = this.request?.pit;
    this.request = undefined;
    connection.send("stop", [], id);
    if (pit === undefined && !this.patience && !this.whyGone) {
      // KWARC's Python client hears no command that has no argument.
      connection.send("ping", [id]);
      this.expect("did not answer a ping");
    }
    return pit;
  }

  /** Says goodbye, if the client is still there. */
  leave(why: string): Promise<unknown> {
    this.whyGone ??= why;
    clearTimeout(this.patience);
    this.onMode?.();
    this.request?.end();
    return this.connection.hangUp();
  }

  private expect(otherwise: string): void {
    this.patience = setTimeout(() => this.leave(`${otherwise} in ${PATIENCE_MS / 1000} s`), PATIENCE_MS);
  }

  private take(command: Command): void {
    const { id, name, args } = command;
    if (name === "mode") this.setMode(command);
    else if (name === "move" || name === "yield") this.answer(command);
    else if (name === "set") this.name = args[0] === "info:name" ? args.slice(1).join(" ") : this.name;
    else if (!PASSIVE_COMMANDS.includes(name))
      this.object(id, `sent the unknown command ${quoted(name)}`, "Unknown command");
    if (this.onMode) return;
    // Any command shows that the client is alive.
    clearTimeout(this.patience);
    this.patience = undefined;
  }

  private setMode({ id, args: [mode] }: Command): void {
    if (mode !== "freeplay") {
      this.connection.send("error", ["Unsupported activity"], id);
      void this.leave(`asked for the mode ${quoted(mode ?? "")}, and only freeplay is supported`);
    } else if (this.onMode) {
      this.connection.send("ok", [], id);
      this.onMode();
      this.onMode = undefined;
    }
  }

  private answer({ id, reference, name, args: [pit = ""] }: Command): void {
    const { request } = this;
    if (Number(reference) > this.lastStateId) {
      this.object(id, `sent a ${name} for the state ${quoted(reference)}, which it was not given`, "No such state");
    }
    // A move that comes after its state's `stop` is silently ignored.
    if (!request || Number(reference ?? request.id) !== Number(request.id)) return;
    if (name === "yield") {
      request.end();
      return;
    }
    const state = { position: request.position, toMove: "south" } as const;
    const objection = /^[+-]?\d{1,9}$/.test(pit)
      ? whyIllegal(state, Number(pit), 1, "its")
      : `${quoted(pit)} is not a pit`;
    if (objection === null) request.pit = Number(pit);
    else this.object(id, `sent an illegal move on ${makeBoard(request.position)}: ${objection}`, "Illegal move");
  }

  private object(id: string | undefined, note: string, error: string): void {
    this.connection.note(note);
    this.connection.send("error", [error], id);
  }
}

/** Waits on the loopback address for a client that wants to play. Gives nothing if the signal aborts first. */
export async function awaitClient(
  port: number,
  signal: AbortSignal,
  onListening: (port: number) => void,
  onNote: (note: string) => void,
): Promise<RemoteClient | undefined> {
  const server = createServer();
  const arrivals = new Set<RemoteClient>();
  const first = new Promise<RemoteClient>((resolve) => {
    server.on("connection", async (socket) => {
      const client = new RemoteClient(socket, onNote);
      arrivals.add(client);
      await client.ready;
      // A connection that closes without naming a mode, such as a port check, is ignored.
      if (client.whyGone !== "dropped the connection") resolve(client);
    });
  });
  onListening(await listen(server, port));
  const client = signal.aborted ? undefined : await Promise.race([first, once(signal, "abort").then(() => undefined)]);
  server.close();
  for (const other of arrivals) if (other !== client) void other.leave("came too late");
  return client;
}
