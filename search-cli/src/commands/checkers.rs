//! `search checkers`.

use anyhow::{Result, ensure};
use search_core::problem::Zero;
use search_core::{Cost, Fixed, Heuristic, Problem};
use search_problems::board::{Metric, Packing, with_packing};
use search_problems::checkers::{Checkers, Swap, Tables, classic_board};
use search_problems::draw::{Algorithm, Report, View};

use super::boards::{Boards, METRICS, SHORT_EFFORT, answer};
use super::inputs::check_cache;
use crate::args::{Named, Options, non_negative};
use crate::driver::{Erase, Heuristics, Job, PathOf, Serializable, SolvedOf, Subject};
use crate::output::Exit;
use crate::session::cache;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    boards: Boards,
    /// The cost of a swap. Below 1 the heuristic of A* overestimates: faster, but not optimal
    #[arg(long, value_name = "X", default_value = "1", value_parser = arc_cost)]
    #[arg(allow_negative_numbers = true)]
    arc_cost: Fixed,
    /// Go on from the quick answer to a proven optimum, however long that takes
    #[arg(long)]
    pub optimal: bool,
}

fn arc_cost(text: &str) -> Result<Fixed, &'static str> {
    let wanted = non_negative(text)?;
    let cost =
        Some(Fixed::from_f64(wanted)).filter(|cost| cost.to_f64() == wanted && wanted <= 1e6);
    cost.ok_or("expected at most 1000000, with at most nine decimals")
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Exit> {
    check_cache(options, arguments.optimal, " without --optimal: only the proof builds tables")?;
    let options = &if arguments.optimal { for_a_proof(options)? } else { options.clone() };
    let heuristics = Heuristics::new(options, &METRICS)?;
    let tables = arguments.optimal.then(|| Tables::default().cache(cache(options)));
    answer(&arguments.boards, options, Some(classic_board()), &|start, goal, driver| {
        with_packing!(start, P => {
            let rules = Checkers::<P>::with_arc_cost(start, goal, arguments.arc_cost)?;
            let tables = tables.as_ref();
            driver.solve(heuristics, |metric, _| Puzzle { rules: &rules, metric, tables })
        })
    })
}

/// The options that `--optimal` stands for.
fn for_a_proof(options: &Options) -> Result<Options> {
    ensure!(
        options.algorithms.iter().all(|&named| named == Algorithm::ANYTIME)
            && options.heuristic.is_none()
            && options.listing().is_none()
            && !options.is_compared()
            && !options.check_heuristic,
        "--optimal cannot apply with another strategy, heuristic or question: it runs this \
         puzzle's own solver on to a proof"
    );
    let options = Options { algorithms: vec![Algorithm::ANYTIME], ..options.clone() };
    options.check()?;
    Ok(options)
}

struct Puzzle<'p, P> {
    rules: &'p Checkers<P>,
    metric: Option<Named<Metric>>,
    /// What the proofs of `--optimal` share.
    tables: Option<&'p Tables>,
}

impl<P: Packing + Erase + Serializable> Subject for Puzzle<'_, P> {
    type State = P;
    type Action = Swap;
    type Cost = Fixed;

    fn problem(&self) -> &impl Problem<State = P, Action = Swap, Cost = Fixed> {
        self.rules
    }

    fn heuristic(&self) -> Option<Named<impl Heuristic<P, Swap, Fixed>>> {
        self.metric.map(|(name, metric)| (name, self.rules.heuristic(metric)))
    }

    fn view(&self) -> impl View<P, Swap> {
        self.rules.view()
    }

    fn default_algorithm(&self, _: &Options, is_recorded: bool) -> Algorithm {
        // Nine checkers have 362,880 orders, and twelve have more than memory holds.
        let is_small = self.rules.goal().cells() <= 9;
        if is_recorded && is_small { Algorithm::ASTAR } else { Algorithm::ANYTIME }
    }

    fn distribute(&self, job: &mut Job) -> Result<SolvedOf<Self>> {
        job.distribute(self.rules, self.heuristic())
    }

    fn solve(&self, job: &mut Job) -> Result<SolvedOf<Self>> {
        let (rules, options) = (self.rules, job.options);
        if let Some(tables) = self.tables {
            let prover = rules.optimal(tables).threads(job.threads().get());
            return job.run_solver(rules, ("projections", Zero), prover);
        }
        match job.method.algorithm {
            Algorithm::ANYTIME if options.heuristic.is_none() => {
                let solver =
                    if options.algorithms.is_empty() { rules.quick() } else { rules.anytime() };
                job.run_solver(rules, ("fewest-swaps", rules.fewest_swaps()), solver)
            }
            Algorithm::BIDIRECTIONAL => {
                let backward = self.metric.map(|(_, metric)| rules.backward_heuristic(metric));
                job.run_both_ways(self, rules, backward)
            }
            _ => job.run(self),
        }
    }

    fn amend(&self, report: &mut Report, _: &[PathOf<Self>], options: &Options) {
        let is_quick =
            report.method.algorithm == Algorithm::ANYTIME && options.algorithms.is_empty();
        report.note = (is_quick && !report.is_optimal).then_some(SHORT_EFFORT);
    }
}
