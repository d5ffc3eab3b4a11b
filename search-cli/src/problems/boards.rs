//! What `search tiles` and `search checkers` share.

use anyhow::{Context, Result, ensure};
use search_problems::board::{Board, Metric, Query, parse_queries};
use search_problems::input::InputError;

use super::{Queries, refuse_in_batch};
use crate::args::{Algorithm, Options};
use crate::driver::Driver;
use crate::report::Answer;
use crate::{Exit, session};

pub const METRICS: [(&str, Metric); 3] = [
    ("manhattan", Metric::Manhattan),
    ("euclidean", Metric::Euclidean),
    ("misplaced", Metric::Misplaced),
];

#[derive(Debug, clap::Args)]
pub struct Boards {
    /// Numbers separated by spaces or commas, with / between rows unless the board is square
    board: Vec<String>,
    /// The board to reach [default: 1, 2, … in reading order, any blank last]
    #[arg(long, value_name = "BOARD")]
    goal: Option<String>,
}

/// The options that `--optimal` stands for, where the problem's own solver goes by `algorithm`.
pub fn for_a_proof(options: &Options, algorithm: Algorithm) -> Result<Options> {
    ensure!(
        options.algorithm.is_none_or(|named| named == algorithm)
            && options.heuristic.is_none()
            && options.listing().is_none()
            && !options.compare
            && !options.check_heuristic,
        "--optimal cannot apply with another strategy, heuristic or question: it runs this \
         puzzle's own solver on to a proof"
    );
    let options = Options { algorithm: Some(algorithm), ..options.clone() };
    options.check()?;
    Ok(options)
}

/// Answers a query from its start and its goal, if that is not the usual one.
type Solve<'s> =
    &'s (dyn Fn(&Board, Option<&Board>, &mut Driver) -> Result<Answer<'static>> + Sync);

/// Answers the batch, or else the board given, or else `default`.
pub fn answer(
    arguments: &Boards,
    options: &Options,
    default: Option<Board>,
    solve: Solve,
) -> Result<Exit> {
    refuse_in_batch(options, !arguments.board.is_empty(), "a board")?;
    let goal: Option<Board> =
        arguments.goal.as_deref().map(str::parse).transpose().context("--goal")?;
    if let Some(file) = &options.batch {
        let queries = Queries::load(file, |text| Ok(parse_queries(text)))?;
        return queries.answer(options, |Query { line, label, board }, driver| {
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
