// What the first-turn search proves, as plain data. A position is written as its mover sees it.

/**
 * A part of a turn's tree. Its `size` choice points at `depth` are numbered in the order of their lines, and the part
 * has the lines through those from `from` up to `to`. The part from 0 also has the lines that end before that depth.
 */
export interface Part extends TreeLevel {
  from: number;
  to: number;
}

/** One depth of a turn's tree, and the number of choice points at it. */
export interface TreeLevel {
  depth: number;
  size: number;
}

/** The score that a line needs, and whether ending the game ahead does as well. */
export interface Goal {
  goal: number;
  endingWins: boolean;
}

/** A pass over every line of up to `limit` moves that reaches the goal. */
export interface PassPlan extends Goal {
  find: "shortest" | "max";
  limit: number;
  /** For max, the score of the best line known when the pass began. Lower lines are not reported. */
  floor: number;
  /** How many of the last moves were searched backwards, and down to what score. They affect only speed. */
  back: number;
  backScore: number;
}

/** A finished pass, or part of one: no line that it covers is better than `line`. */
export interface PassRecord extends PassPlan {
  kind: "pass";
  position: string;
  part?: Part;
  line?: number[];
  /** If false, what holds up to the limit holds for lines of any length. */
  cutByLimit: boolean;
  /** If this is false too, it holds for every score from `floor` up. */
  cutByGoal: boolean;
  /** The choice points met at each depth going forwards, from which the next pass is planned. */
  levels: number[];
  nodes?: number;
}

/** A line that was found. Playing it out is its proof. */
export interface LineRecord {
  kind: "line";
  position: string;
  line: number[];
  nodes?: number;
}

/** The complete turns of a position, or of a part of it. */
export interface CountRecord extends Goal {
  kind: "count";
  position: string;
  part?: Part;
  scores: Record<number, number>;
  wins: number;
  nodes?: number;
}
