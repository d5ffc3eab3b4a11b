//! Random networks, thick with restrictions, against the oracle.

use fastrand::Rng;
use search_core::problem::Reversed;
use search_core::{Bidirectional, Search, Searcher};

use super::oracle::{LONGEST, Oracle, Spot, Traffic};
use super::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Public,
    /// Some roads are local, so that there may be no way but through them.
    Mixed,
    /// A public ring passes every junction, and the other roads are local.
    Ring,
}

/// Segments with one bend each, parallel ones and loops among them.
pub fn network(rng: &mut Rng, kind: Kind, size: u32) -> Network {
    let point = |rng: &mut Rng| (200.0 * rng.f64(), 200.0 * rng.f64());
    let mut network = Network::with_junctions(&Vec::from_iter((0..size).map(|_| point(rng))));
    for _ in 0..rng.u32(3 * size / 4..7 * size / 4) {
        let (north, east) = point(rng);
        let way = network.road([rng.u32(..size), rng.u32(..size)], &[at(north, east)]);
        way.speeds = [(); 2].map(|()| if rng.u8(..7) == 0 { 0.0 } else { 5.0 + 25.0 * rng.f32() });
        [way.is_highway, way.is_ferry] = [(); 2].map(|()| rng.u8(..12) == 0);
        way.is_toll = [(); 2].map(|()| rng.u8(..12) == 0);
        if kind != Kind::Public && (kind == Kind::Ring || rng.u8(..3) == 0) {
            way.is_local = [true, kind == Kind::Ring || rng.u8(..4) > 0];
        }
    }
    if kind == Kind::Ring {
        for from in 0..size {
            let (north, east) = point(rng);
            network.road([from, (from + 1) % size], &[at(north, east)]);
        }
        return network;
    }
    network.private_gates = (0..size).filter(|_| rng.u8(..12) == 0).collect();
    for _ in 0..rng.usize(..12) {
        let oracle = Oracle(&network, Options::default(), Traffic::new());
        let mut steps = vec![(rng.u32(..network.segments.len() as u32), rng.bool())];
        for _ in 1..rng.usize(2..=LONGEST) {
            steps.extend(rng.choice(oracle.arms(oracle.head(steps[steps.len() - 1]))));
        }
        if steps.len() > 1 {
            let edges = steps.iter().map(|&(at, against)| Edge::both(at)[usize::from(against)]);
            network
                .restrictions
                .push(Restriction { edges: edges.collect(), is_only: rng.u8(..4) == 0 });
        }
    }
    network
}

impl Network {
    pub(super) fn with_signals(self, rng: &mut Rng) -> Self {
        let points = 0..self.points.len() as u32;
        Self {
            signals: [(); 2].map(|()| points.clone().filter(|_| rng.u8(..5) == 0).collect()),
            ..self
        }
    }
}

/// A junction, a bend, or halfway to a bend, on a road where a trip may end.
fn spot(oracle: &Oracle<'_>, rng: &mut Rng) -> Option<(Spot, Place)> {
    let network = oracle.0;
    let index = rng.usize(..network.segments.len());
    let (number, segment) = (index as u32, &network.segments[index]);
    let share = oracle.bend(number);
    let cost =
        oracle.part((number, false), 0.0, share).or(oracle.part((number, true), 1.0 - share, 1.0));
    cost.filter(|_| !network.ways[index].is_ferry)?;
    let &[first, bend, _] = network.points(segment) else { return None };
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

/// A few places where trips may end.
pub fn places(oracle: &Oracle<'_>, rng: &mut Rng) -> Vec<Place> {
    (0..4).filter_map(|_| Some(spot(oracle, rng)?.1)).collect()
}

pub fn options(rng: &mut Rng) -> Options {
    let avoid = Avoid { highways: rng.bool(), tolls: rng.bool(), ferries: rng.bool() };
    Options { by: if rng.bool() { By::Time } else { By::Distance }, avoid }
}

/// How many trips of each sort were checked.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub solved: u32,
    pub unsolved: u32,
    pub by_last_resort: u32,
}

