use super::*;
use crate::hash::split_mix;
use crate::network::vector::on_every_path;

/// Positions of random games, with no check.
fn positions() -> impl Iterator<Item = Position> {
    let next = |at: &Position| {
        let moves = at.legal_moves();
        at.after(*moves.get(split_mix(at.key()) as usize % moves.len().max(1))?).ok()
    };
    let starts = Position::new().legal_moves().into_iter().map(|mv| Position::new().child(mv));
    let games =
        starts.step_by(4).flat_map(move |at| std::iter::successors(Some(at), next).take(90));
    games.filter(|position| !position.is_check())
}

fn ratings(position: &Position) -> Vec<(Move, i16)> {
    let moves = position.legal_quiets();
    let mut ratings = vec![0; moves.len()];
    BUILT_IN.rate(position, moves.iter().copied(), &mut ratings);
    moves.into_iter().zip(ratings).collect()
}

#[test]
fn the_chances_add_up_to_about_one() {
    for position in positions().filter(|position| !position.legal_quiets().is_empty()) {
        let chance = |(_, rating)| (f64::from(rating) / f64::from(NAT)).exp();
        let sum: f64 = ratings(&position).into_iter().map(chance).sum();
        assert!((0.85..1.15).contains(&sum), "{sum} in {position}");
    }
}

#[test]
fn every_path_gives_the_same_ratings() {
    #[derive(Clone, Copy)]
    struct All<'a>(&'a Position);

    impl Work for All<'_> {
        type Output = Vec<i16>;

        fn run<V: Vector>(self) -> Vec<i16> {
            let moves = &self.0.legal_quiets();
            let mut ratings = vec![0; moves.len()];
            Rate {
                policy: &BUILT_IN,
                position: self.0,
                moves: moves.iter().copied(),
                ratings: &mut ratings,
            }
            .run::<V>();
            ratings
        }
    }
    for position in positions().step_by(5) {
        assert!(on_every_path(All(&position)).windows(2).all(|pair| pair[0] == pair[1]));
    }
}

#[test]
fn a_mirror_changes_no_class() {
    for position in positions() {
        let (outlook, mirrored) = (Outlook::of(&position), Outlook::of(&position.mirrored()));
        for mv in position.legal_quiets() {
            let (role, from, to) =
                (position.piece_at(mv.from()).unwrap().role(), mv.from(), mv.to());
            assert_eq!(outlook.arrival(role, to)[1..], mirrored.arrival(role, to.mirrored())[1..]);
            let departure = mirrored.departure(role, from.mirrored());
            assert_eq!(outlook.departure(role, from)[1..], departure[1..]);
        }
    }
}

#[test]
fn either_colour_saves_a_chariot_from_a_horse() {
    let red = "1rbakab1r/9/1c4nc1/p1p1p1p1p/3n5/1R7/P1P1P1P1P/1C2C1N2/9/1NBAKAB1R w";
    let black = "1nbakab1r/9/1c2c1n2/p1p1p1p1p/1r7/3N5/P1P1P1P1P/1C4NC1/9/1RBAKAB1R b";
    let [red, black] = [red, black].map(|fen| {
        ratings(&fen.parse().unwrap()).into_iter().max_by_key(|&(_, rating)| rating).unwrap()
    });
    assert_eq!(red.0.from().to_string(), "b4");
    assert_eq!(black, (Move::new(red.0.from().flipped(), red.0.to().flipped()), red.1));
}

#[test]
fn a_file_is_read_back_unless_damaged() {
    let mut bytes = BUILT_IN.to_bytes();
    assert_eq!(Policy::from_bytes(&bytes).unwrap(), *BUILT_IN);
    assert!(matches!(Policy::from_bytes(&bytes[..99]), Err(NetworkError::Length(_))));
    bytes[99] ^= 1;
    assert!(matches!(Policy::from_bytes(&bytes), Err(NetworkError::Damaged(_))));
}
