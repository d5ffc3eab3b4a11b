//! One query on a road map, as the driver sees it.

use std::num::NonZeroUsize;

use anyhow::Result;
use search_core::{Heuristic, Limits, Outcome, Path, Problem, Reason, Stats, Status};
use search_problems::road::{self, Alternatives, Drive, Planner, Router, Trip};

use super::pairs::{Pairs, State, widen};
use crate::args::{Algorithm, Options};
use crate::draw::scene::{Roads, Scene};
use crate::driver::{Job, Named, Solved, Subject};
use crate::prepare;
use crate::report::route::{Route, Units};
use crate::report::{Label, Number};

pub struct Journey<'t> {
    pub planner: &'static Planner<'static>,
    pub pairs: Pairs<'t>,
    /// The name of the straight line, unless the heuristic is zero.
    pub heuristic: Option<&'static str>,
    /// The limit that stopped `--prepare`, if one did.
    pub unprepared: Option<Reason>,
    pub alternatives: Option<NonZeroUsize>,
    pub units: Units,
}

impl Journey<'_> {
    fn tell(&self, trip: &Trip, route: road::Route) -> Route {
        let road::Route { meters, seconds, line, roads, via, .. } = route;
        let roads = roads.into_iter().map(|road| (road.name, road.meters)).collect();
        let moved = trip.ends().map(|end| end.moved);
        Route { meters, seconds, via, roads, line, moved, units: self.units }
    }

    /// The cheapest pair and its routes. `limits` hold for all the pairs together.
    fn plan(&self, router: &mut Router, limits: &Limits) -> Result<(u32, Alternatives)> {
        let (mut spent, mut cheapest) = (Stats::default(), (u32::MAX, 0));
        let mut ask = |pair, count| {
            let mut left = limits.clone();
            left.expansions = left.expansions.map(|most| most.saturating_sub(spent.expanded));
            left.time = left.time.map(|most| most.saturating_sub(spent.elapsed));
            let mut found = router.alternatives(self.pairs.trip(pair), count, &left)?;
            let stats = &mut found.outcome.stats;
            stats.expanded += spent.expanded;
            stats.generated += spent.generated;
            stats.elapsed += spent.elapsed;
            stats.peak_frontier = stats.peak_frontier.max(spent.peak_frontier);
            stats.peak_nodes = stats.peak_nodes.max(spent.peak_nodes);
            spent = *stats;
            anyhow::Ok(found)
        };
        let pairs = self.pairs.0.len() as u32;
        for pair in (0..pairs).filter(|_| pairs > 1) {
            let mut found = ask(pair, 1)?;
            if !found.outcome.is_optimal() && !matches!(found.outcome.status, Status::NoSolution) {
                // What bounds this pair says nothing of those not yet tried.
                found.outcome.lower_bound = None;
                return Ok((pair, found));
            }
            cheapest = cheapest.min((found.outcome.cost().unwrap_or(u32::MAX), pair));
        }
        Ok((cheapest.1, ask(cheapest.1, self.alternatives.map_or(1, usize::from))?))
    }

    /// Answers with the planner's own router, which alone knows the hierarchy and alternatives.
    fn solve_by_router(&self, job: &mut Job<State, Drive, u32>) -> Result<Solved<'static, Self>> {
        if let Some(reason) = self.unprepared {
            return Ok(Solved::new(prepare::stopped(reason), None));
        }
        let (limits, router) = job.lend_kept(|| self.planner.router());
        let (pair, Alternatives { outcome, paths, stopped }) = self.plan(router, limits)?;
        let Outcome { status, lower_bound, stats, .. } = outcome;
        let status = match status {
            Status::Solved(path) => Status::Solved(widen(pair, path)),
            Status::NoSolution => Status::NoSolution,
            Status::Stopped(reason) => Status::Stopped(reason),
        };
        let heuristic = match job.algorithm {
            Algorithm::Astar => self.heuristic,
            Algorithm::Bidirectional => Some("zero"),
            _ => None,
        };
        let solved = Solved::new(Outcome { status, lower_bound, partial: None, stats }, heuristic);
        if self.alternatives.is_none() {
            return Ok(solved);
        }
        let trip = self.pairs.trip(pair);
        let routes = trip.routes(&paths).into_iter().map(|route| self.tell(trip, route));
        let paths = paths.iter().map(|path| widen(pair, path.clone()));
        Ok(solved.with_alternatives(self, job.options, paths.zip(routes), stopped))
    }
}

/// Whether the options leave the choice of a search to the router.
fn is_router_free(options: &Options) -> bool {
    options.required_algorithm().is_none()
        && !options.needs_every_move()
        && options.draw_tree.is_none()
}

impl Subject<'static> for Journey<'_> {
    type State = State;
    type Action = Drive;
    type Cost = u32;

    fn problem(&self) -> impl Problem<State = State, Action = Drive, Cost = u32> {
        self.pairs
    }

    fn heuristic(&self) -> Option<Named<impl Heuristic<State, Drive, u32>>> {
        Some((self.heuristic?, self.pairs.beelines(Trip::heuristic)))
    }

    fn state(&self, &(pair, node): &State) -> Label<'static> {
        Label::Place(self.pairs.trip(pair).place(node))
    }

    fn action(&self, drive: &Drive) -> Label<'static> {
        match *drive {
            Some(arc) => self.state(&(0, self.planner.graph().arc(arc).1)),
            None => Label::Name("part of a road".into()),
        }
    }

    fn scene(&self, _: &mut dyn Iterator<Item = &State>) -> Scene<'static> {
        let [starts, goals] = [0, 1].map(|end| {
            let mut places = Vec::from_iter(self.pairs.0.iter().map(|trip| trip.ends()[end].place));
            places.sort();
            places.dedup();
            places
        });
        Scene::Roads(Roads { network: self.planner.network(), starts, goals, units: self.units })
    }

    fn default_algorithm(&self, options: &Options) -> Algorithm {
        match is_router_free(options) && !self.planner.uses_astar() {
            true => Algorithm::Bidirectional,
            false => Algorithm::Astar,
        }
    }

    fn solve(&self, job: &mut Job<State, Drive, u32>) -> Result<Solved<'static, Self>> {
        match job.algorithm {
            _ if is_router_free(job.options) || job.options.prepare => self.solve_by_router(job),
            Algorithm::Bidirectional => {
                let backward =
                    self.heuristic.map(|_| self.pairs.beelines(Trip::backward_heuristic));
                job.run_both_ways(self, self.pairs, backward)
            }
            _ => job.run(self),
        }
    }

    fn number(&self, units: f64) -> Number {
        Number(units / self.planner.options().by.scale())
    }

    fn route(&self, path: &Path<State, Drive, u32>) -> Option<Route> {
        let (trip, path) = self.pairs.narrow(path);
        Some(self.tell(trip, trip.route(&path)))
    }
}
