//! Closing roads and changing their speeds, in a planner that stays built and prepared.

use rustc_hash::FxHashMap;

use super::components::Components;
use super::roads::Stretch;
use super::{Edge, Network, Place, Planner};
use crate::input::InputError;
use crate::road::memory::UNLIMITED;
use crate::road::osm::node_ids;
use crate::road::{Closure, Speed};

impl Planner<'_> {
    /// Closes roads. If one of them matches no road, the error names it, and none is closed.
    ///
    /// This and the other changes begin with [`allow_changes`](Self::allow_changes). One that closes or
    /// opens a road takes a pass over the graph, so give many at once.
    pub fn close(&mut self, closures: &[Closure]) -> Result<(), InputError> {
        self.set_closed(closures, true)
    }

    /// Takes back any closure of these roads. They have the traffic that they would have had without it.
    pub fn reopen(&mut self, closures: &[Closure]) -> Result<(), InputError> {
        self.set_closed(closures, false)
    }

    /// Sets the speeds of traffic, and says how many of them are for no stretch that a car may drive in
    /// that direction. Of two for one stretch, the later holds. If it refuses a speed, it changes none.
    pub fn set_speeds(&mut self, speeds: &[Speed]) -> Result<usize, InputError> {
        let mut wanted = FxHashMap::default();
        for speed in speeds {
            wanted.insert([speed.from, speed.to], (speed.checked()?.km_per_hour, false));
        }
        let (network, mut found) = (self.network(), Vec::new());
        network.for_each_stretch(|edge, line, ends| {
            if let Some((speed, is_found)) = wanted.get_mut(&ends)
                && network.speed(edge) > 0.0
            {
                *is_found = true;
                found.push((edge, line, speed.map(|km_per_hour| km_per_hour / 3.6)));
            }
        });
        self.change(found, |stretch, speed| stretch.speed = speed)?;
        Ok(speeds.iter().filter(|speed| !wanted[&[speed.from, speed.to]].1).count())
    }

    /// Takes back every speed of traffic. Closures stay.
    pub fn clear_speeds(&mut self) -> Result<(), InputError> {
        let all = self.roads.changed().map(|(edge, line, _)| (edge, line, None)).collect();
        self.change(all, |stretch, speed| stretch.speed = speed)
    }

    /// The two ends of each stretch that a closure or a speed of 0 has closed, one way or both.
    pub fn closed_stretches(&self) -> Vec<[Place; 2]> {
        let network = self.network();
        let closed = self.roads.changed().filter(|(.., stretch)| stretch.is_blocked());
        let mut stretches = Vec::from_iter(closed.map(|(edge, line, _)| {
            let points = network.points(&network.segments[edge.segment()]);
            [points[line], points[line + 1]]
        }));
        stretches.sort();
        stretches.dedup();
        stretches
    }

    fn set_closed(&mut self, closures: &[Closure], is_closed: bool) -> Result<(), InputError> {
        let mut found = Vec::new();
        for &closure in closures {
            for (segment, line) in self.stretches(closure)? {
                found.extend(Edge::both(segment).map(|edge| (edge, line, is_closed)));
            }
        }
        self.change(found, |stretch, is_closed| stretch.is_closed = is_closed)
    }

    /// What a closure means, as segments and positions in them. That depends on no option or change.
    fn stretches(&self, closure: Closure) -> Result<Vec<(u32, usize)>, InputError> {
        let network = self.network();
        match closure {
            Closure::Near(place) => {
                let snap = self.index.nearest_of_all(network, place);
                let snap = snap
                    .map_err(|error| InputError::new(format!("the closure at {}", error.cause)))?;
                Ok(vec![(snap.segment, snap.point_before)])
            }
            Closure::Way(id) => {
                let unknown = |_| {
                    InputError::new(format!(
                        "the closure {id} is the id of no way for cars on the map"
                    ))
                };
                let way = network.way_ids.binary_search(&id).map_err(unknown)? as u32;
                let first = network.segments.partition_point(|segment| segment.way < way);
                let own =
                    (first..).zip(&network.segments[first..]).take_while(|it| it.1.way == way);
                let lines = own.flat_map(|(at, segment)| {
                    (0..segment.points.len() - 1).map(move |line| (at as u32, line))
                });
                Ok(lines.collect())
            }
        }
    }

    /// Edits some stretches, and brings all that follows from them up to date.
    fn change<T>(
        &mut self,
        mut edits: Vec<(Edge, usize, T)>,
        edit: impl Fn(&mut Stretch, T),
    ) -> Result<(), InputError> {
        if edits.is_empty() {
            return Ok(());
        }
        self.allow_changes(UNLIMITED).map_err(InputError::new)?;
        let (network, roads) = (self.network(), &mut self.roads);
        edits.sort_by_key(|&(edge, ..)| edge);
        let mut edges = Vec::from_iter(edits.iter().map(|&(edge, ..)| edge));
        edges.dedup();
        let were_open = Vec::from_iter(edges.iter().map(|&edge| roads.is_open(edge)));
        edits.into_iter().for_each(|(edge, line, value)| edit(roads.stretch(edge, line), value));
        edges.iter().for_each(|&edge| roads.forget_if_usual(edge));

        // Whether an edge is open decides where a car may turn round at both of its ends.
        let ends = edges.iter().flat_map(|edge| network.segments[edge.segment()].ends);
        let mut junctions = Vec::from_iter(ends);
        junctions.sort_unstable();
        junctions.dedup();
        junctions.into_iter().for_each(|junction| self.routing.update(roads, junction));
        if !edges.iter().map(|&edge| roads.is_open(edge)).eq(were_open) {
            self.components = Components::new(roads, &self.routing);
        }
        let graph = &self.routing.allowed.graph;
        self.line.update(graph);
        if let Some(prepared) = &mut self.customizable {
            prepared.update(graph).map_err(InputError::new)?;
        }
        Ok(())
    }
}

impl Network {
    /// Visits each stretch in each direction, as its edge, its position among the segment's, and the ids
    /// of the nodes that it leads from and to.
    fn for_each_stretch(&self, mut visit: impl FnMut(Edge, usize, [i64; 2])) {
        let mut ids = node_ids::unpack(&self.node_ids);
        let mut next_id = || ids.next().expect("each point has an id");
        for (segment, number) in self.segments.iter().zip(0..) {
            let ([along, against], mut from) = (Edge::both(number), next_id());
            for line in 0..segment.points.len() - 1 {
                let to = next_id();
                visit(along, line, [from, to]);
                visit(against, line, [to, from]);
                from = to;
            }
        }
    }
}
