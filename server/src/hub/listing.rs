//! One of the lobby's lists, kept as JSON in pieces that every newcomer's message shares.
//!
//! A copy for each of a crowd that arrives at once would take memory as the square of its size.

use std::collections::{BTreeMap, BTreeSet};

use axum::body::Bytes;
use serde::Serialize;

/// A change rewrites one shelf, and a message has a piece for each.
const SHELVES: i64 = 128;
/// Consecutive ids share a shelf, so that a small list is in few pieces and in order.
const RUN: i64 = 16;

#[derive(Default)]
struct Shelf {
    ids: BTreeSet<i64>,
    /// Each entry after a comma. `None` if one has changed.
    text: Option<Bytes>,
}

#[derive(Default)]
pub struct Listing {
    shelves: BTreeMap<i64, Shelf>,
    /// What has changed since the lobby was last told.
    pub news: BTreeSet<i64>,
}

impl Listing {
    /// Notes that an entry has come, changed or gone.
    pub fn touch(&mut self, id: i64) {
        let shelf = self.shelves.entry(id / RUN % SHELVES).or_default();
        shelf.ids.insert(id);
        shelf.text = None;
        self.news.insert(id);
    }

    /// Keeps ids that come and go from piling up while nobody asks for the list.
    pub fn forget(&mut self, id: i64) {
        if let Some(shelf) = self.shelves.get_mut(&(id / RUN % SHELVES)) {
            shelf.ids.remove(&id);
        }
    }

    /// The inside of a JSON array of every id that has an `entry`.
    pub fn pieces<T: Serialize>(&mut self, entry: impl Fn(i64) -> Option<T>) -> Vec<Bytes> {
        let written = |ids: &BTreeSet<i64>| {
            let mut text = Vec::new();
            for entry in ids.iter().filter_map(|&id| entry(id)) {
                text.push(b',');
                serde_json::to_writer(&mut text, &entry).expect("entries have only string keys");
            }
            Bytes::from(text.into_boxed_slice())
        };
        let shelves = self.shelves.values_mut();
        let texts =
            shelves.map(|Shelf { ids, text }| text.get_or_insert_with(|| written(ids)).clone());
        let mut pieces: Vec<_> = texts.filter(|text| !text.is_empty()).collect();
        if let Some(first) = pieces.first_mut() {
            *first = first.slice(1..);
        }
        pieces
    }
}
