//! The arguments of `search grid`, and the map and the ends that they describe.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use search_problems::grid::{Cell, CellChange, Ends, Legend, Map, Moves};
use search_problems::input::{self, InputError};

use crate::output::message;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A Moving AI .map, a matrix of numbers, or a drawing: # wall, . free, S start, G goal
    /// [default: the lecture grid]
    pub map: Option<PathBuf>,
    /// The start, as column and row from 0 at the top left, or its symbol; repeat it for several
    #[arg(long, value_name = "X,Y|SYMBOL", allow_hyphen_values = true)]
    pub from: Vec<String>,
    /// The goal; repeat it for several
    #[arg(long, value_name = "X,Y|SYMBOL", allow_hyphen_values = true)]
    pub to: Vec<String>,
    /// The moves from a cell [default: 8 on a Moving AI map, otherwise 4]
    #[arg(long, value_name = "COUNT")]
    pub moves: Option<MoveCount>,
    /// Where a path at any angle starts and ends in its cells [default: centres]
    #[arg(long, value_name = "PLACE")]
    pub ends: Option<EndPlace>,
    /// The unit covers N×N cells, and its position is the top left one
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub size: Option<u16>,
    /// The cost of each change of direction
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    pub turn_cost: Option<f64>,
    /// Of the cheapest paths, find one with the fewest turns
    #[arg(long)]
    pub fewest_turns: bool,
    /// Give every cell's cost to the nearest goal, and its first move
    #[arg(long)]
    pub flow: bool,
    /// Move an end to the nearest cell where the unit can stand
    #[arg(long)]
    pub snap: bool,
    /// Allow a diagonal if one of the two cells beside it is free
    #[arg(long)]
    pub cut_corners: bool,
    /// The symbols of walls, or in a matrix their numbers; all others are then free
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    walls: Option<String>,
    /// The cost of entering the cells drawn as CHAR; repeat it for several. With `digits`, each
    /// digit is its own cost
    #[arg(long, value_name = "CHAR=COST", value_parser = terrain, allow_hyphen_values = true)]
    terrain: Vec<Terrain>,
    /// List only the ends of a path and the cells where it turns
    #[arg(long)]
    pub turning_points: bool,
    /// Travel, and plan again as cells change: a table step,x,y,symbol
    #[arg(long, value_name = "FILE")]
    pub changes: Option<PathBuf>,
    /// Travel in an unknown map, seeing R cells along each axis
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    pub sense: Option<u16>,
    /// Keep clear of moving obstacles: a line X,Y X,Y … for each, from tick 0
    #[arg(long, value_name = "FILE")]
    pub obstacles: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum MoveCount {
    /// Left, down, right and up
    #[value(name = "4")]
    Four,
    /// Hexagons, whose odd rows lie half a cell to the right
    #[value(name = "6")]
    Six,
    /// Diagonals too
    #[value(name = "8")]
    Eight,
    /// Straight lines at any angle. Over terrain, a path of 8 moves is smoothed
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum EndPlace {
    #[value(alias = "centers")]
    Centres,
    Corners,
}

impl Arguments {
    /// Where the ends lie, if the path may take any angle.
    pub fn any_angle(&self) -> Option<Ends> {
        let ends = if self.ends == Some(EndPlace::Corners) { Ends::Corners } else { Ends::Centres };
        (self.moves == Some(MoveCount::Any)).then_some(ends)
    }
}

#[derive(Clone, Copy, Debug)]
enum Terrain {
    Priced((char, f64)),
    Digits,
}

fn terrain(text: &str) -> Result<Terrain, &'static str> {
    if text == "digits" {
        return Ok(Terrain::Digits);
    }
    let parse = |(symbol, cost): (&str, &str)| symbol.parse().ok().zip(cost.trim().parse().ok());
    text.rsplit_once('=')
        .and_then(parse)
        .map(Terrain::Priced)
        .ok_or("expected one character and its cost, such as r=0.5, or `digits`")
}

