// Checks each statement of a mistake's explanation by replaying the review's lines, and strikes it from the text.

import { expect } from "vitest";
import { keepsTurn, playLine, playMove } from "../../src/game/move.js";
import { facingCell, legalPits, opponentOf, pitCell, placeOf, seedsInRow, sum } from "../../src/game/position.js";

const SIDE = "(South|North)";
const PITS = "(pits? [\\d,]*\\d|\\d+ moves)";
const TURN = `pit (\\d+)(?: \\(then ${PITS}\\))?`;
const WHEN = "(at once|next turn|in \\d+ turns)";
const SEEDS = "(\\d+) seeds?";
const TAKE = `(?:${SIDE}'s pit (\\d+) for )?${SEEDS}`;
const GAIN = "(?:earns (?:an|\\d+) extra moves?|sows \\d+ seeds into the store|captures \\d+ seeds?)";
const GAINS = `(${GAIN}(?:(?:, | and )${GAIN})*)`;

const captured = (moves) => sum(moves.map((move) => move.captured));
const sown = (moves) => sum(moves.map((move) => move.banked));
const extra = (moves) => moves.filter(keepsTurn).length;

function lineOf(state, pits) {
  const moves = playLine(state.rules, state, pits);
  const turns = [];
  for (const [index, move] of moves.entries()) {
    if (index === 0 || !keepsTurn(moves[index - 1])) turns.push([]);
    turns.at(-1).push(move);
  }
  const by = (player) => moves.filter((move) => move.player === player);
  const board = turns[0].at(-1).position;
  const laterTurnsOf = (player) => turns.slice(1).filter(([move]) => move.player === player);
  return { moves, turns, turn: turns[0], board, by, laterTurnsOf, end: moves.at(-1) };
}

