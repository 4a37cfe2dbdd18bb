import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { DESCRIPTORS, type Descriptor } from "../../game/descriptors.js";
import { leftoversOf, RULE_NAMES, type RuleName, ruleOf } from "../../game/rules.js";
import { explainRules } from "../../text/rules-in-words.js";
import { changeRule } from "../actions/setup.js";
import { formatAddress } from "../address.js";
import { linkTo } from "../address-bar.js";
import { useShared } from "./context.js";
import { Button, Select } from "./controls.js";

const COPIED_MS = 2000;

const HOUSE_RULES: Record<RuleName, string> = {
  sowing: "Sowing",
  capture: "A last seed in your own empty pit",
  leftovers: "Seeds left at the end",
  emptyRow: "When a side is empty",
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
        {RULE_NAMES.filter((name) => name !== "leftovers" || leftoversOf(state.rules)).map((name) => (
          <Select
            key={name}
            label={HOUSE_RULES[name]}
            choices={Object.entries<Descriptor>(DESCRIPTORS[name]).map(([value, { label }]) => [value, label])}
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
