//! A grid with its closed cells, its frontier and its path.

use std::collections::HashMap;

use svg::Node;
use svg::node::element::{Circle, Definitions, Group, Path, Pattern};

use super::tiling::Tiling;
use super::{Mark, marks, plans};
use crate::draw::canvas::*;
use crate::draw::report::{Label, Record};
use crate::draw::text::Number;
use crate::draw::view::{Grid, Ground};

/// The smallest cells that are ruled, and that hold a number.
const RULED: f64 = 10.0;
const NUMBERED: f64 = 32.0;
/// The least distance between arrows.
const ARROW_PITCH: f64 = 14.0;
/// The room for the coordinates, left of the grid and above or below it.
const AXES: [f64; 2] = [34.0, 24.0];

pub fn draw(grid: &Grid, record: &Record, path_name: &str) -> Canvas {
    let tiling = Tiling::new(grid);
    let (side, size) = (tiling.side, tiling.size());
    // From the top left cell of a unit to its centre.
    let to_middle = grid.unit_size.map_or(0.0, |cells| (cells as f64 - 1.0) / 2.0 * side);
    let position = |state: Label| {
        let point = state.point().map(|point| point.map(|it| it * side));
        Some(point.or_else(|| Some(tiling.centre(state.cell()?)))?.map(|it| it + to_middle))
    };
    let end_offset = record.end_offset().unwrap_or_default();
    let middle = |&cell: &[usize; 2]| tiling.centre(cell).map(|it| it + to_middle);
    let end = |cell| [0, 1].map(|axis| middle(cell)[axis] + end_offset[axis] * side);
    let points = marks(record).filter(|(state, _)| state.point().is_some());
    let points = Vec::from_iter(points.filter_map(|(state, mark)| Some((position(state)?, mark))));
    let marks = || {
        let cells = marks(record).filter(|(state, _)| state.point().is_none());
        cells.filter_map(|(state, mark)| Some((state.cell()?, mark)))
    };

    let mut canvas = Canvas::default();
    paint(&mut canvas, tiling, marks());
    rule(&mut canvas, tiling);
    canvas.add(axes(tiling));
    arrows(&mut canvas, tiling);
    if let Some(cells) = grid.unit_size {
        let footprint = |at, side| {
            let tinted = square(at, side).set("fill", SOLUTION).set("fill-opacity", 0.15);
            tinted.set("stroke", SOLUTION).set("stroke-width", 2)
        };
        for at in grid.starts.iter().chain(&grid.goals).map(middle) {
            canvas.add(footprint(at, cells as f64 * side));
        }
        let meaning = format!("unit of {cells}×{cells}, which goes by its top left cell");
        canvas.explain(footprint([0.0; 2], 16.0), meaning);
    }

    let path = Vec::from_iter(record.path.states().filter_map(position));
    if path.len() > 1 {
        canvas.add(stroke(&Vec::from_iter(corners(&path)), SOLUTION, (side / 5.0).clamp(3.0, 7.0)));
        canvas.explain(stroke(&[[-10.0, 0.0], [10.0, 0.0]], SOLUTION, 5.0), path_name);
    }
    plans::draw(&mut canvas, record, position);
    dots(&mut canvas, &points, side);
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
        let [x, y] = tiling.centre(cell);
        // A hexagon has no room in the corner.
        let rise = if grid.is_hexagonal { side / 3.5 } else { side / 2.0 };
        let at = [x - side / 2.0 + font / 4.0, y - rise + font * 0.75];
        canvas.add(text(&order.to_string(), at, font).set("text-anchor", "start"));
    }
    for (cells, letter, meaning) in [(&grid.starts, "S", "start"), (&grid.goals, "G", "goal")] {
        for at in cells.iter().map(end) {
            canvas.add(moved(badge(letter, (side / 4.0).max(10.0).round()), at));
        }
        if !cells.is_empty() {
            canvas.explain(badge(letter, 10.0), meaning);
        }
    }

    let top = if grid.counts_upwards { 0.0 } else { AXES[1] };
    canvas.body = Group::new().add(moved(canvas.body, [AXES[0], top]));
    canvas.size = [size[0] + AXES[0], size[1] + AXES[1]];
    canvas
}

