// Builds one layer of the endgame table. A position's entry is what its mover will still bank with best play, less
// what the opponent will. To "raise" an entry is to replace it by a move's value, if that is higher.
//
// This is retrograde analysis, but without un-moves: each position's moves are played forwards, in an order that has
// every successor done first. Such an order exists because a move either banks seeds or pushes them towards a store.
//
// A layer is all the positions with one number of seeds in the pits. Its block (s, t) is the matrix of those with s
// seeds in the mover's row and t in the other row (numbering.ts). There are two sorts of move:
//
//   banking   puts seeds in the store, by sowing or capture, and so leads to a lower layer, which is already built
//   quiet     only pushes seeds along the mover's row and ends the turn, so it leads from block (s, t) to block (t, s)
//
// The same move can be quiet against one other row and banking against another, where it captures.
// Within its layer a block depends only on its mirror image. The two are a "pair", and are built together:
//
//   1. banking.ts sets each entry of both blocks to the best of its banking moves.
//   2. quiet.ts raises each entry to the best of its quiet moves, which makes it final.
//
// If one row is empty, the game is over and the entries are what the seeds left on the board gain. Under rules that
// play on against an empty row, those positions are played out one by one instead.
//
// Pairs are independent, so the threads take them from a shared counter, largest (most evenly divided) first. Each
// thread has a "builder", a state machine that works in short steps, so that `build` can return and later go on.

import { BOARD, OWN_PITS, occupied } from "../board";
import { leftoverGain, playsAlone } from "../game-over";
import { ENDGAME_TABLE, EXCHANGE } from "../memory";
import { rules } from "../rules";
import { bankingBytes, beginBanking, stepBanking } from "./banking";
import { blockAt, EndgameTable, endgameTable, LOWEST, rowsOf } from "./endgame-table";
import { moveGain } from "./look-up";
import { BLOCK_PADDING, firstRow, nextRow } from "./numbering";
import { beginQuiet, layOutPair, stepQuiet } from "./quiet";

// A builder's stages for one pair: the banking moves of each block, and then the quiet moves of both.
const IDLE = 0;
const BANKING = 1;
const MIRROR_BANKING = 2;
const QUIET = 3;
/** The only stage of a pair with an empty row, under rules where the mover plays on against it. */
const ALONE = 4;

/** One thread's progress. In memory it is followed by two boards and then the stage's scratch space. */
@unmanaged
class Builder {
  stage: i32;
  /** The seeds in the pair's fuller row. The other row has the rest of the layer's, `bSeeds`. */
  aSeeds: i32;
  /** In the stage ALONE, the rank of the next row to play out. */
  rank: usize;
}
const POSITION: usize = 32;
const SUCCESSOR: usize = POSITION + BOARD;
const SCRATCH: usize = 128;
if (offsetof<Builder>() > POSITION || SUCCESSOR + BOARD > SCRATCH) ERROR("Builder outgrew its place");

/** The memory that each thread needs to build this layer. */
export function builderBytes(layer: i32): f64 {
  let largest: usize = 0;
  for (let own = 1; own < layer; own++) {
    largest = max(largest, bankingBytes(own));
    // Only the size is wanted, so EXCHANGE takes the header that this writes.
    if (2 * own >= layer) largest = max(largest, layOutPair(EXCHANGE, own, layer - own));
  }
  return <f64>(SCRATCH + largest);
}

export function beginLayer(layer: i32): void {
  endgameTable().layer = layer;
  endgameTable().nextPair = 0;
}

export function beginBuilder(builder: Builder): void {
  builder.stage = IDLE;
}

export function pairsTaken(): i32 {
  return endgameTable().nextPair;
}

/**
 * Fills in the entry of the next row against an empty row. A quiet move lowers the rank, so its successor is done.
 * Returns the units of work, or 0 once every row is done.
 */
function stepAlone(builder: Builder): usize {
  if (builder.rank === rowsOf(builder.aSeeds)) return 0;
  const position = changetype<usize>(builder) + POSITION;
  let best = <i32>LOWEST;
  for (let pits = occupied(position) & OWN_PITS; pits !== 0; pits &= pits - 1) {
    best = max(best, moveGain(position, ctz(pits), changetype<usize>(builder) + SUCCESSOR));
  }
  store<i8>(blockAt(builder.aSeeds, 0) + builder.rank, best);
  // A mover with an empty row passes, and so gets the opposite value.
  if (rules().passes) store<i8>(blockAt(0, builder.aSeeds) + builder.rank, -best);
  builder.rank++;
  nextRow(position);
  return 1;
}

function beginPair(builder: Builder, aSeeds: i32, bSeeds: i32): void {
  const entries = rowsOf(aSeeds) * rowsOf(bSeeds);
  const scratch = changetype<usize>(builder) + SCRATCH;
  builder.aSeeds = aSeeds;
  // Zeroes the padding, so that a saved layer has the same bytes whatever the memory held before.
  memory.fill(blockAt(aSeeds, bSeeds) + entries, 0, <usize>BLOCK_PADDING);
  memory.fill(blockAt(bSeeds, aSeeds) + entries, 0, <usize>BLOCK_PADDING);
  if (bSeeds === 0) memory.fill(blockAt(0, aSeeds), <u8>leftoverGain(0, aSeeds), entries);
  if (bSeeds === 0 && aSeeds > 0 && playsAlone()) {
    builder.stage = ALONE;
    builder.rank = 0;
    memory.fill(changetype<usize>(builder) + POSITION, 0, BOARD);
    firstRow(changetype<usize>(builder) + POSITION, aSeeds);
  } else if (bSeeds === 0) {
    memory.fill(blockAt(aSeeds, 0), <u8>leftoverGain(aSeeds, 0), entries);
  } else {
    builder.stage = BANKING;
    beginBanking(scratch, aSeeds, bSeeds);
  }
}

function beginNextStage(builder: Builder): void {
  const scratch = changetype<usize>(builder) + SCRATCH;
  const aSeeds = builder.aSeeds;
  const bSeeds = endgameTable().layer - aSeeds;
  if (builder.stage === QUIET || builder.stage === ALONE) {
    builder.stage = IDLE;
  } else if (builder.stage === BANKING && aSeeds !== bSeeds) {
    builder.stage = MIRROR_BANKING;
    beginBanking(scratch, bSeeds, aSeeds);
  } else {
    builder.stage = QUIET;
    beginQuiet(scratch, aSeeds, bSeeds);
  }
}

/** Does about `budget` units of work (see endgame-table.ts). Returns true once no pair is left for this builder. */
export function build(builder: Builder, budget: i32): bool {
  const layer = endgameTable().layer;
  const scratch = changetype<usize>(builder) + SCRATCH;
  while (budget > 0) {
    const stage = builder.stage;
    if (stage === IDLE) {
      const bSeeds = layer / 2 - atomic.add<i32>(ENDGAME_TABLE + offsetof<EndgameTable>("nextPair"), 1);
      if (bSeeds < 0) return true;
      beginPair(builder, layer - bSeeds, bSeeds);
    } else {
      const work = stage === QUIET ? stepQuiet(scratch) : stage === ALONE ? stepAlone(builder) : stepBanking(scratch);
      if (work === 0) beginNextStage(builder);
      budget -= <i32>work;
    }
  }
  return false;
}
