// The players who have used this browser. A token is the only way back to a name and a seat.

import { recall, remember } from "./prefs.js";

/** @typedef {{ token: string, name: string }} KnownPlayer */

/** The latest first. @type {() => KnownPlayer[]} */
export const knownPlayers = () => {
  try {
    return [...JSON.parse(recall("localStorage", "players") ?? "[]")].filter((player) => player?.token && player.name);
  } catch {
    return [];
  }
};

/** @type {(players: KnownPlayer[]) => void} */
const keep = (players) => remember("localStorage", "players", JSON.stringify(players));

/** @type {(token: string) => void} */
export const forgetPlayer = (token) => keep(knownPlayers().filter((player) => player.token !== token));

/** @type {(player: KnownPlayer) => void} */
export const rememberPlayer = (player) =>
  keep([player, ...knownPlayers().filter(({ token }) => token !== player.token)]);
