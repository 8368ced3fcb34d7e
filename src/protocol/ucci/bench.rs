//! `bench`: a fixed search whose node count identifies the engine's behaviour.

use std::time::Duration;

use super::dialect::Dialect;
use super::error::Error;
use crate::protocol::output::Output;
use crate::search::{Limits, StopHandle};
use crate::xiangqi::{Engine, Evaluator, Position, Xiangqi};

pub(super) const DEFAULT_DEPTH: u32 = 13;

/// Four openings, seven middlegames and five endings.
const POSITIONS: [&str; 16] = [
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w",
    "r1bakabr1/9/1cn3nc1/p1p1p3p/6p2/2P6/P3P1P1P/1C2C1N2/9/RNBAKABR1 w",
    "rnbakab2/8r/1c2c1n2/p1p1p1p1p/9/9/P1P1P1P1P/1CN1C1N2/9/R1BAKABR1 b",
    "r2akabnr/9/1cn1b1c2/p3p1p1p/2p6/6P2/P1P1P3P/1CN1B1NC1/9/R2AKAB1R b",
    "2bakabr1/r8/2n6/p1p1p3p/9/2PN2R2/Pc2P1ncP/1C4N2/4C4/R1BAKAB2 b",
    "rnb1kab2/4a4/4c1R2/p1r1C3p/1c7/8P/P3P1P2/1p2B1N2/4N4/R2AKAB2 w",
    "3akabr1/9/2n1b1c1n/p3p4/1cp5p/C4N3/P1P1P3P/2N1BC2B/9/1R1AKA3 w",
    "2b2a3/4k4/n1c6/p7p/2pCC2n1/6R2/P1P3P1P/2N1B1Nr1/1r7/2BAKA2R w",
    "1n1ak1br1/c3a4/4b4/p7p/2PN5/4C1P2/P3c3P/C3B4/4A4/3AK1BR1 b",
    "2b1ka3/4a4/r3c3R/2r4np/1R2C4/P4N3/3pP3P/4B4/4A4/2BAK4 b",
    "1r1ak3r/4a4/4b4/p5n1c/1P6R/PN2p4/1R6P/4B4/4A4/4KAB2 w",
    "2b1k4/4a4/3ab4/8p/2N6/6P2/P3c4/4B4/4A4/3AK4 w",
    "3ak4/4a4/4b4/9/2b1P4/7R1/3r5/4B4/4A4/3AK1B2 w",
    "4ka3/4a4/8b/2N6/9/9/5p3/3CB4/4A4/3K5 w",
    "3k5/4a4/5a3/9/4P4/1n5c1/9/4B4/4A4/2R1K4 b",
    "2b2k3/9/3a5/2P3P2/9/9/3pn4/B4A3/9/4K1C2 w",
];

pub(super) fn run(
    depth: u32,
    evaluator: Evaluator,
    stop: &StopHandle,
    dialect: Dialect,
    output: &Output,
) -> Result<(), Error> {
    let mut engine = Engine::builder().hash_mib(16).threads(1).build()?;
    engine.set_evaluator(evaluator);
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
