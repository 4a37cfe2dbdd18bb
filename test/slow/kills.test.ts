import { existsSync, mkdirSync, readdirSync, statSync, watch } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { seededRandom } from "../../src/game/random.js";
import { cli, json, scratch, startCli } from "../support/cli.js";

test("kills at random moments cost time and change no answer", async () => {
  const path = join(scratch(), "journal.jsonl");
  const command = `analyze --seeds 3 --memory 8M --no-cache --workers 1 --exact --journal ${path}`;
  const random = seededRandom(1);
  const size = () => (existsSync(path) ? statSync(path).size : 0);
  for (const signal of ["SIGKILL", "SIGHUP", "SIGKILL", "SIGTERM"]) {
    const { child, ended } = startCli(command);
    const before = size();
    while (size() < before + 200 && child.exitCode === null) await setTimeout(5);
    await setTimeout(60 * random());
    child.kill(signal);
    // A run that had already finished would have status 0.
    expect((await ended).status, signal).not.toBe(0);
  }
  const { answer } = await json(command);
  expect([answer.moves.map(({ value }) => value), answer.stats.fromJournal]).toEqual([[-14, -16, -10, -2, 2, 0], true]);
  expect((await cli(`verify ${path}`)).status).toBe(0);
});

test("a long search goes on from the cache folder by itself, but not under --no-cache", async () => {
  const folder = scratch();
  mkdirSync(join(folder, "journals"));
  const count = `count --pits 7 --seeds 7 --workers 1 --cache-dir ${folder}`;
  const { child, ended } = startCli(`${count} --exact`);
  while (readdirSync(join(folder, "journals")).length === 0) await setTimeout(20);
  child.kill("SIGINT");
  await ended;
  const [resumed, fresh] = await Promise.all(["", "--no-cache"].map((flag) => json(`${count} --time 0.05 ${flag}`)));
  expect([resumed.answer.stats.fromJournal, fresh.answer.stats.fromJournal]).toEqual([true, false]);
  expect(resumed.answer.turns).toBeGreaterThan(3 * fresh.answer.turns);
});

test("a kill while a table is being written leaves no damaged layer", async () => {
  const folder = scratch();
  const { child, ended } = startCli(`tables build --seeds 20 --cache-dir ${folder}`);
  const watcher = watch(folder, (_event, name) => /1[7-9]seeds.*tmp$/.test(name) && child.kill("SIGKILL"));
  expect((await ended).status).toBeNull();
  watcher.close();
  const { answer } = await json(`analyze --position 1,10,2,12,2,0/7/0,0,3,0,0,2/9 --cache-dir ${folder}`);
  expect(answer.moves.map(({ value }) => value)).toEqual([4, -8, -2, -4, 8]);
  expect((await cli(`tables verify --cache-dir ${folder}`)).status).toBe(0);
});
