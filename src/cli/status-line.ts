import type { Forecast, Progress } from "../engine/progress.js";
import { COLUMNS, warn } from "./output.js";

export const QUIET_SECONDS = 1;
/** Off a terminal, the wait between two lines doubles from `first` up to `maxGap`. */
const LOG_SECONDS = { first: 60, maxGap: 600 };
const FAR_OFF_SECONDS = 365 * 86_400;
const ERASE = "\r\x1b[K";

/** Whether standard error can show a line that is rewritten in place. */
export const hasStatusLine = process.stderr.isTTY === true && process.env.TERM !== "dumb";
let isShown = false;

export function showStatus(text: string): void {
  const width = (process.stderr.columns || COLUMNS) - 1;
  process.stderr.write(ERASE + (text.length > width ? `${text.slice(0, width - 1)}…` : text));
  isShown = true;
}

export function eraseStatus(): void {
  if (isShown) process.stderr.write(ERASE);
  isShown = false;
}

const UNITS = [
  ["min", 60],
  ["h", 3600],
  ["days", 86_400],
  ["years", 365 * 86_400],
] as const;

export function roughly(seconds: number): string {
  const [name, size] = UNITS.findLast(([, size]) => seconds >= 1.5 * size) ?? [];
  return size ? `${Math.round(seconds / size)} ${name}` : `${Math.ceil(seconds / 5) * 5} s`;
}

/** A time that was measured: "4.25 s", "2 min 5 s" or "3 h 20 min". */
export function elapsed(seconds: number, decimals = 0): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours > 0) return `${hours} h ${minutes} min`;
  return minutes > 0 ? `${minutes} min ${Math.floor(seconds % 60)} s` : `${seconds.toFixed(decimals)} s`;
}

/** "2 min to 15 min" */
export function describeForecast({ least, most }: Forecast): string {
  if (least > FAR_OFF_SECONDS) return "more than a year";
  return [...new Set([least, most].map(roughly))].join(" to ");
}

function describeStage({ stage, done, secondsLeft, forecast }: Progress<unknown>): string {
  if (forecast) return `${describeForecast(forecast)} left · ${stage}`;
  if (done === undefined) return stage;
  return `${stage}: ${Math.floor(100 * done)}%${secondsLeft ? `, about ${roughly(secondsLeft)} left of it` : ""}`;
}

/** Shows on standard error how a long search is going: on a terminal in one line that is rewritten, and elsewhere in a new line now and then. */
export class StatusLine<Answer> {
  private nextLogAt = LOG_SECONDS.first;

  /** `summarise` gives the answer so far. The line starts with `context`. */
  constructor(
    private readonly summarise: (soFar: Answer) => string,
    private readonly context?: () => string,
  ) {}

  readonly onProgress = (progress: Progress<Answer>): void => {
    const { seconds, soFar } = progress;
    if (seconds < (hasStatusLine ? QUIET_SECONDS : this.nextLogAt)) return;
    this.nextLogAt = seconds + Math.min(seconds, LOG_SECONDS.maxGap);
    const parts = [this.context?.(), elapsed(seconds), this.summarise(soFar), describeStage(progress)];
    (hasStatusLine ? showStatus : warn)(parts.filter(Boolean).join(" · "));
  };

  erase(): void {
    eraseStatus();
  }
}
