//! What `search tiles` and `search checkers` share.

use anyhow::{Context, Result};
use search_problems::board::{Board, Metric, Query, parse_queries};
use search_problems::input::InputError;

use super::{Queries, refuse_in_batch};
use crate::args::Options;
use crate::driver::{Driver, Named};
use crate::report::Answer;
use crate::{Exit, session};

pub const METRICS: [Named<Metric>; 3] = [
    ("manhattan", Metric::Manhattan),
    ("euclidean", Metric::Euclidean),
    ("misplaced", Metric::Misplaced),
];

pub const SHORT_EFFORT: &str = "This was a short effort; --optimal goes on to a proof.";

#[derive(Debug, clap::Args)]
pub struct Boards {
    /// Numbers separated by spaces or commas, with / between rows unless the board is square
    board: Vec<String>,
    /// The board to reach [default: 1, 2, … in reading order, any blank last]
    #[arg(long, value_name = "BOARD")]
    pub goal: Option<String>,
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
        let queries = Queries::load(file, parse_queries)?;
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
