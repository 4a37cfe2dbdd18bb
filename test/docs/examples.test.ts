import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { CLI, ROOT, scratch, start } from "../support/cli.js";

const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const TSC = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin", "tsc");

function examplesIn(language, pages = PAGES) {
  const fenced = new RegExp(`^\`\`\`(?:${language})\n(.*?)^\`\`\``, "gms");
  return pages.flatMap((page) => [...readFileSync(join(ROOT, page), "utf8").matchAll(fenced)].map(([, code]) => code));
}

test("every example in JavaScript or TypeScript compiles under the strictest options, and runs", async () => {
  const folder = scratch();
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(ROOT, join(folder, "node_modules", "mancala-solve"), "junction");
  const files = examplesIn("js|ts").map((code, index) => {
    writeFileSync(join(folder, `example${index}.mts`), code);
    return `example${index}.mts`;
  });
  expect(files.length).toBeGreaterThan(2);
  for (const more of [[], ["--exactOptionalPropertyTypes"]]) {
    const { stdout, status } = spawnSync(
      process.execPath,
      [TSC, "--strict", "--module", "nodenext", ...more, ...files],
      { cwd: folder, encoding: "utf8" },
    );
    expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
  }
  for (const file of files) {
    const ran = await start(process.execPath, [join(folder, file.replace(".mts", ".mjs"))]).ended;
    expect(ran).toEqual({ status: 0, stdout: expect.stringMatching(/\d/), stderr: "" });
  }
});

test.skipIf(process.platform === "win32" || spawnSync("python3", ["-V"]).error)(
  "every example in Python runs, but for those that engines.test.ts has",
  () => {
    const folder = scratch();
    writeFileSync(join(folder, "mancala-solve"), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`);
    chmodSync(join(folder, "mancala-solve"), 0o755);
    const env = { ...process.env, PATH: folder + delimiter + process.env.PATH };
    const outputs = examplesIn(
      "python",
      PAGES.filter((page) => page !== "docs/engines.md"),
    ).map((code) => execFileSync("python3", ["-c", code], { env, encoding: "utf8" }));
    expect(outputs).toEqual([expect.stringMatching(/^8 3\n-?\d+ \d\n$/)]);
  },
);
