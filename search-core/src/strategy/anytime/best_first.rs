//! The best-first half of an anytime search: weighted A* with falling weights, a turn at a time.

use super::record::Record;
use crate::{
    Bound, CheaperPath, Cost, Event, Heuristic, Observer, Problem, Reason, Search, Searcher, Step,
};

const WEIGHTS: &[f64] = &[2.0, 1.25, 1.0];

/// How many nodes it may expand for each that the beams have. Where its frontier stays small, as
/// on a map, it is the better half.
const SHARE: u64 = 16;

pub(super) struct BestFirst<P: Problem> {
    /// The weight in use, and those to come.
    weights: &'static [f64],
    searcher: Option<Searcher<P::State, P::Action, P::Cost>>,
    /// The expansions under the present weight, and under all.
    closed: u64,
    expanded: u64,
    /// The nodes made under earlier weights, whose ids are taken.
    earlier_nodes: u64,
}

impl<P: Problem> BestFirst<P> {
    pub fn new() -> Self {
        Self { weights: WEIGHTS, searcher: None, closed: 0, expanded: 0, earlier_nodes: 0 }
    }

    /// The nodes and bytes that it holds.
    pub fn held(&self, problem: &P) -> (usize, usize) {
        self.searcher.as_ref().map_or((0, 0), |it| (it.nodes().len(), it.bytes(problem)))
    }

    /// Gives up its memory for good, and says whether it had any.
    pub fn retire(&mut self) -> bool {
        self.weights = &[];
        self.searcher.take().is_some()
    }

    /// Searches until it has caught up with the beams. Says if a limit or a proof that there is no
    /// solution ended the turn.
    pub fn take_turn<H, O>(
        &mut self,
        search: &mut Search<P, H, O>,
        record: &mut Record<P>,
    ) -> Option<Step>
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
        O: Observer<P::State, P::Action, P::Cost>,
    {
        while let [weight, lower @ ..] = self.weights
            && !record.is_optimal()
        {
            // A weight promises nothing to a solution that is already within it.
            if lower.is_empty() || !record.is_within(*weight) {
                match self.resume(search, record, *weight) {
                    Step::Expanded(_) => break,
                    Step::Goal(_) | Step::Stopped(Reason::Depth) => {}
                    end => return Some(end),
                }
            }
            self.earlier_nodes += self.held(&search.problem).0 as u64;
            (self.weights, self.searcher, self.closed) = (lower, None, 0);
        }
        None
    }

    fn resume<H, O>(
        &mut self,
        search: &mut Search<P, H, O>,
        record: &mut Record<P>,
        weight: f64,
    ) -> Step
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
        O: Observer<P::State, P::Action, P::Cost>,
    {
        let (is_last, is_admissible) = (weight == 1.0, search.heuristic.is_admissible());
        // Only the cost so far proves anything beside an estimate that may be too high.
        let shown = if is_last && !is_admissible { 0.0 } else { weight };
        search.monitor.emit(|| Event::Iteration(Bound::Weight(shown)));
        let searcher = self.searcher.get_or_insert_with(|| {
            let mut searcher = match (is_last, is_admissible) {
                (true, true) => Searcher::astar(),
                (true, false) => Searcher::uniform_cost(),
                (false, _) => Searcher::weighted_astar(weight).cheaper_path(CheaperPath::Ignore),
            };
            searcher.id_offset = self.earlier_nodes;
            searcher.begin(search);
            searcher
        });
        let beams = search.monitor.meter.stats.expanded - self.expanded;
        let end = loop {
            let step = searcher.step(search);
            let Step::Expanded(id) = step else { break step };
            self.closed += 1;
            self.expanded += 1;
            let (node, nodes) = (&searcher.nodes()[id], searcher.nodes().len() as u64);
            let bound = if is_admissible { node.g.plus(node.h) } else { Some(node.g) };
            let is_proven = is_last && bound.is_some_and(|bound| !record.ceiling.admits(bound));
            // Where the frontier explodes, it must not fill the memory that the beams do without.
            let open = nodes.saturating_sub(self.closed);
            if is_proven || self.expanded > SHARE * beams || open > 64 + beams / 4 {
                break step;
            }
        };
        let outcome = searcher.conclude(search, end);
        record.absorb(search, outcome);
        end
    }
}
