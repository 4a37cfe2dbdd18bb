import fc from "fast-check";
import { expect, test } from "vitest";
import { playMove } from "../../src/game/move.js";
import { legalPits, opponentOf, pitCount, rowOf, storeOf, sum } from "../../src/game/position.js";
import { replay } from "../../src/index.js";
import { nodeHost } from "../../src/node/host.js";
import { kernelLoader } from "../../src/tools/bare-kernel.js";
import { ordinary, runs, sparse, states, withHugePits } from "../support/arbitraries.js";
import { reference } from "../support/data.js";
import { spreads } from "../support/minimax.js";

const loadKernel = kernelLoader("8M", nodeHost);
const anyState = fc.oneof(...[ordinary, sparse, withHugePits].map((seeds) => states({ pits: [1, 15], seeds })));

function tryMove(state, pit) {
  try {
    return playMove(state.rules, state, pit);
  } catch (error) {
    expect(error.code).toBe("limit");
    return null;
  }
}

function readRows(kernel, board) {
  const row = (start) => [...kernel.arena.bytes.subarray(start, start + kernel.pits)];
  return [row(board), row(board + kernel.ROW)];
}

test.each(reference("replays"))("$about", ({ variant, position, moves, after, toMove, over }) => {
  expect(replay({ variant, position, moves })).toMatchObject({ position: after, toMove, over });
});

test("seeds are conserved", () => {
  const conserves = (state) => {
    for (const pit of legalPits(state)) {
      expect(sum((tryMove(state, pit) ?? state).position)).toBe(sum(state.position));
    }
  };
  fc.assert(fc.property(anyState, conserves), runs(300));
});

test("a pit that would pass 255 is refused", () => {
  expect(() => replay({ variant: "standard", position: "1,255/0/1,1/0", moves: [1] })).toThrow(/255/);
});

test("the kernel sows and captures as the readable rules do, at every width", async () => {
  const agrees = async (state) => {
    const { position, toMove } = state;
    const kernel = await loadKernel(state.rules, pitCount(position));
    const [from, to] = [kernel.EXCHANGE, kernel.EXCHANGE + kernel.BOARD];
    kernel.writeBoard(from, position, toMove);
    for (const pit of legalPits(state)) {
      const move = tryMove({ ...state, rules: { ...state.rules, leftovers: "none" } }, pit);
      kernel.setSeedsInPlay(sum(position));
      const sowing = kernel.sow(to, from, pit - 1);
      expect(kernel.hasOverflowed()).toBe(move ? 0 : 1);
      if (!move) continue;
      expect([kernel.sownSeeds(sowing), kernel.capture(to, kernel.sownStop(sowing))]).toEqual([
        move.banked,
        move.captured,
      ]);
      expect(readRows(kernel, to)).toEqual([rowOf(move.position, toMove), rowOf(move.position, opponentOf(toMove))]);
    }
  };
  await fc.assert(fc.asyncProperty(anyState, agrees), runs(600));
});

test.each([
  [1, 20],
  [2, 11],
  [3, 7],
  [8, 3],
])("un-sowing lists exactly the positions that lead to a board: %i pits, up to %i seeds", async (pits, seeds) => {
  for (const sowing of ["single", "relay"]) {
    const rules = { variant: "relay", sowing, capture: "none", leftovers: "none" };
    const kernel = await loadKernel(rules, pits);
    const { arena } = kernel;
    const leadingTo = new Map();
    for (const counts of spreads(2 * pits, seeds)) {
      const position = [...counts.slice(0, pits), seeds - sum(counts), ...counts.slice(pits), 0];
      if (sum(rowOf(position, "north")) === 0) continue;
      for (const pit of legalPits({ position, toMove: "south" })) {
        const move = playMove(rules, { position, toMove: "south" }, pit);
        const key = JSON.stringify([move.position, move.laps.at(-1).to]);
        leadingTo.set(key, [...(leadingTo.get(key) ?? []), String(position)]);
      }
    }

    const node = arena.allocate(2 ** 16);
    kernel.writeRows(node, [], []);
    kernel.setStart(node, 0);
    const walker = arena.allocate(kernel.WALKER_BYTES);
    for (const [key, expected] of leadingTo) {
      const [position, cell] = JSON.parse(key);
      kernel.writeBoard(node, position, "south");
      const lane = cell < pits ? cell : cell === pits ? kernel.STORE : kernel.ROW + cell - pits - 1;
      kernel.setTrail(node, storeOf(position, "south"), lane);
      const end = kernel.expandBackward(walker, node, node + kernel.WALK_NODE, node + kernel.WALK_NODE, node + 2 ** 16);
      const listed = [];
      for (let at = node + kernel.WALK_NODE; at < end; at += kernel.WALK_NODE) {
        const [own, theirs] = readRows(kernel, at);
        listed.push(String([...own, kernel.scoreAt(at), ...theirs, 0]));
      }
      expect(listed.sort(), key).toEqual(expected.sort());
    }
    expect(leadingTo.size).toBeGreaterThan(100);
  }
});
