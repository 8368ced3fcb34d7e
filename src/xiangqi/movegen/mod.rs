//! The legal move generator. Counting, listing and the search's move picker are its sinks.

#[cfg(target_arch = "x86_64")]
mod avx512;
pub(super) mod exchange;
pub(super) mod king_safety;
pub(super) mod legality;
mod perft;
pub(super) mod playable;
mod queries;
mod sinks;

use std::mem::MaybeUninit;

use self::king_safety::{Enemies, KingSafety};
use self::sinks::{Counter, Lister, Tally};
use crate::cpu;
use crate::xiangqi::board::attacks;
use crate::xiangqi::board::plane::Plane;
use crate::xiangqi::{Bitboard, Color, MoveList, Piece, Position, Role, Square};

/// Receives legal moves a set at a time.
pub(crate) trait Sink {
    /// The piece on `from` can move to each of `targets`.
    fn piece(&mut self, role: Role, from: Square, targets: Plane);

    /// The same for a piece that stays on the side of its `color`, where one word holds the set.
    #[inline(always)]
    fn guard(&mut self, role: Role, _: Color, from: Square, targets: Bitboard) {
        self.piece(role, from, targets.into());
    }

    /// The `elephants` and `advisors` of `color` can go to all that they reach in `allowed`.
    #[inline(always)]
    fn guards(
        &mut self,
        color: Color,
        [elephants, advisors]: [Bitboard; 2],
        occupied: Bitboard,
        allowed: Bitboard,
    ) {
        for from in elephants.in_half(color) {
            self.guard(
                Role::Elephant,
                color,
                from,
                attacks::elephant(color, from, occupied) & allowed,
            );
        }
        for from in advisors.in_half(color) {
            self.guard(Role::Advisor, color, from, attacks::advisor(color, from) & allowed);
        }
    }

    /// A pawn reaches each of `targets` from the square `step` indices before it.
    fn pawns(&mut self, step: i8, targets: Bitboard);
}

