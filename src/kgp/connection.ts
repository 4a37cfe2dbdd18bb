import type { Duplex } from "node:stream";
import { quoted } from "../game/errors.js";
import { type Command, MAX_LINE_LENGTH, makeCommand, parseCommand } from "./commands.js";

const MAX_NOTES = 20;
/** A peer that reads nothing is hung up on once this much is waiting for it. */
const MAX_UNREAD_BYTES = 2 ** 20;
const GOODBYE_MS = 1000;

/** One end of a protocol connection. It answers `ping`, and skips with a note any line that is no command. */
export class Connection {
  onCommand: (command: Command) => void = () => {};
  /** Whether it has dealt with an `error`, so that the user need not hear of it. */
  mends: (error: Command) => boolean = () => false;
  /** Settles when the connection is over, with whether the other end said goodbye. */
  readonly closed: Promise<boolean>;
  isOpen = true;

  /** The line so far, or `undefined` in one that is too long. */
  private partial: string | undefined = "";
  private notes = 0;
  private saidGoodbye = false;

  /** By custom a server's ids are even and a client's odd. */
  constructor(
    private readonly socket: Duplex,
    private readonly peer: "server" | "client",
    private readonly onNote: (note: string) => void,
    private nextId = peer === "server" ? 1 : 2,
  ) {
    // Over WebSocket the end of a message ends a line too.
    if (socket.readableObjectMode) socket.on("data", (message) => this.read(`${message}\n`));
    else socket.setEncoding("utf8").on("data", (text: string) => this.read(text));
    socket.on("end", () => socket.end());
    // A socket error is reported by the `close` event that follows it.
    socket.on("error", () => {});
    this.closed = new Promise((resolve) => {
      socket.on("close", () => {
        if (this.isOpen) this.read("\n");
        this.isOpen = false;
        resolve(this.saidGoodbye);
      });
    });
  }

  /** Returns the command's id. */
  send(name: string, args: readonly (string | number)[] = [], reference?: string): string {
    const id = String(this.nextId);
    this.nextId += 2;
    if (this.socket.writable) this.socket.write(makeCommand({ id, reference, name, args: args.map(String) }));
    if (this.socket.writableLength > MAX_UNREAD_BYTES) this.socket.destroy();
    return id;
  }

  /** Tells the user of something that the other end did. A flood of them is cut short. */
  note(what: string): void {
    if (++this.notes <= MAX_NOTES) this.onNote(`the ${this.peer} ${what}`);
    if (this.notes === MAX_NOTES) this.onNote(`no more is said of the ${this.peer}'s faults`);
  }

  hangUp(): Promise<boolean> {
    if (this.isOpen) this.send("goodbye");
    this.isOpen = false;
    this.socket.end();
    const timer = setTimeout(() => this.socket.destroy(), GOODBYE_MS);
    return this.closed.finally(() => clearTimeout(timer));
  }

  private read(text: string): void {
    for (const [index, piece] of text.split("\n").entries()) {
      if (index > 0 && this.partial?.trim() && this.isOpen) this.take(this.partial);
      if (index > 0) this.partial = "";
      if (this.partial === undefined) continue;
      this.partial += piece;
      if (this.partial.length <= MAX_LINE_LENGTH) continue;
      this.partial = undefined;
      this.note(
        `sent a line that is too long, over the protocol's limit of ${MAX_LINE_LENGTH} characters; it is ignored`,
      );
    }
  }

  private take(line: string): void {
    const command = parseCommand(line);
    if (!command) {
      this.note(`sent ${quoted(line.trim())}, which is not a command; it is ignored`);
    } else if (command.name === "goodbye") {
      this.saidGoodbye = true;
      void this.hangUp();
    } else {
      if (command.name === "ping") this.send("pong", [], command.id);
      if (command.name === "error" && !this.mends(command))
        this.note(`reports an error: ${quoted(command.args.join(" "), 200)}`);
      this.onCommand(command);
    }
  }
}
