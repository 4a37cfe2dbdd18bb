#!/usr/bin/env node
import { CommanderError } from "commander";
import { TimeRanOut } from "../engine/limits.js";
import { InputError } from "../game/errors.js";
import { reasonOf } from "../node/system-errors.js";
import { EXIT } from "./exit.js";
import { warn } from "./output.js";
import { makeProgram } from "./program.js";

for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    // Whoever was reading has all they want.
    if (error.code === "EPIPE") process.exit(process.exitCode);
    if (stream === process.stdout) warn(`could not write the answer: ${reasonOf(error)}`);
    process.exit(EXIT.failure);
  });
}

try {
  await makeProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.proven : EXIT.badInput;
  } else {
    warn(error instanceof Error ? error.message : String(error));
    process.exitCode =
      error instanceof InputError ? EXIT.badInput : error instanceof TimeRanOut ? EXIT.timeRanOut : EXIT.failure;
  }
}
