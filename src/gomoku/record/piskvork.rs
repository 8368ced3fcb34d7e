//! Records to and from [`Psq`].

use std::time::Duration;

use super::draft::Draft;
use super::loss::Losses;
use super::{Cause, Encoding, Loss, Node, Place, ReadError, Record, WriteError, Written, tags};
use crate::gomoku::Psq;

/// A full board of the largest size takes about 6 KiB.
const MAX_BYTES: usize = 1 << 20;
/// Our property for the milliseconds that a move took.
const MILLIS: &str = "MS";
/// Begins our own last line, with its version. Other programs stop reading before it.
const FOOTER: &str = "qipan-1";
const PLAYERS: [&str; 2] = ["Black", "White"];
const NOBODY: &str = "?";
const LOST_ON_TIME: i32 = 15;

pub(super) fn has_signature(start: &str) -> bool {
    start.trim_start().get(..7).is_some_and(|word| word.eq_ignore_ascii_case("piskvor"))
}

pub(super) fn read(bytes: &[u8], encoding: Option<Encoding>) -> Result<Record, ReadError> {
    if bytes.len() > MAX_BYTES {
        return Err(ReadError::new(Place::Line(1), Cause::TooLarge(MAX_BYTES)));
    }
    let text = encoding.map_or_else(|| Psq::decode(bytes), |encoding| encoding.decode(bytes));
    let psq: Psq = text.parse()?;
    let mut record = Record::new(psq.size());
    for (player, name) in psq.names().iter().enumerate().filter(|(_, name)| *name != NOBODY) {
        record.set_tag(PLAYERS[player ^ usize::from(psq.second_player_began())], name);
    }
    if psq.status() == Some(LOST_ON_TIME) {
        record.set_tag("Termination", "Time");
    }
    let footer = text.rsplit(['\n', '\r']).find_map(|line| line.trim().strip_prefix(FOOTER));
    for (key, value) in
        footer.unwrap_or_default().split_whitespace().filter_map(|f| f.split_once('='))
    {
        let result = tags::RESULTS.iter().find(|known| known.1 == value);
        match key {
            "rule" => record.set_rule(value.parse().ok()),
            "result" => record.set_result(result.and_then(|known| known.0)),
            _ => {}
        }
    }
    let mut draft = Draft::new(record);
    let ending = (2..).zip(psq.moves()).try_for_each(|(line, (point, time))| {
        draft.add(Ok(point.into()), Place::Line(line))?;
        if let Some(time) = time.filter(|time| !time.is_zero()) {
            draft.editor.add_property(MILLIS, &time.as_millis().to_string());
        }
        Ok(())
    });
    draft.finish(ending)
}

fn time_taken(node: Node<'_>) -> Option<Duration> {
    let (_, [text]) = node.properties().find(|&(name, _)| name == MILLIS)? else { return None };
    let millis =
        text.parse::<u32>().ok().filter(|&millis| millis > 0 && millis.to_string() == *text);
    millis.map(|millis| Duration::from_millis(millis.into()))
}

impl Record {
    /// The main line as a `.psq` file, with the players and the moves' times. The rule and the result
    /// go on a last line, which only we read.
    pub fn to_psq(&self) -> Result<Written<String>, WriteError> {
        let (mut psq, mut losses) = (Psq::new(self.size()), Losses::default());
        let set_up = losses.set_up_as_moves(self).into_iter().map(|mv| (mv, None));
        let played = self.root().line().filter_map(|node| Some((node.mv()?, time_taken(node))));
        for (mv, time) in set_up.chain(played) {
            psq.push(mv.point().ok_or(WriteError::Pass)?, time.or(Some(Duration::ZERO)))
                .expect("a record's stones go on empty points");
        }
        let [black, white] = PLAYERS.map(|player| self.tag(player).unwrap_or(NOBODY));
        psq.set_names(black, white);
        psq.set_status(Some(match self.result() {
            _ if self.tag("Termination") == Some("Time") => LOST_ON_TIME,
            Some(_) => 0,
            None => -1,
        }));
        let mut text = psq.to_string();
        if self.rule().is_some() || self.result().is_some() {
            let rule = self.rule().map_or(String::new(), |rule| format!(" rule={rule}"));
            text += &format!("{FOOTER}{rule} result={}\n", self.result_text());
        }

        let kept = read(text.as_bytes(), None).ok();
        for (name, value) in self.tags() {
            let is_kept = kept.as_ref().and_then(|kept| kept.tag(name)) == Some(value);
            losses.add_if(!is_kept, Loss::Tag(name.to_owned()));
        }
        for node in self.root().line() {
            losses.add_if(node.alternative().is_some(), Loss::Variations);
            losses.add_if(!node.comment().is_empty(), Loss::Comments);
            losses.add_if(node.labels().next().is_some(), Loss::Labels);
            for (name, _) in node.properties() {
                let is_kept = name == MILLIS && node.ply() > 0 && time_taken(node).is_some();
                losses.add_if(!is_kept, Loss::Property(name.to_owned()));
            }
        }
        Ok(losses.of(text))
    }
}
