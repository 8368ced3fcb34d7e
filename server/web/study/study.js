// A game on the analysis board. The server works its positions out.

import { api } from "../connection.js";
import { childBy, graft, lineThrough, movesOf, pathTo, stepsOf, subtree, treeMoves } from "./steps.js";

/** @import { LineAnswer, RecordAnswer, SavedGame, Score, Setup, StudySummary, Tree } from "../wire.js" */
/** @import { Step } from "./steps.js" */
/** @typedef {Pick<RecordAnswer, "games" | "problem" | "details"> & { file: string, number: number, rule: string }} Upload */
/** @typedef {{ game?: SavedGame, stored?: StudySummary, upload?: Upload }} Origin */
/**
 * @typedef {object} Draft A study as the browser keeps it.
 * @property {string} key
 * @property {Tree} tree
 * @property {Origin} origin
 * @property {boolean} [isChanged] Whether it holds work that the server lacks.
 * @property {(Score | undefined)[]} [scores] Those of the root, and of each move.
 * @property {number} [updated] In milliseconds.
 */

/** @type {(setup: Setup, moves: string[], from?: number) => Promise<LineAnswer>} */
export const replay = (setup, moves, from = 0) => api("line", JSON.stringify({ setup, moves, from }));

export class Study {
  isFlipped = false;
  #journeys = 0;

  /** @param {Draft} draft */
  constructor({ key, tree, origin, isChanged = false, scores = [] }) {
    const steps = stepsOf(tree);
    scores.forEach((score, place) => (steps[place].score = score));
    this.key = key;
    this.setup = tree.setup;
    this.tags = tree.tags;
    this.origin = origin;
    this.isChanged = isChanged;
    this.root = steps[0];
    this.current = steps[0];
  }

  /** @type {() => Draft} */
  draft = () => {
    const { key, setup, tags, origin, isChanged } = this;
    const steps = subtree(this.root);
    const tree = { setup, tags, ...this.root.notes, moves: treeMoves(steps) };
    return { key, tree, origin, isChanged, scores: steps.map((step) => step.score), updated: Date.now() };
  };

  /** The tree without its notations, which would triple its size. @type {() => Tree} */
  bareTree = () => {
    const { tree } = this.draft();
    return { ...tree, moves: tree.moves.map((move) => ({ ...move, chinese: undefined, wxf: undefined })) };
  };

  /** @type {() => Step[]} */
  line = () => lineThrough(this.current);

  /** The moves that lead to the current position. @type {() => string[]} */
  moves = () => movesOf(pathTo(this.current));

  /** @type {(step: Step) => Promise<void>} */
  go = async (step) => {
    const journey = ++this.#journeys;
    if (!step.position) {
      const line = lineThrough(step);
      const from = line.findIndex((each) => !each.position);
      const { positions } = await replay(this.setup, movesOf(line), from);
      positions.forEach((position, place) => (line[from + place].position = position));
    }
    if (journey === this.#journeys) this.current = step;
  };

  /** Follows `moves` from the start, as far as the tree has them. @type {(moves: string[]) => Promise<void>} */
  follow = (moves) => {
    let step = this.root;
    for (const move of moves) {
      const next = childBy(step, move);
      if (!next) break;
      step = next;
    }
    return this.go(step);
  };

  /** Follows a move, and says whether it is new. @type {(move: string) => Promise<boolean>} */
  play = async (move) => {
    const parent = this.current;
    const known = childBy(parent, move);
    if (known) return this.go(known).then(() => false);
    const { moves, positions } = await replay(this.setup, [...this.moves(), move], parent.depth + 1);
    // Its score was that of a game which had ended there.
    if (parent.position?.result) parent.score = undefined;
    await this.go(Object.assign(graft(parent, moves.slice(-1)), { position: positions[0] }));
    return true;
  };
}
