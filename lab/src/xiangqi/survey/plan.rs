//! What a survey varies, and between which two values.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use qipan::search::Margin;
use qipan::xiangqi::MARGINS;

use crate::text;

/// The factor that shows what time is worth: a side's nodes, in hundredths of the usual.
pub const NODES: &str = "nodes";
pub const NODE_SHARES: [u64; 2] = [88, 113];
pub const NETWORK: &str = "network";
/// With no plan, a margin is tried this share of its range to either side.
const NUDGE: f64 = 0.15;

pub fn margin_named(name: &str) -> Option<&'static Margin> {
    MARGINS.iter().copied().find(|margin| margin.name == name)
}

#[derive(Debug, Default)]
pub struct Plan {
    /// A margin that is left out has its value of the source.
    pub margins: Vec<(&'static Margin, [i32; 2])>,
    /// Their paths.
    pub networks: Option<[String; 2]>,
}

impl Plan {
    pub fn of_every_margin() -> Plan {
        let nudged = |&margin: &&'static Margin| {
            let width = f64::from(margin.range.end() - margin.range.start());
            (margin, around(margin, margin.default.into(), (NUDGE * width).max(1.0)))
        };
        Plan { margins: MARGINS.iter().map(nudged).collect(), networks: None }
    }

    pub fn read(path: &Path) -> Result<Plan> {
        let mut plan = Plan::default();
        text::parse_file(path, |line| plan.add(line))?;
        Ok(plan)
    }

    fn add(&mut self, line: &str) -> Result<()> {
        let (name, values) = match line.split_whitespace().collect::<Vec<_>>()[..] {
            [name, value] => (name, [value; 2]),
            [name, first, second] => (name, [first, second]),
            _ => bail!("a line is a name, and one value or two"),
        };
        if name == NETWORK {
            self.networks = Some(values.map(String::from));
            return Ok(());
        }
        let margin = margin_named(name).with_context(|| format!("there is no margin {name:?}"))?;
        ensure!(self.margins.iter().all(|(old, _)| old.name != name), "{name} is there twice");
        let [first, second] = values.map(|value| {
            let number = value.parse().ok().filter(|number| margin.range.contains(number));
            number.with_context(|| format!("{value:?} is not a number in {:?}", margin.range))
        });
        self.margins.push((margin, [first?, second?]));
        Ok(())
    }
}

/// The values at `distance` to either side of `middle`, as far as the margin's range allows.
pub fn around(margin: &Margin, middle: f64, distance: f64) -> [i32; 2] {
    [middle - distance, middle + distance]
        .map(|value| (value.round() as i32).clamp(*margin.range.start(), *margin.range.end()))
}

/// Each factor and its two values, in the order of a game's choices.
impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.networks.as_ref().map_or(["-"; 2], |[a, b]| [a, b]);
        write!(f, "{NODES} {} {} {NETWORK} {first} {second}", NODE_SHARES[0], NODE_SHARES[1])?;
        for (margin, [first, second]) in &self.margins {
            write!(f, " {} {first} {second}", margin.name)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plan_holds_known_margins_within_their_ranges() {
        let mut plan = Plan::default();
        for line in ["probcut\t100  300", "aspiration 9", "network a b"] {
            plan.add(line).unwrap();
        }
        assert_eq!(plan.to_string(), "nodes 88 113 network a b probcut 100 300 aspiration 9 9");
        for (line, cause) in [
            ("luck 1 2", "no margin"),
            ("singular 1 9999", "not a number in"),
            ("singular", "one value or two"),
            ("probcut 200", "twice"),
        ] {
            assert!(plan.add(line).unwrap_err().to_string().contains(cause));
        }
    }
}
