// Starts the page, and shows the view that the address names.

import { updateAudio } from "./audio.js";
import { fill } from "./dom.js";
import { prefs } from "./prefs.js";
import { watchPresses } from "./presses.js";
import { needsName, startSession } from "./session.js";
import { announce, follow, state } from "./state.js";
import { analysisView, isBoardAddress } from "./views/analysis/index.js";
import { archiveView } from "./views/archive.js";
import { startAttention } from "./views/attention.js";
import { entranceView } from "./views/entrance.js";
import { drawHeader } from "./views/header.js";
import { lobbyView } from "./views/lobby.js";
import { startNotices } from "./views/notices.js";
import { roomView } from "./views/room.js";
import { studiesView } from "./views/studies.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let shown = { key: "", life: new AbortController() };
/** @type {number | undefined} */
let roomId;

/** @type {(signal: AbortSignal) => Element | null} */
const chooseView = (signal) => {
  const [, page] = location.hash.split("/");
  if (!state.me) return needsName() ? entranceView() : null;
  if (isBoardAddress(location.hash)) return analysisView(signal);
  if (page === "studies") return studiesView(signal);
  if (page === "games") return archiveView(signal);
  if (page === "room" && state.room) return roomView(signal, state.room.setup.game);
  return lobbyView(signal);
};

/** @type {() => void} */
const route = () => {
  if (state.room && state.room.id !== roomId && !/^#\/(games|analysis|studies)/.test(location.hash)) {
    history.replaceState(null, "", "#/room");
  }
  if (!state.room && state.isConnected && location.hash === "#/room") history.replaceState(null, "", "#/lobby");
  roomId = state.room?.id;
  document.documentElement.lang = prefs.language;
  // The analysis board goes from one of its addresses to another by itself.
  const place = isBoardAddress(location.hash) || location.hash;
  const key = [place, place === "#/room" && roomId, state.me?.id, needsName(), prefs.language].join();
  if (key === shown.key) return;
  shown.life.abort();
  shown = { key, life: new AbortController() };
  fill(main, chooseView(shown.life.signal));
  window.scrollTo(0, 0);
  announce("page");
};

window.addEventListener("hashchange", route);
window.addEventListener("click", updateAudio);
window.addEventListener("keydown", updateAudio);
follow(["me", "room", "prefs"], route);
follow(["me", "room", "prefs", "page", "unread"], drawHeader);
watchPresses();
startNotices();
startAttention();
startSession();
