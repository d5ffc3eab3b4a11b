//! Routes over the roads around them.

use serde::Serialize;
use svg::Node;
use svg::node::element::{Circle, Group, Path, SVG};

use super::Routes;
use super::projection::{Outline, Viewport};
use super::words::{CREDIT, LICENCE, Units, summary};
use crate::draw::canvas::{Canvas, INK, PAPER, SOLUTION, moved, rectangle, square, stroke, text};
use crate::draw::report::Report;
use crate::road::{Network, Place, Route};

const LAND: &str = "#f6f5f1";
/// The colour and the width of the roads of each rank.
const RANKS: [(&str, f64); 8] = [
    ("#7d8694", 3.0),
    ("#7d8694", 2.4),
    ("#9098a4", 2.0),
    ("#9ea5b0", 1.6),
    ("#adb3bc", 1.3),
    ("#bcc1c8", 0.9),
    ("#c3c7cd", 0.8),
    ("#d2d5d9", 0.6),
];
const CLOSED: &str = "#d11a1a";
const FERRY: &str = "#7fb0c9";
/// The colour and the dashes of each alternative, in turn.
const ALTERNATIVES: [(&str, &str); 4] =
    [("#c2500a", "18 8"), ("#8a2ba0", "5 6"), ("#0a7a55", "22 6 5 6"), ("#a3123a", "36 8")];
/// The lowest ranks are left out of a picture whose roads would take more bytes than this.
const MOST_BYTES: usize = 600_000;

impl Routes<'_> {
    /// An SVG map of the routes, under the verdict of their `report`.
    ///
    /// Closed stretches are red. Where the roads around the routes would take more than 600 kB, the
    /// lowest classes are left out.
    pub fn picture(&self, report: &Report) -> String {
        let (title, result) = self.caption(report);
        let partial = report.solution().is_none().then(|| report.path_name());
        draw(self, &self.routes, partial).frame(&title, &result)
    }

    /// The map with the ends alone.
    pub fn exercise(&self) -> String {
        draw(self, &[], None).frame_exercise()
    }

    /// A view of `routes` and the ends.
    pub(in crate::draw) fn viewport(&self, routes: &[Route]) -> Viewport {
        let lines = routes.iter().flat_map(|route| &route.line);
        Viewport::around(&Vec::from_iter(self.ends.iter().flatten().chain(lines).copied()))
    }

    /// The title of a map, and the line below it. A driver wants the way before the method.
    pub(in crate::draw) fn caption(&self, report: &Report) -> (String, String) {
        let (method, verdict) = (report.title(), report.headline());
        match verdict.strip_prefix("Solved:") {
            Some(way) => (format!("Route{way}"), format!("{method} · {}", report.effort())),
            None => (method, format!("{verdict} · {}", report.effort())),
        }
    }
}

/// `partial` names a route that does not reach the goal.
fn draw(roads: &Routes, routes: &[Route], partial: Option<&str>) -> Canvas {
    let view = roads.viewport(routes);
    let mut canvas = Canvas::default();
    canvas.size = view.size;

    let mut strokes = background(roads.network, &view, &mut canvas);
    let mut closed = Outline::default();
    roads.closed.iter().for_each(|stretch| closed.add(&view, stretch));
    if !closed.data.is_empty() {
        let line = |data| path(data, CLOSED, 4.0).set("stroke-linecap", "round");
        strokes.append(line(closed.data));
        canvas.explain(scaled_to_pixels(Group::new().add(line("m-12 0h24".into()))), "closed");
    }
    let mut badges = Group::new();
    for (index, route) in routes.iter().enumerate().rev() {
        let mut outline = Outline::default();
        outline.add(&view, &route.line);
        strokes.append(route_line(index, outline.data).set("class", format!("route r{index}")));
        if let Some(at) = badge_position(routes, index, &view) {
            badges.append(moved(badge(index), at).set("class", format!("route r{index}")));
        }
    }
    for (index, route) in routes.iter().enumerate() {
        let prefix = match routes.len() {
            1 => partial.map_or(String::new(), |name| format!("{name}: ")),
            _ => format!("{}. ", index + 1),
        };
        let swatch = scaled_to_pixels(route_line(index, "m-26 0h52".into()));
        canvas.explain(swatch, prefix + &summary(route, roads.units));
    }
    for (places, is_goal, meaning) in
        [(&roads.ends[0], false, "start"), (&roads.ends[1], true, "goal")]
    {
        places.iter().for_each(|&place| badges.append(moved(end(is_goal), view.pixel(place))));
        canvas.explain(end(is_goal), meaning);
    }

    // An inner document clips what it holds.
    let map = SVG::new().set("width", view.size[0]).set("height", view.size[1]);
    let map =
        map.add(rectangle([0.0; 2], view.size).set("fill", LAND)).add(scaled_to_pixels(strokes));
    canvas.add(map.add(badges).add(scale_bar(&view, roads.units)));
    canvas.notes.push(format!("{CREDIT}, {LICENCE}"));
    canvas
}

/// The roads of one rank, or the ferries, as the data of one path.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    outline: String,
    #[serde(skip)]
    colour: &'static str,
    width: f64,
    is_ferry: bool,
}

