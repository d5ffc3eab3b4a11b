//! A grid with its closed cells, its frontier and its path.

use std::collections::HashMap;
use std::fmt::Write;

use svg::Node;
use svg::node::element::{Circle, Definitions, Group, Path, Pattern};

use super::{Mark, marks, plans};
use crate::draw::canvas::*;
use crate::draw::report::Record;
use crate::draw::text::Number;
use crate::draw::view::{Grid, Ground};

/// The longer side in pixels, unless cells would be larger than [`LARGEST_CELL`].
const SIDE: f64 = 1024.0;
const LARGEST_CELL: f64 = 80.0;
/// The smallest cells that are ruled, and that hold a number.
const RULED: f64 = 10.0;
const NUMBERED: f64 = 32.0;
/// The room for the coordinates, left of the grid and above or below it.
const AXES: [f64; 2] = [34.0, 24.0];

pub fn draw(grid: &Grid, record: &Record, path_name: &str) -> Canvas {
    let exact = SIDE / grid.width.max(grid.height()).max(1) as f64;
    let side = if exact < 1.0 { exact } else { exact.floor().min(LARGEST_CELL) };
    let size = [grid.width, grid.height()].map(|cells| (cells as f64 * side).ceil());
    let centre = |cell: [usize; 2]| cell.map(|index| (index as f64 + 0.5) * side);
    let marks = || marks(record).filter_map(|(state, mark)| Some((state.cell()?, mark)));

    let mut canvas = Canvas::default();
    paint(&mut canvas, grid, marks(), side);
    if side >= RULED {
        let columns = (1..grid.width).map(|x| format!("M{} 0v{}", x as f64 * side, size[1]));
        let rows = (1..grid.height()).map(|y| format!("M0 {}h{}", y as f64 * side, size[0]));
        let rules = Path::new().set("d", String::from_iter(columns.chain(rows)));
        canvas.add(rules.set("stroke", WALL).set("stroke-opacity", 0.22));
    }
    canvas.add(rectangle([0.0; 2], size).set("fill", "none").set("stroke", WALL));
    canvas.add(axes(grid, side));

    let path = Vec::from_iter(record.path.states().filter_map(|state| state.cell()));
    if path.len() > 1 {
        let corners = Vec::from_iter(corners(&path).map(centre));
        canvas.add(stroke(&corners, SOLUTION, (side / 5.0).clamp(3.0, 7.0)));
        canvas.explain(stroke(&[[-10.0, 0.0], [10.0, 0.0]], SOLUTION, 5.0), path_name);
    }
    plans::draw(&mut canvas, record, |state| state.cell().map(centre));
    // Several states may share a cell, as at different ticks. It gets the number of the first taken.
    let numbers = || {
        marks()
            .take_while(|_| side >= NUMBERED)
            .filter_map(|(cell, mark)| Some((cell, mark.order()?)))
    };
    let mut firsts = HashMap::new();
    numbers().for_each(|(cell, order)| {
        _ = firsts.entry(cell).and_modify(|it| *it = order.min(*it)).or_insert(order)
    });
    for (cell, order) in numbers().filter(|(cell, order)| firsts[cell] == *order) {
        let font = (side / 5.0).max(9.0).round();
        let [x, y] = cell.map(|index| index as f64 * side);
        let at = [x + font / 4.0, y + font * 0.75];
        canvas.add(text(&order.to_string(), at, font).set("text-anchor", "start"));
    }
    for (cells, letter, meaning) in [(&grid.starts, "S", "start"), (&grid.goals, "G", "goal")] {
        for &cell in cells {
            canvas.add(moved(badge(letter, (side / 4.0).max(10.0).round()), centre(cell)));
        }
        canvas.explain(badge(letter, 10.0), meaning);
    }

    let top = if grid.counts_upwards { 0.0 } else { AXES[1] };
    canvas.body = Group::new().add(moved(canvas.body, [AXES[0], top]));
    canvas.size = [size[0] + AXES[0], size[1] + AXES[1]];
    canvas
}

