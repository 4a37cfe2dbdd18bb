import { getSystemErrorMap } from "node:util";

/** Why a file, a folder or a connection could not be used, in words. */
export function reasonOf(error: unknown): string {
  const { code, errno = 0, cause } = error as NodeJS.ErrnoException;
  if (code === undefined) return cause === undefined ? String(error) : reasonOf(cause);
  if (code === "ENOTDIR" || code === "EEXIST") return "a file is in the folder's place";
  const [, words] = getSystemErrorMap().get(errno) ?? [];
  return words === undefined ? code : `${words} (${code})`;
}
