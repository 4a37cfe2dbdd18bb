import { InputError } from "../game/errors.js";
import type { GameState } from "../game/game.js";
import { formatPosition } from "../game/notation.js";
import type { Player } from "../game/position.js";
import { flagOf, RULE_NAMES, ruleOf } from "../game/rules.js";
import { asks, type CallName } from "../library/question.js";
import { placeOf, type Row } from "./input/row.js";
import { Papa } from "./papa.js";
import { cellText, exactJson } from "./written-number.js";

/** What a spreadsheet would run. A signed number is left as it is. */
const FORMULA = /^(?!\s*[+-]?[.,]?\d[\d.,]*([eE][+-]?\d+)?%?\s*$)\s*[=+\-@\t\r]/;

const MAX_WAITING = 1000;

export type Cell = string | number | boolean | null | undefined;
/** A command's own columns, and how to fill each from an answer. */
export type Columns<Answer> = Record<string, (answer: Answer) => Cell>;

type Repeated = GameState<Player | null> & { target?: number; fixedDepth?: number };

/** The columns that repeat the question, but for the position and the side to move. */
export function questionColumns(call: CallName, zeroBased?: boolean): Columns<Repeated> {
  const columns: Columns<Repeated> = { variant: ({ rules }) => rules.variant };
  for (const name of RULE_NAMES) columns[flagOf(name).replace("-", "_")] = ({ rules }) => ruleOf(rules, name);
  columns.pie = ({ pie }) => pie;
  if (asks(call, "target")) columns.target = ({ target }) => target;
  if (asks(call, "depth")) columns.fixed_depth = ({ fixedDepth }) => fixedDepth;
  if (zeroBased !== undefined) columns.zero_based = () => zeroBased;
  return columns;
}

/** One row for each answer: the carried columns, the position, the command's own columns, the rest of the question, and any error. */
export class CsvWriter<Answer extends GameState<Player | null>> {
  private readonly columns: Columns<Answer>;
  /** Those of the first row that could be read. A header cannot grow, so the bad rows before that one wait for it. */
  private carried: string[] | undefined;
  private hasHeader = false;
  private readonly waiting: [row: Partial<Row>, error: string][] = [];

  /** For a file, the column `other_fields` takes the keys that a later row has and the first did not. */
  constructor(
    own: Columns<Answer>,
    private readonly print: (line: string) => void,
    private readonly isForFile: boolean,
  ) {
    this.columns = {
      position: ({ position }) => formatPosition(position),
      to_move: ({ toMove }) => toMove,
      ...own,
    };
  }

  /** `result` is the answer, or the message of a bad row. */
  write(row: Partial<Row>, result: Answer | string): void {
    const isBad = typeof result === "string";
    if (!this.carried && isBad && row.game instanceof InputError) {
      if (this.waiting.push([row, result]) === MAX_WAITING) this.end();
      return;
    }
    const carried = this.begin(row);
    const others = new Map([...(row.fields ?? [])].filter(([name]) => !carried.includes(name)));
    this.printRow([
      ...carried.map((name) => cellText(row.fields?.get(name) ?? "")),
      ...Object.values(this.columns).map((cellOf) => (isBad ? "" : cellOf(result))),
      ...(this.isForFile ? [others.size > 0 ? exactJson(others) : ""] : []),
      isBad ? `${placeOf(row)}: ${result}` : "",
    ]);
  }

  /** Passes over a row that an earlier run wrote. The rows to come get that run's columns, and no header. */
  skip(row: Row): void {
    this.hasHeader = true;
    if (!(row.game instanceof InputError)) this.begin(row);
  }

  /** Drops the bad rows that wait for a header, and says how many they were. */
  dropWaiting(): number {
    return this.waiting.splice(0).length;
  }

  end(): void {
    const [first] = this.waiting;
    if (first) this.begin(first[0]);
  }

  private begin({ fields }: Partial<Row>): string[] {
    if (this.carried) return this.carried;
    this.carried = [...(fields?.keys() ?? [])];
    const own = [...Object.keys(this.columns), ...(this.isForFile ? ["other_fields"] : []), "error"];
    const unused = (name: string): string => (own.includes(name) || fields?.has(name) ? unused(`input_${name}`) : name);
    if (!this.hasHeader)
      this.printRow([...this.carried.map((name) => (own.includes(name) ? unused(name) : name)), ...own]);
    for (const [row, error] of this.waiting.splice(0)) this.write(row, error);
    return this.carried;
  }

  private printRow(cells: unknown[]): void {
    this.print(Papa.unparse([cells], { escapeFormulae: FORMULA }));
  }
}
