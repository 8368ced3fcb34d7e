// The dialog that sets a game up.

import { ask } from "../connection.js";
import { button, field, fill, form, h, openDialog, select } from "../dom.js";
import { prefs, setPref } from "../prefs.js";
import { skippedPlies } from "../study/positions.js";
import { KINDS, SIDES, refusalText, sideName, t, tOr } from "../words.js";
import { attempt } from "./notices.js";

/** @import { Kind, Person, Setup, Side } from "../wire.js" */

const TITLES = /** @type {const} */ ({ engine: "playEngine", anyone: "openRoom", either: "playOut" });
export const GOMOKU_RULES = ["freestyle", "exact", "renju", "caro"];

/** @type {(name: string, values: string[], chosen?: string) => HTMLSelectElement} */
const menu = (name, values, chosen = values[0]) =>
  select(
    name,
    values.map((value) => [value, tOr(value)]),
    chosen,
  );

/** The fields of a game's variant, and a way to read them. @type {(kind: Kind) => { fields: HTMLElement[], read: () => Setup }} */
export const variantFields = (kind) => {
  if (kind === "xiangqi") {
    const rule = select(
      "repetition",
      ["asian", "mainland", "check-only", "none"].map((value) => [value, tOr(`repetition.${value}`)]),
      "asian",
    );
    return { fields: [field(t("repetition"), rule)], read: () => ({ game: kind, repetition: rule.value }) };
  }
  if (kind === "gomoku") {
    const size = select(
      "size",
      Array.from({ length: 18 }, (_, place) => [place + 5, `${place + 5}×${place + 5}`]),
      15,
    );
    const rule = menu("rule", GOMOKU_RULES);
    return {
      fields: [field(t("size"), size), field(t("rule"), rule)],
      read: () => ({ game: kind, size: +size.value, rule: rule.value }),
    };
  }
  if (kind !== "nim") return { fields: [], read: () => ({ game: kind }) };
  const heaps = h("input", {
    name: "heaps",
    value: "7 7 7",
    required: true,
    pattern: "[\\s,，、]*(\\d{1,3}([\\s,，、]+|$))+",
  });
  const rule = menu("rule", ["prime", "any", "take:1,2,3", "octal:0.77", "grundy", "otherRule"]);
  const written = h("input", { name: "written", value: "take:1,3,4" });
  const writtenField = Object.assign(field(t("ruleText"), written), { hidden: true });
  rule.addEventListener("change", () => (writtenField.hidden = rule.value !== "otherRule"));
  const ending = menu("ending", ["lastWins", "lastLoses"]);
  return {
    fields: [field(t("heaps"), heaps), field(t("rule"), rule), writtenField, field(t("lastMove"), ending)],
    read: () => ({
      game: kind,
      heaps: heaps.value.match(/\d+/g)?.map(Number),
      rule: writtenField.hidden ? rule.value : written.value,
      misere: ending.value === "lastLoses",
    }),
  };
};

/** With a `position`, the game and its rules are settled. @type {(kind: Kind, opponent: "engine" | "anyone" | "either" | Person, position?: Setup) => void} */
export const openSetup = (kind, opponent, position) => {
  const [game, rival] = [menu("game", KINDS, kind), menu("opponent", ["engine", "aPerson"])];
  const isEngine = opponent === "engine" || opponent === "either";
  const levels = [t("beginner"), "2", "3", "4", "5", "6", "7", t("strongest")];
  const level = select(
    "level",
    levels.map((label, place) => [place + 1, label]),
    prefs.level,
  );
  const clock = menu("clock", ["timed", "noClock"], isEngine ? "noClock" : "timed");
  const minutes = h("input", {
    name: "minutes",
    type: "number",
    value: 5,
    min: 0.05,
    max: 1440,
    step: "any",
    required: true,
  });
  const increment = h("input", { name: "increment", type: "number", value: 0, min: 0, max: 3600, required: true });
  const [ofGame, ofClock] = [h("div", { class: "contents" }), h("div", { class: "contents" })];
  const problem = h("p", { class: "problem", role: "alert" });
  let [variant, side] = [variantFields(kind), select("side", [], "")];

  const showGame = () => {
    const chosen = /** @type {Kind} */ (game.value);
    const sides = SIDES.map((each) => /** @type {[string, string]} */ ([each, sideName(chosen, each)]));
    const mover = SIDES[position ? skippedPlies(position) : 0];
    side = select("side", [...sides, ["", t("random")]], isEngine ? mover : "");
    variant = position ? { fields: [], read: () => position } : variantFields(chosen);
    fill(ofGame, field(t("side"), side), variant.fields);
  };
  const showClock = () =>
    fill(ofClock, clock.value === "timed" && [field(t("minutes"), minutes), field(t("increment"), increment)]);
  game.addEventListener("change", showGame);
  clock.addEventListener("change", showClock);
  const levelField = Object.assign(field(t("level"), level), { hidden: !isEngine });
  rival.addEventListener("change", () => (levelField.hidden = rival.value !== "engine"));
  showGame();
  showClock();

  const start = async () => {
    setPref("level", level.value);
    await ask({
      type: "create",
      setup: variant.read(),
      side: /** @type {Side} */ (side.value) || null,
      clock: clock.value === "timed" ? { seconds: Math.round(60 * +minutes.value), increment: +increment.value } : null,
      level: levelField.hidden ? undefined : +level.value,
      open: typeof opponent === "string",
    });
    dialog.close();
    location.hash = "#/room";
    if (typeof opponent !== "string") await attempt({ type: "invite", user: opponent.id });
  };
  const dialog = openDialog(
    typeof opponent === "string" ? t(TITLES[opponent]) : t("inviteTitle", opponent.name),
    form(
      {},
      () => start().catch((error) => (problem.textContent = refusalText(error))),
      h(
        "div",
        { class: "fields" },
        position ? field(t("opponent"), rival) : field(t("game"), game),
        ofGame,
        levelField,
        field(t("clock"), clock),
        ofClock,
      ),
      problem,
      h(
        "div",
        { class: "row end" },
        button(t("cancel"), () => dialog.close()),
        h("button", { class: "primary", autofocus: true }, t("start")),
      ),
    ),
  );
};
