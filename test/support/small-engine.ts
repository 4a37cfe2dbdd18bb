// A small engine that shares no code with the solver, with switches that each plant one classic bug.

const RULES = {
  standard: { capture: "both" },
  "empty-capture": { capture: "always" },
  relay: { relays: true, capture: "opposite" },
  avalanche: { relays: true, leftovers: "none" },
  dakon: { relays: true, capture: "always" },
  sungka: { relays: true, capture: "both", passes: true },
  mangala: { leavesOne: true, capture: "both", takesEven: true, leftovers: "finisher" },
};

/** South plays a pit. Gives the cells after it, and who is then to move, or "" at the end of the game. */
export function play(variant, start, pit, bug = "") {
  const { relays, capture, leftovers = "owner", passes, leavesOne, takesEven } = RULES[variant];
  const cells = [...start];
  const [store, theirStore] = [cells.length / 2 - 1, cells.length - 1];
  let at = pit - 1;
  do {
    const from = at;
    const kept = leavesOne && (cells[from] > 1 || bug === "leaves a single seed behind") ? 1 : 0;
    let hand = cells[from] - kept;
    for (cells[from] = kept; hand > 0; ) {
      at = (at + 1) % cells.length;
      if (at === theirStore && bug !== "sows into the opponent's store") continue;
      if (at === from && bug === "skips the emptied pit on a full lap") continue;
      cells[at]++;
      hand--;
    }
  } while (relays && at !== store && cells[at] > 1 && !(at > store && bug === "relays only on its own side"));

  const bank = (cell) => {
    cells[store] += cells[cell];
    cells[cell] = 0;
  };
  const facing = 2 * store - at;
  const wasEmpty = bug === "tests for an empty pit before sowing" ? start[at] === 0 : cells[at] === 1;
  const mayCapture = at < store || (at > store && at < theirStore && bug === "captures from the opponent's side");
  const isEnough = cells[facing] > 0 || capture === "always" || bug === "captures an empty facing pit";
  const isCapture = capture && mayCapture && wasEmpty && isEnough;
  if (isCapture) {
    bank(bug === "takes the wrong facing pit" ? (at + store + 1) % cells.length : facing);
    if (capture !== "opposite" && bug !== "leaves the capturing seed") bank(at);
  } else if (takesEven && at > store && cells[at] % 2 === 0) {
    bank(at);
  }

  const movesAgain = at === store ? bug !== "gives no extra move" : isCapture && bug === "moves again after a capture";
  const seedsIn = (first) => cells.slice(first, first + store).reduce((total, seeds) => total + seeds);
  const [south, north] = [seedsIn(0), seedsIn(store + 1)];
  const isOut = south === 0 || (north === 0 && bug !== "looks only at the mover's row");
  if (!isOut) return [cells, movesAgain ? "south" : "north"];
  if (passes && south + north > 0 && bug !== "never passes") return [cells, south > 0 ? "south" : "north"];
  if (movesAgain && bug === "plays an extra move from an empty row") return [cells, "south"];
  if (leftovers === "none" || bug === "never sweeps the leftovers") return [cells, ""];
  const isTurned = (leftovers === "finisher") !== (bug === "sweeps to the wrong player");
  const swept = cells.map(() => 0);
  swept[store] = cells[store] + (isTurned ? north : south);
  swept[theirStore] = cells[theirStore] + (isTurned ? south : north);
  return [swept, ""];
}
