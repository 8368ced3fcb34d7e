//! The built-in experts, and which of them knows a material.
//!
//! Their file is part of the program, and has no version. For each expert it has a line of the names
//! of its tables, its width in a byte, the number of its blocks in two, and the blocks. A block is
//! the upper half of an `f32` for its scale, and then five bits for each weight, the lowest first.

use std::sync::{LazyLock, OnceLock};

use super::expert::{Block, Expert, LANES};
use crate::xiangqi::tables::Material;
use crate::xiangqi::{Color, Role};

/// More units serve an expert better than finer weights.
const BITS: usize = 5;
/// The largest multiple of its scale that a weight has. It is stored as that much more.
const MOST: u8 = (1 << (BITS - 1)) - 1;
const BLOCK_BYTES: usize = 2 + BITS * LANES / 8;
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
        for (block, bytes) in expert.weights.iter_mut().zip(self.blocks) {
            *block = unpacked(bytes);
        }
        expert
    }
}

fn unpacked([low, high, bytes @ ..]: &[u8; BLOCK_BYTES]) -> Block {
    let scale = f32::from_le_bytes([0, 0, *low, *high]);
    std::array::from_fn(|lane| {
        let eight = &bytes[lane / 8 * BITS..][..BITS];
        let bits = eight.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
        scale * (((bits >> (lane % 8 * BITS)) % (1 << BITS)) as f32 - f32::from(MOST))
    })
}

/// The scale of `block` in the file, and the nearest multiples of it.
#[cfg(feature = "internals")]
#[inline(always)]
fn quantised(block: &Block) -> (f32, Block) {
    // As integers, since those are compared a vector at a time.
    let largest = block.iter().map(|weight| weight.abs().to_bits()).max().unwrap_or(0);
    let scale = f32::from_bits(largest).max(f32::EPSILON) / f32::from(MOST);
    let (scale, mut multiples) = (f32::from_bits(scale.to_bits() & !0xffff), *block);
    multiples.iter_mut().for_each(|weight| *weight = (*weight / scale).round_ties_even());
    (scale, multiples)
}

/// What the file keeps of `block`.
#[cfg(feature = "internals")]
#[inline(always)]
pub fn rounded(block: &Block) -> Block {
    let (scale, mut multiples) = quantised(block);
    multiples.iter_mut().for_each(|multiple| *multiple *= scale);
    multiples
}

/// One expert's part of the file.
#[cfg(feature = "internals")]
pub fn pack(materials: &[Material], expert: &Expert) -> Vec<u8> {
    let names: Vec<String> = materials.iter().map(Material::to_string).collect();
    let mut file = (names.join(" ") + "\n").into_bytes();
    file.push(expert.width as u8);
    file.extend((expert.weights.len() as u16).to_le_bytes());
    for (scale, multiples) in expert.weights.iter().map(quantised) {
        file.extend(&scale.to_le_bytes()[2..]);
        for eight in multiples.as_chunks::<8>().0 {
            let stored = eight.iter().map(|multiple| (multiple + f32::from(MOST)) as u64);
            file.extend(
                &stored.rfold(0, |bits, weight| bits << BITS | weight).to_le_bytes()[..BITS],
            );
        }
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

    #[cfg(feature = "internals")]
    #[test]
    fn a_packed_expert_comes_back_with_its_weights_rounded() {
        let materials = ["KNvKB".parse().unwrap()];
        let mut expert = Expert::new(&materials, 2);
        // The first block stays at 0.
        for (at, weight) in expert.weights[1..].as_flattened_mut().iter_mut().enumerate() {
            *weight = (at as f32).sin() * (at / LANES + 1) as f32;
        }
        let panel = Panel::read(pack(&materials, &expert).leak()).unwrap();
        let weights = panel.members[0].unpack().weights;
        assert_eq!(weights, expert.weights.iter().map(rounded).collect::<Vec<_>>());
        for (at, (kept, given)) in weights.iter().zip(&expert.weights).enumerate() {
            let half_step = at as f32 / f32::from(2 * MOST);
            assert!(kept.iter().zip(given).all(|(kept, given)| (kept - given).abs() <= half_step));
        }
    }
}
