import { dependency } from "../node/package-files.js";

/** papaparse. An `import` would first scan its source for exports, which takes longer than loading it. */
export const Papa = dependency<typeof import("papaparse")>("papaparse");
