import { type Claim, claimsOf } from "../engine/claims.js";
import { Contradiction } from "../engine/contradiction.js";
import { checkTime, Deadline } from "../engine/limits.js";
import { type Progress, ProgressReporter } from "../engine/progress.js";
import type { Solver } from "../engine/request.js";
import type { JournalRecord } from "../engine/store/journal.js";
import { isLeaf, Verifier } from "../engine/store/verify.js";
import { BOOK_VERSION, openBook } from "../files/book-file.js";
import { cacheFolder } from "../files/cache-folder.js";
import { CheckedLeaves } from "../files/checked-leaves.js";
import { type JournalFile, readHeader, readJournal } from "../files/journal-reader.js";
import { InputError, quoted, wholeNumber } from "../game/errors.js";
import { parsePosition } from "../game/notation.js";
import { seedsInPits, sum } from "../game/position.js";
import { shuffled } from "../game/random.js";
import type { RuleValues } from "../game/rules.js";
import type { Settings } from "../library/settings.js";
import { openQueue, plainSolver } from "./engines.js";

/** With a queue, at least this many leaves are offered at once, so that workers who join late have work. */
const LEAVES_QUEUED = 64;
/** The nodes assumed for a leaf that does not record its own, as a book's leaves do not. */
const USUAL_LEAF_NODES = 100_000;
const TICK_MS = 50;
const SAVE_MS = 5000;

export interface VerifyOptions extends Settings {
  /** The journal, or a book. */
  journal: string;
  /** Search only this many of the leaves again, chosen at random. */
  sample?: number;
  /** Seconds. Default: no limit. A full check that is stopped goes on when it is run again. */
  time?: number;
  signal?: AbortSignal;
  onProgress?: (progress: Progress<Verification>) => void;
}

export interface Verification {
  /** The steps and lines that were checked against the rules. */
  steps: number;
  leaves: number;
  /** The leaves that were searched again, in this run and those that it went on from. */
  searched: number;
  /** Whether all that was asked for was checked, and holds. */
  holds: boolean;
  /** Whether the whole journal holds: every leaf was searched again. It is false after a sample or a time-out. */
  complete: boolean;
  /** The nodes that the journal's work took, in all the runs that wrote it. */
  nodes: number;
  /** The first record that does not hold: its line of the file or, in a book, its entry. */
  fault: { line: number; reason: string } | null;
  /** What the journal says of the positions at the top of its proofs. Nothing if it has a fault. */
  claims: Claim[];
}

type Entry = JournalFile["records"][number];

function readBook(path: string): JournalFile {
  const refuse = (why: string): InputError => new InputError("option", `the book ${quoted(path, 200)} ${why}`);
  try {
    const file = openBook(path);
    const rules = readHeader({ ...file.header }, BOOK_VERSION, refuse);
    const records = file.book.records().map((record, index) => ({ line: index + 1, record }));
    return { rules, isTorn: false, records, damaged: [], unreadable: [] };
  } catch (error) {
    throw error instanceof InputError ? error : refuse("cannot be read");
  }
}

/** Leaves are searched in the journal's order, so that each finds its neighbours' work in the tables. A book's go from the fewest seeds up. */
function leavesToSearch(leaves: readonly Entry[], isBook: boolean, sample?: number): Entry[] {
  const drawn = new Set(shuffled(leaves, Math.random).slice(0, sample));
  const chosen = leaves.filter((leaf) => drawn.has(leaf));
  const seedsOf = ({ record }: Entry): number => seedsInPits(parsePosition(record.position));
  return isBook ? chosen.sort((a, b) => seedsOf(a) - seedsOf(b)) : chosen;
}

function firstFault(
  entries: readonly Entry[],
  faultIn: (record: JournalRecord) => string | undefined,
): Verification["fault"] {
  for (const { line, record } of entries) {
    const reason = faultIn(record);
    if (reason !== undefined) return { line, reason };
  }
  return null;
}

