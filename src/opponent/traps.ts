// What to play in a lost game: the move after which a fallible opponent is likeliest to let the win slip.
//
// It grows a tree whose values are the engine's. At the opponent's turns it asks how good each reply looks to someone
// who sees only a few moves ahead, which gives the chance of that reply. The tree grows where most of the hope lies.

import { Deadline, type Limits } from "../engine/limits.js";
import type { InnerQuery, Solver } from "../engine/request.js";
import type { GameState } from "../game/game.js";
import { playMove } from "../game/move.js";
import { type Player, type State, seedsInPits, sum } from "../game/position.js";

/** The imagined opponents. Most people and simple programs go by the stores alone, and one knows what a row is worth. */
const LOOKERS = [
  { depth: 3, evaluation: "stores" },
  { depth: 5, evaluation: "stores" },
  { depth: 7, evaluation: "stores" },
  { depth: 7, evaluation: "linear" },
] as const;
/** A reply that looks this many seeds worse is e times less likely. */
const BLUR = 0.5;
/** A reply that is less likely than this is not followed up. */
const MIN_CHANCE = 0.02;
const HOPE_OF_DRAW = 0.9;
/** Where the tree ends, hope falls with the seeds that are left and with the deficit. */
const LEAF = { max: 0.85, fullSeeds: 48, deficitShare: 1 / 3 };
const MAX_EXPANSIONS = 60;

interface Branch {
  pit: number;
  state: State;
  /** The computer's final lead with perfect play from here. */
  value: number;
  /** That the opponent plays this move. It is 1 for the computer's own. */
  chance: number;
  /** Roughly, the chance of not losing from here. */
  hope: number;
  expansions: number;
  branches?: Branch[];
}

function hopeAtLeaf({ position, toMove }: State, value: number): number {
  if (value >= 0) return value > 0 ? 1 : HOPE_OF_DRAW;
  const seeds = seedsInPits(position);
  if (toMove === null || -value > 2 * seeds) return 0;
  const complexity = Math.min(1, seeds / LEAF.fullSeeds);
  return LEAF.max * complexity * Math.exp((value + 2) / (LEAF.deficitShare * seeds));
}

function isOpen({ state, value, hope, chance, branches }: Branch): boolean {
  return state.toMove !== null && value < 0 && hope > 0 && chance >= MIN_CHANCE && (branches?.some(isOpen) ?? true);
}

function mostBy(branches: readonly Branch[], worth: (branch: Branch) => number): Branch {
  return branches.reduce((best, branch) => (worth(branch) > worth(best) ? branch : best));
}

class TrapSearch {
  private readonly deadline: Deadline;
  private readonly computer: Player;

  constructor(
    private readonly solver: Solver,
    private readonly start: GameState,
    seconds: number,
    private readonly signal?: Limits<unknown>["signal"],
  ) {
    this.deadline = new Deadline(seconds, signal);
    this.computer = start.toMove;
  }

  async choose(): Promise<number | undefined> {
    const root: Branch = { pit: 0, state: this.start, value: -1, chance: 1, hope: 1, expansions: 0 };
    while (root.expansions < MAX_EXPANSIONS && isOpen(root) && !this.deadline.expired) await this.grow(root);
    return root.branches && root.hope > 0 ? mostBy(root.branches, ({ hope }) => hope).pit : undefined;
  }

  /** Opens one more position below this branch, and brings the hopes on the way to it up to date. */
  private async grow(branch: Branch): Promise<void> {
    const isOwn = branch.state.toMove === this.computer;
    if (branch.branches) {
      const urgency = ({ hope, chance, expansions }: Branch): number =>
        isOwn ? hope * (1 + 1 / Math.sqrt(1 + expansions)) : (hope * chance) / (1 + expansions);
      await this.grow(mostBy(branch.branches.filter(isOpen), urgency));
    } else {
      branch.branches = await this.branchesOf(branch.state);
    }
    branch.expansions++;
    const hopes = branch.branches?.map(({ hope, chance }) => hope * chance);
    if (hopes) branch.hope = isOwn ? Math.max(...hopes) : sum(hopes);
  }

  /** Gives nothing if the time runs out. */
  private async branchesOf({ position, toMove }: State): Promise<Branch[] | undefined> {
    const { rules } = this.start;
    const start = { rules, position, toMove: toMove ?? this.computer };
    const isOwn = toMove === this.computer;
    const values = await this.valuesOf(start);
    const chances = isOwn ? undefined : await this.chancesOf(start);
    if (this.deadline.expired) return undefined;
    return values.map(({ pit, value: forMover }, index) => {
      const [state, value] = [playMove(rules, start, pit), isOwn ? forMover : -forMover];
      return { pit, state, value, chance: chances?.[index] ?? 1, hope: hopeAtLeaf(state, value), expansions: 0 };
    });
  }

  /** Of each legal pit, in order. */
  private async chancesOf(start: GameState): Promise<number[]> {
    const chances: number[] = [];
    for (const looker of LOOKERS) {
      const appeals = (await this.valuesOf(start, looker)).map(({ value }) => Math.exp(value / BLUR));
      for (const [index, appeal] of appeals.entries()) {
        chances[index] = (chances[index] ?? 0) + appeal / sum(appeals) / LOOKERS.length;
      }
    }
    return chances;
  }

  private async valuesOf(
    start: GameState,
    looker?: Pick<InnerQuery, "depth" | "evaluation">,
  ): Promise<{ pit: number; value: number }[]> {
    const { solver, deadline, signal } = this;
    const time = deadline.secondsLeft;
    return (
      (time > 0 &&
        (await solver.run({ call: "analyze", ...start, ...looker, withoutLine: true }, { time, signal })).moves) ||
      []
    );
  }
}

/** The pit that most invites a mistake, or nothing if none does or the time was too short to tell. */
export function setTrap(
  solver: Solver,
  start: GameState,
  seconds: number,
  signal?: Limits<unknown>["signal"],
): Promise<number | undefined> {
  return new TrapSearch(solver, start, seconds, signal).choose();
}
