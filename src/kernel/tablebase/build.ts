// Builds one layer of the endgame table on top of those below it. A block depends within its layer only on its mirror
// image, so the threads take such pairs from a shared counter, largest first.

import { BOARD, OWN_PITS, occupied } from "../board";
import { leftoverGain, playsAlone } from "../game-over";
import { ENDGAME_TABLE, EXCHANGE } from "../memory";
import { rules } from "../rules";
import { bankingBytes, beginBanking, stepBanking } from "./banking";
import { blockAt, EndgameTable, endgameTable, LOWEST, rowsOf } from "./endgame-table";
import { moveGain } from "./look-up";
import { BLOCK_PADDING, firstRow, nextRow } from "./numbering";
import { beginQuiet, layOutPair, stepQuiet } from "./quiet";

// The stages of a pair: each block's banking moves, and then the quiet moves of both.
const IDLE = 0;
const BANKING = 1;
const MIRROR_BANKING = 2;
const QUIET = 3;
/** In place of those, where the mover plays on against an empty row. */
const ALONE = 4;

/** A builder is this, two boards and then scratch space. */
@unmanaged
class Builder {
  stage: i32;
  aSeeds: i32;
  /** In the stage ALONE, the rank of the next row. */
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

/** Plays out the next row against an empty one. In order of rank, each finds its quiet successors done. */
function stepAlone(builder: Builder): usize {
  if (builder.rank === rowsOf(builder.aSeeds)) return 0;
  const position = changetype<usize>(builder) + POSITION;
  let best = <i32>LOWEST;
  for (let pits = occupied(position) & OWN_PITS; pits !== 0; pits &= pits - 1) {
    best = max(best, moveGain(position, ctz(pits), changetype<usize>(builder) + SUCCESSOR));
  }
  store<i8>(blockAt(builder.aSeeds, 0) + builder.rank, best);
  if (rules().passes) store<i8>(blockAt(0, builder.aSeeds) + builder.rank, -best);
  builder.rank++;
  nextRow(position);
  return 1;
}

function beginPair(builder: Builder, aSeeds: i32, bSeeds: i32): void {
  const entries = rowsOf(aSeeds) * rowsOf(bSeeds);
  const scratch = changetype<usize>(builder) + SCRATCH;
  builder.aSeeds = aSeeds;
  // Stored layers are the same bytes whatever the memory held before.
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

/** Does about `budget` units of work. Returns whether this builder is done. */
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
