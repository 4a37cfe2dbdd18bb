import { wholeNumber } from "./errors.js";

/** A source of numbers from 0 up to 1. */
export type Random = () => number;

/** The same seed gives the same numbers on every platform: a counter, scrambled by MurmurHash3's finaliser. */
export function seededRandom(seed: number): Random {
  const scramble = (value: number): number => {
    const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
    const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
    return (second ^ (second >>> 16)) >>> 0;
  };
  let counter = scramble(seed);
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    return scramble(counter) / 2 ** 32;
  };
}

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const keyed = items.map((item) => ({ item, key: random() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

const SEED_RANGE = 2 ** 32;

/** From a user's seed or, without one, from any. */
export function randomFrom(seed: unknown): Random {
  return seededRandom(
    wholeNumber("the random seed", seed ?? Math.floor(Math.random() * SEED_RANGE), 0, SEED_RANGE - 1),
  );
}
