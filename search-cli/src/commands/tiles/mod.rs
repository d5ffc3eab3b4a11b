//! `search tiles`.

mod estimates;

use anyhow::{Result, ensure};
use search_core::{Heuristic, IdaStar, Problem};
use search_problems::board::{Metric, Packing, with_packing};
use search_problems::draw::{Algorithm, Report, View};
use search_problems::tiles::{Slide, Solver, Tiles};

pub use self::estimates::HEURISTICS;
use self::estimates::{Estimate, Estimates, Source};
use super::boards::{Boards, SHORT_EFFORT, answer};
use super::inputs::check_cache;
use crate::args::{Named, Options};
use crate::driver::{Erase, Heuristics, Job, PathOf, Serializable, Solved, SolvedOf, Subject};
use crate::output::Exit;
use crate::output::files::wanted;
use crate::session::cache;

const UNSOLVABLE: &str =
    "Slides cannot put the tiles in the goal's order, so no search was needed.";
const UNSOLVABLE_BY_DEFAULT: &str =
    "Slides cannot put the tiles in order with the blank last; --goal sets another goal.";

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    boards: Boards,
    /// On a board of more than 16 cells, go on from a good solution to a proven optimum
    #[arg(long)]
    optimal: bool,
}

/// Whether the options leave the way to a solution open, and do not watch it.
pub fn uses_own_solver(options: &Options) -> bool {
    let is_another_question =
        options.is_compared() || options.check_heuristic || options.listing().is_some();
    options.required_algorithm().is_none()
        && !(is_another_question || options.partial || wanted(options).tree || wanted(options).page)
}

/// Whether a search with these options may ask for a pattern database.
fn may_use_patterns(options: &Options) -> bool {
    let name = options.heuristic.as_deref().unwrap_or(Source::default_for(options).0);
    uses_own_solver(options)
        || name.eq_ignore_ascii_case(Source::PATTERNS.0)
        || options.compare && options.algorithm().is_some()
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Exit> {
    check_cache(options, may_use_patterns(options), ": this search uses no pattern database")?;
    let solver = uses_own_solver(options).then(|| {
        let solver = Solver::new().prove(arguments.optimal).cache(cache(options));
        solver.threads(options.thread_count().get())
    });
    ensure!(
        solver.is_some() || !arguments.optimal,
        "--optimal cannot apply with an option that chooses or shows the search: it runs this \
         puzzle's own solver on to a proof"
    );
    let (heuristics, estimates) = (Heuristics::new(options, &HEURISTICS)?, Estimates::new(options));
    answer(&arguments.boards, options, None, &|start, goal, driver| {
        with_packing!(start, P => {
            let rules = match goal {
                Some(goal) => Tiles::<P>::with_goal(start, goal)?,
                None => Tiles::new(start)?,
            };
            let mut heuristics = heuristics;
            if solver.is_some() {
                heuristics.chosen = None;
            } else if options.heuristic.is_none() {
                heuristics.chosen = Some(Source::default_for(options));
            }
            driver.solve(heuristics, |source, limits| Puzzle {
                rules: &rules,
                estimate: source.map(|source| estimates.get(source, &rules, options, limits)),
                solver: solver.as_ref(),
                arguments,
            })
        })
    })
}

struct Puzzle<'p, P> {
    rules: &'p Tiles<P>,
    estimate: Option<Named<Estimate>>,
    solver: Option<&'p Solver>,
    arguments: &'p Arguments,
}

impl<P: Packing + Erase + Serializable> Subject for Puzzle<'_, P> {
    type State = P;
    type Action = Slide;
    type Cost = u32;

    fn problem(&self) -> &impl Problem<State = P, Action = Slide, Cost = u32> {
        self.rules
    }

    fn heuristic(&self) -> Option<Named<impl Heuristic<P, Slide, u32>>> {
        self.estimate.clone()
    }

    fn table_bytes(&self) -> usize {
        self.estimate.as_ref().map_or(0, |(_, estimate)| estimate.bytes())
    }

    fn view(&self) -> impl View<P, Slide> {
        self.rules.view()
    }

    /// The rules of an unsolvable board list no start.
    fn start(&self) -> Option<P> {
        Some(self.rules.start().clone())
    }

    fn default_algorithm(&self, _: &Options, _: bool) -> Algorithm {
        match self.solver {
            Some(_) if self.rules.goal().cells() > Solver::PROVEN_CELLS => Algorithm::ANYTIME,
            Some(_) => Algorithm::IDA,
            None => Algorithm::ASTAR,
        }
    }

    fn distribute(&self, job: &mut Job) -> Result<SolvedOf<Self>> {
        job.distribute(self.rules, self.heuristic())
    }

    fn solve(&self, job: &mut Job) -> Result<SolvedOf<Self>> {
        let algorithm = job.method.algorithm;
        if let Some(solver) = self.solver {
            let outcome = job.search(self.rules).run(solver)?;
            let (strongest, _) = match algorithm {
                _ if solver.table_bytes() > 0 => Source::PATTERNS,
                Algorithm::ANYTIME => Source::CONFLICTS,
                _ => Source::MANHATTAN,
            };
            return Ok(Solved::new(outcome, Some(strongest)));
        }
        // Larger boards are beyond these two strategies, or nearly so.
        if const { P::CAPACITY <= Solver::PROVEN_CELLS } {
            if job.is_best_first() {
                return job.run_best_first(self, self.rules);
            } else if let Some((name, estimate)) = self.estimate.clone()
                && algorithm == Algorithm::IDA
                && job.is_plain()
            {
                let search = job.search(self.rules);
                let outcome = match estimate {
                    // A sum of distances is so cheap that matching on `Estimate` for each node would slow it.
                    Estimate::Distances(sum, _) => search.heuristic(sum).run(IdaStar::new()),
                    _ => search.heuristic(estimate).run(IdaStar::new()),
                }?;
                return Ok(Solved::new(outcome, Some(name)));
            }
        }
        if algorithm != Algorithm::BIDIRECTIONAL {
            return job.run(self);
        }
        let backward = self.estimate.as_ref().map(|(_, estimate)| {
            self.rules.backward_heuristic(match estimate {
                Estimate::Distances(_, metric) => *metric,
                _ => Metric::Manhattan,
            })
        });
        job.run_both_ways(self, self.rules, backward)
    }

    fn amend(&self, report: &mut Report, _: &[PathOf<Self>], _: &Options) {
        let is_short = self.solver.is_some() && report.method.algorithm == Algorithm::ANYTIME;
        let Arguments { boards, optimal } = self.arguments;
        report.note = match self.rules.is_solvable() {
            true => (is_short && !optimal && !report.is_optimal).then_some(SHORT_EFFORT),
            false if boards.goal.is_none() => Some(UNSOLVABLE_BY_DEFAULT),
            false => Some(UNSOLVABLE),
        };
    }
}
