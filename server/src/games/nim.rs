//! Heap games. A move is `HEAP:TAKE`, or `HEAP:TAKE:PART` to split off a part; heaps count from 1.

use qipan::nim::{IllegalMove, Nim, OPENING, Rule};
use serde::{Deserialize, Serialize};

use super::{Board, Effort, Ending, Engines, Ply, Side, Table};
use crate::limits::{MISERE_TOKENS, NIM_HEAP, NIM_HEAPS, NIM_RULE_CHARS};
use crate::refusal::{Code, Detail, Refusal, Result, refuse};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "NimSetup"))]
#[serde(default)]
pub struct Setup {
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    heaps: Vec<u64>,
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    rule: String,
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    misere: bool,
}

impl Default for Setup {
    fn default() -> Setup {
        Setup { heaps: OPENING.to_vec(), rule: Rule::default().to_string(), misere: false }
    }
}

impl Setup {
    pub fn checked(&self) -> Result<Setup> {
        Ok(Setup { rule: self.start()?.rule().to_string(), ..self.clone() })
    }

    pub fn start(&self) -> Result<Nim> {
        let sizes_fit = self.heaps.iter().all(|heap| (1..=NIM_HEAP).contains(heap));
        if !sizes_fit || !(1..=NIM_HEAPS).contains(&self.heaps.len()) {
            refuse!(BadSetup: Detail::NimHeaps { heaps: NIM_HEAPS, tokens: NIM_HEAP },
                "a game has 1 to {NIM_HEAPS} heaps of 1 to {NIM_HEAP}");
        }
        if self.rule.len() > NIM_RULE_CHARS {
            refuse!(BadSetup: Detail::NimRuleLength { most: NIM_RULE_CHARS },
                "a rule has at most {NIM_RULE_CHARS} characters");
        }
        let unreadable = |cause| Refusal::new(Code::BadSetup, cause).with(Detail::NimRule);
        let rule: Rule = self.rule.parse().map_err(unreadable)?;
        if self.misere
            && rule.to_string() != "any"
            && self.heaps.iter().sum::<u64>() > MISERE_TOKENS
        {
            refuse!(BadSetup: Detail::MisereTokens { most: MISERE_TOKENS },
                "misère play under this rule takes at most {MISERE_TOKENS} tokens");
        }
        Ok(Nim::new(rule, self.heaps.clone()).misere(self.misere))
    }
}

impl Table for Nim {
    fn turn(&self) -> Side {
        self.side_to_move()
    }

    fn play(&mut self, text: &str) -> Result<Ply> {
        match self.parse_move(text).and_then(|mv| Nim::play(self, mv).map(|()| mv)) {
            Ok(mv) => Ok(Ply::plain(mv.short())),
            Err(IllegalMove::Unreadable) => {
                refuse!(BadMove, "a move is HEAP:TAKE or HEAP:TAKE:PART, such as 1:2")
            }
            Err(fault) => Err(Refusal::new(Code::IllegalMove, fault)),
        }
    }

    fn take_back(&mut self, _: &str) {
        self.undo();
    }

    fn board(&self) -> Board {
        let legal = self.legal_moves().map(|mv| mv.short()).collect();
        Board::Nim { heaps: self.heaps().to_vec(), legal }
    }

    fn ending(&self) -> Option<Ending> {
        self.outcome().map(Ending::from)
    }

    fn choose(&self, _: &mut Engines, effort: Effort) -> Result<Option<String>> {
        let chosen = self.solver().choose_move_at(self.heaps(), effort.level, effort.seed);
        Ok(chosen.map_err(|cause| Refusal::new(Code::Engine, cause))?.map(|mv| mv.short()))
    }
}
