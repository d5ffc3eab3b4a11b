//! One query on a grid: from cell to cell, with turns, or at any angle.

use anyhow::Result;
use search_core::{Fixed, Heuristic, Outcome, Path, Problem, Recording, Search, Status};
use search_problems::draw::{Algorithm, Method, Number, Report, RunError, Stated, View};
use search_problems::grid::{
    AnyAngle, AnyAnglePath, Cell, CustomizableGrid, Direction, FewestTurns, GridPath, GridProblem,
    Map, Metric, Point, Pose, PreparedAnyAngle, PreparedGrid, Segment, Solver, StatedLength, Turns,
    every_cell,
};

use super::arguments::Arguments;
use crate::args::{JPS, Named, Options};
use crate::driver::{Driver, Heuristics, Job, PathOf, Solved, SolvedOf, Subject};
use crate::system::progress::Progress;

/// What `--prepare` has made.
#[derive(Clone, Copy)]
pub enum Preparation<'a> {
    Fixed(&'static PreparedGrid),
    Changing(&'a CustomizableGrid),
    AnyAngle(&'a PreparedAnyAngle),
}

/// A problem, and how it is to be solved and shown.
struct Trip<'a, P> {
    query: &'a Query<'a>,
    problem: P,
    metric: Option<Named<Metric>>,
}

/// All that a query has apart from its ends.
pub struct Query<'a> {
    pub map: &'a Map,
    pub arguments: &'a Arguments,
    pub prepared: Option<Preparation<'a>>,
    /// What a scenario says of it.
    pub stated: Option<StatedLength>,
}

impl Query<'_> {
    pub fn solve(
        &self,
        [from, to]: [&[Cell]; 2],
        heuristics: Heuristics<Metric>,
        driver: &mut Driver,
    ) -> Result<()> {
        let plain = self.map.positions()?.problem(from.iter().copied(), to.iter().copied())?;
        match (self.arguments.any_angle(), self.arguments.turn_cost) {
            (Some(_), _) if plain.grid().has_terrain() => self.smooth(&plain, driver),
            (Some(ends), _) => self.solve_as(plain.any_angle(ends)?, heuristics, driver),
            (_, Some(cost)) => self.solve_as(plain.turns(cost)?, heuristics, driver),
            _ => self.solve_as(plain, heuristics, driver),
        }
    }

    fn solve_as<'a, P: Clone>(
        &'a self,
        problem: P,
        heuristics: Heuristics<Metric>,
        driver: &mut Driver,
    ) -> Result<()>
    where
        Trip<'a, P>: Subject,
    {
        driver.solve(heuristics, |metric, _| Trip { query: self, problem: problem.clone(), metric })
    }

    /// Smooths a cheapest path of single moves, and claims nothing for the result.
    fn smooth(&self, problem: &GridProblem, driver: &mut Driver) -> Result<()> {
        let started = std::time::Instant::now();
        let search = Search::new(problem).limits(driver.limits.clone());
        let Outcome { status, mut stats, .. } =
            search.observer(&mut Progress::default()).run(Solver)?;
        let status = match status {
            Status::Solved(path) => Status::Solved(problem.grid().smooth(&path)?),
            Status::NoSolution => Status::NoSolution,
            Status::Stopped(reason) => Status::Stopped(reason),
        };
        stats.elapsed = started.elapsed();
        let outcome = &Outcome { stats, ..Outcome::new(status, None) };
        let view = &self.map.view_of_points(problem);
        let method = Method { heuristic: Some("octile"), ..Algorithm::ASTAR.into() };
        let mut report = Report::new(view, method, None, outcome, Recording::default());
        let note =
            "Over terrain, this is a cheapest path of 8 moves, smoothed. A cheaper one may exist.";
        (report.depth, report.note) = (None, outcome.solution().map(|_| note));
        self.check_stated(&mut report);
        driver.hand_on(report)
    }

    /// A path of single moves with their headings, and if that is wanted, only the states where it turns.
    fn listed<S: Copy>(
        &self,
        path: &Path<S, Direction, Fixed>,
        cell: impl Fn(S) -> Cell,
    ) -> Option<Path<S, Direction, Fixed>> {
        let moves = self.map.grid.moves();
        (self.arguments.turning_points || moves.metric() == Metric::Hexagonal).then_some(())?;
        let (mut states, mut actions) = (path.states[..1].to_vec(), Vec::new());
        for (pair, &direction) in path.states.windows(2).zip(&path.actions) {
            let heading = moves.heading(cell(pair[0]), direction);
            if actions.pop_if(|last| self.arguments.turning_points && *last == heading).is_some() {
                states.pop();
            }
            states.push(pair[1]);
            actions.push(heading);
        }
        Some(Path { states, actions, cost: path.cost })
    }

    fn check_stated(&self, report: &mut Report) {
        let cost = report.solution().map(|path| path.cost.0);
        let stated = self.stated.filter(|_| !report.is_stopped());
        report.stated =
            stated.map(|it| Stated { cost: it.length.map(Number), is_met: it.matches(cost) });
    }
}

impl<P> Trip<'_, P> {
    fn name(&self) -> Option<&'static str> {
        self.metric.map(|(name, _)| name)
    }
}

impl Subject for Trip<'_, GridProblem<'_>> {
    type State = Cell;
    type Action = Direction;
    type Cost = Fixed;

    fn problem(&self) -> &impl Problem<State = Cell, Action = Direction, Cost = Fixed> {
        &self.problem
    }

