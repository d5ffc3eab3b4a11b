//! How preparation scales: with the size of the map, and with threads.

use anyhow::Result;
use fastrand::Rng;
use search_core::Limits;
use search_problems::graph::{Builder, CustomizableGraph, Graph, Landmarks, Node, PrepareError};
use search_problems::grid::{Grid, PreparedAnyAngle, PreparedGrid};
use search_problems::hierarchy::Hierarchy;

use crate::Target;
use crate::answer::Answer;
use crate::suite::Suite;
use crate::workloads::{grid, road};

/// At most 13 times as long for ten times the size.
const SIZE: Target = Target::new("Preparing a map, against ten of a tenth of its size", 0.77, 1.0);
const THREADS: Target = Target::without_ratios("Preparing on two threads, against one");

type Make<T> = fn(u32) -> Result<T>;
type Prepare<T> = fn(&T, &Limits) -> Result<(), PrepareError>;

pub(super) fn compare(suite: &mut Suite) -> Result<()> {
    let graphs: [(&str, Make<Graph<u32>>); 5] = [
        ("roads", |nodes| Ok(road::generate(nodes.isqrt(), 0)?.graph)),
        ("lattice", |nodes| lattice(nodes.isqrt(), |rng| rng.u32(1..98))),
        ("unit-lattice", |nodes| lattice(nodes.isqrt(), |_| 1)),
        ("free-arcs", |nodes| lattice(nodes.isqrt(), |rng| rng.u32(..2) * rng.u32(1..98))),
        ("scale-free", scale_free),
    ];
    let methods: [(&str, Prepare<Graph<u32>>); 3] = [
        ("hierarchy", |graph, limits| Hierarchy::prepare(graph, limits, |_| {}).map(drop)),
        ("customizable", |graph, limits| {
            CustomizableGraph::prepare(graph, limits, |_| {}).map(drop)
        }),
        ("landmarks", |graph, limits| Landmarks::prepare(graph, limits, |_| {}).map(drop)),
    ];
    compare_on(suite, suite.workloads.pick(10, 10_000), &graphs, &methods)?;

    let grids: [(&str, Make<Grid>); 2] = [
        ("rooms", |cells| Ok(grid::rooms(cells.isqrt() as usize, 0)?.grid)),
        ("city", |cells| Ok(grid::city(cells.isqrt() as usize, 0)?.grid)),
    ];
    let methods: [(&str, Prepare<Grid>); 2] = [
        ("grid", |grid, limits| PreparedGrid::prepare(grid, limits, |_| {}).map(drop)),
        ("any-angle", |grid, limits| PreparedAnyAngle::prepare(grid, limits, |_| {}).map(drop)),
    ];
    compare_on(suite, suite.workloads.pick(16 * 16, 512 * 512), &grids, &methods)
}

/// Each side answers 1 once it has prepared its maps. The other families check the answers to queries.
fn compare_on<T>(
    suite: &mut Suite,
    size: u32,
    maps: &[(&str, Make<T>)],
    methods: &[(&str, Prepare<T>)],
) -> Result<()> {
    let run = |prepare: Prepare<T>, map: &T, times: usize, threads| -> Result<_> {
        (0..times).try_for_each(|_| prepare(map, &Limits::default().threads(threads)))?;
        Ok(Answer { cost: Some(1.0), stats: None })
    };
    let cases = || methods.iter().flat_map(|&method| maps.iter().map(move |&map| (method, map)));
    for ((method, prepare), (map, make)) in cases() {
        if let Some(wanted) = suite.wants(SIZE, format!("preparation/{method}/{map}/size")) {
            wanted
                .queries(&[(make(10 * size)?, make(size)?)])
                .side("large", |(large, _)| run(prepare, large, 1, 1))
                .side("ten small", |(_, small)| run(prepare, small, 10, 1))
                .compare()?;
        }
    }
    for ((method, prepare), (map, make)) in cases() {
        if let Some(wanted) = suite.wants(THREADS, format!("preparation/{method}/{map}/threads")) {
            wanted
                .queries(&[make(3 * size)?])
                .side("two threads", |map| run(prepare, map, 1, 2))
                .side("one", |map| run(prepare, map, 1, 1))
                .compare()?;
        }
    }
    Ok(())
}

fn lattice(side: u32, cost: impl Fn(&mut Rng) -> u32) -> Result<Graph<u32>> {
    let (mut builder, rng) = (Builder::numbered(side * side), &mut Rng::with_seed(1));
    for line in 0..side {
        for along in 1..side {
            builder.edge(line * side + along - 1, line * side + along, cost(rng))?;
            builder.edge((along - 1) * side + line, along * side + line, cost(rng))?;
        }
    }
    Ok(builder.build())
}

/// By preferential attachment (Barabási and Albert, 1999), with two edges from each new node.
fn scale_free(nodes: Node) -> Result<Graph<u32>> {
    let (mut builder, rng) = (Builder::numbered(nodes), &mut Rng::with_seed(1));
    let mut ends = vec![0];
    for node in 1..nodes {
        for older in [(); 2].map(|()| ends[rng.usize(..ends.len())]) {
            builder.edge(node, older, rng.u32(1..98))?;
            ends.extend([node, older]);
        }
    }
    Ok(builder.build())
}
