// What a director and its workers say to each other through BullMQ.

import * as v from "valibot";
import type { Job } from "../../engine/jobs/job.js";
import type { Outlook } from "../../engine/minimax/test-job.js";
import { FINDS } from "../../engine/sequence/find.js";
import type { ErrorCode } from "../../game/errors.js";
import { MAX_PITS, PLAYERS } from "../../game/position.js";
import { VARIANT_NAMES } from "../../game/rules.js";
import { JOB, RULES, whole } from "../schemas.js";

export const QUEUE_NAME = "mancala-solve";
/** Raised whenever a job or its report changes its meaning. */
export const PROTOCOL = 1;
export const MOST_QUESTIONS = 64;

/**
 * The key of the set of a director's jobs that are still wanted. It lapses if the director dies, and a worker drops any
 * job that is not in it.
 */
export function leaseKey(director: string): string {
  return `${QUEUE_NAME}:wanted:${director}`;
}

/** One whole call of the solver, for a line of a file. */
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
    best: v.optional(v.boolean()),
    outcome: v.optional(v.boolean()),
  }),
  /** `null` for no limit. */
  time: v.nullish(v.number()),
  mayUseCache: v.boolean(),
});

export type Question = v.InferOutput<typeof QUESTION>;
export type Work = { job: Job; outlook?: Outlook } | { questions: Question[] };

export const ENVELOPE = v.object({
  protocol: v.number(),
  director: v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/)),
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

/** What came of a job or a question: its result, or the bad input that it was. */
export type Result = { value: unknown } | { refusal: { code: ErrorCode; message: string } };

/** `null` from a worker that let the work go undone. Else a result for the job, or for each question. */
export type Reply = Result[] | null;
