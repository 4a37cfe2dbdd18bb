import type { Searches, Solver } from "../engine/engine.js";
import { openQueue, openSolver } from "../node/solvers.js";
import type { Flags } from "./flags.js";
import { warn } from "./output.js";

/** Where a command's searches are done, and how many positions of a file may be in hand at once. */
export interface Venue {
  searches(): Searches;
  /** For work that is always done here. */
  solver(): Solver;
  room(): number;
  close(): Promise<unknown>;
}

export async function venueFor(flags: Flags): Promise<Venue> {
  const options = { ...flags, onNote: warn };
  const queue = await openQueue(options);
  let solver: Solver | undefined;
  const own = (): Solver => {
    solver ??= openSolver(options, { queue: queue?.runner });
    return solver;
  };
  const close = (): Promise<unknown> => Promise.all([solver?.close(), queue?.client.close()]);

  const here: Venue = { searches: own, solver: own, room: () => 1, close };

  // A journal is the coordinator's, so with one a file's positions are directed in turn.
  if ((flags.file ?? flags.games) === undefined || flags.journal !== undefined) return here;
  if (queue) {
    const { Batches } = await import("../node/batches.js");
    const batches = new Batches(queue.client, flags.cache !== false);
    return { ...here, searches: () => batches, room: () => batches.room };
  }
  const { Lanes } = await import("../node/lanes.js");
  const lanes = new Lanes(own, options);
  return {
    ...here,
    searches: () => lanes.searches,
    room: () => lanes.room,
    close: () => Promise.all([lanes.close(), close()]),
  };
}
