/** A place in a record's tree. The root has no move, and a node's parent is the last before it with a lower ply. */
export interface RecordNode {
  move: string | null;
  ply: number;
  comment: string;
}

/** One game of a file. */
export interface GameRecord {
  tags: Record<string, string>;
  result: "1-0" | "0-1" | "1/2-1/2" | "*";
  /** The game at the end of the main line, as `toText()` writes it. */
  game: string;
  /** The root, the main line, and then the variations. */
  nodes: RecordNode[];
}

/** The games of a file that read, and why the others do not. */
export interface GameFile {
  records: GameRecord[];
  errors: string[];
}
