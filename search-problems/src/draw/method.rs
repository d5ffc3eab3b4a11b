//! Strategies by name.

use std::num::NonZeroUsize;

use search_core::run::OutcomeOf;
use search_core::strategy::{BoxedSearcher, beam};
use search_core::{
    Anytime, Beam, CheaperPath, Cost, DepthLimited, Error, Heuristic, IdaStar, IterativeDeepening,
    Observer, Outcome, Problem, Rbfs, Reason, Search, Searcher, SmaStar, Status, Ties,
};

use super::text::{Number, count};

/// What the views say of a strategy. Write one for a strategy of your own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Algorithm {
    /// Its name in tables and JSON.
    pub name: &'static str,
    /// The words that textbooks put before "search".
    pub title: &'static str,
    /// What orders its nodes.
    pub ranking: Ranking,
    /// Whether it finds a solution whenever there is one, in a few words.
    pub completeness: &'static str,
}

/// The value by which a strategy judges nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ranking {
    /// None: it takes them by their arrival.
    None,
    /// The cost so far.
    G,
    /// The estimate of the rest.
    H,
    /// A function of both.
    F,
}

const COMPLETE: &str = "yes: given time and memory, it finds a solution if there is one";
const IN_TIME: &str = "yes: given time, it finds a solution if there is one";
const IF_FINITE: &str = "yes, if there are finitely many states";
const IF_IT_FITS: &str = "yes, if the path of some solution fits its memory";
const MAY_DROP: &str = "no: the beam may drop every path to a goal";

impl Algorithm {
    /// Breadth-first search.
    pub const BFS: Self = Self::new("bfs", "breadth-first", Ranking::None);
    /// Depth-first search.
    pub const DFS: Self = Self::new("dfs", "depth-first", Ranking::None).complete(IF_FINITE);
    /// Depth-first search as far as the depth limit.
    pub const DLS: Self = Self::new("dls", "depth-limited", Ranking::None).complete(IF_FINITE);
    /// Iterative deepening.
    pub const IDS: Self = Self::new("ids", "iterative deepening", Ranking::None).complete(IN_TIME);
    /// Uniform-cost search.
    pub const UCS: Self = Self::new("ucs", "uniform-cost", Ranking::G);
    /// Greedy best-first search.
    pub const GREEDY: Self =
        Self::new("greedy", "greedy best-first", Ranking::H).complete(IF_FINITE);
    /// A*.
    pub const ASTAR: Self = Self::new("astar", "A*", Ranking::F);
    /// IDA*.
    pub const IDA: Self = Self::new("ida", "IDA*", Ranking::F).complete(IN_TIME);
    /// Recursive best-first search.
    pub const RBFS: Self = Self::new("rbfs", "recursive best-first", Ranking::F).complete(IN_TIME);
    /// SMA*.
    pub const SMA: Self = Self::new("sma", "SMA*", Ranking::F).complete(IF_IT_FITS);
    /// Bidirectional search. It needs a reversible problem, so give it to [`Views::run_as`](super::Views::run_as).
    pub const BIDIRECTIONAL: Self = Self::new("bidirectional", "bidirectional", Ranking::F);
    /// Beam search.
    pub const BEAM: Self = Self::new("beam", "beam", Ranking::F).complete(MAY_DROP);
    /// Anytime search.
    pub const ANYTIME: Self = Self::new("anytime", "anytime", Ranking::F);
    /// The [`Replanner`](search_core::Replanner) of a traveller.
    pub const MPGAA: Self = Self::new("mpgaa", "multipath adaptive A*", Ranking::F);

    /// Those that run on any problem.
    pub const GENERAL: [Self; 12] = [
        Self::BFS,
        Self::DFS,
        Self::DLS,
        Self::IDS,
        Self::UCS,
        Self::GREEDY,
        Self::ASTAR,
        Self::IDA,
        Self::RBFS,
        Self::SMA,
        Self::BEAM,
        Self::ANYTIME,
    ];

