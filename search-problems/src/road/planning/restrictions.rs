//! A graph whose paths are the drives that obey every turn restriction.
//!
//! Each restriction forbids some sequences of edges, and an Aho-Corasick automaton recognises them
//! (Aho and Corasick, "Efficient string matching", 1975). A node is a junction with a state of the
//! automaton. A car that has begun no forbidden sequence is at the junction's own node, so only the
//! junctions that need it are split.
//!
//! Every state but the root knows the edge that the car came by. So an edge gets a state as well if
//! it ends at a private gate, or where a U-turn could pay.
//!
//! Once roads may change, a U-turn could pay anywhere, and a closure decides anew where it is allowed.
//! So a changeable graph has a state for every two-way edge, and an arc for every U-turn.

use rustc_hash::FxHashMap;

use super::roads::{Roads, Turn};
use super::{Edge, Junction, Restriction, u_turns};
use crate::graph::Node;

/// The tail and head of an arc, and the edge that it drives along.
pub(super) type ListedArc = (Node, Node, Edge);

/// A routing graph under construction, as lists.
pub(super) struct ArcLists {
    /// The junction of each node.
    pub junctions: Vec<Junction>,
    /// The edge that a car at each node came by, where that is known.
    pub came_by: Vec<Option<Edge>>,
    /// If the graph is changeable, the number of nodes that it would otherwise have. They come first.
    pub fixed_count: Option<usize>,
    /// For each junction, the node of a car that starts there.
    pub starts: Vec<Node>,
    pub allowed: Vec<ListedArc>,
    /// The arcs that begin with a [`Turn::LastResort`].
    pub last_resorts: Vec<ListedArc>,
}

/// The first nodes are the junctions' own.
pub(super) fn split_junctions(roads: &Roads<'_>, is_changeable: bool) -> ArcLists {
    let (network, automaton) = (roads.network, Automaton::new(roads, is_changeable));
    let mut junctions: Vec<_> = (0..network.junctions.len() as Junction).collect();
    let (starts, mut states) = (junctions.clone(), vec![ROOT; junctions.len()]);
    let mut nodes = vec![0; automaton.states.len()];
    for (number, state) in automaton.states.iter().enumerate() {
        if let (Some(last), false) = (state.last, state.is_forbidden) {
            nodes[number] = junctions.len() as Node;
            junctions.push(network.head(last));
            states.push(number);
        }
    }
    let came_by = states.iter().map(|&state| automaton.states[state].last).collect();
    let fixed_count =
        is_changeable.then(|| states.partition_point(|&it| it < automaton.fixed_count));
    let (mut allowed, mut last_resorts) = (Vec::new(), Vec::new());
    for ((&junction, state), tail) in junctions.iter().zip(states).zip(0..) {
        for &edge in roads.arms(junction).iter().filter(|&&edge| roads.is_open(edge)) {
            let head = match automaton.after(state, edge) {
                ROOT => network.head(edge),
                next if automaton.states[next].is_forbidden => continue,
                next => nodes[next],
            };
            let last = automaton.states[state].last;
            let turn = last.map_or(Turn::Allowed, |last| roads.turn(last, edge));
            // A closure can make a dead end, but not a junction.
            if turn == Turn::Allowed || is_changeable && last == Some(edge.reversed()) {
                allowed.push((tail, head, edge));
            }
            if turn == Turn::LastResort {
                last_resorts.push((tail, head, edge));
            }
        }
    }
    ArcLists { junctions, came_by, fixed_count, starts, allowed, last_resorts }
}

/// The state of the empty sequence.
const ROOT: usize = 0;

/// A node of the trie of sequences.
#[derive(Default)]
struct State {
    parent: usize,
    last: Option<Edge>,
    length: usize,
    /// The failure link: the state of its longest proper suffix that has one.
    failure: usize,
    is_forbidden: bool,
}

struct Automaton {
    states: Vec<State>,
    children: FxHashMap<(usize, Edge), usize>,
    /// The number of states without those that only a changeable graph needs, which come last.
    fixed_count: usize,
}

impl Automaton {
    fn new(roads: &Roads<'_>, is_changeable: bool) -> Self {
        let network = roads.network;
        let mut automaton =
            Self { states: vec![State::default()], children: FxHashMap::default(), fixed_count: 0 };
        for Restriction { edges, is_only } in &network.restrictions {
            let mut state = ROOT;
            let turns = edges.windows(2).take_while(|pair| roads.is_open(pair[0]));
            for (position, (last, next)) in turns.map(|pair| (pair[0], pair[1])).enumerate() {
                state = automaton.child(state, last);
                for &exit in roads.arms(network.head(last)) {
                    let is_forbidden = if exit == next {
                        !is_only && position + 2 == edges.len()
                    } else {
                        // Turning round midway would make the automaton forget how the car came.
                        *is_only || position > 0 && exit == last.reversed()
                    };
                    if is_forbidden {
                        let child = automaton.child(state, exit);
                        automaton.states[child].is_forbidden = true;
                    }
                }
            }
        }
        let from_gates = network.private_gates.iter().flat_map(|&gate| roads.arms(gate));
        let into_gates = from_gates.map(|edge| edge.reversed()).filter(|&it| roads.is_open(it));
        for edge in into_gates.chain(u_turns::tempting_edges(roads)) {
            automaton.child(ROOT, edge);
        }
        automaton.fixed_count = automaton.states.len();
        if is_changeable {
            let pairs = (0..network.segments.len() as u32).map(Edge::both);
            for edge in pairs.filter(|pair| pair.iter().all(|&it| roads.is_open(it))).flatten() {
                automaton.child(ROOT, edge);
            }
        }
        automaton.add_failure_links();
        automaton
    }

    fn child(&mut self, parent: usize, last: Edge) -> usize {
        *self.children.entry((parent, last)).or_insert_with(|| {
            let length = self.states[parent].length + 1;
            self.states.push(State { parent, last: Some(last), length, ..State::default() });
            self.states.len() - 1
        })
    }

    /// Also forbids whatever contains a forbidden sequence.
    fn add_failure_links(&mut self) {
        let mut order: Vec<_> = (0..self.states.len()).collect();
        order.sort_by_key(|&state| self.states[state].length);
        for state in order {
            let State { parent, last: Some(last), length: 2.., .. } = self.states[state] else {
                continue;
            };
            let failure = self.after(self.states[parent].failure, last);
            let inherits = self.states[parent].is_forbidden || self.states[failure].is_forbidden;
            self.states[state].failure = failure;
            self.states[state].is_forbidden |= inherits;
        }
    }

    fn after(&self, mut state: usize, edge: Edge) -> usize {
        loop {
            match self.children.get(&(state, edge)) {
                Some(&child) => return child,
                None if state == ROOT => return ROOT,
                None => state = self.states[state].failure,
            }
        }
    }
}
