//! A grid as a picture, and in characters.

use std::collections::BTreeSet;
use std::fmt::Display;

use search_core::{Cost, Fixed, Path, Problem};
use serde::Serialize;

use crate::draw::terminal::Terminal;
use crate::draw::view::{Grid, Ground, View, World};
use crate::grid::{Cell, Direction, FlowField, GridProblem, Map, Moves, every_cell};

struct GridView<'p> {
    problem: &'p GridProblem<'p>,
    /// Gives the coordinates that users see.
    map: Option<&'p Map>,
}

impl GridProblem<'_> {
    /// How this problem is shown.
    pub fn view(&self) -> impl View<Cell, Direction> {
        GridView { problem: self, map: None }
    }
}

impl Map {
    /// How a problem on this map is shown, in the map's [coordinates](Self::coordinates).
    pub fn view<'p>(&'p self, problem: &'p GridProblem) -> impl View<Cell, Direction> {
        GridView { problem, map: Some(self) }
    }

    /// The map with the arrows of the flow `field` of `problem`, for [`Matrix::on`](crate::draw::Matrix::on).
    pub fn view_of_flow(&self, problem: &GridProblem, field: &FlowField) -> Grid {
        let view = GridView { problem, map: Some(self) };
        let heading = |cell| Some(problem.grid().moves().heading(cell, field.direction(cell)?));
        Grid { starts: Vec::new(), arrows: view.cells().map(heading).collect(), ..view.drawn() }
    }
}

fn place(cell: Cell) -> [usize; 2] {
    [cell.x, cell.y].map(usize::from)
}

impl GridView<'_> {
    fn coordinates(&self, cell: Cell) -> [usize; 2] {
        self.map.map_or(place(cell), |map| map.coordinates(cell))
    }

    /// The map's own cells, where the problem is on the positions of a large unit.
    fn grid(&self) -> &crate::grid::Grid {
        let own = self.map.map(|map| &map.grid).filter(|_| self.problem.grid().size() > 1);
        own.unwrap_or(self.problem.grid())
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        let grid = self.grid();
        (0..grid.height())
            .flat_map(|y| (0..grid.width()).map(move |x| Cell::new(x as u16, y as u16)))
    }

    fn drawn(&self) -> Grid {
        let (problem, grid) = (self.problem, self.grid());
        let mut prices = BTreeSet::new();
        prices.extend(
            self.cells().filter_map(|cell| grid.price(cell)).filter(|&it| it != Fixed::ONE),
        );
        let prices = Vec::from_iter(prices);
        let ground = |cell| match grid.price(cell).map(|price| prices.binary_search(&price)) {
            None => Ground::WALL,
            Some(_) if grid.is_water(cell) => Ground::WATER,
            Some(Err(_)) => Ground::FREE,
            Some(Ok(kind)) => Ground::priced(kind),
        };
        Grid {
            width: grid.width(),
            ground: self.cells().map(ground).collect(),
            prices: prices.iter().map(|price| price.to_f64()).collect(),
            starts: problem.starts().into_iter().map(place).collect(),
            goals: self.cells().filter(|cell| problem.is_goal(cell)).map(place).collect(),
            counts_upwards: self.coordinates(Cell::new(0, 0)) != [0, 0],
            is_hexagonal: grid.moves() == Moves::Six,
            unit_size: Some(problem.grid().size().into()).filter(|&size| size > 1),
            arrows: Vec::new(),
        }
    }

    /// Each cell that a path leaves, and its heading there. Between hexagons, a step is a run of one
    /// direction or of one heading.
    fn headings(&self, cells: &[Cell], actions: &[Direction]) -> Vec<(Cell, Direction)> {
        let moves = self.grid().moves();
        if moves != Moves::Six {
            let path = Path { states: cells.into(), actions: actions.into(), cost: Cost::ZERO };
            let Path { states, actions, .. } = every_cell(&path);
            return states.into_iter().zip(actions).collect();
        }
        let mut headings = Vec::new();
        for (ends, &action) in cells.windows(2).zip(actions) {
            let mut cell = ends[0];
            while cell != ends[1] && self.grid().contains(cell) {
                let mut slanting = [Direction::Up, Direction::Down].into_iter();
                let way =
                    slanting.find(|&way| moves.heading(cell, way) == action).unwrap_or(action);
                headings.push((cell, moves.heading(cell, way)));
                let (dx, dy) = way.offset();
                cell = Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
            }
        }
        headings
    }
}

impl View<Cell, Direction> for GridView<'_> {
    fn name(&self, &cell: &Cell) -> impl Display {
        let [x, y] = self.coordinates(cell);
        format!("({x},{y})")
    }

    fn action(&self, direction: &Direction) -> impl Display {
        direction
    }

    fn json(&self, &cell: &Cell) -> impl Serialize {
        self.coordinates(cell)
    }

    fn cell(&self, &cell: &Cell) -> Option<[usize; 2]> {
        Some(place(cell))
    }

    fn world(&self, _: &mut dyn Iterator<Item = &Cell>) -> Option<World> {
        Some(World::Grid(self.drawn()))
    }

    fn sketch(&self, cells: &[Cell], moves: &[Direction], terminal: Terminal) -> Option<String> {
        let [columns, rows] = Grid::LARGEST_SKETCH;
        if self.grid().width() > columns || self.grid().height() > rows {
            return None;
        }
        let mut grid = Grid { starts: vec![place(*cells.first()?)], ..self.drawn() };
        grid.arrows = vec![None; grid.ground.len()];
        for (cell, heading) in self.headings(cells, moves) {
            let index = grid.index(place(cell))?;
            grid.arrows[index] = Some(heading);
        }
        let stopped = cells.last().filter(|last| !self.problem.is_goal(last));
        grid.sketch(stopped.copied().map(place), terminal)
    }
}