/** The words of `move.explanation` that no check accounts for. `seen` gets each kind of statement that it has. */
export function uncheckedWords(state, move, seen = new Set()) {
  const { rules, toMove: mover } = state;
  const opponent = opponentOf(mover);
  const pitsOf = (moves) => moves.map(({ pit }) => pit);
  const better = lineOf(state, move.mainLines ? pitsOf(move.mainLines.better) : move.better);
  const played = lineOf(state, pitsOf(move.mainLines?.played ?? [move, ...move.refutation]));
  const reply = played.turns[1] ?? [];

  const sideIn = (name) => name.toLowerCase();
  const lineAfter = (pit) => [better, played].find(({ moves }) => moves[0].pit === +pit);
  const cellOf = (side, pit) => pitCell(state.position, sideIn(side), +pit);
  const turnsIn = (when) => (when === "at once" ? 0 : when === "next turn" ? 1 : +/\d+/.exec(when)[0]);
  const are = (moves, words) =>
    expect(words.match(/\d+/g).map(Number)).toEqual(words.endsWith("moves") ? [moves.length] : pitsOf(moves));
  const isTurn = (line, pit, rest) => {
    expect(line.turn[0].pit).toBe(+pit);
    rest ? are(line.turn.slice(1), rest) : expect(line.turn).toHaveLength(1);
  };
  /** Whatever the text leaves out of a turn's gains has to be nothing, or a seed in the store a move. */
  const hasGains = ({ turn }, words = "") => {
    const count = (pattern) => +(pattern.exec(words)?.[1].replace("an", "1") ?? 0);
    expect([count(/earns (\w+)/), count(/captures (\d+)/)]).toEqual([extra(turn), captured(turn)]);
    expect(count(/sows (\d+)/)).toBe(sown(turn) > turn.length ? sown(turn) : 0);
  };
  const takes = (last, side, pit, seeds) => {
    expect(last.captured).toBe(+seeds);
    if (!side) return;
    const to = last.laps.at(-1).to;
    expect([to, last.position.length - 2 - to]).toContain(cellOf(side, pit));
    expect([sideIn(side), last.position[cellOf(side, pit)]]).toEqual([opponentOf(last.player), 0]);
  };
  const turnAt = (side, when) =>
    when ? (sideIn(side) === mover ? better : played).laterTurnsOf(sideIn(side))[turnsIn(when) - 1] : reply;
  const endsIn = (line, when) => expect(line.laterTurnsOf(line.end.player)).toHaveLength(turnsIn(when));
  const lineOfClause = (pit) => (pit ? lineAfter(pit) : played);
  const bestIn = (from, measure) =>
    Math.max(
      0,
      ...legalPits(from)
        .map((pit) => playMove(rules, from, pit))
        .map((it) => measure([it]) + (keepsTurn(it) ? bestIn(it, measure) : 0)),
    );
  const isStoppedByBetter = (measure) => {
    const after = better.turn.at(-1);
    expect(after.toMove === opponent ? bestIn(after, measure) : 0).toBeLessThan(measure(reply));
  };
  /** What a turn adds to the other row, but for what its last move sows into the pit that it captures. */
  const fedBy = ({ turn }) => {
    const plain = playLine({ ...rules, capture: "none", leftovers: "none" }, state, pitsOf(turn));
    const [before, after] = [plain.at(-2) ?? state, plain.at(-1)].map(({ position }) => position);
    const { laps, captured } = turn.at(-1);
    const { to } = laps.at(-1);
    const cell = placeOf(after, to).owner === opponent ? to : facingCell(after, to);
    const takenBack = captured > 0 && after[cell] > 0 ? after[cell] - before[cell] : 0;
    return Math.max(0, seedsInRow(after, opponent) - seedsInRow(state.position, opponent) - takenBack);
  };
  const leads = (source) => {
    if (move.breakdown) expect(move.breakdown[source]).toBe(Math.max(...Object.values(move.breakdown)));
  };
  const hasMore = (line, other, side, measure) =>
    expect(measure(line.by(side))).toBeGreaterThan(measure(other.by(side)));
  const kept = ({ end }, side) => end.swept?.[side] ?? 0;
  const lead = (words) => {
    const [, side, margin = 0] = /^(\w+) (?:wins|leads) by (?:about )?(\d+)$/.exec(words) ?? [];
    return 0 + (side && sideIn(side) === mover ? +margin : 0 - margin);
  };
  const whole = (value) => Math.sign(value) * Math.round(Math.abs(value)) + 0;

  const checks = {
    // The result.
    "(with best play|by an estimate), (.*?) after pit (\\d+), (?:but|and) (.*?) after pit (\\d+)": (
      basis,
      best,
      bestPit,
      other,
      pit,
    ) => {
      const inFull = other.replace(/^by (only )?/, `${best.split(" ")[0]} wins by `);
      expect([/best play/i.test(basis), lead(best), lead(inFull), +bestPit, +pit]).toEqual([
        move.proven,
        whole(move.value + move.loss),
        whole(move.value),
        move.best,
        move.pit,
      ]);
    },
    "by an estimate, pit \\d+ is better than pit \\d+ by less than a seed": () => expect(move.loss).toBeLessThan(1),

    "((?:sown seeds|captures|leftovers| and )+) go the other way, so the final lead changes by (\\d+)": (
      words,
      loss,
    ) => {
      const parts = { "sown seeds": "sown", captures: "captured", leftovers: "leftovers" };
      const regained = -sum(
        words
          .toLowerCase()
          .split(" and ")
          .map((name) => move.breakdown[parts[name]]),
      );
      expect([+loss, regained > move.loss]).toEqual([move.loss, true]);
    },

    // The two moves, and what each gains at once.
    [`${TURN}(?:, which (also )?${GAINS},)? (is|looks) better(?:: it ${GAINS}?)?`]: (
      pit,
      rest,
      also,
      matched,
      verb,
      gains,
    ) => {
      isTurn(better, pit, rest);
      hasGains(better, matched ?? gains);
      if (also) hasGains(played, matched);
      expect(verb).toBe(move.proven ? "is" : "looks");
    },
    [`^${TURN} (?:${GAINS}(?:, but it)?)?`]: (pit, rest, gains) => {
      isTurn(played, pit, rest);
      hasGains(played, gains);
    },

    // The better move's merits.
    [`empties ${SIDE}'s pit (\\d+) before ${SIDE} can capture it ${WHEN}`]: (side, pit, taker, when) => {
      const last = turnAt(taker, when).at(-1);
      takes(last, side, pit, last.captured || -1);
      expect([state.position[cellOf(side, pit)] > 0, better.board[cellOf(side, pit)]]).toEqual([true, 0]);
      expect(turnsIn(when)).toBeLessThanOrEqual(3);
    },
    [`leaves ${SIDE}'s pit (\\d+) with (no|\\d+) seeds?, too (few|many) for \\1 to get (a capture|an extra move)`]: (
      side,
      pit,
      seeds,
      way,
      kind,
    ) => {
      const [left, needed] = [better, played].map(({ board }) => board[cellOf(side, pit)]);
      expect([sideIn(side), left, Math.sign(left - needed)]).toEqual([opponent, +seeds || 0, way === "few" ? -1 : 1]);
      const measure = kind === "an extra move" ? extra : captured;
      expect(measure(reply)).toBeGreaterThan(measure(better.turns[1]?.filter((it) => it.player === opponent) ?? []));
    },
    [`threatens to play pit (\\d+) next, and capture ${TAKE}`]: (pit, ...take) =>
      takes(playMove(rules, { position: better.board, toMove: mover }, +pit), ...take),
    [`(saves|sets up) (a capture|an extra move) for next turn, by playing ${PITS} then`]: (verb, kind, words) => {
      const [next] = better.laterTurnsOf(mover);
      expect(verb === "saves").toBe(next[0].pit === move.pit);
      const named = kind === "a capture" ? next : next.filter(keepsTurn);
      are(named, words);
      const tried = playLine(rules, { position: better.board, toMove: mover }, pitsOf(named));
      expect(kind === "a capture" ? captured(tried) : extra(tried)).toBeGreaterThan(0);
    },
    "leaves pit (\\d+) empty, so that a single seed there later earns an extra move": (pit) => {
      const next = better
        .laterTurnsOf(mover)
        .flat()
        .find((it) => it.pit === +pit);
      expect([better.board[cellOf(mover, pit)], next.laps[0].seeds, keepsTurn(next)]).toEqual([0, 1, true]);
    },
    [`(sows|unloads) (?:only )?(no|\\d+) seeds? into ${SIDE}'s row`]: (verb, seeds, side) => {
      expect(+seeds || 0).toBe(fedBy(better));
      expect([sideIn(side), verb]).toEqual([opponent, rules.leftovers === "finisher" ? "unloads" : "sows"]);
    },
    [`keeps more seeds in ${SIDE}'s own row, (\\d+) against (\\d+)`]: (side, seeds, fewer) =>
      expect([better, played].map(({ board }) => seedsInRow(board, sideIn(side)))).toEqual([+seeds, +fewer]),
    "holds back pit (\\d+), whose seeds are further from the store and so last for more moves": (pit) =>
      expect([+pit, move.best > +pit, better.board[cellOf(mover, pit)] > 0]).toEqual([move.pit, true, true]),

    // What happens in each line.
    [`(?:${WHEN} )?${SIDE} plays ${PITS}(?: in a row)?, sowing ${SEEDS} into the store`]: (when, side, pits, seeds) => {
      are(turnAt(side, when), pits);
      expect(sown(turnAt(side, when))).toBe(+seeds);
    },
    [`from here to the end, ${SIDE} (sows|captures) ${SEEDS}(?: into the store)? to ${SIDE}'s (\\d+) after pit (\\d+), but (\\d+) to (\\d+) after pit (\\d+)`]:
      (side, verb, own, other, theirs, best, ownInstead, theirsInstead, pit) => {
        const totals = [best, pit].flatMap((it) =>
          [side, other].map((name) => (verb === "sows" ? sown : captured)(lineAfter(it).by(sideIn(name)))),
        );
        expect(totals).toEqual([own, theirs, ownInstead, theirsInstead].map(Number));
        expect(own - theirs).toBeGreaterThan(ownInstead - theirsInstead);
      },
    [`(?:${WHEN} )?${SIDE} plays ${PITS} and captures ${TAKE}`]: (when, side, pits, ...take) => {
      are(turnAt(side, when), pits);
      takes(turnAt(side, when).at(-1), ...take);
    },
    [`(?:after pit (\\d+), )?${SIDE} runs out(?: of seeds first,)? ${WHEN}, (?:and|but by then) ${SIDE}(?: keeps the|'s row has only) ${SEEDS}(?: left)?`]:
      (pit, out, when, keeper, seeds) => {
        const line = lineOfClause(pit);
        endsIn(line, when);
        expect([kept(line, sideIn(out)), kept(line, sideIn(keeper)), rules.leftovers]).toEqual([0, +seeds, "owner"]);
      },
    [`(?:after pit (\\d+), )?${SIDE}'s row is empty first, ${WHEN}, so \\2 takes the ${SEEDS} left`]: (
      pit,
      side,
      when,
      seeds,
    ) => {
      endsIn(lineOfClause(pit), when);
      expect([kept(lineOfClause(pit), sideIn(side)), rules.leftovers]).toEqual([+seeds, "finisher"]);
    },
    "(?:after pit (\\d+), )?no seeds are left over at the end": (pit) =>
      expect(sum([mover, opponent].map((side) => kept(lineOfClause(pit), side)))).toBe(0),
    "after pit (\\d+),": (pit) => expect(+pit).toBe(move.best),

    // The verdict, which is on the largest part of the loss.
    [`leaves ${SIDE}'s pit (\\d+) open`]: (side, pit) => {
      leads("captured");
      takes(reply.at(-1), side, pit, captured(reply) || -1);
      expect(played.board[cellOf(side, pit)]).toBeGreaterThan(0);
      isStoppedByBetter(captured);
    },
    "allows a capture": () => [leads("captured"), isStoppedByBetter(captured)],
    "allows a later capture|loses more seeds to captures": () => [
      leads("captured"),
      hasMore(played, better, opponent, captured),
    ],
    "misses a (bigger )?capture": (bigger) => {
      leads("captured");
      expect([captured(better.turn) > captured(played.turn), captured(played.turn) > 0]).toEqual([
        true,
        Boolean(bigger),
      ]);
    },
    "misses a later capture|leads to fewer captures": () => [
      leads("captured"),
      hasMore(better, played, mover, captured),
    ],
    "misses (?:an extra move|a (?:longer )?run of extra moves)( later on)?": (later) => {
      leads("sown");
      if (later) hasMore(better, played, mover, sown);
      else expect(better.turn.length).toBeGreaterThan(played.turn.length);
    },
    "gets fewer seeds into the store": () => [leads("sown"), hasMore(better, played, mover, sown)],
    [`allows (?:an extra move|a run of extra moves)|lets ${SIDE} sow more into the store`]: () => [
      leads("sown"),
      hasMore(played, better, opponent, sown),
    ],
    [`feeds ${SIDE} (more|\\d+) seeds? to keep playing with`]: (side, seeds) => {
      leads("leftovers");
      expect([sideIn(side), fedBy(played) > fedBy(better)]).toEqual([opponent, true]);
      if (seeds !== "more") expect(+seeds).toBe(fedBy(played));
    },
    [`leaves ${SIDE} (fewer|more) seeds at the end`]: (side, way) => {
      leads("leftovers");
      expect(Math.sign(kept(played, sideIn(side)) - kept(better, sideIn(side)))).toBe(way === "more" ? 1 : -1);
    },
    "loses the (?:seeds left at the end|race to empty a row)": () => {
      leads("leftovers");
      expect([kept(played, opponent) > 0, kept(better, opponent)]).toEqual([true, 0]);
    },
  };
  const strike = (rest, [pattern, check]) =>
    rest.replace(new RegExp(pattern, "gi"), (_all, ...groups) => {
      seen.add(pattern);
      check(...groups.slice(0, -2));
      return "";
    });
  const rest = Object.entries(checks).reduce(strike, move.explanation);
  return { words: rest.replace(/\band\b|[\s.,:]/g, ""), unseen: Object.keys(checks).filter((it) => !seen.has(it)) };
}
