//! The plans that a traveller gave up, over the picture of its world.

use svg::Node;
use svg::node::element::{Circle, Group};

use crate::draw::canvas::*;
use crate::draw::report::{Label, Record};

/// More plans than this are drawn faintly and without numbers, or they would hide the way.
const MOST_NUMBERED: usize = 40;

/// Draws each as a group of the class `plan`, by which the page picks one out.
pub fn draw(canvas: &mut Canvas, record: &Record, position: impl Fn(Label) -> Option<Point>) {
    let dashed = |points: &[Point]| stroke(points, WARNING, 2.5).set("stroke-dasharray", "6 6");
    let badge = |number: usize| {
        let disc = Circle::new().set("r", 10).set("fill", WARNING).set("stroke", PAPER);
        let number = text(&number.to_string(), [0.0; 2], 12.0).set("font-weight", 700);
        Group::new().add(disc).add(number.set("fill", PAPER))
    };
    let is_numbered = record.given_up.len() <= MOST_NUMBERED;
    for (number, plan) in (1..).zip(&record.given_up) {
        let points = plan.states.clone().map_while(|state| position(record.state(state)));
        let (line, place) = (dashed(&Vec::from_iter(points)), record.path.state(plan.step));
        let mut group = Group::new().set("class", "plan");
        if is_numbered {
            group.append(line);
            position(place).into_iter().for_each(|at| group.append(moved(badge(number), at)));
        } else {
            group.append(line.set("stroke-width", 0.7).set("stroke-opacity", 0.3));
        }
        canvas.add(group);
    }
    if !record.given_up.is_empty() {
        canvas.explain(dashed(&[[-10.0, 0.0], [10.0, 0.0]]), "plan given up");
        if is_numbered {
            canvas.explain(badge(1), "where the plan changed");
        }
    }
    if record.given_up.iter().any(|plan| plan.states.is_empty()) {
        canvas.notes.push("Cut after a million states of plans given up.".into());
    }
}
