//! The numbering of a table's rows.
//!
//! Like pieces form a *group*, whose placings are numbered as unordered sets, and a row's number
//! has one digit for each group. The mirror halves the digit of the largest group, the *lead*.

use arrayvec::ArrayVec;

use super::Material;
use super::lanes::each;
use super::ways::Army;
use crate::xiangqi::board::builder::can_reach;
use crate::xiangqi::{Bitboard, Color, Piece, Role, Square};

/// From the fastest digit to the slowest. Rows that are neighbours in a file should be alike.
const ORDER: [(Color, Role); 12] = [
    (Color::Red, Role::Elephant),
    (Color::Red, Role::Advisor),
    (Color::Black, Role::Elephant),
    (Color::Black, Role::Advisor),
    (Color::Red, Role::Chariot),
    (Color::Black, Role::Chariot),
    (Color::Red, Role::Cannon),
    (Color::Black, Role::Cannon),
    (Color::Red, Role::Horse),
    (Color::Black, Role::Horse),
    (Color::Red, Role::Pawn),
    (Color::Black, Role::Pawn),
];

const fn choose(from: usize, count: usize) -> usize {
    match count {
        0 => 1,
        _ => choose(from, count - 1) * (from + 1).saturating_sub(count) / count,
    }
}

static CHOOSE: [[u32; 90]; 5] = {
    let mut table = [[0; 90]; 5];
    let mut index = 0;
    while index < 5 * 90 {
        table[index / 90][index % 90] = choose(index % 90, index / 90 + 1) as u32;
        index += 1;
    }
    table
};

fn squares_for(piece: Piece) -> impl Iterator<Item = Square> {
    Square::ALL.into_iter().filter(move |&square| can_reach(piece.color(), piece.role(), square))
}

/// The kinds of `material` in the order of the digits, each with the number of its placings and
/// the number of those that are stored. Also which is the lead.
fn digits_of(material: Material) -> (Vec<(Piece, usize, usize)>, usize) {
    let present = ORDER.into_iter().filter(|&(color, role)| material.count(color, role) > 0);
    let mut digits = Vec::new();
    for (color, role) in present {
        let piece = Piece::new(color, role);
        let placings = choose(squares_for(piece).count(), material.count(color, role) as usize);
        digits.push((piece, placings, placings));
    }
    let lead = (0..digits.len()).max_by_key(|&digit| digits[digit].1).unwrap_or(0);
    if let Some((piece, placings, stored)) = digits.get_mut(lead) {
        let count = material.count(piece.color(), piece.role()) as usize;
        let [left, centre] = [0..4, 4..5]
            .map(|files| squares_for(*piece).filter(|at| files.contains(&at.file())).count());
        let symmetric = |pairs| choose(left, pairs) * choose(centre, count - 2 * pairs);
        *stored = (*placings + (0..=count / 2).map(symmetric).sum::<usize>()) / 2;
    }
    (digits, lead)
}

/// The number of rows, for any material at all.
pub(super) fn row_count(material: Material) -> u128 {
    digits_of(material).0.iter().fold(1, |rows, digit| rows.saturating_mul(digit.2 as u128))
}

/// The number of placings of all groups together.
pub(super) fn placing_count(material: Material) -> u128 {
    digits_of(material).0.iter().map(|digit| digit.1 as u128).sum()
}

pub(super) struct Group {
    pub piece: Piece,
    /// The squares of each placing. Those that are stored come first.
    pub placings: Vec<Bitboard>,
    /// The number of each placing's mirror image.
    pub mirror: Vec<u32>,
    /// How many placings are stored.
    pub radix: u32,
    pub stride: u32,
    /// Each square's place among those that the piece can reach.
    slots: [u8; 90],
    /// By the rank of a set in the combinatorial number system.
    numbers: Vec<u32>,
}

