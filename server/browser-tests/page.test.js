import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { cellAt, click, club, hasMoves, move, playEngine, press, say, sees, squaresOf, submit } from "./club.js";

const MARKUP = "<img src=x>";

test("two people meet, play, talk, undo, reload and resign", async () => {
  const ann = await club.enter("Ann");
  const bob = await club.visit();
  await bob.getByLabel("Your name").fill("ann");
  await press(bob, "Enter");
  await sees(bob, ".problem", "in use");
  await bob.getByLabel("Your name").fill(MARKUP);
  await press(bob, "Enter");

  await press(ann, "Message", ".people");
  await say(ann, "a game?");
  await press(bob, /^Ann/, ".tabs");
  await sees(bob, ".log", "a game?");
  await press(ann, "Invite");
  await submit(ann, { side: "first" });
  await press(bob, "Decline");
  await sees(ann, ".toast", "declined");
  await press(ann, "Invite");
  await press(bob, "Accept");
  await sees(ann, ".status", "Your move");
  await sees(ann, ".seat", MARKUP);

  await move(ann, "h2e2");
  await sees(bob, ".status", "Your move");
  const [from, to] = await Promise.all(squaresOf("h9g7", true).map((cell) => cellAt(bob, cell)));
  await bob.mouse.move(...from);
  await bob.mouse.down();
  await bob.mouse.move(...to, { steps: 4 });
  assert.equal(await bob.locator(".target").count(), 2);
  await bob.mouse.up();
  await sees(ann, ".moves", "H8+7");

  await say(bob, `${MARKUP} oops`);
  await sees(ann, ".log", `${MARKUP} oops`);
  assert.equal(await ann.locator("main img").count(), 0);
  await press(bob, "Undo");
  await press(ann, "Accept");
  await hasMoves(bob, 1);

  await bob.reload();
  await sees(bob, ".status", "Your move");
  await sees(bob, ".log", "oops");
  await move(bob, "h7e7", true);
  await hasMoves(ann, 2);
  await move(ann, "e2e6");
  await sees(bob, ".status", "Check!");
  await move(bob, "a9a8", true);
  await sees(bob, ".toast", "in check");

  await club.restart(() => sees(ann, ".notice", "No connection"));
  for (const page of [ann, bob]) await page.getByText("No connection").waitFor({ state: "detached" });
  await move(bob, "f9e8", true);
  await hasMoves(ann, 4);

  await press(bob, "Resign");
  await press(bob, "Resign", "dialog");
  await sees(ann, ".status", "Red wins: resignation");

  await ann.getByRole("link", { name: "Games" }).click();
  const [download] = await Promise.all([ann.waitForEvent("download"), ann.getByRole("link", { name: "PGN" }).click()]);
  assert.match(await readFile(await download.path(), "utf8"), /炮二平五[^]*1-0/);
  const [gbk] = await Promise.all([ann.waitForEvent("download"), ann.getByRole("link", { name: "GBK" }).click()]);
  assert.match(new TextDecoder("gbk").decode(await readFile(await gbk.path())), /炮二平五/);
  await ann.getByRole("link", { name: "Replay" }).click();
  await hasMoves(ann, 4);
  await ann.keyboard.press("ArrowRight");
  await sees(ann, "[aria-current=step]", "C2=5");
});

