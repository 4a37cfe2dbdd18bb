import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { built, CLI, scratch, start } from "../support/cli.js";

const { cli } = built;
const ANALYZE = "analyze --position 1,10,2,12,2,0/7/0,0,3,0,0,2/9";
/** What Node does for a user with no HOME and no entry in the password file. */
const NO_HOME = `require("node:os").homedir = () => {
  throw Object.assign(new Error("uv_os_homedir returned ENOENT"), { code: "ERR_SYSTEM_ERROR" });
};`;
const EMPTY_HOME = `require("node:os").homedir = () => "";`;

function runAfter(setUp, args) {
  const preload = join(scratch(), "preload.cjs");
  writeFileSync(preload, `delete process.env.XDG_CACHE_HOME; delete process.env.LOCALAPPDATA; ${setUp}`);
  return start(process.execPath, ["--require", preload, CLI, ...args.split(" ")]).ended;
}

describe.concurrent.each([
  ["no home directory", NO_HOME],
  ["an empty HOME", EMPTY_HOME],
])("with %s", (_name, home) => {
  test.each(["--version", "--find shortest", `${ANALYZE} --no-cache`])("%s says nothing of it", async (args) => {
    expect(await runAfter(home, args)).toMatchObject({ status: 0, stderr: "" });
  });

  test.each([
    [ANALYZE, 0],
    ["tables", 2],
    ["tables build", 1],
  ])("%s says so in one line", async (args, status) => {
    const stderr = expect.stringMatching(/^mancala-solve: .*no home directory.*--cache-dir\n$/);
    expect(await runAfter(home, args)).toMatchObject({ status, stderr });
  });

  test.runIf(process.platform === "linux")("XDG_CACHE_HOME still names the folder", async () => {
    const folder = scratch();
    const { stdout } = await runAfter(`${home} process.env.XDG_CACHE_HOME = ${JSON.stringify(folder)};`, "tables");
    expect(stdout).toContain(join(folder, "mancala-solve"));
  });
});

test.runIf(process.platform === "linux")("a relative XDG_CACHE_HOME is ignored", async () => {
  const { stdout } = await runAfter('process.env.XDG_CACHE_HOME = "here"; process.env.HOME = "/nowhere";', "tables");
  expect(stdout).toContain("Folder: /nowhere/.cache/mancala-solve");
});

describe.concurrent("with a file in place of the cache folder", () => {
  test.each(["list", "verify", "remove", "build"])("tables %s says so in one line", async (action) => {
    const file = join(scratch(), "file");
    writeFileSync(file, "");
    for (const folder of [file, join(file, "cache")]) {
      expect(await cli(["tables", action, "--cache-dir", folder])).toEqual({
        status: 1,
        stdout: "",
        stderr: expect.stringMatching(/^mancala-solve: .*: a file is in the folder's place\n$/),
      });
    }
  });
});
