//! Reading Chinese and WXF moves: which piece, a direction, and a number.

use super::NotationError;
use super::tandem::{LikePieces, file_number};
use crate::xiangqi::{Color, Move, Piece, Position, Role, Square};

/// Which of the like pieces that share a file.
#[derive(Clone, Copy)]
enum Place {
    Front,
    Middle,
    Rear,
    /// Counted from the front of one file.
    OnFile(u8),
    /// Counted over every file that holds several.
    InTandem(u8),
}

pub(super) struct Relative {
    role: Role,
    file: Option<u8>,
    place: Option<Place>,
    /// 1 forward, 0 sideways, -1 back.
    direction: i8,
    number: u8,
}

impl Relative {
    #[inline]
    pub fn parse(ascii: &[u8]) -> Option<Relative> {
        let &[ref subject @ .., direction, last] = ascii else { return None };
        let direction = match direction {
            b'+' => 1,
            b'=' => 0,
            b'-' => -1,
            _ => return None,
        };
        let (role, file, place) = match *subject {
            [letter, file @ b'1'..=b'9'] if letter.is_ascii_alphabetic() => {
                (role(letter)?, digit(file), None)
            }
            [place, file @ b'1'..=b'9'] => (Role::Pawn, digit(file), Some(on_file(place)?)),
            [place, letter, file] => (role(letter)?, Some(digit(file)?), Some(on_file(place)?)),
            [first, second] => match role(first) {
                Some(role) => (role, None, Some(in_tandem(second)?)),
                None => (role(second)?, None, Some(in_tandem(first)?)),
            },
            _ => return None,
        };
        Some(Relative { role, file, place, direction, number: digit(last)? })
    }

    #[inline]
    pub fn resolve(&self, position: &Position) -> Result<Move, NotationError> {
        let color = position.side_to_move();
        let like = LikePieces { color, squares: position.pieces(color, self.role) };
        let movers = like.squares.into_iter().filter(|&from| self.names(like, from));
        position.single_legal(
            movers.filter_map(|from| Some(Move::new(from, self.target(color, from)?))),
        )
    }

    #[inline]
    fn names(&self, like: LikePieces, from: Square) -> bool {
        let has_place = |place| {
            let (count, own) = (like.on_file_of(from), like.place_on_file(from));
            count > 1
                && match place {
                    Place::Front => own == 1,
                    Place::Middle => 1 < own && own < count && (2 * own).abs_diff(count + 1) <= 1,
                    Place::Rear => own == count,
                    Place::OnFile(number) => own == number,
                    Place::InTandem(number) => like.place_in_tandem(from) == number,
                }
        };
        self.file.is_none_or(|file| file == file_number(like.color, from))
            && self.place.is_none_or(has_place)
    }

    #[inline]
    fn target(&self, color: Color, from: Square) -> Option<Square> {
        let files = self.number as i8 - file_number(color, from) as i8;
        let (files, ranks) = match (self.role, files.abs(), self.direction != 0) {
            (Role::Horse, 1, true) | (Role::Elephant, 2, true) => (files, 2),
            (Role::Horse, 2, true) | (Role::Advisor, 1, true) => (files, 1),
            (Role::Horse | Role::Elephant | Role::Advisor, _, _) | (_, 0, false) => return None,
            (_, _, false) => (files, 0),
            (_, _, true) => (0, self.number as i8),
        };
        let forward = if color == Color::Red { 1 } else { -1 };
        from.offset(-forward * files, forward * self.direction * ranks)
    }
}

fn role(letter: u8) -> Option<Role> {
    Piece::from_char(letter.into()).map(Piece::role)
}

fn digit(symbol: u8) -> Option<u8> {
    matches!(symbol, b'1'..=b'9').then(|| symbol - b'0')
}

fn on_file(symbol: u8) -> Option<Place> {
    match symbol {
        b'+' => Some(Place::Front),
        b'=' => Some(Place::Middle),
        b'-' => Some(Place::Rear),
        b'1'..=b'5' => digit(symbol).map(Place::OnFile),
        _ => None,
    }
}

fn in_tandem(symbol: u8) -> Option<Place> {
    match symbol.to_ascii_lowercase() {
        b'1'..=b'5' => digit(symbol).map(Place::InTandem),
        letter @ b'a'..=b'e' => Some(Place::InTandem(letter - b'a' + 1)),
        _ => on_file(symbol),
    }
}
