/** The fields of the library's results, and of the command line's JSON, that are neither options nor part of the game. */
export const ANSWER_FIELDS = [
  ...["stats", "complete", "proven", "inputLine", "inputItem", "fields"],
  ...["shortest", "shortestProven", "max", "turns", "wins", "scores", "counts", "divide"],
  ...["value", "lower", "upper", "turn", "line", "swap", "summary", "decided"],
  ...["over", "steps", "player", "pit", "laps", "banked", "captured", "score", "swept", "passes"],
  ...["layers", "bytes", "leaves", "searched", "holds", "fault", "claims", "nodes"],
] as const;
