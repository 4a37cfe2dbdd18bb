import { describe, expect, test } from "vitest";
import { replay } from "../../../src/index.js";
import { ownServer, visitor } from "../../support/page.js";

const DESKTOP = { width: 1440, height: 900 };
const MISTAKE = "variant=kalah&moves=3,6,2,3,2,6,1,4,4,5&view=analyse";
const step = (pit, done, all) => `Play pit ${pit} · ${done}\u00a0of\u00a0${all}`;

describe.each([
  ["a phone, from a static host", {}],
  ["a desktop, from mancala-solve web", { viewport: DESKTOP, startHost: ownServer }],
])("Analyse on %s", (_name, settings) => {
  const it = visitor(settings);
  const { open, press, textOf, board, values, primary, inAddress } = it;

  test("a first visit asks which game, and a return visit opens the last one", async () => {
    await open();
    await textOf("h1").toBe("Mancala solver");
    await it.page.getByRole("button", { name: /^Kalah/ }).press("Enter");
    await values().toBe("−14,−10,+8,−2,−8,+4");
    await textOf("#headline").toBe("Play pit 3, then 6. You win by 8.");
    await primary().press("Enter");
    await it.page.goto(`${it.host.url}?utm_source=chat`);
    await board().toBe("4,4,0,5,5,5,1,4,4,4,4,4,4,0");
    expect(await it.page.evaluate(() => crossOriginIsolated)).toBe(settings.startHost === ownServer);
  });

  test("the relay puzzle starts on its shortest win, and the other lines say what they cost", async () => {
    await open("variant=relay");
    await textOf("#shortest").toMatch(/^Shortest win: 25 seeds in 6 moves, costs 40 in the end\s+2 1 5 1 2 6$/);
    await textOf("#max").toBe("Highest score: 44 seeds in 26 moves, costs 2 in the end");
    await textOf("#best").toBe("Best for the game: you win by 48");
    for (const [done, number] of [2, 1, 5, 1, 2, 6].entries()) {
      await textOf("#primary").toBe(step(number, done + 1, 6));
      await primary().press("Enter");
    }
    await textOf("#headline").toBe("You won on the first turn, with 25 seeds.");
    await press("Start again, for the highest score");
    await textOf("#primary").toBe(step(6, 1, 26));
    await it.page.goBack();
    await it.button("Move 1: you, pit 2").press("Enter");
    await textOf("#headline").toBe("Pit 2 still wins.");
  });

  test("every number is from the person's side", async () => {
    await open("variant=kalah&moves=3,6");
    await textOf("#headline").toBe("Your opponent's best is pit 2, then 1. You win by 8.");
    await values().toMatch(/^\+\d+,\+8(,\+\d+){4}$/);
  });

  test("a tap on a mistake explains it, marks its pits, and plays its line out", async () => {
    await open(MISTAKE);
    await it.button("Move 9: you, pit 4, a mistake").press("Enter");
    await textOf("#headline").toBe("Pit 4 costs you 26 seeds.");
    await textOf("#detail").toMatch(/^Pit 4 feeds your opponent 5 seeds/);
    await textOf(".badge.mistake").toBe("+8");
    await textOf(".badge.advised").toBe("+34");
    await press("Play out pit 1");
    await it.page.reload();
    await textOf("#headline").toBe("Game over: you win 41 to 7.");
    await it.page.goBack();
    await textOf("#headline").toBe("Pit 4 costs you 26 seeds.");
    await press("Forward", "Forward");
    expect(await inAddress("moves")).toBe("3,6,2,3,2,6,1,4,4,5");
    await press("Costliest mistake");
    await textOf("#headline").toBe("Pit 4 costs you 26 seeds.");
    expect(await it.page.locator("#graph circle").count()).toBe(3);
  });
});

