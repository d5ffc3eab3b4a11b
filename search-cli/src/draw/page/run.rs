//! A recording in the script's terms, cut to what a page can hold.

use rustc_hash::FxHashMap;
use search_core::{Change, End, RecordedNode};
use serde::Serialize;

use super::changes::{Changes, node_of};
use super::packed::{finite, index};
use super::trees::{self, Placed};
use crate::draw::{Drawing, scene::Scene};
use crate::report::{Label, MOST_VALUES, Number};

/// The most nodes in a page. Each costs more bytes than any other change does.
const MOST_NODES: usize = 300_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Run {
    states: Vec<String>,
    spots: Vec<isize>,
    nodes: Nodes,
    changes: Changes,
    taken: Vec<usize>,
    ends: Vec<usize>,
    frontiers: Vec<Vec<(usize, Number)>>,
    start: Option<usize>,
    path: Vec<usize>,
    path_length: usize,
    trees: Vec<Vec<Placed>>,
    is_solved: bool,
    is_cut: bool,
}

#[derive(Default, Serialize)]
struct Nodes {
    state: Vec<usize>,
    parent: Vec<isize>,
    g: Vec<Number>,
    h: Vec<Number>,
    f: Vec<Number>,
    end: Vec<u8>,
    iteration: Vec<usize>,
}

impl Run {
    pub fn new(scene: &Scene, Drawing { recording, start, path, is_solved, .. }: &Drawing) -> Self {
        let most = MOST_NODES.min(recording.nodes.len());
        let (nodes, all) = (&recording.nodes[..most], &recording.changes);
        let fitting = all.iter().take_while(|change| node_of(change) < Some(most)).count();
        let steps = recording.steps.partition_point(|step| step.changes.end <= fitting);
        let steps = &recording.steps[..steps];

        let is_taking = |change: &_| matches!(change, Change::Taken(_) | Change::Goal(_));
        let opening = all[..fitting].iter().position(is_taking).unwrap_or(fitting);
        let mut ends = vec![opening];
        ends.extend(steps.iter().map(|step| step.changes.end));
        // A cut may fall within a step, of which nothing is then shown.
        let is_cut = recording.is_cut || fitting < all.len();
        let changes = &all[..if is_cut { ends[steps.len()] } else { all.len() }];
        ends.push(changes.len());

        // The page has room for the first boards of a long solution only.
        let room = MOST_VALUES / start.as_ref().map_or(1, Label::size);
        let (path_length, path) = (path.len(), Vec::from_iter(path.iter().take(room)));
        let mut states = States::default();
        let mut columns = Nodes::default();
        nodes.iter().for_each(|node| columns.push(node, states.number(&node.state)));
        let start = start.as_ref().map(|state| states.number(state));
        let path = path.iter().map(|state| states.number(state)).collect();
        let frontiers = steps.iter().map_while(|step| step.frontier.as_ref());
        let spot = scene.locator();
        Self {
            states: states.list.iter().map(ToString::to_string).collect(),
            spots: states.list.iter().map(|state| index(spot(state))).collect(),
            nodes: columns,
            changes: Changes::new(changes, nodes.iter().map(|node| node.g).collect()),
            taken: steps.iter().map(|step| step.node).collect(),
            ends,
            frontiers: frontiers
                .map(|open| open.iter().map(|&(node, f)| (node, finite(f))).collect())
                .collect(),
            start,
            path,
            path_length,
            trees: trees::arrange(nodes, changes),
            is_solved: *is_solved,
            is_cut,
        }
    }
}

impl Nodes {
    fn push(&mut self, node: &RecordedNode<Label, Label>, state: usize) {
        self.state.push(state);
        self.parent.push(index(node.parent));
        self.g.push(finite(node.g));
        self.h.push(finite(node.h));
        self.f.push(finite(node.f));
        self.end.push(u8::from(node.end == End::Backward));
        self.iteration.push(node.iteration);
    }
}

/// Each state once, however many nodes have it.
#[derive(Default)]
struct States<'d> {
    list: Vec<&'d Label<'d>>,
    numbers: FxHashMap<&'d Label<'d>, usize>,
}

impl<'d> States<'d> {
    fn number(&mut self, state: &'d Label<'d>) -> usize {
        *self.numbers.entry(state).or_insert_with(|| {
            self.list.push(state);
            self.list.len() - 1
        })
    }
}
