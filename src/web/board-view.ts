import { PLAYERS, type Player, type Position, pitCount, placeOf, type State } from "../game/position.js";
import { capitalised, counted, type Voice, whose } from "../text/narration.js";
import { make, onPress, setEnabled, setText } from "./dom.js";
import type { SowingFrame } from "./sowing-frames.js";
import type { Layout } from "./state.js";

const MOST_DRAWN = { pit: 21, store: 60 };
/** Once the floor of a hollow is covered, seeds pile up. */
const LAYERS = 3;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** A sowing takes about this long in all, within these limits for each seed. */
const SOWING_MS = { whole: 2000, least: 16, most: 150 };

/** What stands beside a pit. */
export interface Badge {
  text: string;
  /** The same for a screen reader. */
  spoken: string;
  isMarked?: boolean;
  style?: "estimated" | "change";
}

export interface Picture extends State {
  badges?: ReadonlyMap<number, Badge>;
  /** Whether a tap on this cell does anything. */
  canTap?: (cell: number) => boolean;
  isEditable?: boolean;
}

interface Cell {
  hollow: HTMLElement;
  heap: HTMLElement;
  count: HTMLElement;
  badge: HTMLElement;
  button: HTMLButtonElement;
  input: HTMLInputElement;
}

/** Seeds lie on a sunflower's spiral, so that adding one moves none of the others. */
function makeSeed(index: number, cell: number, most: number): HTMLElement {
  const seed = make("i", "seed");
  const radius = 37 * Math.sqrt(((index + 0.45) % (most / LAYERS)) / (most / LAYERS));
  const angle = index * GOLDEN_ANGLE + cell;
  seed.style.left = `${50 + radius * Math.cos(angle)}%`;
  seed.style.top = `${50 + radius * Math.sin(angle)}%`;
  return seed;
}

/** Draws a board and reports taps and typing. It knows no rules. */
export class BoardView {
  onTap: (cell: number) => void = () => {};
  /** Called when a sowing has been shown to its end. */
  onSettled: () => void = () => {};

  private readonly grid = make("div");
  private readonly owners: Record<Player, HTMLElement> = { south: make("div"), north: make("div") };
  private cells: Cell[] = [];
  private sowing: { timer: number; target: string } | undefined;

  constructor(container: HTMLElement) {
    container.append(this.grid);
  }

  get isSowing(): boolean {
    return this.sowing !== undefined;
  }

  /** In the order of the position's numbers. */
  get inputs(): HTMLInputElement[] {
    return this.cells.map(({ input }) => input);
  }

  show({ position, toMove, badges, canTap, isEditable }: Picture, layout: Layout, voice: Voice): void {
    if (this.sowing?.target !== String(position)) this.stopSowing();
    if (this.cells.length !== position.length) this.build(position);
    this.grid.className = `board ${layout}${isEditable ? " editing" : ""}${this.sowing ? " sowing" : ""}`;
    for (const player of PLAYERS) {
      const name = capitalised(voice.names[player].replace(/^(your|the) /, ""));
      this.owners[player].className = `owner ${player}${toMove === player ? " to-move" : ""}`;
      setText(this.owners[player], toMove === player ? `${name} to move` : name);
    }
    for (const [index, { hollow, badge, button, input }] of this.cells.entries()) {
      const { owner, pit } = placeOf(position, index);
      const name = capitalised(`${whose(voice, owner)} ${pit === null ? "store" : `pit ${pit}`}`);
      const mark = badges?.get(index);
      const isPlayable = canTap?.(index) ?? false;
      hollow.classList.toggle("marked", mark?.isMarked === true);
      hollow.classList.toggle("playable", isPlayable);
      badge.className = `badge ${mark?.style ?? ""}${mark?.isMarked ? " marked" : ""}`;
      setText(badge, mark?.text ?? "");
      button.hidden = isEditable === true;
      button.ariaLabel = [name, counted(position[index] ?? 0, "seed"), mark?.spoken].filter(Boolean).join(", ");
      setEnabled(button, isPlayable);
      input.hidden = !isEditable;
      input.ariaLabel = name;
      if (input !== document.activeElement) {
        input.value = String(position[index]);
        input.ariaInvalid = null;
      }
    }
    if (!this.sowing) this.showSeeds({ position });
  }

  /** Plays the frames of a move that ends at `target`, unless the person has asked for less motion. */
  sow(frames: readonly SowingFrame[], target: Position): void {
    this.stopSowing();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const delay = Math.max(SOWING_MS.least, Math.min(SOWING_MS.most, SOWING_MS.whole / frames.length));
    const stride = Math.ceil((frames.length * delay) / (2 * SOWING_MS.whole));
    let next = 0;
    const advance = (): void => {
      const frame = frames[next];
      next += stride;
      if (frame) {
        this.showSeeds(frame);
      } else {
        this.stopSowing();
        this.onSettled();
      }
    };
    this.sowing = { timer: window.setInterval(advance, delay), target: String(target) };
    advance();
  }

  private stopSowing(): void {
    clearInterval(this.sowing?.timer);
    this.sowing = undefined;
  }

  private showSeeds({ position, lit }: SowingFrame): void {
    for (const [index, { hollow, heap, count }] of this.cells.entries()) {
      const seeds = position[index] ?? 0;
      const most = placeOf(position, index).pit === null ? MOST_DRAWN.store : MOST_DRAWN.pit;
      hollow.classList.toggle("lit", index === lit);
      setText(count, String(seeds));
      while (heap.childElementCount > seeds) heap.lastElementChild?.remove();
      while (heap.childElementCount < Math.min(seeds, most)) heap.append(makeSeed(heap.childElementCount, index, most));
    }
  }

  private build(position: Position): void {
    const pits = pitCount(position);
    this.grid.style.setProperty("--n", String(pits));
    this.grid.replaceChildren(make("div", "slab"), this.owners.south, this.owners.north);
    this.cells = position.map((_, index) => {
      const { owner, pit } = placeOf(position, index);
      const parts = {
        heap: make("span", "heap"),
        count: make("span", "count"),
        button: make("button"),
        input: make("input"),
      };
      const hollow = make("div", `cell ${pit === null ? "store" : "pit"} ${owner}`, ...Object.values(parts));
      const badge = make("span");
      const tag = make("div", `tag ${owner}`, make("span", "", String(pit)), badge);
      // The button's label says all of this.
      for (const element of [tag, parts.count]) element.ariaHidden = "true";
      Object.assign(parts.input, { inputMode: "numeric", enterKeyHint: "next", autocomplete: "off" });
      onPress(parts.button, () => this.onTap(index));
      this.grid.append(hollow);
      if (pit !== null) {
        for (const { style } of [hollow, tag])
          style.setProperty("--k", String(owner === "south" ? pit : pits + 1 - pit));
        this.grid.append(tag);
      }
      return { ...parts, hollow, badge };
    });
  }
}
