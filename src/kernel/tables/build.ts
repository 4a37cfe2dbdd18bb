// Builds one layer of the endgame table on top of those below it. A block depends within its layer only on its mirror
// image, so the threads take such pairs from a shared counter, largest first.

import { BOARD, flipBoard, ROW, STORE, seedsAt } from "../board";
import { leftoverGain } from "../game-over";
import { ENDGAME_TABLE, EXCHANGE } from "../memory";
import { isRelay, rules } from "../rules";
import { capture, sow, sownSeeds, sownStop } from "../sowing";
import { bankingBytes, beginBanking, stepBanking } from "./banking";
import { blockAt, EndgameTable, endgameTable, entryOf, LOWEST, rowsOf } from "./endgame-table";
import { BLOCK_PADDING, firstRow, nextRow } from "./numbering";
import { beginQuiet, layOutPair, stepQuiet } from "./quiet";

// The stages of a pair. Under single sowing: each block's banking moves, and then the quiet moves of both.
const IDLE = 0;
const RELAY = 1;
const BANKING = 2;
const MIRROR_BANKING = 3;
const QUIET = 4;

/** A builder is this, two boards and then scratch space. */
@unmanaged
class Builder {
  stage: i32;
  aSeeds: i32;
  /** Under relay sowing, the rows of the pair that are still to do. */
  rowsLeft: usize;
}
const POSITION: usize = 32;
const SUCCESSOR: usize = POSITION + BOARD;
const SCRATCH: usize = 128;
if (offsetof<Builder>() > POSITION || SUCCESSOR + BOARD > SCRATCH) ERROR("Builder outgrew its place");

/** The memory that each thread needs to build this layer. */
export function builderBytes(layer: i32): f64 {
  let most: usize = 0;
  for (let own = 1; own < layer && !isRelay(); own++) {
    most = max(most, bankingBytes(own));
    if (2 * own >= layer) most = max(most, layOutPair(EXCHANGE, own, layer - own));
  }
  return <f64>(SCRATCH + most);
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

/** Works out one entry by playing each move. */
function fillEntry(position: usize, successor: usize): void {
  let best = <i32>LOWEST;
  for (let pit: usize = 0; pit < rules().pits; pit++) {
    if (seedsAt(position, pit) === 0) continue;
    const sowing = sow(successor, position, pit);
    const again = sownStop(sowing) === STORE;
    const gain = sownSeeds(sowing) + capture(successor, sownStop(sowing));
    if (!again) flipBoard(successor);
    const next = <i32>load<i8>(entryOf(successor));
    best = max(best, again ? gain + next : gain - next);
  }
  store<i8>(entryOf(position), best);
}

/**
 * A relay depends on both rows, so nothing can be shared between entries. Fills those of the builder's own row
 * against every other row, both ways round; in order of rank, each finds its quiet successors done.
 */
function fillRelayRow(builder: Builder): usize {
  if (builder.rowsLeft === 0) return 0;
  const position = changetype<usize>(builder) + POSITION;
  const bSeeds = endgameTable().layer - builder.aSeeds;
  firstRow(position + ROW, bSeeds);
  for (let b = rowsOf(bSeeds); b > 0; b--, nextRow(position + ROW)) {
    for (let side = 0; side < 2; side++, flipBoard(position))
      fillEntry(position, changetype<usize>(builder) + SUCCESSOR);
  }
  nextRow(position);
  builder.rowsLeft--;
  return 2 * rowsOf(bSeeds);
}

function beginPair(builder: Builder, aSeeds: i32, bSeeds: i32): void {
  const entries = rowsOf(aSeeds) * rowsOf(bSeeds);
  const scratch = changetype<usize>(builder) + SCRATCH;
  builder.aSeeds = aSeeds;
  // Stored layers are the same bytes whatever the memory held before.
  memory.fill(blockAt(aSeeds, bSeeds) + entries, 0, <usize>BLOCK_PADDING);
  memory.fill(blockAt(bSeeds, aSeeds) + entries, 0, <usize>BLOCK_PADDING);
  if (bSeeds === 0) {
    memory.fill(blockAt(aSeeds, 0), <u8>leftoverGain(aSeeds, 0), entries);
    memory.fill(blockAt(0, aSeeds), <u8>leftoverGain(0, aSeeds), entries);
  } else if (isRelay()) {
    builder.stage = RELAY;
    builder.rowsLeft = rowsOf(aSeeds);
    firstRow(changetype<usize>(builder) + POSITION, aSeeds);
  } else {
    builder.stage = BANKING;
    beginBanking(scratch, aSeeds, bSeeds);
  }
}

function beginNextStage(builder: Builder): void {
  const scratch = changetype<usize>(builder) + SCRATCH;
  const aSeeds = builder.aSeeds;
  const bSeeds = endgameTable().layer - aSeeds;
  if (builder.stage === RELAY || builder.stage === QUIET) {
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
      const work =
        stage === RELAY ? fillRelayRow(builder) : stage === QUIET ? stepQuiet(scratch) : stepBanking(scratch);
      if (work === 0) beginNextStage(builder);
      budget -= <i32>work;
    }
  }
  return false;
}
