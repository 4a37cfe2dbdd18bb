import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { explainRules } from "../../text/rules-in-words.js";
import { formatAddress } from "../address.js";
import { linkTo } from "../address-bar.js";
import { useShared } from "../parts/context.js";
import { Button } from "../parts/controls.js";

export function Menu(): VNode {
  const { page, state, layout } = useShared();
  const [copying, setCopying] = useState("Copy a link to this board");
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(linkTo(formatAddress(state)));
      setCopying("The link is copied");
    } catch {
      // There is no clipboard without HTTPS.
      setCopying("Copy the link from the address bar");
    }
  };
  return (
    <>
      <Button onPress={() => page.openSheet("new game")}>New game</Button>
      <Button onPress={() => page.openSheet("recent games")}>Recent games</Button>
      <Button onPress={() => page.openSheet("how to play")}>How to play</Button>
      <Button onPress={copy}>{copying}</Button>
      <Button onPress={() => page.change({ layout: layout === "upright" ? "across" : "upright" })}>
        Turn the board
      </Button>
      <Button onPress={() => page.change({ isMirrored: !state.isMirrored })}>
        Sow {state.isMirrored ? "counter-clockwise" : "clockwise"}
      </Button>
    </>
  );
}

export function HowToPlay(): VNode {
  const { state } = useShared();
  const { rules, pie } = state.game.start;
  return (
    <ul id="rules">
      {explainRules(rules, pie).map((rule) => (
        <li key={rule}>{state.isMirrored ? rule.replace("counter-clockwise", "clockwise") : rule}</li>
      ))}
    </ul>
  );
}
