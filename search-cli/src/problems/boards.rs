//! `search tiles` and `search checkers`.

use anyhow::{Context, Result, ensure};
use search_core::{Cost, Fixed, Heuristic, Problem};
use search_problems::board::{Board, Metric, Packing, Query, parse_queries, with_packing};
use search_problems::checkers::{Checkers, Swap, classic_board};
use search_problems::input::InputError;
use search_problems::tiles::{Slide, Tiles};

use super::{refuse_in_batch, run_batch};
use crate::args::{Algorithm, Options, non_negative};
use crate::draw::scene::Scene;
use crate::driver::{Driver, Heuristics, Job, Named, Solved, Subject};
use crate::report::{Answer, Label};
use crate::{Exit, session};

const METRICS: [(&str, Metric); 3] = [
    ("manhattan", Metric::Manhattan),
    ("euclidean", Metric::Euclidean),
    ("misplaced", Metric::Misplaced),
];

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Numbers separated by spaces or commas, with / between rows unless the board is square
    board: Vec<String>,
    /// The board to reach [default: 1, 2, … in reading order, any blank last]
    #[arg(long, value_name = "BOARD")]
    goal: Option<String>,
}

#[derive(Debug, clap::Args)]
pub struct CheckersArguments {
    #[command(flatten)]
    boards: Arguments,
    /// The cost of a swap. Below 1 the heuristic of A* overestimates: faster, but not optimal
    #[arg(long, value_name = "X", default_value = "1", value_parser = arc_cost)]
    #[arg(allow_negative_numbers = true)]
    arc_cost: Fixed,
    /// Go on from the quick answer to a proven optimum, however long that takes
    #[arg(long)]
    optimal: bool,
}

fn arc_cost(text: &str) -> Result<Fixed, &'static str> {
    let wanted = non_negative(text)?;
    let cost =
        Some(Fixed::from_f64(wanted)).filter(|cost| cost.to_f64() == wanted && wanted <= 1e6);
    cost.ok_or("expected at most 1000000, with at most nine decimals")
}

pub fn tiles(arguments: &Arguments, options: &Options) -> Result<Exit> {
    let heuristics = Heuristics::new(options, &METRICS)?;
    answer(arguments, options, None, &|start, goal, driver| {
        with_packing!(start, P => {
            let rules = match goal {
                Some(goal) => Tiles::<P>::with_goal(start, goal)?,
                None => Tiles::new(start)?,
            };
            let note = (!rules.is_solvable()).then_some(
                "Slides cannot put the tiles in the goal's order, so no search was needed.",
            );
            let answer = driver.solve(&heuristics, |metric| Puzzle { rules: rules.clone(), metric })?;
            Ok(answer.amend(|report| {
                report.note = note;
                // The rules of an unsolvable board list no start.
                if let Some(drawing) = &mut report.drawing {
                    drawing.start = Some(Label::Board(start.clone()));
                }
            }))
        })
    })
}

pub fn checkers(arguments: &CheckersArguments, options: &Options) -> Result<Exit> {
    let options = &if arguments.optimal { for_a_proof(options)? } else { options.clone() };
    let heuristics = Heuristics::new(options, &METRICS)?;
    answer(&arguments.boards, options, Some(classic_board()), &|start, goal, driver| {
        with_packing!(start, P => {
            let rules = match goal {
                Some(goal) => Checkers::<P>::with_goal(start, goal)?,
                None => Checkers::new(start)?,
            };
            let rules = rules.arc_cost(arguments.arc_cost);
            let answer = driver.solve(&heuristics, |metric| Puzzle { rules: rules.clone(), metric })?;
            Ok(answer.amend(|report| {
                let is_quick = report.algorithm == Algorithm::Anytime && options.algorithm.is_none();
                report.note = (is_quick && !report.is_optimal)
                    .then_some("This was a short effort; --optimal goes on to a proof.");
            }))
        })
    })
}

/// The options that `--optimal` stands for.
fn for_a_proof(options: &Options) -> Result<Options> {
    ensure!(
        options.algorithm.is_none_or(|algorithm| algorithm == Algorithm::Anytime)
            && options.heuristic.is_none()
            && options.listing().is_none()
            && !options.compare
            && !options.check_heuristic,
        "--optimal cannot apply with another strategy, heuristic or question: it runs the anytime \
         solver on to a proof"
    );
    let options = Options { algorithm: Some(Algorithm::Anytime), ..options.clone() };
    options.check()?;
    Ok(options)
}

