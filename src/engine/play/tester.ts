import { type Player, type Position, seedsInPits, sum } from "../../game/position.js";
import type { Clock } from "../clock.js";
import type { Machine } from "../machine.js";
import type { BoundTable } from "./bound-table.js";

/** Is what the player to move will still gain at least `beta`, looking `depth` ahead? */
export interface Test {
  position: Position;
  toMove: Player;
  beta: number;
  depth: number;
}

/** `bound` is a lower bound if it reaches `beta`, and then `pit` is a move that achieves it; else an upper bound. */
export interface Verdict {
  bound: number;
  pit: number;
}

export interface TableReach {
  seeds: number;
  numberedSeeds: number;
}

/** Runs the kernel's tests, one at a time on all threads. A test that is stopped goes on when it is run again. */
export class Tester {
  /** Set once a test has met a line longer than the searchers can hold. */
  isOverwhelmed = false;

  private readonly question: number;
  private readonly searchers: number[];
  private pending: string | undefined;
  private active: number[] = [];
  private earlierNodes = 0;
  private forgottenNodes = 0;

  constructor(
    private readonly machine: Machine,
    private readonly bounds: BoundTable,
    private readonly searcherBytes: number,
  ) {
    this.question = machine.allocate(machine.kernel.QUESTION_BYTES);
    this.searchers = Array.from({ length: machine.threads }, () => machine.allocate(searcherBytes));
    machine.touch(this.question, machine.kernel.QUESTION_BYTES + searcherBytes * machine.threads);
  }

  /** All that this tester has searched. */
  get nodes(): number {
    return this.earlierNodes + sum(this.active.map((searcher) => this.machine.doubles(searcher, 1)[0] ?? 0));
  }

  /** Runs the test until it has a verdict, the time is up or `nodes` reaches `stopAt`. */
  async run(test: Test, table: TableReach, clock: Clock, stopAt: number, alone = false): Promise<Verdict | undefined> {
    const { kernel } = this.machine;
    await this.bounds.fit(this.nodes - this.forgottenNodes, clock);
    kernel.setTables(this.question, table.seeds, table.numberedSeeds, this.bounds.start, this.bounds.buckets);
    const name = JSON.stringify([test.position, test.toMove, test.beta, test.depth, alone]);
    if (name !== this.pending) this.begin(test, alone);
    this.pending = name;
    // Most tests end within a slice, sooner than a helper could be told of them.
    const [first = 0] = this.active;
    const isAnswered =
      (await this.machine.run("search", [first], clock, () => true)) ||
      (!clock.expired && (await this.machine.run("search", this.active, clock, () => this.nodes >= stopAt)));
    if (!isAnswered) return undefined;
    this.pending = undefined;
    const bound = kernel.answeredBound(this.question);
    this.isOverwhelmed = bound === kernel.TOO_DEEP;
    return this.isOverwhelmed ? undefined : { bound, pit: kernel.answeredPit(this.question) + 1 };
  }

  /** Empties the transposition table. */
  forget(): void {
    this.abandon();
    this.bounds.empty();
    this.forgottenNodes = this.nodes;
  }

  /** Drops the pending test, so that the next starts afresh. */
  abandon(): void {
    this.pending = undefined;
    this.isOverwhelmed = false;
  }

  /** The move that an estimate last found good here. Call it only on a tester of estimates, between its runs. */
  hintAt(position: Position, toMove: Player): number {
    const { kernel } = this.machine;
    this.abandon();
    this.machine.writeBoard(kernel.EXCHANGE, position, toMove);
    return kernel.hintedPit(this.question, kernel.EXCHANGE, seedsInPits(position)) + 1;
  }

  private begin({ position, toMove, beta, depth }: Test, alone: boolean): void {
    const { kernel } = this.machine;
    this.earlierNodes = this.nodes;
    this.active = alone ? this.searchers.slice(0, 1) : this.searchers;
    this.machine.writeBoard(kernel.EXCHANGE, position, toMove);
    kernel.ask(this.question, kernel.EXCHANGE, seedsInPits(position), beta, depth, this.active.length > 1);
    for (const searcher of this.active) kernel.beginSearcher(searcher, this.searcherBytes, this.question);
  }
}