/// Fills each kind of cell with one path, and explains the kinds that occur.
fn paint(canvas: &mut Canvas, tiling: Tiling, marks: impl Iterator<Item = ([usize; 2], Mark)>) {
    let (Tiling { grid, side }, [across, down]) = (tiling, tiling.unit());
    // A byte for each cell, as a map may have many that the search never reached.
    let mut is_open = vec![None; grid.ground.len()];
    for (index, mark) in marks.filter_map(|(cell, mark)| Some((grid.index(cell)?, mark))) {
        is_open[index] = Some(mark == Mark::Open && is_open[index] != Some(false));
    }
    let mut cells = Group::new().set("transform", format!("scale({across} {down})"));
    if grid.is_hexagonal {
        cells.assign("stroke-width", 3);
    }
    let property = if tiling.has_outlines() { "fill" } else { "stroke" };
    let mut patterns = Definitions::new();
    let mut legend = Vec::new();
    let mut layer = |is_in: &dyn Fn(usize) -> bool, paints: [&str; 2], meaning: &str| {
        let data = tiling.runs(is_in);
        if !data.is_empty() {
            cells.append(Path::new().set("d", data).set(property, paints[0]));
            let swatch = square([0.0; 2], 18.0).set("fill", paints[1]).set("stroke", RULE);
            legend.push((swatch, meaning.to_owned()));
        }
    };
    // A pattern is defined twice: in cells for the grid, and in pixels for the legend.
    let mut pattern = |name: &str, angle: f64, tile: Group| {
        [("cells", [1.0 / across, 1.0 / down]), ("legend", [1.0; 2])].map(|(unit, [x, y])| {
            let pattern = Pattern::new()
                .set("id", format!("{name}-{unit}"))
                .set("patternUnits", "userSpaceOnUse")
                .set("patternTransform", format!("scale({x} {y}) rotate({angle})"));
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

/// The lines between the cells, and around them.
fn rule(canvas: &mut Canvas, tiling: Tiling) {
    let (Tiling { grid, side }, size) = (tiling, tiling.size());
    let rules = |data| Path::new().set("d", data).set("stroke", WALL).set("stroke-opacity", 0.22);
    if side >= RULED && grid.is_hexagonal {
        let cells = (0..grid.height()).flat_map(|y| (0..grid.width).map(move |x| [x, y]));
        let outlines = rules(String::from_iter(cells.map(|cell| tiling.outline(cell, 1))));
        let [across, down] = tiling.unit();
        let scaled = outlines.set("transform", format!("scale({across} {down})"));
        return canvas.add(scaled.set("fill", "none").set("stroke-width", 1.0 / down));
    } else if side >= RULED {
        let columns = (1..grid.width).map(|x| format!("M{} 0v{}", x as f64 * side, size[1]));
        let rows = (1..grid.height()).map(|y| format!("M0 {}h{}", y as f64 * side, size[0]));
        canvas.add(rules(String::from_iter(columns.chain(rows))));
    }
    canvas.add(rectangle([0.0; 2], size).set("fill", "none").set("stroke", WALL));
}

/// The grid's arrows, or where cells are small, those of some rows and columns.
fn arrows(canvas: &mut Canvas, tiling: Tiling) {
    let (Tiling { grid, side }, mut data) = (tiling, String::new());
    let every = (ARROW_PITCH / side).ceil() as usize;
    let length = 0.55 * side * every as f64;
    let arrow = |centre, angle: f64, length: f64| {
        let tip = towards(centre, angle, length / 2.0);
        let [tail, left, right] = [(0.0, 1.0), (-0.5, 0.4), (0.5, 0.4)]
            .map(|(turn, share)| towards(tip, angle + turn, -share * length));
        let [tip, tail, left, right] =
            [tip, tail, left, right].map(|[x, y]| format!("{} {}", round(x), round(y)));
        format!("M{tail} {tip}M{left} {tip} {right}")
    };
    let drawn = |data, width: f64| {
        let lines = Path::new().set("d", data).set("fill", "none").set("stroke", SOLUTION);
        lines.set("stroke-width", round(width)).set("stroke-linecap", "round")
    };
    for y in (0..grid.height()).step_by(every) {
        for x in (0..grid.width).step_by(every) {
            let Some((dx, dy)) = grid.arrow(y * grid.width + x).map(|way| way.offset()) else {
                continue;
            };
            let steepness = if grid.is_hexagonal { 3_f64.sqrt() } else { 1.0 };
            let angle = (f64::from(dy) * steepness).atan2(dx.into());
            data += &arrow(tiling.centre([x, y]), angle, length);
        }
    }
    if !data.is_empty() {
        canvas.add(drawn(data, (length / 14.0).max(1.2)));
        canvas.explain(drawn(arrow([0.0; 2], 0.0, 18.0), 2.0), "first move");
        canvas.notes.extend((every > 1).then(|| format!("One arrow for {every}×{every} cells.")));
    }
}

/// The states that are points, each a disc that holds its number where there is room.
fn dots(canvas: &mut Canvas, points: &[(Point, Mark)], side: f64) {
    let is_numbered = side >= NUMBERED;
    let radius = if is_numbered { (side / 6.0).max(9.0) } else { (side / 3.0).clamp(2.5, 6.0) };
    let closed = if is_numbered { "closed, numbered in the order taken" } else { "closed" };
    for (is_open, fill, edge, meaning) in
        [(false, CLOSED, MUTED, closed), (true, OPEN, OPEN_EDGE, "frontier")]
    {
        let dot = |radius: f64| {
            let disc = Circle::new().set("r", round(radius)).set("fill", fill).set("stroke", edge);
            if is_open { disc.set("stroke-dasharray", "3 2") } else { disc }
        };
        let mut alike = points.iter().filter(|it| (it.1 == Mark::Open) == is_open).peekable();
        if alike.peek().is_some() {
            canvas.explain(dot(8.0), meaning);
        }
        for &(at, mark) in alike {
            canvas.add(dot(radius).set("cx", round(at[0])).set("cy", round(at[1])));
            if let Some(order) = mark.order().filter(|_| is_numbered) {
                canvas.add(text(&order.to_string(), at, radius.round()));
            }
        }
    }
}

/// The ends of a path, and the points at which it turns.
fn corners(path: &[Point]) -> impl Iterator<Item = Point> {
    let turns = path.windows(3).filter(|at| distance(between(at[0], at[2], 0.5), at[1]) > 1e-6);
    path.first().into_iter().chain(turns.map(|at| &at[1])).chain(path.last()).copied()
}

/// The user's coordinates, along the two sides that they count from.
fn axes(tiling: Tiling) -> Group {
    let Tiling { grid, side } = tiling;
    let intervals = (0..6).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    let room = if grid.width > 100 { 60.0 } else { 22.0 };
    let interval = intervals.into_iter().find(|&cells| cells as f64 * side >= room).unwrap_or(1);
    let level = if grid.counts_upwards { tiling.size()[1] + 14.0 } else { -12.0 };
    let mut axes = Group::new().set("fill", MUTED);
    for (axis, cells) in [grid.width, grid.height()].into_iter().enumerate() {
        for index in 0..cells {
            let cell = if axis == 0 { [index, 0] } else { [0, index] };
            let (value, along) = (grid.coordinates(cell)[axis], tiling.centre(cell)[axis]);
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
