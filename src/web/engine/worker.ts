import { openEngine } from "../../browser/engines.js";
import { InputError } from "../../game/errors.js";
import type { AnyAnswer } from "../../library/dispatch.js";
import { LocalEngine } from "../../library/local-engine.js";
import { Pool } from "../../library/pool.js";
import type { Hurry, Order, PageRequest, Report } from "./protocol.js";

const pool = new Pool(new LocalEngine(openEngine, {}));
let current = new AbortController();
let isHurried = false;

addEventListener("message", async ({ data }: MessageEvent<Order | Hurry>) => {
  isHurried = data === "hurry";
  if (data === "hurry") return;
  const { id, request, time } = data;
  current.abort();
  if (!request) return;
  const stop = new AbortController();
  current = stop;
  const report = (fields: Omit<Report, "id">): void => postMessage({ id, ...fields });
  // Every report also shows the page that this worker is alive.
  const onProgress = ({ soFar }: { soFar: AnyAnswer<PageRequest> }): void => {
    report({ isFinal: false, answer: request.call === "chooseMove" ? undefined : soFar });
    if (isHurried) stop.abort();
  };
  report({ isFinal: false });
  try {
    report({ isFinal: true, answer: await pool.run(request, { time, signal: stop.signal, onProgress }) });
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    report({ isFinal: true, [error instanceof InputError ? "refusal" : "failure"]: message });
  }
});
