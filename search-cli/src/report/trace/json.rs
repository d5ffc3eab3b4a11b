//! A trace as a list of objects, one for each node taken.

use search_core::{Bound, Note};
use serde::{Serialize, Serializer};

use super::{Node, Remark, Row, Trace, end_name};
use crate::report::{Label, Number};

#[derive(Serialize)]
struct Entry<'t> {
    state: &'t Label<'t>,
    g: Number,
    h: Number,
    f: Number,
    frontier: Vec<&'t Label<'t>>,
    #[serde(flatten)]
    setting: Option<Detail<'t>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    events: Vec<Detail<'t>>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Detail<'t> {
    DepthLimit(usize),
    Bound(Number),
    Width(usize),
    Weight(Number),
    Limit(Number),
    End(&'static str),
    Improved { state: &'t Label<'t>, g: Number },
    Pruned(Valued<'t>),
    BackedUp(Valued<'t>),
    Forgotten(Valued<'t>),
    Met { state: &'t Label<'t>, cost: Number },
}

#[derive(Serialize)]
struct Valued<'t> {
    state: &'t Label<'t>,
    f: Number,
}

impl<'t> From<&'t Remark<'t>> for Detail<'t> {
    fn from(note: &'t Remark<'t>) -> Self {
        let valued = |node: &'t Node| Valued { state: &node.state, f: Number(node.f) };
        match note {
            Note::Iteration(Bound::Depth(depth)) => Self::DepthLimit(*depth),
            Note::Iteration(Bound::Cost(f)) => Self::Bound(Number(*f)),
            Note::Iteration(Bound::Width(width)) => Self::Width(*width),
            Note::Iteration(Bound::Weight(weight)) => Self::Weight(Number(*weight)),
            Note::Limit(limit) => Self::Limit(Number(*limit)),
            Note::Turned(end) => Self::End(end_name(*end)),
            Note::Improved { node, .. } => Self::Improved { state: &node.state, g: Number(node.g) },
            Note::Pruned(node) => Self::Pruned(valued(node)),
            Note::BackedUp(node) => Self::BackedUp(valued(node)),
            Note::Forgotten(node) => Self::Forgotten(valued(node)),
            Note::Met(state, cost) => Self::Met { state, cost: Number(*cost) },
        }
    }
}

impl Serialize for Trace<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.rows().into_iter().filter_map(
            |Row { step, setting, remarks, .. }| {
                let Node { state, g, h, f } = &step?.node;
                let [g, h, f] = [*g, *h, *f].map(Number);
                let frontier = step?.frontier.iter().map(|open| &open.state).collect();
                let events = remarks.into_iter().map(Detail::from).collect();
                Some(Entry { state, g, h, f, frontier, setting: setting.map(Detail::from), events })
            },
        ))
    }
}
