//! Costs in place of a path: `--matrix` and `--flow`.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::Result;
use search_core::{Budget, Cost, CostTable, Error, Limits, Outcome, Search};
use search_problems::draw::Matrix;
use search_problems::grid::{Cell, Map, Solver};
use search_problems::input;

use super::arguments::Arguments;
use super::subjects::Preparation;
use crate::args::Options;
use crate::output::Exit;
use crate::session;
use crate::system::progress::Progress;

pub fn matrix(
    map: &Map,
    file: &Path,
    prepare: impl FnOnce() -> Result<Option<Preparation<'static>>>,
    arguments: &Arguments,
    options: &Options,
) -> Result<Exit> {
    let cells = &*input::load(file, |text| map.parse_cells(text))?;
    let name = |&cell| map.coordinates(cell).map(|it| it.to_string()).join(",");
    let (grid, names) = (map.positions()?, &Vec::from_iter(cells.iter().map(name)));
    let (problem, prepared) = (grid.problem([], [])?, prepare()?);
    let pair = |[from, to]: [usize; 2]| grid.problem([cells[from]], [cells[to]]).ok();
    // The observer is that of single queries, whose searches are then not compiled again.
    if let Some(cost) = arguments.turn_cost {
        by_pairs(names, options, |ends, limits| {
            let search = Search::new(pair(ends)?.turns(cost).ok()?).limits(limits);
            Some(search.observer(&mut Progress::default()).run(Solver))
        })
    } else if let Some(place) = arguments.any_angle() {
        problem.any_angle(place)?;
        by_pairs(names, options, |ends, limits| {
            let search = Search::new(pair(ends)?.any_angle(place).ok()?).limits(limits);
            Some(match prepared {
                Some(Preparation::AnyAngle(prepared)) => search.run(prepared),
                _ => search.observer(&mut Progress::default()).run(Solver),
            })
        })
    } else {
        session::matrix(options, names, Cost::to_f64, |limits, threads| match prepared {
            Some(Preparation::Fixed(it)) => it.table(&problem, [cells; 2], limits, threads),
            _ => CostTable::new(&problem, [cells; 2], limits, threads),
        })
    }
}

/// A table with one `search` for each entry.
fn by_pairs<S, A, C: Cost>(
    names: &[String],
    options: &Options,
    search: impl Fn([usize; 2], Limits) -> Option<Result<Outcome<S, A, C>, Error>> + Sync,
) -> Result<Exit> {
    session::matrix(options, names, Cost::to_f64, |limits, threads| {
        CostTable::from_pairs([names.len(); 2], Budget::new(limits), threads, || &search)
    })
}

pub fn flow(map: &Map, goals: &[Cell], options: &Options) -> Result<Exit> {
    let problem = map.positions()?.problem([], goals.iter().copied())?;
    let cell = |row: usize, column: usize| Cell::new(column as u16, row as u16);
    let rows =
        Vec::from_iter((0..map.grid.height()).map(|y| map.coordinates(cell(y, 0))[1].to_string()));
    let columns =
        Vec::from_iter((0..map.grid.width()).map(|x| map.coordinates(cell(0, x))[0].to_string()));
    session::costs(options, NonZeroUsize::MIN, |limits| {
        let field = problem.flow_field(limits)?;
        let (stats, grid) = (field.stats, map.view_of_flow(&problem, &field));
        let cost = move |y, x| field.cost(cell(y, x));
        Ok(Matrix::new([&rows, &columns], cost, Cost::to_f64, stats).on(grid))
    })
}
