//! `grid --obstacles`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use search_core::{Heuristic, Problem};
use search_problems::draw::{Report, View};
use search_problems::grid::{
    Arrival, Cell, Map, Reservations, SafeIntervals, Tick, TimedMove, TimedPath,
};
use search_problems::input;

use crate::args::{Named, Options, ZERO};
use crate::driver::{Heuristics, Job, SolvedOf, Subject};
use crate::output::Exit;
use crate::session;

pub fn run(map: &Map, [from, to]: [&[Cell]; 2], file: &Path, options: &Options) -> Result<Exit> {
    let table = Reservations::from_iter(input::load(file, |text| map.parse_tracks(text))?);
    let problem = map.grid.safe_intervals(from.iter().copied(), to.iter().copied(), &table, 0);
    let problem = &problem.context("--obstacles cannot apply")?;
    let named = super::METRICS.into_iter().find(|&(_, metric)| metric == problem.metric());
    let (name, _) = named.expect("every metric has a name");
    let is_offered =
        |wanted: &String| [name, ZERO].iter().any(|it| it.eq_ignore_ascii_case(wanted));
    ensure!(
        options.heuristic.as_ref().is_none_or(is_offered),
        "--heuristic cannot apply with --obstacles, where each move takes a tick; try {name} or {ZERO}"
    );
    let offered = [(name, ())];
    let heuristics = Heuristics::new(options, &offered)?;
    session::answer(options, &|driver| {
        driver.solve(heuristics, |chosen, _| Crossing { map, problem, chosen })
    })
}

struct Crossing<'a> {
    map: &'a Map,
    problem: &'a SafeIntervals<'a>,
    chosen: Option<Named<()>>,
}

impl Subject for Crossing<'_> {
    type State = Arrival;
    type Action = TimedMove;
    type Cost = Tick;

    fn problem(&self) -> &impl Problem<State = Arrival, Action = TimedMove, Cost = Tick> {
        self.problem
    }

    fn heuristic(&self) -> Option<Named<impl Heuristic<Arrival, TimedMove, Tick>>> {
        self.chosen.map(|(name, ())| (name, self.problem.heuristic()))
    }

    fn view(&self) -> impl View<Arrival, TimedMove> {
        self.problem.view(self.map)
    }

    fn solve(&self, job: &mut Job) -> Result<SolvedOf<Self>> {
        let spell = |path: &TimedPath| self.problem.every_tick(path);
        let mut solved = job.run(self)?.spelled_out(spell);
        solved.outcome.partial = solved.outcome.partial.as_ref().map(spell);
        Ok(solved)
    }

    fn abridged(&self, path: &TimedPath) -> Option<TimedPath> {
        let (moves, mut listed) = (self.map.grid.moves(), path.clone());
        for (state, action) in path.states.iter().zip(&mut listed.actions) {
            action.direction = action.direction.map(|way| moves.heading(state.cell, way));
        }
        Some(listed)
    }

    fn amend(&self, report: &mut Report, _: &[TimedPath], _: &Options) {
        // The depth of the search is not the number of ticks.
        report.depth = None;
        report.note = self.start().is_none().then_some("An obstacle is on the start at tick 0.");
    }
}
