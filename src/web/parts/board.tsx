import { Fragment, type VNode } from "preact";
import { legalPits, pitCount, placeOf, type State } from "../../game/position.js";
import { capitalised, counted, whose } from "../../text/narration.js";
import { useShared } from "./context.js";
import { Button, classes } from "./controls.js";
import { useSowingFrame } from "./sowing.js";

const MAX_DRAWN = { pit: 21, store: 60 };
/** Once the floor of a hollow is covered, seeds pile up. */
const LAYERS = 3;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** A ring on a pit, and a badge beside it. */
export interface Mark {
  text?: string;
  /** The same for a screen reader. */
  spoken: string;
  kind?: "advised" | "mistake" | "concerned";
}

/** By cell. */
export type Marks = Map<number, Mark>;

export interface BoardProps extends State {
  marks?: Marks;
  /** Makes the legal pits playable. */
  onMove?(pit: number): void;
  /** Gives each cell a field in place of its button. */
  fieldFor?(cell: number, name: string): VNode;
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

export function Board({ position, toMove, marks, onMove, fieldFor }: BoardProps): VNode {
  const { page, state, layout, voice: usual, voiceAt } = useShared();
  // Edit shows the person as South, even after a swap.
  const voice = fieldFor ? voiceAt(0) : usual;
  const frame = useSowingFrame(page);
  const pits = pitCount(position);
  const legal = onMove ? legalPits({ position, toMove }) : [];
  const mover = frame ? page.transient.sowing?.move.player : toMove;

  const drawCell = (count: number, cell: number): VNode => {
    const { owner, pit } = placeOf(position, cell);
    const kind = pit === null ? "store" : "pit";
    const name = capitalised(`${whose(voice, owner)} ${pit === null ? kind : `pit ${pit}`}`);
    const mark = marks?.get(cell);
    const onPress = owner === toMove && legal.includes(pit ?? 0) && ((): void => onMove?.(pit ?? 0));
    const label = [name, counted(count, "seed"), mark?.spoken].filter(Boolean).join(", ");
    const seeds = frame?.position[cell] ?? count;
    const place = pit === null ? {} : { "--k": String(owner === "south" ? pit : pits + 1 - pit) };
    const isToMove = pit === null && mover === owner;
    return (
      <Fragment key={cell}>
        <div
          class={classes("cell", kind, owner, mark?.kind, onPress && "playable", frame?.lit === cell && "lit")}
          style={place}
        >
          <Heap seeds={seeds} cell={cell} max={MAX_DRAWN[kind]} />
          <span class="count" aria-hidden>
            {seeds}
          </span>
          {fieldFor?.(cell, name) ?? <Button aria-label={label} tabIndex={onPress ? 0 : -1} onPress={onPress} />}
          <span class={classes("label", isToMove && "to-move")} aria-hidden={!isToMove}>
            {pit ?? capitalised(voice.names[owner].replace("your ", ""))}
            {isToMove && " to move"}
          </span>
        </div>
        {mark?.text && pit !== null && (
          <span class={classes("badge", owner, mark.kind)} style={place} aria-hidden>
            {mark.text}
          </span>
        )}
      </Fragment>
    );
  };

  return (
    <section id="board" aria-label="Board">
      <div
        class={classes("board", layout, state.isMirrored && "mirrored", fieldFor && "editing", frame && "sowing")}
        style={{ "--n": String(pits) }}
      >
        <div class="slab" />
        {position.map(drawCell)}
      </div>
    </section>
  );
}
