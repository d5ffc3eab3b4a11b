//! The classic checkers board, solved and proven from cold.

use anyhow::Result;
use search_core::Search;
use search_problems::board::{Board, Bytes};
use search_problems::checkers::{Checkers, Tables, classic_board};

use crate::Target;
use crate::suite::Suite;

const PROOF: Target = Target::without_ratios("Checkers proven optimal, tables included");

pub(super) fn compare(suite: &mut Suite) -> Result<()> {
    let small: Board = "9 8 7 / 6 5 4 / 3 2 1".parse()?;
    let board = suite.workloads.pick(small, classic_board());
    if let Some(wanted) = suite.wants(PROOF, "checkers/classic/optimal".into()) {
        let checkers = Checkers::<Bytes>::new(&board)?;
        let prover = |threads| {
            move |checkers: &Checkers<Bytes>| {
                let tables = Tables::default();
                Search::new(checkers).run(checkers.optimal(&tables).threads(threads))
            }
        };
        wanted
            .queries(&[checkers])
            .side("two threads", prover(2))
            .side("one thread", prover(1))
            .compare()?;
    }
    Ok(())
}
