// The messages of the WebSocket and the answers of /api. docs/wire.md says what they mean.

export type Side = "first" | "second";
export type Kind = Setup["game"];
export type OfferKind = "undo" | "draw" | "rematch";
export type Scope = "lobby" | "room" | "private";

export type Setup =
  | { game: "xiangqi"; fen?: string }
  | { game: "gomoku"; size?: number; height?: number; rule?: string }
  | { game: "tictactoe" }
  | { game: "nim"; heaps?: number[]; rule?: string; misere?: boolean };

export type XiangqiBoard = { game: "xiangqi"; fen: string; legal: string[]; check: string | null };
export type GomokuBoard = { game: "gomoku"; rows: string[]; forbidden: string[]; line: string[] };
export type TictactoeBoard = { game: "tictactoe"; cells: string; line: number[] };
export type NimBoard = { game: "nim"; heaps: number[]; legal: string[] };
export type Board = XiangqiBoard | GomokuBoard | TictactoeBoard | NimBoard;

export type Ply = { move: string; chinese?: string; wxf?: string };
export type Ending = { winner: Side | null; reason: string };
export type Position = { board: Board; turn: Side; result: Ending | null };
export type TimeControl = { seconds: number; increment: number };
export type Clocks = { first: number; second: number; running: Side | null };
export type Person = { id: number; name: string };
export type OnlineUser = Person & { room: number | null };
export type Player = { user: number | null; name: string; level: number | null };
export type ChatLine = { scope: Scope; from: Person; to: Person | null; text: string; at: number };
export type Score = { points: number | null; win_in: number | null; chances: number };
export type EngineLine = { score: Score; moves: Ply[] };
export type Refusal = { code: string; message: string };

export type RoomSummary = {
  id: number;
  setup: Setup;
  clock: TimeControl | null;
  players: [Player | null, Player | null];
  stage: "waiting" | "playing" | "over";
  open: boolean;
};

export type Room = RoomSummary &
  Position & {
    game: number | null;
    present: [boolean, boolean];
    watchers: Person[];
    invited: number[];
    moves: Ply[];
    clocks: Clocks | null;
    offer: { kind: OfferKind; by: Side } | null;
  };

export type NewRoom = {
  setup: Setup;
  clock?: TimeControl | null;
  side?: Side | null;
  level?: number;
  open?: boolean;
};

export type Request =
  | { type: "hello"; name?: string; token?: string; lobby?: boolean }
  | { type: "rename"; name: string }
  | ({ type: "create" } & NewRoom)
  | { type: "join" | "watch"; room: number }
  | { type: "resume"; game: number }
  | { type: "invite"; user: number }
  | { type: "reply"; room: number; accept: boolean }
  | { type: "move"; move: string; ply?: number }
  | { type: "offer"; kind: OfferKind }
  | { type: "answer"; kind: OfferKind; accept: boolean }
  | { type: "chat"; scope: Scope; user?: number; text: string }
  | { type: "analyse" | "graph"; setup: Setup; moves?: string[]; lines?: number }
  | { type: "leave" | "resign" | "hint" | "stop" | "ping" };

export type Notice =
  | { type: "ok"; id: number }
  | ({ type: "error"; id: number | null } & Refusal)
  | { type: "welcome"; version: number; user: Person; token: string }
  | { type: "renamed"; user: Person }
  | { type: "lobby"; users: OnlineUser[]; gone: number[]; rooms: RoomSummary[]; closed: number[] }
  | { type: "room"; room: Room | null }
  | ({ type: "moved"; room: number; ply: number; move: Ply; clocks: Clocks | null } & Position)
  | { type: "declined"; kind: OfferKind }
  | { type: "hint"; ply: number; move: Ply }
  | { type: "invited"; from: Person; room: RoomSummary }
  | { type: "uninvited"; room: number }
  | { type: "refused"; user: Person }
  | { type: "chat"; lines: ChatLine[] }
  | { type: "analysis"; id: number | null; depth: number; lines: EngineLine[] }
  | { type: "graph"; id: number | null; ply: number; score: Score };

export type SavedGame = {
  id: number;
  setup: Setup;
  players: [Player, Player];
  clock: TimeControl | null;
  moves: string[];
  result: Ending | null;
  started: number;
  updated: number;
};

export type GamesAnswer = { games: SavedGame[]; more: boolean };
export type LineAnswer = { setup: Setup; moves: Ply[]; positions: Position[] };
export type RecordAnswer = {
  setup: Setup;
  games: number;
  tags: [string, string][];
  comment: string;
  moves: (Ply & { parent: number | null; comment: string })[];
  problem: string | null;
};
