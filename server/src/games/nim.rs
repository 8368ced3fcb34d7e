//! Heap games. A move is `HEAP:TAKE`, or `HEAP:TAKE:PART` to split off a part; heaps count from 1.

use qipan::nim::{Move, OPENING, Rule, Solver};
use serde::{Deserialize, Serialize};

use super::{Board, Effort, Ending, Engines, Ply, Reason, Side, Table};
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
        Ok(Setup { rule: self.start()?.rule.to_string(), ..self.clone() })
    }

    pub fn start(&self) -> Result<Heaps> {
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
        Ok(Heaps { heaps: self.heaps.clone(), rule, misere: self.misere, turn: Side::First })
    }
}

pub struct Heaps {
    heaps: Vec<u64>,
    rule: Rule,
    misere: bool,
    turn: Side,
}

impl Heaps {
    fn moves(&self) -> impl Iterator<Item = Move> {
        self.heaps.iter().enumerate().flat_map(move |(index, &heap)| {
            let options = self.rule.options(heap);
            options.filter_map(move |parts| self.rule.move_in(&self.heaps, index, parts))
        })
    }
}

fn written(mv: Move) -> String {
    match mv.leaves[1] {
        0 => format!("{}:{}", mv.index + 1, mv.taken()),
        part => format!("{}:{}:{part}", mv.index + 1, mv.taken()),
    }
}

impl Table for Heaps {
    fn turn(&self) -> Side {
        self.turn
    }

    fn play(&mut self, text: &str) -> Result<Ply> {
        let numbers: std::result::Result<Vec<u16>, _> = text.split(':').map(str::parse).collect();
        let (number, taken, part) = match numbers.as_deref() {
            Ok(&[number, taken]) => (usize::from(number), u64::from(taken), 0),
            Ok(&[number, taken, part]) => (number.into(), taken.into(), u64::from(part)),
            _ => refuse!(BadMove, "a move is HEAP:TAKE or HEAP:TAKE:PART, such as 1:2"),
        };
        let played = number.checked_sub(1).and_then(|index| {
            let rest = self.heaps.get(index)?.checked_sub(taken + part)?;
            let mv = self.rule.move_in(&self.heaps, index, [rest, part])?;
            Some((mv, mv.applied_to(&self.heaps)?))
        });
        let Some((mv, heaps)) = played else {
            refuse!(IllegalMove, "the rule {} does not allow that in heap {number}", self.rule);
        };
        (self.heaps, self.turn) = (heaps, !self.turn);
        Ok(Ply::plain(written(mv)))
    }

    fn board(&self) -> Board {
        Board::Nim { heaps: self.heaps.clone(), legal: self.moves().map(written).collect() }
    }

    fn ending(&self) -> Option<Ending> {
        let winner = if self.misere { self.turn } else { !self.turn };
        self.moves().next().is_none().then(|| Ending::new(Some(winner), Reason::NoMoveLeft))
    }

    fn choose(&self, _: &mut Engines, effort: Effort) -> Result<Option<String>> {
        let mut solver = Solver::new(self.rule.clone()).misere(self.misere);
        let chosen = solver.choose_move_at(&self.heaps, effort.level, effort.seed);
        Ok(chosen.map_err(|cause| Refusal::new(Code::Engine, cause))?.map(written))
    }
}
