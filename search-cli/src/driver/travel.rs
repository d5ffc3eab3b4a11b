//! A traveller's walk in place of a search.

use anyhow::Result;
use search_core::travel::{Environment, Traveller, Walk, WalkOf};
use search_core::{Cost, Searcher};
use search_problems::draw::{Algorithm, Method, Report, View};

use super::{Answer, Driver};
use crate::args::ZERO;

impl Driver<'_> {
    /// Walks through `world`, with the planner that the options name.
    pub fn walk<E: Environment>(&self, world: &mut E) -> Result<WalkOf<E>> {
        let traveller = match self.options.algorithm() {
            None => Traveller::new(),
            Some(Algorithm::UCS) => Traveller::with(Searcher::uniform_cost()),
            Some(_) => Traveller::with(Searcher::astar()),
        };
        Ok(traveller.limits(self.limits.clone()).walk(world)?)
    }

    /// Hands on the report of a walk that the `heuristic` of this name has guided.
    pub fn show<S: Clone + Eq, A: Clone, C: Cost>(
        &mut self,
        walk: &Walk<S, A, C>,
        view: &impl View<S, A>,
        heuristic: Option<&'static str>,
    ) -> Result<()> {
        let algorithm = self.options.algorithm().unwrap_or(Algorithm::MPGAA);
        let heuristic = algorithm.is_informed().then(|| heuristic.unwrap_or(ZERO));
        self.hand_on(Report::of_walk(view, Method { heuristic, ..algorithm.into() }, walk))
    }

    /// Hands on a report that is not of one search by the options' strategy.
    pub fn hand_on(&mut self, mut report: Report) -> Result<()> {
        (report.lists_steps, report.label) = (self.options.prints_paths(), self.label.clone());
        let (report, draw) = (&report, &|format: super::Format| format.draw(&report));
        (self.receive)(Answer::Search { rank: 0, report, draw })
    }
}
