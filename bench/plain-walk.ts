// The baseline for the first-turn search: the same walk written plainly, with an array copied for each move and one
// seed sown at a time. It plays `relay` from a uniform start.

export interface PlainCount {
  turns: number;
  laps: number;
  choicePoints: number;
  scores: Record<number, number>;
}

export function plainWalk(pits: number, seeds: number): PlainCount {
  const ring = 2 * pits + 1;
  const store = pits;
  const tallies = Array<number>(2 * pits * seeds + 1).fill(0);
  let laps = 0;
  let choicePoints = 1;

  function walk(board: number[]): void {
    let moved = false;
    for (let pit = 0; pit < pits; pit++) {
      if (board[pit] === 0) continue;
      moved = true;
      const next = board.slice();
      let cell = pit;
      do {
        laps++;
        let hand = next[cell] as number;
        next[cell] = 0;
        for (; hand > 0; hand--) {
          cell = cell + 1 === ring ? 0 : cell + 1;
          (next[cell] as number)++;
        }
      } while (cell !== store && next[cell] !== 1);
      if (cell === store) {
        choicePoints++;
        walk(next);
      } else {
        (tallies[(next[store] as number) + (cell < store ? (next[2 * pits - cell] as number) : 0)] as number)++;
      }
    }
    if (!moved) (tallies[board[store] as number] as number)++;
  }

  walk(Array.from({ length: ring }, (_, cell) => (cell === store ? 0 : seeds)));
  const scores = Object.fromEntries([...tallies.entries()].filter(([, turns]) => turns > 0));
  return { turns: tallies.reduce((all, turns) => all + turns), laps, choicePoints, scores };
}
