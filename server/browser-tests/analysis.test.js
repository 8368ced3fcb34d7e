import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, cellAt, click, club, enterBoard, hasMoves, listed, openFile, press, sees, submit } from "./club.js";

test("variations are promoted and deleted, and a line is passed on", async () => {
  const page = await enterBoard("Ann");
  await openFile(page, "1. h2e2 h9g7 (1... h7e7 2. h0g2 (2. i0i1 h9g7)) 2. h0g2 *");
  await listed(page, "1C2=5H8+71… C8=52. H2+32. R1+1H8+72H2+3");
  await press(page, "2. R1+1");
  await sees(page, ".opening", "D03");
  await press(page, "Main line");
  await sees(page, "[aria-current=step]", "C2=5");
  await page.keyboard.press("ArrowRight");
  await sees(page, "[aria-current=step]", "H8+7");

  await press(page, "2. R1+1");
  await press(page, "Promote");
  await listed(page, "1C2=5H8+71… C8=52. R1+12. H2+32… H8+72H2+3");
  await press(page, "Make main line");
  await listed(page, "1C2=5C8=51… H8+72. H2+32R1+12. H2+32…H8+7");
  await press(page, "1… H8+7");
  await press(page, "Delete move");
  await press(page, "Delete", "dialog");
  await hasMoves(page, 5);

  await press(page, "Export");
  const copied = (name) => page.locator(`dialog [name=${name}]`).inputValue();
  assert.match(await copied("fen"), /1C2C4\/9\/RNBAKABNR b/);
  assert.equal(await copied("moves"), "1. C2=5 C8=5 2. R1+1 H8+7");
  assert.equal(await page.locator(".diagram img").evaluate((image) => image.naturalWidth), 900);
  const link = await copied("link");
  await page.evaluate(() => sessionStorage.clear());
  await page.goto("about:blank");
  await page.goto(link);
  await listed(page, "1C2=5C8=52R1+1H8+7");
  await sees(page, "[aria-current=step]", "C2=5");

  // The position comes a third time, and the game goes on.
  await openFile(page, `${"h0g2 h9g7 g2h0 g7h9 ".repeat(3)}h2e2`);
  await hasMoves(page, 13);
  await page.locator(".moves .move").nth(11).click();
  await sees(page, "[aria-current=step]", "H7-8");
  assert.equal(await page.locator(".result").count(), 0);
});

test("the engine reviews a game and rules a move out, beside the book and the library", async () => {
  const page = await enterBoard("Ann");
  await press(page, /^C2=5/, ".findings");
  await sees(page, ".opening", "Central Cannon");
  await press(page, "Library");
  await sees(page, ".found", /Lu – Xu.*mirrored/);
  await page.locator(".found").click();
  await sees(page, ".source", "Lu – Xu");
  await sees(page, "[aria-current=step]", "C8=5");

  await press(page, "Review game");
  await sees(page, ".review", "Reviewed");
  await sees(page, ".moves > .move", "C5+4??");
  await sees(page, ".variation", /^2\. /);
  await page.locator(".graph .mark-4").first().waitFor({ state: "attached" });
  await page.goBack();
  await hasMoves(page, 1);

  await page.getByLabel("Engine").check();
  const best = page.locator(".engine-lines .quiet").first();
  await best.click();
  const ruledOut = await page.locator(".bans s").textContent();
  await best.waitFor();
  assert.equal(await page.getByRole("button", { name: `Rule out ${ruledOut}` }).count(), 0);
});

test("a position is set up by mouse and keyboard, analysed and played out", async () => {
  const page = await enterBoard("Ann");
  await press(page, "Set up");
  await press(page, "Clear");
  await press(page, "Red advisor");
  await click(page, [0, 5]);
  await sees(page, ".legality", "advisor cannot stand on a4");
  assert.ok(await page.getByRole("button", { name: "Analyse" }).isDisabled());
  await page.mouse.move(...(await cellAt(page, [0, 5])));
  await page.mouse.down();
  await page.mouse.move(...(await cellAt(page, [3, 7])), { steps: 3 });
  await page.mouse.up();
  await page.locator(".stage svg").focus();
  await page.keyboard.press("R");
  await sees(page, ".legality", "Black is in check but is not to move");
  await page.reload();
  await page.locator("[name=turn]").selectOption("second");
  await sees(page, ".legality", "is legal");
  await press(page, "Analyse");
  await press(page, "Export");
  assert.equal(await page.locator("[name=fen]").inputValue(), "4k4/9/9/9/9/4R4/9/3A5/9/3K5 b - - 0 1");
  await page.keyboard.press("Escape");

  await press(page, "Play it out");
  await submit(page, { side: "first", level: "1" });
  await sees(page, ".moves .move", /^K5=/);
});

test("a phone sets gomoku up by touch, in Chinese, and a person plays it out", async () => {
  const page = await enterBoard("小明", { ...PHONE, locale: "zh-CN" });
  const [board, comment] = await Promise.all([".board", ".comment"].map((part) => page.locator(part).boundingBox()));
  assert.ok(board.y >= 0 && comment.y + comment.height <= PHONE.viewport.height);
  await press(page, "新棋盘");
  await submit(page, { game: "gomoku", size: "9" });
  await press(page, "摆棋");
  const tap = async (cell) => page.touchscreen.tap(...(await cellAt(page, cell)));
  await page.locator(".palette").waitFor();
  await page.evaluate(() => scrollTo(0, 0));
  for (const column of [0, 1, 2, 3, 4]) await tap([column, 4]);
  await sees(page, ".legality", "已经终局");
  await tap([4, 4]);
  await sees(page, ".legality", "局面合法");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  await press(page, "由此对弈");
  await submit(page, { opponent: "aPerson", side: "second" });

  const bob = await club.enter("Bob");
  await sees(bob, ".rooms", "set-up position");
  await press(bob, "Join");
  await sees(bob, ".status", "Your move");
  await click(bob, [4, 4]);
  await sees(page, ".status", "黑方胜：五子连珠");
});
