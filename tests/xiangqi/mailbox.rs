//! The moves of xiangqi, written as plainly as possible, to check the library against.

use qipan::xiangqi::{Color, Move, Piece, Position, PositionBuilder, Role, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mailbox {
    pub board: [Option<Piece>; 90],
    pub turn: Color,
}

/// The rank as `color` counts it, from its own back rank.
pub fn own_rank(color: Color, square: Square) -> u8 {
    if color == Color::Red { square.rank() } else { 9 - square.rank() }
}

pub fn can_stand(piece: Piece, square: Square) -> bool {
    let (file, rank) = (square.file(), own_rank(piece.color(), square));
    match piece.role() {
        Role::King => (3..=5).contains(&file) && rank <= 2,
        Role::Advisor => matches!((file, rank), (3 | 5, 0 | 2) | (4, 1)),
        Role::Elephant => matches!((file, rank), (2 | 6, 0 | 4) | (0 | 4 | 8, 2)),
        Role::Pawn => matches!((file, rank), (0 | 2 | 4 | 6 | 8, 3 | 4) | (_, 5..)),
        _ => true,
    }
}

pub fn supply(role: Role) -> usize {
    match role {
        Role::King => 1,
        Role::Pawn => 5,
        _ => 2,
    }
}

pub fn displacement(from: Square, to: Square) -> (i8, i8) {
    (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8)
}

impl Mailbox {
    pub fn of(position: &Position) -> Mailbox {
        Mailbox {
            board: Square::ALL.map(|at| position.piece_at(at)),
            turn: position.side_to_move(),
        }
    }

    pub fn builder(&self) -> PositionBuilder {
        let empty = Position::builder().side_to_move(self.turn);
        self.pieces().fold(empty, |builder, (square, piece)| builder.put(square, piece))
    }

    pub fn at(&self, square: Square) -> Option<Piece> {
        self.board[square.index()]
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        Square::ALL.into_iter().filter_map(|square| Some((square, self.at(square)?)))
    }

    pub fn squares_of(&self, color: Color) -> impl Iterator<Item = Square> {
        self.pieces().filter(move |(_, piece)| piece.color() == color).map(|(square, _)| square)
    }

    pub fn count(&self, piece: Piece) -> usize {
        self.pieces().filter(|&(_, other)| other == piece).count()
    }

    pub fn king(&self, color: Color) -> Square {
        self.pieces().find(|&(_, piece)| piece == Piece::new(color, Role::King)).unwrap().0
    }

    /// The number of pieces between two squares, if they share a rank or a file.
    fn between(&self, from: Square, to: Square) -> Option<usize> {
        let (files, ranks) = displacement(from, to);
        let square = |step| from.offset(files.signum() * step, ranks.signum() * step).unwrap();
        ((files == 0) != (ranks == 0)).then(|| {
            (1..(files + ranks).abs()).filter(|&step| self.at(square(step)).is_some()).count()
        })
    }

    /// Whether the piece on `from` could capture an enemy on `to`, kings' safety aside.
    pub fn attacks(&self, from: Square, to: Square) -> bool {
        let Some(piece) = self.at(from) else { return false };
        let (files, ranks) = displacement(from, to);
        let shape = (files.abs().min(ranks.abs()), files.abs().max(ranks.abs()));
        let is_unblocked = || self.at(from.offset(files / 2, ranks / 2).unwrap()).is_none();
        match piece.role() {
            Role::King => shape == (0, 1) && can_stand(piece, to),
            Role::Advisor => shape == (1, 1) && can_stand(piece, to),
            Role::Elephant => shape == (2, 2) && can_stand(piece, to) && is_unblocked(),
            Role::Horse => shape == (1, 2) && is_unblocked(),
            Role::Chariot => self.between(from, to) == Some(0),
            Role::Cannon => self.between(from, to) == Some(1),
            Role::Pawn => {
                let (old, new) = (own_rank(piece.color(), from), own_rank(piece.color(), to));
                shape == (0, 1) && (new > old || (new == old && old >= 5))
            }
        }
    }

    pub fn attackers(&self, color: Color, target: Square) -> impl Iterator<Item = Square> {
        self.squares_of(color).filter(move |&from| self.attacks(from, target))
    }

    pub fn in_check(&self, color: Color) -> bool {
        self.attackers(!color, self.king(color)).next().is_some()
    }

    pub fn kings_face(&self) -> bool {
        self.between(self.king(Color::Red), self.king(Color::Black)) == Some(0)
    }

    pub fn after(&self, mv: Move) -> Mailbox {
        let mut board = self.board;
        board[mv.to().index()] = board[mv.from().index()].take();
        Mailbox { board, turn: !self.turn }
    }

    pub fn is_legal(&self, mv: Move) -> bool {
        let Some(piece) = self.at(mv.from()) else { return false };
        let reaches = match self.at(mv.to()) {
            Some(target) if target.color() == piece.color() => false,
            None if piece.role() == Role::Cannon => self.between(mv.from(), mv.to()) == Some(0),
            _ => self.attacks(mv.from(), mv.to()),
        };
        piece.color() == self.turn && reaches && self.after(mv).spares_waiting_king()
    }

    fn spares_waiting_king(&self) -> bool {
        !self.kings_face() && !self.in_check(!self.turn)
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        let from_square = |from| Square::ALL.map(|to| Move::new(from, to));
        self.squares_of(self.turn).flat_map(from_square).filter(|&mv| self.is_legal(mv)).collect()
    }

    pub fn is_legal_setup(&self) -> bool {
        Color::ALL.iter().all(|&color| self.count(Piece::new(color, Role::King)) == 1)
            && self.pieces().all(|(square, piece)| can_stand(piece, square))
            && self.pieces().all(|(_, piece)| self.count(piece) <= supply(piece.role()))
            && self.spares_waiting_king()
    }
}
