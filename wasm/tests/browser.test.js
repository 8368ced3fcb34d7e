// CHROMIUM names the browser.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

async function visit(context, missing) {
  const server = createServer(async ({ url }, response) => {
    const body = url !== missing && (await readFile(new URL(`..${url}`, import.meta.url)).catch(() => null));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(url)] ?? "text/plain" }).end(body || "");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  context.after(() => browser.close().then(() => server.close()));
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/example/index.html`);
  return page;
}

test("the example's worker answers a move, and a new game drops its search", async (context) => {
  const [page, problems] = [await visit(context), []];
  page.on("pageerror", (error) => problems.push(error.stack));
  const open = async () => {
    await page.getByLabel("h2", { exact: true }).click();
    assert.equal(await page.locator(".target").count(), 12);
    await page.getByLabel("e2", { exact: true }).click();
  };
  await open();
  await page.getByText("New game").click();
  await open();
  await page.getByText(/^Depth \d+: \S{4}$/).waitFor();
  await page.getByText("Your move").waitFor();
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.deepEqual(
    loaded.filter((name) => name.endsWith(".wasm")).map((name) => name.split("/").at(-1)),
    ["rules_bg.wasm"],
  );
  assert.deepEqual(problems, []);
});

test("the example says so when its engine does not load", async (context) => {
  const page = await visit(context, "/dist/qipan_bg.wasm");
  await page.getByText("The engine failed").waitFor();
});