/// The roads in view, from the bottom layer up, and a note if the lowest ranks did not fit.
pub fn layers(
    network: &Network,
    view: &Viewport,
    most_bytes: usize,
) -> (Vec<Layer>, Option<String>) {
    let (mut ranks, mut ferries) = (RANKS.map(|_| Outline::default()), Outline::default());
    for segment in network.segments() {
        let way = &network.ways()[segment.way as usize];
        let outline = if way.is_ferry { &mut ferries } else { &mut ranks[usize::from(way.rank)] };
        if outline.data.len() <= most_bytes {
            outline.add(view, network.points(segment));
        }
    }
    let mut bytes = 0;
    let fits = |outline: &Outline| {
        bytes += outline.data.len();
        bytes <= most_bytes
    };
    let shown = Vec::from_iter(ranks.into_iter().take_while(fits).zip(RANKS));
    let note = (shown.len() < RANKS.len()).then(|| "Minor roads are left out.".into());
    let ferries = Layer { outline: ferries.data, colour: FERRY, width: 1.2, is_ferry: true };
    let roads = shown.into_iter().rev().map(|(road, (colour, width))| Layer {
        outline: road.data,
        colour,
        width,
        is_ferry: false,
    });
    (std::iter::once(ferries).chain(roads).collect(), note)
}

fn background(network: &Network, view: &Viewport, canvas: &mut Canvas) -> Group {
    let (layers, note) = layers(network, view, MOST_BYTES);
    canvas.notes.extend(note);
    let paths = layers.into_iter().map(|Layer { outline, colour, width, is_ferry }| {
        let path = path(outline, colour, width);
        if is_ferry { path.set("stroke-dasharray", "8 8") } else { path }
    });
    paths.fold(Group::new(), Group::add)
}

/// Scales paths from the half pixels of an [`Outline`] to pixels.
fn scaled_to_pixels(paths: Group) -> Group {
    paths
        .set("transform", format!("scale({})", 1.0 / Outline::STEPS_PER_PIXEL))
        .set("fill", "none")
        .set("stroke-linejoin", "round")
}

fn path(data: String, colour: &str, pixels: f64) -> Path {
    let width = pixels * Outline::STEPS_PER_PIXEL;
    Path::new().set("d", data).set("stroke", colour).set("stroke-width", width)
}

/// The colour and the dashes of a route.
fn style(index: usize) -> (&'static str, &'static str) {
    index.checked_sub(1).map_or((SOLUTION, "none"), |at| ALTERNATIVES[at % ALTERNATIVES.len()])
}

fn route_line(index: usize, data: String) -> Group {
    let (colour, dashes) = style(index);
    let width = if index == 0 { 5.0 } else { 4.0 };
    let casing = path(data.clone(), PAPER, width + 3.0);
    Group::new().add(casing).add(path(data, colour, width).set("stroke-dasharray", dashes))
}

/// The pixel of a route that is farthest from the other routes, if there are any.
pub fn badge_position(routes: &[Route], index: usize, view: &Viewport) -> Option<[f64; 2]> {
    let sample = |line: &[Place]| {
        Vec::from_iter(line.iter().step_by(line.len() / 300 + 1).map(|&place| view.pixel(place)))
    };
    let others = routes.iter().enumerate().filter(|&(other, _)| other != index);
    let others = Vec::from_iter(others.flat_map(|(_, route)| sample(&route.line)));
    let clearance =
        |[x, y]: [f64; 2]| others.iter().map(|[u, v]| (x - u).hypot(y - v)).reduce(f64::min);
    let spots = sample(&routes[index].line).into_iter().filter_map(|at| Some((clearance(at)?, at)));
    spots.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, at)| at)
}

fn badge(index: usize) -> Group {
    let disc = Circle::new().set("r", 10).set("fill", PAPER).set("stroke", style(index).0);
    let number = text(&(index + 1).to_string(), [0.0; 2], 13.0).set("font-weight", 700);
    Group::new().add(disc.set("stroke-width", 2.5)).add(number)
}

fn end(is_goal: bool) -> Group {
    let mark = match is_goal {
        true => Group::new().add(square([0.0; 2], 20.0).set("rx", 3)),
        false => Group::new().add(Circle::new().set("r", 11)),
    };
    let letter = text(if is_goal { "G" } else { "S" }, [0.0; 2], 13.0).set("font-weight", 700);
    Group::new()
        .add(mark.set("stroke", PAPER).set("stroke-width", 2))
        .add(letter.set("fill", PAPER))
}

fn scale_bar(view: &Viewport, units: Units) -> Group {
    let (label, meters) = units.round_distance(160.0 * view.meters_per_pixel());
    let pixels = meters / view.meters_per_pixel();
    let bar = Group::new()
        .add(
            rectangle([-8.0, -22.0], [pixels + 16.0, 30.0]).set("fill", PAPER).set("opacity", 0.85),
        )
        .add(stroke(&[[0.0, -6.0], [0.0, 0.0], [pixels, 0.0], [pixels, -6.0]], INK, 1.5))
        .add(text(&label, [pixels / 2.0, -11.0], 13.0));
    moved(bar, [18.0, view.size[1] - 18.0])
}
