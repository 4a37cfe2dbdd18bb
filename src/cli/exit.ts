export const EXIT = { proven: 0, failure: 1, badInput: 2, timeRanOut: 3, interrupted: 130 } as const;

/** Runs `work` with a signal that Ctrl-C aborts. A second Ctrl-C ends the process at once. */
export async function interruptibly(work: (signal: AbortSignal) => Promise<number>): Promise<void> {
  const controller = new AbortController();
  const interrupt = (): void => {
    if (controller.signal.aborted) process.exit(EXIT.interrupted);
    controller.abort();
  };
  process.on("SIGINT", interrupt);
  try {
    const status = await work(controller.signal);
    process.exitCode = controller.signal.aborted ? EXIT.interrupted : status;
  } finally {
    process.off("SIGINT", interrupt);
  }
}
