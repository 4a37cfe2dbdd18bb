// What a coordinator and its workers say to each other through BullMQ.

import * as v from "valibot";
import type { Job } from "../../engine/proof/job.js";
import type { Outlook } from "../../engine/search/executor.js";
import { FINDS } from "../../engine/turn/find.js";
import { MAX_PITS, PLAYERS } from "../../game/position.js";
import { VARIANT_NAMES } from "../../game/rules.js";
import { MOST_QUESTIONS, type Question, type Result } from "../question.js";
import { JOB, RULES, whole } from "../schemas.js";

export const QUEUE_NAME = "mancala-solve";
/** Raised whenever a job or its report changes its meaning. */
export const PROTOCOL = 2;

/**
 * The key of the set of a coordinator's jobs that are still wanted. It lapses if the coordinator dies, and a worker drops any
 * job that is not in it.
 */
export function leaseKey(coordinator: string): string {
  return `${QUEUE_NAME}:wanted:${coordinator}`;
}

const QUESTION = v.object({
  call: v.picklist(["findLines", "countTurns", "analyze", "review"]),
  game: v.object({
    rules: v.intersect([v.object({ variant: v.picklist(VARIANT_NAMES) }), RULES]),
    position: v.pipe(v.array(v.number()), v.maxLength(2 * MAX_PITS + 2)),
    toMove: v.picklist(PLAYERS),
    moves: v.optional(v.array(whole(1, MAX_PITS))),
  }),
  query: v.object({
    find: v.optional(v.picklist(FINDS)),
    target: v.optional(whole(0)),
    all: v.optional(v.boolean()),
    best: v.optional(v.boolean()),
    outcome: v.optional(v.boolean()),
    depth: v.optional(v.number()),
  }),
  time: v.nullish(v.number()),
  mayUseCache: v.boolean(),
});

export type Work = { job: Job; outlook?: Outlook } | { questions: Question[] };

export const ENVELOPE = v.object({
  protocol: v.number(),
  coordinator: v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/)),
  work: v.unknown(),
});

export const WORK: v.GenericSchema<unknown, Work> = v.lazy((work) =>
  v.is(v.object({ questions: v.array(v.unknown()) }), work)
    ? v.object({ questions: v.pipe(v.array(QUESTION), v.maxLength(MOST_QUESTIONS)) })
    : v.object({
        job: JOB,
        outlook: v.optional(v.object({ stepNodes: v.pipe(v.number(), v.minValue(1)), expectedNodes: v.number() })),
      }),
);

/** `null` from a worker that let the work go undone. Else a result for the job, or for each question. */
export type Reply = Result[] | null;
