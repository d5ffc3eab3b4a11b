//! The key to the marks that a picture uses.

use svg::node::element::Group;

use super::shapes::{self, Edge, FAINT, Font, INK, Point};
use super::{Node, SearchTree, Status};

const FONT: Font = Font::plain(14.0, INK);
const SAMPLE: Point = (34.0, 20.0);

/// Each entry, drawn from its top left corner, with its size.
pub(super) fn entries(tree: &SearchTree) -> Vec<(Group, Point)> {
    let any = |test: &dyn Fn(&Node) -> bool| tree.nodes.iter().any(test);
    let frame = |node| shapes::frame(&node, (0.0, 0.0), SAMPLE);
    let status = |status, meaning| {
        let is_on_solution = any(&|node| node.status == status && node.is_on_solution)
            && matches!(status, Status::Goal | Status::Meeting);
        let sample = frame(Node { status, is_on_solution, ..Node::default() });
        (any(&|node| node.status == status), sample, meaning)
    };
    let line = |kind| Group::new().add(shapes::stroke(&[(0.0, 10.0), (SAMPLE.0, 10.0)], kind));
    let is_repeat =
        any(&|node| node.is_repeat && !matches!(node.status, Status::Pruned | Status::Forgotten));
    let marks = [
        (any(&|node| !node.turns.is_empty()), shapes::badge("1", (24.0, 10.0)), "order taken"),
        status(Status::Closed, "closed"),
        status(Status::Open, "open"),
        status(Status::Goal, "goal"),
        status(Status::Meeting, "the ends meet"),
        status(Status::Forgotten, "forgotten"),
        (is_repeat, frame(Node { is_repeat, ..Node::default() }), "repeated state"),
        (
            any(&|node| node.status == Status::Pruned),
            Group::new().add(shapes::cross((28.0, 10.0))),
            "pruned",
        ),
        (any(&|node| node.is_on_solution), line(Edge::Solution), "solution"),
        (any(&|node| !node.former_parents.is_empty()), line(Edge::Former), "replaced parent"),
        (
            any(&|node| node.goes_on),
            Group::new().add(shapes::stump((24.0, 3.0))),
            "goes on past the cut",
        ),
    ];
    let mut entries = Vec::new();
    for (_, sample, meaning) in marks.into_iter().filter(|(is_used, ..)| *is_used) {
        let entry = Group::new().add(sample).add(FONT.write(meaning, (SAMPLE.0 + 8.0, 10.0)));
        entries.push((entry, (SAMPLE.0 + 8.0 + FONT.width(meaning), SAMPLE.1)));
    }
    if tree.is_informed() && !tree.is_greedy() && any(&Node::is_sum) {
        let (font, key) = (Font::plain(14.0, FAINT), "in each node: g + h = f");
        entries.push((Group::new().add(font.write(key, (0.0, 10.0))), (font.width(key), SAMPLE.1)));
    }
    entries
}
