import type { Progress } from "../engine/progress.js";
import { COLUMNS } from "./output.js";

export const QUIET_SECONDS = 1;
const ERASE = "\r\x1b[K";

/** Whether standard error can show a line that is rewritten in place. */
export const hasStatusLine = process.stderr.isTTY === true && process.env.TERM !== "dumb";
let isShown = false;

export function showStatus(text: string): void {
  process.stderr.write(ERASE + text.slice(0, (process.stderr.columns || COLUMNS) - 1));
  isShown = true;
}

export function eraseStatus(): void {
  if (isShown) process.stderr.write(ERASE);
  isShown = false;
}

export function roughly(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds / 5) * 5} s`;
  return seconds < 90 * 60 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

/** One line on standard error that shows how a long search is going. It appears only on a terminal. */
export class StatusLine<Answer> {
  /** `context` goes in front. */
  constructor(
    private readonly summarise: (soFar: Answer) => string,
    private readonly context?: () => string,
  ) {}

  get onProgress(): ((progress: Progress<Answer>) => void) | undefined {
    if (!hasStatusLine) return undefined;
    return ({ seconds, stage, done, secondsLeft, soFar }) => {
      if (seconds < QUIET_SECONDS) return;
      const share =
        done === undefined
          ? ""
          : `${Math.floor(100 * done)}%${secondsLeft ? `, about ${roughly(secondsLeft)} left` : ""}`;
      showStatus(
        [this.context?.(), `${seconds.toFixed(0)} s`, this.summarise(soFar), share, stage].filter(Boolean).join(" · "),
      );
    };
  }

  erase(): void {
    eraseStatus();
  }
}
