import { createInterface, type Interface } from "node:readline";
import { printable } from "../../game/errors.js";
import { print } from "../output.js";

const LONGEST_ECHO = 40;

/** Asks for lines, on a terminal or through a pipe. Lines typed ahead are kept. */
export class Prompt {
  private readonly isTerminal = process.stdin.isTTY === true && process.stdout.isTTY === true;
  private readonly reader: Interface;
  private readonly lines: AsyncIterator<string>;

  constructor(private readonly signal: AbortSignal) {
    const output = this.isTerminal ? process.stdout : undefined;
    this.reader = createInterface({ input: process.stdin, output, terminal: this.isTerminal, prompt: "", signal });
    // On a terminal, readline takes Ctrl-C as a key.
    this.reader.on("SIGINT", () => process.emit("SIGINT"));
    this.lines = this.reader[Symbol.asyncIterator]();
  }

  /** The next line, trimmed and in lower case, or `null` after the end of input or Ctrl-C. */
  async ask(question: string): Promise<string | null> {
    if (this.signal.aborted) return null;
    if (this.isTerminal && process.stdin.readable && !process.stdin.isPaused()) {
      this.reader.setPrompt(question);
      this.reader.prompt(true);
    } else {
      process.stdout.write(question);
    }
    const { done, value } = await this.lines.next();
    if (done || this.signal.aborted) {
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
}
