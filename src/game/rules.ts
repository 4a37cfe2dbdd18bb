import { oneOf } from "./errors.js";

// The kernel numbers each option by its place in these lists.
export const SOWINGS = ["single", "relay"] as const;
export const CAPTURES = ["none", "opposite", "both", "always"] as const;
export const LEFTOVERS = ["owner", "none"] as const;

export type Sowing = (typeof SOWINGS)[number];
export type Capture = (typeof CAPTURES)[number];
export type Leftovers = (typeof LEFTOVERS)[number];

export const VARIANTS = {
  relay: { sowing: "relay", capture: "opposite", leftovers: "owner", pits: 6, seeds: 4 },
  standard: { sowing: "single", capture: "both", leftovers: "owner", pits: 6, seeds: 4 },
  "empty-capture": { sowing: "single", capture: "always", leftovers: "owner", pits: 6, seeds: 4 },
  avalanche: { sowing: "relay", capture: "none", leftovers: "none", pits: 6, seeds: 4 },
  dakon: { sowing: "relay", capture: "always", leftovers: "owner", pits: 7, seeds: 7 },
} as const;

const ALIASES = { kalah: "standard", capture: "standard" } as const;

export type Variant = keyof typeof VARIANTS;
export type VariantName = Variant | keyof typeof ALIASES;
export const VARIANT_NAMES = [...Object.keys(VARIANTS), ...Object.keys(ALIASES)] as VariantName[];

export interface Rules {
  /** The variant that the options started from. The three options below are what counts. */
  variant: Variant;
  sowing: Sowing;
  capture: Capture;
  leftovers: Leftovers;
}

/** The options that decide play. */
export const RULE_OPTIONS = ["sowing", "capture", "leftovers"] as const;

export interface RuleOptions {
  variant?: VariantName;
  sowing?: Sowing;
  capture?: Capture;
  leftovers?: Leftovers;
}

export function makeRules(options: RuleOptions, defaultVariant: Variant): Rules {
  const name = oneOf("variant", String(options.variant ?? defaultVariant).toLowerCase(), VARIANT_NAMES);
  const variant = name === "kalah" || name === "capture" ? ALIASES[name] : name;
  const usual = VARIANTS[variant];
  return {
    variant,
    sowing: oneOf("sowing", options.sowing ?? usual.sowing, SOWINGS),
    capture: oneOf("capture", options.capture ?? usual.capture, CAPTURES),
    leftovers: oneOf("leftovers", options.leftovers ?? usual.leftovers, LEFTOVERS),
  };
}

/** The options in which `rules` depart from their variant. */
export function overridesOf(rules: Rules): [option: string, value: string][] {
  return RULE_OPTIONS.filter((option) => rules[option] !== VARIANTS[rules.variant][option]).map((option) => [
    option,
    rules[option],
  ]);
}

/** Equal for two games just when they play alike, and so can share tables. */
export function gameKey(rules: Omit<Rules, "variant">, pits: number): string {
  return [...RULE_OPTIONS.map((option) => rules[option]), pits].join();
}

/** Whether a last seed that lands in an own empty pit is banked too, given the seeds that face it. */
export function banksLastSeed(capture: Capture, facingSeeds: number): boolean {
  return capture === "always" || (capture === "both" && facingSeeds > 0);
}
