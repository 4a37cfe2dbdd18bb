// The first visit: what this is, and which game.

import type { VNode } from "preact";
import type { Variant } from "../../game/rules.js";
import { newGame, usualSetup } from "../actions/setup.js";
import { GAMES } from "../game-names.js";
import { useShared } from "../parts/context.js";
import { Button, Link } from "../parts/controls.js";
import { Notices } from "../parts/words.js";

const OFFERED: Variant[] = ["standard", "avalanche", "relay", "sungka", "dakon", "mangala"];

export function Welcome(): VNode {
  const { page } = useShared();
  return (
    <main class="welcome">
      <h1>Mancala solver</h1>
      <p class="quiet">The best move on any board, worked out on this device. Which game do you play?</p>
      <Notices />
      {OFFERED.map((variant) => (
        <Button key={variant} onPress={() => page.act((state) => newGame(state, usualSetup(variant)))}>
          <b>{GAMES[variant].name}</b> <span class="quiet">{GAMES[variant].about}</span>
        </Button>
      ))}
      <Button onPress={() => page.openSheet("own rules")}>
        <b>My own rules</b> <span class="quiet">Answer a few questions about your table</span>
      </Button>
      <Link onPress={() => page.change({ view: "edit" })}>Paste a board or a link</Link>
    </main>
  );
}
