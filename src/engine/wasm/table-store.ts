import type { RuleValues } from "../../game/rules.js";

/** One layer of one endgame table: the positions with exactly `seeds` in the pits. */
export interface LayerName {
  rules: RuleValues;
  pits: number;
  seeds: number;
}

/** Keeps layers between runs. It is only a cache, so it never throws: a failure just means building again. */
export interface TableStore {
  has(name: LayerName): boolean;
  /** Fills `layer` and returns true, or returns false with anything in it. */
  load(name: LayerName, layer: Uint8Array, shouldStop: () => boolean): Promise<boolean>;
  save(name: LayerName, layer: Uint8Array, shouldStop: () => boolean): Promise<void>;
}
