import { createSolver, InputError } from "../../browser.js";
import type { Answers, Order, Report } from "./protocol.js";

const solver = createSolver();
let current = new AbortController();

addEventListener("message", async ({ data: { id, question, time } }: MessageEvent<Order>) => {
  current.abort();
  if (!question) return;
  const stop = new AbortController();
  current = stop;
  const { call, ...options } = question;
  const report = (fields: Omit<Report, "id">): void => postMessage({ id, ...fields });
  const onProgress = ({ soFar }: { soFar: Answers[keyof Answers] }): void => {
    if (call !== "chooseMove") report({ isFinal: false, answer: soFar });
    // What is left is the main line, which the page does not show.
    if (call === "analyze" && "best" in soFar && soFar.moves?.every(({ proven }) => proven)) stop.abort();
  };
  try {
    report({ isFinal: true, answer: await solver[call]({ ...options, time, signal: stop.signal, onProgress }) });
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    report({ isFinal: true, [error instanceof InputError ? "refusal" : "failure"]: message });
  }
});
