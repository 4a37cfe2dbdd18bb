import { expect, test } from "vitest";
import * as library from "../src/index.js";

const TAKE_OPTIONS = Object.entries(library).filter(([name]) => !["InputError", "formatPosition"].includes(name));

test.each(TAKE_OPTIONS)("%s refuses anything but an object as its options", async (_name, call) => {
  for (const options of [null, [4, 4, 0, 4, 4, 0], "avalanche"]) {
    await expect(async () => call(options)).rejects.toThrow(/^the options must be an object/);
  }
});

test("a variant's name in place of the rules is refused", async () => {
  await expect(library.findLines({ rules: "avalanche" })).rejects.toThrow(library.InputError);
});

test("a variant's name may have capitals", () => {
  expect(library.replay({ variant: "Avalanche" }).rules.variant).toBe("avalanche");
});
