import type { GameState } from "../game/game.js";
import { type Player, pitCount, rowOf, type State, storeOf } from "../game/position.js";
import { capitalised, describeResult, describeRules, type Voice } from "../text/narration.js";
import { bold, dim } from "./output.js";

const STORE_WIDTH = 5;

/**
 * The board as it lies on a table, with South near. Seeds travel counter-clockwise, so North's pits count from the
 * right and North's store is on the left. Fifteen pits fit 80 columns.
 */
export function drawBoard({ position, toMove }: State, voice: Voice): string {
  const pits = pitCount(position);
  const pitWidth = pits <= 12 ? 4 : 3;
  const cell = (value: number): string => `${value}`.padStart(3).padEnd(pitWidth);
  const store = (player: Player): string => bold(`${storeOf(position, player)}`.padStart(3).padEnd(STORE_WIDTH));
  const rule = (joint: string): string => Array<string>(pits).fill("─".repeat(pitWidth)).join(joint);
  const [gap, edge] = [" ".repeat(STORE_WIDTH), "─".repeat(STORE_WIDTH)];
  const seeds = (row: number[]): string => `│${gap}│${row.map(cell).join("│")}│${gap}│`;
  const numbers = Array.from({ length: pits }, (_, index) => cell(index + voice.firstPit));
  const labels = (row: string[]): string => dim(`${"pit".padStart(STORE_WIDTH)}  ${row.join(" ")}`.trimEnd());
  const name = (player: Player): string => {
    const side = player === "south" ? "store on the right" : "store on the left";
    return `  ${gap}${bold(capitalised(voice.names[player]))}${toMove === player ? ", to move" : ""} ${dim(`(${side})`)}`;
  };
  return [
    name("north"),
    labels([...numbers].reverse()),
    `┌${edge}┬${rule("┬")}┬${edge}┐`,
    seeds(rowOf(position, "north").reverse()),
    `│${store("north")}├${rule("┼")}┤${store("south")}│`,
    seeds(rowOf(position, "south")),
    `└${edge}┴${rule("┴")}┴${edge}┘`,
    labels(numbers),
    name("south"),
  ].join("\n");
}

/** How every answer opens: the rules, and the board that was read. */
export function drawState(state: GameState<Player | null>, voice: Voice): string {
  const over = state.toMove === null ? `\n\nThe game is over: ${describeResult(state.position, voice)}.` : "";
  const pie = state.pie && `, ${state.pie === "now" ? "with a swap open" : `with a swap after this ${state.pie}`}`;
  return `Rules: ${describeRules(state.rules)}${pie ?? ""}\n\n${drawBoard(state, voice)}${over}`;
}
