export type Color = "red" | "black";
export type Stone = "black" | "white";
export type Mark = "X" | "O";
export type Side = "first" | "second";
export type Notation = "iccs" | "wxf" | "chinese" | "traditional" | "vietnamese";
/** `mainland` is an approximation. */
export type RepetitionRule = "asian" | "mainland" | "check-only" | "none";
export type GomokuRule = "freestyle" | "exact" | "renju" | "caro" | "caro-long";
export type Offence = "check" | "chase" | "attack";

/** How a game has ended. A draw has no winner. */
export interface Outcome<Player> {
  winner: Player | null;
  reason: string;
}

/** The moves since a xiangqi position last occurred, each side's offence, and the end if they go on. */
export interface Cycle {
  plies: number;
  verdict: Outcome<Color>;
  red: Offence | null;
  black: Offence | null;
  /** The squares of the chased pieces. */
  chased: string[];
}
