import { expect, onTestFinished, vi } from "vitest";
import { Engine } from "../../src/engine/engine.js";
import * as task from "../../src/engine/wasm/task.js";
import { makeGame, stateInPlay } from "../../src/game/game.js";
import { nodeHost } from "../../src/node/host.js";

/** An engine as tuned looks small positions up in its endgame table. This one builds none, and takes each through the whole analysis. */
export function engineWithoutTable(tuning) {
  return new Engine(nodeHost, { workers: 1, memory: "16M" }, { growsTable: false, smallProofNodes: 0, ...tuning });
}

/** Whether a proof ran a probe. A look-up runs none, and nor does a position that its first move settles. */
export const wasSearched = ({ stats }) => stats.jobs > 0;

export const wasShared = ({ stats }) => stats.workers > 1;

export const shareOf = (items, holds) => items.filter(holds).length / items.length;

/** Helper threads take part only once they have started, which takes longer than most tests do. */
export async function startThreads(solver) {
  const stop = new AbortController();
  const onProgress = ({ soFar }) => wasShared(soFar) && stop.abort();
  const endless = stateInPlay(makeGame({ pits: 8, seeds: 8 }, "relay"));
  const answer = await solver.run({ call: "countTurns", ...endless }, { time: 30, signal: stop.signal, onProgress });
  expect(wasShared(answer)).toBe(true);
}

/** For this test. Work is shared or cut up only after its first slice, which is all that a small position takes. */
export function shortenSlices(nodes) {
  for (const spy of [vi.spyOn(task, "SLICE", "get"), vi.spyOn(task, "sliceOf")]) {
    spy.mockReturnValue(nodes);
    onTestFinished(() => spy.mockRestore());
  }
}