/// Fills each kind of cell with one path, and explains the kinds that occur.
fn paint(
    canvas: &mut Canvas,
    grid: &Grid,
    marks: impl Iterator<Item = ([usize; 2], Mark)>,
    side: f64,
) {
    // A byte for each cell, as a map may have many that the search never reached.
    let mut is_open = vec![None; grid.ground.len()];
    for (index, mark) in marks.filter_map(|(cell, mark)| Some((grid.index(cell)?, mark))) {
        is_open[index] = Some(mark == Mark::Open && is_open[index] != Some(false));
    }
    let mut cells = Group::new().set("transform", format!("scale({side})"));
    let mut patterns = Definitions::new();
    let mut legend = Vec::new();
    let mut layer = |is_in: &dyn Fn(usize) -> bool, paints: [&str; 2], meaning: &str| {
        let data = runs(grid, is_in);
        if !data.is_empty() {
            cells.append(Path::new().set("d", data).set("stroke", paints[0]));
            let swatch = square([0.0; 2], 18.0).set("fill", paints[1]).set("stroke", RULE);
            legend.push((swatch, meaning.to_owned()));
        }
    };
    // A pattern is defined twice: in cells for the grid, and in pixels for the legend.
    let mut pattern = |name: &str, angle: f64, tile: Group| {
        [("cells", 1.0 / side), ("legend", 1.0)].map(|(unit, scale)| {
            let pattern = Pattern::new()
                .set("id", format!("{name}-{unit}"))
                .set("patternUnits", "userSpaceOnUse")
                .set("patternTransform", format!("scale({scale}) rotate({angle})"));
            patterns.append(pattern.set("width", 8).set("height", 8).add(tile.clone()));
            format!("url(#{name}-{unit})")
        })
    };

    let closed = if side >= NUMBERED { "closed, numbered in the order taken" } else { "closed" };
    layer(&|index| is_open[index] == Some(false), [CLOSED; 2], closed);
    let dot = Circle::new().set("cx", 4).set("cy", 4).set("r", 0.9).set("fill", OPEN_EDGE);
    let dotted = Group::new().add(square([4.0; 2], 10.0).set("fill", OPEN)).add(dot);
    let dotted = pattern("frontier", 45.0, dotted);
    let open = if side >= RULED { [&*dotted[0], &dotted[1]] } else { [OPEN_EDGE; 2] };
    layer(&|index| is_open[index] == Some(true), open, "frontier");
    for (kind, price) in (0..Ground::MOST_PRICES).zip(&grid.prices) {
        // The dearer the terrain, the heavier its hatching.
        let weight = 0.6 + 1.6 * (kind + 1) as f64 / grid.prices.len() as f64;
        let line = rectangle([3.0, 0.0], [weight, 8.0]).set("fill", "#4d7a45").set("opacity", 0.6);
        let angle = [45.0, 135.0, 90.0, 0.0][kind % 4];
        let [cells, swatch] = pattern(&format!("terrain{kind}"), angle, Group::new().add(line));
        layer(
            &|index| grid.ground[index] == Ground::priced(kind),
            [&cells, &swatch],
            &format!("costs {}", Number(*price)),
        );
    }
    // Waves and not a fill, so that the search shows through.
    let wave = Path::new().set("d", "M0 4q2 -3 4 0t4 0").set("fill", "none").set("stroke", WATER);
    let [waves, swatch] = pattern("water", 0.0, Group::new().add(wave));
    layer(&|index| grid.ground[index] == Ground::WATER, [&waves, &swatch], "water");
    layer(&|index| grid.ground[index] == Ground::WALL, [WALL; 2], "wall");

    canvas.add(patterns);
    canvas.add(cells.set("fill", "none"));
    legend.into_iter().for_each(|(swatch, meaning)| canvas.explain(swatch, meaning));
}

/// A path whose stroke covers the wanted cells: a few bytes for each run of them in a row.
fn runs(grid: &Grid, is_in: &dyn Fn(usize) -> bool) -> String {
    let mut data = String::new();
    for y in 0..grid.height() {
        let row = Vec::from_iter((0..grid.width).map(|x| is_in(y * grid.width + x)));
        let (mut x, mut pen) = (0, None);
        for run in row.chunk_by(|a, b| a == b) {
            if run[0] {
                let _ = match pen {
                    None => write!(data, "M{x} {y}.5h{}", run.len()),
                    Some(pen) => write!(data, "m{} 0h{}", x - pen, run.len()),
                };
                pen = Some(x + run.len());
            }
            x += run.len();
        }
    }
    data
}

/// The ends of a path, and the cells at which it turns.
fn corners(path: &[[usize; 2]]) -> impl Iterator<Item = [usize; 2]> {
    let turns = path.windows(3).filter(|at| (0..2).any(|i| at[0][i] + at[2][i] != 2 * at[1][i]));
    path.first().into_iter().chain(turns.map(|at| &at[1])).chain(path.last()).copied()
}

/// The user's coordinates, along the two sides that they count from.
fn axes(grid: &Grid, side: f64) -> Group {
    let intervals = (0..6).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    let room = if grid.width > 100 { 60.0 } else { 22.0 };
    let interval = intervals.into_iter().find(|&cells| cells as f64 * side >= room).unwrap_or(1);
    let level = if grid.counts_upwards { grid.height() as f64 * side + 14.0 } else { -12.0 };
    let mut axes = Group::new().set("fill", MUTED);
    for (axis, cells) in [grid.width, grid.height()].into_iter().enumerate() {
        for index in 0..cells {
            let value = grid.coordinates(if axis == 0 { [index, 0] } else { [0, index] })[axis];
            let along = (index as f64 + 0.5) * side;
            if value.is_multiple_of(interval) {
                let number = |at| text(&value.to_string(), at, 13.0);
                axes.append(match axis {
                    0 => number([along, level]),
                    _ => number([-8.0, along]).set("text-anchor", "end"),
                });
            }
        }
    }
    axes
}

fn badge(letter: &str, radius: f64) -> Group {
    let disc = Circle::new().set("r", radius).set("fill", INK).set("stroke", PAPER);
    let letter = text(letter, [0.0; 2], round(radius * 1.25)).set("fill", PAPER);
    Group::new().add(disc.set("stroke-width", 1.5)).add(letter.set("font-weight", 700))
}
