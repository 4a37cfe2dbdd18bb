export type ErrorCode =
  /** An option has a value that it does not take, or two options contradict each other. */
  | "option"
  /** The position cannot be read. */
  | "position"
  /** The move list cannot be read, or one of its moves is illegal. */
  | "move"
  /** The board passes a limit on pits, seeds or length. */
  | "limit"
  /** A search was given a finished game. */
  | "game-over";

/** Bad input. The message is one line that names the cause and the place. */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** Escapes whatever a terminal would act on instead of showing. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}

/** The text with the password of any address in it hidden. */
export function withoutPasswords(text: string): string {
  return text.replace(/(:\/\/[^\s:/]*:)\S*@/g, "$1***@");
}

/** A user's text as it appears inside a message: in quotes, printable and short. */
export function quoted(value: unknown, longest = 40): string {
  const text = withoutPasswords(String(value));
  return `"${printable(text.length > longest ? `${text.slice(0, longest)}…` : text)}"`;
}

export function oneOf<T extends string>(name: string, value: unknown, choices: readonly T[]): T {
  const choice = choices.find((candidate) => candidate === value);
  if (choice === undefined) {
    throw new InputError("option", `${name} must be one of ${choices.join(", ")}, not ${quoted(value)}`);
  }
  return choice;
}

export function wholeNumber(name: string, value: unknown, min: number, max = Number.MAX_SAFE_INTEGER): number {
  if (typeof value !== "number" || !Number.isInteger(value) || value < min || value > max) {
    const range = max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`;
    throw new InputError("option", `${name} must be a whole number ${range}, not ${quoted(value)}`);
  }
  return value;
}
