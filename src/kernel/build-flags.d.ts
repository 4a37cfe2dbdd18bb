// Compile-time constants. Each build of the kernel fixes their values, so testing one costs nothing at run time.

/** Set by the build: 1 for boards of 8 to 15 pits a side, 0 for up to 7. */
declare const WIDE: i32;
/** Set by the build: 1 in the kernel that records samples for the cost network's trainer, 0 in all others. */
declare const TRAINING: i32;
