// Batched depth-first search over the tree of one turn, for every mode of pass. Expanding many nodes at once fills the
// SIMD vectors and overlaps cache misses, while going depth first keeps the memory small. state.ts defines the words.
//
//   stack   | depth 1: ····next──end | depth 2: ··next────end | depth 3: next──────end | free …
//
// The stack holds one level of nodes for each depth. Each step expands the next nodes of the deepest level, prunes
// their children (`admit`), and makes the rest a new level. A level that is used up is popped. Down to `orderedDepth`
// children are pushed in order, so the nodes of each of those depths are met in the numerical order of their lines.
//
// Threads divide the work without exchanging nodes. Each thread's walker walks the whole top of the tree, so all meet
// the nodes at `ticketDepth`, the ticket level, in the same order. A walker claims a run of those nodes, a ticket, from
// an atomic counter. It searches below the nodes of its ticket, and skips the others:
//
//   ticket level   0 1 2 3 | 4 5 6 7 | 8 9 10 11 12 13 14 15 | …
//   claimed by     A       | B       | A                     | …

import { ROW, rowSeeds } from "../board";
import { PASS } from "../memory";
import { isRelay, rules } from "../rules";
import { expandBackward, setStartPairs } from "./backward";
import { keepInBeam, widenBeam } from "./beam";
import { expandByVectors, expandForward } from "./forward";
import { keepPromising, markNodes } from "./perimeter";
import { limitFrom, NO_RIVAL, RANKED_MOVES } from "./rival";
import {
  at,
  BACKWARD,
  BATCH,
  COUNT,
  copyNode,
  LEVELS,
  Level,
  levelAt,
  owns,
  Pass,
  pass,
  REACHED,
  STACK,
  STACK_END,
  STACKED,
  SURVEY,
  scoreAt,
  TIES,
  trail,
  WALK_NODE,
  Walker,
} from "./state";
import { hasAllTies } from "./ties";
import { dropTransposed } from "./transpositions";
import { MAX_VECTOR_SEEDS, MIN_VECTOR_PITS } from "./vector-sowing";
import { unsowByVectors } from "./vector-unsowing";

/** A new level grows to about this size before the walk descends into it. */
const FULL_LEVEL: usize = 512 * WALK_NODE;
/**
 * Once the stack passes this offset, nodes are expanded one at a time. The space left is enough for that at any depth.
 */
const ROOMY_BYTES: usize = STACK_END - (LEVELS + 2 * BATCH) * ROW * WALK_NODE - FULL_LEVEL;
/** A smaller batch leaves the vectors too empty for vector sowing to pay. */
const MIN_VECTOR_NODES: usize = 12;
/** The fewest nodes of the ticket level in one ticket. */
const MIN_TICKET_NODES = 4;
/** The number of nodes that the subtrees of one ticket should hold in all. */
const TICKET_WORK: f64 = 100_000;
/** A ticket number past the end of any ticket level. */
const CLOSED = 1 << 30;

export function setStart(board: usize, opponentStore: i32): void {
  pass().opponentStore = opponentStore;
  setStartPairs(board);
  const seeds = scoreAt(board) + rowSeeds(board) + rowSeeds(board + ROW);
  pass().usesVectors = isRelay() && rules().pits >= MIN_VECTOR_PITS && seeds <= MAX_VECTOR_SEEDS;
}

export function setTranspositions(table: usize, slots: u32, depth: i32, serial: u16, oldestSerial: u16): void {
  pass().table = table;
  pass().tableSlots = slots;
  pass().tableDepth = depth;
  pass().serial = serial;
  pass().oldestSerial = oldestSerial;
}

export function beginPass(mode: i32, limit: i32, goal: i32, endingWins: bool, quota: i32, ticketDepth: i32): void {
  pass().mode = mode;
  pass().limit = limit;
  pass().goal = goal;
  pass().endingWins = endingWins;
  pass().quota = quota;
  pass().ticketDepth = ticketDepth;
  // Tickets, the rival, the transposition table and the list of ties all need nodes to be met in numerical order.
  pass().orderedDepth = mode === TIES ? <i32>LEVELS : max(RANKED_MOVES, max(ticketDepth, pass().tableDepth));
  pass().incomplete = false;
  pass().leastMoves = 0;
  pass().rival = NO_RIVAL;
  setTicketRange(0, CLOSED);
}

export function setLeastMoves(leastMoves: i32): void {
  pass().leastMoves = leastMoves;
}

export function setMaxTicketNodes(nodes: i32): void {
  pass().maxTicketNodes = min(nodes, <i32>BATCH);
}

/** Restricts the pass just begun to the nodes of the ticket level that are numbered from `first` up to `end`. */
export function setTicketRange(first: i32, end: i32): void {
  pass().nextTicket = first;
  pass().endTicket = end;
}

/**
 * Stops giving out tickets, so that the pass ends once those taken are walked. Returns the number at which they end.
 */
export function closeTickets(): i32 {
  return min(pass().endTicket, atomic.xchg<i32>(PASS + offsetof<Pass>("nextTicket"), CLOSED));
}

/** Readies a walker for the pass just begun, from the nodes between `roots` and `rootsEnd`. */
export function beginWalker(walker: Walker, isFirst: bool, roots: usize, rootsEnd: usize, floor: i32): void {
  memory.fill(at(walker, 0), 0, STACKED);
  walker.isFirst = isFirst;
  walker.floor = floor;
  levelAt(walker, 0).next = roots;
  levelAt(walker, 0).end = rootsEnd;
  if (pass().quota > 0) widenBeam(walker);
}

export function ticketsTaken(): i32 {
  return pass().nextTicket;
}

export function passIsIncomplete(): bool {
  return pass().incomplete;
}

