import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { click, club, enterBoard, go, hasMoves, listed, move, openFile, press, sees, submit } from "./club.js";

const TWO_GAMES = `[Red "A"]\n[Black "B"]\n1. h2e2 h9g7 2. h0g2 1-0\n\n[Red "C"]\n[Black "D"]\n1. c3c4 0-1`;

const atMove = (page, text) => sees(page, ".moves [aria-current]", text);

test("work survives a reload, a language, another game and another board, and is saved and reopened", async () => {
  const page = await enterBoard("Ann");
  await openFile(page, TWO_GAMES);
  await press(page, "C2=5", ".moves");
  await atMove(page, "C2=5");
  await move(page, "h7e7");
  await hasMoves(page, 4);
  await page.locator(".comment").fill("顺炮 <b>");
  await press(page, "Interesting move");
  const work = "1C2=5H8+71… C8=5!?顺炮 <b>2H2+3";
  await listed(page, work);

  await page.reload();
  await atMove(page, "C8=5");
  assert.equal(await page.locator(".comment").inputValue(), "顺炮 <b>");
  await press(page, "中文");
  await atMove(page, "炮８平５!?");
  await press(page, "English");
  await press(page, "Next game");
  await sees(page, ".source", "C – D");
  await page.reload();
  await press(page, "Previous game");
  await listed(page, work);

  await press(page, "New board");
  await press(page, "Open", "dialog");
  await press(page, "Cancel", "dialog[aria-label*='not saved']");
  await listed(page, work);
  await press(page, "New board");
  await press(page, "Open", "dialog");
  await press(page, "Keep as a draft");
  await hasMoves(page, 0);
  await go(page, "studies");
  await page.locator(".drafts").getByRole("link", { name: "Open" }).click();
  await press(page, "Save");
  await submit(page, { name: "Cannons" });
  await sees(page, ".source", /Cannons\s*Saved/);

  await club.restart(() => {});
  const bob = await enterBoard("Bob");
  await go(bob, "studies");
  await sees(bob, ".studies li", "Ann · Xiangqi · Moves: 4");
  assert.equal(await bob.getByRole("button", { name: "Delete" }).count(), 0);
  await bob.getByRole("link", { name: "Open" }).click();
  await listed(bob, work);

  const other = await club.visit({ context: page.context() });
  await other.goto(page.url());
  await press(other, "C2=5", ".moves");
  await press(other, "Good move");
  await sees(page, ".moves", "C2=5!");
  await other.close();
  await press(page, "Save");
  await submit(page);
  await bob.reload();
  await sees(bob, ".moves", "C2=5!");

  await go(page, "studies");
  await press(page, "Delete");
  await press(page, "Delete", "dialog");
  await sees(page, ".studies", "No studies yet");
  assert.equal(await page.locator(".drafts li").count(), 0);
  await go(page, "analysis");
  await listed(page, "Make a move on the board, or open a game.");
});

/** Each board's settings, the cells that make its main line's move and another, and its formats. */
const BOARDS = [
  ...["asian", "mainland", "check-only", "none"].map((repetition, place) => [
    { game: "xiangqi", repetition },
    [
      [7, 7, 4, 7],
      [2, 6, 2, 5],
    ],
    place ? ["PGN"] : ["GBK", "XQF"],
  ]),
  ...["freestyle", "exact", "renju", "caro"].map((rule) => [
    { game: "gomoku", size: "13", rule },
    [
      [6, 6],
      [2, 3],
    ],
    ["SGF"],
  ]),
  [
    { game: "tictactoe" },
    [
      [1, 1],
      [0, 0],
    ],
    ["JSON"],
  ],
  ...["prime", "any", "take:1,2,3", "octal:0.77", "grundy"].map((rule) => [
    { game: "nim", heaps: "7 5", rule, ending: rule === "any" ? "lastLoses" : "lastWins" },
    [
      [6, 0],
      [4, 1],
    ],
    ["JSON"],
  ]),
];

test("a game of every kind and rule is downloaded and reopened whole", async () => {
  const page = await enterBoard("Ann");
  for (const [settings, moves, formats] of BOARDS) {
    await press(page, "New board");
    await submit(page, settings);
    await hasMoves(page, 0);
    for (const [count, cells] of moves.entries()) {
      await page.keyboard.press("Home");
      for (let at = 0; at < cells.length; at += 2) await click(page, cells.slice(at));
      if (/octal|grundy/.test(settings.rule)) await page.locator(".splits button").first().click();
      await hasMoves(page, count + 1);
    }
    await page.locator(".comment").fill("好棋");
    await sees(page, ".variation", "好棋");
    const [title, work] = await Promise.all([".source h2", ".moves"].map((part) => page.locator(part).textContent()));

    for (const format of formats) {
      await press(page, "Export");
      const [download] = await Promise.all([page.waitForEvent("download"), press(page, `↓ ${format}`)]);
      await page.keyboard.press("Escape");
      const address = page.url();
      await openFile(page, await readFile(await download.path()));
      if (format === formats[0]) await press(page, "Discard", "dialog");
      await page.waitForURL((url) => url.href !== address);
      await listed(page, work);
      assert.equal(await page.locator(".source h2").textContent(), title);
    }
  }
});
