// Past games.

import { api } from "../connection.js";
import { button, h, select } from "../dom.js";
import { redraw } from "../redraw.js";
import { state } from "../state.js";
import { KINDS, dateText, pairing, resultText, setupText, t } from "../words.js";
import { FORMATS, downloadLinks } from "./downloads.js";
import { loader } from "./loading.js";
import { enterRoom } from "./notices.js";

/** @import { GamesAnswer, SavedGame } from "../wire.js" */

/** @type {(game: SavedGame) => HTMLElement} */
const row = (game) =>
  h(
    "li",
    { class: "row wrap", "data-key": game.id },
    h(
      "div",
      { class: "grow" },
      h("b", {}, pairing(game.players)),
      h("div", {}, resultText(game.setup.game, game.result)),
      h(
        "div",
        { class: "faint" },
        [setupText(game.setup, game.clock), t("moveCount", game.moves.length), dateText(game.started)].join(" · "),
      ),
    ),
    downloadLinks(`games/${game.id}`, FORMATS[game.setup.game].game),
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
  const { element: failure, load } = loader(signal);
  let latest = 0;

  /** Lists the games that come after `newer`. @type {(newer: SavedGame[]) => Promise<void>} */
  const search = async (newer) => {
    const before = newer.at(-1)?.id;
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
    const all = [...newer, ...games];
    redraw(list, all.map(row), all.length === 0 && h("li", { class: "faint" }, t("noGames")));
    redraw(older, more && button(t("older"), () => load(() => search(all))));
  };
  const searchAnew = () => load(() => search([]));
  searchAnew();
  const filters = h(
    "div",
    { class: "row wrap", oninput: searchAnew },
    kind,
    player,
    h("label", { class: "row" }, mine, t("onlyMine")),
  );
  return h("section", { class: "card archive stack" }, h("h2", {}, t("games")), filters, list, failure, older);
};
