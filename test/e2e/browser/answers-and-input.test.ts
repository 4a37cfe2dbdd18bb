import { expect, test } from "vitest";
import { replay } from "../../../src/index.js";
import { visitor } from "../../support/page.js";

const it = visitor();
const { open, button, field, choose, textOf, counts, board, inAddress } = it;

const START = "4,4,4,4,4,4,0,4,4,4,4,4,4,0";

async function pasteInto(locator, text) {
  await it.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await locator.selectText();
  await locator.press("ControlOrMeta+v");
}

test("the card tells of the line that the steps play, while the search finds better ones", async () => {
  await open("variant=avalanche&pits=9&seeds=12&goal=max");
  await it.page.locator("#line-next").click();
  await textOf("#max-proof").toMatch(/^Highest score: \d+ seeds/);
  const moves = (await it.page.locator("#line button").allTextContents()).map(Number);
  const { score } = replay({ variant: "avalanche", pits: 9, seeds: 12, moves }).steps.at(-1);
  await textOf("#max-result").toBe(`${score} seeds, ${moves.length} moves`);
  await button("Back to the best line").click();
  await textOf("#max-result").not.toBe(`${score} seeds, ${moves.length} moves`);
});

test("Think longer never shows less than there was", async () => {
  const oneSecond = `addEventListener("message", ({ data }) => { data.time &&= 1; });`;
  it.host.alter = (name, body) => (name.startsWith("worker-") ? `${oneSecond}${body}` : body);
  await open("variant=kalah&pits=8&seeds=8&view=moves");
  const depth = async () => Number(/(\d+) moves deep/.exec(await it.page.locator("#detail").innerText())[1]);
  await textOf("#detail").toMatch(/stopped/);
  const reached = await depth();
  await button("Think longer").click();
  await textOf("#detail").toMatch(/still thinking/);
  for (let look = 0; look < 30; look++) expect(await depth()).toBeGreaterThanOrEqual(reached);
});

test("another game after a finished one starts on its own board", async () => {
  await open("variant=avalanche&level=easy&view=play");
  await it.playToEnd();
  await choose("Game", "Dakon");
  await textOf("#headline").toBe("Your move.");
  await it.startGame("You start");
  await board().toBe("7,7,7,7,7,7,7,0,7,7,7,7,7,7,7,0");
});

test("Starting board and Solve open at the start of the line", async () => {
  await open();
  for (let step = 0; step < 6; step++) await it.page.locator("#line-next").press("Enter");
  for (const name of ["Edit", "Starting board", "Solve"]) await button(name).click();
  await textOf("#line-next").toBe("Play pit 2 (1 of 6)");
});

test("a board typed after the opponent's reply is one's own to solve, and the cards say when it is not", async () => {
  await open("variant=avalanche&moves=1");
  await textOf(".lines").toMatch(/Their (shortest win|best for the game).*Their highest score/s);
  await button("Edit").click();
  await field("Your pit 1").pressSequentially("9");
  await button("Solve").click();
  await button("Solve it as it is").click();
  await textOf(".lines").not.toMatch(/Their/);
  await textOf(".owner.to-move").toBe("You to move");
});

test.each([
  ["variant=avalanche&amp;position=1,2/3/4,5/6&amp;view=edit", undefined],
  ["variant=avalanche&position=1,2/3/4,5/6&view=edit.", undefined],
  ["varient=avalanche&position=1,2/3/4,5/6&view=edit", /"varient" in this link is not understood/],
  ["variant=avalanche&position=1,2/3/4,5/6", /may have been cut short/],
])("the link %s opens its board, with a note if it is in doubt", async (address, note) => {
  await open(address);
  await board().toBe("1,2,3,4,5,6");
  expect(await it.page.locator("#notice").allInnerTexts()).toEqual(note ? [expect.stringMatching(note)] : []);
});

test.each(["position=<img src=x onerror=alert(1)>", "variant=<b>x</b>", "moves=1,9", "%E0%A4%A", "position=4,4,4/0/4"])(
  "a broken address gives a message and a usable board: %s",
  async (address) => {
    await open(address);
    await textOf("#notice").toMatch(/^This link could not be opened: /);
    await textOf("#notice").not.toMatch(/South|North|--/);
    expect(await it.page.locator("#notice *").count()).toBe(0);
    await textOf("#shortest-result").toBe("6 moves, 25 seeds");
  },
);

test("a pit takes a position, a row or the page's own link, and refuses a bad count without losing the board", async () => {
  await open("view=edit");
  const link = `${it.host.url}#variant=kalah&position=1,2/3/4,5/6&view=edit`;
  for (const [name, text, expected] of [
    ["Your pit 1", "<3,1,2,4,5,6,7,8,9>", "4,5,6,1,7,8,9,2"],
    ["Your opponent's pit 1", "3, 0, 7", "4,5,6,1,3,0,7,2"],
    [/paste/i, `Look: ${link}.`, "1,2,3,4,5,6"],
  ]) {
    await pasteInto(field(name), text);
    await board().toBe(expected);
  }
  await field("Your pit 2").pressSequentially("300");
  await textOf("#notice").toMatch(/limit is 255/);
  expect([await counts(), await inAddress("variant")]).toEqual(["1,2,3,4,5,6", "standard"]);
});

test("a second paste replaces the first, and a short row leaves the board alone", async () => {
  await open("view=edit");
  await field(/paste/i).click();
  for (const text of ["1,2,3/0/3,2,1/0", "1,1,1,1,1,1/0/2,2,2,2,2,2/0"]) {
    await it.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await it.page.keyboard.press("ControlOrMeta+v");
    await board().toBe(text.replaceAll("/", ","));
  }
  await pasteInto(field("Your pit 1"), "3 5 2 4");
  await textOf("#notice").toMatch(/^A row has 6 numbers, and this has 4/);
  await board().toBe("1,1,1,1,1,1,0,2,2,2,2,2,2,0");
});

