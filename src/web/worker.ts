import type { Host } from "../engine/runtime/host.js";
import { kernelFileName, type Width } from "../engine/runtime/kernel.js";
import type { Progress } from "../engine/runtime/progress.js";
import { Solver } from "../engine/solver.js";
import { seededRandom } from "../game/random.js";
import { chooseMove } from "../opponent/choose-move.js";
import type { Order, Report, Request } from "./protocol.js";

const MEMORY = "256M";

const compiled = new Map<Width, WebAssembly.Module>();

async function compile(width: Width): Promise<WebAssembly.Module> {
  let module = compiled.get(width);
  if (!module) {
    const response = await fetch(kernelFileName(width));
    if (!response.ok) throw new Error("the solver could not be downloaded");
    // Not compileStreaming, which needs a content type that some static hosts do not send.
    module = await WebAssembly.compile(await response.arrayBuffer()).catch((cause) => {
      throw new Error("this browser is too old for the solver, which needs WebAssembly SIMD", { cause });
    });
    compiled.set(width, module);
  }
  return module;
}

/** A message to oneself lets new orders in without the delay that a timer has. */
const { port1, port2 } = new MessageChannel();
function yieldToEventLoop(): Promise<void> {
  return new Promise((resolve) => {
    port1.onmessage = () => resolve();
    port2.postMessage(null);
  });
}

const host: Host = { cores: 1, memory: Number.POSITIVE_INFINITY, compile, yieldToEventLoop };
let solver: Solver | undefined;

function answer(
  request: Request,
  signal: AbortSignal,
  onProgress: (progress: Progress<unknown>) => void,
): Promise<unknown> {
  solver ??= new Solver(host, { memory: MEMORY });
  if (request.kind === "move") {
    return chooseMove(solver, request.puzzle, request.level, seededRandom(request.seed), { signal });
  }
  const limits = { time: request.time, signal, onProgress };
  if (request.kind === "review") return solver.review(request.game, limits);
  if (request.kind === "lines") return solver.findLines(request.puzzle, limits);
  return solver.analyze(request.puzzle, { ...limits, withoutLine: true });
}

async function carryOut({ id, request }: Order, signal: AbortSignal): Promise<void> {
  const report = (fields: Omit<Report, "id">): void => postMessage({ id, ...fields });
  if (!request || signal.aborted) return;
  try {
    report({
      isFinal: true,
      answer: await answer(request, signal, ({ soFar }) => report({ isFinal: false, answer: soFar })),
    });
  } catch (error) {
    report({ isFinal: true, error: error instanceof Error ? error.message : String(error) });
  }
}

let current = { controller: new AbortController(), done: Promise.resolve() };
addEventListener("message", ({ data }: MessageEvent<Order>) => {
  current.controller.abort();
  const controller = new AbortController();
  current = { controller, done: current.done.then(() => carryOut(data, controller.signal)) };
});
