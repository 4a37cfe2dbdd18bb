import { setImmediate } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { Embedded } from "../embedded/embedded.js";
import type { Host } from "../engine/host.js";
import { machineLimits } from "./machine.js";
import { isInstalled } from "./package-files.js";
import { startHelpers } from "./threads.js";

export const embedded = new Embedded((text) => gunzipSync(Buffer.from(text, "base64")));

export const nodeHost: Host = {
  ...machineLimits(),
  compile: (width) => embedded.compile(width, isInstalled),
  weights: embedded.weights,
  yieldToEventLoop: () => setImmediate(),
  // A thread starts from a file, which a bundle on its own does not have.
  startHelpers: isInstalled ? startHelpers : undefined,
};
