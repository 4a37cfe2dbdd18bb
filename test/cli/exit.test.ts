import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { EXIT, interruptibly } from "../../src/cli/exit.js";

let exit;
let others;

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["performance"] });
  exit = vi.spyOn(process, "exit").mockImplementation(() => {});
  others = process.listeners("SIGINT");
  process.removeAllListeners("SIGINT");
});

afterEach(() => {
  vi.useRealTimers();
  exit.mockRestore();
  process.exitCode = undefined;
  process.removeAllListeners("SIGINT");
  for (const listener of others) process.on("SIGINT", listener);
});

const interruptTwice = (gapMs) =>
  interruptibly(async () => {
    process.emit("SIGINT");
    vi.advanceTimersByTime(gapMs);
    process.emit("SIGINT");
    return EXIT.proven;
  });

test("one Ctrl-C that arrives twice lets the work give its answer", async () => {
  await interruptTwice(20);
  expect(exit).not.toHaveBeenCalled();
  expect(process.exitCode).toBe(EXIT.interrupted);
});

test("an echo that comes after the work has ended is still caught", async () => {
  await interruptTwice(0);
  expect(process.emit("SIGINT")).toBe(true);
  expect(exit).not.toHaveBeenCalled();
});

test("a second Ctrl-C ends the process", async () => {
  await interruptTwice(1000);
  expect(exit).toHaveBeenCalledWith(EXIT.interrupted);
});
