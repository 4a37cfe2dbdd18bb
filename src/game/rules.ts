import { type Capture, DESCRIPTORS, type EmptyRow, type Leftovers, type Shortcut, type Sowing } from "./descriptors.js";
import { InputError, oneOf, quoted } from "./errors.js";

export type RuleName = keyof typeof DESCRIPTORS;
export const RULE_NAMES = Object.keys(DESCRIPTORS) as RuleName[];

export const RULE_OPTIONS = ["variant", ...RULE_NAMES] as const;

type EveryRule = { [Name in RuleName]: keyof (typeof DESCRIPTORS)[Name] };

/** A value for each option. Without `emptyRow` it is `end`. */
export type RuleValues = Omit<EveryRule, "emptyRow"> & Partial<EveryRule>;

export function valuesOf<Name extends RuleName>(name: Name): (EveryRule[Name] & string)[] {
  return Object.keys(DESCRIPTORS[name]) as (EveryRule[Name] & string)[];
}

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
export function flagOf(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export function ruleOf(rules: RuleValues, name: RuleName): string {
  return rules[name] ?? "end";
}

export function sowingOf({ sowing }: RuleValues): Sowing {
  return DESCRIPTORS.sowing[sowing];
}

export function captureOf(rules: RuleValues): Capture {
  const capture: Capture = DESCRIPTORS.capture[rules.capture];
  return (sowingOf(rules).relays && capture.underRelay) || capture;
}

export function emptyRowOf({ emptyRow = "end" }: RuleValues): EmptyRow {
  return DESCRIPTORS.emptyRow[emptyRow];
}

/** Nothing where no game ends with seeds in the pits. */
export function leftoversOf(rules: RuleValues): Leftovers | undefined {
  return emptyRowOf(rules).hasLeftovers ? DESCRIPTORS.leftovers[rules.leftovers] : undefined;
}

export function allows(rules: RuleValues, shortcut: Shortcut): boolean {
  const inForce = [sowingOf(rules), captureOf(rules), leftoversOf(rules), emptyRowOf(rules)];
  return inForce.every((value) => !value || value.allows?.includes(shortcut));
}

/** The options that tell a rule set from any other. The usual `emptyRow` goes without saying. */
export function statedOptions(rules: RuleValues): RuleName[] {
  return RULE_NAMES.filter((name) => name !== "emptyRow" || ruleOf(rules, name) !== "end");
}

/** Checks a value for each option, and leaves out anything else. */
export function readRuleValues(valueFor: (name: RuleName, index: number) => unknown): RuleValues {
  const values: Partial<Record<RuleName, string>> = {};
  for (const [index, name] of RULE_NAMES.entries()) {
    const value = valueFor(name, index);
    // Every line of a file comes this way, so the message's parts are made only if they are needed.
    const isKnown = typeof value === "string" && Object.hasOwn(DESCRIPTORS[name], value);
    values[name] = isKnown ? value : oneOf(flagOf(name), value, valuesOf(name));
  }
  return values as RuleValues;
}

/** The values alone, with nothing left out. */
export function ruleValuesOf({ sowing, capture, leftovers, emptyRow = "end" }: RuleValues): RuleValues {
  return { sowing, capture, leftovers, emptyRow };
}

/** The variant that a name or an alias stands for, in any letter case. */
export function variantNamed(name: VariantName): Variant {
  const lower = String(name).toLowerCase();
  return Object.hasOwn(ALIASES, lower) ? ALIASES[lower as keyof typeof ALIASES] : (lower as Variant);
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
  const variant = variantNamed(oneOf("variant", asked, VARIANT_NAMES));
  return { variant, ...readRuleValues((option) => given(option) ?? ruleOf(VARIANTS[variant], option)) };
}

/** The options in which `rules` depart from their variant. */
export function overridesOf(rules: Rules): [option: RuleName, value: string][] {
  const changed = RULE_NAMES.filter((name) => ruleOf(rules, name) !== ruleOf(VARIANTS[rules.variant], name));
  return changed.map((name) => [name, ruleOf(rules, name)]);
}

/** A rule set's name, such as "single-both-owner". Stored files are named by it. */
export function rulesKey({ sowing, capture, leftovers, emptyRow = "end" }: RuleValues): string {
  return `${sowing}-${capture}-${leftovers}${emptyRow === "end" ? "" : `-${emptyRow}`}`;
}

/** Equal for two games just when they can share tables. */
export function gameKey(rules: RuleValues, pits: number): string {
  return `${rulesKey(rules)}-${pits}pits`;
}
