// Zeroes a range of memory in parallel: threads take chunks from an atomic counter. Most of the time goes on the page
// fault at the first touch of each page, and threads can take those faults at the same time.

import { CLEARING } from "./memory";

const CHUNK: usize = 1 << 18;

@unmanaged
class Clearing {
  nextChunk: u32;
  start: usize;
  bytes: usize;
}

/** Sets the range to zero. `start` must be a multiple of 16, and `bytes` is rounded up to a multiple of 16. */
export function beginClearing(start: usize, bytes: usize): void {
  const clearing = changetype<Clearing>(CLEARING);
  clearing.nextChunk = 0;
  clearing.start = start;
  clearing.bytes = bytes;
}

/** Zeroes the next chunk. Returns true if no chunk was left. */
export function clear(): bool {
  const clearing = changetype<Clearing>(CLEARING);
  const chunk = <usize>atomic.add<u32>(CLEARING + offsetof<Clearing>("nextChunk"), 1);
  if (chunk > clearing.bytes / CHUNK) return true;
  const from = clearing.start + chunk * CHUNK;
  const end = from + min(CHUNK, clearing.bytes - chunk * CHUNK);
  for (let address = from; address < end; address += 16) v128.store(address, i8x16.splat(0));
  return false;
}
