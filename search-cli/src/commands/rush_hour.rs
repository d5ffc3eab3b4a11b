//! `search rush-hour`.

use anyhow::{Result, ensure};
use search_core::{Heuristic, Problem};
use search_problems::draw::View;
use search_problems::rush_hour::{Board, Position, Query, RushHour, Slide, parse_queries};

use super::boards;
use super::inputs::{NOTHING_TO_KEEP, check_inputs, refuse_in_batch};
use crate::args::{Named, Options};
use crate::driver::{Driver, Heuristics, Job, SolvedOf, Subject};
use crate::output::Exit;
use crate::session::{self, Queries};

pub const HEURISTICS: [Named<()>; 1] = [("blockers", ())];

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// 36 cells row by row: o or . is empty, x a wall, and capitals are vehicles. The car to free
    /// is A, or X if that lies along the third row. Or a file
    board: Vec<String>,
}

pub fn run(Arguments { board }: &Arguments, options: &Options) -> Result<Exit> {
    options.refuse(&["--cache"], NOTHING_TO_KEEP)?;
    refuse_in_batch(options, !board.is_empty(), "a board")?;
    let heuristics = Heuristics::new(options, &HEURISTICS)?;
    let solve = |board: &Board, driver: &mut Driver| {
        driver.solve(heuristics, |heuristic, _| Jam { rules: RushHour::new(board), heuristic })
    };
    if let Some(file) = &options.batch {
        let queries = Queries::load(file, parse_queries)?;
        return queries.answer(options, |Query { label, board }, driver| {
            driver.label.clone_from(label);
            solve(board, driver)
        });
    }
    ensure!(!board.is_empty(), "give a board of 36 cells, or --batch; see --help for an example");
    let board = board.join(" ");
    check_inputs(options, &[boards::file(&board)])?;
    let board = boards::read(&board, Board::parse_file)?;
    session::answer(options, &|driver| solve(&board, driver))
}

struct Jam {
    rules: RushHour,
    heuristic: Option<Named<()>>,
}

impl Subject for Jam {
    type State = Position;
    type Action = Slide;
    type Cost = u32;

    fn problem(&self) -> &impl Problem<State = Position, Action = Slide, Cost = u32> {
        &self.rules
    }

    fn heuristic(&self) -> Option<Named<impl Heuristic<Position, Slide, u32>>> {
        self.heuristic.map(|(name, ())| (name, self.rules.blockers()))
    }

    fn view(&self) -> impl View<Position, Slide> {
        self.rules.view()
    }

    fn distribute(&self, job: &mut Job) -> Result<SolvedOf<Self>> {
        job.distribute(&self.rules, self.heuristic())
    }

    fn solve(&self, job: &mut Job) -> Result<SolvedOf<Self>> {
        if job.is_best_first() { job.run_best_first(self, &self.rules) } else { job.run(self) }
    }
}
