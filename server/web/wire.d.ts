// The messages of the WebSocket and the answers of /api. docs/wire.md says what they mean.
// Generated from the server's types by `UPDATE_WIRE=1 cargo test -p qipan-server`.

export type Kind = Setup["game"];
export type XiangqiBoard = Extract<Board, { game: "xiangqi" }>;
export type GomokuBoard = Extract<Board, { game: "gomoku" }>;
export type TictactoeBoard = Extract<Board, { game: "tictactoe" }>;
export type NimBoard = Extract<Board, { game: "nim" }>;

/**
 * All that a client needs to draw a position and offer its moves, without knowing the rules.
 */
export type Board = { "game": "xiangqi", fen: string, legal: Array<string>, check: string | null, }
  | { "game": "gomoku", rows: Array<string>, forbidden: Array<string>, line: Array<string>, }
  | { "game": "tictactoe", cells: string, line: Array<number>, }
  | { "game": "nim", heaps: Array<number>, legal: Array<string>, };

export type ChatLine = { scope: Scope, from: Person, to: Person | null, text: string, at: number, };

/**
 * A move of a book or of a collection.
 */
export type Choice = { results: Results, weight: number | null, note: string, move: string, chinese?: string, wxf?: string, };

/**
 * The milliseconds left.
 */
export type Clocks = { first: number, second: number, running: Side | null, };

export type Code = "bad_message" | "no_hello" | "too_fast" | "too_large" | "forbidden" | "not_found" | "no_name" | "bad_name" | "name_taken" | "too_many_tabs" | "user_away" | "user_busy" | "bad_chat" | "bad_setup" | "no_room" | "room_full" | "not_invited" | "in_game" | "not_in_room" | "not_seated" | "not_started" | "under_way" | "game_over" | "not_your_turn" | "stale_move" | "bad_move" | "illegal_move" | "in_check" | "facing_kings" | "occupied" | "forbidden_overline" | "forbidden_double_four" | "forbidden_double_three" | "nothing_to_undo" | "offer_pending" | "no_offer" | "no_hint" | "no_analysis" | "bad_record" | "bad_format" | "no_study" | "not_owner" | "stale_study" | "bad_study_name" | "too_many_studies" | "server_full" | "busy" | "engine" | "storage";

/**
 * Why a user is no longer in their room.
 */
export type Departure = "left" | "players_left" | "put_aside";

/**
 * A `piece` is a FEN letter.
 */
export type Detail = { "code": "at_line", line: number, }
  | { "code": "at_offset", offset: number, }
  | { "code": "at_move", ply: number, text: string, }
  | { "code": "at_start" }
  | { "code": "fen_empty" }
  | { "code": "fen_rank_count", ranks: number, }
  | { "code": "fen_rank_width", rank: number, }
  | { "code": "fen_character", text: string, }
  | { "code": "fen_side_to_move", text: string, }
  | { "code": "fen_counter", text: string, }
  | { "code": "fen_trailing", text: string, }
  | { "code": "missing_king", side: Side, }
  | { "code": "too_many_pieces", piece: string, }
  | { "code": "misplaced_piece", piece: string, square: string, }
  | { "code": "kings_facing" }
  | { "code": "waiting_side_in_check", side: Side, }
  | { "code": "unreadable_move" }
  | { "code": "no_piece_fits" }
  | { "code": "move_off_board" }
  | { "code": "ambiguous_move", moves: Array<string>, }
  | { "code": "no_piece", square: string, }
  | { "code": "wrong_turn", side: Side, }
  | { "code": "own_piece", square: string, }
  | { "code": "out_of_reach", piece: string, square: string, }
  | { "code": "king_in_check" }
  | { "code": "off_board", point: string, }
  | { "code": "occupied", point: string, }
  | { "code": "forbidden_point", point: string, }
  | { "code": "game_ended" }
  | { "code": "no_game" }
  | { "code": "no_such_game", number: number, games: number, }
  | { "code": "malformed" }
  | { "code": "unknown_version", version: number, }
  | { "code": "truncated" }
  | { "code": "too_many_bytes", most: number, }
  | { "code": "too_many_moves", most: number, }
  | { "code": "line_too_long", most: number, }
  | { "code": "nested_too_deep", most: number, }
  | { "code": "too_many_tags", most: number, }
  | { "code": "board_size", least: number, most: number, }
  | { "code": "gomoku_rule" }
  | { "code": "nim_heaps", heaps: number, tokens: number, }
  | { "code": "nim_rule" }
  | { "code": "nim_rule_length", most: number, }
  | { "code": "misere_tokens", most: number, }
  | { "code": "clock_range", seconds: number, increment: number, }
  | { "code": "level_range", most: number, };

export type Ending = { winner: Side | null, reason: Reason, };