/// Holds some trips to the oracle, and a table to its trips. If `is_strict`, no trip needs a local road
/// between two public ones.
pub fn check_trips(
    oracle: &Oracle<'_>,
    [plain, prepared]: [&Planner<'_>; 2],
    is_strict: bool,
    rng: &mut Rng,
    tally: &mut Tally,
    case: usize,
) {
    let (options, limits) = (oracle.1, &Limits::default());
    for _ in 0..8 {
        let Some((from, to)) = spot(oracle, rng).zip(spot(oracle, rng)) else { continue };
        let [trip, twin] = [plain, prepared].map(|planner| planner.trip(from.1, to.1).unwrap());
        let strict = oracle.least_cost(from.0, to.0, true);
        let expected = if is_strict { strict } else { oracle.least_cost(from.0, to.0, false) };
        // The oracle neither moves an end that has no route, nor knows of roads that cross at it.
        let is_elsewhere = |(end, spot): (Snap, Spot)| match end.moved > 0.02 {
            true => expected.is_none(),
            false => matches!(spot, Spot::Along(segment, _) if segment != end.segment),
        };
        if trip.ends().into_iter().zip([from.0, to.0]).any(is_elsewhere) {
            continue;
        }
        *(if expected.is_some() { &mut tally.solved } else { &mut tally.unsolved }) += 1;
        let (count, expected) = expected.unzip();
        let strict = strict.filter(|strict| Some(strict.0) == count).map(|strict| strict.1);
        tally.by_last_resort += u32::from(count > Some(0));
        assert_eq!(trip.last_resorts(), count, "case {case}");
        let guided = Search::new(&trip).heuristic(trip.heuristic());
        let outcomes = [
            Search::new(&trip).run(Searcher::uniform_cost()),
            guided.run(Bidirectional::astar().backward(trip.backward_heuristic())),
            plain.router().solve(&trip, limits),
            prepared.router().solve(&twin, limits),
        ]
        .map(Result::unwrap);
        for (outcome, trip) in outcomes.iter().zip([&trip, &trip, &trip, &twin]) {
            assert_eq!(outcome.cost(), outcomes[0].cost(), "case {case}");
            assert_eq!(outcome.is_optimal(), expected.is_some(), "case {case}");
            let Some((path, expected)) = outcome.solution().zip(expected) else { continue };
            let route = trip.route(path);
            let taken = route.u_turns.len() + route.private_gates.len();
            assert_eq!(Some(taken as u32), count, "case {case}");
            let amount = if options.by == By::Time { route.seconds } else { route.meters };
            let drawn: f64 = route.line.windows(2).map(|two| two[0].meters_to(two[1])).sum();
            let cost = f64::from(path.cost) / options.by.scale();
            let expected = cost.min(strict.unwrap_or(f64::MAX)).max(expected);
            for (one, other) in [(amount, expected), (cost, expected), (drawn, route.meters)] {
                assert!((one - other).abs() < 0.2, "case {case}: {one} is not {other}");
            }
        }
    }

    let (from, to) = (places(oracle, rng), places(oracle, rng));
    let single =
        |from, to| plain.router().solve(&plain.trip(from, to).unwrap(), limits).unwrap().cost();
    let expected = Vec::from_iter(
        from.iter().map(|&from| Vec::from_iter(to.iter().map(|&to| single(from, to)))),
    );
    for (planner, threads) in [(plain, 2), (prepared, 1)] {
        let table = planner.table([&from, &to], limits, threads).unwrap();
        assert_eq!(Vec::from_iter(table.rows()), expected, "case {case}");
    }
}

#[test]
fn every_way_to_search_agrees_with_the_oracle() {
    let (rng, mut tally) = (&mut Rng::with_seed(6), Tally::default());
    for case in 0..300 {
        let kind = [Kind::Public, Kind::Mixed, Kind::Ring][case % 3];
        // In the larger networks, most junctions have no restriction.
        let (network, options) =
            (network(rng, kind, [8, 16][case % 2]).with_signals(rng), options(rng));
        let plain = Planner::new(&network, options);
        let mut prepared = plain.clone();
        prepared.prepare(&Limits::default(), |_| {}).unwrap();
        let oracle = Oracle(&network, options, Traffic::new());
        check_trips(&oracle, [&plain, &prepared], kind != Kind::Mixed, rng, &mut tally, case);
    }
    let Tally { solved, unsolved, by_last_resort } = tally;
    assert!(solved > 600 && unsolved > 40 && by_last_resort > 40, "{tally:?}");
}

#[test]
fn a_heuristic_proves_things_about_its_own_trip_alone() {
    let (rng, mut misled) = (&mut Rng::with_seed(7), 0);
    for _ in 0..100 {
        let network = network(rng, Kind::Public, 16);
        let options = [By::Distance, By::Time].map(|by| Options { by, avoid: Avoid::default() });
        let [planner, other_planner] = options.map(|options| Planner::new(&network, options));
        let places =
            [(); 3].map(|()| Some(spot(&Oracle(&network, options[0], Traffic::new()), rng)?.1));
        let [Some(from), Some(to), Some(elsewhere)] = places else { continue };
        let trip = planner.trip(from, to).unwrap();
        let optimum = Search::new(&trip).run(Searcher::uniform_cost()).unwrap().cost();

        let forwards = Search::new(&trip).heuristic(trip.heuristic());
        let backwards = Search::new(Reversed::new(&trip)).heuristic(trip.backward_heuristic());
        for outcome in [forwards.run(Searcher::astar()), backwards.run(Searcher::astar())] {
            let outcome = outcome.unwrap();
            assert_eq!((outcome.cost(), outcome.is_optimal()), (optimum, optimum.is_some()));
        }

        let others = [
            planner.trip(from, elsewhere),
            planner.trip(elsewhere, to),
            other_planner.trip(from, to),
        ];
        let others = others.map(|other| other.unwrap().heuristic());
        for heuristic in others.into_iter().chain([trip.backward_heuristic()]) {
            let forwards = Search::new(&trip).heuristic(heuristic.clone()).run(Searcher::astar());
            let backwards = Search::new(&trip).run(Bidirectional::astar().backward(heuristic));
            for result in [forwards, backwards] {
                // Another planner may have other states.
                let outcome = match result {
                    Err(search_core::Error::ForeignHeuristic) => continue,
                    result => result.unwrap(),
                };
                assert_eq!(outcome.cost().is_some(), optimum.is_some());
                assert!(outcome.lower_bound <= optimum);
                misled += u32::from(outcome.cost() > optimum);
            }
        }
    }
    assert!(misled > 0);
}
