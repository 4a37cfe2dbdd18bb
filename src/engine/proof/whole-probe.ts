import { nodeAt } from "./bounds.js";
import { Coordinator } from "./coordinator.js";
import type { JobContext, Outlook, ProbeJob, Report } from "./job.js";
import { Journal } from "./journal.js";

/**
 * Answers a probe that may not come back split, as `verify` asks. It is still split here, under a coordinator of its own:
 * the kernel alone never gives up a move that it has begun, and one bad choice can cost a hundred times the whole.
 */
export async function answerWhole(
  job: ProbeJob,
  context: Omit<JobContext, "journal">,
  outlook?: Outlook,
): Promise<Report | undefined> {
  const { executor, control } = context;
  const journal = new Journal();
  // The size of a job follows from the work that it is a part of.
  journal.nodes = outlook?.expectedNodes ?? 0;
  const coordinator = new Coordinator(job.rules, { ...context, journal });
  const probe = { node: nodeAt(job), beta: job.beta };
  while (!control.deadline.expired && !coordinator.isOverwhelmed) {
    const jobs = coordinator.jobsFor(probe, "searching a leaf");
    if (jobs.length === 0) break;
    coordinator.take(await executor.advance(jobs, control, outlook));
  }
  const { nodes } = control.counters;
  if (coordinator.isOverwhelmed) return { records: [], isTooDeep: true, nodes };
  if (!coordinator.tree.answers(probe)) return undefined;
  const { lower, upper, pit } = journal.known(probe.node);
  return {
    records: [{ kind: "leaf", position: job.position, ...(lower >= job.beta ? { lower, pit } : { upper }) }],
    nodes,
  };
}
