// A program that plays through its standard input and output: it gets a position on a line, and answers with a pit.

import { type ChildProcessByStdio, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { quoted } from "../../game/errors.js";
import { whyIllegal } from "../../game/move.js";
import { formatPosition } from "../../game/notation.js";
import type { Position } from "../../game/position.js";
import { MAX_TIMER_MS } from "../../node/machine.js";
import { EXIT } from "../exit.js";
import type { Contestant } from "./games.js";

/** No more than this of its output is kept. */
const MAX_REPLY_LENGTH = 1000;
/** The time that it has to end by itself, once its input is closed. */
const GOODBYE_MS = 1000;
const IS_WINDOWS = process.platform === "win32";

export class Program implements Contestant {
  whyGone: string | undefined;

  private readonly child: ChildProcessByStdio<Writable, Readable, null>;
  /** Its output that has not been taken as a reply. */
  private unread = "";
  /** How it ended, once it has. */
  private ending: string | undefined;
  private isKilled = false;
  private wake: (() => void) | undefined;

  /** `name` is the command, which is run through the shell. */
  constructor(readonly name: string) {
    // Its own process group lets the shell and all that it starts be ended together.
    this.child = spawn(name, { shell: true, detached: !IS_WINDOWS, stdio: ["pipe", "pipe", "inherit"] });
    this.child.stdout.setEncoding("utf8").on("data", (text: string) => {
      this.unread = (this.unread + text).slice(0, MAX_REPLY_LENGTH);
      if (this.hasReply) this.wake?.();
    });
    // A write fails only if it has exited, which is reported below.
    this.child.stdin.on("error", () => {});
    this.child.on("error", ({ message }) => this.end(`could not be started (${message})`));
    this.child.on("close", (status, signal) =>
      this.end(signal ? `was ended by ${signal}` : `exited with status ${status}`),
    );
    // A process that it started could keep its output open, and so hide that it has gone.
    this.child.on("exit", () => this.kill());
    process.once("exit", () => this.kill());
    // A closed terminal no longer signals it, as it is in another group.
    process.once("SIGHUP", () => process.exit(EXIT.failure));
  }

  /** Its move as South. Any fault ends its part in the match. */
  async askMove(position: Position, seconds: number): Promise<number | undefined> {
    const [question, unasked] = [formatPosition(position), this.unread.trim()];
    this.unread = "";
    if (!unasked && !this.ending && !this.whyGone) {
      this.child.stdin.write(`${question}\n`);
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        timer = setTimeout(resolve, Math.min(1000 * seconds, MAX_TIMER_MS));
      });
      clearTimeout(timer);
    }
    const { hasReply } = this;
    const [line = "", ...rest] = this.unread.split("\n");
    this.unread = rest.join("\n");
    const reply = line.trim();
    const objection = /^-?\d{1,9}$/.test(reply)
      ? whyIllegal({ position, toMove: "south" }, Number(reply), 1, "its")
      : "a reply is one whole number, and any other output belongs on standard error";
    if (hasReply && objection === null) return Number(reply);
    if (unasked)
      this.whyGone ??= `wrote ${quoted(unasked)} before it was given ${question}; write one line for each position`;
    else if (hasReply)
      this.whyGone ??= `answered ${quoted(reply)} to ${question}, whose pits count from 1: ${objection}`;
    else if (this.ending) this.whyGone ??= `${this.ending} without answering ${question}`;
    else this.whyGone ??= `did not answer ${question} in ${seconds} s; flush each reply, or allow more with --time`;
    return undefined;
  }

  async leave(why: string): Promise<void> {
    this.whyGone ??= why;
    this.wake?.();
    this.child.stdin.end();
    if (!this.ending) await Promise.race([once(this.child, "close"), sleep(GOODBYE_MS, 0, { ref: false })]);
    this.kill();
    this.child.stdout.destroy();
  }

  private get hasReply(): boolean {
    return this.unread.includes("\n") || this.unread.length === MAX_REPLY_LENGTH;
  }

  private end(how: string): void {
    this.ending ??= how;
    this.wake?.();
  }

  private kill(): void {
    const { pid } = this.child;
    if (pid === undefined || this.isKilled) return;
    this.isKilled = true;
    try {
      if (!IS_WINDOWS) process.kill(-pid, "SIGKILL");
      else if (!this.ending) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
    } catch {
      // Nothing of it was left.
    }
  }
}
