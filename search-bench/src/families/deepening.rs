//! The deepening strategies against pathfinding's, and their memory as the work grows.

use anyhow::Result;
use search_core::{
    DepthLimited, Error, IdaStar, IterativeDeepening, OutcomeOf, Problem, Search, Searcher,
    Strategy,
};

use super::tiles::solve;
use crate::Target;
use crate::peers::tiles::Fifteen;
use crate::suite::Suite;
use crate::workloads::tiles;

const DEEPENING: Target = Target::new("Iterative deepening on the 15-puzzle", 2.0, 4.0);
const MEMORY: Target =
    Target { memory: Some(0.5), ..Target::without_ratios("Deepening as the work grows tenfold") };

pub(super) fn compare(suite: &mut Suite) -> Result<()> {
    let (peer, moves) = (Fifteen::new(), suite.workloads.pick(6, 17));
    for source in tiles::sources(suite.workloads)? {
        if let Some(wanted) = suite.wants(DEEPENING, format!("deepening/{}/ida", source.name)) {
            wanted
                .queries(&source.build()?)
                .published(|puzzle, cost| puzzle.stated.matches(cost))
                .side("ours", |puzzle| solve(puzzle, IdaStar::new()))
                .side("pathfinding", |puzzle| peer.idastar(puzzle.start.numbers()))
                .compare()?;
        }
    }
    if let Some(wanted) = suite.wants(DEEPENING, "deepening/generated/ids".into()) {
        wanted
            .queries(&tiles::scrambled(4, moves, 20)?)
            .side("ours", |puzzle| Search::new(&puzzle.tiles).run(IterativeDeepening::new()))
            .side("pathfinding", |puzzle| peer.iddfs(puzzle.start.numbers()))
            .compare()?;
    }
    compare_memory(suite, "dls", DepthLimited::new())?;
    compare_memory(suite, "ids", IterativeDeepening::new())?;
    compare_memory(suite, "ida", IdaStar::new())
}

/// A lock with this many digits, to be entered one by one. Its code is the last to be tried.
#[derive(Clone, Copy)]
struct Lock(u32);

impl Lock {
    fn open(self, strategy: impl Strategy<Self>) -> Result<OutcomeOf<Self>, Error> {
        Search::new(self).run(strategy)
    }
}

impl Problem for Lock {
    /// The digits so far, after a leading 1.
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [1]
    }

    fn successors(&self, &entered: &u32, mut visit: impl FnMut((), u32, u32)) {
        if entered < 10_u32.pow(self.0) {
            (0..10).for_each(|digit| visit((), 10 * entered + digit, 1));
        }
    }

    fn is_goal(&self, &entered: &u32) -> bool {
        entered == 2 * 10_u32.pow(self.0) - 1
    }
}

fn compare_memory(suite: &mut Suite, name: &str, mut strategy: impl Strategy<Lock>) -> Result<()> {
    for digits in suite.workloads.pick(2..3, 4..7) {
        if let Some(wanted) = suite.wants(MEMORY, format!("deepening/memory/{name}/{digits}")) {
            wanted
                .queries(&[Lock(digits)])
                .side("strategy", |lock| lock.open(&mut strategy))
                .side("breadth-first", |lock| lock.open(Searcher::breadth_first()))
                .compare()?;
        }
    }
    Ok(())
}
