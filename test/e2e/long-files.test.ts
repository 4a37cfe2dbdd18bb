import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { FileProgress } from "../../src/cli/file-progress.js";
import { cli, scratch, startCli } from "../support/cli.js";

function fileOf(name, lines) {
  const path = join(scratch(), name);
  writeFileSync(path, `${lines.join("\n")}\n`);
  return path;
}

test("any first part of the output, and the run that skips it, make the whole", async () => {
  const rows = [
    '{"position":"x"}',
    '{"id":1,"position":"0,0/1/0,0/1"}',
    '{"tag":"a","position":"1,2/0/2,1/0"}',
    '{"id":3,"position":"2,2/0/2,1/0"}',
  ];
  const command = `analyze --csv --no-cache --file ${fileOf("rows.jsonl", rows)}`;
  const whole = (await cli(command)).stdout.split(/^/m);
  for (let skip = 1; skip <= rows.length; skip++) {
    expect((await cli(`${command} --skip ${skip}`)).stdout).toBe(whole.slice(1 + skip).join(""));
  }
  expect(await cli(`${command} --skip 5`)).toMatchObject({ status: 2, stderr: expect.stringMatching(/only 4 rows/) });
  expect(await cli("analyze --skip 1")).toMatchObject({ status: 2, stderr: expect.stringMatching(/needs --file/) });
});

test("an interrupted run leaves out the row that it cut short, and gives the command for the rest", async () => {
  const [quick, endless] = ["1,2/0/2,1/0", "9,9,9,9,9,9,9,9/0/9,9,9,9,9,9,9,9/0"];
  const path = fileOf("it's $HOME.txt", [quick, quick, endless, quick]);
  const { child, ended, printed } = startCli(["analyze", "--skip", "1", "--file", path, "--json", "--no-cache"]);
  await printed(/\n/);
  child.kill("SIGINT");
  const { status, stdout, stderr } = await ended;
  expect([status, stdout.match(/"inputLine":\d/g)]).toEqual([130, ['"inputLine":2']]);
  expect(stderr).toContain(`mancala-solve analyze --file '${path.replace("'", "'\\''")}' --json --no-cache --skip 2\n`);
});

test("the progress has the rows, the rate and, for a file on disk, the time left", async () => {
  const path = fileOf("rows.txt", Array(1000).fill("row"));
  const [known, piped] = [new FileProgress(path), new FileProgress("-")];
  for (const progress of [known, piped]) {
    for (let inputLine = 1; inputLine <= 100; inputLine++) {
      progress.read({ inputLine });
      progress.answered();
    }
  }
  await vi.waitFor(() => expect(known.rowsLeft).toBe(900));
  const now = vi.spyOn(performance, "now").mockReturnValue(performance.now() + 50_000);
  const told = [known.describe(), piped.describe()];
  now.mockRestore();
  expect(told).toEqual(["100 rows, 2 a second, about 8 min left", "100 rows, 2 a second"]);
});
