import { createInterface, type Interface } from "node:readline";
import { printable } from "../../game/errors.js";
import { print, write } from "../output.js";

const LONGEST_ECHO = 40;
/** Reading pauses at this many lines typed ahead, as a pipe may never end. */
const MAX_WAITING = 1024;

/** Asks for lines, on a terminal or through a pipe. Lines typed ahead are kept. */
export class Prompt {
  private readonly isTerminal = process.stdin.isTTY === true && process.stdout.isTTY === true;
  private readonly reader: Interface;
  // Not readline's own iterator: on Node 24.10 it throws if the input ends while many lines are waiting.
  private readonly waiting: string[] = [];
  private isClosed = false;
  private wake?: () => void;

  constructor(private readonly signal: AbortSignal) {
    const output = this.isTerminal ? process.stdout : undefined;
    this.reader = createInterface({ input: process.stdin, output, terminal: this.isTerminal, prompt: "", signal });
    // On a terminal, readline takes Ctrl-C as a key.
    this.reader.on("SIGINT", () => process.emit("SIGINT"));
    this.reader.on("line", (line) => {
      if (this.waiting.push(line) >= MAX_WAITING && !this.isClosed) this.reader.pause();
      this.wake?.();
    });
    // Input that cannot be read any further has ended.
    this.reader.on("error", () => this.close());
    this.reader.on("close", () => {
      this.isClosed = true;
      this.wake?.();
    });
  }

  /** The next line, trimmed and in lower case, or `null` after the end of input or Ctrl-C. */
  async ask(question: string): Promise<string | null> {
    if (this.signal.aborted) return null;
    if (this.isTerminal && !this.isClosed) {
      this.reader.setPrompt(question);
      this.reader.prompt(true);
    } else {
      write(question);
    }
    const value = await this.nextLine();
    if (value === undefined || this.signal.aborted) {
      print();
      return null;
    }
    // A terminal has shown what was typed; a transcript would not.
    if (!process.stdin.isTTY) print(printable(value).slice(0, LONGEST_ECHO));
    return value.trim().toLowerCase();
  }

  close(): void {
    this.reader.close();
  }

  private async nextLine(): Promise<string | undefined> {
    if (this.waiting.length === 0 && !this.isClosed) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        this.reader.resume();
      });
    }
    return this.waiting.shift();
  }
}
