export const JOURNAL_FORMAT = "mancala-journal";
/** Format 1 is the same without checksums, and is still read. */
export const JOURNAL_VERSION = 2;
