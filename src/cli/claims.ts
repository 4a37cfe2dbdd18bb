import type { Claim } from "../engine/claims.js";
import type { Counts, FoundLine, Lines } from "../engine/request.js";
import type { Bounds } from "../engine/store/bounds.js";
import { formatPosition } from "../game/notation.js";
import { seedsInPits } from "../game/position.js";
import { counted, withCommas } from "../text/narration.js";
import { signed } from "../text/values.js";

function describeBounds({ lower, upper, pit }: Bounds, seeds: number): string {
  const move = pit === undefined ? "" : `, by pit ${pit}`;
  if (lower === upper) return `the value is ${signed(lower)}${move}`;
  const sides = [lower > -seeds && `at least ${signed(lower)}${move}`, upper < seeds && `at most ${signed(upper)}`];
  return `the value is ${sides.filter(Boolean).join(", and ") || "not bounded yet"}`;
}

function describeLines({ target, shortest, shortestProven, max }: Lines): string {
  const goal = target === undefined ? "wins" : `reaches ${target}`;
  const named = ({ moves }: FoundLine): string => `${moves} (${counted(moves.length, "move")})`;
  const parts = [
    shortest &&
      (shortest.proven ? `the shortest line that ${goal} is ${named(shortest)}` : `${named(shortest)} ${goal}`),
    !shortest && shortestProven && `no line ${goal}`,
    max &&
      (max.score === max.bound
        ? `the highest score is ${max.score}`
        : `the highest score is ${max.score} to ${max.bound}`),
    max && (max.proven ? `the shortest line to it is ${named(max)}` : `${named(max)} scores ${max.score}`),
  ];
  return parts.filter(Boolean).join("; ") || "no line is found yet";
}

function describeCounts({ target, turns, wins, complete }: Counts): string {
  const share = `${withCommas(wins)} of them ${target === undefined ? "winning" : `reaching ${target}`}`;
  return `the complete turns number ${complete ? "" : "at least "}${withCommas(turns)}, with ${share}`;
}

export function describeClaim(claim: Claim): string {
  const at = `At ${formatPosition(claim.position)}`;
  if ("lower" in claim) return `${at}, ${describeBounds(claim, seedsInPits(claim.position))}.`;
  return `${at}, ${"turns" in claim ? describeCounts(claim) : describeLines(claim)}.`;
}
