//! Making a book from games.

use super::keys::{Keys, OWN};
use super::{BookError, BookMove, Tally, native};
use crate::game::GameResult;
#[cfg(feature = "records")]
use crate::xiangqi::record::Record;
use crate::xiangqi::{IllegalMove, Move, Position};

/// Counts the results of each move in the openings of some games.
///
/// A move's weight is 3 for each win, 1 for each loss, and 2 for any other game.
///
/// ```
/// use qipan::game::GameResult;
/// use qipan::xiangqi::Position;
/// use qipan::xiangqi::book::{Book, Builder};
///
/// let mut builder = Builder::new().plies(20);
/// builder.add_game(&Position::new(), ["h2e2".parse()?], Some(GameResult::Draw))?;
/// let book = Book::from_bytes(builder.to_bytes()?)?;
/// assert_eq!(book.moves(&Position::new())?[0].tally.draws, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder {
    plies: usize,
    min_games: u64,
    /// The games' start positions. A run of games shares one.
    starts: Vec<Position>,
    lines: Vec<Line>,
}

#[derive(Clone, Debug)]
struct Line {
    start: usize,
    moves: Box<[Move]>,
    /// The first moves of a variation are counted with the line that it leaves.
    shared_plies: usize,
    result: Option<GameResult>,
}

impl Builder {
    /// How far into each game a book goes, unless set otherwise.
    pub const DEFAULT_PLIES: usize = 40;

    /// A builder with no games.
    pub fn new() -> Builder {
        Builder {
            plies: Builder::DEFAULT_PLIES,
            min_games: 1,
            starts: Vec::new(),
            lines: Vec::new(),
        }
    }

    /// Takes this many plies from each game that is added from now on.
    pub fn plies(self, plies: usize) -> Builder {
        Builder { plies, ..self }
    }

    /// Leaves out the moves that were made in fewer games. The default is 1.
    pub fn min_games(self, min_games: u64) -> Builder {
        Builder { min_games, ..self }
    }

    /// Adds a game, unless one of the moves that would be taken is illegal.
    pub fn add_game(
        &mut self,
        start: &Position,
        moves: impl IntoIterator<Item = Move>,
        result: Option<GameResult>,
    ) -> Result<(), IllegalMove> {
        let moves: Box<[Move]> = moves.into_iter().take(self.plies).collect();
        moves.iter().try_fold(*start, |position, &mv| position.after(mv))?;
        self.add_line(start, moves, 0, result);
        Ok(())
    }

    /// Adds the main line of `record`.
    #[cfg(feature = "records")]
    pub fn add_record(&mut self, record: &Record) {
        let moves = record.main_line().take(self.plies).collect();
        self.add_line(record.start_position(), moves, 0, record.result());
    }

    /// Adds each variation of `record` as a game with no result.
    #[cfg(feature = "records")]
    pub fn add_variations(&mut self, record: &Record) {
        let (mut path, plies, mut last_ply) = (Vec::new(), self.plies, 0);
        for node in record.nodes().skip(1).filter(|node| node.ply() <= plies) {
            path.truncate(node.ply() - 1);
            if node.ply() <= last_ply {
                let rest = node.line().filter_map(|node| node.mv());
                let moves = path.iter().copied().chain(rest).take(plies).collect();
                self.add_line(record.start_position(), moves, path.len(), None);
            }
            path.extend(node.mv());
            last_ply = node.ply();
        }
    }

    fn add_line(
        &mut self,
        start: &Position,
        moves: Box<[Move]>,
        shared_plies: usize,
        result: Option<GameResult>,
    ) {
        if self.starts.last() != Some(start) {
            self.starts.push(*start);
        }
        self.lines.push(Line { start: self.starts.len() - 1, moves, shared_plies, result });
    }

    /// The book in qipan's own format. It fails only if that would be too large to read.
    pub fn to_bytes(&self) -> Result<Vec<u8>, BookError> {
        native::write(rows(&self.sightings(&OWN), self.min_games))
    }

    /// Writes the book as an `.obk`, for other programs. The file must be absent or empty.
    #[cfg(all(feature = "sqlite", not(target_family = "wasm")))]
    pub fn write_obk(&self, path: impl AsRef<std::path::Path>) -> Result<(), BookError> {
        let sightings = self.sightings(&super::keys::OBK);
        super::database::write_obk(path.as_ref(), rows(&sightings, self.min_games))
    }

    /// Each move of each game once, in order.
    fn sightings(&self, keys: &Keys) -> Vec<Sighting> {
        let mut all = Vec::with_capacity(self.lines.iter().map(|line| line.moves.len()).sum());
        let mut own = Vec::new();
        for line in &self.lines {
            let steps = keys.along(&self.starts[line.start], line.moves.iter().copied());
            own.extend(steps.skip(line.shared_plies).filter_map(|(images, mover, mv)| {
                Some((images.shared(), images.turn(mv?), Tally::column(line.result, mover) as u8))
            }));
            own.sort_unstable();
            own.dedup();
            all.append(&mut own);
        }
        all.sort_unstable_by_key(|&(key, mv, _)| u128::from(key) << 16 | u128::from(mv.to_bits()));
        all
    }
}

impl Default for Builder {
    fn default() -> Builder {
        Builder::new()
    }
}

/// A key, a move as it is filed, and the column of the game's result.
type Sighting = (u64, Move, u8);

fn rows(sightings: &[Sighting], min_games: u64) -> impl Iterator<Item = (u64, BookMove)> {
    let groups = sightings.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1));
    groups.filter(move |group| group.len() as u64 >= min_games).map(|group| {
        let mut counts = [0u32; 4];
        group.iter().for_each(|&(_, _, column)| counts[usize::from(column)] += 1);
        let (tally, (key, mv, _)) = (Tally::of_counts(counts), group[0]);
        let weight = 2 * tally.games() + u64::from(tally.wins) - u64::from(tally.losses);
        (key, BookMove { tally, ..BookMove::weighted(mv, weight.try_into().unwrap_or(i32::MAX)) })
    })
}
