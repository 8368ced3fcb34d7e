//! A game of any kind with its variations and notes, as it is sent and stored.

use qipan::xiangqi::record::MAX_TAGS;
use serde::{Deserialize, Serialize};

use crate::games::{Ending, Ply, Reason, Setup, Side};
use crate::limits;
use crate::refusal::{Detail, Result, refuse};
use crate::store::SavedGame;
use crate::wire::Player;

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tree {
    pub setup: Setup,
    #[serde(default)]
    pub tags: Vec<(String, String)>,
    #[serde(flatten)]
    pub notes: Notes,
    /// Each after its parent, and a main line's move before its alternatives.
    #[serde(default)]
    pub moves: Vec<TreeMove>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TreeMove {
    /// The index of the move before, if there is one.
    pub parent: Option<usize>,
    #[serde(flatten)]
    pub ply: Ply,
    #[serde(flatten)]
    pub notes: Notes,
}

#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Notes {
    pub comment: String,
    /// PGN's numbers for marks: 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub glyphs: Vec<u8>,
    /// Points of a gomoku board, and the texts on them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub labels: Vec<(String, String)>,
}

/// Refuses a move that has this `index` in its tree and is `ply` moves from the start.
pub fn check_size(index: usize, ply: usize) -> Result {
    let (all, line) = (limits::RECORD_MOVES, limits::PLIES);
    let detail = if index >= all {
        Detail::TooManyMoves { most: all }
    } else if ply > line {
        Detail::LineTooLong { most: line }
    } else {
        return Ok(());
    };
    refuse!(TooLarge: detail, "a record has at most {all} moves, and {line} in a line");
}

impl Tree {
    pub fn of_game(game: &SavedGame) -> Tree {
        let step = |(index, text): (usize, _)| TreeMove {
            parent: index.checked_sub(1),
            ply: Ply::plain(text),
            notes: Notes::default(),
        };
        let moves = game.moves.iter().enumerate().map(step).collect();
        Tree { setup: game.setup.clone(), tags: facts(game), notes: Notes::default(), moves }
    }

    /// The index and the ply of each move, with all that follows it before its alternatives.
    pub fn walk(&self) -> Result<Vec<(usize, usize)>> {
        // The root's children come first.
        let mut children = vec![Vec::new(); self.moves.len() + 1];
        for (index, step) in self.moves.iter().enumerate().rev() {
            if step.parent.is_some_and(|parent| parent >= index) {
                refuse!(BadMessage, "move {index} of the tree does not come after its parent");
            }
            children[step.parent.map_or(0, |parent| parent + 1)].push(index);
        }
        let mut order = Vec::with_capacity(self.moves.len());
        let mut pending: Vec<_> = children[0].iter().map(|&index| (index, 1)).collect();
        while let Some((index, ply)) = pending.pop() {
            check_size(index, ply)?;
            order.push((index, ply));
            pending.extend(children[index + 1].iter().map(|&child| (child, ply + 1)));
        }
        Ok(order)
    }

    /// The same tree with its moves in each notation, if they are all legal.
    pub fn checked(mut self) -> Result<Tree> {
        if self.tags.len() > MAX_TAGS {
            refuse!(TooLarge: Detail::TooManyTags { most: MAX_TAGS },
                "a record has at most {MAX_TAGS} tags");
        }
        self.setup = self.setup.checked()?;
        let (mut table, mut path) = (self.setup.start()?, Vec::<usize>::new());
        for (index, ply) in self.walk()? {
            for earlier in path.drain(ply - 1..).rev() {
                table.take_back(&self.moves[earlier].ply.text);
            }
            let text = &self.moves[index].ply.text;
            self.moves[index].ply = table.replay(text).map_err(|why| why.at_move(ply, text))?;
            path.push(index);
        }
        Ok(self)
    }

    /// Without the notations, which can be worked out again.
    pub fn bare(mut self) -> Tree {
        self.moves.iter_mut().for_each(|step| step.ply = Ply::plain(&step.ply.text));
        self
    }
}

fn facts(game: &SavedGame) -> Vec<(String, String)> {
    let (colours, date_form) = match game.setup {
        Setup::Xiangqi(_) => (["Red", "Black"], "%Y.%m.%d"),
        Setup::Gomoku(_) => (["Black", "White"], "%Y-%m-%d"),
        _ => (["First", "Second"], "%Y-%m-%d"),
    };
    let [first, second] = game.players.each_ref().map(|Player { name, level, .. }| match level {
        Some(level) => format!("{name} level {level}"),
        None => name.clone(),
    });
    let started = jiff::Timestamp::from_second(game.started).ok();
    let started = started.map(|time| time.to_zoned(jiff::tz::TimeZone::system()));
    let termination = |ending: Ending| match (&game.setup, ending.reason) {
        // SGF has its own words for the ends that the board does not show.
        (Setup::Gomoku(_), Reason::Resignation) => Some("Resign".into()),
        (Setup::Gomoku(_), Reason::Time) => Some("Time".into()),
        (Setup::Gomoku(_), _) => None,
        (_, reason) => Some(reason.code().replace('_', " ")),
    };
    let result = |ending: Ending| match ending.winner {
        Some(Side::First) => Some("1-0".into()),
        Some(Side::Second) => Some("0-1".into()),
        None => (ending.reason != Reason::Aborted).then(|| "1/2-1/2".into()),
    };
    let facts = [
        (colours[0], Some(first)),
        (colours[1], Some(second)),
        ("Date", started.map(|local| local.strftime(date_form).to_string())),
        ("TimeControl", game.clock.map(|clock| format!("{}+{}", clock.seconds, clock.increment))),
        ("Termination", game.result.and_then(termination)),
        ("Result", game.result.and_then(result)),
    ];
    facts.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
}
