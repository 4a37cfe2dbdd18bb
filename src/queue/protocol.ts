// What a coordinator and its workers say to each other through BullMQ. Both check it, as anyone may have written it.

import * as v from "valibot";
import { FINDS, type Request } from "../engine/request.js";
import { stateAt } from "../engine/store/bounds.js";
import { FIELDS, isInPlay, RECORD, RULES, whole } from "../files/schemas.js";
import { MAX_PITS, PIES, PLAYERS, SWAP } from "../game/position.js";
import { VARIANTS, type Variant } from "../game/rules.js";
import { MAX_BATCH_SIZE, type Result } from "../library/pool.js";

export const QUEUE_NAME = "mancala-solve";
/** Raised whenever a request, a job or a report changes its meaning. */
export const PROTOCOL = 5;

export interface Batch {
  requests: Request[];
  /** The seconds for each request, or "exact" for no limit. Default: each request's own. */
  time?: number | "exact";
}

/** The key of the set of a coordinator's batches that are still wanted. It expires if the coordinator dies, and workers then drop them. */
export function leaseKey(coordinator: string): string {
  return `${QUEUE_NAME}:wanted:${coordinator}`;
}

/** The key of the list in which workers leave a coordinator's replies. Reading one removes it. */
export function repliesKey(coordinator: string): string {
  return `${QUEUE_NAME}:replies:${coordinator}`;
}

/** How long a coordinator's keys outlive it. */
export const LEASE_MS = 10_000;

const { position, rows, gain, goal, plan, part, moves, counts } = FIELDS;
const job = { rules: RULES, position, budget: whole(1) };
const nodes = v.pipe(v.number(), v.minValue(0));
const [flag, number, pie] = [v.optional(v.boolean()), v.optional(v.number()), v.optional(v.picklist(PIES))];

const JOB = v.pipe(
  v.variant("kind", [
    v.object({
      kind: v.literal("probe"),
      ...job,
      position: rows,
      beta: gain,
      estimateNodes: nodes,
      expectedNodes: nodes,
    }),
    v.object({
      kind: v.literal("pass"),
      ...job,
      plan: v.object(plan),
      part,
      rival: v.optional(moves),
      leastMoves: v.optional(whole(0, 1000)),
    }),
    v.object({ kind: v.literal("count"), ...job, ...goal, part }),
  ]),
  v.check((job) => isInPlay(stateAt(job.rules, job.position)), "not a position in play"),
);

const state = {
  rules: v.intersect([v.object({ variant: v.picklist(Object.keys(VARIANTS) as Variant[]) }), RULES]),
  position: v.pipe(v.array(v.number()), v.minLength(4), v.maxLength(2 * MAX_PITS + 2)),
  toMove: v.picklist(PLAYERS),
  cache: flag,
};

/** Its objects are strict, so that a field which is missing here is refused, and not silently dropped. */
const REQUEST = v.pipe(
  v.variant("call", [
    v.strictObject({
      call: v.literal("findLines"),
      ...state,
      find: v.optional(v.picklist(FINDS)),
      target: number,
      all: flag,
    }),
    v.strictObject({ call: v.literal("countTurns"), ...state, target: number }),
    v.strictObject({
      call: v.literal("analyze"),
      ...state,
      pie,
      best: flag,
      outcome: flag,
      depth: number,
      positionsToCome: v.optional(nodes),
    }),
    v.strictObject({
      call: v.literal("review"),
      ...state,
      pie,
      moves: v.array(v.union([whole(1, MAX_PITS), v.literal(SWAP)])),
      depth: number,
    }),
    v.strictObject({ call: v.literal("job"), job: JOB, cache: flag }),
    v.strictObject({ call: v.literal("checkLeaf"), rules: RULES, record: RECORD, expectedNodes: nodes, cache: flag }),
  ]),
  v.check((request) => !("position" in request) || isInPlay(request), "not a position in play"),
);

export const ENVELOPE: v.GenericSchema<unknown, Batch & { coordinator: string }> = v.object({
  coordinator: v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/)),
  requests: v.pipe(v.array(REQUEST), v.maxLength(MAX_BATCH_SIZE)),
  time: v.optional(v.union([v.number(), v.literal("exact")])),
});

/** A job's report goes into the coordinator's journal, so its records are checked. Other answers are only printed. */
const REPORT = v.object({ records: v.array(RECORD), nodes, isTooDeep: flag, unfinished: v.optional(v.object(counts)) });
export const RESULTS = v.pipe(
  v.array(v.looseObject({ answer: v.optional(v.looseObject({ report: v.optional(REPORT) })) })),
  v.minLength(1),
) as v.GenericSchema as v.GenericSchema<Result[]>;

/** A worker's reply to the job `id`, as JSON. Its `results` are `null` if it left the batch undone. */
export const REPLY = v.pipe(v.string(), v.parseJson(), v.object({ id: v.string(), results: v.unknown() }));
