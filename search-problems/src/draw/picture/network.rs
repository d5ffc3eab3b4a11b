//! A graph with what was searched and what was found.

use std::collections::BTreeSet;
use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use svg::Node;
use svg::node::element::{Circle, Element, Group, Path, Text, Title};
use unicode_width::UnicodeWidthStr;

use super::{Mark, plans};
use crate::draw::canvas::*;
use crate::draw::report::{Label, Record};
use crate::draw::text::{Number, grouped, printable, shortened};
use crate::draw::view::{Network, Place};

const RADIUS: f64 = 16.0;
const NAME_SIZE: f64 = 15.0;
const ESTIMATE: &str = "#0a6b4b";
const LONGEST_NAME: usize = 28;
/// How far the two arcs between a pair of places bow apart.
const BOW: f64 = 30.0;

pub fn draw(network: &Network, record: &Record, path_name: &str) -> Canvas {
    let places = &network.places;
    let index = network.indices();
    let mut marks = vec![None; places.len()];
    for (state, mark) in super::marks(record) {
        if let Some(&place) = index.get(&state.to_string()) {
            marks[place] = Some(mark);
        }
    }
    let marks = &marks;
    let path =
        Vec::from_iter(record.path.states().map(|state| index.get(&state.to_string()).copied()));
    let steps = BTreeSet::from_iter(path.windows(2).filter_map(|pair| Some([pair[0]?, pair[1]?])));
    let mut picture =
        Picture { network, marks, steps, canvas: Canvas::default(), occupied: Vec::new() };
    picture.occupied.extend(places.iter().map(|place| (place.position, [RADIUS + 4.0; 2])));
    if network.is_detailed() {
        picture.detail();
    } else {
        picture.overview();
    }
    let position = |state: Label| Some(places[*index.get(&state.to_string())?].position);
    plans::draw(&mut picture.canvas, record, position);
    picture.finish(path_name)
}

struct Picture<'p> {
    network: &'p Network,
    marks: &'p [Option<Mark>],
    /// The arcs of the path.
    steps: BTreeSet<[usize; 2]>,
    canvas: Canvas,
    /// The centre and half the size of whatever a name should not cover.
    occupied: Vec<(Point, Point)>,
}