test("each game is played against the engine", async () => {
  const page = await club.enter("Ann");
  await playEngine(page, "xiangqi", { level: "2" });
  await move(page, "h2e2");
  await hasMoves(page, 2);
  await press(page, "Hint");
  await page.locator(".arrow").waitFor();
  await press(page, "Undo");
  await hasMoves(page, 0);

  await playEngine(page, "gomoku", { size: "21", level: "5" });
  for (const [turn, cell] of [
    [0, 0],
    [20, 0],
    [0, 20],
    [20, 20],
    [0, 10],
    [20, 10],
    [10, 0],
    [10, 20],
    [5, 0],
    [15, 0],
  ].entries()) {
    await click(page, cell);
    await hasMoves(page, 2 * turn + 2);
    if (await page.locator(".status.over").count()) break;
  }
  await sees(page, ".status", "White wins: five in a row");
  assert.ok((await page.locator(".winning").count()) >= 5);

  await playEngine(page, "tictactoe", { level: "8" });
  await page.locator(".stage svg").focus();
  await page.keyboard.press("Enter");
  await hasMoves(page, 2);
  await sees(page, ".moves", "b2");

  await playEngine(page, "nim", { heaps: "3, 5", rule: "any", level: "8" });
  await click(page, [0, 0]);
  await sees(page, ".status", "Second player wins");
  await press(page, "Undo");
  await hasMoves(page, 0);
  await click(page, [0, 0]);
  await press(page, "Rematch");
  await sees(page, ".moves", "Heap 2 −2");
});

test("a phone plays by touch, in Chinese", async () => {
  const page = await club.enter("小明", {
    locale: "zh-CN",
    viewport: { width: 360, height: 720 },
    hasTouch: true,
    isMobile: true,
  });
  const tap = async (cell) => page.touchscreen.tap(...(await cellAt(page, cell)));
  const assertFits = async () => assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await assertFits();
  await playEngine(page, "xiangqi", { level: "1" });
  for (const cell of squaresOf("h2e2")) await tap(cell);
  await sees(page, ".moves", "炮二平五");
  await press(page, "English");
  await sees(page, ".moves", "C2=5");
  await press(page, "中文");
  await assertFits();

  await playEngine(page, "gomoku", { level: "1" });
  await tap([3, 3]);
  await tap([7, 7]);
  await tap([7, 7]);
  await hasMoves(page, 2);
  assert.equal(await page.locator(".move").first().textContent(), "h8");
  await press(page, "English");
  await sees(page, ".status", "Your move");
});

test("the analysis board opens a record and a FEN", async () => {
  const page = await club.enter("Ann");
  await page.getByRole("link", { name: "Analysis" }).click();
  const buffer = Buffer.from(
    `[Red "${MARKUP}"]\n[Black "B"]\n1. 炮二平五 {${MARKUP}} 马8进7 (1... 炮8平5) 2. 马二进三 *`,
  );
  await page.locator("[type=file]").setInputFiles({ name: "game.pgn", mimeType: "text/plain", buffer });
  await press(page, /^C2=5/, ".moves");
  await sees(page, ".quote", MARKUP);
  assert.equal(await page.locator("main img").count(), 0);
  await page.locator(".graph polyline").first().waitFor({ state: "attached" });
  await press(page, "C8=5", ".notes");
  await sees(page, "[aria-current=step]", "C8=5");
  await move(page, "b0c2");
  await sees(page, ".variation", "2. H8+7");

  await press(page, "Paste");
  await page.locator("dialog textarea").fill("4k4/R8/9/9/9/9/9/9/9/1R1K5 w - - 0 1");
  await press(page, "Open", "dialog");
  await press(page, "Discard", "dialog");
  await sees(page, ".engine-lines", "+M1");
  await page.locator(".arrow").waitFor();
});

test("sounds and music are made in the page, and obey their switches", async () => {
  const page = await club.enter("Ann");
  await page.evaluate(() => {
    window.tones = 0;
    OscillatorNode.prototype.start = function (when) {
      window.tones++;
      AudioScheduledSourceNode.prototype.start.call(this, when);
    };
  });
  const tones = () => page.evaluate(() => window.tones);
  await press(page, "Sounds");
  await playEngine(page, "tictactoe", { side: "second" });
  await hasMoves(page, 1);
  assert.equal(await tones(), 0);
  await press(page, "Sounds");
  await press(page, "Resign");
  await press(page, "Resign", "dialog");
  await sees(page, ".status", "resignation");
  const afterSound = await tones();
  await press(page, "Music");
  assert.ok(afterSound > 0 && (await tones()) > afterSound);
});
