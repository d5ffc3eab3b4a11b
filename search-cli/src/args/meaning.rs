//! What the options imply.

use std::num::NonZeroUsize;

use search_core::{CheaperPath as Policy, Limits};
use search_problems::draw::{Algorithm, Comparison, Method};

use super::algorithm::ALGORITHMS;
use super::{CH, CheaperPath, JPS, Options, Ties};
use crate::system::memory::threads_that_fit;

impl Options {
    /// The algorithm, if just one was named.
    pub fn algorithm(&self) -> Option<Algorithm> {
        self.algorithms.first().copied().filter(|_| self.algorithms.len() == 1)
    }

    /// The algorithm that was named or implied, or A* if an option shows or shapes the search.
    /// Otherwise the problem may choose.
    pub fn required_algorithm(&self) -> Option<Algorithm> {
        let is_shaped = self.tree || self.weight.is_some() || self.cheaper_path.is_some();
        let is_about_the_search =
            is_shaped || self.ties.is_some() || self.trace || self.heuristic.is_some();
        self.algorithm()
            .or(self.prepare.then_some(CH))
            .or(self.early_goal.then_some(Algorithm::BFS))
            .or(self.recursive.then_some(Algorithm::DFS))
            .or(self.max_nodes.map(|_| Algorithm::SMA))
            .or(self.beam_width.map(|_| Algorithm::BEAM))
            .or(is_about_the_search.then_some(Algorithm::ASTAR))
    }

    /// Whether each query is searched several times.
    pub fn is_compared(&self) -> bool {
        self.compare || self.algorithms.len() > 1
    }

    /// What each search of a query gets of its `limits`.
    pub fn limits_of_each(&self, limits: &Limits) -> Limits {
        if self.compare { Comparison::limits(limits) } else { limits.clone() }
    }

    /// The strategies that were named, or else all that the options allow.
    pub fn contenders(&self) -> Vec<Algorithm> {
        let is_allowed = |&algorithm: &Algorithm| match algorithm {
            Algorithm::DLS => self.max_depth.is_some(),
            JPS => !self.needs_every_move(),
            _ => true,
        };
        match self.algorithms.is_empty() {
            true => ALGORITHMS.iter().map(|entry| entry.0).filter(is_allowed).collect(),
            false => self.algorithms.clone(),
        }
    }

    /// `algorithm`, with the options that shape it.
    pub fn method(&self, algorithm: Algorithm) -> Method {
        Method {
            tree: self.tree,
            early_goal: self.early_goal,
            recursive: self.recursive,
            weight: self.weight.filter(|_| algorithm == Algorithm::ASTAR),
            cheaper_path: self.cheaper_path.filter(|_| algorithm != JPS).map(
                |policy| match policy {
                    CheaperPath::Propagate => Policy::Propagate,
                    CheaperPath::Reopen => Policy::Reopen,
                    CheaperPath::Ignore => Policy::Ignore,
                },
            ),
            ties: match self.ties.filter(|_| algorithm != JPS) {
                Some(Ties::Fifo) => search_core::Ties::Fifo,
                Some(Ties::Lifo) => search_core::Ties::Lifo,
                _ => search_core::Ties::LowestH,
            },
            beam_width: self.beam_width,
            max_nodes: self.max_nodes,
            ..algorithm.into()
        }
    }

    /// Whether a search by `algorithm` consults a heuristic.
    pub fn is_guided(&self, algorithm: Algorithm) -> bool {
        algorithm.is_informed() || self.partial
    }

    /// The threads that the user and the address space allow.
    pub fn thread_count(&self) -> NonZeroUsize {
        let wanted = self.threads.or_else(|| std::thread::available_parallelism().ok());
        threads_that_fit(wanted.unwrap_or(NonZeroUsize::MIN))
    }

    /// Whether an option is about single moves, and so cannot apply to a search that leaps.
    pub fn needs_every_move(&self) -> bool {
        self.max_depth.is_some() || self.partial
    }

    /// Whether each result is one row of a table.
    pub fn is_table(&self) -> bool {
        self.csv
            || self.matrix.is_some()
            || !self.json && (self.batch.is_some() || self.is_compared())
    }

    /// Whether the states of paths are printed.
    pub fn prints_paths(&self) -> bool {
        !(self.no_path || self.check_heuristic || self.is_table())
    }

    /// The option that asks for several solutions, if one does.
    pub fn listing(&self) -> Option<&'static str> {
        self.all_optimal.then_some("--all-optimal").or(self.paths.map(|_| "--paths"))
    }
}
