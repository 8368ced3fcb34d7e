//! The names of the common openings.

use std::sync::LazyLock;

use super::book::mirrored;
use super::{Move, Piece, Position, Square, Xiangqi};

/// How many other moves a side may have mixed in with those that define an opening.
const SLACK: usize = 3;
/// Enough for the longest definition and its slack.
const NAMING_PLIES: usize = 18;

/// A named opening, in either of its mirror images.
///
/// ```
/// use qipan::xiangqi::{Opening, Xiangqi};
///
/// let mut game = Xiangqi::new();
/// for text in ["炮二平五", "马８进７", "马二进三", "车９平８", "车一平二", "马２进３"] {
///     game.play(game.position().parse_move(text)?)?;
/// }
/// let opening = Opening::of(&game).expect("it is a common one");
/// assert_eq!((opening.ecco, opening.chinese), ("C00", "中炮对屏风马"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Opening {
    /// The first of its codes in the Encyclopaedia of Chinese Chess Openings. Its variations have
    /// those that follow.
    pub ecco: &'static str,
    /// Its name in simplified characters.
    pub chinese: &'static str,
    /// Its name in English.
    pub english: &'static str,
}

struct Definition {
    opening: Opening,
    /// Red's and Black's, in any order.
    moves: [Vec<Move>; 2],
}

/// Each line of the file has the code, Red's moves, Black's moves and the two names.
static DEFINITIONS: LazyLock<Vec<Definition>> = LazyLock::new(|| {
    let both_images = |line: &'static str| {
        let fields: Vec<_> = line.split('\t').collect();
        let [ecco, red, black, chinese, english] = fields[..] else { panic!("{line}") };
        [false, true].map(|is_mirrored| {
            let read = |text: &str| mirrored(text.parse().expect("it is ICCS"), is_mirrored);
            let moves = [red, black].map(|side| side.split_whitespace().map(read).collect());
            Definition { opening: Opening { ecco, chinese, english }, moves }
        })
    };
    include_str!("names.tsv").lines().flat_map(both_images).collect()
});

impl Opening {
    /// The opening of `game`, whatever the order of its first moves.
    ///
    /// A game that was set up has one only if it was set up where an opening's own moves, and no
    /// others, lead.
    pub fn of(game: &Xiangqi) -> Option<Opening> {
        let mut known = None;
        let mut played = [Vec::new(), Vec::new()];
        let start = game.start_position();
        if *start != Position::new() {
            let board = Square::ALL.map(|square| start.piece_at(square));
            let set_up = DEFINITIONS.iter().find(|definition| definition.board() == board)?;
            (known, played) = (Some(set_up), set_up.moves.clone());
        }
        for (ply, mv) in (start.side_to_move() as usize..NAMING_PLIES).zip(game.moves()) {
            played[ply % 2].push(mv);
            let fitting = DEFINITIONS.iter().filter(|definition| {
                definition.fits(&played) && known.is_none_or(|known| definition.follows(known))
            });
            known = fitting.max_by_key(|found| (found.length(), found.opening.ecco)).or(known);
        }
        known.map(|known| known.opening)
    }
}

impl Definition {
    fn all_moves(&self) -> impl Iterator<Item = &Move> {
        self.moves.iter().flatten()
    }

    fn length(&self) -> usize {
        self.all_moves().count()
    }

    fn board(&self) -> [Option<Piece>; 90] {
        let start = Position::new();
        let mut board = Square::ALL.map(|square| start.piece_at(square));
        for mv in self.all_moves() {
            board[mv.to().index()] = board[mv.from().index()].take();
        }
        board
    }

    fn fits(&self, played: &[Vec<Move>; 2]) -> bool {
        self.moves.iter().zip(played).all(|(wanted, played)| {
            played.len() <= wanted.len() + SLACK && wanted.iter().all(|mv| played.contains(mv))
        })
    }

    /// Whether a game may pass to this from `known`: it adds to those moves, or it is a later
    /// branch of the same first move, which the encyclopaedia gives precedence.
    fn follows(&self, known: &Definition) -> bool {
        let includes = known.all_moves().all(|mv| self.all_moves().any(|own| own == mv));
        let (own, old) = (self.opening.ecco, known.opening.ecco);
        let is_later = self.moves[0][0] == known.moves[0][0] && own[..1] == old[..1] && own > old;
        self.length() >= known.length() && (includes || is_later)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_definition_is_legal_and_has_its_own_board() {
        for definition in DEFINITIONS.iter() {
            let mut position = Position::new();
            for side in &definition.moves {
                for &mv in side {
                    position
                        .play(mv)
                        .unwrap_or_else(|why| panic!("{}: {why}", definition.opening.ecco));
                    position.pass();
                }
                position.pass();
            }
            assert!(2 * (definition.moves[1].len() + SLACK) <= NAMING_PLIES);
            assert_eq!(Opening::of(&position.into()), Some(definition.opening));
        }
    }
}
