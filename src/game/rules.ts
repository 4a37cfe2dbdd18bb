import { InputError, oneOf, quoted } from "./errors.js";

/**
 * The options that decide play, and the values of each. Flags, help, the kernel's codes, the names of stored files and
 * the page's address all follow from this. A new value fails to compile or to load until each side gives it a meaning.
 */
export const RULE_OPTIONS = {
  sowing: ["single", "relay", "leave-one"],
  capture: ["none", "opposite", "both", "always", "even"],
  leftovers: ["owner", "none", "finisher"],
  emptyRow: ["end", "pass"],
} as const;

export type RuleName = keyof typeof RULE_OPTIONS;
export const RULE_NAMES = Object.keys(RULE_OPTIONS) as RuleName[];

type EveryRule = { -readonly [Name in RuleName]: (typeof RULE_OPTIONS)[Name][number] };

/** A value for each option. Without `emptyRow` it is `end`. */
export type RuleValues = Omit<EveryRule, "emptyRow"> & Partial<EveryRule>;
export type Sowing = RuleValues["sowing"];
export type Capture = RuleValues["capture"];
export type Leftovers = RuleValues["leftovers"];

export const VARIANTS = {
  relay: { sowing: "relay", capture: "opposite", leftovers: "owner", pits: 6, seeds: 4 },
  standard: { sowing: "single", capture: "both", leftovers: "owner", pits: 6, seeds: 4 },
  "empty-capture": { sowing: "single", capture: "always", leftovers: "owner", pits: 6, seeds: 4 },
  avalanche: { sowing: "relay", capture: "none", leftovers: "none", pits: 6, seeds: 4 },
  dakon: { sowing: "relay", capture: "always", leftovers: "owner", pits: 7, seeds: 7 },
  mangala: { sowing: "leave-one", capture: "even", leftovers: "finisher", pits: 6, seeds: 4 },
  sungka: { sowing: "relay", capture: "both", leftovers: "owner", emptyRow: "pass", pits: 7, seeds: 7 },
} as const satisfies Record<string, RuleValues & { pits: number; seeds: number }>;

export type Variant = keyof typeof VARIANTS;

export const ALIASES = {
  kalah: "standard",
  capture: "standard",
  congkak: "sungka",
  congklak: "sungka",
} as const satisfies Record<string, Variant>;

const NAMES_OF_OWARE = ["oware", "awari", "awale", "awalé", "awele", "ayo", "ouri", "wari", "warri"];

export type VariantName = Variant | keyof typeof ALIASES;
export const VARIANT_NAMES = [...Object.keys(VARIANTS), ...Object.keys(ALIASES)] as VariantName[];

export interface Rules extends RuleValues {
  /** The variant that the options started from. The options are what counts. */
  variant: Variant;
}

export interface RuleOptions extends Partial<RuleValues> {
  variant?: VariantName;
}

/** An option as a flag or an address spells it: "empty-row". */
export function flagOf(name: RuleName): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export function ruleOf(rules: RuleValues, name: RuleName): string {
  return rules[name] ?? "end";
}

/** Whether a player with an empty row passes, rather than the game ending. */
export function hasPasses({ emptyRow }: RuleValues): boolean {
  return emptyRow === "pass";
}

/** The options that tell a rule set from any other. The usual `emptyRow` goes without saying. */
export function statedOptions(rules: RuleValues): RuleName[] {
  return RULE_NAMES.filter((name) => name !== "emptyRow" || hasPasses(rules));
}

/** Checks a value for each option, and leaves out anything else. */
export function readRuleValues(valueFor: (name: RuleName, index: number) => unknown): RuleValues {
  const values: Partial<Record<RuleName, string>> = {};
  for (const [index, name] of RULE_NAMES.entries())
    values[name] = oneOf(flagOf(name), valueFor(name, index), RULE_OPTIONS[name]);
  return values as RuleValues;
}

export function ruleValuesOf(rules: RuleValues): RuleValues {
  return readRuleValues((name) => ruleOf(rules, name));
}

/** Each option is taken from the first of `sources` that has it, or else from the variant. */
export function makeRules(sources: readonly RuleOptions[], defaultVariant: Variant): Rules {
  const given = (name: keyof RuleOptions): unknown => sources.find((source) => source[name] != null)?.[name];
  const asked = String(given("variant") ?? defaultVariant).toLowerCase();
  if (NAMES_OF_OWARE.includes(asked)) {
    const what = asked === "oware" ? "Oware is" : `${quoted(asked)} is Oware,`;
    const why = "its seeds are never sown into a store, and are captured in twos and threes";
    throw new InputError("option", `${what} a different game, which is not supported: ${why}`);
  }
  const name = oneOf("variant", asked, VARIANT_NAMES);
  const variant = name in ALIASES ? ALIASES[name as keyof typeof ALIASES] : (name as Variant);
  return { variant, ...readRuleValues((option) => given(option) ?? ruleOf(VARIANTS[variant], option)) };
}

/** The options in which `rules` depart from their variant. */
export function overridesOf(rules: Rules): [option: RuleName, value: string][] {
  const changed = RULE_NAMES.filter((name) => ruleOf(rules, name) !== ruleOf(VARIANTS[rules.variant], name));
  return changed.map((name) => [name, ruleOf(rules, name)]);
}

/** A rule set's name, such as "single-both-owner". Stored files are named by it. */
export function rulesKey(rules: RuleValues): string {
  return statedOptions(rules)
    .map((name) => rules[name])
    .join("-");
}

/** Equal for two games just when they can share tables. */
export function gameKey(rules: RuleValues, pits: number): string {
  return `${rulesKey(rules)}-${pits}pits`;
}

/** Whether a last seed that lands in an own empty pit is banked too, given the seeds that face it. */
export function banksLastSeed(capture: Capture, facingSeeds: number): boolean {
  return { none: false, opposite: false, both: facingSeeds > 0, always: true, even: facingSeeds > 0 }[capture];
}
