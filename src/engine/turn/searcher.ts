import type { GameState } from "../../game/game.js";
import { sum } from "../../game/position.js";
import { Contradiction } from "../contradiction.js";
import type { Control } from "../control.js";
import type { CountJob, HeadStart, PassJob, Report } from "../schedule/job.js";
import { stateAt } from "../store/bounds.js";
import { compareLines, scoreLine, UNLIMITED } from "../store/line.js";
import type { LineRecord, PassPlan, PassRecord } from "../store/turn-records.js";
import type { Kernel } from "../wasm/kernel.js";
import { Perimeter } from "./perimeter.js";
import { type Pass, type PassResult, Walk } from "./walk.js";

/** The transposition table is not used in a pass's last `plies`, where it saves too little. `share` of the nodes lie above them. */
const UNTABLED = { plies: 7, share: 1 / 32 };

/** The walk's settings for a pass that is expected to take about `nodes`. */
export function passOf(
  { find, limit, back, goal, floor, endingWins }: PassPlan,
  nodes = 0,
  { rival, leastMoves }: HeadStart = {},
): Pass {
  const table = { nodes: nodes * UNTABLED.share, depth: nodes > 0 ? limit - back - UNTABLED.plies : 0 };
  return { mode: find, limit, goal, floor, endingWins, table, rival, leastMoves };
}

/** Walks the turns of one game on this machine's threads. It keeps the perimeter of the last position that it searched. */
export class TurnSearcher {
  readonly walk: Walk;

  private readonly freeTurn: () => void;
  private turn: { position: string; start: GameState; perimeter: Perimeter } | undefined;

  constructor(readonly kernel: Kernel) {
    this.walk = new Walk(kernel);
    this.freeTurn = kernel.arena.mark();
  }

  /** Roots the walk at a position, with an empty perimeter. */
  begin(position: string): Perimeter {
    const start = stateAt(this.kernel.rules, position);
    this.freeTurn();
    this.walk.beginAt(start);
    this.turn = { position, start, perimeter: new Perimeter(this.walk, start) };
    return this.turn.perimeter;
  }

  async run(job: PassJob | CountJob, control: Control): Promise<Report | undefined> {
    const { walk } = this;
    const { position, part } = job;
    const before = control.counters.nodes;
    const perimeter = this.turn?.position === position ? this.turn.perimeter : this.begin(position);
    const size = part && (await walk.level(Number.POSITIVE_INFINITY, part.depth, control)).size;
    if (control.deadline.expired) return undefined;
    if (part && size !== part.size)
      throw new Contradiction(`depth ${part.depth} has ${size} choice points, not ${part.size}`);
    const extent = { ticketDepth: part?.depth ?? (await walk.ticketDepth(control)), part, budget: job.budget };
    if (job.kind === "count") {
      const result = await walk.run({ ...countPass(job), ...extent }, control);
      return { ...this.countsOf(job, result), nodes: control.counters.nodes - before };
    }
    const { plan } = job;
    perimeter.aimAt(plan);
    await perimeter.growTo(plan, control);
    perimeter.apply(Math.min(plan.back, perimeter.moves));
    const result = await walk.run({ ...passOf(plan, job.budget, job), ...extent }, control);
    return { records: this.recordsOf(plan, result, job.rival), nodes: control.counters.nodes - before };
  }

  /** Counts the whole tree on one thread, and gives up if it is not small. */
  async countIfSmall(job: CountJob, control: Control): Promise<Report> {
    this.begin(job.position);
    const result = await this.walk.runIfSmall(countPass(job), control);
    return { ...this.countsOf(job, result), nodes: result.nodes };
  }

  /** What the last pass found: its record if it finished, and otherwise only its best line. */
  recordsOf(plan: PassPlan, result?: PassResult, rival?: number[]): (PassRecord | LineRecord)[] {
    if (!this.turn) return [];
    const { position, start } = this.turn;
    const lines = [...this.walk.lines(), ...(rival ? [scoreLine(start, rival)] : [])];
    const line = lines.sort((a, b) => compareLines(plan.find, a, b))[0]?.moves;
    if (!result?.finished) return line ? [{ kind: "line", position, line }] : [];
    const levels = plan.limit < UNLIMITED ? result.reached.slice(0, Math.max(0, plan.limit - plan.back) + 1) : [];
    const found = {
      part: result.part,
      line,
      cutByLimit: result.cutByLimit > 0,
      cutByGoal: result.cutByGoal > 0,
      levels,
    };
    // An object spread here would be much of a small search's time.
    return [Object.assign({ kind: "pass" as const, position }, plan, found)];
  }

  private countsOf({ position, goal, endingWins }: CountJob, result: PassResult): Omit<Report, "nodes"> {
    const tallies = this.walk.scores();
    const scores = Object.fromEntries([...tallies.entries()].filter(([, turns]) => turns > 0));
    const counts = { scores, wins: sum(tallies.slice(goal)) + result.endingWins };
    if (!result.finished) return { records: [], unfinished: counts };
    return { records: [{ kind: "count", position, goal, endingWins, part: result.part, ...counts }] };
  }
}

function countPass({ goal, endingWins }: CountJob): Pass {
  return { mode: "count", limit: UNLIMITED, goal, floor: goal, endingWins };
}