/// Answers a query from its start and its goal, if that is not the usual one.
type Solve<'s> =
    &'s (dyn Fn(&Board, Option<&Board>, &mut Driver) -> Result<Answer<'static>> + Sync);

/// Answers the batch, or else the board given, or else `default`.
fn answer(
    arguments: &Arguments,
    options: &Options,
    default: Option<Board>,
    solve: Solve,
) -> Result<Exit> {
    refuse_in_batch(options, !arguments.board.is_empty(), "a board")?;
    let goal: Option<Board> =
        arguments.goal.as_deref().map(str::parse).transpose().context("--goal")?;
    if let Some(file) = &options.batch {
        let parse = |text: &str| Ok(parse_queries(text));
        return run_batch(file, options, parse, |Query { line, label, board }, driver| {
            let place = |cause| InputError::new(cause).on_line(*line).in_file(file);
            let answer = solve(board, goal.as_ref(), driver).map_err(place)?;
            Ok(answer.amend(|report| report.label = label.clone()))
        });
    }
    let start = match &arguments.board[..] {
        [] => default.context("give a board, such as \"4 1 3 / 7 2 6 / _ 5 8\", or --batch")?,
        words => words.join(" ").parse()?,
    };
    session::answer(options, |driver| solve(&start, goal.as_ref(), driver))
}

struct Puzzle<R> {
    rules: R,
    metric: Option<Named<Metric>>,
}

impl<P: Packing> Subject<'static> for Puzzle<Tiles<P>> {
    type State = P;
    type Action = Slide;
    type Cost = u32;

    fn problem(&self) -> impl Problem<State = P, Action = Slide, Cost = u32> {
        &self.rules
    }

    fn heuristic(&self) -> Option<Named<impl Heuristic<P, Slide, u32>>> {
        self.metric.map(|(name, metric)| (name, self.rules.heuristic(metric)))
    }

    fn state(&self, state: &P) -> Label<'static> {
        Label::Board(self.rules.board(state))
    }

    fn scene(&self, _: &mut dyn Iterator<Item = &P>) -> Scene<'static> {
        Scene::Board { has_blank: true }
    }

    fn action(&self, slide: &Slide) -> Label<'static> {
        Label::Name(slide.to_string().into())
    }

    fn solve(&self, job: &mut Job<P, Slide, u32>) -> Result<Solved<'static, Self>> {
        if job.algorithm != Algorithm::Bidirectional {
            return job.run(self);
        }
        let backward = self.metric.map(|(_, metric)| self.rules.backward_heuristic(metric));
        job.run_both_ways(self, &self.rules, backward)
    }
}

impl<P: Packing> Subject<'static> for Puzzle<Checkers<P>> {
    type State = P;
    type Action = Swap;
    type Cost = Fixed;

    fn problem(&self) -> impl Problem<State = P, Action = Swap, Cost = Fixed> {
        &self.rules
    }

    fn heuristic(&self) -> Option<Named<impl Heuristic<P, Swap, Fixed>>> {
        self.metric.map(|(name, metric)| (name, self.rules.heuristic(metric)))
    }

    fn state(&self, state: &P) -> Label<'static> {
        Label::Board(self.rules.board(state))
    }

    fn scene(&self, _: &mut dyn Iterator<Item = &P>) -> Scene<'static> {
        Scene::Board { has_blank: false }
    }

    fn action(&self, swap: &Swap) -> Label<'static> {
        Label::Name(swap.to_string().into())
    }

    fn default_algorithm(&self) -> Algorithm {
        Algorithm::Anytime
    }

    fn drawn_algorithm(&self) -> Algorithm {
        // Nine checkers have 362,880 orders, and twelve have more than memory holds.
        let is_small = self.rules.starts().into_iter().all(|start| self.state(&start).size() <= 9);
        if is_small { Algorithm::Astar } else { self.default_algorithm() }
    }

    fn solve(&self, job: &mut Job<P, Swap, Fixed>) -> Result<Solved<'static, Self>> {
        let (rules, options) = (&self.rules, job.options);
        match job.algorithm {
            Algorithm::Anytime if options.heuristic.is_none() => {
                let solver =
                    if options.algorithm.is_none() { rules.quick() } else { rules.anytime() };
                let outcome = job.search(rules, rules.fewest_swaps()).run(solver)?;
                Ok(Solved::new(outcome, Some("fewest-swaps")))
            }
            Algorithm::Bidirectional => {
                let backward = self.metric.map(|(_, metric)| self.rules.backward_heuristic(metric));
                job.run_both_ways(self, &self.rules, backward)
            }
            _ => job.run(self),
        }
    }
}
