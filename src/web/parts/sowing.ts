import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { nextCell } from "../../game/move.js";
import type { Position } from "../../game/position.js";
import type { Page, Sowing } from "../page.js";

/** A sowing takes no longer than `whole`, and each seed is shown for a time within these limits. */
const SOWING_MS = { whole: 2000, min: 16, max: 150 };
const QUICKEST_PACE = 0.15;

interface SowingFrame {
  position: Position;
  /** The cell that the hand is over. */
  lit?: number;
}

/** A move seed by seed, as far as its last seed. Any capture or sweep shows when the board is next drawn. */
function framesOf({ before, move: { laps, player } }: Sowing): SowingFrame[] {
  const frames: SowingFrame[] = [];
  let position = before;
  for (const { from, seeds, leavesOne } of laps) {
    const kept = leavesOne ? 1 : 0;
    position = position.with(from, kept);
    frames.push({ position, lit: from });
    for (let hand = seeds - kept, cell = from; hand > 0; hand--) {
      cell = nextCell(position, player, cell);
      position = position.with(cell, (position[cell] ?? 0) + 1);
      frames.push({ position, lit: cell });
    }
  }
  return [...frames, ...frames.slice(-1)];
}

/** The share of the usual time that a move takes, after this many of the same turn. */
export function paceAfter(moves: number): number {
  return Math.max(QUICKEST_PACE, 2 / (2 + moves));
}

/** The frame to show now, if a move is being sown and the person has not asked for less motion. */
export function useSowingFrame(page: Page): SowingFrame | undefined {
  const { sowing } = page.transient;
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const frames = useMemo(() => (sowing && !isStill ? framesOf(sowing) : []), [sowing]);
  const [shown, show] = useState({ sowing, index: 0 });
  useLayoutEffect(() => {
    if (!sowing) return undefined;
    const whole = Math.min(SOWING_MS.whole, SOWING_MS.max * frames.length) * paceAfter(sowing.earlier);
    const started = performance.now();
    const advance = (): void => {
      const index = Math.floor((frames.length * (performance.now() - started)) / whole);
      if (index < frames.length) show({ sowing, index });
      else page.set({ sowing: undefined });
    };
    if (frames.length === 0) return page.set({ sowing: undefined });
    const timer = setInterval(advance, Math.max(SOWING_MS.min, whole / frames.length));
    return () => clearInterval(timer);
  }, [sowing]);
  return frames[shown.sowing === sowing ? shown.index : 0];
}