impl Group {
    fn new(piece: Piece, count: u32, radix: u32, stride: u32) -> Group {
        let squares: Vec<Square> = squares_for(piece).collect();
        let mut slots = [0; 90];
        (0..).zip(&squares).for_each(|(slot, square)| slots[square.index()] = slot);
        // Gosper's hack lists the sets in the order of their ranks.
        let next = |&set: &u128| {
            let carried = set + (set & set.wrapping_neg());
            Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2))
        };
        let sets = std::iter::successors(Some((1 << count) - 1), next);
        let mut placings: Vec<Bitboard> = (sets.take_while(|set| set >> squares.len() == 0))
            .map(|set| each(set).map(|slot| squares[slot]).collect())
            .collect();
        let mut group = Group {
            piece,
            placings: vec![],
            mirror: vec![],
            radix,
            stride,
            slots,
            numbers: vec![],
        };
        let image = |set: &Bitboard| set.into_iter().map(Square::mirrored).collect::<Bitboard>();
        if (radix as usize) < placings.len() {
            placings.sort_by_cached_key(|set| group.rank(image(set)) < group.rank(*set));
        }
        let mut numbers = vec![0; placings.len()];
        (0..).zip(&placings).for_each(|(number, &set)| numbers[group.rank(set)] = number);
        group.numbers = numbers;
        group.mirror = placings.iter().map(|set| group.number(image(set))).collect();
        group.placings = placings;
        group
    }

    #[inline(always)]
    fn rank(&self, set: Bitboard) -> usize {
        let terms = set.into_iter().zip(&CHOOSE);
        terms.map(|(square, choose)| choose[usize::from(self.slots[square.index()])] as usize).sum()
    }

    #[inline(always)]
    pub fn number(&self, set: Bitboard) -> u32 {
        self.numbers[self.rank(set)]
    }
}

pub(super) type Digits = ArrayVec<u32, 12>;

pub(super) struct Layout {
    pub material: Material,
    pub groups: Vec<Group>,
    pub lead: usize,
    pub rows: usize,
}

impl Layout {
    /// `material` is not dead, and its [`row_count`] fits 32 bits.
    pub fn new(material: Material) -> Layout {
        let (digits, lead) = digits_of(material);
        let (mut groups, mut rows) = (Vec::new(), 1);
        for (piece, _, stored) in digits {
            let count = material.count(piece.color(), piece.role());
            groups.push(Group::new(piece, count, stored as u32, rows as u32));
            rows *= stored;
        }
        Layout { material, groups, lead, rows }
    }

    #[inline(always)]
    pub fn digits(&self, row: usize) -> Digits {
        let (mut rest, mut digits) = (row as u32, Digits::new());
        for group in &self.groups {
            digits.push(rest % group.radix);
            rest /= group.radix;
        }
        digits
    }

    #[inline(always)]
    pub fn army(&self, row: usize) -> Army {
        let mut army = Army::default();
        for (group, &digit) in self.groups.iter().zip(&self.digits(row)) {
            for square in group.placings[digit as usize] {
                army.0.push((group.piece, square));
            }
        }
        army
    }

    /// The row of these digits, and whether it holds their mirror image. If the lead is symmetric
    /// both have rows, and this is the earlier.
    #[inline(always)]
    fn row_of(&self, digits: &Digits) -> (usize, bool) {
        let mut rows = [0; 2];
        for (group, &digit) in self.groups.iter().zip(digits) {
            rows[0] += digit as usize * group.stride as usize;
            rows[1] += group.mirror[digit as usize] as usize * group.stride as usize;
        }
        let (lead, digit) = (&self.groups[self.lead], digits[self.lead]);
        let is_mirrored =
            digit >= lead.radix || (lead.mirror[digit as usize] == digit && rows[1] < rows[0]);
        (rows[usize::from(is_mirrored)], is_mirrored)
    }

    /// Whether an earlier row is this one's mirror image, so that files leave it out.
    #[inline(always)]
    pub fn is_duplicate(&self, row: usize) -> bool {
        self.row_of(&self.digits(row)).1
    }

    /// The row of `army`, which has this material once its colours are swapped if `is_flipped`,
    /// and where each of its lanes is in that row.
    #[inline(always)]
    pub fn locate(&self, army: &Army, is_flipped: bool) -> (usize, &'static [u8; 81]) {
        let mut sets = [Bitboard::EMPTY; 16];
        for &(piece, square) in &army.0 {
            let square = if is_flipped { square.flipped() } else { square };
            sets[piece.index() ^ (8 * usize::from(is_flipped))] |= square.into();
        }
        let digits = self.groups.iter().map(|group| group.number(sets[group.piece.index()]));
        let (row, is_mirrored) = self.row_of(&digits.collect());
        (row, super::lanes::reordering(is_flipped, is_mirrored))
    }
}
