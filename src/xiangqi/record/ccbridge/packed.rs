//! CBL of version 2: one zlib stream. Offsets in its errors count the unpacked bytes.

use std::io::{self, Read};

use flate2::read::ZlibDecoder;

use super::stream::Stream;
use super::{old_move, point};
use crate::xiangqi::record::bytes::Bytes;
use crate::xiangqi::record::draft::Draft;
use crate::xiangqi::record::{Cause, Encoding, MAX_GAME_BYTES, ReadError, Record, slots, tags};
use crate::xiangqi::{Color, Move};

const HEADER: &str = "the end of its header";
const GAME: &str = "the end of a game";
/// When it was made, and when it was last changed.
const DATE_BYTES: usize = 38;
const MOVE_BYTES: usize = 6;

pub(super) struct Packed<R> {
    stream: Stream<Unpacker<R>>,
    games_left: u32,
    /// Whether the stream's end, where its checksum is, has still to be read.
    is_unchecked: bool,
    encoding: Encoding,
}

enum Unpacker<R> {
    Raw(R),
    Zlib(ZlibDecoder<R>),
}

impl<R: Read> Read for Unpacker<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Unpacker::Raw(input) => input.read(buffer),
            Unpacker::Zlib(input) => input.read(buffer),
        }
    }
}

impl<R: Read> Packed<R> {
    /// `file` is past the signature.
    pub fn open(mut file: Stream<R>, encoding: Encoding) -> Result<Packed<R>, ReadError> {
        let (compression, _unpacked_size) = (file.u32(HEADER)?, file.u32(HEADER)?);
        let mut stream = Stream::new(match compression {
            0 => Unpacker::Raw(file.into_inner()),
            _ => Unpacker::Zlib(ZlibDecoder::new(file.into_inner())),
        });
        let skip_text = |stream: &mut Stream<_>| {
            let length = stream.u32(HEADER)?;
            stream.up_to(length.into()).map(drop)
        };
        (0..5).try_for_each(|_| skip_text(&mut stream))?;
        stream.skip(DATE_BYTES as u64, HEADER)?;
        let games_left = stream.u32(HEADER)?;
        skip_text(&mut stream)?;
        Ok(Packed { stream, games_left, is_unchecked: true, encoding })
    }

    pub fn next(&mut self) -> Result<Option<Record>, ReadError> {
        while self.games_left > 0 {
            self.games_left -= 1;
            let (bytes, offset) = self
                .game_bytes()
                .inspect_err(|_| (self.games_left, self.is_unchecked) = (0, false))?;
            let game = Game::new(Bytes::new(&bytes, offset), self.encoding)?;
            if !game.is_heading() {
                return game.record().map(Some);
            }
        }
        if std::mem::take(&mut self.is_unchecked) {
            self.stream.up_to(MAX_GAME_BYTES as u64)?;
        }
        Ok(None)
    }

    fn game_bytes(&mut self) -> Result<(Vec<u8>, u64), ReadError> {
        // The size counts itself, and no game is smaller than its dates.
        let size = self.stream.u32("a game that it lists")?;
        if (size as usize) < DATE_BYTES {
            return Err(self.stream.fault(Cause::Damaged("the size of a game")));
        }
        let (offset, length) = (self.stream.offset(), u64::from(size) - 4);
        let bytes = self.stream.up_to(length)?;
        if (bytes.len() as u64) < length {
            return Err(self.stream.fault(Cause::Truncated(GAME)));
        }
        Ok((bytes, offset))
    }
}

struct Game<'a> {
    /// From the list of pieces on, for an error about them.
    start: Bytes<'a>,
    slots: slots::Slots,
    stated_side: Color,
    move_number: u32,
    result: u32,
    texts: Vec<(&'static str, &'a [u8])>,
    comment: &'a [u8],
    moves: Bytes<'a>,
    move_count: usize,
    /// A line for each move.
    comments: &'a [u8],
    encoding: Encoding,
}