export type EngineLine = { score: Score, moves: Array<Ply>, };

/**
 * A win without `plies` is one by the rule against perpetual check.
 */
export type Exact = { "outcome": "win", plies: number | null, }
  | { "outcome": "draw" }
  | { "outcome": "loss", plies: number | null, }
  | { "outcome": "unknown" };

export type ExploreAnswer = { opening: Opening | null, book: Array<Choice>, has_library: boolean, collection: Found | null, table: Solved | null, };

export type Found = { results: Results, moves: Array<Choice>, games: Array<FoundGame>, };

export type FoundGame = { id: number, tags: Array<[string, string]>, result: string, ply: number, mirrored: boolean, next: Ply | null, };

export type GamesAnswer = { games: Array<SavedGame>, more: boolean, };

export type GomokuSetup = { size?: number, height?: number | null, rule?: string,
/**
 * Stones that stand before the first move, as lists of points.
 */
black?: string | null, white?: string | null, white_begins?: boolean | null, };

export type Hello = { name?: string | null, token?: string | null,
/**
 * Whether this connection wants the lobby's lists and chat.
 */
lobby?: boolean, };

/**
 * The engine's opinion of a move that was played.
 */
export type Judged = { score: Score, best: EngineLine,
/**
 * 6, 2 or 4 for an inaccuracy, a mistake or a blunder.
 */
glyph: number | null, };

export type LineAnswer = { setup: Setup, moves: Array<Ply>,
/**
 * After `from` moves, and after each later one.
 */
positions: Array<Position>, };

export type LobbyNews = { users: Array<OnlineUser>, gone: Array<number>, rooms: Array<RoomSummary>, closed: Array<number>, };

export type NewRoom = { setup: Setup, clock?: TimeControl | null,
/**
 * Drawn by lot if there is none.
 */
side?: Side | null,
/**
 * Seats the engine opposite.
 */
level?: number | null,
/**
 * Whether anyone may join, or only those invited.
 */
open?: boolean, };

export type NimSetup = { heaps?: Array<number>, rule?: string, misere?: boolean, };

export type Notice = { "type": "ok", id: number, }
  | { "type": "error", id: number | null, code: Code, message: string,
/**
 * Where the fault is, and then what it is.
 */
details: Array<Detail>, }
  | { "type": "welcome", version: number, user: Person, token: string, }
  | { "type": "renamed", user: Person, }
  | { "type": "lobby" } & LobbyNews
  | { "type": "room", room: Room | null, reason?: Departure, }
  | { "type": "moved", room: number, ply: number, move: Ply, board: Board, turn: Side, clocks: Clocks | null, result: Ending | null, }
  | { "type": "declined", kind: OfferKind, }
  | { "type": "hint", ply: number, move: Ply, }
  | { "type": "invited", from: Person, room: RoomSummary, }
  | { "type": "uninvited", room: number, }
  | { "type": "refused", user: Person, }
  | { "type": "chat", lines: Array<ChatLine>, }
  | { "type": "analysis", id: number | null, depth: number, lines: Array<EngineLine>, }
  | { "type": "graph", id: number | null, ply: number, score: Score, }
  | { "type": "judged", id: number | null, ply: number, score: Score, best: EngineLine,
/**
 * 6, 2 or 4 for an inaccuracy, a mistake or a blunder.
 */
glyph: number | null, };

export type Offer = { kind: OfferKind, by: Side, };

export type OfferKind = "undo" | "draw" | "rematch";

export type OnlineUser = { id: number, name: string, room: number | null, };

export type Opening = { ecco: string, chinese: string, english: string, };

export type Person = { id: number, name: string, };

/**
 * A user, or the engine at a level.
 */
export type Player = { user: number | null, name: string, level: number | null, };

/**
 * A move that was played.
 */
export type Ply = { move: string, chinese?: string, wxf?: string, };

/**
 * A board with what the rules say about it.
 */
export type Position = { board: Board, turn: Side, result: Ending | null, };

export type Reason = "time" | "resignation" | "left" | "agreement" | "aborted" | "checkmate" | "stalemate" | "perpetual_check" | "perpetual_chase" | "mutual_perpetual_check" | "mutual_perpetual_chase" | "perpetual_attack" | "mutual_perpetual_attack" | "repetition" | "move_limit" | "no_attacking_pieces" | "five_in_a_row" | "forbidden_overline" | "forbidden_double_four" | "forbidden_double_three" | "three_in_a_row" | "full_board" | "no_move_left" | "other";

/**
 * One game of an uploaded file.
 */
