//! `bench`: a fixed search whose node count identifies the engine's behaviour.

use std::time::Duration;

use super::dialect::Dialect;
use super::error::Error;
use crate::protocol::output::Output;
use crate::search::{Limits, StopHandle};
use crate::xiangqi::{Engine, Position, Xiangqi};

pub(super) const DEFAULT_DEPTH: u32 = 13;

/// Four openings, seven middlegames and five endings.
const POSITIONS: [&str; 16] = [
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w",
    "r1bakabr1/9/1cn3nc1/p1p1p3p/6p2/2P6/P3P1P1P/1C2C1N2/9/RNBAKABR1 w",
    "rnbakab2/8r/1c2c1n2/p1p1p1p1p/9/9/P1P1P1P1P/1CN1C1N2/9/R1BAKABR1 b",
    "r2akabnr/9/1cn1b1c2/p3p1p1p/2p6/6P2/P1P1P3P/1CN1B1NC1/9/R2AKAB1R b",
    "2rakab2/9/1cn1b1n2/p3p3p/2p3pr1/9/P1P1P1P1P/N2CC1N2/4A4/1RB1KAB1R w",
    "3akab2/3r5/2n1b1c2/p3p1R1p/2p6/5NP2/P1c1P3P/2N1C4/4A4/2BAK1B2 w",
    "2bak4/4a4/2n1b1n2/p1R1p3p/6p2/2P4r1/P3P1c1P/2N1B1N1C/4A4/2BAK4 b",
    "r2ak1b2/4a4/2c1b1n2/p1N1C3p/6p2/2P6/P3Pr2P/4B4/4A4/1R1AK1B2 w",
    "2b1ka3/4a4/4b1c2/p3n3p/2p1C1R2/9/P1r1P3P/4B1N2/4A4/3AK1B2 b",
    "1rbaka3/9/c1n1b4/p1p1p1N1p/5r3/2P3R2/P3P3P/C1N1B4/4A4/3RKAB2 b",
    "3ak1b2/4a4/4b1n2/2P5p/p3c1p2/4N4/P5n1P/3CB3C/4A4/2BAK4 w",
    "2b1k4/4a4/3ab4/8p/2N6/6P2/P3c4/4B4/4A4/3AK4 w",
    "3ak4/4a4/4b4/9/2b1P4/7R1/3r5/4B4/4A4/3AK1B2 w",
    "4ka3/4a4/8b/2N6/9/9/5p3/3CB4/4A4/3K5 w",
    "3k5/4a4/5a3/4P4/9/2n6/9/4B4/4A4/2R1K4 b",
    "2b2k3/9/3a5/2P3P2/9/9/3pn4/B4A3/9/4K1C2 w",
];

pub(super) fn run(
    depth: u32,
    stop: &StopHandle,
    dialect: Dialect,
    output: &Output,
) -> Result<(), Error> {
    let mut engine = Engine::builder().hash_mib(16).threads(1).build()?;
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for (number, fen) in (1..).zip(POSITIONS) {
        let game = Xiangqi::from(fen.parse::<Position>()?);
        engine.clear();
        let report = engine.search(&game, Limits::new().depth(depth).stop_on(stop));
        if stop.is_stopped() || output.has_failed() {
            output.line("info string bench stopped");
            return Ok(());
        }
        output.line(format_args!(
            "Position {number}/{}: move {} score {} nodes {}",
            POSITIONS.len(),
            report.best_move().map_or("(none)".into(), |mv| dialect.move_text(mv)),
            dialect.score_text(report.score),
            report.nodes,
        ));
        nodes += report.nodes;
        elapsed += report.elapsed;
    }
    let nps = (nodes as f64 / elapsed.as_secs_f64()) as u64;
    output.line(format_args!("{nodes} nodes {nps} nps"));
    Ok(())
}
