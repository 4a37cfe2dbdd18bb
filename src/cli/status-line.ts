import type { Progress } from "../engine/progress.js";
import { COLUMNS } from "./output.js";

const QUIET_SECONDS = 1;
const ERASE = "\r\x1b[K";

function roughly(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds / 5) * 5} s`;
  return seconds < 90 * 60 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

/** One line on standard error that shows how long work is going. It appears only on a terminal. */
export class StatusLine<Answer> {
  private isShown = false;

  constructor(private readonly summarise: (soFar: Answer) => string) {}

  get onProgress(): ((progress: Progress<Answer>) => void) | undefined {
    if (!process.stderr.isTTY || process.env.TERM === "dumb") return undefined;
    return ({ seconds, stage, done, secondsLeft, soFar }) => {
      if (seconds < QUIET_SECONDS) return;
      const share =
        done === undefined
          ? ""
          : `${Math.floor(100 * done)}%${secondsLeft ? `, about ${roughly(secondsLeft)} left` : ""}`;
      const text = [`${seconds.toFixed(0)} s`, this.summarise(soFar), share, stage].filter(Boolean).join(" · ");
      process.stderr.write(ERASE + text.slice(0, (process.stderr.columns || COLUMNS) - 1));
      this.isShown = true;
    };
  }

  erase(): void {
    if (this.isShown) process.stderr.write(ERASE);
    this.isShown = false;
  }
}
