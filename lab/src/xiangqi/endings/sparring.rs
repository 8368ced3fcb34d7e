//! Lessons from play: the expert proposes moves, and the tables refuse those that change the result.
//!
//! Random positions are mostly plain. Play leads to fortresses and long wins, and like a search it
//! seeks out the positions that the expert misjudges.

use qipan::xiangqi::tables::{Material, TableError, Tables};
use qipan::xiangqi::teaching::{Expert, Inputs, Man, Trace};
use qipan::xiangqi::{Color, Position, Role};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::lessons::{Lesson, Subject, Truth};
use crate::learning::vectors::vectorised;

const LINE_PLIES: usize = 40;
/// A search needs no help this near a mate.
const PLAIN_MATE: u16 = 8;
/// The chance that a move is accepted although another mates sooner, or later.
const LENIENCE: f64 = 0.4;
/// What a mate at hand adds to the log-odds of a win, and the noise that varies the lines.
const NEARNESS: f32 = 20.0;
const WHIM: f32 = 1.0;
const STARTS: f64 = 100_000.0;

pub struct Sparring<'a> {
    tables: &'a Tables,
    materials: &'a [Material],
    /// Drawn ones and won ones, which get as many lessons each.
    starts: [Vec<(Position, Truth)>; 2],
}

/// A position after a move.
struct Reply {
    position: Position,
    /// If the expert would be asked about it.
    inputs: Option<Inputs>,
    /// For the side that made the move.
    appeal: f32,
}

/// With the colours of its table.
fn oriented(position: Position) -> Position {
    let material = Material::of(&position);
    let is_same =
        |role| position.pieces(Color::Red, role).len() == material.count(Color::Red, role);
    if Role::ALL.into_iter().all(is_same) { position } else { position.flipped() }
}

/// Whether a search could rest there: no check, and no attacker that an officer can take.
fn is_quiet(position: &Position) -> bool {
    let is_among = |square, roles: &[Role]| {
        position.piece_at(square).is_some_and(|piece| roles.contains(&piece.role()))
    };
    let attackers = [Role::Pawn, Role::Horse, Role::Cannon, Role::Chariot];
    let mut captures = position.legal_captures().into_iter();
    !position.is_check()
        && !captures.any(|mv| is_among(mv.from(), &attackers[1..]) && is_among(mv.to(), &attackers))
}

