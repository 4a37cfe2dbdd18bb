import { nodeHost } from "../../src/node/host.js";
import { hostOfBuild } from "../../src/tools/bare-kernel.js";

export const checkedHost = hostOfBuild("checked");

export const BUILDS = [
  ["as shipped", nodeHost],
  ["with assertions", checkedHost],
];
