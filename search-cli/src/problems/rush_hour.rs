//! `search rush-hour`.

use anyhow::{Result, ensure};
use search_core::{Heuristic, Problem};
use search_problems::rush_hour::{Board, Parking, Query, RushHour, Slide, parse_queries};

use super::{Queries, refuse_in_batch};
use crate::args::Options;
use crate::draw::scene::Scene;
use crate::driver::{Driver, Heuristics, Named, Subject};
use crate::report::Label;
use crate::{Exit, session};

pub const HEURISTICS: [Named<()>; 1] = [("blockers", ())];

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// 36 cells row by row: o or . is empty, x a wall, A the car to free, and B to Z the others
    board: Vec<String>,
}

pub fn run(Arguments { board }: &Arguments, options: &Options) -> Result<Exit> {
    refuse_in_batch(options, !board.is_empty(), "a board")?;
    let heuristics = Heuristics::new(options, &HEURISTICS)?;
    let solve = |board: &Board, driver: &mut Driver| {
        driver.solve(heuristics, |heuristic, _| Jam { rules: RushHour::new(board), heuristic })
    };
    if let Some(file) = &options.batch {
        let queries = Queries::load(file, parse_queries)?;
        return queries.answer(options, |Query { label, board }, driver| {
            Ok(solve(board, driver)?.amend(|report| report.label = label.clone()))
        });
    }
    ensure!(!board.is_empty(), "give a board of 36 cells, or --batch; see --help for an example");
    let board = board.join(" ").parse()?;
    session::answer(options, |driver| solve(&board, driver))
}

struct Jam {
    rules: RushHour,
    heuristic: Option<Named<()>>,
}

impl Subject<'static> for Jam {
    type State = Parking;
    type Action = Slide;
    type Cost = u32;

    fn problem(&self) -> impl Problem<State = Parking, Action = Slide, Cost = u32> {
        &self.rules
    }

    fn heuristic(&self) -> Option<Named<impl Heuristic<Parking, Slide, u32>>> {
        self.heuristic.map(|(name, ())| (name, self.rules.blockers()))
    }

    fn state(&self, parking: &Parking) -> Label<'static> {
        Label::Jam(Box::new(self.rules.board(parking)))
    }

    fn scene(&self, _: &mut dyn Iterator<Item = &Parking>) -> Scene<'static> {
        Scene::Lot
    }

    fn action(&self, slide: &Slide) -> Label<'static> {
        Label::Name(slide.to_string().into())
    }
}
