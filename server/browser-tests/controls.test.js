import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, cellAt, click, club, go, hasMoves, move, openRoom, press, say, sees, startGame } from "./club.js";

const focused = (page) => page.evaluate(() => document.activeElement.textContent);

async function pointAt(page, control) {
  // A control that is redrawn just then has no box.
  let box;
  while (!box) box = await control.boundingBox();
  const { x, y, width, height } = box;
  await page.mouse.move(x + width / 2, y + height / 2);
}

async function clickAgain(page) {
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

test("an offer takes neither the focus nor the place of a button", async () => {
  const [ann, bob] = [await club.enter("Ann"), await club.enter("Bob")];
  await startGame(ann, bob);
  const undo = ann.getByRole("button", { name: "Undo" });
  await undo.focus();
  const place = await undo.boundingBox();
  await press(bob, "Offer a draw");
  await sees(ann, ".offer", "Bob offers a draw");
  assert.deepEqual([await focused(ann), await undo.boundingBox()], ["Undo", place]);
  await ann.keyboard.press("Enter");
  await move(ann, "h0g2");
  await hasMoves(ann, 3);
  await ann.keyboard.press("Enter");
  await sees(bob, ".offer", "Ann asks to take back");
});

test("a click survives a redraw, and a double click does one thing", async () => {
  const [ann, bob, cy] = [await club.enter("Ann"), await club.enter("Bob"), await club.enter("Cy")];
  await openRoom(ann, "gomoku", { side: "second" });
  await pointAt(bob, bob.getByRole("button", { name: "Join" }));
  await bob.mouse.down();
  await openRoom(cy, "nim");
  await sees(bob, ".rooms", "Cy");
  await bob.mouse.up();
  await sees(bob, ".status", "Your move");

  // Wherever the second half of that click lands, it does nothing.
  await bob.mouse.move(...(await cellAt(bob, [0, 0])));
  await clickAgain(bob);
  await pointAt(bob, bob.getByRole("button", { name: "Leave" }));
  await clickAgain(bob);
  await click(bob, [7, 7]);
  await hasMoves(ann, 1);
  await sees(ann, ".moves", "h8");
});

test("a double click on an engine line plays one move, and the move list keeps the focus", async () => {
  const page = await club.enter("Ann");
  await go(page, "analysis");
  const line = page.locator(".engine-lines button").first();
  await pointAt(page, line);
  await page.mouse.down();
  await page.mouse.up();
  await hasMoves(page, 1);
  await line.waitFor();
  await clickAgain(page);
  await pointAt(page, page.getByRole("button", { name: "To the start" }));
  assert.equal(await page.locator(".moves .move").count(), 1);

  await page.locator(".moves .move").focus();
  await page.keyboard.press("Home");
  await page.locator("[aria-current=step]").waitFor({ state: "detached" });
  assert.equal(await focused(page), await page.locator(".moves .move").textContent());
});

test("a small phone shows offers and results, and other pages say whose move it is", async () => {
  const [ann, bob] = [await club.enter("Ann", PHONE), await club.enter("Bob")];
  const assertOnScreen = async (selector) => {
    const { y, height } = await ann.locator(selector).last().boundingBox();
    assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `${selector} is at ${y}`);
  };
  await startGame(ann, bob);
  await move(ann, "h0g2");
  await hasMoves(bob, 3);
  await go(ann, "games");
  await move(bob, "i9h9", true);
  await sees(ann, ".call", "Your move");
  assert.match(await ann.title(), /^Your move/);
  await press(ann, "To the board");

  await say(bob, "A message that is long enough to fill three lines of a small phone");
  const toast = await ann.locator(".toast").boundingBox();
  assert.ok(toast.y + toast.height <= (await ann.locator(".stage svg").boundingBox()).y, "it hides the board");

  await press(bob, "Offer a draw");
  await ann.locator(".offer").waitFor();
  for (const part of [".offer", ".clock"]) await assertOnScreen(part);
  await press(bob, "Resign");
  await press(bob, "Resign", "dialog");
  await press(bob, "Rematch");
  await sees(ann, ".offer", "rematch");
  for (const part of [".offer", ".status.over"]) await assertOnScreen(part);
});
