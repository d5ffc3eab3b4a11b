//! Splitting roads into segments at their junctions.

use super::extract::{Extract, Relation, Road};
use super::history::history_error;
use super::node_ids;
use super::nodes::RoadNodes;
use super::profile::Access;
use super::resources::Resources;
use super::restrictions::Resolver;
use crate::input::InputError;
use crate::road::network::{Junction, Network, Segment};

pub(super) fn into_network(
    extract: Extract,
    nodes: &RoadNodes,
    resources: &Resources,
) -> Result<Network, InputError> {
    let (roads, relations) = distinct_roads(extract)?;
    // A barrier counts as one more visit, which makes it a junction.
    let mut visits: Vec<u8> = nodes.access.iter().map(|&it| (it < Access::Local).into()).collect();
    for &node in roads.iter().flat_map(|road| present_runs(road, nodes)).flatten() {
        visits[node as usize] = visits[node as usize].saturating_add(1);
    }
    let mut network = Network::default();
    let splits: usize = visits.iter().filter(|&&count| count > 1).map(|&n| usize::from(n)).sum();
    network.points.reserve(nodes.of_ref.len() + splits);
    network.segments.reserve(roads.len() + splits);
    network.ways.reserve(roads.len());
    let (junctions, point_nodes) =
        (vec![None; nodes.ids.len()], Vec::with_capacity(network.points.capacity()));
    let mut splitter = Splitter { network, nodes, visits, junctions, point_nodes };
    let (mut ways, mut crossings) = (Vec::new(), Vec::new());
    for road in roads {
        let first = splitter.network.segments.len();
        present_runs(&road, nodes).for_each(|run| splitter.add_segments(run));
        let segments = first..splitter.network.segments.len();
        if !segments.is_empty() {
            // The duration says nothing about the speed of a ferry whose length is unknown.
            let is_whole = || present_runs(&road, nodes).any(|run| run.len() == road.refs.len());
            crossings.extend(road.seconds.filter(|_| is_whole()).map(|s| (segments.clone(), s)));
            ways.push((road.id, segments));
            splitter.network.ways.push(road.way);
        }
    }
    let Splitter { mut network, junctions, point_nodes, .. } = splitter;
    if network.segments.is_empty() {
        return Err(InputError::new("it has no road that a car may use, or lacks their nodes"));
    }

    let lengths = resources.map(&network.segments, |segment| {
        network.points(segment).windows(2).map(|two| two[0].meters_to(two[1])).sum::<f64>() as f32
    });
    network.segments.iter_mut().zip(&lengths).for_each(|(it, &meters)| it.meters = meters);
    for (segments, seconds) in crossings {
        let way = &mut network.ways[network.segments[segments.start].way as usize];
        let meters: f32 = lengths[segments].iter().sum();
        for speed in way.speeds.iter_mut().filter(|speed| **speed > 0.0 && meters > 0.0) {
            *speed = meters / seconds;
        }
    }

    let resolver =
        Resolver { network: &network, ways: &ways, nodes: &nodes.ids, junctions: &junctions };
    let mut restrictions: Vec<_> = relations.iter().flat_map(|it| resolver.resolve(it)).collect();
    restrictions.sort();
    restrictions.dedup();
    let signals = [0, 1].map(|direction| {
        let points = (0..).zip(&point_nodes);
        points
            .filter(|&(_, &node)| nodes.signals[node as usize][direction])
            .map(|it| it.0)
            .collect()
    });
    let way_ids = ways.iter().map(|&(id, _)| id).collect();
    let node_ids = node_ids::pack(point_nodes.iter().map(|&node| nodes.ids[node as usize]));
    Ok(Network { restrictions, signals, way_ids, node_ids, ..network })
}

/// The roads in order of id and once each, so that the order of the file makes no difference; and
/// the turn restrictions.
fn distinct_roads(extract: Extract) -> Result<(Vec<Road>, Vec<Relation>), InputError> {
    let Extract { mut roads, refs, restrictions, ferry_routes, .. } = extract;
    roads.sort_by_key(|road| road.id);
    let differ =
        |a: &Road, b: &Road| a.way != b.way || refs[a.refs.clone()] != refs[b.refs.clone()];
    if let Some(two) =
        roads.windows(2).find(|two| two[0].id == two[1].id && differ(&two[0], &two[1]))
    {
        return Err(history_error(format_args!("way {}", two[0].id)));
    }
    roads.dedup_by_key(|road| road.id);
    roads.retain_mut(|Road { id, way, needs_route, .. }| {
        let route = way.is_ferry.then(|| ferry_routes.get(id)).flatten();
        way.is_toll = way.is_toll.map(|is_toll| is_toll || route == Some(&true));
        !*needs_route || route.is_some()
    });
    Ok((roads, restrictions))
}

/// The stretches of a road between the nodes that the file lacks.
fn present_runs<'a>(
    road: &Road,
    nodes: &'a RoadNodes,
) -> impl Iterator<Item = &'a [u32]> + use<'a> {
    nodes.of_ref[road.refs.clone()]
        .split(|&node| !nodes.is_present[node as usize])
        .filter(|run| run.len() > 1)
}

struct Splitter<'a> {
    network: Network,
    nodes: &'a RoadNodes,
    /// How often roads pass each node.
    visits: Vec<u8>,
    /// The junction that roads share at each node.
    junctions: Vec<Option<Junction>>,
    /// The node of each of the network's points.
    point_nodes: Vec<u32>,
}

impl Splitter<'_> {
    /// Adds the segments of a stretch of the next way, without their lengths.
    fn add_segments(&mut self, run: &[u32]) {
        let mut start = 0;
        for end in 1..run.len() {
            if end + 1 == run.len() || self.visits[run[end] as usize] > 1 {
                let ends = [start, end].map(|at| self.junction(run[at] as usize));
                let Network { ways, segments, points, .. } = &mut self.network;
                let nodes = run[start..=end].iter().map(|&node| node as usize);
                let is_gated = nodes.clone().any(|node| self.nodes.access[node] == Access::Local);
                let (way, first) = (ways.len() as u32, points.len() as u32);
                points.extend(nodes.map(|node| self.nodes.places[node]));
                self.point_nodes.extend(&run[start..=end]);
                let points = first..points.len() as u32;
                segments.push(Segment { way, ends, meters: 0.0, is_gated, points });
                start = end;
            }
        }
    }

    /// A closed barrier gives a new junction each time, so that its segments do not meet.
    fn junction(&mut self, node: usize) -> Junction {
        self.junctions[node].unwrap_or_else(|| {
            let (junction, access) =
                (self.network.junctions.len() as Junction, self.nodes.access[node]);
            self.network.junctions.push(self.nodes.places[node]);
            self.network.private_gates.extend((access == Access::Private).then_some(junction));
            self.junctions[node] = (access != Access::Closed).then_some(junction);
            junction
        })
    }
}
