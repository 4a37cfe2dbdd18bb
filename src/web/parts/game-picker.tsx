import type { VNode } from "preact";
import { MAX_PITS, MAX_SEEDS, pitCount, uniformSeeds } from "../../game/position.js";
import { overridesOf, type Variant } from "../../game/rules.js";
import { counted } from "../../text/narration.js";
import { changeGame, deal } from "../actions/setup.js";
import { variantNameOf } from "../state.js";
import { useShared } from "./context.js";
import { type Choice, Select } from "./controls.js";

const MOST_SEEDS = Math.floor(MAX_SEEDS / (2 * MAX_PITS));

/** By the names that people know, the telling word first, as a phone cuts them short. Two are the same game. */
const GAMES: Record<Variant | "capture", string> = {
  capture: "Capture (GamePigeon)",
  avalanche: "Avalanche (GamePigeon)",
  standard: "Kalah",
  "empty-capture": "Kalah, empty capture",
  sungka: "Sungka or Congkak",
  dakon: "Dakon",
  mangala: "Mangala",
  relay: "Relay puzzle",
};

function numbered(most: number, noun: string): Choice<number>[] {
  return Array.from({ length: most }, (_, index) => [index + 1, counted(index + 1, noun)]);
}

export function GamePicker(): VNode {
  const { page, state } = useShared();
  return (
    <div class="game">
      <Select
        label="Game"
        isBare
        choices={Object.entries(GAMES) as [keyof typeof GAMES, string][]}
        value={overridesOf(state.rules).length > 0 ? undefined : variantNameOf(state)}
        otherwise={`House rules: ${GAMES[state.isCapture ? "capture" : state.rules.variant]}`}
        onChoice={(name) => page.actWithDraft((state) => changeGame(state, name))}
      />
      <Select
        label="Pits a side"
        isBare
        choices={numbered(MAX_PITS, "pit")}
        value={pitCount(state.position)}
        onChoice={(pits) => page.act((state) => deal(state, { pits }))}
      />
      <Select
        label="Seeds a pit"
        isBare
        choices={numbered(MOST_SEEDS, "seed")}
        value={uniformSeeds(state.position)}
        otherwise="Custom"
        onChoice={(seeds) => page.act((state) => deal(state, { seeds }))}
      />
    </div>
  );
}
