//! The games of an index, as rows.

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{DAMAGED, Failure};
use crate::game::{GameResult, Side};
use crate::xiangqi::book::Tally;
use crate::xiangqi::record::{Node, Reader, Record};
use crate::xiangqi::{Color, Move, Notation, Position, Square};

const SEPARATOR: char = '\u{1f}';
/// In the order of Red's [`Tally`].
const RESULTS: [Option<GameResult>; 4] = [
    Some(GameResult::Win(Side::First)),
    Some(GameResult::Draw),
    Some(GameResult::Win(Side::Second)),
    None,
];

/// What the postings are made from.
pub struct Line {
    pub day: u16,
    pub result: Option<GameResult>,
    pub start: Position,
    pub moves: Vec<Move>,
}

impl Line {
    pub const COLUMNS: &str = "day, result, start, moves";

    /// From a row that begins with the [`COLUMNS`](Line::COLUMNS).
    pub fn of(row: &Row) -> Result<Line, Failure> {
        let square = |at: u8| Square::ALL.get(usize::from(at)).copied();
        let bytes: Vec<u8> = row.get(3)?;
        let moves = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&[from, to]| Some(Move::new(square(from)?, square(to)?)));
        let start = row.get::<_, Option<String>>(2)?.map_or(Ok(Position::new()), |fen| fen.parse());
        Ok(Line {
            day: row.get(0)?,
            result: *RESULTS.get(usize::from(row.get::<_, u8>(1)?)).ok_or(DAMAGED)?,
            start: start.map_err(|_| DAMAGED)?,
            moves: moves.collect::<Option<_>>().ok_or(DAMAGED)?,
        })
    }
}

pub fn insert(database: &Connection, id: i64, source: i64, record: &Record) -> Result<(), Failure> {
    let squares = record.main_line().flat_map(|mv| [mv.from(), mv.to()]);
    let moves: Vec<u8> = squares.map(|square| square.index() as u8).collect();
    let mut tags = String::new();
    for text in record.tags().flat_map(|(name, value)| [name, value]) {
        tags.extend(text.split(SEPARATOR));
        tags.push(SEPARATOR);
    }
    let is_annotated = |node: Node<'_>| {
        node.alternative().is_some() || !node.comment().is_empty() || !node.glyphs().is_empty()
    };
    let start = record.start_position();
    let is_usual = *start == Position::new() && start.fullmove_number() == 1;
    database.prepare_cached("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?.execute(
        params![
            id,
            source,
            record.tag("Date").and_then(day).unwrap_or(0),
            Tally::column(record.result(), Color::Red) as u8,
            (!is_usual).then(|| start.to_string()),
            moves,
            tags,
            record.root().line().any(is_annotated).then(|| record.to_pgn(Notation::Iccs).data),
        ],
    )?;
    Ok(())
}

/// The name of a game's source, its number there, and the game.
pub fn read(database: &Connection, id: u64) -> Result<Option<(String, u32, Record)>, Failure> {
    let columns = Line::COLUMNS;
    let mut query = database.prepare_cached(&format!(
        "SELECT {columns}, tags, pgn, name, games.id - first + 1
         FROM games JOIN sources ON sources.id = source WHERE games.id = ?"
    ))?;
    let found = |row: &Row| Ok(record(row).and_then(|game| Ok((row.get(6)?, row.get(7)?, game))));
    query.query_row([id as i64], found).optional()?.transpose()
}

fn record(row: &Row) -> Result<Record, Failure> {
    if let Some(pgn) = row.get::<_, Option<String>>(5)? {
        return Reader::new(pgn.as_bytes()).next().and_then(Result::ok).ok_or(DAMAGED);
    }
    let (line, tags) = (Line::of(row)?, row.get::<_, String>(4)?);
    let mut editor = Record::new(line.start).edit();
    line.moves.into_iter().try_for_each(|mv| editor.play(mv)).map_err(|_| DAMAGED)?;
    let (mut record, mut texts) = (editor.finish(), tags.split(SEPARATOR));
    while let Some((name, value)) = texts.next().zip(texts.next()) {
        record.set_tag(name, value);
    }
    record.set_result(line.result);
    Ok(record)
}

/// A number that orders dates such as `2006.11.03`, `20061103`, `1955.5` and `1999年4月7日`. Those
/// before 1900 share the lowest.
fn day(date: &str) -> Option<u16> {
    let mut runs =
        date.split(|letter: char| !letter.is_ascii_digit()).filter(|run| !run.is_empty());
    let (year, rest) = runs.find(|run| matches!(run.len(), 4 | 8))?.split_at(4);
    let packed = rest.split_at_checked(2).into_iter().flat_map(<[&str; 2]>::from);
    let mut parts = packed.chain(runs).map(|run| run.parse().unwrap_or(0));
    let [month, day] = [12, 31].map(|most| parts.next().unwrap_or(0u32).clamp(1, most) - 1);
    let number = 1 + (year.parse::<u32>().ok()?.saturating_sub(1900) * 12 + month) * 31 + day;
    Some(number.try_into().unwrap_or(u16::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_ordered_however_they_are_written() {
        let dates =
            ["????.??.??", "1632", "1955.5", "1999年4月7日", "19990408", "1999-10-01", "9999"];
        assert!(dates.map(day).is_sorted_by(|earlier, later| earlier < later));
    }
}
