import { expect, test } from "vitest";
import { visitor } from "../../support/page.js";

const it = visitor();
const { open, press, textOf } = it;

/** Runs a script in the solver's worker before its own. */
function inWorker(script) {
  it.host.alter = (name, body) => (name.startsWith("worker-") ? `${script};${body}` : body);
}

test.each([
  ["worker", "view=analyse", "#proof", /Proven/],
  ["kernel", "view=analyse", "#proof", /Proven/],
  ["kernel", "variant=kalah&to-move=north&view=play", "#headline", /Your move/],
])("a %s that does not download gives a message that stays, and Try again: %s", async (file, address, part, text) => {
  it.host.alter = (name, body) => (name.startsWith(file) ? undefined : body);
  await open(address);
  await textOf("#failure").toBe("The solver could not be downloaded.");
  await press("Menu", "Turn the board");
  await textOf("#failure").toBe("The solver could not be downloaded.");
  await textOf("main").not.toMatch(/thinking/i);
  it.host.alter = (_name, body) => body;
  await press("Try again");
  await textOf(part).toMatch(text);
  expect(await it.page.locator("#failure").count()).toBe(0);
});

test("a solver that falls silent after its first message is given up on", async () => {
  inWorker("const post = postMessage; let sent = 0; self.postMessage = (report) => sent++ || post(report)");
  await open("variant=kalah&seeds=2", { before: (page) => page.clock.install() });
  await it.page.waitForTimeout(1000);
  await textOf("#headline").toBe("Thinking…");
  await it.page.clock.runFor(30_000);
  await textOf("#failure").toBe("The solver has stopped answering.");
  it.host.alter = (_name, body) => body;
  await press("Try again");
  await textOf("#proof").toBe("✓ Proven");
});

test("without WebAssembly the page says so", async () => {
  inWorker("delete self.WebAssembly");
  await open("view=analyse");
  await textOf("#failure").toBe("The solver needs WebAssembly, which is missing or turned off here.");
});

test("a device that grants little memory still gets its answer", async () => {
  inWorker(`const { Memory } = WebAssembly;
    WebAssembly.Memory = function (size) { if (size.maximum > 1024) throw new RangeError(); return new Memory(size); }`);
  await open("view=analyse");
  await textOf("#max").toMatch(/44 seeds in 26 moves/);
});
