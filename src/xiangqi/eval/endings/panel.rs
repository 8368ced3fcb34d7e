//! The built-in experts, and which of them knows a material.
//!
//! Their file is part of the program, and has no version. For each expert it has a line of the names
//! of its tables, its width in a byte, the number of its blocks in two, and the blocks. A block is
//! the upper half of an `f32` for its scale, and then a signed byte for each weight.

use std::sync::{LazyLock, OnceLock};

use super::expert::{Expert, LANES};
use crate::xiangqi::tables::Material;
use crate::xiangqi::{Color, Role};

const BLOCK_BYTES: usize = 2 + LANES;
const FILE: &[u8] = include_bytes!("experts.bin");
const _: () = assert!(FILE.len() <= 1_000_000);

/// How many pieces of each role one side has, but for the king.
pub(super) type Force = [u8; 6];

const FORCES: usize = 6 * 3usize.pow(5);

pub(super) static PANEL: LazyLock<Panel> =
    LazyLock::new(|| Panel::read(FILE).expect("the built-in experts are sound"));

struct Member {
    materials: Vec<Material>,
    width: usize,
    blocks: &'static [[u8; BLOCK_BYTES]],
    unpacked: OnceLock<Expert>,
}

pub(super) struct Panel {
    members: Vec<Member>,
    /// By both forces: 0, or 2 more than twice the member, plus 1 if the first force is its Black.
    /// Nearly all of it is never touched.
    seats: Vec<u8>,
}

#[inline(always)]
fn seat(forces: [Force; 2]) -> usize {
    let number =
        |force: Force| force.iter().fold(0, |number, &count| 3 * number + usize::from(count));
    number(forces[0]) * FORCES + number(forces[1])
}

impl Panel {
    fn read(mut file: &'static [u8]) -> Option<Panel> {
        let mut panel = Panel { members: Vec::new(), seats: vec![0; FORCES * FORCES] };
        while let Some(end) = file.iter().position(|&byte| byte == b'\n') {
            let names = str::from_utf8(file.split_off(..=end)?).ok()?.split_whitespace();
            let materials: Vec<Material> = names.map(str::parse).collect::<Result<_, _>>().ok()?;
            let &[width, low, high] = file.split_off(..3)? else { return None };
            let blocks =
                file.split_off(..BLOCK_BYTES * usize::from(u16::from_le_bytes([low, high])))?;
            let number = u8::try_from(2 + 2 * panel.members.len()).ok()?;
            for material in &materials {
                let force = |color| {
                    std::array::from_fn(|role| material.count(color, Role::ALL[role]) as u8)
                };
                let [red, black] = Color::ALL.map(force);
                panel.seats[seat([black, red])] = number + 1;
                panel.seats[seat([red, black])] = number;
            }
            let (width, blocks) = (width.into(), blocks.as_chunks().0);
            panel.members.push(Member { materials, width, blocks, unpacked: OnceLock::new() });
        }
        Some(panel)
    }

    #[inline(always)]
    pub fn knows(&self, forces: [Force; 2]) -> bool {
        self.seats[seat(forces)] != 0
    }

    /// The expert for these forces, and the colour that it gives the first.
    #[inline(always)]
    pub fn expert(&self, forces: [Force; 2]) -> Option<(&Expert, Color)> {
        let number = usize::from(self.seats[seat(forces)]).checked_sub(2)?;
        let member = &self.members[number / 2];
        Some((member.unpacked.get_or_init(|| member.unpack()), Color::ALL[number % 2]))
    }
}

impl Member {
    fn unpack(&self) -> Expert {
        let mut expert = Expert::new(&self.materials, self.width);
        for (block, [low, high, bytes @ ..]) in expert.weights.iter_mut().zip(self.blocks) {
            let scale = f32::from_le_bytes([0, 0, *low, *high]);
            *block = bytes.map(|byte| scale * f32::from(byte.cast_signed()));
        }
        expert
    }
}

/// One expert's part of the file.
#[cfg(feature = "internals")]
pub fn pack(materials: &[Material], expert: &Expert) -> Vec<u8> {
    let names: Vec<String> = materials.iter().map(Material::to_string).collect();
    let mut file = (names.join(" ") + "\n").into_bytes();
    file.push(expert.width as u8);
    file.extend((expert.weights.len() as u16).to_le_bytes());
    for block in &expert.weights {
        let largest = block.iter().fold(f32::EPSILON, |largest, weight| weight.abs().max(largest));
        let [.., low, high] = (largest / 126.0).to_le_bytes();
        let scale = f32::from_le_bytes([0, 0, low, high]);
        file.extend([low, high]);
        file.extend(block.map(|weight| ((weight / scale).round() as i8).cast_unsigned()));
    }
    file
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_has_the_weights_that_each_expert_needs() {
        assert!(!PANEL.members.is_empty());
        for member in &PANEL.members {
            assert_eq!(member.unpack().weights.len(), member.blocks.len());
        }
    }
}
