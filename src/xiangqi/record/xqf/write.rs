//! Writing XQF in version 10, which every program reads.

use super::{FROM_BIAS, HEADER, KIND, PIECES, PLAIN_VERSION, RESULT, SIDE_TO_MOVE};
use super::{STRINGS, TO_BIAS};
use crate::xiangqi::record::loss::Losses;
use crate::xiangqi::record::{Encoding, Loss, Record, Written, slots, tags};
use crate::xiangqi::{Color, Position, Square};

const OFF_BOARD: u8 = 0xff;
/// XQStudio shows the piece list of a "whole game" as the usual start.
const SET_UP_KIND: u8 = 2;

impl Record {
    /// The record as an XQF file. Its text is GBK, and a name has at most 15 bytes.
    pub fn to_xqf(&self) -> Written<Vec<u8>> {
        let mut losses = Losses::of_plain_format(self, |tag| STRINGS.iter().any(|s| s.0 == tag));
        let mut bytes = self.xqf_header(&mut losses);
        for node in self.nodes() {
            let (from, to) = node.mv().map_or((0, 0), |mv| (code(mv.from()), code(mv.to())));
            let flags = node.next().map_or(0, |_| 0xf0) | node.alternative().map_or(0, |_| 0x0f);
            let filler = if node.mv().is_none() { 0xff } else { 0 };
            bytes.extend([from + FROM_BIAS, to + TO_BIAS, flags, filler]);
            let comment = node.comment().replace('\n', "\r\n");
            let comment = Encoding::Gbk.encode_noting(&comment, &mut losses);
            if comment.ends_with(&[0]) {
                losses.add(Loss::CommentText);
            }
            bytes.extend((comment.len() as u32).to_le_bytes());
            bytes.extend(comment);
        }
        losses.of(bytes)
    }

    fn xqf_header(&self, losses: &mut Losses) -> Vec<u8> {
        let start = self.start_position();
        let mut header = vec![b'X', b'Q', PLAIN_VERSION];
        header.resize(HEADER, 0);
        let points = slots::of(start).map(|slot| slot.map_or(OFF_BOARD, code));
        header[PIECES..][..32].copy_from_slice(&points);
        header[SIDE_TO_MOVE] = u8::from(start.side_to_move() == Color::Black);
        header[RESULT] = tags::result_code(self.result()) as u8;
        header[KIND] = if start.key() == Position::new().key() { 0 } else { SET_UP_KIND };
        for (name, offset, size) in STRINGS {
            let mut text = Vec::new();
            for character in self.tag(name).unwrap_or_default().chars() {
                let bytes = Encoding::Gbk.encode_noting(&character.to_string(), losses);
                if text.len() + bytes.len() >= size || character == '\0' {
                    losses.add(Loss::TagValue(name.to_owned()));
                    break;
                }
                text.extend(bytes);
            }
            header[offset] = text.len() as u8;
            header[offset + 1..][..text.len()].copy_from_slice(&text);
        }
        header
    }
}

fn code(square: Square) -> u8 {
    10 * square.file() + square.rank()
}
