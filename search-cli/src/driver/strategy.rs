//! From the options to a strategy of the engine.

use std::any::Any;

use search_core::{
    CheaperPath, Error, Heuristic, Observer, OutcomeOf, Problem, Search, Searcher, Ties,
};

use super::Subject;
use crate::args::{self, Algorithm, Options};
use crate::progress::Progress;

/// How to run one query.
pub struct Plan<'d> {
    pub algorithm: Algorithm,
    pub options: &'d Options,
    pub kept: &'d mut Kept,
}

impl Plan<'_> {
    /// Runs `search` unobserved. Best-first graph search, which is what long work is made of,
    /// then makes no virtual call.
    pub fn run<'a, T, P, H>(
        &mut self,
        subject: &T,
        search: Search<P, H>,
        progress: &mut Progress,
    ) -> Result<OutcomeOf<P>, Error>
    where
        T: Subject<'a>,
        P: Problem<State = T::State, Action = T::Action, Cost = T::Cost>,
        H: Heuristic<T::State, T::Action, T::Cost>,
    {
        let Self { algorithm, options, .. } = *self;
        if algorithm.ranks_nodes() && !options.tree && options.ties != Some(args::Ties::Name) {
            search
                .observer(progress)
                .run(self.kept.reuse(algorithm, || best_first(algorithm, options)))
        } else {
            self.run_observed(subject, search, progress)
        }
    }

    /// Runs `search` with any frontier and any observer.
    pub fn run_observed<'a, T, P, H>(
        &mut self,
        subject: &T,
        search: Search<P, H>,
        observer: &mut dyn Observer<T::State, T::Action, T::Cost>,
    ) -> Result<OutcomeOf<P>, Error>
    where
        T: Subject<'a>,
        P: Problem<State = T::State, Action = T::Action, Cost = T::Cost>,
        H: Heuristic<T::State, T::Action, T::Cost>,
    {
        let Self { algorithm, options, .. } = *self;
        let search = search.observer(observer);
        let graph = || match algorithm {
            Algorithm::Bfs => with_policy(Searcher::breadth_first(), options).boxed(),
            Algorithm::Dfs => with_policy(Searcher::depth_first(), options).boxed(),
            _ => best_first(algorithm, options).boxed(),
        };
        // A frontier that orders by name borrows its query, so it cannot be kept for the next.
        let by_name =
            || best_first(algorithm, options).ties_by(|state| subject.state(state)).boxed();
        match (options.ties == Some(args::Ties::Name), options.tree) {
            (true, true) => search.run(&mut by_name().tree()),
            (true, false) => search.run(&mut by_name()),
            (false, true) => search.run(self.kept.reuse(algorithm, || graph().tree())),
            (false, false) => search.run(self.kept.reuse(algorithm, graph)),
        }
    }
}

fn best_first<S, A, C>(algorithm: Algorithm, options: &Options) -> Searcher<S, A, C> {
    let searcher = match algorithm {
        Algorithm::Ucs => Searcher::uniform_cost(),
        Algorithm::Greedy => Searcher::greedy(),
        _ => Searcher::weighted_astar(options.weight.unwrap_or(1.0)),
    };
    with_policy(searcher, options).ties(match options.ties {
        Some(args::Ties::Fifo) => Ties::Fifo,
        Some(args::Ties::Lifo) => Ties::Lifo,
        _ => Ties::LowestH,
    })
}

fn with_policy<S, A, C, F>(
    searcher: Searcher<S, A, C, F>,
    options: &Options,
) -> Searcher<S, A, C, F> {
    match options.cheaper_path {
        None => searcher,
        Some(args::CheaperPath::Propagate) => searcher.cheaper_path(CheaperPath::Propagate),
        Some(args::CheaperPath::Reopen) => searcher.cheaper_path(CheaperPath::Reopen),
        Some(args::CheaperPath::Ignore) => searcher.cheaper_path(CheaperPath::Ignore),
    }
}

/// The last query's strategy, whose memory serves the next.
#[derive(Default)]
pub struct Kept(Option<(Algorithm, Box<dyn Any>)>);

impl Kept {
    /// The kept strategy if it is the one wanted, and otherwise a new one in its place.
    fn reuse<T: Any>(&mut self, algorithm: Algorithm, new: impl FnOnce() -> T) -> &mut T {
        self.0.take_if(|(kept, strategy)| *kept != algorithm || !strategy.is::<T>());
        let (_, strategy) = self.0.get_or_insert_with(|| (algorithm, Box::new(new())));
        strategy.downcast_mut().expect("a strategy of another type was just dropped")
    }
}
