const REPORT_EVERY_MS = 100;
/** Until a search or a stage has run this long, its pace says too little. */
export const MIN_FORECAST_MS = 3000;

/** The seconds that it should still take to prove all that was asked. */
export interface Forecast {
  least: number;
  most: number;
}

/** How far the work has got: the whole question if there is a `forecast`, and otherwise a long stage of it. */
export interface TimeLeft {
  /** Roughly how much is done, from 0 to 1. */
  done?: number;
  /** Roughly how long the rest will take. */
  secondsLeft?: number;
  forecast?: Forecast;
}

export interface Progress<Answer> extends TimeLeft {
  seconds: number;
  /** What is being done, in a few words. */
  stage: string;
  /** The answer as it would be given now. */
  soFar: Answer;
}

type Standing = TimeLeft & { stage: string };

/** Tells a listener, about ten times a second, what is being done. */
export class ProgressReporter {
  /** Set by whoever is working. */
  stage: () => string = () => "searching";
  listener: ((standing: Standing) => void) | undefined;

  private lastReport = performance.now();
  private long: { stage: string; done: number; since: number; doneThen: number } | undefined;

  /** Says how far a long stage has got. Until `endLong`, it is reported in place of the short ones within it. */
  setLong(stage: string, done: number): void {
    const isSame = this.long?.stage === stage && done >= this.long.doneThen;
    this.long = { ...(isSame && this.long ? this.long : { stage, since: performance.now(), doneThen: done }), done };
  }

  endLong(): void {
    this.long = undefined;
  }

  reportIfDue(): void {
    if (performance.now() - this.lastReport < REPORT_EVERY_MS) return;
    this.lastReport = performance.now();
    this.listener?.(this.standing());
  }

  private standing(): Standing {
    if (!this.long) return { stage: this.stage() };
    const { stage, done, since, doneThen } = this.long;
    const ms = performance.now() - since;
    if (ms < MIN_FORECAST_MS || done <= doneThen) return { stage, done };
    return { stage, done, secondsLeft: ((ms / 1000) * (1 - done)) / (done - doneThen) };
  }
}
