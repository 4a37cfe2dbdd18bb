import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const SOURCES = ["package.json", "src", "book", "networks", "results/*.jsonl"];

/** The package's version and, in a clone whose sources are as they were committed, "+" and the commit. */
export function versionOf(root: string): string {
  const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8")) as { version: string };
  const git = (...args: string[]): string | undefined => {
    const { status, stdout } = spawnSync("git", args, { cwd: root, encoding: "utf8" });
    return status === 0 ? stdout.trim() : undefined;
  };
  const isClean = existsSync(join(root, ".git")) && git("status", "--porcelain", "--", ...SOURCES) === "";
  const commit = isClean ? git("rev-parse", "--short", "HEAD") : undefined;
  return commit ? `${version}+${commit}` : version;
}
