// What is known of a xiangqi position: its opening, exact values, and the moves of books and games.

import { api } from "../../connection.js";
import { button, h, svg } from "../../dom.js";
import { prefs, setPref } from "../../prefs.js";
import { redraw } from "../../redraw.js";
import { ofGame, ofLibrary } from "../../study/sources.js";
import { lineThrough } from "../../study/steps.js";
import { moveText, t, tagsTitle } from "../../words.js";
import { loader } from "../loading.js";

/** @import { Child } from "../../dom.js" */
/** @import { Choice, Exact, ExploreAnswer, Found, FoundGame, Results, Side, Solved } from "../../wire.js" */
/** @import { Bench, Panel } from "./workbench.js" */

const SHELVES = /** @type {const} */ (["book", "library", "club"]);
const [FIRST_GAMES, MOST_GAMES] = [8, 200];
/** A narrower share of the bar has no room for its figure. */
const LABELLED_PERCENT = 17;

/** @type {(results: Results) => Child} */
const resultBar = ({ first, draws, second }) => {
  const [total, label] = [first + draws + second, t("resultCounts", first, draws, second)];
  if (total === 0) return h("span");
  let left = 0;
  const parts = Object.entries({ first, draws, second }).map(([name, count]) => {
    const [x, width] = [left, (100 * count) / total];
    left += width;
    return svg(
      "g",
      { class: name },
      svg("rect", { x: `${x}%`, width: `${width}%`, height: "100%" }),
      width >= LABELLED_PERCENT && svg("text", { x: `${x + width / 2}%`, y: 13 }, `${Math.round(width)}%`),
    );
  });
  return svg("svg", { class: "results", role: "img", "aria-label": label }, svg("title", {}, label), parts);
};

/** @type {(value: Exact, mover: Side) => string} */
const exactText = (value, mover) => {
  if (value.outcome === "draw" || value.outcome === "unknown") return t(`exact.${value.outcome}`);
  const winner = t((value.outcome === "win") === (mover === "first") ? "red" : "black");
  return value.plies === null ? t("exact.byRule", winner) : t("exact.mate", winner, Math.ceil(value.plies / 2));
};

