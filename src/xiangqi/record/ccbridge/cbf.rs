//! CBF: XML, with the facts in `Head` and the steps of the tree in a flat `MoveList`.

use std::collections::VecDeque;
use std::io::Read;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::point;
use crate::xiangqi::record::draft::Draft;
use crate::xiangqi::record::lines::Lines;
use crate::xiangqi::record::steps::{Step, Steps};
use crate::xiangqi::record::{Cause, Place, ReadError, Record, tags};
use crate::xiangqi::{Move, Position};

const ROOT: &str = "<ChineseChessRecord";
const END: &str = "</ChineseChessRecord>";

/// Each element of text, and its tag.
const TEXTS: [(&str, &str); 20] = [
    ("Name", "Title"),
    ("From", "Source"),
    ("Contest", "Event"),
    ("Round", "Round"),
    ("Table", "Table"),
    ("Date", "Date"),
    ("Site", "Site"),
    ("TimeRule", "TimeControl"),
    ("Red", "Red"),
    ("RedTeam", "RedTeam"),
    ("RedTime", "RedTime"),
    ("RedRating", "RedElo"),
    ("Black", "Black"),
    ("BlackTeam", "BlackTeam"),
    ("BlackTime", "BlackTime"),
    ("BlackRating", "BlackElo"),
    ("Commentator", "Annotator"),
    ("Creator", "Author"),
    ("ECCO", "ECCO"),
    ("ResultType", "Termination"),
];

pub(in crate::xiangqi::record) fn has_root(line: &str) -> bool {
    line.contains(ROOT)
}

/// A file has one game, but files may have been joined.
pub(in crate::xiangqi::record) fn next(
    lines: &mut Lines<impl Read>,
) -> Result<Option<Record>, ReadError> {
    let (text, first_line) = lines.gather(Some(END))?;
    let Some(root) = text.find(ROOT) else { return Ok(None) };
    let mut document = Document {
        record: Record::default(),
        bad_start: None,
        steps: VecDeque::new(),
        line: first_line + line_ends(&text.as_bytes()[..root]),
    };
    let parsed = document.parse(&text[root..]);
    let Document { record, bad_start, mut steps, line } = document;
    if let Some(error) = bad_start {
        return Err(error);
    }
    // The end of the list ends its last line, marked or not.
    if let Some((last, _)) = steps.back_mut() {
        last.has_reply = false;
    }
    let (mut draft, mut list) = (Draft::new(record), MoveList { steps, last_line: line });
    let walked = list.read_into(&mut draft).and_then(|()| match list.steps.is_empty() {
        true => Ok(()),
        false => Err(ReadError::new(list.place(), Cause::Damaged("the mark of a line's end"))),
    });
    draft.finish(parsed.and(walked)).map(Some)
}

fn line_ends(text: &[u8]) -> u64 {
    text.iter().filter(|&&byte| byte == b'\n').count() as u64
}

struct Document {
    record: Record,
    bad_start: Option<ReadError>,
    steps: VecDeque<(Step<'static>, Place)>,
    line: u64,
}

impl Document {
    fn fault(&self, cause: Cause) -> ReadError {
        ReadError::new(Place::Line(self.line), cause)
    }

    fn parse(&mut self, xml: &str) -> Result<(), ReadError> {
        let mut reader = quick_xml::Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        let is_whole = xml.trim_end().ends_with(END);
        let (mut text, mut counted) = (String::new(), 0);
        loop {
            let at = (reader.buffer_position() as usize).min(xml.len());
            self.line += line_ends(&xml.as_bytes()[counted..at]);
            counted = at;
            match reader.read_event() {
                Ok(Event::Start(element)) => {
                    text.clear();
                    if element.name().0 == "Move" {
                        self.add_step(&element)?;
                    }
                }
                Ok(Event::Text(part)) => text += &part,
                Ok(Event::CData(part)) => text += &part,
                Ok(Event::GeneralRef(name)) => {
                    let entity = format!("&{};", &*name);
                    text += unescape(&entity).as_deref().unwrap_or(&entity);
                }
                Ok(Event::End(element)) => self.close(element.name().0, std::mem::take(&mut text)),
                Ok(Event::Eof) | Err(_) if !is_whole => {
                    return Err(self.fault(Cause::Truncated("its closing tag")));
                }
                Ok(Event::Eof) => return Ok(()),
                Err(_) => return Err(self.fault(Cause::Damaged("the XML"))),
                Ok(_) => {}
            }
        }
    }

    fn add_step(&mut self, element: &BytesStart<'_>) -> Result<(), ReadError> {
        let attribute = |name: &str| {
            let found = element.try_get_attribute(name);
            let found = found.map_err(|_| self.fault(Cause::Damaged("the XML")))?;
            Ok::<_, ReadError>(found.map(|found| found.value).unwrap_or_default())
        };
        let square = |column: u8, row: u8| point(column.checked_sub(b'0')?, row.checked_sub(b'0')?);
        let value = attribute("value")?;
        let &[from_column, from_row, b'-', to_column, to_row] = value.trim().as_bytes() else {
            return Err(self.fault(Cause::Damaged("a move")));
        };
        let points = square(from_column, from_row).zip(square(to_column, to_row));
        let step = Step {
            mv: points.map(|(from, to)| Move::new(from, to)),
            has_reply: attribute("end")?.trim() != "1",
            has_alternative: attribute("branch")?.trim() == "1",
            comment: "".into(),
        };
        let place = Place::Line(self.line);
        if self.steps.is_empty() && value.trim() != "00-00" {
            let root =
                Step { mv: None, has_reply: true, has_alternative: false, comment: "".into() };
            self.steps.push_back((root, place));
        }
        self.steps.push_back((step, place));
        Ok(())
    }

    fn close(&mut self, name: &str, text: String) {
        match (name, text.trim()) {
            (_, "") => {}
            ("Move", _) if let Some((step, _)) = self.steps.back_mut() => {
                step.comment = text.into()
            }
            ("FEN", fen) => match tags::folded(fen).parse::<Position>() {
                Ok(start) => self.record.set_start(start),
                Err(error) => self.bad_start = Some(self.fault(Cause::Start(error))),
            },
            ("RecordResult", code) => {
                let result = code.parse().ok().and_then(|code: usize| tags::RESULTS.get(code));
                self.record.set_result(result.copied().flatten());
            }
            (_, text) => {
                let tag = TEXTS.iter().find(|(element, _)| *element == name);
                tag.inspect(|(_, tag)| self.record.set_tag(tag, text));
            }
        }
    }
}

struct MoveList {
    steps: VecDeque<(Step<'static>, Place)>,
    last_line: u64,
}

impl Steps<'static> for MoveList {
    const MAY_LACK_MOVES: bool = true;

    fn next(&mut self) -> Result<Option<Step<'static>>, ReadError> {
        Ok(self.steps.pop_front().map(|(step, _)| step))
    }

    fn place(&self) -> Place {
        self.steps.front().map_or(Place::Line(self.last_line), |&(_, place)| place)
    }
}
