import { type Progress, ProgressReporter } from "../engine/progress.js";
import type { Job } from "../engine/proof/job.js";
import type { JournalRecord } from "../engine/proof/journal.js";
import { isLeaf, Verifier } from "../engine/proof/verify.js";
import { checkOptions, InputError, quoted, wholeNumber } from "../game/errors.js";
import { parsePosition } from "../game/notation.js";
import { seedsInPits, sum } from "../game/position.js";
import { shuffled } from "../game/random.js";
import type { Settings } from "../library/pool.js";
import { BOOK_VERSION, openBook } from "./book-file.js";
import { type JournalFile, readHeader, readJournal } from "./journal-reader.js";
import { plainPool } from "./plain-pool.js";

const STEP_NODES = 500_000;
/** For a leaf that does not say what it took, as those of the book do not. */
const USUAL_LEAF_NODES = 100_000;

export interface VerifyOptions extends Omit<Settings, "queue"> {
  /** The journal, or a book. */
  journal: string;
  /** Search only this many of the leaves again, chosen at random. */
  sample?: number;
  signal?: AbortSignal;
  onProgress?: (progress: Progress<Verification>) => void;
}

export interface Verification {
  /** The steps and lines that were checked by the readable rules. */
  steps: number;
  leaves: number;
  /** The leaves that were searched again. */
  searched: number;
  /** Whether all that was asked for was checked, and holds. */
  holds: boolean;
  /** The first record that does not hold: its line of the file or, in a book, its entry. */
  fault: { line: number; reason: string } | null;
}

function readBook(path: string): JournalFile {
  const refuse = (why: string): InputError => new InputError("option", `the book ${quoted(path, 200)} ${why}`);
  try {
    const file = openBook(path);
    const rules = readHeader({ ...file.header }, BOOK_VERSION, refuse);
    return { rules, isTorn: false, records: file.book.records().map((record, index) => ({ line: index + 1, record })) };
  } catch (error) {
    throw error instanceof InputError ? error : refuse("cannot be read");
  }
}

/** Checks every step of a journal with the readable rules, and searches its leaves again. */
export async function verifyJournal(options: VerifyOptions): Promise<Verification> {
  checkOptions(options);
  const { journal: path, signal, onProgress } = options;
  if (typeof path !== "string")
    throw new InputError("option", `journal must be the path of a file, not ${quoted(path)}`);
  const sample = options.sample === undefined ? undefined : wholeNumber("sample", options.sample, 0);
  const { rules, records } = path.endsWith(".book") ? readBook(path) : await readJournal(path, options.onNote);
  if (!rules) throw new InputError("option", `the journal ${quoted(path, 200)} is empty`);

  const leaves = records.filter(({ record }) => isLeaf(record));
  const steps = records.filter(({ record }) => record.kind === "step" || record.kind === "line").length;
  const result: Verification = { steps, leaves: leaves.length, searched: 0, holds: false, fault: null };
  const seedsOf = ({ kind, position }: JournalRecord): number =>
    kind === "leaf" ? seedsInPits(parsePosition(position)) : 0;
  const drawn = new Set(shuffled(leaves, Math.random).slice(0, sample));
  // In the journal's order, neighbours find each other's work in the tables. A book has no such order.
  const chosen = leaves.filter((leaf) => drawn.has(leaf));
  if (path.endsWith(".book")) chosen.sort((a, b) => seedsOf(a.record) - seedsOf(b.record));
  const outlook = {
    stepNodes: STEP_NODES,
    expectedNodes: sum(chosen.map(({ record }) => record.nodes ?? USUAL_LEAF_NODES)),
  };
  const started = performance.now();
  const progress = new ProgressReporter();
  progress.listener = (standing) =>
    onProgress?.({ seconds: (performance.now() - started) / 1000, ...standing, soFar: result });

  return plainPool().lend({ ...options, journal: undefined }, async (engine) => {
    const verifier = new Verifier(
      rules,
      records.map(({ record }) => record),
    );
    const search = async (job: Job): Promise<JournalRecord[]> => {
      const { report } = await engine.run({ call: "job", job, outlook }, { signal });
      signal?.throwIfAborted();
      return report?.records ?? [];
    };
    const check = async (
      entries: JournalFile["records"],
      faultIn: (record: JournalRecord) => Promise<string | undefined> | string | undefined,
    ): Promise<void> => {
      for (const { line, record } of entries) {
        const reason = result.fault ? undefined : await faultIn(record);
        if (reason !== undefined) result.fault = { line, reason };
      }
    };
    try {
      await check(records, (record) => verifier.checkByRules(record));
      await check(chosen, async (record) => {
        progress.setLong("searching the leaves again", result.searched / chosen.length);
        progress.reportIfDue();
        const fault = await verifier.checkBySearch(record, search);
        result.searched++;
        return fault;
      });
      await check(records, (record) => verifier.checkAgainstOthers(record));
      return { ...result, holds: result.fault === null };
    } catch (error) {
      if (signal?.aborted) return result;
      throw error;
    }
  });
}
