/** Two things that were both proven cannot both be true. Nothing that the search found may be reported. */
export class Contradiction extends Error {
  override readonly name = "Contradiction";

  constructor(readonly what: string) {
    super(
      `internal error: the proof contradicts itself, as ${what}. Try --no-cache, verify any journal, and please report it`,
    );
  }
}
