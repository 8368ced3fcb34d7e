//! MXQ, from the server 弈天: strings with a length byte, for the facts and then for each move.

use super::bytes::Bytes;
use super::detect::{Codec, Detector};
use super::draft::Draft;
use super::{Cause, Encoding, Format, ReadError, Record, encoding, tags};
use crate::xiangqi::{Move, Square};

/// The tags of the first facts. The third is the players and the result.
const FACTS: [(usize, &str); 4] = [(0, "Site"), (1, "Date"), (3, "RedElo"), (4, "BlackElo")];
const PLAYERS: usize = 2;
/// After five numbers for the clocks.
const TERMINATION: usize = 10;
const MOST_FACTS: usize = 16;
/// Red's fate, as it stands between the players, and the result's code.
const FATES: [(&str, usize); 5] = [("-胜-", 1), ("-勝-", 1), ("-负-", 2), ("-負-", 2), ("-和-", 3)];

fn string<'a>(bytes: &mut Bytes<'a>, what: &'static str) -> Result<&'a [u8], ReadError> {
    let [length] = bytes.array(what)?;
    bytes.take(length.into(), what)
}

/// The strings before `Moves`.
fn facts<'a>(bytes: &mut Bytes<'a>) -> Result<Vec<&'a [u8]>, ReadError> {
    let mut facts = Vec::new();
    while facts.len() <= MOST_FACTS {
        match string(bytes, "its moves")? {
            b"Moves" => return Ok(facts),
            fact => facts.push(fact),
        }
    }
    Err(ReadError::at_offset(0, Cause::WrongFormat(Format::Mxq)))
}

pub(super) fn has_signature(start: &[u8]) -> bool {
    facts(&mut Bytes::new(start, 0)).is_ok()
}

pub(super) fn read(bytes: &[u8], encoding: Option<Encoding>) -> Result<Record, ReadError> {
    let mut bytes = Bytes::new(bytes, 0);
    let facts = facts(&mut bytes)?;
    let detected = || Detector::default().codec(&facts.join(&b"  "[..]));
    let codec = encoding.map_or_else(detected, Encoding::codec);
    let fact = |at: usize| encoding::decode_field(codec, facts.get(at).unwrap_or(&&[][..]));
    let mut record = Record::default();
    read_players(&fact(PLAYERS), &mut record);
    FACTS.into_iter().for_each(|(at, tag)| record.set_tag(tag, &fact(at)));
    record.set_tag("Termination", &fact(TERMINATION));
    let mut draft = Draft::new(record);
    let ending = read_moves(&mut draft, bytes, codec);
    draft.finish(ending)
}

/// `name(rank)-胜-name(rank)`.
fn read_players(text: &str, record: &mut Record) {
    let found = FATES.into_iter().find_map(|(fate, code)| Some((text.split_once(fate)?, code)));
    let Some(((red, black), code)) = found else { return record.set_tag("Title", text) };
    record.set_result(tags::RESULTS[code]);
    for (player, name_tag, rank_tag) in [(red, "Red", "RedRank"), (black, "Black", "BlackRank")] {
        let parts = player.strip_suffix(')').and_then(|player| player.rsplit_once('('));
        let (name, rank) = parts.unwrap_or((player, ""));
        record.set_tag(name_tag, name);
        record.set_tag(rank_tag, rank);
    }
}

fn read_moves(draft: &mut Draft, mut bytes: Bytes<'_>, codec: Codec) -> Result<(), ReadError> {
    let point = |file: u8, rank: u8| {
        Square::new(file.checked_sub(b'0')?, rank.to_ascii_uppercase().checked_sub(b'A')?)
    };
    for ply in 0.. {
        let place = bytes.place();
        match *string(&mut bytes, "the end of its moves")? {
            [b'E', b'n', b'd', b's'] => break,
            [from_file, from_rank, b'-', to_file, to_rank] => {
                let points = point(from_file, from_rank).zip(point(to_file, to_rank));
                draft.add(ply, points.map(|(from, to)| Move::new(from, to)), place)?;
            }
            _ => return Err(ReadError::new(place, Cause::Damaged("a move"))),
        }
    }
    draft.editor.back_to(0);
    while !bytes.rest().is_empty() {
        match string(&mut bytes, "the end of its comments")? {
            b"CommentsEnd" => break,
            comment => draft.editor.add_comment(&encoding::decode_field(codec, comment)),
        }
    }
    Ok(())
}
