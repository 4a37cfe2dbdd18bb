import { oneOf } from "./errors.js";

/**
 * The options that decide play, and the values of each. Flags, help, the kernel's codes, the names of stored files and
 * the page's address all follow from this. A new value fails to compile or to load until each side gives it a meaning.
 */
export const RULE_OPTIONS = {
  sowing: ["single", "relay"],
  capture: ["none", "opposite", "both", "always"],
  leftovers: ["owner", "none"],
} as const;

export type RuleName = keyof typeof RULE_OPTIONS;
export const RULE_NAMES = Object.keys(RULE_OPTIONS) as RuleName[];

/** A value for each option. */
export type RuleValues = { -readonly [Name in RuleName]: (typeof RULE_OPTIONS)[Name][number] };
export type Sowing = RuleValues["sowing"];
export type Capture = RuleValues["capture"];
export type Leftovers = RuleValues["leftovers"];

export const VARIANTS = {
  relay: { sowing: "relay", capture: "opposite", leftovers: "owner", pits: 6, seeds: 4 },
  standard: { sowing: "single", capture: "both", leftovers: "owner", pits: 6, seeds: 4 },
  "empty-capture": { sowing: "single", capture: "always", leftovers: "owner", pits: 6, seeds: 4 },
  avalanche: { sowing: "relay", capture: "none", leftovers: "none", pits: 6, seeds: 4 },
  dakon: { sowing: "relay", capture: "always", leftovers: "owner", pits: 7, seeds: 7 },
} as const satisfies Record<string, RuleValues & { pits: number; seeds: number }>;

export type Variant = keyof typeof VARIANTS;

export const ALIASES = { kalah: "standard", capture: "standard" } as const satisfies Record<string, Variant>;

export type VariantName = Variant | keyof typeof ALIASES;
export const VARIANT_NAMES = [...Object.keys(VARIANTS), ...Object.keys(ALIASES)] as VariantName[];

export interface Rules extends RuleValues {
  /** The variant that the options started from. The options are what counts. */
  variant: Variant;
}

export interface RuleOptions extends Partial<RuleValues> {
  variant?: VariantName;
}

/** Checks a value for each option, and leaves out anything else. */
export function readRuleValues(valueFor: (name: RuleName, index: number) => unknown): RuleValues {
  const values: Partial<Record<RuleName, string>> = {};
  for (const [index, name] of RULE_NAMES.entries())
    values[name] = oneOf(name, valueFor(name, index), RULE_OPTIONS[name]);
  return values as RuleValues;
}

export function ruleValuesOf(rules: RuleValues): RuleValues {
  return readRuleValues((name) => rules[name]);
}

/** Each option is taken from the first of `sources` that has it, or else from the variant. */
export function makeRules(sources: readonly RuleOptions[], defaultVariant: Variant): Rules {
  const given = (name: keyof RuleOptions): unknown => sources.find((source) => source[name] != null)?.[name];
  const name = oneOf("variant", String(given("variant") ?? defaultVariant).toLowerCase(), VARIANT_NAMES);
  const variant = name in ALIASES ? ALIASES[name as keyof typeof ALIASES] : (name as Variant);
  return { variant, ...readRuleValues((option) => given(option) ?? VARIANTS[variant][option]) };
}

/** The options in which `rules` depart from their variant. */
export function overridesOf(rules: Rules): [option: RuleName, value: string][] {
  return RULE_NAMES.filter((name) => rules[name] !== VARIANTS[rules.variant][name]).map((name) => [name, rules[name]]);
}

/** Equal for two rule sets just when they play alike: "single-both-owner". Stored files are named by it. */
export function rulesKey(rules: RuleValues): string {
  return RULE_NAMES.map((name) => rules[name]).join("-");
}

/** Equal for two games just when they can share tables. */
export function gameKey(rules: RuleValues, pits: number): string {
  return `${rulesKey(rules)}-${pits}pits`;
}

/** Whether a last seed that lands in an own empty pit is banked too, given the seeds that face it. */
export function banksLastSeed(capture: Capture, facingSeeds: number): boolean {
  return { none: false, opposite: false, both: facingSeeds > 0, always: true }[capture];
}
