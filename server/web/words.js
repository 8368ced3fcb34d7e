// The wire's values in the player's language.

import { prefs } from "./prefs.js";
import { detailsInChinese, refusalInChinese } from "./refusals.js";
import { STRINGS } from "./strings.js";
import { isSetUp } from "./study/positions.js";

/** @import { Failure } from "./connection.js" */
/** @import { Origin, Upload } from "./study/study.js" */
/** @import { Ending, Kind, Offer, Player, Ply, Setup, Side, TimeControl, Tree } from "./wire.js" */
/** @typedef {keyof typeof STRINGS} Phrase */

/** @type {Kind[]} */
export const KINDS = ["xiangqi", "gomoku", "tictactoe", "nim"];
/** @type {[Side, Side]} */
export const SIDES = ["first", "second"];
/** @type {Record<Kind, [Phrase, Phrase]>} */
const SIDE_NAMES = {
  xiangqi: ["red", "black"],
  gomoku: ["black", "white"],
  tictactoe: ["crosses", "noughts"],
  nim: ["first", "second"],
};

/** @type {(template: string, values: (string | number)[]) => string} */
const filled = (template, values) => template.replace(/\{(\d)\}/g, (_, place) => `${values[place]}`);

/** @type {(phrase: Phrase, ...values: (string | number)[]) => string} */
export const t = (phrase, ...values) => filled(STRINGS[phrase][prefs.language === "zh" ? 1 : 0], values);

/** @type {(phrase: string, fallback?: string) => string} */
export const tOr = (phrase, fallback = phrase) =>
  Object.hasOwn(STRINGS, phrase) ? t(/** @type {Phrase} */ (phrase)) : fallback;

/** @type {(error: unknown) => string} */
export const refusalText = (error) => {
  const failure = /** @type {Failure} */ (error);
  const chinese = prefs.language === "zh" && refusalInChinese(failure);
  return chinese || `${failure.message.replace(/^[a-z](?!\d)/, (letter) => letter.toUpperCase())}.`;
};

/** The cause alone, where it is plain what was refused. @type {(failure: Failure) => string} */
export const causeText = (failure) => {
  const chinese = prefs.language === "zh" && detailsInChinese(failure.details);
  return chinese ? `${chinese}。` : refusalText(failure);
};

/** Why a record was read only in part. @type {(upload: Upload) => string} */
export const problemText = ({ problem, details }) =>
  t("stopsShort", (prefs.language === "zh" && detailsInChinese(details)) || `${problem}`);

/** @type {(kind: Kind, side: Side) => string} */
export const sideName = (kind, side) => t(SIDE_NAMES[kind][SIDES.indexOf(side)]);

/** @type {(player: Player | null) => string} */
export const playerName = (player) => (player?.level ? t("engineAt", player.level) : (player?.name ?? t("emptySeat")));

/** @type {(players: (Player | null)[]) => string} */
export const pairing = (players) =>
  players.includes(null) ? playerName(players[0] ?? players[1]) : t("versus", ...players.map(playerName));

/** @type {(offer: Offer, players: (Player | null)[]) => string} */
export const offerText = ({ kind, by }, players) => t(`asks.${kind}`, playerName(players[SIDES.indexOf(by)]));

/** @type {(kind: Kind, result: Ending | null) => string} */
export const resultText = (kind, result) => {
  if (!result) return t("unfinished");
  if (result.reason === "aborted") return t("aborted");
  const reason = t(`reason.${result.reason}`, sideName(kind, result.winner === "first" ? "second" : "first"));
  return result.winner ? t("wins", sideName(kind, result.winner), reason) : t("drawn", reason);
};

/** @type {(setup: Setup, clock?: TimeControl | null) => string} */
export const setupText = (setup, clock) => {
  const parts = [t(setup.game)];
  if (setup.game === "xiangqi" && setup.repetition) parts.push(tOr(`repetition.${setup.repetition}`));
  if (setup.game === "gomoku") parts.push(`${setup.size}×${setup.height}`, tOr(`${setup.rule}`));
  if (setup.game === "nim") parts.push(tOr(`${setup.rule}`), ...(setup.misere ? [t("misere")] : []));
  if (isSetUp(setup)) parts.push(t("fromPosition"));
  if (clock)
    parts.push(t(clock.increment ? "clockPlus" : "clockOf", +(clock.seconds / 60).toFixed(2), clock.increment));
  return parts.join(" · ");
};

/** @type {(seconds: number) => string} */
export const dateText = (seconds) =>
  new Date(1000 * seconds).toLocaleString(prefs.language, { dateStyle: "medium", timeStyle: "short" });

/** The players, or else the title. @type {(kind: Kind, tags: Tree["tags"]) => string | undefined} */
export const tagsTitle = (kind, tags) => {
  const named = new Map(tags);
  const sides = kind === "xiangqi" ? ["Red", "Black"] : kind === "gomoku" ? ["Black", "White"] : ["First", "Second"];
  const names = sides.map((side) => named.get(side) ?? "");
  return names.every(Boolean) ? t("versus", ...names) : named.get("Title") || undefined;
};

/** @type {(setup: Setup, tags: Tree["tags"], origin: Origin) => string} */
export const studyTitle = (setup, tags, { stored, game }) =>
  stored?.name ?? (game && pairing(game.players)) ?? tagsTitle(setup.game, tags) ?? setupText(setup);

/** @type {(kind: Kind, ply: Ply) => string} */
export const moveText = (kind, ply) => {
  if (kind === "tictactoe") return `${"abc"[+ply.move % 3]}${3 - Math.floor(+ply.move / 3)}`;
  if (ply.move === "pass") return t("pass");
  if (kind === "nim") {
    const [heap, taken, part] = ply.move.split(":");
    const taking = taken === "0" ? t("nimHeap", heap) : t("nimTake", heap, taken);
    return part ? t("nimSplit", taking, part) : taking;
  }
  const isChinese = prefs.notation === "byLanguage" ? prefs.language === "zh" : prefs.notation === "chinese";
  return (isChinese ? ply.chinese : ply.wxf) ?? ply.move;
};
