// What a coordinator and its workers say to each other through BullMQ.

import * as v from "valibot";
import { FINDS } from "../../engine/request.js";
import { MAX_PITS, PIES, PLAYERS, SWAP } from "../../game/position.js";
import { VARIANTS, type Variant } from "../../game/rules.js";
import { type Batch, MOST_REQUESTS, type Result } from "../batches.js";
import { isInPlay, JOB, RULES, whole } from "../schemas.js";

export const QUEUE_NAME = "mancala-solve";
/** Raised whenever a request, a job or a report changes its meaning. */
export const PROTOCOL = 3;

/**
 * The key of the set of a coordinator's jobs that are still wanted. It lapses if the coordinator dies, and a worker drops any
 * job that is not in it.
 */
export function leaseKey(coordinator: string): string {
  return `${QUEUE_NAME}:wanted:${coordinator}`;
}

const state = {
  rules: v.intersect([v.object({ variant: v.picklist(Object.keys(VARIANTS) as Variant[]) }), RULES]),
  position: v.pipe(v.array(v.number()), v.minLength(4), v.maxLength(2 * MAX_PITS + 2)),
  toMove: v.picklist(PLAYERS),
  cache: v.optional(v.boolean()),
};
const pie = v.optional(v.picklist(PIES));
const [flag, target, depth] = [v.optional(v.boolean()), v.optional(v.number()), v.optional(v.number())];
const outlook = v.optional(v.object({ stepNodes: v.pipe(v.number(), v.minValue(1)), expectedNodes: v.number() }));

const REQUEST = v.pipe(
  v.variant("call", [
    v.object({ call: v.literal("findLines"), ...state, find: v.optional(v.picklist(FINDS)), target, all: flag }),
    v.object({ call: v.literal("countTurns"), ...state, target }),
    v.object({ call: v.literal("analyze"), ...state, pie, best: flag, outcome: flag, depth }),
    v.object({
      call: v.literal("review"),
      ...state,
      pie,
      moves: v.array(v.union([whole(1, MAX_PITS), v.literal(SWAP)])),
      depth,
    }),
    v.object({ call: v.literal("job"), job: JOB, outlook }),
  ]),
  v.check((request) => request.call === "job" || isInPlay(request), "not a position in play"),
);

export const ENVELOPE: v.GenericSchema<unknown, Batch & { coordinator: string }> = v.object({
  coordinator: v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/)),
  requests: v.pipe(v.array(REQUEST), v.maxLength(MOST_REQUESTS)),
  time: v.optional(v.union([v.number(), v.literal("exact")])),
});

/** `null` from a worker that let the work go undone. Else a result for each request. */
export type Reply = Result[] | null;