/// The symbol that names an end, unless it is given as X,Y.
fn symbol(end: &str) -> Option<char> {
    end.parse().ok()
}

fn legend(Arguments { from, to, walls, terrain, .. }: &Arguments) -> Legend {
    let [starts, goals] = [from, to].map(|ends| ends.iter().filter_map(|it| symbol(it)).collect());
    let mut legend = Legend { walls: walls.clone(), starts, goals, ..Legend::default() };
    for &kind in terrain {
        match kind {
            Terrain::Priced(priced) => legend.terrain.push(priced),
            Terrain::Digits => legend.digits_are_prices = true,
        }
    }
    legend
}

pub fn load(arguments: &Arguments) -> Result<(Map, Vec<CellChange>)> {
    let (Arguments { map, terrain, .. }, legend) = (arguments, legend(arguments));
    let parse = |text: &str| Map::parse_with(text, &legend);
    ensure!(
        map.is_some() || terrain.is_empty(),
        "--terrain cannot apply: the lecture grid has no terrain; draw a map of your own"
    );
    ensure!(
        map.is_some() || legend == Legend::default(),
        "--walls and symbols for ends cannot apply: the lecture grid has no symbols; give ends as X,Y"
    );
    let mut map =
        map.as_ref().map_or_else(|| Ok(Map::lecture()), |file| input::load(file, parse))?;
    let load_changes = |file| input::load(file, |text| map.parse_changes(text));
    let changes = arguments.changes.as_ref().map(load_changes).transpose()?.unwrap_or_default();
    if let Some((symbol, file)) = map.unused_terrain.first().zip(arguments.map.as_ref()) {
        let cause = format!("--terrain cannot apply: no cell is {symbol:?}");
        return Err(InputError::new(cause).in_file(file).into());
    }
    Ok((map, changes))
}

/// Gives the map the unit's moves and size.
pub fn set_unit(
    map: &mut Map,
    Arguments { moves, cut_corners, size, snap, .. }: &Arguments,
) -> Result<()> {
    let mut moves = match moves {
        Some(MoveCount::Four) => Moves::Four,
        Some(MoveCount::Six) => Moves::Six,
        Some(MoveCount::Eight | MoveCount::Any) => Moves::Eight,
        None => map.grid.moves(),
    };
    if *cut_corners {
        ensure!(
            moves == Moves::Eight,
            "--cut-corners cannot apply: with 4 or 6 moves there are no diagonals; use --moves 8"
        );
        moves = Moves::EightCuttingCorners;
    }
    if moves != map.grid.moves() {
        map.grid.set_moves(moves);
    }
    (map.size, map.snaps) = (size.unwrap_or(1), *snap);
    map.positions().map(drop).context("--size cannot apply")
}

/// The cells that the user gave, or else those that the map marks. A note tells of each that snaps.
pub fn ends(map: &Map, given: &[String], marked: &[Cell], what: &str) -> Result<Vec<Cell>> {
    if given.is_empty() {
        ensure!(!marked.is_empty(), "the map marks no {what}, so give one as X,Y or by its symbol");
    }
    let (symbols, cells): (Vec<_>, Vec<_>) = given.iter().partition(|end| symbol(end).is_some());
    let marked = if symbols.is_empty() && !cells.is_empty() { &[] } else { marked };
    let cells = cells.into_iter().map(|text| map.parse_any_cell(text));
    let place = |cell: Result<Cell, InputError>| {
        let cell = cell?;
        let place = map.place(cell)?;
        if place != cell {
            let [[x, y], [u, v]] = [cell, place].map(|it| map.coordinates(it));
            message("note", &format!("the {what} has moved from {x},{y} to {u},{v}"));
        }
        Ok(place)
    };
    marked.iter().copied().map(Ok).chain(cells).map(place).collect()
}