describe("Analyse", () => {
  const it = visitor();
  const { open, press, pit, textOf, values, primary, inAddress } = it;

  test("following the advice wins by what it promised", async () => {
    await open("variant=capture&position=4,4,4,2,1,4/0/4,4,4,2,1,4/0&view=turn");
    await textOf("#headline").toBe("Play pit 6. You win by 6.");
    while (await it.page.locator(".to-move").count()) {
      await textOf("#panel h2").toMatch(/You win by 6\. ✓ Proven$/);
      await primary().press("Enter");
    }
    await textOf("#headline").toBe("Game over: you win 22 to 16.");
  });

  test("under relay sowing too the advice is the best turn, and a line that is chosen survives a reload", async () => {
    await open("variant=avalanche&position=3,2,5,1,3,1/0/3,2,5,1,3,1/0&view=turn");
    await textOf("#headline").toMatch(/^Play pit 6.* You win by 5\.$/);
    await textOf("#max").toMatch(/costs 8 in the end$/);
    await it.page.locator("#max").press("Enter");
    await it.page.reload();
    await textOf("#lines [aria-pressed=true]").toMatch(/^Highest score/);
    await textOf("#headline").toMatch(/^You can reach \d+ seeds in this turn/);
  });

  test("a line that is not proven is not lost by playing it", async () => {
    await open("variant=avalanche&pits=9&seeds=12&goal=max");
    await textOf("#max").toMatch(/≈ \d+ seeds/);
    const promised = async () => Number(/(\d+) seeds/.exec(await it.page.locator("#max").innerText())[1]);
    const first = await promised();
    for (let moves = 0; moves < 5; moves++) await primary().press("Enter");
    const rest = await it.page.locator("#max").innerText();
    const moves = `${await inAddress("moves")} ${rest.split("\n").at(-1)}`;
    const { score } = replay({ variant: "avalanche", pits: 9, seeds: 12, moves, numbering: "side" }).steps.at(-1);
    expect(rest).toContain(`${score} seeds`);
    expect(score).toBeGreaterThanOrEqual(first);
  });

  test("estimates are marked, and a new board drops the old search", async () => {
    await open("variant=kalah&pits=8&seeds=8");
    await textOf("#proof").toBe("≈ Still thinking…");
    await values().toMatch(/^(≈[+−]?\d+,?){8}$/);
    await textOf("#headline").not.toMatch(/wins?\b/);
    await it.newGame({ "Pits a side": "1" });
    // The old search has 30 seconds, which is longer than this waits.
    await textOf("#proof").toBe("✓ Proven");
  });

  test("Think longer never shows less than there was", async () => {
    const short = `addEventListener("message", ({ data }) => { data.time &&= 0.7; });`;
    it.host.alter = (name, body) => (name.startsWith("worker-") ? `${short}${body}` : body);
    await open("variant=kalah&pits=8&seeds=8");
    const depth = async () => Number(/(\d+) moves deep/.exec(await it.page.locator("#footnote").innerText())[1]);
    await textOf("#proof").toBe("≈ Not proven");
    const reached = await depth();
    await press("Think longer");
    await textOf("#proof").toBe("≈ Still thinking…");
    for (let look = 0; look < 30; look++) expect(await depth()).toBeGreaterThanOrEqual(reached);
  });

  test("the quiz gives nothing away, knows an improvement, takes any best move, and says when it is finished", async () => {
    await open(MISTAKE);
    await textOf("#moves").toMatch(/(\?.*){3}/s);
    await press("Quiz: find a better move");
    await textOf("#headline").toBe("Find a better move.");
    await values().toBe("?");
    await pit("Your pit 5").press("Enter");
    await textOf("#headline").toBe("Pit 5 is 2 seeds better than your move, but another is better still.");
    await pit("Your pit 3").press("Enter");
    await textOf("#headline").toBe("Right: pit 3 is a best move.");
    await press("Play out pit 4", "Close");
    await expect.poll(() => it.page.evaluate(() => history.state.sheet)).toBeUndefined();
    await textOf("#finished").toMatch(/quiz is finished/);
    await press("Finish");
    await textOf("#detail").toMatch(/^You made 1 mistake in 6 moves, and your opponent 2 mistakes/);
    expect([await inAddress("moves"), await inAddress("back")]).toEqual(["3,6,2,3,2,6,1,4,4,5", null]);
  });

  test("the swap is a move, in the quiz too, and the stores' labels follow the people", async () => {
    await open("variant=kalah&pits=4&seeds=3&pie=turn&to-move=north&moves=2,3,1&at=2&view=quiz");
    await press("Swap sides");
    await textOf("#headline").toBe("Right: the swap is a best move.");
    await press("Analyse");
    await textOf("#primary").toBe("Swap sides");
    await primary().press("Enter");
    await textOf(".store.north .label").toBe("You");
  });
});
