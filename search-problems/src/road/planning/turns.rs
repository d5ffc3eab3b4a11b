//! A graph whose paths are the drives that obey every turn restriction.
//!
//! Each restriction forbids some sequences of steps, and an Aho-Corasick automaton recognises them.
//! A node is a junction with a state of the automaton. A car that has begun no forbidden sequence
//! is at the junction's own node, so only the junctions that a restriction needs are split.

use rustc_hash::{FxHashMap, FxHashSet};

use super::options::{Roads, Step};
use super::{Junction, Restriction};
use crate::graph::{Adjacency, ArcId, Builder, Graph, Node};

#[derive(Clone, Debug)]
pub(super) struct Turns {
    pub graph: Graph<u32>,
    /// What each arc drives along.
    steps: Vec<Step>,
    /// The junction of each node past the junctions' own, in ascending order.
    splits: Vec<Junction>,
    /// Where a drive that begins with a step gets to, unless that is a junction's own node.
    openings: FxHashMap<Step, Node>,
}

impl Turns {
    pub fn new(roads: Roads<'_>) -> Self {
        let junctions = roads.network.junctions.len();
        let steps: Vec<_> = roads.open_segments().flat_map(Step::both).collect();
        let arms = Adjacency::group(junctions, steps.iter().map(|&step| (roads.tail(step), step)));
        let automaton = Automaton::new(roads, &arms);

        let mut split: Vec<_> = (1..automaton.states.len())
            .filter(|&state| !automaton.states[state].is_forbidden)
            .map(|state| (roads.head(automaton.states[state].last), state))
            .collect();
        split.sort_unstable();
        let mut nodes = vec![0; automaton.states.len()];
        split.iter().zip(junctions as Node..).for_each(|(&(_, state), node)| nodes[state] = node);

        let mut builder = Builder::numbered((junctions + split.len()) as Node);
        let (mut steps, mut openings) = (Vec::new(), FxHashMap::default());
        let own = (0..junctions as Junction).map(|junction| (junction, ROOT));
        for ((junction, state), tail) in own.chain(split.iter().copied()).zip(0..) {
            for (_, step) in arms.of(junction).filter(|&(_, step)| roads.is_open(step)) {
                let head = match automaton.after(state, step) {
                    ROOT => roads.head(step),
                    next if automaton.states[next].is_forbidden => continue,
                    next => nodes[next],
                };
                if state == ROOT && head as usize >= junctions {
                    openings.insert(step, head);
                }
                builder.arc(tail, head, roads.cost(step, 1.0)).expect("both nodes exist");
                steps.push(step);
            }
        }
        let splits = split.into_iter().map(|(junction, _)| junction).collect();
        Self { graph: builder.build(), steps, splits, openings }
    }

    pub fn step(&self, arc: ArcId) -> Step {
        self.steps[arc.index()]
    }

    fn first_split(&self) -> Node {
        (self.graph.node_count() - self.splits.len()) as Node
    }

    pub fn junction(&self, node: Node) -> Junction {
        node.checked_sub(self.first_split()).map_or(node, |split| self.splits[split as usize])
    }

    pub fn nodes_at(&self, junction: Junction) -> impl Iterator<Item = Node> {
        let first = self.splits.partition_point(|&other| other < junction);
        let splits = self.splits[first..].iter().take_while(move |&&other| other == junction);
        let nodes = splits.zip(self.first_split() + first as Node..).map(|(_, node)| node);
        [junction].into_iter().chain(nodes)
    }

    /// Where a drive that begins on `step` is at its end.
    pub fn node_after(&self, roads: Roads<'_>, step: Step) -> Node {
        self.openings.get(&step).copied().unwrap_or_else(|| roads.head(step))
    }

    /// The nodes from which a car may turn into `step`.
    pub fn nodes_before(&self, roads: Roads<'_>, step: Step) -> impl Iterator<Item = Node> {
        self.nodes_at(roads.tail(step)).filter(move |&node| {
            self.graph.successors(node).any(|(arc, ..)| self.step(arc) == step)
        })
    }
}