/** A fault that no single record shows is reported at the last line. */
function verdictOn(rules: RuleValues, entries: readonly Entry[]): Pick<Verification, "claims" | "fault"> {
  const line = entries.at(-1)?.line ?? 1;
  try {
    const claims = claimsOf(
      rules,
      entries.map(({ record }) => record),
    );
    return { claims, fault: claims.length > 0 ? null : { line, reason: "the journal ends without a claim" } };
  } catch (error) {
    if (error instanceof Contradiction) return { claims: [], fault: { line, reason: error.what } };
    throw error;
  }
}

/** Checks every step of a journal against the rules, searches its leaves again, and says what it proves. */
export async function verifyJournal(options: VerifyOptions): Promise<Verification> {
  const { journal: path, onProgress, onNote } = options;
  if (typeof path !== "string")
    throw new InputError("option", `journal must be the path of a file, not ${quoted(path)}`);
  const sample = options.sample === undefined ? undefined : wholeNumber("sample", options.sample, 0);
  const deadline = new Deadline(checkTime(options.time ?? Number.POSITIVE_INFINITY), options.signal);
  const isBook = path.endsWith(".book");
  const file = isBook ? readBook(path) : await readJournal(path, onNote);
  const { rules, records } = file;
  if (!rules) throw new InputError("option", `the journal ${quoted(path, 200)} is empty`);

  const verifier = new Verifier(
    rules,
    records.map(({ record }) => record),
  );
  const leaves = records.filter(({ record }) => isLeaf(record));
  const chosen = leavesToSearch(leaves, isBook, sample);
  const isKept = options.cache !== false && sample === undefined;
  const checked = new CheckedLeaves(file, isKept ? await cacheFolder(options.cacheDir) : undefined, onNote);
  const open = [...chosen.entries()].filter(([place]) => !checked.places.has(place));
  const [damage] = file.damaged.map((line) => ({
    line,
    reason: "it fails its checksum; compact writes a copy without it",
  }));
  const result: Verification = {
    steps: records.filter(({ record }) => record.kind === "step" || record.kind === "line").length,
    leaves: leaves.length,
    searched: chosen.length - open.length,
    holds: false,
    complete: false,
    nodes: sum(records.map(({ record }) => record.nodes ?? 0)),
    fault: damage ?? firstFault(records, (record) => verifier.checkByRules(record)),
    claims: [],
  };

  const stop = new AbortController();
  const progress = new ProgressReporter();
  progress.listener = (standing) => onProgress?.({ seconds: deadline.secondsSpent, ...standing, soFar: result });
  const queue = options.queue === undefined || result.fault ? undefined : await openQueue(options.queue, options);
  const slots = Math.max(1, queue?.workers ?? 1);
  const expectedNodes = sum(open.map(([, { record }]) => record.nodes ?? USUAL_LEAF_NODES)) / slots;
  const { workers, memory, cache, cacheDir } = options;
  const limits = { workers, memory, cache, cacheDir, onNote, signal: stop.signal };
  const waiting = open.values();
  const searchLeaves = async (solver: Solver): Promise<void> => {
    for (const [place, { line, record }] of waiting) {
      if (deadline.expired || result.fault) return;
      progress.setLong("searching the leaves again", result.searched / chosen.length);
      progress.reportIfDue();
      const { isChecked, fault } = await solver.run({ call: "checkLeaf", rules, record, expectedNodes }, limits);
      if (!isChecked) return;
      result.searched++;
      if (fault === undefined) checked.places.add(place);
      else result.fault ??= { line, reason: fault };
    }
  };
  const timers = [
    setInterval(() => deadline.expired && stop.abort(), TICK_MS),
    setInterval(() => checked.save(), SAVE_MS),
  ];
  try {
    await Promise.all(
      Array.from({ length: queue ? Math.max(slots, LEAVES_QUEUED) : 1 }, () => searchLeaves(queue ?? plainSolver())),
    );
  } catch (error) {
    if (!stop.signal.aborted) throw error;
  } finally {
    stop.abort();
    for (const timer of timers) clearInterval(timer);
    await queue?.close();
  }

  result.fault ??= firstFault(records, (record) => verifier.checkAgainstOthers(record));
  if (!result.fault) Object.assign(result, verdictOn(rules, records));
  result.holds = !result.fault && result.searched === chosen.length;
  result.complete = result.holds && result.searched === leaves.length;
  if (result.holds || result.fault) checked.discard();
  else checked.save();
  return result;
}
