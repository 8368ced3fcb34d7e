//! The legal move generator. Counting, listing and the search's move picker are its sinks.

pub(super) mod exchange;
pub(super) mod king_safety;
pub(super) mod legality;
mod perft;
pub(super) mod playable;
mod queries;

use self::king_safety::{Enemies, KingSafety};
use crate::cpu;
use crate::xiangqi::board::attacks;
use crate::xiangqi::board::moves::MAX_MOVES;
use crate::xiangqi::{Bitboard, Color, Move, MoveList, Piece, Position, Role, Square};

/// Receives legal moves a set at a time.
pub(crate) trait Sink {
    /// The piece on `from` can move to each of `targets`.
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard);

    /// A pawn reaches each of `targets` from the square `step` indices before it.
    fn pawns(&mut self, step: i8, targets: Bitboard);
}

struct Counter(u32);

impl Sink for Counter {
    #[inline(always)]
    fn piece(&mut self, _: Role, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawns(&mut self, _: i8, targets: Bitboard) {
        self.0 += targets.len();
    }
}

/// Holds the length apart from the list, so that it stays in a register.
struct Lister<'a> {
    moves: &'a mut [Move; MAX_MOVES],
    len: usize,
}

impl Lister<'_> {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        self.moves[self.len % MAX_MOVES] = mv;
        self.len += 1;
    }
}

impl Sink for Lister<'_> {
    #[inline(always)]
    fn piece(&mut self, _: Role, from: Square, targets: Bitboard) {
        for color in Color::ALL {
            for to in targets.in_half(color) {
                self.push(Move::new(from, to));
            }
        }
    }

    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard) {
        for color in Color::ALL {
            for to in targets.in_half(color) {
                let from = Square::from_index(to.index().wrapping_sub(step as usize));
                self.push(Move::new(from.unwrap_or(to), to));
            }
        }
    }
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
    pub fn legal_moves_to(&self, targets: Bitboard) -> MoveList {
        let mut moves = [Move::new(Square::A0, Square::A0); MAX_MOVES];
        let len = self.fill(targets, &mut moves);
        MoveList { moves, len }
    }

    /// The number of legal moves, without listing them.
    pub fn legal_move_count(&self) -> usize {
        cpu::tuned(
            #[inline(always)]
            || match self.side_to_move() {
                Color::Red => self.count_moves(Color::Red),
                Color::Black => self.count_moves(Color::Black),
            },
        ) as usize
    }

    fn fill(&self, targets: Bitboard, moves: &mut [Move; MAX_MOVES]) -> usize {
        cpu::tuned(
            #[inline(always)]
            || {
                let mut lister = Lister { moves, len: 0 };
                let safety = KingSafety::of(self, self.side_to_move());
                match self.side_to_move() {
                    Color::Red => self.generate(Color::Red, &safety, targets, &mut lister),
                    Color::Black => self.generate(Color::Black, &safety, targets, &mut lister),
                }
                lister.len
            },
        )
    }

    /// `us` is the side to move, as a constant.
    #[inline(always)]
    pub(crate) fn count_moves(&self, us: Color) -> u32 {
        let mut counter = Counter(0);
        self.generate(us, &KingSafety::of(self, us), Bitboard::FULL, &mut counter);
        counter.0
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

        for from in self.by_role(Role::Chariot) & free {
            sink.piece(Role::Chariot, from, self.lines().chariot(from) & allowed);
        }
        for from in self.by_role(Role::Cannon) & free {
            sink.piece(Role::Cannon, from, self.lines().cannon_moves(from) & allowed);
        }
        for from in self.by_role(Role::Horse) & free {
            sink.piece(Role::Horse, from, attacks::horse(from, occupied) & allowed);
        }
        for from in (self.by_role(Role::Elephant) & free).in_half(us) {
            sink.piece(Role::Elephant, from, attacks::elephant(us, from, occupied) & allowed);
        }
        for from in (self.by_role(Role::Advisor) & free).in_half(us) {
            sink.piece(Role::Advisor, from, attacks::advisor(us, from) & allowed);
        }

        let pawns = self.by_role(Role::Pawn) & free;
        let forward = if us == Color::Red { 9 } else { -9 };
        sink.pawns(forward, pawns.shifted(forward) & allowed);
        let crossed = pawns & Bitboard::half(!us);
        if !crossed.is_empty() {
            let open = allowed & Bitboard::half(!us);
            sink.pawns(-1, (crossed.shifted(-1) & open) - FILE_I);
            sink.pawns(1, (crossed.shifted(1) & open) - FILE_A);
        }

        for from in ours & safety.tied {
            let allowed = safety.allowed_for_tied(self, us, from) & wanted;
            if let Some(piece) = self.piece_at(from).filter(|_| !allowed.is_empty()) {
                let targets = self.reach(Piece::new(us, piece.role()), from);
                sink.piece(piece.role(), from, targets & allowed);
            }
        }

        sink.piece(Role::King, self.king(us), self.king_targets(us, wanted));
    }

    /// Where among `wanted` the king can legally go.
    #[inline(always)]
    pub(crate) fn king_targets(&self, us: Color, wanted: Bitboard) -> Bitboard {
        let king = self.king(us);
        let enemies = Enemies::of(self, us);
        let occupied = self.occupied() ^ king.into();
        let mut targets = (attacks::king(us, king) & wanted) - self.by_color(us);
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
