import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { cli, ROOT, start } from "../support/cli.js";
import { blocksOf, follow, hasPandas, hasPython, readersFolder, readPage } from "../support/manual.js";

const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];
/** The slow tests have the long proof and the queue. */
const SLOW_PAGES = ["docs/long-proofs.md", "docs/many-machines.md"];
const CAN_RUN = { "docs/engines.md": hasPandas, "docs/files.md": hasPython };
const TSC = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin", "tsc");

describe.skipIf(process.platform === "win32")("every command prints what the page shows", () => {
  for (const page of PAGES.filter((page) => !SLOW_PAGES.includes(page))) {
    test.skipIf(CAN_RUN[page] === false)(page, async () => {
      // The training set is made smaller, which is the only change to any page.
      expect(await follow(readPage(page).replaceAll("200000", "2000"))).toBeGreaterThan(0);
    });
  }
});

test("the README is under 100 lines, and leaves out no line of an output", () => {
  expect(readPage("README.md").split("\n").length).toBeLessThanOrEqual(100);
  expect(readPage("README.md")).not.toMatch(/^…$/m);
});

test("the manual has every flag of the commands, and no other", async () => {
  const flagsIn = (text) => [...new Set(text.match(/(?<![\w-])--[a-z][a-z-]+/g))].sort();
  const root = (await cli("--help")).stdout;
  const commands = root.match(/(?<=^ {2})[a-z]+(?= [[<])/gm).filter((name) => name !== "help");
  const helps = await Promise.all(commands.map(async (name) => (await cli(`${name} --help`)).stdout));
  const npmFlags = /--silent|--allow-git|--bind|--requirepass/g;
  expect(flagsIn(PAGES.map(readPage).join().replace(npmFlags, ""))).toEqual(flagsIn(root + helps.join()));
});

test("every example in JavaScript or TypeScript compiles under the strictest options, and runs", async () => {
  const folder = readersFolder();
  const examples = blocksOf(PAGES.map(readPage).join("")).filter(({ language }) => /^[jt]s$/.test(language));
  const files = examples.map(({ text }, index) => {
    writeFileSync(join(folder, `example${index}.mts`), text);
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
