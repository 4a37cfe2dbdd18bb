/** Set by the build: 1 for boards of 8 to 15 pits a side, 0 for up to 7. */
declare const WIDE: i32;
