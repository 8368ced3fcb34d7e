import assert from "node:assert/strict";
import { test } from "node:test";
import { club, disconnect, go, openRoom, press, reconnect, say, sees } from "./club.js";

const draft = (page) => page.locator(".chat input").inputValue();

test("a draft stays in its channel through a lost connection, a restart and a change of tabs", async () => {
  const [ann, bob] = [await club.enter("Ann"), await club.enter("Bob")];
  await press(ann, "Message", ".people");
  await ann.keyboard.type("my ");
  await disconnect(ann);
  await reconnect(ann);
  await ann.keyboard.type("little ");
  await club.restart(() => sees(ann, ".notice", "No connection"));
  for (const page of [ann, bob]) await reconnect(page);
  await ann.keyboard.type("secret");
  await sees(ann, ".tabs [aria-pressed=true]", "Bob");

  await press(ann, "Lobby", ".tabs");
  assert.equal(await draft(ann), "");
  await say(ann, "hello all");
  await press(ann, "Bob", ".tabs");
  await press(ann, "Send");
  await press(bob, /^Ann/, ".tabs");
  await sees(bob, ".log", "my little secret");
  await disconnect(bob);
  await reconnect(bob);
  await press(bob, "Lobby", ".tabs");
  assert.deepEqual(await bob.locator(".log p").allTextContents(), ["Annhello all"]);
});

test("typing on after a room has closed says nothing in the lobby", async () => {
  const [ann, bob] = [await club.enter("Ann"), await club.enter("Bob")];
  await openRoom(ann, "nim");
  await press(bob, "Watch");
  await bob.locator(".stage").waitFor();
  await go(bob, "lobby");
  await press(bob, "Room", ".lobby .tabs");
  await bob.locator(".chat input").fill("between ");
  await press(ann, "Leave");
  await sees(bob, ".departure", "its players left");
  await bob.keyboard.type("us");
  assert.equal(await draft(bob), "");
  assert.equal(await ann.locator(".departure").count(), 0);
});

test("a line to someone who has left stays in the box, and one that arrives is announced", async () => {
  const [ann, bob] = [await club.enter("Ann"), await club.enter("Bob")];
  await press(ann, "Message", ".people");
  await go(bob, "games");
  await disconnect(bob);
  await sees(ann, ".log", "Bob is not online");
  await say(ann, "still there?");
  await sees(ann, ".toast", "no such other user");
  assert.equal(await draft(ann), "still there?");

  await reconnect(bob);
  await press(ann, "Send");
  await sees(bob, ".toast", "Ann: still there?");
  assert.match(await bob.title(), /^New message/);
  await press(bob, "Read");
  await sees(bob, ".log", "still there?");
  assert.doesNotMatch(await bob.title(), /New message/);
});