export type RecordAnswer = {
/**
 * How many the file holds.
 */
games: number,
/**
 * Why the game stops short, if it does.
 */
problem: string | null,
/**
 * The particulars of that.
 */
details: Array<Detail>, setup: Setup, tags: Array<[string, string]>,
/**
 * Each after its parent, and a main line's move before its alternatives.
 */
moves: Array<TreeMove>, comment: string,
/**
 * PGN's numbers for marks: 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`.
 */
glyphs?: Array<number>,
/**
 * Points of a gomoku board, and the texts on them.
 */
labels?: Array<[string, string]>, };

/**
 * A code and details for programs, and an English sentence for people.
 */
export type Refusal = { code: Code, message: string,
/**
 * Where the fault is, and then what it is.
 */
details: Array<Detail>, };

export type Request = { "type": "hello" } & Hello
  | { "type": "rename", name: string, }
  | { "type": "create" } & NewRoom
  | { "type": "join", room: number, }
  | { "type": "watch", room: number, }
  | { "type": "resume", game: number, }
  | { "type": "leave" }
  | { "type": "invite", user: number, }
  | { "type": "reply", room: number, accept: boolean, }
  | { "type": "move", move: string,
/**
 * The moves that the client has seen, so that one meant for another position is refused.
 */
ply?: number | null, }
  | { "type": "offer", kind: OfferKind, }
  | { "type": "answer", kind: OfferKind, accept: boolean, }
  | { "type": "resign" }
  | { "type": "hint" }
  | { "type": "chat", scope: Scope, user?: number | null, text: string, }
  | { "type": "analyse" } & Study
  | { "type": "graph" } & Study
  | { "type": "review" } & Study
  | { "type": "stop" }
  | { "type": "ping" };

export type Results = { games: number, first: number, draws: number, second: number, };

export type Room = { game: number | null, present: [boolean, boolean],
/**
 * The game was resumed, and its clocks stand until both players are at the board.
 */
held: boolean, watchers: Array<Person>, invited: Array<number>, moves: Array<Ply>, board: Board, turn: Side, clocks: Clocks | null, result: Ending | null, offer: Offer | null, id: number, setup: Setup, clock: TimeControl | null, players: [Player | null, Player | null], stage: Stage, open: boolean, };

export type RoomSummary = { id: number, setup: Setup, clock: TimeControl | null, players: [Player | null, Player | null], stage: Stage, open: boolean, };

export type SavedGame = { id: number, setup: Setup, players: [Player, Player], clock: TimeControl | null, moves: Array<string>, result: Ending | null, started: number, updated: number, };

export type Scope = "lobby" | "room" | "private";

/**
 * A score from the first player's side.
 */
export type Score = { points: number | null,
/**
 * Plies to a forced win, negative if it is the second player's.
 */
win_in: number | null, chances: number, };

/**
 * A game and its variant: all that a list of moves needs to be replayed.
 */
export type Setup = { "game": "xiangqi" } & XiangqiSetup
  | { "game": "gomoku" } & GomokuSetup
  | { "game": "tictactoe" }
  | { "game": "nim" } & NimSetup;

export type Side = "first" | "second";

/**
 * The values are those of the side to move.
 */
export type Solved = { value: Exact, moves: Array<SolvedMove>, };

export type SolvedMove = { value: Exact, move: string, chinese?: string, wxf?: string, };

export type Stage = "waiting" | "playing" | "over";

export type StudiesAnswer = { studies: Array<StudySummary>, more: boolean, };

/**
 * A line of play on an analysis board.
 */
export type Study = { setup: Setup, moves?: Array<string>, lines?: number | null,
/**
 * Moves that an analysis rules out.
 */
ban?: Array<string>,
/**
 * The moves that a graph or a review passes over.
 */
from?: number, };

export type StudyAnswer = { study: StudySummary, tree: Tree, };

export type StudySummary = { id: number, name: string, owner: Person, setup: Setup, moves: number, revision: number, updated: number, };

/**
 * Each side's time for the game, and what a move adds to it, in seconds.
 */
export type TimeControl = { seconds: number, increment: number, };

export type Tree = { setup: Setup, tags: Array<[string, string]>,
/**
 * Each after its parent, and a main line's move before its alternatives.
 */
moves: Array<TreeMove>, comment: string,
/**
 * PGN's numbers for marks: 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`.
 */
glyphs?: Array<number>,
/**
 * Points of a gomoku board, and the texts on them.
 */
labels?: Array<[string, string]>, };

export type TreeMove = {
/**
 * The index of the move before, if there is one.
 */
parent: number | null, move: string, chinese?: string, wxf?: string, comment: string,
/**
 * PGN's numbers for marks: 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`.
 */
glyphs?: Array<number>,
/**
 * Points of a gomoku board, and the texts on them.
 */
labels?: Array<[string, string]>, };

export type XiangqiSetup = { fen?: string | null, repetition?: string | null, occurrence?: number | null, };
