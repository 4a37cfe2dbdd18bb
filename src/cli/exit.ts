export const EXIT = { proven: 0, failure: 1, badInput: 2, timeRanOut: 3, interrupted: 130 } as const;

/** One Ctrl-C can arrive twice within this time: from the terminal, and passed on by a parent such as npx. */
const ECHO_MS = 500;

/** Runs `work` with a signal that Ctrl-C aborts. A second Ctrl-C ends the process at once. */
export async function interruptibly(work: (signal: AbortSignal) => Promise<number>): Promise<void> {
  const controller = new AbortController();
  let firstMs: number | undefined;
  const interrupt = (): void => {
    firstMs ??= performance.now();
    if (performance.now() - firstMs > ECHO_MS) process.exit(EXIT.interrupted);
    controller.abort();
  };
  process.on("SIGINT", interrupt);
  try {
    const status = await work(controller.signal);
    process.exitCode = controller.signal.aborted ? EXIT.interrupted : status;
  } finally {
    // The echo may be still to come, and would kill the process before its answer is flushed.
    if (!controller.signal.aborted) process.off("SIGINT", interrupt);
  }
}
