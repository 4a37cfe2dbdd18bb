import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { hasPasses, RULE_NAMES, type RuleName, type RuleValues, ruleOf } from "../../game/rules.js";
import { explainRules } from "../../text/rules-in-words.js";
import { changeRule } from "../actions/setup.js";
import { formatAddress } from "../address.js";
import { linkTo } from "../address-bar.js";
import { useShared } from "./context.js";
import { Button, Select } from "./controls.js";

const COPIED_MS = 2000;

const HOUSE_RULES: { [Name in RuleName]: [question: string, Record<NonNullable<RuleValues[Name]>, string>] } = {
  sowing: [
    "Sowing",
    {
      single: "Stop where the last seed lands",
      relay: "Pick up where it lands, and go on",
      "leave-one": "Leave one seed behind",
    },
  ],
  capture: [
    "A last seed in your own empty pit",
    {
      none: "Captures nothing",
      opposite: "Takes the facing seeds, and stays",
      both: "Goes to your store with the facing seeds",
      always: "Goes to your store, even if none face it",
      even: "Goes with the facing seeds; even pits fall too",
    },
  ],
  leftovers: [
    "Seeds left at the end",
    {
      owner: "Go to the player whose side they are on",
      none: "Count for nobody",
      finisher: "Go to the player who went out",
    },
  ],
  emptyRow: ["When a side is empty", { end: "The game ends", pass: "That player passes" }],
};

function CopyLink(): VNode {
  const { page } = useShared();
  const [isCopied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    if (!page.actWithDraft()) return;
    try {
      await navigator.clipboard.writeText(linkTo(formatAddress(page.state)));
      setCopied(true);
      setTimeout(() => setCopied(false), COPIED_MS);
    } catch {
      page.notify("the link could not be copied; it is in the address bar");
    }
  };
  return <Button onPress={copy}>{isCopied ? "Copied" : "Copy link"}</Button>;
}

export function Footer(): VNode {
  const { page, state, layout } = useShared();
  const isUpright = layout === "upright";
  return (
    <footer>
      <details open={state.view === "play"}>
        <summary>How to play this game</summary>
        <ul id="rules">
          {explainRules(state.rules).map((rule) => (
            <li key={rule}>{rule}</li>
          ))}
        </ul>
      </details>
      <details class="house-rules">
        <summary>House rules</summary>
        {RULE_NAMES.filter((name) => name !== "leftovers" || !hasPasses(state.rules)).map((name) => (
          <Select
            key={name}
            label={HOUSE_RULES[name][0]}
            choices={Object.entries(HOUSE_RULES[name][1])}
            value={ruleOf(state.rules, name)}
            onChoice={(value) => page.actWithDraft((state) => changeRule(state, name, value))}
          />
        ))}
      </details>
      <div class="controls">
        <Button onPress={() => page.change({ layout: isUpright ? "across" : "upright" })}>
          {isUpright ? "Lay the board across" : "Stand the board upright"}
        </Button>
        <CopyLink />
      </div>
    </footer>
  );
}
