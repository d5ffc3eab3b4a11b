//! A recording in the script's terms, cut to what a page can hold.

use search_core::observe::{Capacity, Change, RecordedNode};
use search_core::run::End;
use serde::Serialize;

use super::changes::Changes;
use super::packed::{Dictionary, finite, index};
use crate::draw::report::{Label, MOST_VALUES, Record};
use crate::draw::text::Number;
use crate::draw::view::{Figure, World};

/// The most nodes in a page. Each costs more bytes than any other change does.
const MOST_NODES: usize = 300_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Run {
    states: Vec<String>,
    spots: Vec<isize>,
    points: Vec<[f64; 2]>,
    end_offset: Option<[f64; 2]>,
    figures: Vec<Vec<usize>>,
    actions: Vec<String>,
    nodes: Nodes,
    changes: Changes,
    taken: Vec<usize>,
    ends: Vec<usize>,
    frontiers: Vec<Vec<(usize, Number)>>,
    start: Option<usize>,
    path: Vec<usize>,
    path_actions: Vec<usize>,
    path_length: usize,
    is_solved: bool,
    is_cut: bool,
}

#[derive(Default, Serialize)]
struct Nodes {
    state: Vec<usize>,
    parent: Vec<isize>,
    action: Vec<isize>,
    g: Vec<Number>,
    h: Vec<Number>,
    f: Vec<Number>,
    end: Vec<u8>,
    iteration: Vec<usize>,
}

impl Run {
    /// The run, and one figure with the pieces that its states share.
    pub fn new(record: &Record, world: Option<&World>, is_solved: bool) -> (Self, Figure) {
        let Record { log, path, start, end, .. } = record;
        let most = MOST_NODES.min(log.nodes.len());
        let (nodes, all) = (&log.nodes[..most], &log.changes);
        let fitting = all.iter().take_while(|change| change.node() < Some(most)).count();
        let steps = log.steps.partition_point(|step| step.changes.end <= fitting);
        let steps = &log.steps[..steps];

        let is_taking = |change: &_| matches!(change, Change::Taken(_) | Change::Goal(_));
        let opening = all[..fitting].iter().position(is_taking).unwrap_or(fitting);
        let mut ends = vec![opening];
        ends.extend(steps.iter().map(|step| step.changes.end));
        // A cut may fall within a step, of which nothing is then shown.
        let is_cut = log.is_cut || fitting < all.len();
        let changes = &all[..if is_cut { ends[steps.len()] } else { all.len() }];
        ends.push(changes.len());

        // The page has room for the first boards of a long solution only.
        let shown = path.states.len().min(MOST_VALUES / record.state_size());
        // States are numbered as they are first reached, so the first nodes have the first states.
        let reached = nodes.iter().map(|node| node.state + 1).max().unwrap_or(0);
        let positions = (0..reached).chain(*start).chain(path.states.clone().take(shown));
        let labels = Vec::from_iter(positions.map(|position| record.state(position)));
        let (figures, all_pieces) = figures(if world.is_none() { &labels } else { &[] });
        let name = |(at, state): (usize, &Label)| match figures.get(at) {
            Some(pieces) if pieces.is_empty() => state.block(),
            _ => state.to_string(),
        };
        let mut numbers = Vec::from_iter(labels.len() - shown..labels.len());
        // The script finds the node at which the path ends by the number of its state.
        if let Some(last) = numbers.last_mut().filter(|_| shown == path.states.len()) {
            *last = end.filter(|&end| end < reached).unwrap_or(*last);
        }

        let mut actions = Dictionary::new();
        let path_actions = (path.actions.clone().zip(path.states.clone().take(shown).skip(1)))
            .map(|(action, state)| actions.position(record.edge(action, state)))
            .collect();
        let mut edge = |action: Option<usize>, node: usize| {
            index(action.map(|action| actions.position(record.edge(action, nodes[node].state))))
        };
        let mut columns = Nodes::default();
        for (position, node) in nodes.iter().enumerate() {
            columns.push(node, edge(node.action, position));
        }
        // A trace of the same run makes the log list more frontiers than a page should hold.
        let mut room = Capacity::default().listed_nodes;
        let frontiers = steps.iter().map_while(|step| {
            let open = step.frontier.as_ref()?;
            room = room.checked_sub(1 + open.len())?;
            Some(open)
        });
        let end_offset = record.end_offset();
        let (spots, points) = if end_offset.is_some() {
            points(&labels)
        } else {
            (spots(&labels, world), Vec::new())
        };
        let run = Self {
            states: labels.iter().enumerate().map(name).collect(),
            spots,
            points,
            end_offset,
            figures,
            nodes: columns,
            changes: Changes::new(changes, nodes.iter().map(|node| node.g).collect(), &mut edge),
            actions: actions.into_values(),
            taken: steps.iter().map(|step| step.node).collect(),
            ends,
            frontiers: frontiers
                .map(|open| open.iter().map(|&(node, f)| (node, finite(f))).collect())
                .collect(),
            start: start.as_ref().map(|_| reached),
            path: numbers,
            path_actions,
            path_length: path.states.len(),
            is_solved,
            is_cut,
        };
        (run, all_pieces)
    }
}

/// The position of each state among the places of a network, or the cells of a grid.
fn spots(states: &[Label], world: Option<&World>) -> Vec<isize> {
    let places =
        if let Some(World::Network(it)) = world { it.indices() } else { Default::default() };
    let spot = |state: &Label| match world? {
        World::Network(_) => places.get(&state.to_string()).copied(),
        World::Grid(grid) => grid.index(state.cell()?),
    };
    states.iter().map(spot).map(index).collect()
}

/// The position of each state among the distinct points, and those points.
fn points(states: &[Label]) -> (Vec<isize>, Vec<[f64; 2]>) {
    let mut points = Dictionary::new();
    let spot = |state: &Label| Some(points.position(state.point()?.map(f64::to_bits)));
    let spots = states.iter().map(spot).map(index).collect();
    (spots, points.into_values().into_iter().map(|bits| bits.map(f64::from_bits)).collect())
}

/// The pieces of each state, as positions in a figure that has them all.
fn figures(states: &[Label]) -> (Vec<Vec<usize>>, Figure) {
    let (mut pieces, mut size) = (Dictionary::new(), [0.0_f64; 2]);
    let positions = |state: &Label| {
        let Some(figure) = state.figure() else { return Vec::new() };
        size = [0, 1].map(|axis| size[axis].max(figure.size[axis]));
        figure.pieces.into_iter().map(|piece| pieces.position(piece)).collect()
    };
    (states.iter().map(positions).collect(), Figure { size, pieces: pieces.into_values() })
}

impl Nodes {
    fn push(&mut self, node: &RecordedNode, action: isize) {
        self.state.push(node.state);
        self.parent.push(index(node.parent));
        self.action.push(action);
        self.g.push(finite(node.g));
        self.h.push(finite(node.h));
        self.f.push(finite(node.f));
        self.end.push(u8::from(node.end == End::Backward));
        self.iteration.push(node.iteration);
    }
}
