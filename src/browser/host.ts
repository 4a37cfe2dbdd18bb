import { Embedded, type Fetch } from "../embedded/embedded.js";
import type { Host } from "../engine/host.js";
import { startHelpers } from "./helpers.js";

/** A phone counts its slow cores too, and the page needs one. */
const MAX_CORES = 4;
/** How long to wait for the kernel, for a book or a network, and for one of those that was late before. */
const PATIENCE_MS = { needed: 20_000, optional: 4000, again: 50 };

async function unpack(text: string): Promise<Uint8Array<ArrayBuffer>> {
  const packed = new Blob([Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))]);
  return new Uint8Array(await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/** The downloads that have once been given up on. They go on, and are used as soon as they arrive. */
const late = /* @__PURE__ */ new Set<unknown>();

const fetchInTime: Fetch = (load, isNeeded) =>
  new Promise((resolve, reject) => {
    const giveUp = (): void => {
      late.add(load);
      reject(new Error("the download has stalled"));
    };
    const timer = setTimeout(giveUp, PATIENCE_MS[isNeeded ? "needed" : late.has(load) ? "again" : "optional"]);
    load()
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });

export const embedded = /* @__PURE__ */ new Embedded(unpack, fetchInTime);

/** A message to oneself lets events in without the delay that a timer has. */
function yieldByMessage(): () => Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return () =>
    new Promise((resolve) => {
      port1.onmessage = () => {
        // Under Node, a port that is listened to keeps the process alive.
        port1.onmessage = null;
        resolve();
      };
      port2.postMessage(null);
    });
}

function explain(cause: unknown): never {
  const message =
    cause instanceof WebAssembly.CompileError
      ? "this browser is too old for the solver, or does not allow WebAssembly here"
      : "the solver could not be downloaded";
  throw new Error(message, { cause });
}

/** Threads can share memory only on a page that is cross-origin isolated. */
export function browserHost(): Host {
  if (typeof WebAssembly === "undefined")
    throw new Error("the solver needs WebAssembly, which is missing or turned off here");
  const isShared = globalThis.crossOriginIsolated === true;
  return {
    cores: isShared ? Math.min(navigator.hardwareConcurrency, MAX_CORES) : 1,
    memory: Number.POSITIVE_INFINITY,
    compile: (width) => embedded.compile(width, isShared).catch(explain),
    weights: embedded.weights,
    yieldToEventLoop: yieldByMessage(),
    startHelpers: isShared ? startHelpers : undefined,
  };
}
