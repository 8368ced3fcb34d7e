//! Writing a move in the strict form of each notation.

use std::fmt::{self, Write};
use std::ops::Deref;

use arrayvec::ArrayString;

use super::Notation;
use super::relative::Relative;
use super::tandem::{LikePieces, file_number, progress};
use crate::xiangqi::{Color, IllegalMove, Move, Piece, Position, Role};

/// A move in some [`Notation`]: four or five characters, held without allocation. It dereferences to `str`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveText(ArrayString<12>);

impl Deref for MoveText {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for MoveText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

/// The characters of one notation.
struct Script {
    /// By colour, in the order of `Role`.
    roles: [&'static str; 2],
    /// By colour, from 1.
    numbers: [&'static str; 2],
    /// Forward, sideways, back.
    directions: [char; 3],
    /// Front, middle, rear.
    places: [char; 3],
}

const WXF: Script = Script {
    roles: ["PAEHCRK"; 2],
    numbers: ["123456789"; 2],
    directions: ['+', '=', '-'],
    places: ['+', '.', '-'],
};
const SIMPLIFIED: Script = Script {
    roles: ["兵仕相马炮车帅", "卒士象马炮车将"],
    numbers: ["一二三四五六七八九", "１２３４５６７８９"],
    directions: ['进', '平', '退'],
    places: ['前', '中', '后'],
};
const TRADITIONAL: Script = Script {
    roles: ["兵仕相馬炮車帥", "卒士象馬炮車將"],
    directions: ['進', '平', '退'],
    places: ['前', '中', '後'],
    ..SIMPLIFIED
};
const VIETNAMESE: Script =
    Script { roles: ["BSTMPXT"; 2], directions: ['.', '-', '/'], places: ['t', 'g', 's'], ..WXF };

impl Script {
    fn role(&self, piece: Piece) -> char {
        nth(self.roles[piece.color() as usize], piece.role() as u8)
    }

    fn number(&self, color: Color, number: u8) -> char {
        nth(self.numbers[color as usize], number - 1)
    }

    /// The direction, and the file reached or the ranks moved.
    fn action(&self, color: Color, mv: Move) -> [char; 2] {
        let (from, to) = (progress(color, mv.from()), progress(color, mv.to()));
        let keeps_file = mv.from().file() == mv.to().file();
        let number = if keeps_file { from.abs_diff(to) } else { file_number(color, mv.to()) };
        [self.directions[(from.cmp(&to) as i8 + 1) as usize], self.number(color, number)]
    }
}

fn nth(characters: &str, index: u8) -> char {
    characters.chars().nth(index.into()).expect("a script has every role and number")
}

impl Position {
    /// The legal move `mv`, written in `notation`.
    ///
    /// ```
    /// use qipan::xiangqi::{Notation, Position};
    ///
    /// let (position, mv) = (Position::new(), "h0g2".parse()?);
    /// assert_eq!(&*position.notate(mv, Notation::Chinese)?, "马二进三");
    /// assert_eq!(&*position.notate(mv, Notation::Wxf)?, "H2+3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn notate(&self, mv: Move, notation: Notation) -> Result<MoveText, IllegalMove> {
        let piece = self.after(mv)?.piece_at(mv.to()).expect("a legal move leaves its piece");
        let mut text = ArrayString::new();
        let script = match notation {
            Notation::Iccs => {
                write!(text, "{mv}").expect("four letters fit");
                return Ok(MoveText(text));
            }
            Notation::Wxf => &WXF,
            Notation::Chinese => &SIMPLIFIED,
            Notation::Traditional => &TRADITIONAL,
            Notation::Vietnamese => &VIETNAMESE,
        };
        let color = piece.color();
        let like = LikePieces { color, squares: self.pieces(color, piece.role()) };
        let (name, file) =
            (script.role(piece), script.number(color, file_number(color, mv.from())));
        let (count, place) = (like.on_file_of(mv.from()), like.place_on_file(mv.from()));
        let word = script.places[usize::from(place > 1) + usize::from(place == count)];
        // Of two advisors or elephants on a file, the direction tells which one moves.
        let is_plain = count == 1 || matches!(piece.role(), Role::Advisor | Role::Elephant);
        let ordinal = script.number(color, place);
        let subject: &[char] = match (notation, like.in_tandem()) {
            (Notation::Vietnamese, _) if piece.role() == Role::King => &[name, 'g', file],
            (Notation::Vietnamese, _) if is_plain && self.passes_for_pawn_move(piece, mv) => {
                &[name, 'h', file]
            }
            _ if is_plain => &[name, file],
            (Notation::Wxf, 2) | (Notation::Vietnamese, 2 | 3) => &[name, word],
            (Notation::Wxf, _) => &[ordinal, file],
            (Notation::Vietnamese, _) if count <= 3 => &[name, word, file],
            (Notation::Vietnamese, _) => &[name, ordinal, file],
            (_, 2 | 3) => &[word, name],
            _ => &[script.number(Color::Red, like.place_in_tandem(mv.from())), name],
        };
        subject.iter().chain(&script.action(color, mv)).for_each(|&symbol| text.push(symbol));
        Ok(MoveText(text))
    }

    /// Whether a cannon's advance, `P5.4` in Vietnamese, is also a pawn move here in WXF.
    fn passes_for_pawn_move(&self, piece: Piece, mv: Move) -> bool {
        let [direction, ranks] = WXF.action(piece.color(), mv);
        let file = b'0' + file_number(piece.color(), mv.from());
        (piece.role(), direction) == (Role::Cannon, '+')
            && Relative::parse(&[b'P', file, b'=', ranks as u8])
                .is_some_and(|pawn| !pawn.resolve(self).is_err_and(|e| e.leaves_room()))
    }
}
