import { setMaxListeners } from "node:events";

export const EXIT = { proven: 0, failure: 1, badInput: 2, timeRanOut: 3, interrupted: 130, terminated: 143 } as const;

/** One Ctrl-C can arrive twice within this time: from the terminal, and passed on by a parent such as npx. */
const ECHO_MS = 500;

/** Runs `work` with a signal that Ctrl-C or SIGTERM aborts. A second of them ends the process at once. */
export async function interruptibly(work: (signal: AbortSignal) => Promise<number>): Promise<void> {
  const controller = new AbortController();
  // Each batch of a file that a thread is working on listens to it.
  setMaxListeners(0, controller.signal);
  let first: { ms: number; status: number } | undefined;
  const stopWith = (status: number) => (): void => {
    first ??= { ms: performance.now(), status };
    if (performance.now() - first.ms > ECHO_MS) process.exit(status);
    controller.abort();
  };
  const handlers = Object.entries({ SIGINT: stopWith(EXIT.interrupted), SIGTERM: stopWith(EXIT.terminated) });
  for (const [name, handler] of handlers) process.on(name, handler);
  try {
    const status = await work(controller.signal);
    process.exitCode = first?.status ?? status;
  } finally {
    // The echo may be still to come, and would kill the process before its answer is flushed.
    for (const [name, handler] of first ? [] : handlers) process.off(name, handler);
  }
}
