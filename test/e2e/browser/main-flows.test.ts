import { describe, expect, test } from "vitest";
import { ownServer, visitor } from "../../support/page.js";

const DESKTOP = { width: 1280, height: 800 };

describe.each([
  ["a phone, from a static host", {}, "upright"],
  ["a desktop, from mancala-solve web", { viewport: DESKTOP, startHost: ownServer }, "across"],
])("the page on %s", (_name, settings, usualLayout) => {
  const it = visitor(settings);
  const { open, button, pit, field, choose, textOf, board } = it;

  test("finds both lines and steps through one, with the next pit marked", async () => {
    await open();
    await textOf("#shortest-result").toBe("6 moves, 25 seeds");
    await textOf("#max-result").toBe("44 seeds, 26 moves");
    expect((await it.page.locator("#line button").allTextContents()).join()).toBe("2,1,5,1,2,6");
    expect(await pit("Your pit 2").getAttribute("aria-label")).toBe("Your pit 2, 4 seeds, play this next");
    await pit("Your pit 2").click();
    await textOf("#moves").toMatch(/^\s*1\. You\s+2\s*$/);
    await button("Undo").click();
    await board().toBe("4,4,4,4,4,4,0,4,4,4,4,4,4,0");
    for (let step = 0; step < 6; step++) await it.page.locator("#line-next").press("Enter");
    expect(await pit("Your store").getAttribute("aria-label")).toBe("Your store, 25 seeds");
    await it.page.getByRole("radio", { name: /Highest score/ }).check();
    await textOf("#line-next").toBe("Play pit 6 (1 of 26)");
  });

  test("copies in a board by tapping and typing, and picks the game by name", async () => {
    await open();
    await button("Type in your board").click();
    await choose("Game", "Kalah or Capture (GamePigeon)");
    await field("Your pit 1").click();
    await it.page.keyboard.type("0 3,0\n2, 0, 3 / 14 / 0 1 3 0 1 7 38\n");
    await it.page.keyboard.press("Enter");
    await button("Solve it as it is").click();
    await board().toBe("0,3,0,2,0,3,14,0,1,3,0,1,7,38");
    await textOf("#headline").toBe("Best: pit 2. Your opponent wins by 22.");
    await it.page.reload();
    await textOf("#values").toMatch(
      /Pit 2: your opponent wins by 22 \(proven, best\)\nPit 4: .* 28 \(proven\)\nPit 6: .* 30/,
    );
    expect(await it.page.getByLabel("Game", { exact: true }).inputValue()).toBe("standard");
  });

  test("has Kalah's opening from the book", async () => {
    await open("variant=kalah&view=moves");
    await textOf("#detail").toMatch(/^✓ Proven/);
    expect((await it.page.locator(".tag.south .badge").allTextContents()).join()).toBe("-14,-10,★+8,-2,-8,+4");
  });

  test("changes size and layout", async () => {
    await open();
    await choose("Game", "Dakon");
    await board().toBe("7,7,7,7,7,7,7,0,7,7,7,7,7,7,7,0");
    await it.resize("Pits a side", "15");
    await it.resize("Seeds a pit", "1");
    await textOf("#max-proof").toBe("Costs 6 seeds: a tie");
    for (const layout of [usualLayout, usualLayout === "upright" ? "across" : "upright"]) {
      const names = ["Your pit 1", "Your pit 2", "Your store", "Your opponent's pit 15"];
      const [first, second, store, facing] = await Promise.all(names.map((name) => pit(name).boundingBox()));
      const [along, beside, side] = layout === "upright" ? ["y", "x", 1] : ["x", "y", -1];
      expect(first[along] < second[along] && second[along] < store[along]).toBe(true);
      expect([facing[along], Math.sign(facing[beside] - first[beside])]).toEqual([first[along], side]);
      await button("Turn the board").click();
    }
  });

  test("tells estimates from proofs, and drops the old search when the board changes", async () => {
    await open("variant=kalah&pits=8&seeds=8&view=moves");
    await textOf("#detail").toMatch(/≈ Estimate, \d+ moves deep; still thinking/);
    const shallow = await it.page.locator("#detail").innerText();
    await textOf("#detail").not.toBe(shallow);
    expect(await it.page.locator(".badge.estimated").count()).toBe(8);
    expect(await it.page.locator("#values").innerText()).not.toMatch(/wins?\b/);
    await it.resize("Pits a side", "1");
    // The old search has 30 seconds, which is longer than this waits.
    await textOf("#detail").toMatch(/^✓ Proven/);
  });

  test("moves for both sides by keyboard, undoes, redoes, hides hints and survives a reload", async () => {
    await open("variant=kalah&seeds=2&view=moves");
    await textOf("#headline").toBe("Best: pit 5. You win by 6.");
    await pit("Your pit 1").focus();
    await it.page.keyboard.press("Tab");
    await it.page.keyboard.press("Enter");
    await pit("Your opponent's pit 1").press("Space");
    await board().toBe("2,0,3,3,2,2,0,0,3,3,2,2,2,0");
    await button("Undo").click();
    await it.page.getByLabel("Hints").uncheck();
    await it.page.reload();
    await textOf("#headline").toBe("Your opponent's move.");
    await textOf("#evaluation").toMatch(/wins? by \d+$/);
    expect(await it.page.locator("#values li").count()).toBe(0);
    await button("Redo").click();
    await board().toBe("2,0,3,3,2,2,0,0,3,3,2,2,2,0");
  });

  test("plays the computer to the end, and reviews the game", async () => {
    await open("variant=kalah&pits=4&seeds=2&view=play");
    await choose("Level", "Cunning");
    await it.startGame("Computer starts");
    await it.playToEnd();
    await textOf("#headline").toMatch(/^Game over: the computer wins/);
    await button("Review game").click();
    await textOf("#detail").toMatch(/^✓ Proven/);
    expect(await it.page.getByRole("img", { name: /Graph of your lead/ }).isVisible()).toBe(true);
    expect(await it.page.locator("#mistakes").innerText()).not.toContain("opponent played");
  });

  test("takes a link whose # has become ?", async () => {
    await open("variant=kalah&pits=2&seeds=3&view=moves", { mark: "?" });
    await board().toBe("3,3,0,3,3,0");
    expect(it.page.url()).not.toContain("?");
    if (!settings.startHost) return;
    await it.page.goto(`${it.host.url}%23variant=kalah&pits=2&seeds=1&view=moves`);
    await board().toBe("1,1,0,1,1,0");
  });

  test("has threads just where the host allows them", async () => {
    await open();
    expect(await it.page.evaluate(() => crossOriginIsolated)).toBe(settings.startHost === ownServer);
    await choose("Game", "Dakon");
    await textOf("#max-proof").toBe("✓ Proven");
  });
});
