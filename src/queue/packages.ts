// BullMQ and ioredis, which only the queue's users install. A bundler would look for them if they were imported.

import { dependency } from "../node/package-files.js";

export const bullmq = dependency<typeof import("bullmq")>("bullmq");
export const ioredis = dependency<typeof import("ioredis")>("ioredis");