/** @type {(bench: Bench) => Panel} */
export const referencePanel = ({ study, ways, play, signal }) => {
  const [head, body] = [h("div", { class: "stack" }), h("div", { class: "findings" })];
  const { element: failure, load } = loader(signal);
  let questions = 0;

  /** @type {(choice: Choice, figure: string) => HTMLElement} */
  const choiceRow = (choice, figure) =>
    button(
      [
        h("span", {}, moveText("xiangqi", choice)),
        h("span", { class: "faint figure" }, figure),
        resultBar(choice.results),
        choice.note && h("span", { class: "faint remark" }, choice.note),
      ].filter(Boolean),
      () => play(choice.move),
      { class: "choice", "data-key": `${study.current.id} ${choice.move}` },
    );

  /** @type {(second: string) => HTMLElement} */
  const heading = (second) =>
    h(
      "div",
      { class: "choice faint" },
      h("span", {}, t("move")),
      h("span", { class: "figure" }, second),
      h("span", { class: "legend" }, t("resultLegend")),
    );

  /** @type {(book: Choice[]) => Child[]} */
  const bookRows = (book) => {
    if (book.length === 0) return [h("p", { class: "faint" }, t("outOfBook"))];
    const total = book.reduce((sum, { weight }) => sum + Math.max(0, weight ?? 0), 0);
    /** @type {(choice: Choice) => string} */
    const share = ({ weight }) => {
      const percent = weight && weight > 0 ? (100 * weight) / total : 0;
      return percent === 0 ? "–" : percent < 1 ? "<1%" : `${Math.round(percent)}%`;
    };
    return [heading(t("weight")), ...book.map((choice) => choiceRow(choice, share(choice)))];
  };

  /** @type {(game: FoundGame, isClubs: boolean) => HTMLElement} */
  const gameRow = ({ id, tags, result, ply, mirrored, next }, isClubs) => {
    const open = async () => {
      const game = await (isClubs ? ofGame(id) : ofLibrary(id));
      await game.go(lineThrough(game.root)[ply] ?? game.root);
      return game;
    };
    const named = new Map(tags);
    const details = [
      next && moveText("xiangqi", next),
      mirrored && t("mirrored"),
      named.get("Date"),
      named.get("Event"),
    ];
    return button(
      [
        h("span", { class: "grow" }, tagsTitle("xiangqi", tags) ?? t("untitled")),
        h("b", {}, result.replace("1/2-1/2", "½-½")),
        h("span", { class: "faint remark" }, details.filter(Boolean).join(" · ")),
      ],
      () => ways.visit(open()),
      { class: "found", "data-key": `${isClubs} ${id}` },
    );
  };

  /** @type {(found: Found | null, isClubs: boolean) => Child[]} */
  const collectionRows = (found, isClubs) => {
    if (!found) return [h("p", { class: "faint" }, t("noLibrary"))];
    const { results, moves, games } = found;
    if (results.games === 0) return [h("p", { class: "faint" }, t("notReached"))];
    const more = Math.min(results.games, MOST_GAMES, 5 * games.length);
    return [
      heading(t("gameCount")),
      ...moves.map((choice) => choiceRow(choice, `${choice.results.games}`)),
      h(
        "div",
        { class: "choice total" },
        h("span", {}, t("total")),
        h("span", { class: "figure" }, results.games),
        resultBar(results),
      ),
      ...games.map((game) => gameRow(game, isClubs)),
      more > games.length && button(t("moreGames"), () => look(more), { class: "quiet" }),
    ];
  };

  /** @type {(solved: Solved) => HTMLElement} */
  const table = ({ value, moves }) => {
    const mover = study.current.position?.turn ?? "first";
    const rows = moves.map((each) =>
      button(
        [h("span", {}, moveText("xiangqi", each)), h("span", {}, exactText(each.value, mover))],
        () => play(each.move),
        {
          class: `exact ${each.value.outcome}`,
          "data-key": `${study.current.id} ${each.move}`,
        },
      ),
    );
    return h("div", { class: "solved" }, h("b", {}, t("tableSays", exactText(value, mover))), rows);
  };

  /** @type {(games?: number) => void} */
  const look = (games = FIRST_GAMES) => {
    const shelf = SHELVES.find((name) => name === prefs.reference) ?? "book";
    const [question, collection] = [++questions, shelf === "book" ? null : shelf];
    /** @type {(name: (typeof SHELVES)[number]) => HTMLElement} */
    const tab = (name) =>
      button(t(`shelf.${name}`), () => [setPref("reference", name), look()], { "aria-pressed": `${name === shelf}` });
    const tabs = () => h("div", { class: "tabs" }, SHELVES.map(tab));
    if (!head.firstChild) redraw(head, tabs());
    // Until the answer comes, the rows are those of another position.
    body.inert = games === FIRST_GAMES;
    load(async () => {
      /** @type {ExploreAnswer} */
      const answer = await api(
        "explore",
        JSON.stringify({ setup: study.setup, moves: study.moves(), collection, games }),
      );
      if (question !== questions) return;
      const { opening } = answer;
      const name = opening && (prefs.language === "zh" ? opening.chinese : opening.english);
      redraw(head, tabs(), opening && h("p", { class: "opening" }, h("b", {}, opening.ecco), ` ${name}`));
      redraw(
        body,
        answer.table && table(answer.table),
        collection ? collectionRows(answer.collection, collection === "club") : bookRows(answer.book),
      );
      body.inert = false;
    });
  };

  return { element: h("section", { class: "card grow reference" }, head, failure, body), arrive: () => look() };
};
