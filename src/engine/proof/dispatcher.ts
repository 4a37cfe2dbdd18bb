import type { Control } from "../control.js";
import type { Outlook } from "../search/executor.js";
import type { Executor, Job, Report } from "./job.js";
import type { Journal } from "./journal.js";

/** A walk takes about this share of the work so far, within limits: seconds of a short search, and a minute of a long one. */
const SHARE_OF_WORK = 1 / 40;
const MOST_GROWTH = 24;
/** Workers wait for each other at the end of each pass, so their walks are shorter. */
const REMOTE_SHRINK = 4;
/** A walk covers this many nodes in the time of one of the two-player search's. */
const WALK_PACE = 5;
/** The coordinator chooses moves better than the kernel does, so probes stay short however long the proof is. */
const TEST_SHRINK = 3;
/** With more workers than this, probes grow so that the coordinator keeps up. */
const EASY_SLOTS = 8;

/** One search's dealings with its runner and its journal. */
export class Dispatcher {
  /** The jobs that have reported. */
  jobs = 0;

  private readonly nodesBefore: number;

  constructor(
    private readonly runner: Executor,
    readonly journal: Journal,
    private readonly jobNodes: number,
  ) {
    this.nodesBefore = runner.nodes;
  }

  get nodes(): number {
    return this.runner.nodes - this.nodesBefore;
  }

  get slots(): number {
    return this.runner.slots;
  }

  get isRemote(): boolean {
    return this.runner.isRemote;
  }

  /** The nodes that the next probe may take. */
  get testBudget(): number {
    return Math.ceil((this.jobNodes / TEST_SHRINK) * Math.max(1, this.slots / EASY_SLOTS));
  }

  /** The nodes that the next walk may take. */
  get walkBudget(): number {
    const usual = this.jobNodes * WALK_PACE;
    const share = (SHARE_OF_WORK * this.journal.nodes) / this.slots;
    return Math.ceil(Math.min(MOST_GROWTH * usual, Math.max(share, usual / (this.isRemote ? REMOTE_SHRINK : 1))));
  }

  /** Has these jobs worked on for a while, and journals the reports that come in. */
  async advance(jobs: readonly Job[], control: Control, outlook?: Outlook): Promise<[Job, Report][]> {
    const reports = await this.runner.advance(jobs, control, outlook);
    for (const [, { records, nodes }] of reports) {
      this.jobs++;
      Object.assign(records.at(-1) ?? {}, { nodes });
      this.journal.add(records);
    }
    return reports;
  }
}
