// Boards that are typed or pasted, and links.

import { expect, test } from "vitest";
import { visitor } from "../../support/page.js";

const it = visitor();
const { open, press, button, field, textOf, counts, board, inAddress } = it;

const EDIT = "variant=kalah&view=edit";
const START = "4,4,4,4,4,4,0,4,4,4,4,4,4,0";

async function pasteInto(locator, text) {
  await it.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await locator.selectText();
  await locator.press("ControlOrMeta+v");
}

test("a board is typed straight through, survives a reload, and says if its total is not the game's", async () => {
  await open("variant=kalah&moves=1&view=edit");
  await field("Your pit 1").click();
  await it.page.keyboard.type("0 3,0\n2, 0, 3 / 14 / 0 1 3 0 1 7 38\n");
  await it.page.reload();
  await textOf("#proof").toBe("72 of 48 seeds");
  await press("Done, with 72 seeds");
  await board().toBe("0,3,0,2,0,3,14,0,1,3,0,1,7,38");
  await textOf("#headline").toBe("Your best is pit 2, but your opponent wins by 22.");
});

test.each([
  [360, 640],
  [1440, 900],
])("at %i × %i a number pad and Next can fill the board, and nothing covers a pit", async (width, height) => {
  await open("pits=2&view=edit", { viewport: { width, height } });
  await field("Your pit 1").click();
  for (const count of [1, 2, 3, 14, 5, 6]) {
    await it.page.keyboard.type(String(count));
    const covered = await it.page.locator(".cell input").evaluateAll((inputs) =>
      inputs.filter((input) => {
        const { x, y, width, height } = input.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) !== input;
      }),
    );
    expect(covered).toEqual([]);
    await button("Next").click();
  }
  expect(await counts()).toBe("1,2,3,14,5,6");
});

test("a pit takes a position or a row, and the box takes the page's own link", async () => {
  await open("view=edit");
  for (const [name, text, expected] of [
    ["Your pit 1", "<3,1,2,4,5,6,7,8,9>", "4,5,6,1,7,8,9,2"],
    ["Your opponent's pit 1", "3, 0, 7", "4,5,6,1,3,0,7,2"],
    [/paste/i, "1,2,3/0/3,2,1/0", "1,2,3,0,3,2,1,0"],
    [/paste/i, `Look: ${it.host.url}#variant=kalah&position=1,2/3/4,5/6&view=edit.`, "1,2,3,4,5,6"],
  ]) {
    await pasteInto(field(name), text);
    await board().toBe(expected);
  }
});

test.each([
  [/paste/i, "https://example.com/watch?v=1#t=5", /^That link has no mancala game in it/],
  [/paste/i, "https://example.com/4/4", /^That link has no mancala game in it/],
  [/paste/i, "#variant=kalah&moves=1,9,9", /^Move \d cannot be played: .*your opponent/],
  ["Your pit 1", "3 5 2 4", /^A row has 6 numbers, and this has 4/],
])("in %s, %s is refused and changes nothing", async (name, text, notice) => {
  await open(EDIT);
  await pasteInto(field(name), text);
  await textOf("#notice").toMatch(notice);
  expect([await counts(), await inAddress("variant")]).toEqual([START, "standard"]);
});

test("Done waits for a count that is too large, and takes or refuses the text in the box", async () => {
  await open(EDIT);
  await field("Your pit 2").fill("300");
  await it.primary().press("Enter");
  await textOf("#notice").toMatch(/limit is 255/);
  expect(await field("Your pit 2").getAttribute("aria-invalid")).toBe("true");
  await field(/paste/i).fill("1,2,x");
  await it.primary().press("Enter");
  await textOf("#notice").toMatch(/"x"/);
  await field(/paste/i).fill("3,4,5,0,5,4,3,0");
  await it.primary().press("Enter");
  expect([await inAddress("position"), await inAddress("view")]).toEqual(["3,4,5/0/5,4,3/0", "analyse"]);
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

test("a link whose # has become ? opens", async () => {
  await open("variant=kalah&pits=2&seeds=3&view=analyse", { mark: "?" });
  await board().toBe("3,3,0,3,3,0");
  expect(it.page.url()).not.toContain("?");
});

test.each(["position=<img src=x onerror=alert(1)>", "variant=<b>x</b>", "moves=1,9", "%E0%A4%A", "position=4,4,4/0/4"])(
  "a broken address gives a message and a usable page: %s",
  async (address) => {
    await open(address);
    await textOf("#notice").toMatch(/^This link could not be opened: /);
    await textOf("#notice").not.toMatch(/South|North|--/);
    expect(await it.page.locator("#notice *").count()).toBe(0);
    await it.page.getByRole("button", { name: /^Kalah/ }).click();
    await board().toBe(START);
  },
);
