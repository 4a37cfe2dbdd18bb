// The games that are kept in the browser. Each has a key of its own, so that two tabs never write over each other's.
// docs/internals/formats.md has the format.

import { uniformSeeds } from "../game/position.js";
import { rulesKey } from "../game/rules.js";
import { DEFAULT_LEVEL, LEVELS } from "../opponent/levels.js";
import { checksumOf, firstVisit, readAddress } from "./address.js";
import { type GameRecord, gameOf, isBlank, isOver, type Start } from "./record.js";

const VERSION = 2;
const GAME = "mancala-solve-game-v2 ";
const OWN_RULES = "mancala-solve-rules-v2";
const FORMAT_1 = "mancala-solve-games-v1";
/** This many finished games are kept, and as many others. */
const MAX_GAMES = 300;

export type StoredGame = GameRecord & { time: number };
export type OwnRules = Pick<Start, "rules" | "pieRule">;

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** A game of format 1 as a record. */
function migrated({ start, moves, view, level, time }: Record<string, string>): StoredGame {
  const address = `${start}&moves=${moves}`;
  const opponent = view === "play" || level !== DEFAULT_LEVEL ? LEVELS.find((it) => it === level) : undefined;
  const { game } = readAddress(address) ?? firstVisit();
  // Format 1 kept the swap open on every typed board, whatever the person meant.
  if (game.moves.length === 0 && !uniformSeeds(game.start.position)) game.start.pie = undefined;
  return { ...game, id: `v1-${time}-${checksumOf(address)}`, opponent, time: Number(time) };
}

export class GameStore {
  /** `storage` is `localStorage`, or a plain object where that is turned off. */
  constructor(private readonly storage: Record<string, string | undefined>) {}

  get ownRules(): OwnRules | undefined {
    const stored = this.read<OwnRules>(OWN_RULES);
    return stored && { rules: stored.rules, pieRule: stored.pieRule };
  }

  keepOwnRules(rules: OwnRules): void {
    this.write(OWN_RULES, rules);
  }

  find(id: string | undefined): StoredGame | undefined {
    const stored = this.read<Omit<StoredGame, "id">>(GAME + id);
    // Playing its lines out shows whether it is damaged.
    const isWhole = stored && attempt(() => [stored.moves, ...stored.branches].every((line) => gameOf(stored, line)));
    if (!isWhole || id === undefined)
      return id?.startsWith("v1-") ? this.format1().find((game) => game.id === id) : undefined;
    const { start, moves, branches, opponent, time } = stored;
    return { id, start, moves, branches, opponent, time };
  }

  /** The latest comes first. */
  list(): StoredGame[] {
    const ids = Object.keys(this.storage).flatMap((key) => (key.startsWith(GAME) ? [key.slice(GAME.length)] : []));
    const older = this.format1().filter(({ id }) => !ids.includes(id));
    return [...ids.flatMap((id) => this.find(id) ?? []), ...older].sort((a, b) => b.time - a.time);
  }

  /** The latest game with the same start and moves. A link that is opened again is that game. Untouched boards are all different games. */
  findAlike(record: GameRecord): StoredGame | undefined {
    const keyOf = ({ start, moves }: GameRecord): string =>
      String([rulesKey(start.rules), start.position, start.toMove, start.pie, start.pieRule, "/", moves]);
    const isAlike = (game: GameRecord): boolean => keyOf(game) === keyOf(record);
    return isBlank(record) ? undefined : this.list().find(isAlike);
  }

  /** Returns false if it could not be saved. */
  save(record: GameRecord, time = Date.now()): boolean {
    if (isBlank(record)) return true;
    const { id, ...fields } = record;
    if (!(GAME + id in this.storage)) this.makeRoom();
    return this.write(GAME + id, { ...fields, time });
  }

  remove(id: string): void {
    delete this.storage[GAME + id];
    const games = this.listOfFormat1();
    const kept = games.filter((game) => attempt(() => migrated(game).id) !== id);
    if (kept.length < games.length) this.storage[FORMAT_1] = JSON.stringify({ version: 1, games: kept });
  }

  /** Deletes the oldest games past the limit. Finished games have a limit of their own; of the rest, boards with no moves go first. */
  private makeRoom(): void {
    if (Object.keys(this.storage).length < 2 * MAX_GAMES) return;
    const games = this.list().sort((a, b) => Number(a.moves.length === 0) - Number(b.moves.length === 0));
    const hasEnded = (game: GameRecord): boolean =>
      [game.moves, ...game.branches].some((moves) => isOver({ ...game, moves }));
    for (const kind of [games.filter(hasEnded), games.filter((game) => !hasEnded(game))]) {
      for (const { id } of kind.slice(MAX_GAMES)) delete this.storage[GAME + id];
    }
  }

  /** A game of format 1 stays in that list until it is deleted. Once it changes, it is saved as a record too. */
  private format1(): StoredGame[] {
    return this.listOfFormat1().flatMap((game) => attempt(() => migrated(game)) ?? []);
  }

  private listOfFormat1(): Record<string, string>[] {
    const { games } = this.read<{ games?: Record<string, string>[] }>(FORMAT_1, 1) ?? {};
    return Array.isArray(games) ? games : [];
  }

  private read<T>(key: string, version = VERSION): T | undefined {
    const value = attempt(() => JSON.parse(this.storage[key] ?? ""));
    return value?.version === version ? value : undefined;
  }

  /** A value of another version is left as it is. */
  private write(key: string, value: object): boolean {
    if (key in this.storage && !this.read(key)) return false;
    return (
      attempt(() => Object.assign(this.storage, { [key]: JSON.stringify({ version: VERSION, ...value }) })) !==
      undefined
    );
  }
}
