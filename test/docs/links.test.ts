import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import Slugger from "github-slugger";
import { expect, test } from "vitest";
import { ROOT } from "../support/cli.js";
import { readPage } from "../support/manual.js";

const filesIn = (folder, pattern) =>
  readdirSync(join(ROOT, folder), { recursive: true }).flatMap((name) =>
    pattern.test(name) ? join(folder, name) : [],
  );
const PAGES = ["README.md", "CHANGELOG.md", ...["docs", "results", "test/data"].flatMap((at) => filesIn(at, /\.md$/))];

const proseOf = (page) => readPage(page).replace(/^```.*?^```/gms, "");

function anchorsOf(page) {
  const slugger = new Slugger();
  return [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) => slugger.slug(heading));
}

/** The links within the project, each with the file that it leads to. */
function linksOf(page) {
  return [...proseOf(page).matchAll(/\]\((?!https:)([^#)]*)#?([^)]*)\)/g)].map(([link, path, anchor]) => ({
    link,
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

test.each(PAGES)("every link of %s leads to a file, and to a heading in it", (page) => {
  const holds = ({ file, anchor }) => existsSync(join(ROOT, file)) && (!anchor || anchorsOf(file).includes(anchor));
  expect(linksOf(page).filter((link) => !holds(link))).toEqual([]);
});

test("every page can be reached from the README", () => {
  const reached = new Set(["README.md"]);
  for (const page of reached) for (const { file } of linksOf(page)) if (file.endsWith(".md")) reached.add(file);
  expect(PAGES.filter((page) => !reached.has(page))).toEqual([]);
});

test("every page that the code names exists", () => {
  const code = ["src", "bench"].flatMap((folder) => filesIn(folder, /\.tsx?$/)).map(readPage);
  const named = code.flatMap((text) => text.match(/\b(docs|results)\/[\w/-]+\.md/g) ?? []);
  expect(named.length).toBeGreaterThan(10);
  expect(named.filter((page) => !existsSync(join(ROOT, page)))).toEqual([]);
});