impl Picture<'_> {
    /// Every name, cost and direction.
    fn detail(&mut self) {
        let Network { places, links, .. } = self.network;
        let mut costs = Group::new();
        for link in links {
            let [tail, head] = link.ends;
            let is_reversed = link.is_two_way && self.steps.contains(&[head, tail]);
            let is_taken = is_reversed || self.steps.contains(&link.ends);
            let [a, b] =
                if is_reversed { [head, tail] } else { link.ends }.map(|i| places[i].position);
            let bow = if links.iter().any(|other| other.ends == [head, tail]) { BOW } else { 0.0 };
            let bend = towards(between(a, b, 0.5), angle(a, b) - FRAC_PI_2, bow);
            let (colour, width) = if is_taken { (SOLUTION, 5.0) } else { ("#8d97a5", 1.6) };
            let gap = RADIUS
                + if places[if is_reversed { tail } else { head }].is_goal { 5.0 } else { 1.0 };
            let mut end = b;
            if is_taken || !link.is_two_way {
                let length = 10.0 + width;
                end = towards(b, angle(b, bend), gap + length / 2.0);
                self.canvas.add(arrowhead(bend, towards(b, angle(b, bend), gap), length, colour));
            }
            let [[ax, ay], [x, y], [bx, by]] = [a, bend, end].map(|point| point.map(round));
            let curve = Path::new().set("d", format!("M{ax} {ay}Q{x} {y} {bx} {by}"));
            self.canvas
                .add(curve.set("fill", "none").set("stroke", colour).set("stroke-width", width));

            let along = |share| between(between(a, bend, share), between(bend, b, share), share);
            self.occupied.extend((1..24).map(|part| (along(f64::from(part) / 24.0), [5.0; 2])));
            let cost =
                Vec::from_iter(link.costs.iter().map(|&cost| format!("{:.3}", Number(cost))))
                    .join(", ");
            let half = [text_width(&cost, 13.0) / 2.0 + 2.0, 8.0];
            // Beside the line, on the side to which it bows, and off any other cost.
            let normal = angle(a, b) - FRAC_PI_2;
            let offset =
                half[0] * normal.cos().abs() + half[1] * normal.sin().abs() + width / 2.0 + 1.0;
            let sides = [0.0, if bow == 0.0 { PI } else { 0.0 }];
            let spots = [0.5, 0.38, 0.62]
                .map(|at| sides.map(|by| towards(along(at), normal + by, offset + 4.0)));
            let at = self.claim(spots.into_iter().flatten(), half);
            let cost = haloed(text(&cost, at, 13.0));
            costs.append(match is_taken {
                true => cost.set("fill", SOLUTION).set("font-weight", 700),
                false => cost.set("fill", MUTED),
            });
        }
        self.canvas.add(costs);

        // As in a textbook, letters go inside their nodes.
        let names_fit = places.iter().all(|place| printable(&place.name).width() <= 2);
        for (index, place) in places.iter().enumerate() {
            let name = printable(&place.name);
            let order = self.marks[index].and_then(Mark::order).map(|order| order.to_string());
            let mut group = symbol(self.marks[index], [place.is_start, place.is_goal], RADIUS);
            if names_fit {
                group.append(text(&name, [0.0; 2], 16.0).set("font-weight", 700));
            } else if let Some(order) = &order {
                group.append(text(order, [0.0; 2], if order.len() > 3 { 10.0 } else { 14.0 }));
            }
            self.canvas.add(moved(group.add(Title::new(name)), place.position));
            match order {
                _ if !names_fit => self.name(index, RADIUS),
                Some(order) => {
                    let words = format!("#{order}");
                    let at = self.beside(place, RADIUS, &words);
                    self.canvas.add(haloed(text(&words, at, 13.0)).set("fill", INK));
                }
                None => {}
            }
            if let Some(estimate) = place.estimate.map(Number) {
                let words = format!("h={estimate:.3}");
                let at = self.beside(place, RADIUS, &words);
                self.canvas.add(haloed(estimate_text(&words, at)));
            }
        }
    }

    /// Lines and dots, for a network too large to read.
    fn overview(&mut self) {
        let Network { places, links, .. } = self.network;
        let line = |ends: [usize; 2]| {
            let [[ax, ay], [bx, by]] = ends.map(|end| places[end].position);
            format!("M{ax} {ay}L{bx} {by}")
        };
        let lines = |data: String, colour, width: f64| {
            let path = Path::new().set("d", data).set("fill", "none").set("stroke", colour);
            path.set("stroke-width", width).set("stroke-linecap", "round")
        };
        self.canvas.add(lines(links.iter().map(|link| line(link.ends)).collect(), RULE, 0.8));
        let size = round((200.0 / (places.len() as f64).sqrt()).clamp(2.5, 11.0));
        let dots = |is_wanted: fn(Option<Mark>) -> bool| {
            let wanted = (0..places.len()).filter(|&index| is_wanted(self.marks[index]));
            String::from_iter(
                wanted.map(|index| places[index].position).map(|[x, y]| format!("M{x} {y}h0")),
            )
        };
        let kinds = [
            (dots(|mark| mark.is_none()), RULE, size * 0.6, "round", "not reached"),
            (dots(|mark| mark.and_then(Mark::order).is_some()), MUTED, size, "round", "closed"),
            (dots(|mark| mark == Some(Mark::Open)), OPEN_EDGE, size + 2.0, "square", "frontier"),
        ];
        for (data, colour, size, cap, meaning) in
            kinds.into_iter().filter(|kind| !kind.0.is_empty())
        {
            self.canvas.add(lines(data, colour, size).set("stroke-linecap", cap));
            let swatch = lines("M0 0h0".into(), colour, size.max(6.0)).set("stroke-linecap", cap);
            self.canvas.explain(swatch, meaning);
        }
        self.canvas.add(lines(self.steps.iter().map(|&step| line(step)).collect(), SOLUTION, 3.5));
        let ends =
            (0..places.len()).filter(|&index| places[index].is_start || places[index].is_goal);
        for (count, index) in ends.enumerate() {
            let Place { position, is_start, is_goal, .. } = places[index];
            self.canvas.add(moved(symbol(None, [is_start, is_goal], 7.0), position));
            if count < 20 {
                self.name(index, 7.0);
            }
        }
    }

    fn name(&mut self, index: usize, radius: f64) {
        let place = &self.network.places[index];
        let name = shortened(&place.name, LONGEST_NAME);
        let is_on_path = self.steps.iter().any(|step| step.contains(&index));
        let words = haloed(text(&name, self.beside(place, radius, &name), NAME_SIZE));
        self.canvas.add(words.set("font-weight", if is_on_path { 700 } else { 400 }));
    }

    /// The clearest spot for words next to a place.
    fn beside(&mut self, place: &Place, radius: f64, words: &str) -> Point {
        let half = [text_width(words, NAME_SIZE) / 2.0 + 2.0, 10.0];
        let spots = [6, 2, 0, 4, 7, 5, 1, 3].map(|eighths| {
            let direction = f64::from(eighths) * FRAC_PI_4;
            let gap = if place.is_start || place.is_goal { 9.0 } else { 5.0 };
            let rim = towards(place.position, direction, radius + gap);
            let outwards = [direction.cos().round(), direction.sin().round()];
            [0, 1].map(|axis| rim[axis] + outwards[axis] * half[axis])
        });
        self.claim(spots.into_iter(), half)
    }

    /// Takes the first of `spots` that covers the least.
    fn claim(&mut self, spots: impl Iterator<Item = Point>, half: Point) -> Point {
        let covered = |spot: &Point| {
            let overlaps = self.occupied.iter().map(|(centre, other)| {
                let depth =
                    |axis: usize| half[axis] + other[axis] - (spot[axis] - centre[axis]).abs();
                depth(0).min(depth(1)).max(0.0)
            });
            overlaps.sum::<f64>().round() as u64
        };
        let spot = spots.min_by_key(covered).unwrap_or_default();
        self.occupied.push((spot, half));
        spot
    }

    fn finish(self, path_name: &str) -> Canvas {
        let Self { network, marks, steps, mut canvas, occupied } = self;
        let edge = |axis: usize, sign: f64| {
            occupied
                .iter()
                .map(|(centre, half)| sign * centre[axis] + half[axis])
                .fold(0.0, f64::max)
                .ceil()
        };
        canvas.body = Group::new().add(moved(canvas.body, [edge(0, -1.0), edge(1, -1.0)]));
        canvas.size = [0, 1].map(|axis| edge(axis, -1.0) + edge(axis, 1.0));

        if network.is_detailed() && marks.iter().any(Option::is_some) {
            let kinds = [
                (Some(Mark::Closed(1)), "closed, numbered in the order taken"),
                (Some(Mark::Open), "frontier"),
                (None, "not reached"),
            ];
            let kind = |mark: Option<Mark>| mark.map(|mark| mark == Mark::Open);
            for (mark, meaning) in kinds {
                if marks.iter().any(|&used| kind(used) == kind(mark)) {
                    canvas.explain(symbol(mark, [false; 2], 9.0), meaning);
                }
            }
        }
        canvas.explain(symbol(None, [true, false], 9.0), "start");
        canvas.explain(symbol(None, [false, true], 6.5), "goal");
        if network.is_detailed() && network.places.iter().any(|place| place.estimate.is_some()) {
            canvas.explain(estimate_text("h", [0.0; 2]), "estimated cost to go");
        }
        if !steps.is_empty() {
            canvas.explain(stroke(&[[-10.0, 0.0], [10.0, 0.0]], SOLUTION, 5.0), path_name);
        }
        if network.places.len() < network.node_count {
            let [shown, all] = [network.places.len(), network.node_count].map(grouped);
            canvas
                .notes
                .push(format!("Cut to {shown} of {all} nodes: the path, and those reached first."));
        }
        canvas
    }
}

/// A node about the origin: square if it is a start, and with a second outline if it is a goal.
fn symbol(mark: Option<Mark>, [is_start, is_goal]: [bool; 2], radius: f64) -> Group {
    let outline = |radius: f64, fill: &str| {
        let mut shape: Element = match is_start {
            true => square([0.0; 2], 2.0 * radius).set("rx", 3).into(),
            false => Circle::new().set("r", radius).into(),
        };
        shape.assign("fill", fill);
        shape
    };
    let (fill, colour, width, dashes) = match mark {
        Some(Mark::Closed(_)) => (CLOSED, INK, 2.4, "none"),
        Some(Mark::Open) => (OPEN, OPEN_EDGE, 2.4, "5 3"),
        None => (PAPER, MUTED, 1.4, "none"),
    };
    let mut shapes = Group::new().set("stroke", colour).set("stroke-width", width);
    if is_goal {
        shapes.append(outline(radius + 4.0, PAPER));
    }
    Group::new().add(shapes.set("stroke-dasharray", dashes).add(outline(radius, fill)))
}

fn estimate_text(words: &str, at: Point) -> Text {
    text(words, at, 13.0).set("fill", ESTIMATE).set("font-style", "italic")
}
