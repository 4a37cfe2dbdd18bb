// Which of a proof's open tests to work on.
//
// One side proves its point with one move in each position, and the other has to have all its moves refuted. So the
// tests under the losing side's moves are all needed and can run side by side. A second try of the winning side is
// wasted unless the first fails, and is only for a worker that would otherwise wait.

import type { Node } from "../minimax/records.js";

/** More than any nearness is worth. */
const SPECULATION_COST = 10_000;

export interface OpenTest {
  name: string;
  node: Node;
  beta: number;
  /** If it is split: the tests of its open moves in order, and how many moves have been searched and have failed. */
  moves?: { again: boolean; test: OpenTest }[];
  failed?: number;
}

/** A test that could be a job. */
interface Leaf {
  test: OpenTest;
  /** The second tries on the way to it. */
  speculation: number;
}

/** Whether the side to move at the root seems to be the one whose moves fail, by the path of first tries. */
function isRootLosing(root: OpenTest): boolean {
  let balance = 0;
  let sign = 1;
  for (let test: OpenTest | undefined = root; test?.moves; ) {
    const [first]: OpenTest["moves"] = test.moves;
    balance += sign * (test.failed ?? 0);
    sign = first?.again ? sign : -sign;
    test = first?.test;
  }
  return balance > 0;
}

/** Every leaf, first tries first, and the names of the tests on the way to each test. */
function survey(root: OpenTest): { leaves: Leaf[]; paths: Map<string, string[]> } {
  const leaves: Leaf[] = [];
  const paths = new Map<string, string[]>();
  const visit = (test: OpenTest, isLosing: boolean, speculation: number, above: string[]): void => {
    if (paths.has(test.name)) return;
    const path = [...above, test.name];
    paths.set(test.name, path);
    if (!test.moves) leaves.push({ test, speculation });
    for (const [place, { again, test: child }] of test.moves?.entries() ?? []) {
      const isNeeded = place === 0 || isLosing || (test.failed ?? 0) > 1;
      visit(child, again === isLosing, speculation + (isNeeded ? 0 : place), path);
    }
  };
  visit(root, isRootLosing(root), 0, []);
  return { leaves, paths };
}

function sharedLength(a: readonly string[], b: readonly string[]): number {
  const index = a.findIndex((name, at) => name !== b[at]);
  return index < 0 ? a.length : index;
}

/** A test to be run, with the way to it. */
export interface Choice {
  test: OpenTest;
  path: readonly string[];
}

/**
 * The tests for `slots` workers. Those that are running go on. A worker that has just finished stays as near as it can
 * to where it was, since its tables are warm there, and away from the others, whose tables it cannot see.
 */
export function chooseTests(
  root: OpenTest,
  slots: number,
  running: ReadonlySet<string>,
  finished: readonly Choice[],
): Choice[] {
  const { leaves, paths } = survey(root);
  const choiceOf = ({ test }: Leaf): Choice => ({ test, path: paths.get(test.name) ?? [] });
  if (slots === 1) return leaves.slice(0, 1).map(choiceOf);
  const chosen = leaves.filter(({ test }) => running.has(test.name)).map(choiceOf);
  const waiting = leaves.filter(({ test }) => !running.has(test.name));
  for (let free = 0; chosen.length < slots && waiting.length > 0; free++) {
    const appeal = waiting.map((leaf) => {
      const { path } = choiceOf(leaf);
      const crowding = Math.max(0, ...chosen.map((other) => sharedLength(path, other.path)));
      return sharedLength(path, finished[free]?.path ?? []) - crowding - SPECULATION_COST * leaf.speculation;
    });
    chosen.push(...waiting.splice(appeal.indexOf(Math.max(...appeal)), 1).map(choiceOf));
  }
  return chosen;
}

/** Roughly how much of a test is done, taking a position's moves to be of one size. */
export function shareDone(test: OpenTest, isLosing = isRootLosing(test)): number {
  const { moves = [], failed = 0 } = test;
  const shares = moves
    .slice(0, isLosing ? undefined : 1)
    .map(({ again, test: child }) => shareDone(child, again === isLosing));
  const inHand = shares.reduce((all, share) => all + share, 0);
  return isLosing && moves.length > 0 ? (failed + inHand) / (failed + moves.length) : inHand;
}
