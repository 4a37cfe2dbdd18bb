import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Variant } from "../../game/rules.js";
import { changeGame } from "../actions/setup.js";
import { GAMES, namedGame } from "../game-names.js";
import { useShared } from "./context.js";
import { Button, type Choice, Select, Sheet } from "./controls.js";
import { RecentList } from "./recent-list.js";
import { HouseRules, NewGame } from "./sheets.js";

const SHEETS = { "My own rules": HouseRules, "New game": NewGame, "Recent games": RecentList };
const CHOICES = [...Object.entries(GAMES), ["own", "My own rules"]] as Choice<Variant | "own">[];

export function GamePicker(): VNode {
  const { page, state } = useShared();
  const [sheet, open] = useState<keyof typeof SHEETS>();
  const close = (): void => open(undefined);
  const Content = sheet && SHEETS[sheet];
  return (
    <div class="game">
      <Select
        label="Game"
        isBare
        choices={CHOICES}
        value={namedGame(state.game.start)}
        otherwise="House rules"
        onChoice={(name) =>
          page.takeDraft() && (name === "own" ? open("My own rules") : page.act((state) => changeGame(state, name)))
        }
      />
      <Button onPress={() => open("New game")}>New game</Button>
      <Button onPress={() => open("Recent games")}>
        Recent<span class="if-roomy"> games</span>
      </Button>
      {Content && (
        <Sheet title={sheet} onClose={close}>
          <Content onDone={close} />
        </Sheet>
      )}
    </div>
  );
}
