//! A grid as a picture, and in characters.

use std::collections::BTreeSet;
use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use search_core::{Cost, Fixed, Path, Problem};
use serde::Serialize;

use crate::draw::terminal::{ACCENT, Terminal};
use crate::draw::view::{Grid, Ground, View, World};
use crate::grid::{Cell, Direction, GridProblem, Map, every_cell};

/// The most columns and rows of a grid that is printed with its path.
const LARGEST_SKETCH: (usize, usize) = (49, 64);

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
}

pub(super) fn arrow(way: Direction) -> &'static str {
    ["←", "↓", "→", "↑", "↙", "↘", "↗", "↖"][way as usize]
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
        Some(World::Grid(Grid {
            width: grid.width(),
            ground: self.cells().map(ground).collect(),
            prices: prices.iter().map(|price| price.to_f64()).collect(),
            starts: problem.starts().into_iter().map(place).collect(),
            goals: self.cells().filter(|cell| problem.is_goal(cell)).map(place).collect(),
            counts_upwards: self.coordinates(Cell::new(0, 0)) != [0, 0],
        }))
    }

    /// `S` and arrows for the path, `G` for goals, `#` for walls, `≈` for water and `~` for priced terrain.
    fn sketch(&self, cells: &[Cell], moves: &[Direction], terminal: Terminal) -> Option<String> {
        const END: Style = ACCENT.invert();
        let (problem, grid) = (self.problem, self.grid());
        if grid.width() > LARGEST_SKETCH.0 || grid.height() > LARGEST_SKETCH.1 {
            return None;
        }
        let ground = |cell| match grid.price(cell) {
            None => (Style::new(), "#"),
            Some(_) if problem.is_goal(&cell) => (END, "G"),
            Some(_) if grid.is_water(cell) => (AnsiColor::Blue.on_default(), "≈"),
            Some(Fixed::ONE) => (Style::new().dimmed(), "·"),
            Some(_) => (AnsiColor::Cyan.on_default(), "~"),
        };
        let mut marks = Vec::from_iter(self.cells().map(ground));
        let path =
            every_cell(&Path { states: cells.into(), actions: moves.into(), cost: Cost::ZERO });
        let arrow = |&way: &Direction| (ACCENT, arrow(way));
        let end = (!problem.is_goal(cells.last()?)).then_some((END, "*"));
        let walked =
            [(END, "S")].into_iter().chain(path.actions.iter().skip(1).map(arrow)).chain(end);
        for (cell, mark) in path.states.iter().zip(walked) {
            marks[usize::from(cell.y) * grid.width() + usize::from(cell.x)] = mark;
        }
        let marks = Vec::from_iter(marks.iter().map(|&(style, mark)| terminal.paint(style, mark)));
        Some(Vec::from_iter(marks.chunks(grid.width()).map(|row| row.join(" "))).join("\n"))
    }
}
