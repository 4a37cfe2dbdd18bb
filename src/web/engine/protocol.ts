// What the page and its worker say to each other.

import type { Request } from "../../engine/request.js";
import type { AnyAnswer, MoveRequest } from "../../library/dispatch.js";

export type PageRequest = Request<"findLines" | "analyze" | "review"> | MoveRequest;

/** Each order stops the one before it. One without a request does only that. */
export interface Order {
  id: number;
  request?: PageRequest;
  time?: number;
}

/** Asks for the best so far, as soon as there is one. */
export type Hurry = "hurry";

export interface Finding<Found = AnyAnswer<PageRequest>> {
  isFinal: boolean;
  answer?: Found;
  /** Why this request has no answer. */
  refusal?: string;
}

export interface Report extends Finding {
  id: number;
  /** Why no request can have one. */
  failure?: string;
}
