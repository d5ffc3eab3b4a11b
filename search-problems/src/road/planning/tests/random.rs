//! Random networks, thick with restrictions, against the oracle.

use fastrand::Rng;
use search_core::{Bidirectional, Search, Searcher};

use super::oracle::{LONGEST, Oracle, Spot};
use super::*;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Public,
    /// Some roads are local, so that there may be no way but through them.
    Mixed,
    /// A public ring passes every junction, and the other roads are local.
    Ring,
}

/// Segments with one bend each, parallel ones and loops among them.
fn network(rng: &mut Rng, kind: Kind) -> Network {
    let point = |rng: &mut Rng| (200.0 * rng.f64(), 200.0 * rng.f64());
    let mut network = Network::with_junctions(&[(); 8].map(|()| point(rng)));
    for _ in 0..rng.usize(6..14) {
        let (north, east) = point(rng);
        let way = network.road([rng.u32(..8), rng.u32(..8)], &[at(north, east)]);
        way.speeds = [(); 2].map(|()| if rng.u8(..7) == 0 { 0.0 } else { 5.0 + 25.0 * rng.f32() });
        [way.is_highway, way.is_ferry] = [(); 2].map(|()| rng.u8(..12) == 0);
        way.is_toll = [(); 2].map(|()| rng.u8(..12) == 0);
        if kind != Kind::Public && (kind == Kind::Ring || rng.u8(..3) == 0) {
            way.is_local = [true, kind == Kind::Ring || rng.u8(..4) > 0];
        }
    }
    if kind == Kind::Ring {
        for from in 0..8 {
            let (north, east) = point(rng);
            network.road([from, (from + 1) % 8], &[at(north, east)]);
        }
        return network;
    }
    for _ in 0..rng.usize(..12) {
        let oracle = Oracle(&network, Options::default());
        let mut steps = vec![(rng.u32(..network.segments.len() as u32), rng.bool())];
        for _ in 1..rng.usize(2..=LONGEST) {
            steps.extend(rng.choice(oracle.arms(oracle.head(steps[steps.len() - 1]))));
        }
        if steps.len() > 1 {
            network.restrictions.push(Restriction { steps, is_only: rng.u8(..4) == 0 });
        }
    }
    network
}

/// A junction, a bend, or halfway to a bend, on a road where a trip may end.
fn spot(oracle: &Oracle<'_>, rng: &mut Rng) -> Option<(Spot, Place)> {
    let network = oracle.0;
    let index = rng.usize(..network.segments.len());
    let (number, segment) = (index as u32, &network.segments[index]);
    let cost = oracle.cost((number, false)).or(oracle.cost((number, true)));
    cost.filter(|_| !network.ways[index].is_ferry)?;
    let &[first, bend, _] = network.points(segment) else { return None };
    let share = first.meters_to(bend) / f64::from(segment.meters);
    let halfway = Place {
        latitude: first.latitude.midpoint(bend.latitude),
        longitude: first.longitude.midpoint(bend.longitude),
    };
    let spots = [
        (Spot::Junction(segment.ends[0]), first),
        (Spot::Along(number, share), bend),
        (Spot::Along(number, share / 2.0), halfway),
    ];
    // A loop comes back the way it went, so it passes the last of these twice.
    Some(spots[rng.usize(..if segment.ends[0] == segment.ends[1] { 2 } else { 3 })])
}

#[test]
fn every_way_to_search_agrees_with_the_oracle() {
    let (rng, limits) = (&mut Rng::with_seed(6), &Limits::default());
    let (mut solved, mut unsolved) = (0, 0);
    for case in 0..300 {
        let kind = [Kind::Public, Kind::Mixed, Kind::Ring][case % 3];
        let network = network(rng, kind);
        let avoid = Avoid { highways: rng.bool(), tolls: rng.bool(), ferries: rng.bool() };
        let options = Options { by: if rng.bool() { By::Time } else { By::Distance }, avoid };
        let (oracle, plain) = (Oracle(&network, options), Planner::new(&network, options));
        let mut prepared = plain.clone();
        prepared.prepare(limits, |_| {}).unwrap();
        for _ in 0..8 {
            let Some((from, to)) = spot(&oracle, rng).zip(spot(&oracle, rng)) else { continue };
            let [trip, twin] =
                [&plain, &prepared].map(|planner| planner.trip(from.1, to.1).unwrap());
            let strict = oracle.least_cost(from.0, to.0, true);
            let expected =
                if kind == Kind::Mixed { oracle.least_cost(from.0, to.0, false) } else { strict };
            if expected.is_none() && trip.ends().iter().any(|end| end.moved > 0.1) {
                continue;
            }
            *(if expected.is_some() { &mut solved } else { &mut unsolved }) += 1;
            assert_eq!(trip.has_route(), expected.is_some(), "case {case}");
            let guided = Search::new(&trip).heuristic(trip.heuristic());
            let outcomes = [
                Search::new(&trip).run(Searcher::uniform_cost()),
                guided.run(Bidirectional::astar().backward(trip.backward_heuristic())),
                plain.router().solve(&trip, limits),
                prepared.router().solve(&twin, limits),
            ]
            .map(Result::unwrap);
            for outcome in &outcomes {
                assert_eq!(outcome.cost(), outcomes[0].cost(), "case {case}");
                assert_eq!(outcome.is_optimal(), expected.is_some(), "case {case}");
                let Some((path, expected)) = outcome.solution().zip(expected) else { continue };
                let route = trip.route(path);
                let amount = if options.by == By::Time { route.seconds } else { route.meters };
                let drawn: f64 = route.line.windows(2).map(|two| two[0].meters_to(two[1])).sum();
                let cost = f64::from(path.cost) / options.by.scale();
                let expected = cost.min(strict.unwrap_or(f64::MAX)).max(expected);
                for (one, other) in [(amount, expected), (cost, expected), (drawn, route.meters)] {
                    assert!((one - other).abs() < 0.2, "case {case}: {one} is not {other}");
                }
            }
        }
    }
    assert!(solved > 600 && unsolved > 40, "{solved} and {unsolved}");
}