impl<'a> Game<'a> {
    fn new(mut bytes: Bytes<'a>, encoding: Encoding) -> Result<Game<'a>, ReadError> {
        let start = bytes;
        let slots = bytes
            .array(GAME)?
            .map(|code| point((code / 16).checked_sub(1)?, (code % 16).checked_sub(1)?));
        let mut texts = Vec::new();
        // A text without a tag is one whose meaning is not known.
        let mut read_texts = |bytes: &mut Bytes<'a>, tags: &[&'static str]| {
            tags.iter().try_for_each(|&tag| bytes.counted(GAME).map(|text| texts.push((tag, text))))
        };
        let _kind = bytes.u32(GAME)?;
        read_texts(&mut bytes, &["Event"])?;
        let move_number = bytes.u32(GAME)?;
        read_texts(&mut bytes, &["Title", "", "", "Site", "Date", "Red", "Black"])?;
        let result = bytes.u32(GAME)?;
        read_texts(&mut bytes, &["Annotator", "", "Author", ""])?;
        texts.retain(|(tag, _)| !tag.is_empty());
        let comment = bytes.counted(GAME)?;
        let stated_side = if bytes.array(GAME)? == [0] { Color::Black } else { Color::Red };
        bytes.take(DATE_BYTES, GAME)?;
        let (move_count, moves) = (bytes.u32(GAME)? as usize, bytes);
        bytes.take(move_count.saturating_mul(MOVE_BYTES), "a move that it promises")?;
        let comments = bytes.rest();
        Ok(Game {
            start,
            slots,
            stated_side,
            move_number,
            result,
            texts,
            comment,
            moves,
            move_count,
            comments,
            encoding,
        })
    }

    fn is_heading(&self) -> bool {
        self.slots == [None; 32] && self.move_count == 0
    }

    fn record(self) -> Result<Record, ReadError> {
        let first = next_move(&mut { self.moves }).ok().filter(|_| self.move_count > 0);
        let mover = slots::mover(&self.slots, first.and_then(|(_, mv)| mv));
        let start = slots::board(&self.slots).and_then(|board| {
            let board = board.fullmove_number(self.move_number.try_into().unwrap_or(1));
            slots::position(board, mover, self.stated_side)
        });
        let mut record = Record::new(start.map_err(|cause| self.start.fault(cause))?);
        record.set_result(tags::RESULTS.get(self.result as usize).copied().flatten());
        self.texts.iter().for_each(|(tag, text)| record.set_tag(tag, &self.encoding.decode(text)));
        let mut draft = Draft::new(record);
        let ending = self.read_tree(&mut draft);
        draft.finish(ending)
    }

    fn read_tree(mut self, draft: &mut Draft) -> Result<(), ReadError> {
        draft.editor.add_comment(&self.encoding.decode(self.comment).replace("||", "\n"));
        let comments = self.encoding.decode(self.comments);
        let (mut comments, mut last_ply) = (comments.split("\r\n"), 0);
        for _ in 0..self.move_count {
            let at = self.moves;
            let (ply, mv) = next_move(&mut self.moves)?;
            if !(1..=last_ply + 1).contains(&ply) {
                return Err(at.fault(Cause::Damaged("the number of a move")));
            }
            let comment = comments.next().unwrap_or_default();
            if draft.add(ply - 1, mv, at.place())? {
                draft.editor.add_comment(&comment.replace("||", "\n"));
            }
            last_ply = ply;
        }
        Ok(())
    }
}

/// The ply, from 1, and the move. A ply that the line already has begins a variation.
fn next_move(bytes: &mut Bytes<'_>) -> Result<(usize, Option<Move>), ReadError> {
    let [low, high, from, to, ..]: [u8; MOVE_BYTES] = bytes.array("a move that it promises")?;
    Ok((u16::from_le_bytes([low, high]).into(), old_move(from, to)))
}
