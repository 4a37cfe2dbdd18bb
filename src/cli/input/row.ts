import { InputError } from "../../game/errors.js";
import type { GameOptions } from "../../game/game.js";

export interface Line {
  inputLine: number;
  text: string;
}

/** What a file says of one position. */
export interface Entry extends Pick<GameOptions, "position" | "toMove" | "rules" | "pie" | "moves"> {
  /** Its other columns, by name. */
  fields?: Record<string, unknown>;
}

/** One position of a file, or why it cannot be read. */
export interface Row extends Entry {
  inputLine: number;
  /** Its place in a JSON array, from 1. */
  inputItem?: number;
  error?: InputError;
}

/** What the command line says that bears on reading a file. */
export interface FileHints {
  columns?: string;
  pits?: number;
  usualPits: number;
  /** Whether --to-move is there for rows that name no side. */
  hasToMove: boolean;
  onNote: (note: string) => void;
}

/** A fault in one position stays with its row. One in the flags or the header ends the file. */
export function rowAt(inputLine: number, read: () => Entry): Row {
  try {
    return { inputLine, ...read() };
  } catch (error) {
    if (!(error instanceof InputError) || error.code === "option") throw error;
    return { inputLine, error };
  }
}

export function badRow(inputLine: number, message: string): Row {
  return { inputLine, error: new InputError("position", message) };
}
