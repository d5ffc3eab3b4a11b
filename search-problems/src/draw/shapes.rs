//! How nodes, edges and text look. The tree and its legend share these.

use svg::node::element::{Group, Path, Rectangle, Text};
use unicode_width::UnicodeWidthStr;

use super::{Node, Status};

pub(super) const INK: &str = "#1c2430";
pub(super) const FAINT: &str = "#646e7c";
pub(super) const ACCENT: &str = "#0b5cc4";
pub(super) const WARNING: &str = "#b4430a";
pub(super) const SHADE: &str = "#dde3ea";

pub(super) type Point = (f64, f64);

/// Hundredths of a pixel would only lengthen the file.
pub(super) fn round(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

/// A size and colour of text.
#[derive(Clone, Copy)]
pub(super) struct Font {
    pub size: f64,
    pub colour: &'static str,
    pub is_bold: bool,
}

impl Font {
    pub const fn plain(size: f64, colour: &'static str) -> Self {
        Self { size, colour, is_bold: false }
    }

    pub const fn bold(size: f64, colour: &'static str) -> Self {
        Self { size, colour, is_bold: true }
    }

    /// An estimate, since the viewer picks the typeface.
    pub fn width(self, text: &str) -> f64 {
        let broad = text.chars().filter(|c| c.is_uppercase() || "mw@%&".contains(*c)).count();
        (text.width() as f64 * if self.is_bold { 0.61 } else { 0.54 } + broad as f64 * 0.3)
            * self.size
    }

    /// Text that starts at a point, which is halfway up its letters.
    pub fn write(self, text: &str, (x, y): Point) -> Text {
        let text = Text::new(text).set("x", round(x)).set("y", round(y + 0.35 * self.size));
        let text = text.set("font-size", self.size).set("fill", self.colour);
        if self.is_bold { text.set("font-weight", "bold") } else { text }
    }

    pub fn centre(self, text: &str, at: Point) -> Text {
        self.write(text, at).set("text-anchor", "middle")
    }
}

pub(super) fn rectangle((x, y): Point, (width, height): Point, radius: f64) -> Rectangle {
    let corner = Rectangle::new().set("x", round(x)).set("y", round(y)).set("rx", radius);
    corner.set("width", round(width)).set("height", round(height))
}

/// The box of a node, from its top left corner.
pub(super) fn frame(node: &Node, (x, y): Point, (width, height): Point) -> Group {
    let (fill, stroke, radius) = match node.status {
        Status::Open | Status::Goal | Status::Meeting => ("white", INK, 9.0),
        Status::Closed => (SHADE, INK, 2.0),
        Status::Pruned => ("white", "none", 9.0),
        Status::Forgotten => ("white", FAINT, 9.0),
    };
    let (stroke, weight) = if node.is_on_solution { (ACCENT, 2.6) } else { (stroke, 1.2) };
    let mut outer = rectangle((x, y), (width, height), radius).set("fill", fill);
    if node.status == Status::Forgotten {
        outer = outer
            .set("stroke-dasharray", "0.1 4")
            .set("stroke-width", 1.8)
            .set("stroke-linecap", "round");
    } else if node.is_repeat {
        outer = outer.set("stroke-dasharray", "6 3");
    }
    let group = Group::new().set("stroke", stroke).set("stroke-width", weight).add(outer);
    match node.status {
        Status::Goal | Status::Meeting => {
            let inner = rectangle((x + 4.0, y + 4.0), (width - 8.0, height - 8.0), 5.5);
            group.add(inner.set("fill", "none").set("stroke-width", 1.2))
        }
        _ => group,
    }
}

const BADGE: Font = Font::bold(12.0, "white");

/// The order of expansion, in a pill whose left end is centred on a point.
pub(super) fn badge(order: &str, (x, y): Point) -> Group {
    let width = (BADGE.width(order) + 8.0).max(20.0);
    let pill = rectangle((x - 10.0, y - 10.0), (width, 20.0), 10.0).set("fill", INK);
    Group::new().add(pill).add(BADGE.centre(order, (x - 10.0 + width / 2.0, y)))
}

/// What a line between two nodes stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edge {
    Plain,
    Solution,
    Former,
}

pub(super) fn stroke(points: &[Point], kind: Edge) -> Path {
    let points: Vec<_> =
        points.iter().map(|&(x, y)| format!("{},{}", round(x), round(y))).collect();
    let command = if points.len() == 4 { "C" } else { "L" };
    let data = format!("M{} {command}{}", points[0], points[1..].join(" "));
    let path = Path::new().set("d", data).set("fill", "none");
    match kind {
        Edge::Plain => path.set("stroke", FAINT).set("stroke-width", 1.2),
        Edge::Solution => path.set("stroke", ACCENT).set("stroke-width", 4),
        Edge::Former => {
            path.set("stroke", WARNING).set("stroke-width", 1.8).set("stroke-dasharray", "7 4")
        }
    }
}

/// The mark of a pruned node.
pub(super) fn cross((x, y): Point) -> Path {
    let data = format!("M{},{} l9,9 m0,-9 l-9,9", round(x - 4.5), round(y - 4.5));
    Path::new().set("d", data).set("stroke", WARNING).set("stroke-width", 2)
}

/// The mark of a subtree that is cut off, hanging from a point.
pub(super) fn stump((x, y): Point) -> Path {
    Path::new().set("d", format!("M{},{} l9,13 h-18 z", round(x), round(y))).set("fill", WARNING)
}
