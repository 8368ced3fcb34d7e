import assert from "node:assert/strict";
import { test } from "node:test";
import { club, disconnect, go, hasMoves, openRoom, playEngine, press, reconnect, sees, startGame } from "./club.js";

const secondsLeft = async (clock) => (await clock.textContent()).split(":").reduce((sum, part) => 60 * sum + +part, 0);

test("a clock runs on without a connection, and a resumed game waits for both players", async () => {
  const [ann, bob] = [await club.enter("Ann"), await club.enter("Bob")];
  await startGame(ann, bob);
  const clock = ann.locator(".to-move .clock");
  await clock.filter({ hasNotText: /5:00|4:59/ }).waitFor();
  const before = await secondsLeft(clock);
  await disconnect(ann);
  const shown = await clock.textContent();
  assert.ok((await secondsLeft(clock)) <= before);
  await clock.filter({ hasNotText: shown }).waitFor();

  await sees(bob, ".seat", "away");
  await press(bob, "Leave");
  await bob.locator(".lobby").waitFor();
  await reconnect(ann);
  await sees(ann, ".departure", "put aside");
  await go(bob, "games");
  await press(bob, "Continue");
  await sees(bob, ".status", "Waiting for Ann to come back");
  assert.equal(await bob.locator(".clock.running").count(), 0);
  await sees(ann, ".invitation", "Bob is back at your unfinished game");
  await press(ann, "Continue");
  await sees(ann, ".status", "Your move");
  await bob.locator(".clock.running").waitFor();
});

test("the loser on time is named", async () => {
  const page = await club.enter("Ann");
  await playEngine(page, "tictactoe", { clock: "timed", minutes: "0.05" });
  await sees(page, ".status", "O wins: X ran out of time");
  assert.equal(await page.getByRole("button", { name: "Undo" }).count(), 0);
  await press(page, "中文");
  await sees(page, ".status", "圈方胜：叉方超时");
});

test("the second player of a browser gets their seat back in a new tab", async () => {
  const ann = await club.enter("Ann");
  const newTab = async () => {
    const page = await club.visit({ context: ann.context() });
    await page.locator("header .me").click();
    return page;
  };
  const enterAsBob = async () => {
    const page = await newTab();
    await press(page, "Be another player in this tab");
    await page.locator(".entrance [name=name]").fill("Bob");
    await press(page, "Enter");
    await sees(page, "header", "Bob");
    return page;
  };
  const bob = await enterAsBob();
  await startGame(ann, bob);
  await bob.close();
  const byName = await enterAsBob();
  await hasMoves(byName, 2);
  await byName.close();
  const byButton = await newTab();
  await press(byButton, "Continue as Bob");
  await sees(byButton, ".status", "Red to move");
});

test("after an outage the views fill themselves, and a lost room is explained", async () => {
  const [ann, bob] = [await club.enter("Ann"), await club.enter("Bob")];
  await openRoom(ann, "nim");
  await club.restart(async () => {
    await go(ann, "games");
    await go(bob, "analysis");
    for (const page of [ann, bob]) await sees(page, "main .problem", "no connection");
  });
  await sees(ann, ".archive", "No game fits");
  await sees(ann, ".departure", "the server restarted");
  await bob.locator(".stage .board").waitFor();
  for (const [id, words] of [
    ["abc", "There is no such game."],
    ["7", "There is no game 7."],
  ]) {
    await bob.evaluate((hash) => (location.hash = hash), `#/games/${id}`);
    await sees(bob, "main .problem", words);
  }
});
