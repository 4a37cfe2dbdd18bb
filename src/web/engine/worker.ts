import { openEngine } from "../../browser/engines.js";
import type { Answer } from "../../engine/request.js";
import { InputError } from "../../game/errors.js";
import { Pool } from "../../library/pool.js";
import type { Order, PageRequest, Report } from "./protocol.js";

const pool = new Pool(openEngine);
let current = new AbortController();

addEventListener("message", async ({ data: { id, request, time } }: MessageEvent<Order>) => {
  current.abort();
  if (!request) return;
  const stop = new AbortController();
  current = stop;
  const { call } = request;
  const report = (fields: Omit<Report, "id">): void => postMessage({ id, ...fields });
  const onProgress = ({ soFar }: { soFar: Answer<PageRequest> }): void => {
    if (call !== "chooseMove") report({ isFinal: false, answer: soFar });
    // What is left is the main line, which the page does not show.
    if (call === "analyze" && "best" in soFar && soFar.moves?.every(({ proven }) => proven)) stop.abort();
  };
  try {
    report({ isFinal: true, answer: await pool.run(request, { time, signal: stop.signal, onProgress }) });
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    report({ isFinal: true, [error instanceof InputError ? "refusal" : "failure"]: message });
  }
});