    fn heuristic(&self) -> Option<Named<impl Heuristic<Cell, Direction, Fixed>>> {
        self.metric.map(|(name, metric)| (name, self.problem.distance(metric)))
    }

    fn view(&self) -> impl View<Cell, Direction> {
        self.query.map.view(&self.problem)
    }

    fn default_algorithm(&self, options: &Options, is_recorded: bool) -> Algorithm {
        let is_exact = self.problem.grid().allows_jumps() && !options.needs_every_move();
        if is_exact && !is_recorded && !self.query.arguments.fewest_turns {
            JPS
        } else {
            Algorithm::ASTAR
        }
    }

    fn distribute(&self, job: &mut Job) -> Result<SolvedOf<Self>> {
        job.distribute(&self.problem, self.heuristic())
    }

    fn solve(&self, job: &mut Job) -> Result<SolvedOf<Self>> {
        let problem = &self.problem;
        let solved = match (self.query.prepared, job.method.algorithm) {
            (Some(Preparation::Fixed(prepared)), _) => {
                job.run_kept(problem, || prepared.router())?
            }
            (Some(Preparation::Changing(prepared)), _) => {
                Solved::new(job.unobserved(problem).run(prepared)?, None)
            }
            _ if self.query.arguments.fewest_turns => {
                Solved::new(job.unobserved(problem).run(FewestTurns)?, self.name())
            }
            _ if job.is_free() => Solved::new(job.search(problem).run(Solver)?, self.name()),
            (_, JPS) => {
                let why = "it needs --moves 8 and a grid without terrain; try -a astar";
                let jumps = problem.clone().jumps();
                job.run_best_first(
                    self,
                    &jumps.or(Err(RunError::Inapplicable { algorithm: JPS, why }))?,
                )?
            }
            (_, Algorithm::BIDIRECTIONAL) => {
                let backward = self.metric.map(|(_, metric)| problem.backward_distance(metric));
                return job.run_both_ways(self, problem, backward);
            }
            _ if job.is_best_first() => return job.run_best_first(self, problem),
            _ => return job.run(self),
        };
        Ok(solved.spelled_out(every_cell))
    }

    fn abridged(&self, path: &GridPath) -> Option<GridPath> {
        self.query.listed(path, |cell| cell)
    }

    fn amend(&self, report: &mut Report, _: &[GridPath], _: &Options) {
        // The depth of a jump point search is not the number of moves.
        report.depth.take_if(|_| report.method.algorithm == JPS);
        self.query.check_stated(report);
    }
}

/// Refuses the strategies that only single moves allow.
fn check_general(job: &Job) -> Result<(), RunError> {
    let (algorithm, why) = (
        job.method.algorithm,
        "with --turn-cost or --moves any, a state is more than a cell; try -a astar",
    );
    let is_general = ![JPS, Algorithm::BIDIRECTIONAL].contains(&algorithm);
    is_general.then_some(()).ok_or(RunError::Inapplicable { algorithm, why })
}

impl Subject for Trip<'_, Turns<GridProblem<'_>>> {
    type State = Pose;
    type Action = Direction;
    type Cost = Fixed;

    fn problem(&self) -> &impl Problem<State = Pose, Action = Direction, Cost = Fixed> {
        &self.problem
    }

    fn heuristic(&self) -> Option<Named<impl Heuristic<Pose, Direction, Fixed>>> {
        self.metric.map(|(name, metric)| (name, self.problem.distance(metric)))
    }

    fn view(&self) -> impl View<Pose, Direction> {
        self.query.map.view_of_poses(self.problem.plain())
    }

    fn solve(&self, job: &mut Job) -> Result<SolvedOf<Self>> {
        check_general(job)?;
        match job.is_free() {
            true => Ok(Solved::new(job.search(&self.problem).run(Solver)?, self.name())),
            false => job.run(self),
        }
    }

    fn abridged(&self, path: &PathOf<Self>) -> Option<PathOf<Self>> {
        self.query.listed(path, |pose| pose.cell)
    }

    fn amend(&self, report: &mut Report, _: &[PathOf<Self>], _: &Options) {
        self.query.check_stated(report);
    }
}

impl Subject for Trip<'_, AnyAngle<'_>> {
    type State = Point;
    type Action = Segment;
    type Cost = f64;

    fn problem(&self) -> &impl Problem<State = Point, Action = Segment, Cost = f64> {
        &self.problem
    }

    fn heuristic(&self) -> Option<Named<impl Heuristic<Point, Segment, f64>>> {
        self.name().map(|name| (name, self.problem.heuristic()))
    }

    fn view(&self) -> impl View<Point, Segment> {
        self.query.map.view_of_points(self.problem.plain())
    }

    fn solve(&self, job: &mut Job) -> Result<SolvedOf<Self>> {
        check_general(job)?;
        Ok(match self.query.prepared {
            Some(Preparation::AnyAngle(prepared)) => {
                Solved::new(job.unobserved(&self.problem).run(prepared)?, None)
            }
            _ if job.is_free() => Solved::new(job.search(&self.problem).run(Solver)?, self.name()),
            _ => job.run(self)?,
        })
    }

    fn amend(&self, report: &mut Report, _: &[AnyAnglePath], _: &Options) {
        if report.method.algorithm == crate::args::CH {
            report.method = Method { heuristic: Some("landmarks"), ..Algorithm::ASTAR.into() };
        }
        self.query.check_stated(report);
    }
}
