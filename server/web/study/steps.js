// A tree of moves. A step's first child continues its line, and the others begin variations.

/** @import { Ply, Position, Score, Tree, TreeMove } from "../wire.js" */
/** @typedef {Pick<Tree, "comment" | "glyphs" | "labels">} Notes */
/**
 * @typedef {object} Step
 * @property {number} id
 * @property {Ply | null} ply The move that leads here; none at the start.
 * @property {number} depth How many moves lead here.
 * @property {Step | null} parent
 * @property {Step[]} children
 * @property {Notes} notes
 * @property {Ply[]} banned The moves that the engine is to leave out here.
 * @property {Position} [position]
 * @property {Score} [score]
 * @property {boolean} [isReviewed]
 */

/** The signs of PGN's glyphs 1 to 6. */
export const MARKS = ["", "!", "?", "!!", "??", "!?", "?!"];
/** An inaccuracy, a mistake and a blunder. */
export const FAULTS = /** @type {const} */ ([6, 2, 4]);

let lastId = 0;

/** @type {(parent: Step | null, ply: Ply | null, notes?: Notes) => Step} */
export const addStep = (parent, ply, { comment, glyphs, labels } = { comment: "" }) => {
  const [depth, notes] = [parent ? parent.depth + 1 : 0, { comment, glyphs, labels }];
  const step = { id: ++lastId, ply, depth, parent, children: [], notes, banned: [] };
  parent?.children.push(step);
  return step;
};

/** @type {(step: Step, move: string) => Step | undefined} */
export const childBy = (step, move) => step.children.find((child) => child.ply?.move === move);

/** Adds those of `plies` that are new, and gives the last. @type {(from: Step, plies: Ply[]) => Step} */
export const graft = (from, plies) => plies.reduce((at, ply) => childBy(at, ply.move) ?? addStep(at, ply), from);

/** @type {(steps: Step[]) => string[]} */
export const movesOf = (steps) => steps.flatMap((step) => step.ply?.move ?? []);

/** From the start to `step`. @type {(step: Step) => Step[]} */
export const pathTo = (step) => {
  const steps = [];
  for (let at = /** @type {Step | null} */ (step); at; at = at.parent) steps.push(at);
  return steps.reverse();
};

/** From the start, through `step`, to the end of its line. @type {(step: Step) => Step[]} */
export const lineThrough = (step) => {
  const steps = pathTo(step);
  for (let at = step.children[0]; at; at = at.children[0]) steps.push(at);
  return steps;
};

/** `top` and all that follows it, each after its parent and its elder siblings. @type {(top: Step) => Step[]} */
export const subtree = (top) => {
  const steps = [top];
  for (const step of steps) steps.push(...step.children);
  return steps;
};

/** The first step of each variation on the way to `step`. @type {(step: Step) => Step[]} */
export const turnsTo = (step) => pathTo(step).filter((at) => at.parent && at.parent.children[0] !== at);

/** Puts `step` ahead of its siblings. @type {(step: Step) => void} */
export const promote = (step) => {
  if (step.parent) step.parent.children = [step, ...step.parent.children.filter((child) => child !== step)];
};

/** @type {(step: Step) => void} */
export const cutOff = (step) => {
  if (step.parent) step.parent.children = step.parent.children.filter((child) => child !== step);
};

/** @type {(glyph: number) => boolean} */
const isMark = (glyph) => !!MARKS[glyph];

/** The glyph that judges the move, or 0. @type {(step: Step) => number} */
export const markOf = (step) => step.notes.glyphs?.find(isMark) ?? 0;

/** Glyphs of other kinds stay. @type {(step: Step, glyph: number) => void} */
export const setMark = ({ notes }, glyph) => {
  notes.glyphs = [...(glyph ? [glyph] : []), ...(notes.glyphs ?? []).filter((other) => !isMark(other))];
};

/** The root, and then a step for each move of the tree. @type {(tree: Tree) => Step[]} */
export const stepsOf = (tree) => {
  const steps = [addStep(null, null, tree)];
  for (const { parent, move, chinese, wxf, ...notes } of tree.moves)
    steps.push(addStep(steps[(parent ?? -1) + 1], { move, chinese, wxf }, notes));
  return steps;
};

/** The moves of a whole `subtree`, as the wire has them. @type {(steps: Step[]) => TreeMove[]} */
export const treeMoves = ([, ...steps]) => {
  const places = new Map(steps.map((step, place) => [step.id, place]));
  return steps.flatMap(({ ply, parent, notes }) =>
    ply && parent ? { parent: places.get(parent.id) ?? null, ...ply, ...notes } : [],
  );
};
