//! What can be looked up about a xiangqi position: its opening, the book, games and the tables.

mod answer;
mod club;

use std::sync::{Mutex, PoisonError};

use qipan::xiangqi::book::Book;
use qipan::xiangqi::explorer::{Explorer, Visit};
use qipan::xiangqi::tables::Tables;
use qipan::xiangqi::{Opening, Position};
use serde::Deserialize;

pub use self::answer::Answer;
use self::answer::{Choice, Found, Solved};
pub use self::club::Club;
use crate::games::Setup;
use crate::limits;
use crate::records::import::xiangqi_tree;
use crate::records::tree::Tree;
use crate::refusal::{Code, Refusal, Result, refuse};
use crate::wire::GameId;

pub struct Reference {
    pub book: Book,
    pub tables: Tables,
    pub library: Option<Explorer>,
    pub club: Mutex<Club>,
}

#[derive(Deserialize)]
pub struct Question {
    setup: Setup,
    #[serde(default)]
    moves: Vec<String>,
    collection: Option<Collection>,
    /// How many of its games to list.
    #[serde(default)]
    games: usize,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Collection {
    Library,
    Club,
}

fn unreadable<E: std::fmt::Display>(what: &str) -> impl Fn(E) -> Refusal {
    move |cause| Refusal::new(Code::Storage, format_args!("cannot use {what}: {cause}"))
}

impl Reference {
    pub fn look_up(&self, question: &Question) -> Result<Answer> {
        let Question { setup, moves, collection, games } = question;
        if *games > limits::LISTED_GAMES {
            refuse!(TooLarge, "an answer lists at most {} games", limits::LISTED_GAMES);
        }
        let table = setup.after(moves)?;
        let Some(game) = table.as_xiangqi() else {
            refuse!(NoAnalysis, "only xiangqi has books, an explorer and tables");
        };
        let position = game.position();
        let book = self.book.moves(position).map_err(unreadable("the book"))?;
        Ok(Answer {
            opening: Opening::of(game).map(Into::into),
            book: book.into_iter().map(|entry| Choice::of_book(position, entry)).collect(),
            has_library: self.library.is_some(),
            collection: self.explore(position, *collection, *games)?,
            table: self.solve(position).map_err(unreadable("the endgame tables"))?,
        })
    }

    fn explore(
        &self,
        position: &Position,
        collection: Option<Collection>,
        games: usize,
    ) -> Result<Option<Found>> {
        let (index, id): (_, fn(&Visit) -> GameId) = match (collection, &self.library) {
            (Some(Collection::Club), _) => {
                let index = self.club.lock().unwrap_or_else(PoisonError::into_inner).explorer()?;
                (index, |visit| visit.source.parse().unwrap_or_default())
            }
            (Some(Collection::Library), Some(index)) => (index.clone(), |visit| visit.id as GameId),
            _ => return Ok(None),
        };
        let found = index.explore(position, 0..games).map_err(unreadable("the index of games"))?;
        Ok(Some(Found::of(position, found, id)))
    }

    fn solve(
        &self,
        position: &Position,
    ) -> std::result::Result<Option<Solved>, qipan::xiangqi::tables::TableError> {
        let Some(value) = self.tables.probe(position)? else { return Ok(None) };
        Ok(Some(Solved::of(position, value, self.tables.probe_moves(position)?)))
    }

    pub fn library_game(&self, id: GameId) -> Result<Tree> {
        let found = self.library.as_ref().map(|index| index.game(id as u64)).transpose();
        let Some(record) = found.map_err(unreadable("the index of games"))?.flatten() else {
            refuse!(NotFound, "the library has no game {id}");
        };
        xiangqi_tree(&record)
    }
}
