//! Every bound on what clients can make the server hold or do. `docs/serve.md` lists them.

use std::time::Duration;

pub const CONNECTIONS: usize = 10_000;
pub const CONNECTIONS_PER_USER: usize = 8;
/// Those who are online, and those whose place is still being kept.
pub const USERS: usize = 10_000;
pub const ROOMS: usize = 5_000;
pub const WATCHERS: usize = 100;

pub const MESSAGE_BYTES: usize = 32 << 10;
pub const MESSAGES_PER_SECOND: f64 = 30.0;
pub const MESSAGE_BURST: f64 = 60.0;
pub const UPLOAD_BYTES: usize = 4 << 20;
/// A client with more than this waiting for it is cut off.
pub const BACKLOG_BYTES: usize = 4 << 20;

pub const NAME_CHARS: usize = 20;
pub const CHAT_CHARS: usize = 500;
/// The lines kept of the lobby's chat, of each room's, and of each user's private chat.
pub const CHAT_HISTORY: usize = 50;

/// More than a game of xiangqi can last under the move limit.
pub const PLIES: usize = 4_000;
/// The moves of an opened record, with its variations.
pub const RECORD_MOVES: usize = 50_000;
pub const STUDY_NAME_CHARS: usize = 100;
pub const STUDIES_PER_USER: u32 = 1_000;
/// Those of all users together.
pub const STUDY_BYTES: u64 = 1 << 30;
/// The games in one answer of the explorer.
pub const LISTED_GAMES: usize = 200;
pub const CLOCK_SECONDS: u32 = 24 * 3600;
pub const INCREMENT_SECONDS: u32 = 3600;
pub const NIM_HEAPS: usize = 10;
pub const NIM_HEAP: u64 = 50;
/// Misère play under any rule but plain Nim needs a search, which the solver finishes up to here.
pub const MISERE_TOKENS: u64 = 40;
pub const NIM_RULE_CHARS: usize = 32;

pub const THINKING: Duration = Duration::from_secs(2);
pub const ANALYSIS: Duration = Duration::from_secs(30);
pub const ANALYSIS_LINES: usize = 5;
/// Analyses and uploads that may wait for a thread.
pub const BACKGROUND_JOBS: usize = 64;

/// How long a place is kept after its user's last connection.
pub const ABSENCE: Duration = Duration::from_secs(300);
/// How long an unfinished game keeps its players' names for them.
pub const NAME_HOLD: Duration = Duration::from_secs(24 * 3600);
/// For a request's headers or body, and for a write.
pub const TRANSFER: Duration = Duration::from_secs(20);
pub const PING_INTERVAL: Duration = Duration::from_secs(15);
