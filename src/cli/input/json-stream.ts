// One JSON array or object, parsed as its text arrives.

import { JSONParser, TokenType } from "@streamparser/json";
import type { Row } from "./row.js";

/** Whatever prints or compares a value calls itself once for each level. */
const MOST_DEPTH = 64;
export const TOO_DEEP = `the JSON is nested more than ${MOST_DEPTH} deep, the limit`;

export abstract class JsonStream {
  protected readonly parser: JSONParser;
  /** The line being parsed. */
  protected inputLine = 0;
  private depth = 0;

  /** `path` picks the values that `parser.onValue` is given. */
  constructor(
    readonly firstLine: number,
    path: string,
  ) {
    this.parser = new JSONParser({ paths: [path], keepStack: false });
    this.parser.onToken = ({ token }) => {
      if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) this.depth++;
      if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) this.depth--;
      if (this.isTooDeep) throw new RangeError(TOO_DEEP);
      this.onToken?.(token);
    };
  }

  get isEnded(): boolean {
    return this.parser.isEnded;
  }

  get isTooDeep(): boolean {
    return this.depth > MOST_DEPTH;
  }

  /** Takes more of the text, and says whether it is still JSON within the limit. */
  write(text: string, inputLine: number): boolean {
    this.inputLine = inputLine;
    try {
      this.parser.write(text);
      return true;
    } catch {
      return false;
    }
  }

  /** The rows that are complete and have not been taken yet. */
  abstract take(): Row[];

  protected onToken?: (token: TokenType) => void;
}
