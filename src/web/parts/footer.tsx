import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { explainRules } from "../../text/rules-in-words.js";
import { formatAddress } from "../address.js";
import { linkTo } from "../address-bar.js";
import { useShared } from "./context.js";
import { Button } from "./controls.js";

const COPIED_MS = 2000;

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
          {explainRules(state.rules, state.pie).map((rule) => (
            <li key={rule}>{state.isMirrored ? rule.replace("counter-clockwise", "clockwise") : rule}</li>
          ))}
        </ul>
      </details>
      <div class="controls">
        <Button onPress={() => page.change({ layout: isUpright ? "across" : "upright" })}>
          {isUpright ? "Lay the board across" : "Stand the board upright"}
        </Button>
        <Button onPress={() => page.change({ isMirrored: !state.isMirrored })}>
          Sow {state.isMirrored ? "counter-clockwise" : "clockwise"}
        </Button>
        <CopyLink />
      </div>
    </footer>
  );
}
