// The parts around the views: the choice of game and size, the tabs, and the footer.

import { MAX_PITS, MAX_SEEDS, pitCount, startPosition, uniformSeeds } from "../game/position.js";
import { makeRules, overridesOf, type Rules, VARIANTS, type Variant } from "../game/rules.js";
import { counted, describeRules } from "../text/narration.js";
import { explainRules } from "../text/rules-in-words.js";
import { byId, make, onChoice, onPress, setChildren, setOptions, setText } from "./dom.js";
import type { Page } from "./page.js";
import { formatAddress, type View, variantNameOf } from "./state.js";

const MOST_SEEDS = Math.floor(MAX_SEEDS / (2 * MAX_PITS));
const COPIED_MS = 2000;

/** By the names that people know, the telling word first, as a phone cuts them short. Two are the same game. */
const GAMES: [name: string, label: string][] = [
  ["capture", "Capture (GamePigeon)"],
  ["avalanche", "Avalanche (GamePigeon)"],
  ["standard", "Kalah"],
  ["empty-capture", "Kalah, empty capture"],
  ["dakon", "Dakon"],
  ["relay", "Relay puzzle"],
];

function numbered(most: number, noun: string): [string, string][] {
  return Array.from({ length: most }, (_, index) => [String(index + 1), counted(index + 1, noun)]);
}

export function startingBoard({ state }: Page, pits = pitCount(state.position)): readonly number[] {
  const seeds = uniformSeeds(state.position) ?? VARIANTS[state.rules.variant].seeds;
  return startPosition(pits, Math.min(seeds, Math.floor(MAX_SEEDS / (2 * pits))));
}

/** A turn of single sowing is too short to be a puzzle, so there the question is the best move. */
export function solvingView({ sowing }: Rules): View {
  return sowing === "relay" ? "turn" : "moves";
}

/** An untouched board takes the new game's usual size. Any other is kept as it stands. */
function changeGame(page: Page, name: string): void {
  const rules = makeRules([{ variant: name as Variant }], "relay");
  const { position, toMove } = page.shown;
  const [before, after] = [VARIANTS[page.state.rules.variant], VARIANTS[rules.variant]];
  const isUntouched = String(position) === String(startPosition(before.pits, before.seeds));
  const view = page.state.view === "turn" ? solvingView(rules) : page.state.view;
  const change = { rules, isCapture: name === "capture", view };
  page.setBoard(isUntouched ? startPosition(after.pits, after.seeds) : position, toMove, change);
}

async function share(page: Page): Promise<void> {
  page.update({});
  try {
    await navigator.clipboard.writeText(new URL(`#${formatAddress(page.state)}`, location.href).href);
    setText("share", "Copied");
    setTimeout(() => setText("share", "Copy link"), COPIED_MS);
  } catch {
    page.notify("the link could not be copied; it is in the address bar");
  }
}

/** Wires up the shell, and returns the function that draws it. */
export function setUpShell(page: Page): () => void {
  const tabs = [...document.querySelectorAll<HTMLElement>("[data-opens]")];
  for (const tab of tabs) onPress(tab, () => page.update({ view: tab.dataset.opens as View }));
  onChoice("variant", (name) => name !== "" && changeGame(page, name));
  onChoice("pits", (pits) => page.setBoard(startingBoard(page, Number(pits)), "south"));
  onChoice("seeds", (seeds) => page.setBoard(startPosition(pitCount(page.state.position), Number(seeds)), "south"));
  onPress(byId("turn-board"), () => page.update({ layout: page.layout === "upright" ? "across" : "upright" }));
  onPress(byId("share"), () => void share(page));

  return () => {
    const { rules, position, view } = page.state;
    for (const tab of tabs) tab.ariaCurrent = String(tab.dataset.opens === view);
    for (const part of document.querySelectorAll<HTMLElement>("[data-view]")) {
      part.hidden = !part.dataset.view?.split(" ").includes(view);
    }
    const isChanged = overridesOf(rules).length > 0;
    setOptions(
      "variant",
      isChanged ? [...GAMES, ["", "Own rules"]] : GAMES,
      isChanged ? "" : variantNameOf(page.state),
    );
    setOptions("pits", numbered(MAX_PITS, "pit"), String(pitCount(position)));
    const seeds = uniformSeeds(position) ?? Number.POSITIVE_INFINITY;
    const usual = numbered(MOST_SEEDS, "seed");
    setOptions(
      "seeds",
      seeds <= MOST_SEEDS ? usual : [["", "Custom"], ...usual],
      seeds <= MOST_SEEDS ? String(seeds) : "",
    );
    setText("turn-board", page.layout === "upright" ? "Lay the board across" : "Stand the board upright");
    setText("rules-name", describeRules(rules));
    setChildren(byId("rules"), rules, () => explainRules(rules).map((rule) => make("li", "", rule)));
  };
}
