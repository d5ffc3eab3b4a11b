//! What is kept of a search for its trace, its tree, its picture and its page.

use std::rc::Rc;

use search_core::observe::{Capacity, Log};
use search_core::{Limits, Path, Problem, Recording};

use super::labels::{Label, Steps, Typed};
use super::walk::GivenUp;
use crate::draw::text::printable;
use crate::draw::view::{Figure, Names, View, World};

/// The most states that a trace or a page lists, where a figure counts once for each piece.
pub const MOST_VALUES: usize = 2_000_000;

/// The most memory of a recording that ends with its log, which its counts limit long before.
const MOST_LOG_BYTES: usize = 512 << 20;

/// The views that a recording is to serve.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    /// The most steps of a trace.
    pub traced_steps: usize,
    /// The search tree.
    pub tree: bool,
    /// The page that replays the search.
    pub page: bool,
    /// The picture of the problem's world.
    pub picture: bool,
}

impl Wanted {
    /// Every view.
    pub const ALL: Self = Self { traced_steps: usize::MAX, tree: true, page: true, picture: true };

    /// How many of the states of `problem` a view may list: two million, or fewer of large figures.
    pub fn most_states<P: Problem>(problem: &P, view: &impl View<P::State, P::Action>) -> usize {
        let start = problem.starts().into_iter().next();
        MOST_VALUES / size(start.and_then(|start| view.figure(&start)))
    }

    /// The capacity of a recording, if these views show the search itself. Its memory is taken from
    /// `limits`.
    ///
    /// It gets a third, or half if it keeps every state, which takes less than a search's node. The
    /// views are made once the search has ended, in the rest.
    pub fn capacity<P: Problem>(
        self,
        problem: &P,
        view: &impl View<P::State, P::Action>,
        limits: &mut Limits,
    ) -> Option<Capacity> {
        let shows_steps = self.tree || self.page;
        if self.traced_steps == 0 && !shows_steps && !self.picture {
            return None;
        }
        let start = problem.starts().into_iter().next();
        let figure = start.as_ref().and_then(|start| view.figure(start));
        // Figures show only a solution. A page shows only its log, but chooses the part of a large
        // network by the states reached.
        let is_on_grid = start.is_some_and(|start| view.cell(&start).is_some());
        let all_states = figure.is_none() && (self.picture || self.page && !is_on_grid);
        if self.traced_steps == 0 && !shows_steps && !all_states {
            return None;
        }
        let limit = limits.memory.unwrap_or(usize::MAX);
        let bytes = if all_states { limit / 2 } else { MOST_LOG_BYTES.min(limit / 3) };
        limits.memory = limits.memory.map(|limit| limit - bytes);
        let (Capacity { changes, listed_nodes, .. }, size) = (Capacity::default(), size(figure));
        let traced_nodes = if self.traced_steps > 0 { MOST_VALUES / size } else { 0 };
        Some(Capacity {
            changes: changes.filter(|_| shows_steps).map(|most| most / size),
            listing_steps: if self.page { usize::MAX } else { self.traced_steps },
            listed_nodes: traced_nodes.max(if self.page { listed_nodes } else { 0 }),
            all_states,
            bytes,
            state_heap_bytes: problem.state_heap_bytes(),
        })
    }
}

fn size(figure: Option<Figure>) -> usize {
    figure.map_or(1, |figure| figure.pieces.len().max(1))
}

/// A recording and the path that it led to, free of the problem's types.
pub struct Record<'v> {
    /// In the reader's units of cost.
    pub log: Log,
    /// The solution or the partial path, which may be empty. Its labels begin with the log's states
    /// and actions.
    pub path: Steps<'v>,
    /// The position of the first initial state.
    pub start: Option<usize>,
    /// The position among the log's states of the path's last.
    pub end: Option<usize>,
    /// The plans that a traveller gave up.
    pub given_up: Vec<GivenUp>,
}

impl<'v> Record<'v> {
    pub fn new<S: Clone + Eq + 'v, A: Clone + 'v, C>(
        view: &'v impl View<S, A>,
        start: Option<S>,
        path: Option<&Path<S, A, C>>,
        recording: Recording<S, A>,
    ) -> Self {
        let Recording { mut states, mut actions, mut log, .. } = recording;
        log.convert_costs(|cost| view.cost(cost));
        let (on_path, along) =
            path.map_or((&[][..], &[][..]), |path| (&path.states, &path.actions));
        let end = on_path.last().and_then(|end| states.iter().position(|state| state == end));
        states.reserve_exact(1 + on_path.len());
        let start = start.map(|start| (states.len(), states.push(start)).0);
        let first = (states.len(), actions.len());
        states.extend_from_slice(on_path);
        actions.extend_from_slice(along);
        let ranges = (first.0..states.len(), first.1..actions.len());
        let labels = Rc::new(Typed { view, states, actions });
        Self {
            log,
            path: Steps { labels, states: ranges.0, actions: ranges.1 },
            start,
            end,
            given_up: Vec::new(),
        }
    }

    pub fn state(&self, position: usize) -> Label<'_> {
        Label(&*self.path.labels, position)
    }

    /// The state of a node of the log.
    pub fn node(&self, node: usize) -> Label<'_> {
        self.state(self.log.nodes[node].state)
    }

    /// What to write on an edge that leads to the state at `position`.
    pub fn edge(&self, action: usize, position: usize) -> String {
        let labels = &self.path.labels;
        let action = labels.action(action);
        if action == labels.name(position) { String::new() } else { printable(&action).into() }
    }

    /// How many values each state counts as.
    pub fn state_size(&self) -> usize {
        size(self.start.and_then(|start| self.state(start).figure()))
    }

    /// The world, around the path and the states that are open or were taken.
    pub fn world(&self) -> Option<World> {
        let visits = self.log.visits.iter().enumerate();
        let marked = visits.filter(|(_, visit)| visit.is_open || visit.order.is_some());
        let planned = self.given_up.iter().flat_map(|plan| plan.states.clone());
        let mut searched =
            self.path.states.clone().chain(planned).chain(marked.map(|(state, _)| state));
        let mut world = self.path.labels.world(&mut searched);
        if let Some(World::Network(network)) = &mut world {
            network.complete();
        }
        world
    }

    /// How far the ends lie from the centres of their cells, if states are points.
    pub fn end_offset(&self) -> Option<[f64; 2]> {
        let start =
            self.start.map(|start| self.state(start)).or_else(|| self.path.states().next())?;
        let (point, cell) = (start.point()?, start.cell()?);
        Some([0, 1].map(|axis| point[axis] - cell[axis] as f64 - 0.5))
    }

    /// The problem alone, without the search or its path.
    pub fn unsearched(&self) -> Self {
        let path = Steps { states: 0..0, actions: 0..0, ..self.path.clone() };
        Self { log: Log::default(), path, start: self.start, end: None, given_up: Vec::new() }
    }
}

impl Default for Record<'_> {
    fn default() -> Self {
        const NAMES: Names<fn(&()) -> String> = Names(|()| String::new());
        Self::new::<(), (), ()>(&NAMES, None, None, Recording::default())
    }
}
