// Every value of every rule option. All that the program knows of a value is here, but for its code in the kernel:
// flags, help, the page, the names of stored files and the searches follow from these. docs/internals/architecture.md says how
// to add one.

import { facingCell, PLAYERS, type Player, type Position, placeOf, type SeedsByPlayer } from "./position.js";

/**
 * Ways to save work that are right only under some rules. One is taken only if every value in force allows it.
 *
 *   scoreBound      a turn leaves seeds behind as docs/internals/first-turn.md argues
 *   backwardSearch  turn/endings.ts lists every way that a line can end, and the kernel can take its laps back
 *   parity          every seed ends in a store, so a final margin has the parity of the seeds on the board
 *   endgameTable    the kernel's vector builder of tables knows what a move can do
 */
export type Shortcut = "scoreBound" | "backwardSearch" | "parity" | "endgameTable";

export interface Descriptor {
  /** As a choice on the page. */
  label: string;
  /** For someone who has never played. */
  words?: string;
  allows?: readonly Shortcut[];
}

export interface Sowing extends Descriptor {
  /** How many of a pit's seeds go back into it. */
  keeps(seeds: number): number;
  /** Whether a last seed in a pit that had seeds lifts them all for another lap. */
  relays: boolean;
  /** About how large its proofs are, against Kalah's. It bears only on speed. */
  proofSize?: number;
  /** Of two games with as many positions, the one with a pit more a side has a proof this many times smaller. */
  proofSavingPerPit?: { belowSix: number; aboveSix: number };
}

export interface Capture extends Descriptor {
  /** The cells whose seeds `player` captures with a last seed in the pit `last`. */
  takes(position: Position, player: Player, last: number): number[];
  /** Why a last seed in this row captured, given the name of the pit that faces it. */
  why?(isOwnRow: boolean, facing: string): string;
  /** The capture that this one comes to under relay sowing, if it is another. */
  underRelay?: Capture;
  /** About how large its proofs are without relays, against Kalah's. The fewer seeds it takes, the longer the game. */
  proofSize?: number;
}

export interface Leftovers extends Descriptor {
  /** What each player takes, given the seeds left in each row. Without it they stay in the pits. */
  sweep?(left: SeedsByPlayer): SeedsByPlayer;
}

export interface EmptyRow extends Descriptor {
  /** Who moves when `due` is due to and a row is empty, given the seeds in each row. `null` ends the game. */
  mover(left: SeedsByPlayer, due: Player): Player | null;
  /** Whether the game can end with seeds in the pits. */
  hasLeftovers: boolean;
}

const SOWINGS = {
  single: {
    label: "Stop where the last seed lands",
    keeps: () => 0,
    relays: false,
    proofSavingPerPit: { belowSix: 4, aboveSix: 7.5 },
    allows: ["scoreBound", "backwardSearch", "parity", "endgameTable"],
  },
  relay: {
    label: "Pick up where it lands, and go on",
    words: "If the last seed lands in a pit that has seeds, on either side, pick them all up and keep sowing.",
    keeps: () => 0,
    relays: true,
    // Its games are often decided within a few turns.
    proofSize: 1 / 100,
    allows: ["scoreBound", "backwardSearch", "parity", "endgameTable"],
  },
  "leave-one": {
    label: "Leave one seed behind",
    words: "The first seed goes back into the pit that it came from, unless it was alone there.",
    keeps: (seeds) => (seeds > 1 ? 1 : 0),
    relays: false,
    proofSize: 2,
    allows: ["scoreBound", "parity", "endgameTable"],
  },
} satisfies Record<string, Sowing>;

/** A last seed in an own empty pit takes the seeds that face it. `banksLastSeed` says whether it goes with them. */
function facingCapture(banksLastSeed: (facingSeeds: number) => boolean): Required<Pick<Capture, "takes" | "why">> {
  return {
    takes(position, player, last) {
      if (placeOf(position, last).owner !== player || position[last] !== 1) return [];
      const facing = facingCell(position, last);
      return banksLastSeed(position[facing] ?? 0) ? [facing, last] : [facing];
    },
    why: (_isOwnRow, facing) => `It was empty and faces ${facing}`,
  };
}

