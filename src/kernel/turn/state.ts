// What a pass over the tree of one turn keeps in memory: its settings, shared by all threads, and a walker for each.

import { BOARD } from "../board";
import { CHANGING_BYTES, PASS } from "../memory";

// What a pass does.
export const COUNT = 0;
export const SHORTEST = 1;
export const MAX = 2;
export const BACKWARD = 3;
/** Only counts the choice points whose score is below the goal. */
export const SURVEY = 4;
export const TIES = 5;

export const MAX_TIES = 1000;

/** More than any depth or score: every move that earns another choice banks one of at most 500 seeds. */
export const LEVELS: usize = 512;

@unmanaged
export class Pass {
  /** See rival.ts. */
  rival: u64;
  mode: i32;
  /** The longest line to consider. */
  limit: i32;
  /** Shorter lines are known not to reach the goal, and are not scored. */
  leastMoves: i32;
  /** The score that a line has to reach. */
  goal: i32;
  /** Whether a line that ends the game ahead counts as reaching the goal. */
  endingWins: bool;
  /** A beam's width: about how many positions to expand at each score. 0 for an exhaustive pass. */
  quota: i32;
  /** What a beam charges a position for each move made and each unsettled pit, against 1 for an opponent's seed. */
  moveCost: i32;
  unsettledCost: i32;
  /** How many times narrower a beam is before the endgame. */
  narrowing: i32;
  /** The depth at which the threads share out the tree. Each walks all that lies above it. */
  ticketDepth: i32;
  /** Down to this depth, nodes are met in the numerical order of their lines. */
  orderedDepth: i32;

  opponentStore: i32;
  /** Whether the turn is one that vector-sowing.ts can sow. */
  usesVectors: bool;

  filter: usize;
  filterWords: u32;
  /** The filter holds every position of at least `filterScore` that reaches the goal within this many moves. */
  filterMoves: i32;
  filterScore: i32;

  table: usize;
  tableSlots: u32;
  /** The deepest level that uses the transposition table. */
  tableDepth: i32;
  /** Tells this pass's entries in the table from those of earlier ones. */
  serial: u16;
  /** Entries from before this pass count for nothing. */
  oldestSerial: u16;

  /** Set when a backward pass could not list every position. */
  incomplete: bool;
  /** The nodes of the ticket level are numbered in order. The pass takes those from its first ticket up to `endTicket`. */
  nextTicket: i32;
  endTicket: i32;
  /** The most nodes of the ticket level that one ticket may stand for. */
  maxTicketNodes: i32;
}

/** A vector: for each pit of the opponent, the fewest seeds with which it can equal the next. See backward.ts. */
export const MIN_PAIRS: usize = CHANGING_BYTES - 16;
if (PASS + offsetof<Pass>() > MIN_PAIRS) ERROR("Pass outgrew its place");

export function pass(): Pass {
  return changetype<Pass>(PASS);
}

/** A node is a board and then these fields. */
@unmanaged
export class Trail {
  /** The address of the pit that was chosen, in the parent's board. */
  choice: usize;
  /** The mover's store. */
  score: u16;
  /** The move's next lap, and once it is sown, its stop. */
  lap: u16;
  hash: u64;
}

export const WALK_NODE: usize = BOARD + 16;
if (BOARD + offsetof<Trail>() > WALK_NODE) ERROR("Trail outgrew its node");

export function trail(node: usize): Trail {
  return changetype<Trail>(node + BOARD);
}

/** Makes the board at `node` the root of a walk, with the mover's store and the lane where the last seed landed. */
export function setTrail(node: usize, score: u16, landing: u16): void {
  trail(node).score = score;
  trail(node).lap = landing;
}

export function scoreAt(node: usize): i32 {
  return trail(node).score;
}

// Nodes lie on 16-byte boundaries, so a pit's address gives both.
export function parentOf(choice: usize): usize {
  return choice & ~15;
}

export function pitOf(choice: usize): usize {
  return choice & 15;
}

/** The nodes of one depth that wait on the stack. */
@unmanaged
export class Level {
  next: usize;
  end: usize;
}

/** One score's share of a beam. */
@unmanaged
export class BeamQuota {
  /** The highest cost that still gets in. */
  maxCost: i32;
  size: i32;
  admitted: i32;
  costSum: i64;
}

@unmanaged
export class Walker {
  nodes: f64;
  /** Complete turns that end the game ahead without reaching the goal. */
  endingWins: f64;
  /** Positions dropped that a longer limit might have kept. */
  cutByLimit: f64;
  /** Positions dropped because no line of any length reaches the goal from them. */
  cutByGoal: f64;
  bestScore: i32;
  /** 0 while there is no line. */
  bestLength: i32;
  ties: i32;

  isFirst: bool;
  depth: i32;
  /** A node that comes no later than any in hand, and its depth. */
  earliest: usize;
  earliestDepth: i32;
  /** No line below this score is of interest. */
  floor: i32;
  /** The first of the nodes of the ticket level that this walker holds, and the number of them that it has gone past. */
  ticket: i32;
  passed: i32;
  /** How many it holds, and its `nodes` as it took them. */
  ticketNodes: i32;
  nodesAtTicket: f64;
  /** How far the transposition table has cost more than it saved. See transpositions.ts. */
  tableDebt: i32;
  /** Keeps the loads that only warm the cache from being optimised away. */
  warmed: u64;

