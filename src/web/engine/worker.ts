import { openEngine } from "../../browser/engines.js";
import type { AnalysisAnswer } from "../../engine/request.js";
import { InputError } from "../../game/errors.js";
import type { AnyAnswer } from "../../library/dispatch.js";
import { LocalEngine } from "../../library/local-engine.js";
import { Pool } from "../../library/pool.js";
import type { Hurry, Order, PageRequest, Report } from "./protocol.js";

const pool = new Pool(new LocalEngine(openEngine, {}));
let current = new AbortController();
let isHurried = false;

/** The page does not show the main line past its first turn. */
function hasAllShown({ moves, proven, line, turn }: AnalysisAnswer<unknown>): boolean {
  return moves ? moves.every((move) => move.proven) : proven && line.length > turn.length;
}

addEventListener("message", async ({ data }: MessageEvent<Order | Hurry>) => {
  isHurried = data === "hurry";
  if (data === "hurry") return;
  const { id, request, time } = data;
  current.abort();
  if (!request) return;
  const stop = new AbortController();
  current = stop;
  const { call } = request;
  const report = (fields: Omit<Report, "id">): void => postMessage({ id, ...fields });
  const onProgress = ({ soFar }: { soFar: AnyAnswer<PageRequest> }): void => {
    if (call !== "chooseMove") report({ isFinal: false, answer: soFar });
    if (isHurried || (call === "analyze" && "best" in soFar && hasAllShown(soFar))) stop.abort();
  };
  report({ isFinal: false });
  try {
    report({ isFinal: true, answer: await pool.run(request, { time, signal: stop.signal, onProgress }) });
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    report({ isFinal: true, [error instanceof InputError ? "refusal" : "failure"]: message });
  }
});
