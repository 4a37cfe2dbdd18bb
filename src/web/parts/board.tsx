import { Fragment, type VNode } from "preact";
import { type Game, stateOf } from "../../game/game.js";
import { legalPits, PLAYERS, pitCount, placeOf, type State } from "../../game/position.js";
import { capitalised, counted, whose } from "../../text/narration.js";
import type { Action } from "../page.js";
import { useShared } from "./context.js";
import { classes } from "./controls.js";
import { useSowingFrame } from "./sowing.js";

const MAX_DRAWN = { pit: 21, store: 60 };
/** Once the floor of a hollow is covered, seeds pile up. */
const LAYERS = 3;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** With more pits than this, neighbouring badges stand at two heights. */
const MAX_IN_LINE = 8;

/** What stands beside a pit. */
export interface Badge {
  text: string;
  /** The same for a screen reader. */
  spoken: string;
  isMarked?: boolean;
  style?: "estimated" | "change";
}

/** By cell. */
export type Badges = Map<number, Badge>;

interface BoardProps extends State {
  badges?: Badges;
  /** Makes the legal pits playable. */
  moveFor?: (pit: number) => Action;
  /** Gives each cell a field in place of its button. */
  fieldFor?: (cell: number, name: string) => VNode;
}

/** Marks where the last move began, which shows it without any motion. */
export function lastMoveBadges(game: Game): Badges {
  const from = game.moves.at(-1)?.laps[0]?.from;
  const isShown = from !== undefined && stateOf(game).toMove !== null;
  return new Map(isShown ? [[from, { text: "played", spoken: "just played", style: "change" }]] : []);
}

/** Seeds lie on a sunflower's spiral, so that adding one moves none of the others. */
function Heap({ seeds, cell, max }: { seeds: number; cell: number; max: number }): VNode {
  const spots = Array.from({ length: Math.min(seeds, max) }, (_, index) => {
    const radius = 37 * Math.sqrt(((index + 0.45) % (max / LAYERS)) / (max / LAYERS));
    const angle = index * GOLDEN_ANGLE + cell;
    const style = { left: `${50 + radius * Math.cos(angle)}%`, top: `${50 + radius * Math.sin(angle)}%` };
    return <i key={index} class="seed" style={style} />;
  });
  return <span class="heap">{spots}</span>;
}

export function Board({ position, toMove, badges, moveFor, fieldFor }: BoardProps): VNode {
  const { page, state, layout, voice: usual, voiceAfter } = useShared();
  // Edit shows the person as South, even after a swap.
  const voice = fieldFor ? voiceAfter([]) : usual;
  const frame = useSowingFrame(page);
  const pits = pitCount(position);
  const legal = moveFor ? legalPits({ position, toMove }) : [];
  const mover = frame ? page.sowing?.move.player : toMove;

  const drawCell = (count: number, cell: number): VNode => {
    const { owner, pit } = placeOf(position, cell);
    const kind = pit === null ? "store" : "pit";
    const name = capitalised(`${whose(voice, owner)} ${pit === null ? kind : `pit ${pit}`}`);
    const badge = badges?.get(cell);
    const marked = badge?.isMarked && "marked";
    const playable = legal.find((it) => owner === toMove && it === pit);
    const seeds = frame?.position[cell] ?? count;
    const place = pit === null ? {} : { "--k": String(owner === "south" ? pit : pits + 1 - pit) };
    return (
      <Fragment key={cell}>
        <div
          class={classes(
            "cell",
            kind,
            owner,
            marked,
            playable !== undefined && "playable",
            frame?.lit === cell && "lit",
          )}
          style={place}
        >
          <Heap seeds={seeds} cell={cell} max={MAX_DRAWN[kind]} />
          <span class="count" aria-hidden>
            {seeds}
          </span>
          {fieldFor?.(cell, name) ?? (
            <button
              type="button"
              aria-label={[name, counted(count, "seed"), badge?.spoken].filter(Boolean).join(", ")}
              aria-disabled={playable === undefined}
              tabIndex={playable === undefined ? -1 : 0}
              onClick={() => page.tap(playable === undefined ? undefined : moveFor?.(playable))}
            />
          )}
        </div>
        {pit !== null && (
          <div
            class={classes("tag", owner, pits > MAX_IN_LINE && pit % 2 === 0 && "staggered")}
            style={place}
            aria-hidden
          >
            <span>{pit}</span>
            <span class={classes("badge", badge?.style, marked)}>{badge?.text}</span>
          </div>
        )}
      </Fragment>
    );
  };

  return (
    <section id="board" aria-label="Board">
      <div
        class={classes(
          "board",
          layout,
          state.isMirrored && "mirrored",
          fieldFor && "editing",
          pits > MAX_IN_LINE && "long",
          frame && "sowing",
        )}
        style={{ "--n": String(pits) }}
      >
        <div class="slab" />
        {PLAYERS.map((player) => (
          <div key={player} class={classes("owner", player, mover === player && "to-move")}>
            <span>
              {capitalised(voice.names[player].replace(/^(your|the) /, ""))}
              {mover === player && " to move"}
            </span>
          </div>
        ))}
        {position.map(drawCell)}
      </div>
    </section>
  );
}
