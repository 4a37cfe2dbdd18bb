import { basename } from "node:path";
import { Argument, type Command, Option } from "commander";
import type { TableAnswer } from "../../engine/request.js";
import { MIB } from "../../engine/wasm/resources.js";
import type { StoredJournal } from "../../files/stored-journals.js";
import type { StoredTable } from "../../files/tables.js";
import { InputError, oneOf, printable } from "../../game/errors.js";
import { pitCount } from "../../game/position.js";
import { gameKey, type RuleValues, statedOptions, VARIANTS } from "../../game/rules.js";
import { capitalised, describeRules } from "../../text/narration.js";
import { EXIT, interruptibly } from "../exit.js";
import {
  addFlags,
  cacheDirFlag,
  examples,
  type Flags,
  jsonFlag,
  numberFlag,
  resourceFlags,
  ruleFlags,
} from "../flags.js";
import { print, table, wrap } from "../output.js";
import { StatusLine } from "../status-line.js";

const ACTIONS = ["list", "build", "verify", "remove"] as const;

type TablesFlags = Flags & { journals?: boolean };

function formatSize(bytes: number): string {
  return `${(bytes / MIB).toFixed(1)} MB`;
}

/** "9-12, 15" */
function formatRuns(numbers: readonly number[]): string {
  const starts = numbers.filter((number) => !numbers.includes(number - 1));
  const ends = numbers.filter((number) => !numbers.includes(number + 1));
  return starts.map((start, index) => (start === ends[index] ? `${start}` : `${start}-${ends[index]}`)).join(", ");
}

/** The variants that play by these rules, or else the rules themselves. */
function nameOf(rules: RuleValues, pits: number): string {
  const variants = Object.entries(VARIANTS).flatMap(([name, usual]) =>
    gameKey(usual, pits) === gameKey(rules, pits) ? [name] : [],
  );
  return (variants.length > 0 ? variants : statedOptions(rules).map((name) => rules[name])).join(", ");
}

function drawTables(title: string, tables: readonly StoredTable[]): string {
  const rows = tables.map((stored) => [
    nameOf(stored.rules, stored.pits),
    stored.pits,
    formatRuns(stored.layers),
    formatSize(stored.bytes),
  ]);
  return rows.length > 0 ? `${title}:\n${table(["Rules", "Pits", "Seeds", "Size"], rows, "lrlr")}` : `${title}: none.`;
}

function drawJournals(title: string, journals: readonly StoredJournal[]): string {
  const rows = journals.map(({ file, rules, pits = 0, bytes }) => [
    rules ? nameOf(rules, pits) : "damaged",
    pits || "",
    printable(basename(file)),
    `${Math.ceil(bytes / 1024)} KB`,
  ]);
  return `${title}:\n${table(["Rules", "Pits", "File", "Size"], rows, "lrlr")}`;
}

async function build(flags: Flags, signal: AbortSignal): Promise<number> {
  const status = new StatusLine<TableAnswer>(({ bytes }) => formatSize(bytes));
  // A table that cannot be stored is not worth finishing.
  const failure = new AbortController();
  const built = await (await import("../../solvers/build-tables.js"))
    .buildTables({
      ...flags,
      signal: AbortSignal.any([signal, failure.signal]),
      onNote: (note) => failure.abort(new Error(note)),
      onProgress: status.onProgress,
    })
    .finally(() => status.erase());
  failure.signal.throwIfAborted();
  const { rules, seeds, bytes, stats } = built;
  const pits = pitCount(built.position);
  const isShort = seeds < (flags.seeds ?? 0);
  const ranOut = stats.seconds >= (flags.time ?? Number.POSITIVE_INFINITY);
  if (isShort && !ranOut && !signal.aborted) {
    const reason = "that is all that fits; --memory goes up to 4G, and a table to 120 seeds";
    throw new InputError("limit", `the table is built to ${seeds} seeds, not ${flags.seeds}: ${reason}`);
  }
  const text = `The table for ${describeRules(rules)} on ${pits} pits holds every position with up to ${seeds} seeds in the pits: ${formatSize(bytes)}.`;
  print(flags.json ? JSON.stringify({ rules, pits, seeds, bytes, stats }) : wrap(text));
  return ranOut ? EXIT.timeRanOut : EXIT.proven;
}

async function look(action: "list" | "verify" | "remove", flags: TablesFlags): Promise<void> {
  if (flags.seeds !== undefined) throw new InputError("option", `--seeds applies to build, not to ${action}`);
  const { listTables, removeTables, tableFilesFor, verifyTables } = await import("../../files/tables.js");
  const { folder } = await tableFilesFor(flags);
  const finders = {
    list: async () => ({ tables: await listTables(flags) }),
    remove: async () => ({ removed: await removeTables(flags) }),
    verify: () => verifyTables(flags),
  };
  const found: Record<string, StoredTable[]> = await finders[action]();
  const parts = Object.entries(found).map(([name, tables]) => drawTables(capitalised(name), tables));
  if (found.damaged?.length) {
    parts.push("A damaged layer is never used: it is built again when it is next needed.");
    process.exitCode = EXIT.failure;
  }
  const { listJournals, removeJournals } = await import("../../files/stored-journals.js");
  const journals = await (flags.journals ? removeJournals : action === "list" ? listJournals : undefined)?.(flags);
  if (journals?.length) parts.push(drawJournals(action === "list" ? "Journals" : "Journals removed", journals));
  print(
    flags.json ? JSON.stringify({ folder, ...found, journals }) : [`Folder: ${printable(folder)}`, ...parts].join("\n"),
  );
}

function tables(word: string, flags: TablesFlags): Promise<void> {
  const action = oneOf("the action", word, ACTIONS);
  if (flags.journals && action !== "remove") {
    throw new InputError("option", `--journals applies to remove, not to ${action}`);
  }
  return action === "build" ? interruptibly((signal) => build(flags, signal)) : look(action, flags);
}

export function defineTables(command: Command): void {
  const own = [
    numberFlag("--pits <n>", "pits a side"),
    numberFlag("--seeds <n>", "build up to this many seeds in the pits (default: all that --memory holds)"),
    numberFlag("--time <seconds>", "stop building then (default: no limit)"),
    new Option("--journals", "remove the selected games' journals too"),
    jsonFlag(),
  ];
  addFlags(command, own, ruleFlags(undefined, "default: standard to build, otherwise all"), resourceFlags(), [
    cacheDirFlag(),
  ])
    .description("list, build, verify or remove stored tables and journals")
    .addArgument(
      new Argument(
        "[action]",
        `${ACTIONS.join(", ")}; the rules and --pits select tables, and with neither it acts on all`,
      ).default("list"),
    )
    .addHelpText("after", examples("tables", "tables build --seeds 20", "tables remove --variant avalanche"))
    .action(tables);
}
