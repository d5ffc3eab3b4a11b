//! Costs in place of a path: `--matrix` and `--flow`.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::Result;
use search_core::{Budget, Cost, CostTable, Error, Limits, Outcome, Reason, Search};
use search_problems::draw::Matrix;
use search_problems::grid::{Cell, GridProblem, Map, Solver};
use search_problems::input;

use super::arguments::Arguments;
use super::subjects::Preparation;
use crate::args::Options;
use crate::output::Exit;
use crate::session;

pub fn matrix(
    map: &Map,
    file: &Path,
    prepare: impl FnOnce() -> Result<Option<Result<Preparation<'static>, Reason>>>,
    arguments: &Arguments,
    options: &Options,
) -> Result<Exit> {
    let cells = &*input::load(file, |text| map.parse_cells(text))?;
    let name = |&cell| map.coordinates(cell).map(|it| it.to_string()).join(",");
    let table = Table { map, cells, names: &Vec::from_iter(cells.iter().map(name)), options };
    let (problem, prepared) = (map.positions()?.problem([], [])?, prepare()?.transpose());
    if let Some(cost) = arguments.turn_cost {
        problem.turns(cost)?;
        table.by_pairs(Ok(()), |(), plain, limits| {
            Some(Search::new(plain.turns(cost).ok()?).limits(limits).run(Solver))
        })
    } else if let Some(ends) = arguments.any_angle() {
        problem.any_angle(ends)?;
        table.by_pairs(prepared, |prepared, plain, limits| {
            let search = Search::new(plain.any_angle(ends).ok()?).limits(limits);
            Some(match prepared {
                Some(Preparation::AnyAngle(prepared)) => search.run(prepared),
                _ => search.run(Solver),
            })
        })
    } else {
        session::matrix(options, table.names, Cost::to_f64, |limits, threads| match prepared? {
            Some(Preparation::Fixed(it)) => it.table(&problem, [cells; 2], limits, threads),
            _ => CostTable::new(&problem, [cells; 2], limits, threads),
        })
    }
}

struct Table<'a> {
    map: &'a Map,
    cells: &'a [Cell],
    names: &'a [String],
    options: &'a Options,
}

impl Table<'_> {
    /// One `search` for each entry, unless a limit has stopped what was to be `prepared`.
    fn by_pairs<T: Copy + Sync, S, A, C: Cost>(
        &self,
        prepared: Result<T, Reason>,
        search: impl Fn(T, GridProblem, Limits) -> Option<Result<Outcome<S, A, C>, Error>> + Sync,
    ) -> Result<Exit> {
        let (grid, cells, search) = (self.map.positions()?, self.cells, &search);
        session::matrix(self.options, self.names, Cost::to_f64, |limits, threads| {
            let prepared = prepared?;
            CostTable::from_pairs([cells.len(); 2], Budget::new(limits), threads, || {
                move |[from, to]: [usize; 2], limits| {
                    search(prepared, grid.problem([cells[from]], [cells[to]]).ok()?, limits)
                }
            })
        })
    }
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
