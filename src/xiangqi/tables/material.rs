//! The pieces of an ending, and its name.

use std::fmt;
use std::str::FromStr;

use crate::xiangqi::{Color, Piece, Position, Role};

/// Every role but the king, in the order of a name.
pub(super) const ROLES: [Role; 6] =
    [Role::Chariot, Role::Cannon, Role::Horse, Role::Pawn, Role::Advisor, Role::Elephant];

/// The pieces of both sides, such as `KRvKAABB`. One table serves both colours, so the stronger
/// side always comes first, and is called Red.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material([[u8; 6]; 2]);

impl Material {
    /// The material of `position`.
    pub fn of(position: &Position) -> Material {
        Material::oriented(position).0
    }

    /// Also whether the colours had to be swapped.
    #[inline]
    pub(crate) fn oriented(position: &Position) -> (Material, bool) {
        Material::counted(|color, role| position.pieces(color, role).len())
    }

    #[inline]
    pub(crate) fn counted(count: impl Fn(Color, Role) -> u32) -> (Material, bool) {
        let [red, black] =
            Color::ALL.map(|color| std::array::from_fn(|role| count(color, Role::ALL[role]) as u8));
        let strength = |[pawns, advisors, elephants, horses, cannons, chariots]: [u8; 6]| {
            let attack = 9 * chariots + 4 * (cannons + horses) + pawns;
            u64::from_be_bytes([0, attack, chariots, cannons, horses, pawns, advisors, elephants])
        };
        let is_flipped = strength(black) > strength(red);
        (Material(if is_flipped { [black, red] } else { [red, black] }), is_flipped)
    }

    /// How many such pieces there are.
    pub fn count(self, color: Color, role: Role) -> u32 {
        self.0[color as usize].get(role as usize).map_or(1, |&count| count.into())
    }

    /// The kinds of piece that are present, kings aside.
    pub(super) fn kinds(self) -> impl Iterator<Item = Piece> {
        let all =
            Color::ALL.into_iter().flat_map(|color| ROLES.map(|role| Piece::new(color, role)));
        all.filter(move |piece| self.count(piece.color(), piece.role()) > 0)
    }

    /// The chariots, cannons, horses and pawns of one side.
    pub(crate) fn attackers(self, color: Color) -> u32 {
        ROLES[..4].iter().map(|&role| self.count(color, role)).sum()
    }

    /// The number of pieces, with the kings.
    pub(super) fn pieces(self) -> u32 {
        2 + self.0.as_flattened().iter().map(|&count| u32::from(count)).sum::<u32>()
    }

    /// Whether neither side has an attacker. That is a draw by rule, and has no table.
    pub fn is_dead(self) -> bool {
        self.attackers(Color::Red) == 0
    }

    /// What is left when `victim` is taken, and whether its colours are swapped.
    pub(super) fn without(self, victim: Piece) -> (Material, bool) {
        Material::counted(|color, role| {
            self.count(color, role) - u32::from(Piece::new(color, role) == victim)
        })
    }

    /// The tables that one capture leads to.
    pub(super) fn successors(self) -> impl Iterator<Item = Material> {
        self.kinds().map(move |victim| self.without(victim).0).filter(|rest| !rest.is_dead())
    }
}

/// The text is not the name of an ending.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseMaterialError {
    /// There are not two sides with one king each.
    #[error("material is two sides with a king each and a v between them, such as KRvKAABB")]
    Shape,
    /// This is no piece's letter.
    #[error("{0:?} is not one of the letters K, R, C, N, P, A and B")]
    Letter(char),
    /// A side has more of these than it starts with.
    #[error("too many {0}s: a side has at most {max}", max = .0.supply())]
    TooMany(Role),
}

impl FromStr for Material {
    type Err = ParseMaterialError;

    fn from_str(text: &str) -> Result<Material, ParseMaterialError> {
        let (red, black) = text.trim().split_once(['v', 'V']).ok_or(ParseMaterialError::Shape)?;
        let mut counts = [[0; 7]; 2];
        for (counts, letters) in counts.iter_mut().zip([red, black]) {
            for letter in letters.chars() {
                let role =
                    Piece::from_char(letter).ok_or(ParseMaterialError::Letter(letter))?.role();
                counts[role as usize] += 1;
                if counts[role as usize] > role.supply() {
                    return Err(ParseMaterialError::TooMany(role));
                }
            }
            if counts[Role::King as usize] == 0 {
                return Err(ParseMaterialError::Shape);
            }
        }
        Ok(Material::counted(|color, role| counts[color as usize][role as usize]).0)
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, black] = Color::ALL.map(|color| {
            let letter = |role| Piece::new(Color::Red, role).to_char().to_string();
            ROLES.map(|role| letter(role).repeat(self.count(color, role) as usize)).concat()
        });
        f.pad(&format!("K{red}vK{black}"))
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
