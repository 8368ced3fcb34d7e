// A server and a browser for the tests. QIPAN names the binary, and CHROMIUM the browser.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import assert from "node:assert/strict";
import { afterEach, beforeEach } from "node:test";
import { chromium } from "playwright-core";

const QIPAN = process.env.QIPAN ?? "../target/debug/qipan";

/** One game, in which Red throws a cannon away. */
const LIBRARY = '[Red "Lu"]\n[Black "Xu"]\n1. b2e2 b9c7 2. e2e6 c7e6 0-1';

/** Lets a test cut one page off, while the server and the others go on. */
function fitCable() {
  const Real = WebSocket;
  window.WebSocket = class extends Real {
    constructor(url) {
      super(window.isCut ? `${url}/nowhere` : url);
      window.socket = this;
    }
  };
}

async function openClub() {
  const data = await mkdtemp(join(tmpdir(), "qipan-"));
  const library = ["--library", join(data, "library.pgn"), "--index", join(data, "index")];
  await writeFile(library[1], LIBRARY);
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  const problems = [];
  let server, url;
  const start = async (port) => {
    server = spawn(QIPAN, ["serve", "--port", port, "--data", data, ...library], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    [url] = await once(createInterface(server.stdout), "line");
  };
  const kill = () => Promise.all([once(server, "exit"), server.kill("SIGKILL")]);
  await start("0");

  /** A new browser, or a new tab of the `context` of another. */
  const visit = async ({ context, ...options } = {}) => {
    context ??= await browser.newContext({ locale: "en-GB", viewport: { width: 1200, height: 800 }, ...options });
    context.setDefaultTimeout(30_000);
    const page = await context.newPage();
    await page.addInitScript(fitCable);
    page.on("pageerror", (error) => problems.push(error.stack));
    page.on("console", (line) => /Content.Security.Policy/.test(line.text()) && problems.push(line.text()));
    page.on("request", (request) => request.url().startsWith(url) || problems.push(`loaded ${request.url()}`));
    await page.goto(url);
    return page;
  };

  return {
    /** Script errors, and requests to other hosts. */
    problems,
    visit,
    async enter(name, options) {
      const page = await visit(options);
      await page.locator("[name=name]").fill(name);
      await page.keyboard.press("Enter");
      await page.locator(".lobby").waitFor();
      return page;
    },
    async restart(meanwhile) {
      await kill();
      await meanwhile();
      await start(new URL(url).port);
    },
    async close() {
      await browser.close();
      await kill();
      await rm(data, { recursive: true });
    },
  };
}

/** Each test has a club of its own, and must leave no script error behind. */
export let club;
beforeEach(async () => (club = await openClub()));
afterEach(async () => {
  await club.close();
  assert.deepEqual(club.problems, []);
});

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

export async function disconnect(page) {
  await page.evaluate(() => {
    window.isCut = true;
    window.socket.close();
  });
  await page.locator("#notices .error:not(.toast)").waitFor();
}

export async function reconnect(page) {
  await page.evaluate(() => (window.isCut = false));
  await page.locator("#notices .error:not(.toast)").waitFor({ state: "detached" });
}

export const go = (page, view) => page.locator(`nav [href="#/${view}"]`).click();

export const press = (page, name, within = "body") =>
  page.locator(within).getByRole("button", { name, exact: true }).click();
export const sees = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();
export const hasMoves = (page, count) =>
  page.waitForFunction((wanted) => document.querySelectorAll(".moves .move").length === wanted, count);

/** Waits until the move list reads just so. */
export const listed = (page, text) => sees(page, ".moves", new RegExp(`^${text.replace(/[+?.]/g, "\\$&")}$`));

/** On the analysis board, with the engine off, which is quicker. */
export async function enterBoard(name, options) {
  const page = await club.enter(name, options);
  await page.evaluate(() => localStorage.setItem("qipan.engine", "off"));
  await go(page, "analysis");
  await page.reload();
  await page.locator(".stage .board").waitFor();
  return page;
}

export const openFile = (page, bytes) =>
  page.locator("[type=file]").setInputFiles({ name: "game", mimeType: "text/plain", buffer: Buffer.from(bytes) });

/** Where a cell of the board is on the screen. */
export const cellAt = (page, [column, row]) =>
  page.locator(".stage svg").evaluate(
    (board, [x, y]) => {
      const point = new DOMPoint(100 * x, 100 * y).matrixTransform(board.getScreenCTM());
      return [point.x, point.y];
    },
    [column, row],
  );
export const click = async (page, cell) => page.mouse.click(...(await cellAt(page, cell)));

export const squaresOf = (move, isFlipped = false) =>
  move.match(/../g).map(([file, rank]) => {
    const [column, row] = ["abcdefghi".indexOf(file), 9 - rank];
    return isFlipped ? [8 - column, 9 - row] : [column, row];
  });

export async function move(page, text, isFlipped) {
  for (const cell of squaresOf(text, isFlipped)) await click(page, cell);
}

/** Fills the open dialog in, and submits it. */
export async function submit(page, choices = {}) {
  for (const [name, value] of Object.entries(choices)) {
    const control = page.locator(`dialog [name=${name}]`);
    if (await control.evaluate((element) => element.tagName === "SELECT")) await control.selectOption(value);
    else await control.fill(value);
  }
  await page.locator("dialog .primary").click();
  await page.locator("dialog").waitFor({ state: "detached" });
}

export async function playEngine(page, game, choices) {
  await page.locator("nav a").first().click();
  await page.locator(`[data-game=${game}] .primary`).click();
  await submit(page, choices);
  await page.locator(`.stage .${game}.board`).waitFor();
}

export async function say(page, text) {
  await page.locator(".chat input").fill(text);
  await page.keyboard.press("Enter");
}

export async function openRoom(page, game, choices) {
  await page.locator(`[data-game=${game}] > button:not(.primary)`).click();
  await submit(page, { side: "first", ...choices });
}

/** The host plays Red, and has the move after one of each. */
export async function startGame(host, guest) {
  await openRoom(host, "xiangqi");
  await guest.locator(".rooms .primary").click();
  await host.locator(".movable").first().waitFor();
  await move(host, "h2e2");
  await hasMoves(guest, 1);
  await move(guest, "h9g7", true);
  await hasMoves(host, 2);
}
