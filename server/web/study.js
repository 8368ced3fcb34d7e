// A game on the analysis board: a tree of moves, whose positions the server works out.

import { api, refusal } from "./connection.js";

/** @import { LineAnswer, Ply, Position, RecordAnswer, SavedGame, Score, Setup } from "./wire.js" */
/**
 * @typedef {object} Step
 * @property {Ply | null} ply The move that leads here; none at the start.
 * @property {Step | null} parent
 * @property {Step[]} children
 * @property {Step} [chosen] The child that was last visited.
 * @property {string} comment
 * @property {Position} [position]
 * @property {Score} [score]
 */

const UPLOAD_BYTES = 4 << 20;

/** @type {(parent: Step | null, ply: Ply | null, comment?: string) => Step} */
const addStep = (parent, ply, comment = "") => {
  const step = { ply, parent, children: [], comment };
  parent?.children.push(step);
  return step;
};

/** @type {(steps: Step[]) => Ply[]} */
export const pliesOf = (steps) => steps.flatMap((step) => step.ply ?? []);
/** @type {(steps: Step[]) => string[]} */
export const movesOf = (steps) => pliesOf(steps).map((ply) => ply.move);

/** @type {(setup: Setup, moves: string[], from?: number) => Promise<LineAnswer>} */
const replay = (setup, moves, from = 0) => api("line", JSON.stringify({ setup, moves, from }));

export class Study {
  root = addStep(null, null);
  current = this.root;
  /** @type {SavedGame | undefined} */
  saved;
  /** @type {{ file: Blob, number: number, record: RecordAnswer } | undefined} */
  upload;

  /** @param {Setup} setup */
  constructor(setup) {
    this.setup = setup;
  }

  /** @type {(setup: Setup, moves?: string[]) => Promise<Study>} */
  static ofLine = async (setup, moves = []) => {
    const line = await replay(setup, moves);
    const study = new Study(line.setup);
    line.moves.reduce((parent, ply) => addStep(parent, ply), study.root);
    study.line().forEach((step, ply) => (step.position = line.positions[ply]));
    return study;
  };

  /** @type {(id: string) => Promise<Study>} */
  static ofSaved = async (id) => {
    if (!/^\d{1,15}$/.test(id)) throw refusal({ code: "not_found", message: "there is no such game", details: [] });
    /** @type {SavedGame} */
    const saved = await api(`games/${id}`);
    return Object.assign(await Study.ofLine(saved.setup, saved.moves), { saved });
  };

  /** @type {(file: Blob, number?: number, rule?: string) => Promise<Study>} */
  static ofFile = async (file, number = 1, rule = "") => {
    if (file.size > UPLOAD_BYTES)
      throw refusal({
        code: "too_large",
        message: "an upload is at most 4 MiB",
        details: [{ code: "too_many_bytes", most: UPLOAD_BYTES }],
      });
    /** @type {RecordAnswer} */
    const record = await api(`records?game=${number}${rule && `&rule=${rule}`}`, file);
    const study = Object.assign(new Study(record.setup), { upload: { file, number, record } });
    study.root.comment = record.comment;
    /** @type {Step[]} */
    const steps = [];
    for (const move of record.moves) steps.push(addStep(steps[move.parent ?? -1] ?? study.root, move, move.comment));
    await study.go(study.root);
    return study;
  };

  /** From the start to `step`. @type {(step?: Step) => Step[]} */
  path = (step = this.current) => {
    const steps = [];
    for (let at = /** @type {Step | null} */ (step); at; at = at.parent) steps.push(at);
    return steps.reverse();
  };

  /** From the start, through `step`, to the end. @type {(step?: Step) => Step[]} */
  line = (step = this.current) => {
    const steps = this.path(step);
    for (let at = step; at.children.length; steps.push(at)) at = at.chosen ?? at.children[0];
    return steps;
  };

  /** @type {(step: Step) => Promise<void>} */
  go = async (step) => {
    if (!step.position) {
      const line = this.line(step);
      const from = line.findIndex((each) => !each.position);
      const { positions } = await replay(this.setup, movesOf(line), from);
      positions.forEach((position, place) => (line[from + place].position = position));
    }
    for (const each of this.path(step)) if (each.parent) each.parent.chosen = each;
    this.current = step;
  };

  /** Follows a move, which becomes a variation if it is new. @type {(move: string) => Promise<void>} */
  play = async (move) => {
    const parent = this.current;
    const known = parent.children.find((child) => child.ply?.move === move);
    if (known) return this.go(known);
    const moves = [...movesOf(this.path()), move];
    const line = await replay(this.setup, moves, moves.length);
    return this.go(Object.assign(addStep(parent, line.moves[moves.length - 1]), { position: line.positions[0] }));
  };
}
