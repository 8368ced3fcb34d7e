//! CBR: fields at fixed offsets, then the tree. All between the fields is junk.

use encoding_rs::UTF_16LE;

use super::{old_move, point};
use crate::xiangqi::record::bytes::Bytes;
use crate::xiangqi::record::draft::Draft;
use crate::xiangqi::record::steps::{Step, Steps};
use crate::xiangqi::record::{Cause, Format, Place, ReadError, Record, encoding, slots, tags};
use crate::xiangqi::{Color, Move, Piece, Position};

const SIGNATURE: &[u8] = b"CCBridge Record\0";
const VERSION: usize = 19;

/// Tag, offset and size in version 2.
const TEXTS: [(&str, usize, usize); 19] = [
    ("Title", 180, 128),
    ("Source", 564, 64),
    ("Event", 692, 64),
    ("Round", 756, 64),
    ("Table", 852, 32),
    ("Date", 884, 64),
    ("Site", 948, 64),
    ("TimeControl", 1012, 64),
    ("Red", 1076, 64),
    ("RedTeam", 1140, 64),
    ("RedTime", 1204, 64),
    ("RedElo", 1268, 32),
    ("Black", 1300, 64),
    ("BlackTeam", 1364, 64),
    ("BlackTime", 1428, 64),
    ("BlackElo", 1492, 32),
    ("Annotator", 1652, 64),
    ("Author", 1780, 64),
    ("Termination", 2080, 32),
];
/// Of version 1 no other text is known.
const OLD_TEXTS: [(&str, usize, usize); 1] = [("Title", 52, 128)];

/// Where the fields that both versions share begin, in each version.
const SHARED: [usize; 2] = [1780, 2036];
// Offsets from there.
const ECCO: usize = 0;
const RESULT: usize = 40;
const SIDE_TO_MOVE: usize = 76;
const MOVE_NUMBER: usize = 80;
const BOARD: usize = 84;
const STEPS: usize = 178;

const IS_LAST: u8 = 1;
const HAS_ALTERNATIVE: u8 = 2;
const HAS_COMMENT: u8 = 4;

pub(in crate::xiangqi::record) fn has_signature(start: &[u8]) -> bool {
    start.starts_with(SIGNATURE)
}

/// `offset` is where the record lies in its file.
pub(in crate::xiangqi::record) fn read(bytes: &[u8], offset: u64) -> Result<Record, ReadError> {
    Cbr::new(bytes, offset)?.record()
}

pub(super) struct Cbr<'a> {
    header: &'a [u8],
    shared: &'a [u8],
    board_place: Place,
    tree: Tree<'a>,
}

impl<'a> Cbr<'a> {
    pub fn new(bytes: &'a [u8], offset: u64) -> Result<Cbr<'a>, ReadError> {
        let fault = |at: usize, cause| Err(ReadError::at_offset(offset + at as u64, cause));
        let shared = match bytes.get(VERSION) {
            _ if !has_signature(bytes) => return fault(0, Cause::WrongFormat(Format::Cbr)),
            Some(1) => SHARED[0],
            Some(2) | None => SHARED[1],
            Some(&other) => {
                return fault(VERSION, Cause::UnknownVersion(Format::Cbr, other.into()));
            }
        };
        let mut bytes = Bytes::new(bytes, offset);
        let header = bytes.take(shared + STEPS, "the end of its header")?;
        Ok(Cbr {
            header,
            shared: &header[shared..],
            board_place: Place::Offset(offset + (shared + BOARD) as u64),
            tree: Tree { bytes, is_old: header[VERSION] == 1 },
        })
    }

    fn board(&self) -> &'a [u8] {
        &self.shared[BOARD..][..90]
    }

    /// Books store the headings of their chapters as records with no pieces and no moves.
    pub fn is_heading(&self) -> bool {
        self.board().iter().all(|&code| code == 0) && self.tree.first_move().is_none()
    }

    pub fn record(mut self) -> Result<Record, ReadError> {
        let start = self.start().map_err(|cause| ReadError::new(self.board_place, cause))?;
        let mut record = Record::new(start);
        record.set_result(tags::RESULTS.get(usize::from(self.shared[RESULT])).copied().flatten());
        for &(tag, offset, size) in if self.tree.is_old { &OLD_TEXTS[..] } else { &TEXTS } {
            record.set_tag(tag, &encoding::decode_field(UTF_16LE, &self.header[offset..][..size]));
        }
        if let code @ [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9'] = &self.shared[ECCO..][..3] {
            record.set_tag("ECCO", &String::from_utf8_lossy(code));
        }
        let mut draft = Draft::new(record);
        let ending = self.tree.read_into(&mut draft);
        draft.finish(ending)
    }

    fn start(&self) -> Result<Position, Cause> {
        let number = u16::from_le_bytes([self.shared[MOVE_NUMBER], self.shared[MOVE_NUMBER + 1]]);
        let (mut board, mut mover) = (Position::builder().fullmove_number(number), None);
        let first = self.tree.first_move().map(Move::from);
        for (index, &code) in (0..).zip(self.board()).filter(|&(_, &code)| code != 0) {
            let placed = point(index % 9, index / 9).zip(piece(code));
            let (square, piece) = placed.ok_or(Cause::Damaged("a piece of the start position"))?;
            board = board.put(square, piece);
            mover = mover.or((first == Some(square)).then_some(piece.color()));
        }
        let stated = if self.shared[SIDE_TO_MOVE] == 2 { Color::Black } else { Color::Red };
        slots::position(board, mover, stated)
    }
}

fn piece(code: u8) -> Option<Piece> {
    let letters = [b"RNBAKCP", b"rnbakcp"].get(usize::from(code / 16).checked_sub(1)?).copied()?;
    Piece::from_char((*letters.get(usize::from(code % 16).checked_sub(1)?)?).into())
}

#[derive(Clone, Copy)]
struct Tree<'a> {
    bytes: Bytes<'a>,
    is_old: bool,
}

impl<'a> Steps<'a> for Tree<'a> {
    const MAY_LACK_MOVES: bool = false;

    fn next(&mut self) -> Result<Option<Step<'a>>, ReadError> {
        if self.bytes.rest().is_empty() {
            return Ok(None);
        }
        let [flags, _, from, to] = self.bytes.array("a move that it promises")?;
        let mut comment = &[][..];
        if flags & HAS_COMMENT != 0 {
            comment = self.bytes.counted("the end of a comment")?;
        }
        let points = point(from % 9, from / 9).zip(point(to % 9, to / 9));
        Ok(Some(Step {
            mv: if self.is_old { old_move(from, to) } else { points.map(|(a, b)| Move::new(a, b)) },
            has_reply: flags & IS_LAST == 0,
            has_alternative: flags & HAS_ALTERNATIVE != 0,
            comment: UTF_16LE.decode_without_bom_handling(comment).0,
        }))
    }

    fn place(&self) -> Place {
        self.bytes.place()
    }
}