/// The state of a car that has begun no forbidden sequence.
const ROOT: usize = 0;

/// The beginning of a forbidden sequence, or all of one.
struct State {
    parent: usize,
    last: Step,
    length: usize,
    /// The state of its longest proper suffix that has one.
    fallback: usize,
    is_forbidden: bool,
}

struct Automaton {
    states: Vec<State>,
    children: FxHashMap<(usize, Step), usize>,
}

impl Automaton {
    /// `arms` has the steps that leave each junction on a segment that is open either way.
    fn new(roads: Roads<'_>, arms: &Adjacency<Step>) -> Self {
        let root =
            State { parent: ROOT, last: Step(0), length: 0, fallback: ROOT, is_forbidden: false };
        let mut automaton = Self { states: vec![root], children: FxHashMap::default() };
        let mut followed = FxHashSet::default();
        for Restriction { steps, is_only } in &roads.network.restrictions {
            let steps: Vec<_> = steps.iter().map(|&(at, against)| Step::new(at, against)).collect();
            let mut state = ROOT;
            for (position, pair) in steps.windows(2).enumerate() {
                let (last, next) = (pair[0], pair[1]);
                if !roads.is_open(last) {
                    break;
                }
                state = automaton.child(state, last);
                for (_, exit) in arms.of(roads.head(last)) {
                    let is_forbidden = if exit == next {
                        !is_only && position + 2 == steps.len()
                    } else {
                        // Turning round midway would make the automaton forget how the car came.
                        *is_only || position > 0 && exit == last.reversed()
                    };
                    if is_forbidden {
                        automaton.forbid(state, exit);
                    }
                    automaton.forbid_turning_round(roads, arms, exit, &mut followed);
                }
            }
        }
        automaton.link();
        automaton
    }

    /// Keeps a car that leaves by `step` from turning round before a side road or a dead end.
    ///
    /// Only a restriction makes turning round worth while, so no other road needs this.
    fn forbid_turning_round(
        &mut self,
        roads: Roads<'_>,
        arms: &Adjacency<Step>,
        mut step: Step,
        followed: &mut FxHashSet<Step>,
    ) {
        while roads.is_open(step)
            && let [one, other] = arms.items[arms.positions(roads.head(step))]
            && followed.insert(step)
        {
            if roads.is_open(step.reversed()) {
                let state = self.child(ROOT, step);
                self.forbid(state, step.reversed());
            }
            step = if one == step.reversed() { other } else { one };
        }
    }

    fn child(&mut self, parent: usize, last: Step) -> usize {
        *self.children.entry((parent, last)).or_insert_with(|| {
            let length = self.states[parent].length + 1;
            self.states.push(State { parent, last, length, fallback: ROOT, is_forbidden: false });
            self.states.len() - 1
        })
    }

    fn forbid(&mut self, state: usize, step: Step) {
        let child = self.child(state, step);
        self.states[child].is_forbidden = true;
    }

    /// Finds the fallbacks, and forbids whatever contains a forbidden sequence.
    fn link(&mut self) {
        let mut order: Vec<_> = (0..self.states.len()).collect();
        order.retain(|&state| self.states[state].length > 1);
        order.sort_by_key(|&state| self.states[state].length);
        for state in order {
            let State { parent, last, .. } = self.states[state];
            let fallback = self.after(self.states[parent].fallback, last);
            let inherits = self.states[parent].is_forbidden || self.states[fallback].is_forbidden;
            self.states[state].fallback = fallback;
            self.states[state].is_forbidden |= inherits;
        }
    }

    fn after(&self, mut state: usize, step: Step) -> usize {
        loop {
            match self.children.get(&(state, step)) {
                Some(&child) => return child,
                None if state == ROOT => return ROOT,
                None => state = self.states[state].fallback,
            }
        }
    }
}
