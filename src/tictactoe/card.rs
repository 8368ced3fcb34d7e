//! Tic-tac-toe as an ISO 7816 smart card.

use arrayvec::ArrayVec;

use super::{Analysis, Position};
use crate::game::{Game, GameResult, Side};

const APPLICATION: &[u8] = b"bupt.game.1";
const IDENTITY: &[u8; 16] = b"qipan tictactoe1";
const NO_MOVE: u8 = 9;

const SELECT: u8 = 0xA4;
const IDENTIFY: u8 = 0xA0;
const NEW_GAME: u8 = 0xA1;
const PLAY: u8 = 0xA2;
const BOARD: u8 = 0xA3;

#[derive(Clone, Copy)]
#[repr(u16)]
enum Status {
    Done = 0x9000,
    IllegalMove = 0x6301,
    WrongLength = 0x6700,
    UnknownApplication = 0x6A82,
    WrongParameters = 0x6A86,
    UnknownInstruction = 0x6D00,
    UnknownClass = 0x6E00,
}

/// Room for the identity and a status word.
type Bytes = ArrayVec<u8, 18>;

/// The perfect player as a state machine from command bytes to reply bytes. It never allocates.
///
/// `docs/tictactoe.md` lists the commands.
///
/// ```
/// let mut card = qipan::tictactoe::Card::new();
/// assert_eq!(card.process(&[0x00, 0xA1, 0x03, 0x00]).as_bytes(), [0x09, 0x90, 0x00]);
/// assert_eq!(card.process(&[0x00, 0xA2, 0x00, 0x00]).data(), [0x00, 0x04]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Card {
    game: Option<Match>,
}

/// A card's answer: data, then a status word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply(Bytes);

impl Reply {
    /// The whole reply, status word last.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// The bytes before the status word.
    pub fn data(&self) -> &[u8] {
        &self.0[..self.0.len() - 2]
    }

    /// The status word: `0x9000` for success.
    pub fn status(&self) -> u16 {
        let end = self.data().len();
        u16::from_be_bytes([self.0[end], self.0[end + 1]])
    }
}

impl Card {
    /// A card with no game in progress.
    pub fn new() -> Card {
        Card::default()
    }

    /// Answers one command. A command that fails changes nothing.
    pub fn process(&mut self, command: &[u8]) -> Reply {
        let (mut bytes, status) = match self.execute(command) {
            Ok(data) => (data, Status::Done),
            Err(status) => (Bytes::new(), status),
        };
        bytes.extend((status as u16).to_be_bytes());
        Reply(bytes)
    }

    fn execute(&mut self, command: &[u8]) -> Result<Bytes, Status> {
        let &[class, instruction, p1, p2, ref body @ ..] = command else {
            return Err(Status::WrongLength);
        };
        if class != 0 {
            return Err(Status::UnknownClass);
        }
        match (instruction, p1, p2) {
            (SELECT, ..) => self.select([p1, p2], body),
            // The one byte that may follow the header is Le.
            (IDENTIFY..=BOARD, ..) if body.len() > 1 => Err(Status::WrongLength),
            (IDENTIFY, 0, 0) => Ok(Bytes::from_iter(*IDENTITY)),
            (NEW_GAME, 3, 0 | 1) => {
                let card = if p2 == 1 { Side::First } else { Side::Second };
                let game = self.game.insert(Match { position: Position::default(), card });
                Ok(Bytes::from_iter([game.move_if_due()]))
            }
            (PLAY, 0..9, 0) => {
                let game = self.game.as_mut().ok_or(Status::IllegalMove)?;
                game.position.play(p1.into()).map_err(|_| Status::IllegalMove)?;
                let cell = game.move_if_due();
                Ok(Bytes::from_iter([game.result_code(), cell]))
            }
            (BOARD, 0, 0) => {
                Ok((0..9).map(|cell| self.game.map_or(0, |game| game.cell_code(cell))).collect())
            }
            (IDENTIFY..=BOARD, ..) => Err(Status::WrongParameters),
            _ => Err(Status::UnknownInstruction),
        }
    }

    fn select(&mut self, parameters: [u8; 2], body: &[u8]) -> Result<Bytes, Status> {
        let (&length, rest) = body.split_first().ok_or(Status::WrongLength)?;
        let name = match rest.split_at_checked(length.into()) {
            Some((name @ [_, ..], [] | [_])) => name,
            _ => return Err(Status::WrongLength),
        };
        if parameters != [4, 0] {
            return Err(Status::WrongParameters);
        }
        if name != APPLICATION {
            return Err(Status::UnknownApplication);
        }
        self.game = None;
        Ok(Bytes::new())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Match {
    position: Position,
    card: Side,
}

impl Match {
    fn move_if_due(&mut self) -> u8 {
        match Analysis::of(&self.position).map(Analysis::perfect_move) {
            Ok(Some(cell)) if self.position.side_to_move() == self.card => {
                self.position.make(cell);
                cell as u8
            }
            _ => NO_MOVE,
        }
    }

    fn result_code(&self) -> u8 {
        match self.position.result() {
            None => 0,
            Some(GameResult::Win(side)) if side == self.card => 1,
            Some(GameResult::Win(_)) => 2,
            Some(GameResult::Draw) => 3,
        }
    }

    fn cell_code(&self, cell: usize) -> u8 {
        self.position.mark(cell).map_or(0, |side| if side == self.card { 2 } else { 1 })
    }
}
