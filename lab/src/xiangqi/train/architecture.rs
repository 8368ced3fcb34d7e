//! The options that give a new network its shape, or change an old one's.

use anyhow::{Result, bail, ensure};
use qipan::xiangqi::training::Shape;

pub const DEFAULT_WIDTH: usize = 128;

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Shape, by default that of --from")]
pub struct Architecture {
    /// Hidden units for each side, a multiple of 32 [without --from: 128]
    #[arg(long)]
    pub width: Option<usize>,
    /// How many of them also see mobility, threats and screens, a multiple of 32
    #[arg(long, value_name = "UNITS")]
    related: Option<usize>,
    /// Put a second layer on the related units
    #[arg(long)]
    second_layer: bool,
    /// What chooses a side's hidden weights
    #[arg(long, value_enum)]
    sets: Option<Sets>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Sets {
    /// Its king: at home, beside it, or further up, with the board mirrored on the f-file
    King,
    /// Whether the opponent still has half its chariots, horses and cannons
    Force,
    /// Both of those
    Both,
}

impl Architecture {
    /// `old` with these changes, or a new shape.
    pub fn shape(&self, old: Option<Shape>) -> Result<Shape> {
        let mut shape = old.unwrap_or(Shape::plain(DEFAULT_WIDTH));
        shape.width = self.width.unwrap_or(shape.width);
        shape.related = self.related.unwrap_or(shape.related);
        shape.has_second_layer |= self.second_layer;
        if let Some(sets) = self.sets {
            let set = |king: usize, force: u8| match (sets, [1, 0, 1].get(king).unwrap_or(&2)) {
                (Sets::King, &place) => place,
                (Sets::Force, _) => u8::from(force < 2),
                (Sets::Both, place) => 2 * place + u8::from(force < 2),
            };
            shape.sets = std::array::from_fn(|king| [0, 1, 2, 3].map(|force| set(king, force)));
            shape.mirrors |= !matches!(sets, Sets::Force);
        }
        if let Some(fault) = shape.fault() {
            bail!("--width, --related and --second-layer describe no network: {fault}");
        }
        let can_come_from = |old: Shape| {
            shape.related >= old.related
                && (shape.width >= old.width || shape.related == old.related)
                && shape.set_count() >= old.set_count()
        };
        ensure!(
            old.is_none_or(can_come_from),
            "only the width can shrink from --from, and then --related must stay"
        );
        Ok(shape)
    }
}
