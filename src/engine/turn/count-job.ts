import { sum } from "../../game/position.js";
import type { Control } from "../control.js";
import type { Findings } from "../proof/job.js";
import { UNLIMITED } from "../proof/line.js";
import { type CountJob, NO_BUDGET } from "../proof/turn-jobs.js";
import type { PassResult, Walk } from "./walk.js";

/** Counts complete turns. Every one is a different sequence, so no table can skip any. */
export async function runCount(walk: Walk, job: CountJob, control: Control): Promise<Findings> {
  const { position, goal, endingWins, part, budget } = job;
  const { progress } = control;
  const pass = { mode: "count", limit: UNLIMITED, goal, floor: goal, endingWins } as const;
  const reportOn = (result: PassResult): Findings => {
    const tallies = walk.scores();
    const scores = Object.fromEntries([...tallies.entries()].filter(([, turns]) => turns > 0));
    const counts = { scores, wins: sum(tallies.slice(goal)) + result.endingWins };
    if (!result.finished) return { records: [], unfinished: counts };
    return { records: [{ kind: "count", position, goal, endingWins, part: result.part, ...counts }] };
  };

  progress.stage = () => "counting";
  if (part) return reportOn(await walk.run({ ...pass, split: part.depth, share: { part, budget } }, control));
  const small = reportOn(await walk.runIfSmall(pass, control));
  if (!small.unfinished) return small;
  const level = budget === NO_BUDGET ? undefined : await walk.partLevel(UNLIMITED, control);
  return level
    ? { ...small, next: { level } }
    : reportOn(await walk.run({ ...pass, split: await walk.split(control) }, control));
}
