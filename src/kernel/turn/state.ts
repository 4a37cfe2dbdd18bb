// The memory layout of the first-turn search, which walks the tree of one turn (walk.ts). Its words:
//
//   node           a choice point: a position within the turn at which the mover has to choose a pit
//   line           the moves from the root to a node, or to the end of the turn. Its score is the mover's store
//   pass           one walk over the tree (not the missed turn of `rules().passes`).
//                  Its settings, `Pass`, are shared by all threads
//   walker         one thread's state: a `Walker`, followed by its arrays and its stack
//   batch          the nodes of one depth that are expanded together, up to BATCH of them
//   goal, limit    the score that a pass looks for, and the most moves that a line may have
//   floor          the lowest score for which a line is worth recording
//   ticket level   the nodes at `ticketDepth`, whose subtrees are divided among the threads
//   ticket         a run of consecutive nodes of the ticket level that one walker has claimed
//
// Lines are in numerical order when they are sorted by their first pit, then by their second, and so on.

import { BOARD } from "../board";
import { CHANGING_BYTES, PASS } from "../memory";

// The modes of a pass.
/** Counts the complete turns with each score. */
export const COUNT = 0;
/** Finds the shortest line that reaches the goal. */
export const SHORTEST = 1;
/** Finds the highest score, and the shortest line to it. */
export const MAX = 2;
/** Searches backwards from the endings that reach the goal, to fill the perimeter (perimeter.ts). */
export const BACKWARD = 3;
/** Only counts the choice points whose score is below the goal. */
export const SURVEY = 4;
/** Lists the lines that are as good as the best (ties.ts). */
export const TIES = 5;

export const MAX_TIES = 1000;

/** More than any depth or score: every move that earns another choice banks one of at most 500 seeds. */
export const LEVELS: usize = 512;

@unmanaged
export class Pass {
  /** The rank of the best known line that reaches the goal. See rival.ts. */
  rival: u64;
  mode: i32;
  /** The longest line to consider. */
  limit: i32;
  /** Shorter lines are known not to reach the goal, and are not scored. */
  leastMoves: i32;
  /** The score that a line has to reach. */
  goal: i32;
  /** Whether a line that ends the game ahead counts as reaching the goal. It is never set under the pass rule. */
  endingWins: bool;
  /** A beam's width: about how many positions to expand at each score. 0 for an exhaustive pass. */
  quota: i32;
  /** A beam's weights for each move made and each unsettled pit. A seed in the opponent's row costs 1. See beam.ts. */
  moveCost: i32;
  unsettledCost: i32;
  /** The quota is divided by this at scores that are still far from the goal. */
  narrowing: i32;
  /** The depth of the ticket level. Every walker walks the whole tree above it. */
  ticketDepth: i32;
  /** Down to this depth, nodes are met in the numerical order of their lines. */
  orderedDepth: i32;

  opponentStore: i32;
  /** Whether the turn is one that vector-sowing.ts can sow. */
  usesVectors: bool;

  /** The address of the perimeter's Bloom filter, and its size in 64-bit words. */
  filter: usize;
  filterWords: u32;
  /** The filter holds every position of at least `filterScore` that reaches the goal within this many moves. */
  filterMoves: i32;
  filterScore: i32;

  /** The address of the transposition table. */
  table: usize;
  tableSlots: u32;
  /** The deepest level that uses the transposition table. */
  tableDepth: i32;
  /** Tells this pass's entries in the table from those of earlier ones. */
  serial: u16;
  /** Table entries with a lower serial number are ignored. */
  oldestSerial: u16;

  /** Set when a backward pass could not list every position. */
  incomplete: bool;
  /** The ticket level's nodes are numbered in order. Those from `nextTicket` up to `endTicket` are still unclaimed. */
  nextTicket: i32;
  endTicket: i32;
  /** The most nodes of the ticket level that one ticket may stand for. */
  maxTicketNodes: i32;
}

/**
 * A vector with a lane for each pit of the opponent: the fewest seeds at which that pit can equal the next one. It is
 * their starting count if they began the turn equal, and otherwise MAX_IN_PIT. See backward.ts.
 */
export const MIN_PAIRS: usize = CHANGING_BYTES - 16;
if (PASS + offsetof<Pass>() > MIN_PAIRS) ERROR("Pass outgrew its place");

export function pass(): Pass {
  return changetype<Pass>(PASS);
}

