import { parsePosition } from "../../game/notation.js";
import type { Runtime } from "../wasm/runtime.js";
import { LineSearch } from "./executor.js";
import { Walk } from "./walk.js";

/** The first-turn search for one rule set and board size. Going on to another position costs almost nothing. */
export class TurnContext {
  readonly walk: Walk;

  private readonly freeTurn: () => void;
  private turn: { position: string; lines: LineSearch } | undefined;

  constructor(private readonly runtime: Runtime) {
    this.walk = new Walk(runtime);
    this.freeTurn = runtime.arena.mark();
  }

  /** Roots the walk at a position as its mover sees it, unless it is there already, and gives the search for its lines. */
  at(position: string): LineSearch {
    const { runtime, walk } = this;
    if (this.turn?.position === position) return this.turn.lines;
    const rules = { variant: "relay", ...runtime.kernel.rules } as const;
    const start = { rules, position: parsePosition(position), toMove: "south" } as const;
    this.freeTurn();
    walk.beginAt(start);
    this.turn = { position, lines: new LineSearch(runtime, walk, start) };
    return this.turn.lines;
  }

  /** Drops what has been learnt of the position, so that its next search does not depend on what came before. */
  forget(): void {
    this.turn = undefined;
  }
}
