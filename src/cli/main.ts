#!/usr/bin/env node
import { reasonOf } from "../node/system-errors.js";
import { EXIT } from "./exit.js";
import { warn } from "./output.js";
import { runProgram } from "./program.js";

for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    // Whoever was reading has all they want.
    if (error.code === "EPIPE") process.exit(process.exitCode);
    if (stream === process.stdout) warn(`could not write the answer: ${reasonOf(error)}`);
    process.exit(EXIT.failure);
  });
}

await runProgram(process.argv.slice(2));
