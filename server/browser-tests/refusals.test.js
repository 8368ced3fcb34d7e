import { test } from "node:test";
import { club, go, press, sees } from "./club.js";

test("faults in FENs, records and set-ups are explained in Chinese", async () => {
  const page = await club.enter("小明", { locale: "zh-CN" });
  await page.locator("[data-game=nim] .primary").click();
  await page.locator("[name=heaps]").fill("51");
  await press(page, "开始");
  await sees(page, "dialog .problem", /^对局设置有误：须有 1 至 10 堆，每堆 1 至 50 个。$/);
  await press(page, "取消");

  await go(page, "analysis");
  await press(page, "粘贴");
  for (const [text, words] of [
    ["4k4/9/9/9/9/9/9/9/9/A2K5 w", /^对局设置有误：红仕不能放在 a0。$/],
    ["4k4/8/9/9/9/9/9/9/9/3K5 w", /^对局设置有误：从上往下第 2 行不是 9 个点。$/],
    ['[FEN "4k4/9/9/9/9/9/9/9/9/4K4 w"]', /^无法读取棋谱：第 1 行，初始局面有误，将帅照面。$/],
    ["Piskvorky 15x15, 0:0, 0\n16,1", /^无法读取棋谱：第 2 行，内容不符合文件的格式。$/],
    ["hello", /^无法读取棋谱：没有找到对局。$/],
  ]) {
    await page.locator("dialog textarea").fill(text);
    await press(page, "打开", "dialog");
    await sees(page, "dialog .problem", words);
  }
  await page.locator("dialog textarea").fill("1. h2e2 a9b8");
  await press(page, "打开", "dialog");
  await sees(page, ".source .problem", /^只读出了一部分：第 1 行，第 2 步（a9b8），车走不到 b8$/);
});