const BOTH = {
  label: "Is taken with the facing seeds",
  words:
    "If it lands in an empty pit of yours, and the pit that faces it has seeds, you capture those and your last seed.",
  ...facingCapture((facingSeeds) => facingSeeds > 0),
  allows: ["scoreBound", "backwardSearch", "parity", "endgameTable"],
} satisfies Capture;

const CAPTURES = {
  none: {
    label: "Captures nothing",
    takes: () => [],
    proofSize: 100,
    allows: ["scoreBound", "backwardSearch", "parity", "endgameTable"],
  },
  opposite: {
    label: "Takes the facing seeds, and stays",
    words:
      "If it lands in an empty pit of yours, you capture the seeds in the pit that faces it. Your last seed stays.",
    ...facingCapture(() => false),
    proofSize: 2.5,
    allows: ["scoreBound", "backwardSearch", "parity", "endgameTable"],
  },
  both: BOTH,
  always: {
    label: "Is taken even if none face it",
    words: "If it lands in an empty pit of yours, you capture it and any seeds in the pit that faces it.",
    ...facingCapture(() => true),
    allows: ["scoreBound", "backwardSearch", "parity", "endgameTable"],
  },
  even: {
    label: "Captures, as does an even pit",
    words: `${BOTH.words}\nIf it lands in a pit of your opponent's and makes its count even, you capture that pit.`,
    takes(position, player, last) {
      if (placeOf(position, last).owner === player) return BOTH.takes(position, player, last);
      return (position[last] ?? 0) % 2 === 0 ? [last] : [];
    },
    why: (isOwnRow, facing) => (isOwnRow ? BOTH.why(isOwnRow, facing) : "That makes it even"),
    // A relay stops only in a pit that was empty, so it never makes one even.
    underRelay: BOTH,
    allows: ["scoreBound", "parity", "endgameTable"],
  },
} satisfies Record<string, Capture>;

const LEFTOVERS = {
  owner: {
    label: "Go to the player of that side",
    words: "each player keeps the seeds left on their side",
    sweep: (left) => left,
    allows: ["scoreBound", "backwardSearch", "parity", "endgameTable"],
  },
  none: {
    label: "Count for nobody",
    words: "seeds left in the pits count for nobody",
    allows: ["scoreBound", "backwardSearch", "endgameTable"],
  },
  finisher: {
    label: "Go to the player who went out",
    words: "the player whose row is empty takes all the seeds that are left",
    sweep: ({ south, north }) => ({ south: north, north: south }),
    allows: ["scoreBound", "backwardSearch", "parity", "endgameTable"],
  },
} satisfies Record<string, Leftovers>;

const EMPTY_ROWS = {
  end: {
    label: "The game ends",
    words: "The game ends when either row is empty",
    mover: () => null,
    hasLeftovers: true,
    allows: ["scoreBound", "backwardSearch", "parity", "endgameTable"],
  },
  "on-turn": {
    label: "The game ends on that player's turn",
    words: "The game ends when the player who is to move has no seeds",
    mover: (left, due) => (left[due] > 0 ? due : null),
    hasLeftovers: true,
    // A turn has the same lines and scores as under `pass`.
    allows: ["scoreBound", "backwardSearch", "parity", "endgameTable"],
  },
  pass: {
    label: "That player passes",
    words: "A player whose row is empty passes. The game ends when all the pits are empty",
    mover: (left) => PLAYERS.find((player) => left[player] > 0) ?? null,
    hasLeftovers: false,
    allows: ["scoreBound", "backwardSearch", "parity", "endgameTable"],
  },
} satisfies Record<string, EmptyRow>;

export const DESCRIPTORS = { sowing: SOWINGS, capture: CAPTURES, leftovers: LEFTOVERS, emptyRow: EMPTY_ROWS };