  // The batch that is being swept: the ends of ONWARD, AGAIN and FINAL_SCORES, and what is asked of it.
  onwardEnd: usize;
  againEnd: usize;
  finalsEnd: usize;
  wantedFloor: i32;
  tallies: bool;
  /** Whether any move is WANTED. */
  wantsMoves: bool;
}

/** Parents sown at once. Their moves fit the first-level cache, and a byte numbers them. */
export const BATCH: usize = 128;
const MAX_MOVES: usize = BATCH * (BOARD / 2);
/** From one plane of a sheet to the next (planes.ts). The odd cache line keeps them from competing for the same sets. */
export const PITCH: usize = MAX_MOVES + 64;
/** Enough for any board, and for what is read or written past its last cell. */
const PLANES: usize = BOARD + 8;

// Offsets of a walker's totals, which the engine reads as doubles while the walker runs.
export const WALKER_NODES: usize = offsetof<Walker>("nodes");
export const ENDING_WINS: usize = offsetof<Walker>("endingWins");
export const CUT_BY_LIMIT: usize = offsetof<Walker>("cutByLimit");
export const CUT_BY_GOAL: usize = offsetof<Walker>("cutByGoal");

const LEVEL_BYTES: usize = offsetof<Level>();
const QUOTA_BYTES: usize = offsetof<BeamQuota>();

// Offsets of a walker's arrays.
export const BEST_LINE: usize = 128;
/** f64[depth]: the choice points found at each depth. */
export const REACHED: usize = BEST_LINE + LEVELS;
/** u64[score]: the complete turns with each score. */
export const SCORES: usize = REACHED + 8 * LEVELS;
/** Takes the place of SCORES for the turns that another walker counts. */
export const DISCARDED: usize = SCORES + 8 * LEVELS;
export const STACKED: usize = DISCARDED + 8 * LEVELS;
export const QUOTAS: usize = STACKED + LEVEL_BYTES * LEVELS;
export const CHOICES: usize = QUOTAS + QUOTA_BYTES * LEVELS;
export const QUEUE: usize = CHOICES + 2 * MAX_MOVES;
export const MOVES: usize = QUEUE + sizeof<usize>() * MAX_MOVES;
/** u16[parent]: a bit for each move that has to be sown lap by lap, since more is asked of it than a sweep tells. */
export const WANTED: usize = MOVES + WALK_NODE * MAX_MOVES;
/** u16[parent]: a bit for each move that earns another choice. */
export const AGAIN_PITS: usize = WANTED + 2 * BATCH;
/** u16[parent][16]: where each of those lies in AGAIN. */
export const AGAIN_COLUMNS: usize = AGAIN_PITS + 2 * BATCH;
/** The group that is being swept, and the own pits of its parents. */
export const ACTIVE_GROUP: usize = AGAIN_COLUMNS + 2 * 16 * BATCH;
export const PARENTS: usize = ACTIVE_GROUP + 16 * PLANES;
/** u8[]: the score of each move that completes a turn. */
export const FINAL_SCORES: usize = PARENTS + 16 * PLANES;
/** Two sheets: the moves that go on past the store, and those that end in it. */
export const ONWARD: usize = FINAL_SCORES + PITCH;
export const AGAIN: usize = ONWARD + PLANES * PITCH;
export const STACK: usize = AGAIN + PLANES * PITCH;
export const STACK_END: usize = 2 << 20;
/** u8[tie][move]. Its pages are touched only by a pass for ties. */
export const TIED_LINES: usize = STACK_END;
export const WALKER_BYTES: usize = TIED_LINES + LEVELS * (<usize>MAX_TIES + 1);
if (offsetof<Walker>() > BEST_LINE) ERROR("Walker outgrew its place");
if (MOVES % 16 !== 0) ERROR("nodes have to lie on 16-byte boundaries");

export function at(walker: Walker, offset: usize): usize {
  return changetype<usize>(walker) + offset;
}

export function bestScore(walker: Walker): i32 {
  return walker.bestScore;
}

export function bestLength(walker: Walker): i32 {
  return walker.bestLength;
}

export function levelAt(walker: Walker, depth: i32): Level {
  assert(<usize>depth < LEVELS);
  return changetype<Level>(at(walker, STACKED) + LEVEL_BYTES * <usize>depth);
}

export function quotaAt(walker: Walker, score: i32): BeamQuota {
  return changetype<BeamQuota>(at(walker, QUOTAS) + QUOTA_BYTES * <usize>score);
}

/** Whether this walker counts what it finds below `depth`. Above the ticket level, only the first of the first part does. */
export function owns(walker: Walker, depth: i32): bool {
  return walker.isFirst || depth >= pass().ticketDepth;
}

export function copyNode(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  if (WIDE) v128.store(to, v128.load(from, 32), 32);
}
