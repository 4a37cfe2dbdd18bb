import { existsSync, statSync } from "node:fs";
import { Engine } from "../../engine/engine.js";
import type { BookEntry } from "../../engine/store/book.js";
import { type Bounds, boundsAfter, type Edge, edgesOf, type Node, nodeOf } from "../../engine/store/bounds.js";
import { Journal, withinSeeds } from "../../engine/store/journal.js";
import type { Resources } from "../../engine/wasm/resources.js";
import { openBook } from "../../files/book-file.js";
import { readJournal } from "../../files/journal-reader.js";
import { JournalWriter } from "../../files/journal-writer.js";
import { playLine } from "../../game/move.js";
import { leadOf } from "../../game/position.js";
import type { Rules } from "../../game/rules.js";
import { nodeHost } from "../../node/host.js";

/** The exact values proven so far. They are kept in a journal, which several runs can fill at once. */
export class Values {
  readonly entries = new Map<string, BookEntry>();

  private readonly solver: Engine;
  private writer: JournalWriter | undefined;

  constructor(
    private readonly rules: Rules,
    private readonly path: string,
    resources: Resources,
  ) {
    const book = { find: (position: Node["position"]) => this.boundsOf(nodeOf(position, "south")) };
    const storage = { journalFor: async () => new Journal(), bookFor: async () => book };
    this.solver = new Engine({ ...nodeHost, storage }, resources);
  }

  /** Goes on from the book as it is, and from the journal. */
  async load(bookPath: string): Promise<void> {
    const shipped = existsSync(bookPath) ? openBook(bookPath).book.records() : [];
    const file =
      existsSync(this.path) && statSync(this.path).size > 0 ? await readJournal(this.path, console.error) : undefined;
    for (const record of [...shipped, ...(file?.records ?? []).map(({ record }) => record)]) {
      if (record.kind !== "leaf" || record.lower === undefined) continue;
      const { position, lower: value, pit = this.entries.get(position)?.pit } = record;
      this.entries.set(position, { position, lower: value, upper: value, pit });
    }
    this.writer ??= new JournalWriter(this.path, this.rules, file?.isTorn);
  }

  /** Builds the endgame table up front, as the proofs are many and each alone would not repay it. */
  async warmUp(start: Node, seeds: number): Promise<void> {
    await this.solver.run(
      { call: "buildTable", ...{ rules: this.rules, position: start.position, toMove: "south" }, seeds: seeds },
      { time: Number.POSITIVE_INFINITY },
    );
  }

  close(): Promise<void> {
    return this.solver.close();
  }

  /** Proves a position's value and a best move, if that takes no more than `time`. */
  async prove(node: Node, time: number): Promise<void> {
    if (this.entries.has(node.key)) return;
    const state = { rules: this.rules, position: node.position, toMove: "south" } as const;
    const { value, best, proven } = await this.solver.run(
      { call: "analyze", ...state, best: true, anyBest: true, withoutLine: true },
      { time },
    );
    if (proven) this.add(node.key, value, Number(best));
  }

  /** Proves the main line that `analyze` will follow, as long as it has `minSeeds` in the pits. */
  async proveLine(node: Node, minSeeds: number, time: number): Promise<void> {
    if (this.lineOf(node, minSeeds).every((step) => this.entries.has(step.key))) return;
    const state = { rules: this.rules, position: node.position, toMove: "south" } as const;
    const { value, line, complete } = await this.solver.run({ call: "analyze", ...state, best: true }, { time });
    const moves = complete
      ? playLine(
          this.rules,
          state,
          line.map(({ pit }) => pit),
        )
      : [];
    for (const [index, { player, pit }] of moves.entries()) {
      const { position } = moves[index - 1] ?? state;
      const { key, seeds } = nodeOf(position, player);
      const gain = (player === "south" ? value : -value) - leadOf(position, player);
      if (seeds >= minSeeds && !this.entries.has(key)) this.add(key, gain + 0, Number(pit));
    }
  }

  /** The positions of the main line with `minSeeds` or more, up to the first that has no entry. */
  lineOf(start: Node, minSeeds: number): Node[] {
    const line: Node[] = [];
    let pit = this.firstBest(start);
    for (let node: Node | undefined = start; node && node.seeds >= minSeeds; ) {
      line.push(node);
      node = edgesOf(this.rules, node).find((edge) => edge.pit === pit)?.child;
      pit = node && this.entries.get(node.key)?.pit;
    }
    return line;
  }

  /** The bounds on each move, as far as the entries give them. */
  movesOf(node: Node): (Edge & Omit<Bounds, "pit">)[] {
    const known = (child: Node): Bounds => withinSeeds(child, this.boundsOf(child));
    return edgesOf(this.rules, node).map((edge) => ({ ...boundsAfter(edge, known), ...edge }));
  }

  /** Of equal first moves `analyze` takes the lowest, which need not be the entry's. */
  private firstBest(node: Node): number | undefined {
    const { lower: value } = this.entries.get(node.key) ?? {};
    return this.movesOf(node).find(({ lower }) => lower === value)?.pit;
  }

  private boundsOf({ key }: Node): Bounds | undefined {
    return this.entries.get(key);
  }

  private add(position: string, value: number, pit: number): void {
    const entry = { position, lower: value, upper: value, pit };
    this.entries.set(position, entry);
    this.writer?.append([{ kind: "leaf", ...entry }]);
  }
}
