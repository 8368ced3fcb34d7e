//! `Serialize` and `Deserialize` for the types that have a text form, which is what is stored.
//! Reading it checks it, so no data can make an illegal position.

use ::serde::de::Error;
use ::serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{gomoku, nim, tictactoe, xiangqi};

macro_rules! as_text {
    ($write:ident: $($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&self.$write())
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_text!(to_text: xiangqi::Xiangqi, gomoku::Gomoku, tictactoe::Position, nim::Nim);
as_text!(to_string: xiangqi::Square, xiangqi::Move, xiangqi::Position, xiangqi::Color);
as_text!(to_string: xiangqi::RepetitionRule, xiangqi::Notation, nim::Rule);
as_text!(to_string: gomoku::Point, gomoku::Move, gomoku::Size, gomoku::Stone, gomoku::Rule);
