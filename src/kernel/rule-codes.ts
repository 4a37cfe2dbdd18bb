// The integer code of each value of each rule option, named OPTION_VALUE. The build exports them all, and the engine
// looks them up by name. docs/rules.md says what each value means.

export const SOWING_SINGLE = 0;
export const SOWING_RELAY = 1;
export const SOWING_LEAVE_ONE = 2;
export const CAPTURE_NONE = 0;
export const CAPTURE_OPPOSITE = 1;
export const CAPTURE_BOTH = 2;
export const CAPTURE_ALWAYS = 3;
export const CAPTURE_EVEN = 4;
export const LEFTOVERS_OWNER = 0;
export const LEFTOVERS_NONE = 1;
export const LEFTOVERS_FINISHER = 2;
export const EMPTY_ROW_END = 0;
export const EMPTY_ROW_PASS = 1;
export const EMPTY_ROW_ON_TURN = 2;