/** The fields that follow the board in a node. */
@unmanaged
export class Trail {
  /** The address of the chosen pit in the parent's board. It serves as both the parent pointer and the move. */
  choice: usize;
  /** The mover's store. */
  score: u16;
  /** The move's next lap while it is being sown, and then its stop (../rules.ts). */
  lap: u16;
  /** The board's hash, once `hashNodes` has set it. */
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

// Nodes are aligned to 16 bytes, so masking a `choice` gives the parent's address, and its low bits give the pit.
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

/** A beam's state for the positions with one score. */
@unmanaged
export class BeamQuota {
  /** The beam keeps a position only if its cost (beam.ts) is at most this. */
  maxCost: i32;
  /** The positions to admit before `maxCost` is lowered. */
  size: i32;
  /** The positions admitted since it was last lowered, and the sum of their costs. */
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
  /** Positions dropped because they have reached the goal, or because no line of any length from them does. */
  cutByGoal: f64;
  bestScore: i32;
  /** 0 while there is no line. */
  bestLength: i32;
  ties: i32;

  /** Whether this is the walker that counts what lies above the ticket level. */
  isFirst: bool;
  depth: i32;
  /** A node whose line is no later in numerical order than any being expanded, and its depth. See `limitFrom`. */
  earliest: usize;
  earliestDepth: i32;
  /** Lines that score less are not recorded, unless they win by ending the game. MAX raises it to its best score. */
  floor: i32;
  /** The number of the first node of this walker's ticket. */
  ticket: i32;
  /** How many nodes of the ticket level it has expanded or skipped. */
  passed: i32;
  /** The nodes in its ticket, and the value of `nodes` when it took that ticket. */
  ticketNodes: i32;
  nodesAtTicket: f64;
  /** How much more the transposition table has cost than it has saved. See transpositions.ts. */
  tableDebt: i32;
  /** Takes the result of the loads that only prefetch, so that the compiler does not remove them. */
  warmed: u64;

  // Vector sowing's state for one batch: the ends of ONWARD, AGAIN and FINAL_SCORES, and `sowByVectors`'s arguments.
  onwardEnd: usize;
  againEnd: usize;
  finalsEnd: usize;
  wantedFloor: i32;
  tallies: bool;
  /** Whether any move is WANTED. */
  wantsMoves: bool;
}

/** The most nodes that are expanded at once. Their moves fit the L1 cache, and a node's number fits a byte. */
export const BATCH: usize = 128;
const MAX_MOVES: usize = BATCH * (BOARD / 2);
/**
 * The bytes from one plane of a sheet to the next (planes.ts). The extra cache line keeps the planes from mapping to
 * the same cache sets.
 */
export const PITCH: usize = MAX_MOVES + 64;
/** Enough planes for any board, and for the reads and writes that run past its last pit. */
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
/** A dummy SCORES, for turns that are counted elsewhere. */
export const DISCARDED: usize = SCORES + 8 * LEVELS;
/** Level[depth]. */
export const STACKED: usize = DISCARDED + 8 * LEVELS;
/** BeamQuota[score]. */
export const QUOTAS: usize = STACKED + LEVEL_BYTES * LEVELS;
/** u16[]: a batch's moves, as `listPits` lists them. */
export const CHOICES: usize = QUOTAS + QUOTA_BYTES * LEVELS;
/** usize[]: the addresses of the MOVES that need more work. */
export const QUEUE: usize = CHOICES + 2 * MAX_MOVES;
/** One node for each move of a batch that is sown as a whole board. Also the scratch area of `turnBack`. */
export const MOVES: usize = QUEUE + sizeof<usize>() * MAX_MOVES;
/** u16[parent]: a bit for each move that vector sowing marks, to be sown again as a whole board. */
export const WANTED: usize = MOVES + WALK_NODE * MAX_MOVES;
/** u16[parent]: a bit for each move that earns another choice. */
export const AGAIN_PITS: usize = WANTED + 2 * BATCH;
/** u16[parent][16]: the column of AGAIN that holds each of those moves. */
export const AGAIN_COLUMNS: usize = AGAIN_PITS + 2 * BATCH;
/** The group of 16 moves that vector sowing or unsowing is working on. */
export const ACTIVE_GROUP: usize = AGAIN_COLUMNS + 2 * 16 * BATCH;
/** A copy of the planes of the mover's pits, as they were before the group's moves began. */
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

/**
 * Whether this walker counts and records the moves from nodes at `depth`. Every walker expands the nodes above the
 * ticket level, so only one counts those: the first walker, in the first part of a pass that is cut into parts.
 */
export function owns(walker: Walker, depth: i32): bool {
  return walker.isFirst || depth >= pass().ticketDepth;
}

export function copyNode(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  if (WIDE) v128.store(to, v128.load(from, 32), 32);
}