impl<'a> Sparring<'a> {
    pub fn new(tables: &'a Tables, subject: Subject<'a>) -> Result<Sparring<'a>, TableError> {
        let mut starts = [Vec::new(), Vec::new()];
        subject.sample(STARTS, 1, |men, mover, truth| {
            let empty = Position::builder().side_to_move(mover);
            let start = men.iter().fold(empty, |board, &(piece, at)| board.put(at, piece)).build();
            if truth.winner.is_none() || truth.plies > PLAIN_MATE {
                starts[usize::from(truth.winner.is_some())].extend(start.map(|it| (it, truth)));
            }
        })?;
        Ok(Sparring { tables, materials: subject.materials, starts })
    }

    /// Up to about `count` lessons.
    pub fn lessons(
        &self,
        expert: &Expert,
        count: usize,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Result<Vec<Lesson>, TableError> {
        let mut lessons = Vec::new();
        for starts in &self.starts {
            let enough = lessons.len() + count / 2;
            for _ in 0..count / 2 {
                match starts.choose(rng) {
                    Some(&start) if lessons.len() < enough => {
                        self.play(expert, start, &mut lessons, rng)?
                    }
                    _ => break,
                }
            }
        }
        Ok(lessons)
    }

    /// Each move that is proposed gives a lesson, whether it is accepted or not.
    fn play(
        &self,
        expert: &Expert,
        (mut position, mut truth): (Position, Truth),
        lessons: &mut Vec<Lesson>,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Result<(), TableError> {
        let mut seen = Vec::new();
        'line: while seen.len() < LINE_PLIES && (truth.winner.is_none() || truth.plies > PLAIN_MATE)
        {
            seen.push(position.key());
            for reply in self.replies(expert, &position, rng) {
                if seen.contains(&reply.position.key()) {
                    continue;
                }
                let (value, mover) =
                    (self.tables.probe(&reply.position)?, reply.position.side_to_move());
                let Some(next) = value.and_then(|value| Truth::new(mover, value)) else { continue };
                lessons.extend(reply.inputs.map(|inputs| Lesson::new(inputs, mover, next)));
                let movers_wins = truth.winner.map(|winner| winner == position.side_to_move());
                if movers_wins == next.winner.map(|winner| winner != mover)
                    && (next.plies + 1 >= truth.plies && next.plies <= truth.plies
                        || rng.random_bool(LENIENCE))
                {
                    (position, truth) = (reply.position, next);
                    continue 'line;
                }
            }
            break;
        }
        Ok(())
    }

    /// Those within the subject, the expert's favourite first, and the ones that it cannot judge last.
    fn replies(
        &self,
        expert: &Expert,
        position: &Position,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Vec<Reply> {
        let (mut replies, mut men, mut trace) = (Vec::new(), Vec::<Man>::new(), Trace::default());
        for mv in position.legal_moves() {
            let mut next = position.after(mv).expect("the move is legal");
            if position.piece_at(mv.to()).is_some() {
                if !self.materials.contains(&Material::of(&next)) {
                    continue;
                }
                next = oriented(next);
            }
            let (mover, mut appeal) = (next.side_to_move(), f32::MIN);
            let inputs = is_quiet(&next).then(|| {
                men.clear();
                men.extend(
                    next.occupied().into_iter().filter_map(|at| Some((next.piece_at(at)?, at))),
                );
                let inputs = expert.inputs(&men, mover);
                vectorised(
                    #[inline(always)]
                    || expert.run(&inputs, mover, &mut trace),
                );
                // Each side plays on the odds of the one that is likelier to win.
                let [red, black, nearness] = trace.outputs;
                let (leader, odds) =
                    if red > black { (Color::Red, red) } else { (Color::Black, black) };
                let hope = odds.min(NEARNESS / 4.0) + NEARNESS * nearness * f32::from(odds > 0.0);
                appeal = if leader == mover { -hope } else { hope } + WHIM * rng.random::<f32>();
                inputs
            });
            replies.push(Reply { position: next, inputs, appeal });
        }
        replies.sort_by(|a, b| b.appeal.total_cmp(&a.appeal));
        replies
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use qipan::xiangqi::tables::Generator;

    use super::*;
    use crate::learning::rng_for;

    #[test]
    fn play_gives_won_and_drawn_lessons_that_the_tables_would_give() {
        let folder = tempfile::tempdir().unwrap();
        let (generator, materials) =
            (&Generator::new(folder.path()), &["KNvKB", "KNvK"].map(|name| name.parse().unwrap()));
        generator.generate(materials, |_| {}).unwrap();
        let (subject, expert) = (Subject { generator, materials }, Expert::new(materials, 1));
        let sorted = |mut inputs: Inputs| {
            inputs.sort_unstable();
            inputs
        };
        let mut winners = HashMap::new();
        let note = |men: &[Man], mover, truth: Truth| {
            let mirrored: Vec<_> = men.iter().map(|&(piece, at)| (piece, at.mirrored())).collect();
            for men in [men, &mirrored] {
                winners.insert(sorted(expert.inputs(men, mover)), truth.winner);
            }
        };
        subject.sample(1e7, 0, note).unwrap();

        let tables = Tables::open([folder.path()]).unwrap();
        let sparring = Sparring::new(&tables, subject).unwrap();
        let lessons = sparring.lessons(&expert, 2_000, &mut rng_for(1, 0)).unwrap();
        let won = lessons.iter().filter(|lesson| lesson.winner.is_some()).count();
        assert!(won > 500 && lessons.len() - won > 500, "{won} of {}", lessons.len());
        for lesson in lessons {
            assert_eq!(winners.get(&sorted(lesson.inputs)), Some(&lesson.winner));
        }
    }

    #[test]
    fn a_capture_may_swap_the_colours_of_the_table() {
        let weaker: Position = "3k5/4a4/9/p8/9/9/8P/9/9/4K4 w".parse().unwrap();
        assert_eq!([weaker, weaker.flipped()].map(oriented), [weaker.flipped(); 2]);
    }
}
