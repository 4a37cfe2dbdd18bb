import { getSystemErrorMap } from "node:util";
import { InputError } from "../game/errors.js";

/** Why a file, a folder or a connection could not be used, in words. */
export function reasonOf(error: unknown): string {
  const { code, errno = 0, cause } = error as NodeJS.ErrnoException;
  if (code === undefined) return cause === undefined ? String(error) : reasonOf(cause);
  if (code === "ENOTDIR" || code === "EEXIST") return "a file is in the folder's place";
  const [, words] = getSystemErrorMap().get(errno) ?? [];
  return words === undefined ? code : `${words} (${code})`;
}

/** The error for a file that could not be written. It is bad input if the path is at fault, and not the disk. */
export function writeError(file: string, cause: unknown): Error {
  const message = `${file} cannot be written: ${reasonOf(cause)}`;
  const isBadPath = /^E(NOENT|ISDIR|NOTDIR|NAMETOOLONG)$/.test(String((cause as NodeJS.ErrnoException).code));
  return isBadPath ? new InputError("option", message) : new Error(message, { cause });
}
