//! The words of a review, in English and in Chinese.

use qipan::search::{Fault, Score};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    /// English
    #[value(name = "en", alias = "english")]
    English,
    /// Chinese
    #[value(name = "zh", aliases = ["chinese", "zh-cn", "中文"])]
    Chinese,
}

impl Language {
    pub fn pick<T>(self, english: T, chinese: T) -> T {
        if self == Language::English { english } else { chinese }
    }

    /// `colour` is the tag of a player's name.
    pub fn colour(self, colour: &str) -> &str {
        let chinese = match colour {
            "Red" => "红方",
            "Black" => "黑方",
            _ => "白方",
        };
        self.pick(colour, chinese)
    }

    pub fn fault(self, fault: Fault) -> String {
        self.pick(fault.to_string(), ["败着", "错着", "软着"][fault as usize].into())
    }

    pub fn score(self, score: Score) -> String {
        match (self, score) {
            (Language::Chinese, Score::WinIn(plies)) => format!("{}步胜", plies.div_ceil(2)),
            (Language::Chinese, Score::LossIn(plies)) => format!("{}步负", plies.div_ceil(2)),
            _ => score.to_string(),
        }
    }

    /// The `scores` are those of the player `first`, with the best move and with the one played.
    pub fn advice(self, fault: Fault, first: &str, scores: [Score; 2], best: &str) -> String {
        let (fault, first) = (self.fault(fault), self.colour(first));
        let [from, to] = scores.map(|score| self.score(score));
        self.pick(
            format!("{fault}: {first}'s score goes from {from} to {to}; {best} was better"),
            format!("{fault}：{first}评分由 {from} 变为 {to}，宜走{best}"),
        )
    }
}
