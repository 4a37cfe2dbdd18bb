import Papa from "papaparse";
import type { GameState } from "../game/game.js";
import { formatPosition } from "../game/notation.js";
import type { Player } from "../game/position.js";
import type { Row } from "./input/row.js";

/** What a spreadsheet would run. A plain signed number is left as it is. */
const FORMULA = /^(?![+-]?\d+([.,]\d+)?$)\s*[=+\-@\t\r]/;

const MOST_WAITING = 1000;

export type Cell = string | number | boolean | null | undefined;
/** A command's own columns, and how to fill each from an answer. */
export type Columns<Answer> = Record<string, (answer: Answer) => Cell>;

/** One row for each answer: the carried columns, the position, the command's own columns, and any error. */
export class CsvWriter<Answer extends GameState<Player | null>> {
  private readonly columns: Columns<Answer>;
  /** Those of the first row that could be read. A header cannot grow, so the rows before that one wait for it. */
  private carried: string[] | undefined;
  private waiting: Partial<Row>[] = [];

  constructor(
    own: Columns<Answer>,
    private readonly print: (line: string) => void,
    private readonly onNote: (note: string) => void,
  ) {
    this.columns = { position: ({ position }) => formatPosition(position), to_move: ({ toMove }) => toMove, ...own };
  }

  write(row: Partial<Row>, answer?: Answer): void {
    if (!this.carried && !answer && !row.fields && this.waiting.length < MOST_WAITING) {
      this.waiting.push(row);
      return;
    }
    const carried = this.begin(Object.keys(row.fields ?? {}));
    const fields = new Map(Object.entries(row.fields ?? {}));
    const left = [...fields.keys()].filter((name) => !carried.includes(name));
    if (left.length > 0)
      this.onNote(`line ${row.inputLine}: ${left.join(", ")} left out, as the first row had no such column`);
    this.printRow([
      ...carried
        .map((name) => fields.get(name))
        .map((cell) => (typeof cell === "object" && cell ? JSON.stringify(cell) : cell)),
      ...Object.values(this.columns).map((cellOf) => answer && cellOf(answer)),
      row.error && `line ${row.inputLine}: ${row.error.message}`,
    ]);
  }

  end(): void {
    if (this.waiting.length > 0) this.begin([]);
  }

  private begin(carried: string[]): string[] {
    if (this.carried) return this.carried;
    this.carried = carried;
    const own = [...Object.keys(this.columns), "error"];
    this.printRow([...carried.map((name) => (own.includes(name) ? `input_${name}` : name)), ...own]);
    for (const row of this.waiting.splice(0)) this.write(row);
    return carried;
  }

  private printRow(cells: unknown[]): void {
    this.print(Papa.unparse([cells], { escapeFormulae: FORMULA }));
  }
}