    /// A strategy that is complete.
    pub const fn new(name: &'static str, title: &'static str, ranking: Ranking) -> Self {
        Self { name, title, ranking, completeness: COMPLETE }
    }

    const fn complete(self, completeness: &'static str) -> Self {
        Self { completeness, ..self }
    }

    /// The general strategy of this name, whatever words describe it here.
    pub(super) fn standard(self) -> Self {
        Self::GENERAL.into_iter().find(|general| general.name == self.name).unwrap_or(self)
    }

    /// Whether a heuristic guides it.
    pub fn is_informed(self) -> bool {
        matches!(self.ranking, Ranking::H | Ranking::F)
    }

    /// Whether it is the frontier loop, which runs as graph or tree search under any policy.
    pub fn is_frontier_loop(self) -> bool {
        matches!(self.standard(), Self::BFS | Self::DFS | Self::UCS | Self::GREEDY | Self::ASTAR)
    }
}

/// An [`Algorithm`] with its options. Each is ignored by the strategies that have no use for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Method {
    /// The strategy.
    pub algorithm: Algorithm,
    /// The name of the heuristic, if one is used.
    pub heuristic: Option<&'static str>,
    /// Whether the frontier loop keeps no record of states.
    pub tree: bool,
    /// See [`Searcher::early_goal`].
    pub early_goal: bool,
    /// See [`Searcher::recursive`].
    pub recursive: bool,
    /// The weight of h in A*.
    pub weight: Option<f64>,
    /// See [`Searcher::cheaper_path`].
    pub cheaper_path: Option<CheaperPath>,
    /// See [`Searcher::ties`].
    pub ties: Ties,
    /// The width of a beam, by default 100.
    pub beam_width: Option<NonZeroUsize>,
    /// The nodes that SMA* may hold, by default as many as fit the memory limit.
    pub max_nodes: Option<NonZeroUsize>,
}

impl From<Algorithm> for Method {
    fn from(algorithm: Algorithm) -> Self {
        let (heuristic, tree, early_goal, recursive, weight) = Default::default();
        let (cheaper_path, ties, beam_width, max_nodes) = (None, Ties::LowestH, None, None);
        Self {
            algorithm,
            heuristic,
            tree,
            early_goal,
            recursive,
            weight,
            cheaper_path,
            ties,
            beam_width,
            max_nodes,
        }
    }
}

/// A searcher, with the method that it serves.
type Kept<'k, S, A, C> = Option<(Method, BoxedSearcher<'k, S, A, C>)>;

/// Why a strategy that was chosen by name gave no outcome.
#[derive(Clone, Debug, thiserror::Error)]
pub enum RunError {
    /// The search failed.
    #[error(transparent)]
    Search(#[from] Error),
    /// The strategy cannot run on the problem at hand.
    #[error("{} search cannot apply: {why}", algorithm.title)]
    Inapplicable {
        /// The strategy.
        algorithm: Algorithm,
        /// What it lacks.
        why: &'static str,
    },
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// With a solution.
    Solved,
    /// With a proof that there is none.
    NoSolution,
    /// At a limit.
    Stopped(Reason),
    /// A beam dropped nodes and found no solution. In JSON, that is a stop for memory.
    TooNarrow,
}

impl Ending {
    /// That of an outcome, which does not tell a narrow beam from a full memory.
    pub fn of<S, A, C>(outcome: &Outcome<S, A, C>) -> Self {
        match outcome.status {
            Status::Solved(_) => Self::Solved,
            Status::NoSolution => Self::NoSolution,
            Status::Stopped(reason) => Self::Stopped(reason),
        }
    }
}

impl Method {
    /// The options that shape it, in words.
    pub(super) fn options(&self) -> Option<String> {
        match self.algorithm.standard() {
            Algorithm::ASTAR => self.weight.map(|weight| format!("weight {}", Number(weight))),
            Algorithm::BEAM => self.beam_width.map(|width| format!("width {width}")),
            Algorithm::SMA => {
                self.max_nodes.map(|n| format!("room for {}", count(n, "node", "nodes")))
            }
            _ => None,
        }
    }

