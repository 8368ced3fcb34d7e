//! The rule sets on repetition, and when they are applied.

use std::fmt;
use std::str::FromStr;

use super::history::{Step, earlier_occurrence};

/// What decides a repetition. Its text is `asian`, `mainland`, `check-only` or `none`, and
/// Pikafish's names are read too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RepetitionRule {
    /// The Asian (WXF) rules: perpetual check loses, and so does a perpetual chase of one piece.
    #[default]
    Asian,
    /// An approximation of the mainland (CXA) rules: any unbroken run of checks, mate threats and
    /// chases loses.
    Mainland,
    /// Perpetual check loses, and every other repetition draws.
    CheckOnly,
    /// No repetition ends the game.
    Unjudged,
}

impl RepetitionRule {
    /// Every rule.
    pub const ALL: &[RepetitionRule] = &[
        RepetitionRule::Asian,
        RepetitionRule::Mainland,
        RepetitionRule::CheckOnly,
        RepetitionRule::Unjudged,
    ];

    /// Its value of the UCI option `Repetition Rule`, such as `AsianRule`.
    pub fn uci_name(self) -> &'static str {
        ["AsianRule", "ChineseRule", "AllowChase", "NoJudgement"][self as usize]
    }
}

impl fmt::Display for RepetitionRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["asian", "mainland", "check-only", "none"][*self as usize])
    }
}

/// The text names no [`RepetitionRule`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a repetition rule is asian, mainland, check-only or none")]
#[non_exhaustive]
pub struct ParseRepetitionRuleError;

impl FromStr for RepetitionRule {
    type Err = ParseRepetitionRuleError;

    fn from_str(text: &str) -> Result<RepetitionRule, ParseRepetitionRuleError> {
        match text.trim().to_ascii_lowercase().replace(['-', '_', ' '], "").as_str() {
            "asian" | "asianrule" | "wxf" => Ok(RepetitionRule::Asian),
            "mainland" | "chinese" | "chineserule" | "cxa" => Ok(RepetitionRule::Mainland),
            "checkonly" | "allowchase" => Ok(RepetitionRule::CheckOnly),
            "none" | "nojudgement" => Ok(RepetitionRule::Unjudged),
            _ => Err(ParseRepetitionRuleError),
        }
    }
}

/// A game's settings on repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Repetition {
    pub rule: RepetitionRule,
    /// The occurrence of a position that ends the game. At least 2.
    pub occurrence: u8,
}

impl Repetition {
    pub const DEFAULT: Repetition = Repetition { rule: RepetitionRule::Asian, occurrence: 3 };

    /// If the last of `steps` ends the game, the index of the first occurrence that is judged.
    #[inline]
    pub fn first_judged(self, steps: &[Step]) -> Option<usize> {
        self.looking_back(steps, self.occurrence - 1)
    }

    /// The keys of the positions that would end the game if they came again, in order.
    pub fn final_keys(self, steps: &[Step]) -> Vec<u64> {
        let is_final =
            |&end: &usize| self.looking_back(&steps[..=end], self.occurrence - 2).is_some();
        let mut keys: Vec<u64> =
            (0..steps.len()).filter(is_final).map(|end| steps[end].key).collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    #[inline]
    fn looking_back(self, steps: &[Step], cycles: u8) -> Option<usize> {
        let last = (self.rule != RepetitionRule::Unjudged).then_some(steps.len() - 1)?;
        (0..cycles).try_fold(last, |index, _| earlier_occurrence(steps, index))
    }
}
