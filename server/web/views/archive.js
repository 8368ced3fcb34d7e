// Past games.

import { api } from "../connection.js";
import { button, fill, h, select } from "../dom.js";
import { prefs } from "../prefs.js";
import { state } from "../state.js";
import { KINDS, pairing, resultText, setupText, t } from "../words.js";
import { complain, enterRoom } from "./notices.js";

/** @import { GamesAnswer, Kind, SavedGame } from "../wire.js" */

/** @type {Record<Kind, string[]>} */
const FORMATS = { xiangqi: ["pgn", "xqf"], gomoku: ["psq"], tictactoe: [], nim: [] };

/** @type {(id: number, kind: Kind) => HTMLElement[]} */
export const downloads = (id, kind) =>
  FORMATS[kind].map((format) =>
    h(
      "a",
      { class: "button quiet", href: `api/games/${id}/record?format=${format}`, download: true },
      `↓ ${format.toUpperCase()}`,
    ),
  );

/** @type {(game: SavedGame) => string} */
export const dateText = (game) =>
  new Date(1000 * game.started).toLocaleString(prefs.language, { dateStyle: "medium", timeStyle: "short" });

/** @type {(game: SavedGame) => HTMLElement} */
const row = (game) =>
  h(
    "li",
    { class: "row wrap" },
    h(
      "div",
      { class: "grow" },
      h("b", {}, pairing(game.players)),
      h("div", {}, resultText(game.setup.game, game.result)),
      h(
        "div",
        { class: "faint" },
        [setupText(game.setup, game.clock), t("moveCount", game.moves.length), dateText(game)].join(" · "),
      ),
    ),
    downloads(game.id, game.setup.game),
    !game.result &&
      game.players.some(({ user }) => user === state.me?.id) &&
      button(t("resume"), () => enterRoom({ type: "resume", game: game.id }), { class: "primary" }),
    h("a", { class: "button", href: `#/games/${game.id}` }, t("replay")),
  );

/** @type {(signal: AbortSignal) => HTMLElement} */
export const archiveView = (signal) => {
  const kind = select(
    "game",
    [["", t("allGames")], ...KINDS.map((game) => /** @type {[string, string]} */ ([game, t(game)]))],
    "",
  );
  kind.ariaLabel = t("game");
  const player = h("input", { type: "search", class: "grow", placeholder: t("find"), "aria-label": t("find") });
  const mine = h("input", { type: "checkbox" });
  const [list, older] = [h("ul", { class: "list" }), h("div")];
  let latest = 0;

  /** @type {(before?: number) => Promise<void>} */
  const load = async (before) => {
    const filter = { game: kind.value, player: player.value.trim(), user: mine.checked && state.me?.id, before };
    const query = new URLSearchParams(
      Object.entries(filter)
        .filter(([, value]) => value)
        .map(([key, value]) => [key, `${value}`]),
    );
    const turn = ++latest;
    /** @type {GamesAnswer} */
    const { games, more } = await api(`games?${query}`);
    if (turn !== latest || signal.aborted) return;
    if (!before) fill(list, games.length === 0 && h("li", { class: "faint" }, t("noGames")));
    list.append(...games.map(row));
    fill(older, more && button(t("older"), () => load(games.at(-1)?.id).catch(complain)));
  };
  load().catch(complain);
  const filters = h(
    "div",
    { class: "row wrap", oninput: () => load().catch(complain) },
    kind,
    player,
    h("label", { class: "row" }, mine, t("onlyMine")),
  );
  return h("section", { class: "card archive stack" }, h("h2", {}, t("games")), filters, list, older);
};