    /// Its name in a table, such as "astar (tree, weight 2)".
    pub(super) fn name(&self) -> String {
        let tree = (self.tree && self.algorithm.is_frontier_loop()).then(|| "tree".into());
        match Vec::from_iter(tree.into_iter().chain(self.options())).join(", ") {
            options if options.is_empty() => self.algorithm.name.into(),
            options => format!("{} ({options})", self.algorithm.name),
        }
    }

    /// Runs `search`. The frontier loop uses the searcher in `kept`, or leaves one there, whose memory
    /// then serves the next query of the same method.
    pub fn run<'k, P, H, O>(
        &self,
        search: Search<P, H, O>,
        kept: &mut Kept<'k, P::State, P::Action, P::Cost>,
    ) -> Result<(OutcomeOf<P>, Ending), RunError>
    where
        P: Problem,
        H: Heuristic<P::State, P::Action, P::Cost>,
        O: Observer<P::State, P::Action, P::Cost>,
    {
        let (algorithm, mut is_narrow) = (self.algorithm.standard(), false);
        let outcome = match algorithm {
            _ if algorithm.is_frontier_loop() => {
                let own = kept.take().filter(|(method, _)| method == self);
                let searcher = own.map_or_else(|| self.searcher(), |(_, searcher)| searcher);
                if self.tree {
                    search.run(searcher.tree())
                } else {
                    search.run(&mut kept.insert((*self, searcher)).1)
                }
            }
            Algorithm::DLS => search.run(DepthLimited::new()),
            Algorithm::IDS => search.run(IterativeDeepening::new()),
            Algorithm::IDA => search.run(IdaStar::new()),
            Algorithm::RBFS => search.run(Rbfs::new()),
            Algorithm::SMA => {
                search.run(self.max_nodes.map(|it| SmaStar::new(it.get())).unwrap_or_default())
            }
            Algorithm::BEAM => {
                let mut beam = Beam::new(self.beam_width.map_or(100, usize::from));
                let outcome = search.run(&mut beam);
                is_narrow = beam.ending() == Some(beam::Ending::Narrow);
                outcome
            }
            Algorithm::ANYTIME => search.run(Anytime::new()),
            _ => {
                let why =
                    "it does not run on every problem, so `run_as` must be given the strategy";
                return Err(RunError::Inapplicable { algorithm, why });
            }
        }?;
        let ending = match Ending::of(&outcome) {
            Ending::Stopped(Reason::Memory) if is_narrow => Ending::TooNarrow,
            ending => ending,
        };
        Ok((outcome, ending))
    }

    fn searcher<'k, S, A, C: Cost>(&self) -> BoxedSearcher<'k, S, A, C> {
        match self.algorithm.standard() {
            Algorithm::BFS => {
                self.with_policy(Searcher::breadth_first().early_goal(self.early_goal)).boxed()
            }
            Algorithm::DFS => {
                self.with_policy(Searcher::depth_first().recursive(self.recursive)).boxed()
            }
            _ => self.best_first().boxed(),
        }
    }

    /// Best-first graph search in the order of this ranking.
    pub fn best_first<S, A, C: Cost>(&self) -> Searcher<S, A, C> {
        let searcher = match self.algorithm.ranking {
            Ranking::None | Ranking::G => Searcher::uniform_cost(),
            Ranking::H => Searcher::greedy(),
            Ranking::F => Searcher::weighted_astar(self.weight.unwrap_or(1.0)),
        };
        self.with_policy(searcher).ties(self.ties)
    }

    fn with_policy<S, A, C: Cost, F>(
        &self,
        searcher: Searcher<S, A, C, F>,
    ) -> Searcher<S, A, C, F> {
        self.cheaper_path.into_iter().fold(searcher, Searcher::cheaper_path)
    }
}