test("where no line wins, the best turn for the game comes first, and the highest score says what it costs", async () => {
  await open("variant=avalanche&position=3,2,5,1,3,1/0/3,2,5,1,3,1/0&view=turn");
  await textOf("#best-result").toBe("You win by 5");
  await textOf("#max-proof").toBe("Costs 8 seeds: your opponent wins by 3");
  await textOf("#line-next").toMatch(/^Play pit 6 \(1 of/);
  await it.page.locator("#line-next").click();
  await it.page.reload();
  await textOf(".card:has(:checked)").toMatch(/^Best for the game\s+You win by 5\s+✓ Proven/);
});

test("a line from a link is not named for what it is not", async () => {
  await open("moves=2,1&line=shortest:0:2,1,5&view=turn");
  await textOf(".card:has(:checked)").toMatch(/^This line\s+3 moves, \d+ seeds\s+Shortest win: 6 moves, 25 seeds/);
  await button("Back to the best line").click();
  await textOf("#line-next").toBe("Play pit 2 (1 of 6)");
});

test("Swap is a button, the computer swaps when that is better, and the rows' labels follow the people", async () => {
  await open("variant=kalah&pits=4&seeds=2&pie=move&moves=1&view=moves");
  await button("Swap").click();
  await textOf(".owner.north").toBe("You to move");
  await button("Review").click();
  await textOf("#mistakes").toMatch(/Move 2: your opponent swapped, giving away 24/);
  await it.page.goto(`${it.host.url}#variant=kalah&pits=4&seeds=2&pie=turn&moves=3,4&level=perfect&view=play`);
  await textOf("#events").toMatch(/^Move 3: the computer swapped sides/);
  await textOf(".owner.north").toBe("You to move");
  await it.playToEnd();
  await textOf("#headline").toMatch(/^Game over: the computer wins/);
});

test.each(["Solve", "Copy link"])("%s takes the text in the box, or refuses it", async (name) => {
  await open("view=edit");
  await field(/paste/i).fill("1,2,x");
  await button(name).click();
  await textOf("#notice").toMatch(/"x"/);
  expect([await counts(), await field(/paste/i).inputValue()]).toEqual([START, "1,2,x"]);
  await field(/paste/i).fill("3,4,5,0,5,4,3,0");
  await button(name).click();
  await board().toBe("3,4,5,0,5,4,3,0");
  expect(await inAddress("position")).toBe("3,4,5/0/5,4,3/0");
});

test("a bad paste does not block the other tabs, which say that it was not used", async () => {
  await open("view=edit");
  await field(/paste/i).fill("1,2,x");
  await button("Moves").click();
  await textOf("#notice").toMatch(/^Some of what you typed in Edit was not used .*"x"/);
  expect(await inAddress("view")).toBe("moves");
  await button("Edit").click();
  expect(await field(/paste/i).inputValue()).toBe("1,2,x");
});

test("under the pie rule a typed board is past the swap, unless one says otherwise", async () => {
  await open("variant=kalah&pie=turn&view=edit");
  await field(/paste/i).fill("2,0,3,1,2,1/19/1,2,0,2,1,2/12");
  await button("Solve").click();
  await textOf("#headline").toMatch(/You win by/);
  await button("Edit").click();
  await choose("The swap", "now");
  expect(await inAddress("pie")).toBe("now");
});

test("the computer moves although the book and the network never arrive", async () => {
  it.host.alter = (name, body) => (/^(book|network-value)/.test(name) ? new Promise(() => {}) : body);
  await open("variant=kalah&position=3,3,3,3,3,3/6/3,3,3,3,3,3/6&to-move=north&level=perfect&view=play");
  await textOf("#headline").toMatch(/Your move/);
});

test.each([
  ["worker", "view=turn", "#shortest-proof", /Proven/],
  ["kernel", "view=turn", "#shortest-proof", /Proven/],
  ["kernel", "variant=kalah&to-move=north&view=play", "#headline", /Your move/],
])("a %s that does not download gives a message that stays, and Try again: %s", async (file, address, part, text) => {
  it.host.alter = (name, body) => (name.startsWith(file) ? undefined : body);
  await open(address);
  await textOf("#failure").toBe("The solver could not be downloaded.");
  await button("Turn the board").click();
  await textOf("#failure").toBe("The solver could not be downloaded.");
  await textOf("main").not.toMatch(/Searching|thinking/i);
  it.host.alter = (_name, body) => body;
  await button("Try again").click();
  await textOf(part).toMatch(text);
  expect(await it.page.locator("#failure").count()).toBe(0);
});

/** Stands in for a browser whose WebAssembly is limited. */
function limitWorker(script) {
  it.host.alter = (name, body) => (name.startsWith("worker-") ? `${script};${body}` : body);
}

test("without WebAssembly the page says so", async () => {
  limitWorker("delete self.WebAssembly");
  await open();
  await textOf("#failure").toBe("The solver needs WebAssembly, which is missing or turned off here.");
});

test("a device that grants little memory still gets its answer", async () => {
  limitWorker(`const { Memory } = WebAssembly;
    WebAssembly.Memory = function (size) { if (size.maximum > 1024) throw new RangeError(); return new Memory(size); }`);
  await open();
  await textOf("#max-result").toBe("44 seeds, 26 moves");
});
