import type { Limits } from "../engine/control.js";
import type { Searches } from "../engine/engine.js";
import { DEFAULT_SECONDS } from "../engine/limits.js";
import { type GameState, pitsOf, stateInPlay } from "../game/game.js";
import { MOST_QUESTIONS, type Question, type Result, unwrap } from "./question.js";

/** A batch should take about this long: enough to hide the trip, and little enough to share out evenly. */
const BATCH_SECONDS = 0.2;
/** So that a worker never waits for its next. */
const BATCHES_A_WORKER = 2;

interface Asked {
  question: Question;
  resolve(answer: unknown): void;
  reject(error: unknown): void;
}

/** A queue's workers, or threads. */
interface Answerers {
  readonly workers: number;
  order(work: { questions: Question[] }): Promise<Result[]>;
}

/** Has whole positions answered elsewhere, many at once. Quick ones travel in batches. One left undone gives nothing. */
export class Batches implements Searches {
  private readonly waiting: Asked[] = [];
  private readonly open = new Set<Asked>();
  /** When it aborts, every open question is rejected. They all come with the same one. */
  private watched: AbortSignal | undefined;
  private batches = 0;
  private batchSize = 1;

  constructor(
    private readonly client: Answerers,
    private readonly mayUseCache: boolean,
  ) {}

  /** How many questions to have open at once. */
  get room(): number {
    return (this.mostBatches + 1) * Math.max(4, this.batchSize);
  }

  findLines: Searches["findLines"] = (state, { find, target, all, ...limits }) =>
    this.ask("findLines", state, { find, target, all }, limits);
  countTurns: Searches["countTurns"] = (state, { target, ...limits }) =>
    this.ask("countTurns", state, { target }, limits);
  analyze: Searches["analyze"] = (state, { best, outcome, depth, ...limits }) =>
    this.ask("analyze", state, { best, outcome, depth }, limits);
  review: Searches["review"] = (game, { depth, ...limits }) =>
    this.ask("review", { ...stateInPlay(game, 0), moves: pitsOf(game) }, { depth }, limits);

  /** Lets go of the signal, which may outlive these batches. */
  close(): void {
    this.watched?.removeEventListener("abort", this.giveUp);
  }

  private readonly giveUp = (): void => {
    for (const { reject } of this.open) reject(this.watched?.reason);
  };

  private get mostBatches(): number {
    return BATCHES_A_WORKER * Math.max(1, this.client.workers);
  }

  private ask<Answer>(
    call: Question["call"],
    game: GameState & { moves?: number[] },
    query: Question["query"],
    { time = query.depth === undefined ? DEFAULT_SECONDS : Number.POSITIVE_INFINITY, signal }: Limits<Answer>,
  ): Promise<Answer> {
    const question = {
      call,
      game,
      query,
      time: Number.isFinite(time) ? time : null,
      mayUseCache: this.mayUseCache,
    };
    const { open } = this;
    signal?.throwIfAborted();
    if (signal && !this.watched) {
      this.watched = signal;
      signal.addEventListener("abort", this.giveUp);
    }
    return new Promise((resolve, reject) => {
      const asked = { question, resolve: resolve as Asked["resolve"], reject };
      open.add(asked);
      this.waiting.push(asked);
      // Later, so that the lines that have already been read join the batch.
      if (this.waiting.length === 1) setImmediate(() => this.dispatch());
    });
  }

  private dispatch(): void {
    while (this.waiting.length > 0 && this.batches < this.mostBatches) {
      this.batches++;
      void this.send(this.waiting.splice(0, this.batchSize)).finally(() => {
        this.batches--;
        this.dispatch();
      });
    }
  }

  private async send(batch: Asked[]): Promise<void> {
    const order = this.client.order({ questions: batch.map(({ question }) => question) });
    const results = await order.catch((error): Result[] => {
      for (const { reject } of batch) reject(error);
      return [];
    });
    let seconds = 0;
    for (const [index, { resolve, reject }] of batch.entries()) {
      try {
        const answer = unwrap(results[index]) as { stats: { seconds: number } } | undefined;
        seconds += answer?.stats.seconds ?? 0;
        resolve(answer);
      } catch (error) {
        reject(error);
      }
    }
    for (const asked of batch) this.open.delete(asked);
    const fitting = Math.floor((BATCH_SECONDS * batch.length) / seconds);
    this.batchSize = Math.max(1, Math.min(MOST_QUESTIONS, 2 * this.batchSize, fitting));
  }
}
