/** Nothing can interrupt a call, so `nodes`, `timeMs` or a search's `depth` is required. The first one met ends it. */
export interface Limits {
  nodes?: number;
  timeMs?: number;
}

export interface SearchOptions extends Limits {
  /** In plies. */
  depth?: number;
  /** How many of the best lines to report. */
  lines?: number;
  /** From 1 for a beginner to 8 for full strength. */
  level?: number;
  /** Varies the play at a level. */
  seed?: number;
  /** Gets the report of each iteration. An exception ends the search and is passed on. */
  onProgress?: (report: Report) => void;
}

/** For the side to move: an estimate, or the plies to a forced end. `expectedResult` is 1 for a sure win. */
export type Score = ({ points: number } | { winIn: number } | { lossIn: number }) & { expectedResult: number };

/** What a search has found. The best line is first, and without moves there is none. */
export interface Report {
  bestMove: string | null;
  score: Score;
  lines: { score: Score; moves: string[] }[];
  depth: number;
  nodes: number;
  timeMs: number;
}

/** A solver's answer, with the moves of a win. Only `unknown` is not proved. */
export interface Proof<Verdict> {
  verdict: Verdict | "unknown";
  moves: string[];
}

/** The value of an m,n,k game for the side to move. Without one, the move is a guess. */
export interface Solution {
  value: "win" | "draw" | "loss" | null;
  bestMove: number | null;
}