impl Position {
    /// Every legal move. The order depends only on the position.
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        self.legal_moves_to(Bitboard::FULL)
    }

    /// The legal moves that capture.
    #[inline]
    pub fn legal_captures(&self) -> MoveList {
        self.legal_moves_to(self.occupied())
    }

    /// The legal moves that do not capture.
    #[inline]
    pub fn legal_quiets(&self) -> MoveList {
        self.legal_moves_to(!self.occupied())
    }

    /// The legal moves that land on one of `targets`.
    #[inline]
    #[allow(unsafe_code)]
    pub fn legal_moves_to(&self, targets: Bitboard) -> MoveList {
        let mut list = MaybeUninit::uninit();
        Position::list(&(self, targets), &mut list);
        // SAFETY: `list` has written it.
        unsafe { list.assume_init() }
    }

    /// The number of legal moves, without listing them.
    pub fn legal_move_count(&self) -> usize {
        cpu::tuned(
            #[inline(always)]
            || self.tally(Bitboard::FULL, Counter(0)),
        )
    }

    /// Each closure holds only two pointers, which travel in registers. That lets the compiler see
    /// that `place` does not escape, and pass the list's final address.
    #[allow(unsafe_code)]
    fn list(request: &(&Position, Bitboard), place: &mut MaybeUninit<MoveList>) {
        #[cfg(target_arch = "x86_64")]
        if let Some(proof) = cpu::Vbmi2::detect() {
            return proof.run(
                #[inline(always)]
                // SAFETY: the lister writes each move that it counts.
                move || unsafe {
                    MoveList::write(
                        place,
                        #[inline(always)]
                        |slots| request.0.tally(request.1, avx512::Lister::new(proof, slots)),
                    )
                },
            );
        }
        cpu::tuned(
            #[inline(always)]
            // SAFETY: as above.
            move || unsafe {
                MoveList::write(
                    place,
                    #[inline(always)]
                    |slots| request.0.tally(request.1, Lister { slots, len: 0 }),
                )
            },
        )
    }

    #[inline(always)]
    fn tally(&self, wanted: Bitboard, sink: impl Tally) -> usize {
        match self.side_to_move() {
            Color::Red => self.tally_as(Color::Red, wanted, sink),
            Color::Black => self.tally_as(Color::Black, wanted, sink),
        }
    }

    /// `us` is the side to move, as a constant.
    #[inline(always)]
    fn tally_as(&self, us: Color, wanted: Bitboard, mut sink: impl Tally) -> usize {
        self.generate(us, &KingSafety::of(self, us), wanted, &mut sink);
        sink.total()
    }

    /// Hands `sink` the legal moves that land on `wanted`. `us` is the side to move; as a constant,
    /// it lets everything that stays on one side of the river use one word.
    #[inline(always)]
    pub(crate) fn generate(
        &self,
        us: Color,
        safety: &KingSafety,
        wanted: Bitboard,
        sink: &mut impl Sink,
    ) {
        let ours = self.by_color(us);
        let occupied = self.occupied();
        let free = ours - safety.tied;
        let allowed = safety.allowed & wanted;
        let open = Plane::from(allowed);

        (self.by_role(Role::Chariot) & free).each(
            #[inline(always)]
            |from| {
                sink.piece(Role::Chariot, from, open & self.lines().chariot(from));
            },
        );
        (self.by_role(Role::Cannon) & free).each(
            #[inline(always)]
            |from| {
                sink.piece(Role::Cannon, from, open & self.lines().cannon_moves(from));
            },
        );
        (self.by_role(Role::Horse) & free).each(
            #[inline(always)]
            |from| {
                sink.piece(Role::Horse, from, open & attacks::horse(from, occupied).into());
            },
        );
        let guards = [self.by_role(Role::Elephant) & free, self.by_role(Role::Advisor) & free];
        sink.guards(us, guards, occupied, allowed);

        let pawns = self.by_role(Role::Pawn) & free;
        let forward = if us == Color::Red { 9 } else { -9 };
        sink.pawns(forward, pawns.shifted(forward) & allowed);
        let crossed = pawns & Bitboard::half(!us);
        if !crossed.is_empty() {
            let open = allowed & Bitboard::half(!us);
            sink.pawns(-1, (crossed.shifted(-1) & open) - FILE_I);
            sink.pawns(1, (crossed.shifted(1) & open) - FILE_A);
        }

        // Out of check a tied piece must stay on its line, or take the horse whose leg it blocks.
        // A leaper can do neither.
        let leapers =
            self.by_role(Role::Horse) | self.by_role(Role::Elephant) | self.by_role(Role::Advisor);
        let stuck = if safety.in_check { Bitboard::EMPTY } else { leapers };
        for from in (ours & safety.tied) - stuck {
            let allowed = safety.allowed_for_tied(self, us, from) & wanted;
            if let Some(piece) = self.piece_at(from).filter(|_| !allowed.is_empty()) {
                let targets = self.reach(Piece::new(us, piece.role()), from);
                sink.piece(piece.role(), from, (targets & allowed).into());
            }
        }

        sink.guard(Role::King, us, self.king(us), self.king_targets(us, safety, wanted));
    }

    /// Where among `wanted` the king can legally go.
    #[inline(always)]
    pub(crate) fn king_targets(
        &self,
        us: Color,
        safety: &KingSafety,
        wanted: Bitboard,
    ) -> Bitboard {
        let king = self.king(us);
        let mut enemies = Enemies::of(self, us);
        let occupied = self.occupied() ^ king.into();
        let mut targets = (attacks::king(us, king) & wanted) - self.by_color(us);
        if !safety.in_check && !targets.intersects(occupied) {
            enemies.ignore_lines_of(king);
        }
        for to in targets.in_half(us) {
            if enemies.attack(to, occupied) {
                targets ^= to.into();
            }
        }
        targets & Bitboard::palace(us)
    }

    /// The squares that the pawns of `color` attack.
    #[inline(always)]
    pub(crate) fn pawn_attacks(&self, color: Color) -> Bitboard {
        let pawns = self.pieces(color, Role::Pawn);
        let crossed = pawns & Bitboard::half(!color);
        let sideways = (crossed - FILE_A).shifted(-1) | (crossed - FILE_I).shifted(1);
        pawns.shifted(if color == Color::Red { 9 } else { -9 }) | sideways
    }
}

pub(crate) const FILE_A: Bitboard = Bitboard::grid(1, u16::MAX);
pub(crate) const FILE_I: Bitboard = Bitboard::grid(1 << 8, u16::MAX);