/**
 * Claims the next ticket. Its size doubles while the subtrees are small, to keep batches full, and otherwise halves.
 */
function takeTicket(walker: Walker): void {
  const wanted = walker.nodes - walker.nodesAtTicket < TICKET_WORK ? 2 * walker.ticketNodes : walker.ticketNodes / 2;
  walker.ticketNodes = max(MIN_TICKET_NODES, min(wanted, pass().maxTicketNodes));
  walker.nodesAtTicket = walker.nodes;
  walker.ticket = atomic.add<i32>(PASS + offsetof<Pass>("nextTicket"), walker.ticketNodes);
}

/**
 * Advances `level`, which is at `ticketDepth`, past the nodes that are not in this walker's ticket, and returns the end
 * of the run that is. Takes a new ticket first if the last one is used up.
 */
function takeOwnNodes(walker: Walker, level: Level): usize {
  if (walker.ticket + walker.ticketNodes <= walker.passed) takeTicket(walker);
  const waiting = <i32>((level.end - level.next) / WALK_NODE);
  const ticketEnd = min(walker.ticket + walker.ticketNodes, pass().endTicket);
  const start = max(walker.ticket, walker.passed);
  const skipped = start < ticketEnd ? min(waiting, start - walker.passed) : waiting;
  const taken = max(0, min(waiting - skipped, ticketEnd - start));
  walker.passed += skipped + taken;
  level.next += <usize>skipped * WALK_NODE;
  return level.next + <usize>taken * WALK_NODE;
}

function keepBelowGoal(first: usize, end: usize): usize {
  let top = first;
  for (let node = first; node < end; node += WALK_NODE) {
    copyNode(top, node);
    top += <usize>(<i32>trail(top).score < pass().goal) * WALK_NODE;
  }
  return top;
}

/** Prunes the new nodes at `depth`, and moves those worth expanding to the front. Returns their end. */
function admit(walker: Walker, first: usize, end: usize, depth: i32): usize {
  const mode = pass().mode;
  if (owns(walker, depth - 1)) {
    const reached = at(walker, REACHED) + 8 * <usize>depth;
    store<f64>(reached, load<f64>(reached) + <f64>((end - first) / WALK_NODE));
  }
  if (mode === COUNT) return depth < pass().limit ? end : first;
  if (mode === SURVEY) return depth > pass().ticketDepth ? keepBelowGoal(first, end) : end;

  // Down to the ticket level only the limit may drop a node, so that all walkers on all machines number nodes alike.
  const isBelowTickets = depth > pass().ticketDepth;
  const movesLeft = (isBelowTickets ? limitFrom(walker.earliest, walker.earliestDepth) : pass().limit) - depth;
  // The beam stops pruning once the perimeter covers the moves that are left, as its filter prunes more accurately.
  if (isBelowTickets && pass().quota > 0 && movesLeft > pass().filterMoves) end = keepInBeam(walker, first, end, depth);
  if (mode === BACKWARD) {
    // Hardly any position repeats going backwards, so the transposition table would only cost time.
    markNodes(walker, first, end);
    return depth < pass().limit ? end : first;
  }
  if (!isBelowTickets && depth < pass().limit) return end;
  end = keepPromising(walker, first, end, movesLeft);
  return isBelowTickets && depth <= pass().tableDepth ? dropTransposed(walker, first, end, depth) : end;
}

function expand(walker: Walker, first: usize, end: usize, top: usize, depth: i32): usize {
  const usesVectors = pass().usesVectors && end - first >= MIN_VECTOR_NODES * WALK_NODE;
  if (pass().mode !== BACKWARD) {
    return usesVectors
      ? expandByVectors(walker, first, end, top, depth)
      : expandForward(walker, first, end, top, depth);
  }
  // Vector unsowing starts at the store, so it cannot take the roots: an ending's last seed may lie in any pit.
  if (usesVectors && depth > 0) return unsowByVectors(walker, first, end, top, at(walker, STACK_END));
  return expandBackward(walker, first, end, top, at(walker, STACK_END));
}

/** Walks until about `budget` nodes have been expanded. Returns whether this walker's part of the pass is done. */
export function walk(walker: Walker, budget: i32): bool {
  while (walker.depth >= 0 && !rules().overflowed && !hasAllTies(walker)) {
    if (budget <= 0) return false;
    const depth = walker.depth;
    const level = levelAt(walker, depth);
    if (level.next === level.end) {
      walker.depth--;
      continue;
    }
    const takenEnd = depth === pass().ticketDepth ? takeOwnNodes(walker, level) : level.end;
    const first = level.next;
    if (walker.ticket >= pass().endTicket && !walker.isFirst) break;
    if (first === takenEnd) continue;
    if (depth <= RANKED_MOVES) {
      walker.earliest = first;
      walker.earliestDepth = depth;
    }

    const bottom = depth === 0 ? at(walker, STACK) : level.end;
    const roomy = bottom < at(walker, ROOMY_BYTES);
    // `takeOwnNodes` has already counted these nodes as passed, so they must all be expanded now.
    const whole = depth === pass().ticketDepth;
    let top = bottom;
    do {
      const batchEnd = min(takenEnd, level.next + (roomy ? BATCH : 1) * WALK_NODE);
      top = expand(walker, level.next, batchEnd, top, depth);
      level.next = batchEnd;
    } while (level.next < takenEnd && (whole || (roomy && top - bottom < FULL_LEVEL)));

    assert(top <= at(walker, STACK_END));
    const expanded = <i32>((level.next - first) / WALK_NODE);
    budget -= expanded;
    if (owns(walker, depth)) walker.nodes += expanded;
    walker.depth++;
    levelAt(walker, depth + 1).next = bottom;
    levelAt(walker, depth + 1).end = admit(walker, bottom, top, depth + 1);
  }
  return true;
}
