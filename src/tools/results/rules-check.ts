// Makes results/rules-check.csv: single moves of every kind, with the position after each, for checking another engine's rules.
// Random boards are played by the readable rules and sorted into cases by how the seeds go, where the last one lands, and how play goes on.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Papa } from "../../cli/papa.js";
import { settle, uncatchable } from "../../game/game-over.js";
import { type Move, playMove } from "../../game/move.js";
import { formatPosition } from "../../game/notation.js";
import { facingCell, legalPits, type Position, pitCount, placeOf, seedsInRow, sum } from "../../game/position.js";
import { type Random, seededRandom } from "../../game/random.js";
import { makeRules, type Rules, VARIANTS, type Variant } from "../../game/rules.js";

const BOARDS = 60_000;
/** Each variant has about this many rows, shared equally between its cases. */
const ROWS = 300;

/** A part of a case's name. The lower its rank, the plainer it is. */
type Part = [rank: number, words: string];

/** The boards have the variant's usual seeds, and run from crowded to nearly empty, some with one large pit. */
function randomBoard(variant: Variant, random: Random): Position {
  const { pits, seeds } = VARIANTS[variant];
  const below = (count: number): number => Math.floor(random() * count);
  const row = (): number[] => {
    const share = random();
    return Array.from({ length: pits }, () => (random() < share ? 1 + below(pits) : 0));
  };
  const [south, north] = [row(), row()];
  if (random() < 0.5) south[below(pits)] = 1 + below(4 * pits + 4);
  const stored = 2 * pits * seeds - sum([...south, ...north]);
  const store = Math.floor(stored / 2) + below(3) - 1;
  return [...south, store, ...north, stored - store];
}

function sowingOf({ laps, position }: Move, rules: Rules): Part {
  const [first, pits] = [laps[0], pitCount(position)];
  const { from = 0, seeds = 0, leavesOne } = first ?? {};
  const steps = leavesOne ? seeds - 1 : seeds;
  if (laps.length > 2) return [7, "relays several times"];
  if (laps.length === 2)
    return placeOf(position, first?.to ?? 0).owner === "south"
      ? [5, "relays from own pit"]
      : [6, "relays from opponent's pit"];
  if (steps > 2 * pits) return [4, "full lap refills the pit played"];
  if (from + steps > 2 * pits) return [3, "skips opponent's store"];
  if (from + steps > pits) return [2, "sows past own store"];
  return rules.sowing === "leave-one" && leavesOne ? [1, "leaves one seed behind"] : [0, "sows on own side"];
}

/** `sown` is the board before any capture or sweep. */
function landingOf({ laps, captured }: Move, sown: Position, rules: Rules): Part {
  const last = laps.at(-1)?.to ?? 0;
  const { owner, pit } = placeOf(sown, last);
  if (pit === null) return [1, "last seed in own store"];
  const [count = 0, faces] = [sown[last], sown[facingCell(sown, last)] ? "seeds" : "none"];
  const [whose, rank] = owner === "south" ? ["own", 0] : ["opponent's", 0.5];
  const result = captured > 0 ? "capture" : "no capture";
  if (count === 1)
    return [rank + (faces === "none" ? 2 : 3), `last seed in ${whose} empty pit facing ${faces}: ${result}`];
  const parity = owner === "north" && rules.capture === "even" ? `, making it ${count % 2 === 0 ? "even" : "odd"}` : "";
  return [rank + Number(captured > 0), `last seed in ${whose} occupied pit${parity}: ${result}`];
}

/** `unswept` is the board before any sweep. */
function sequelOf({ toMove, swept, passes }: Move, unswept: Position): Part {
  const [south, north] = [seedsInRow(unswept, "south"), seedsInRow(unswept, "north")];
  if (south > 0 && north > 0) return [0, ""];
  if (south + north === 0) return [3, "both rows empty: game ends"];
  const result = toMove
    ? passes
      ? "that player passes"
      : "play goes on"
    : `game ends, leftovers ${swept ? "swept" : "not counted"}`;
  return south === 0 ? [1, `own row empty: ${result}`] : [2, `opponent's row empty: ${result}`];
}

function caseOf(rules: Rules, position: Position, move: Move): Part {
  const boardUnder = (changes: Partial<Rules>): Position =>
    playMove({ ...rules, leftovers: "none", ...changes }, { position, toMove: "south" }, move.pit).position;
  const [sowing, landing, sequel] = [
    sowingOf(move, rules),
    landingOf(move, boardUnder({ capture: "none" }), rules),
    sequelOf(move, boardUnder({})),
  ];
  return [100 * sequel[0] + 10 * sowing[0] + landing[0], [sowing[1], landing[1], sequel[1]].filter(Boolean).join("; ")];
}

/** The plainest cases come first, so that the first row that an engine fails names its bug. */
function rowsFor(variant: Variant): unknown[][] {
  const [rules, random] = [makeRules([{ variant }], variant), seededRandom(1)];
  const cases = new Map<string, { rank: number; rows: Map<string, unknown[]> }>();
  for (let board = 0; board < BOARDS; board++) {
    const position = randomBoard(variant, random);
    if (position.some((seeds) => seeds < 0) || settle(rules, position, "south").toMove !== "south") continue;
    for (const pit of legalPits({ position, toMove: "south" })) {
      const move = playMove(rules, { position, toMove: "south" }, pit);
      // Some engines stop once a store has more than half of the seeds, so no row goes on from there.
      if (uncatchable(position) || (move.toMove && uncatchable(move.position))) continue;
      const [rank, name] = caseOf(rules, position, move);
      const { rows } = cases.get(name) ?? { rows: new Map() };
      cases.set(name, { rank, rows });
      const row = [variant, name, formatPosition(position), pit, formatPosition(move.position), move.toMove];
      if (rows.size < ROWS) rows.set(String(row), row);
    }
  }
  const each = Math.ceil(ROWS / cases.size);
  return [...cases.values()].sort((a, b) => a.rank - b.rank).flatMap(({ rows }) => [...rows.values()].slice(0, each));
}

export function rulesCheckCsv(): string {
  const fields = ["variant", "case", "position", "pit", "next_position", "next_to_move"];
  const data = (Object.keys(VARIANTS) as Variant[]).flatMap(rowsFor);
  return `${Papa.unparse({ fields, data }, { newline: "\n" })}\n`;
}

export async function makeRulesCheck(folder: string): Promise<void> {
  writeFileSync(join(folder, "rules-check.csv"), rulesCheckCsv());
}
