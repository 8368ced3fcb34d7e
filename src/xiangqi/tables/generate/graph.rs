//! The quiet moves between a table's rows, forwards and backwards.

use crate::xiangqi::tables::lanes::{self, Lanes};
use crate::xiangqi::tables::layout::{Digits, Group, Layout};
use crate::xiangqi::tables::ways::GEOMETRY;
use crate::xiangqi::{Bitboard, Color, Square};

/// What one move of a piece needs.
struct Passage {
    /// Its path and the square that it comes to.
    empty: Bitboard,
    /// The lanes with no king on its path.
    lanes: Lanes,
}

/// The moves of one group in one direction.
struct Edges {
    passages: Vec<Passage>,
    /// Where each placing's edges start.
    starts: Vec<u32>,
    /// The placing reached, and the passage.
    edges: Vec<(u32, u32)>,
}

impl Edges {
    fn new(group: &Group, is_backward: bool) -> Edges {
        let mut passages = Vec::new();
        let mut leaving: Vec<Vec<(Square, u32)>> = vec![Vec::new(); 90];
        for way in Square::ALL.iter().flat_map(|&from| &GEOMETRY.fan(group.piece, from).ways) {
            let (from, to) = if is_backward { (way.to, way.from) } else { (way.from, way.to) };
            leaving[from.index()].push((to, passages.len() as u32));
            passages.push(Passage { empty: way.path | to.into(), lanes: way.free });
        }
        let (mut starts, mut edges) = (vec![0], Vec::new());
        for &set in &group.placings[..group.radix as usize] {
            for from in set {
                for &(to, passage) in
                    leaving[from.index()].iter().filter(|way| !set.contains(way.0))
                {
                    edges.push((group.number(set ^ from.into() ^ to.into()), passage));
                }
            }
            starts.push(edges.len() as u32);
        }
        Edges { passages, starts, edges }
    }
}

/// A row, taken apart.
pub(super) struct Spot {
    pub row: usize,
    digits: Digits,
    occupied: Bitboard,
}

pub(super) struct Graph<'a> {
    pub layout: &'a Layout,
    /// For each colour, its groups: the digit, and the edges forwards and backwards.
    groups: [Vec<(usize, [Edges; 2])>; 2],
}

impl<'a> Graph<'a> {
    pub fn new(layout: &'a Layout) -> Graph<'a> {
        let groups = Color::ALL.map(|color| {
            let own = layout.groups.iter().enumerate().filter(|(_, it)| it.piece.color() == color);
            own.map(|(digit, group)| (digit, [false, true].map(|back| Edges::new(group, back))))
                .collect()
        });
        Graph { layout, groups }
    }

    #[inline(always)]
    pub fn spot(&self, row: usize) -> Spot {
        let digits = self.layout.digits(row);
        let mut occupied = Bitboard::EMPTY;
        for (group, &digit) in self.layout.groups.iter().zip(&digits) {
            occupied |= group.placings[digit as usize];
        }
        Spot { row, digits, occupied }
    }

    /// Those of `lanes` in which `mover` has no quiet move to a lane that `refuges` gives for a row.
    /// It must give only legal ones.
    #[inline(always)]
    pub fn without_refuge(
        &self,
        spot: &Spot,
        mover: Color,
        mut lanes: Lanes,
        refuges: impl Fn(usize) -> Lanes,
    ) -> Lanes {
        lanes &= !lanes::king_steps(refuges(spot.row), mover);
        if lanes != 0 {
            self.walk::<false>(
                spot,
                mover,
                #[inline(always)]
                |row, passable, is_mirrored| {
                    let refuges = refuges(row);
                    lanes &=
                        !(passable & if is_mirrored { lanes::mirrored(refuges) } else { refuges });
                    lanes != 0
                },
            );
        }
        lanes
    }

    /// Calls `visit` with the rows and lanes, legal or not, from which a quiet move of `mover`
    /// leads to `lanes`.
    #[inline(always)]
    pub fn for_each_origin(
        &self,
        spot: &Spot,
        mover: Color,
        lanes: Lanes,
        mut visit: impl FnMut(usize, Lanes),
    ) {
        visit(spot.row, lanes::king_steps(lanes, mover));
        self.walk::<true>(
            spot,
            mover,
            #[inline(always)]
            |row, passable, is_mirrored| {
                let lanes = lanes & passable;
                visit(row, if is_mirrored { lanes::mirrored(lanes) } else { lanes });
                true
            },
        );
    }

    /// Gives `visit` each row one move away, the lanes that let the piece pass, and whether the row
    /// is a mirror image, for as long as it returns true.
    #[inline(always)]
    fn walk<const BACKWARD: bool>(
        &self,
        spot: &Spot,
        mover: Color,
        mut visit: impl FnMut(usize, Lanes, bool) -> bool,
    ) {
        for (at, edges) in &self.groups[mover as usize] {
            let Edges { passages, starts, edges } = &edges[usize::from(BACKWARD)];
            let (group, digit) = (&self.layout.groups[*at], spot.digits[*at] as usize);
            let stride = group.stride as usize;
            let (rest, is_lead) = (spot.row - digit * stride, *at == self.layout.lead);
            let mirrored_rest = if is_lead { self.mirrored_without_lead(spot) } else { 0 };
            for &(target, passage) in &edges[starts[digit] as usize..starts[digit + 1] as usize] {
                let passage = &passages[passage as usize];
                if passage.empty.intersects(spot.occupied) {
                    continue;
                }
                if target < group.radix
                    && !visit(rest + target as usize * stride, passage.lanes, false)
                {
                    return;
                }
                if is_lead {
                    // A symmetric lead has rows for both images, and news must reach both.
                    let image = group.mirror[target as usize];
                    if (target >= group.radix || (BACKWARD && image == target))
                        && !visit(mirrored_rest + image as usize * stride, passage.lanes, true)
                    {
                        return;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn mirrored_without_lead(&self, spot: &Spot) -> usize {
        let mut row = 0;
        for (at, (group, &digit)) in self.layout.groups.iter().zip(&spot.digits).enumerate() {
            if at != self.layout.lead {
                row += group.mirror[digit as usize] as usize * group.stride as usize;
            }
        }
        row
    }
}
