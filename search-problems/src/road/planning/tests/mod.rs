//! Small networks drawn by hand, in thousandths of a degree from where the equator meets the
//! prime meridian.

mod changes;
mod oracle;
mod random;

use search_core::{Limits, Reason, Search, Searcher};

use super::*;
use crate::road::{Segment, parse_queries};

/// The metres in a thousandth of a degree.
const UNIT: f64 = 111.2;

fn at(north: f64, east: f64) -> Place {
    Place::new(north / 1000.0, east / 1000.0).unwrap()
}

impl Network {
    /// Forbids driving along these segments in a row.
    fn forbid(&mut self, segments: [u32; 2]) {
        let edges = segments.map(|segment| Edge::both(segment)[0]).into();
        self.restrictions.push(Restriction { edges, is_only: false });
    }

    fn with_junctions(junctions: &[(f64, f64)]) -> Self {
        let junctions = junctions.iter().map(|&(north, east)| at(north, east)).collect();
        Self { junctions, ..Self::default() }
    }

    /// Adds a two-way segment that is a way of its own.
    fn road(&mut self, ends: [Junction; 2], bends: &[Place]) -> &mut Way {
        let ([from, to], first) = (ends.map(|end| self.junctions[end as usize]), self.points.len());
        self.points.extend([&[from], bends, &[to]].concat());
        let meters: f64 = self.points[first..].windows(2).map(|two| two[0].meters_to(two[1])).sum();
        let (way, points) = (self.ways.len() as u32, first as u32..self.points.len() as u32);
        self.segments.push(Segment { way, ends, meters: meters as f32, is_gated: false, points });
        self.ways.push(Way {
            name: "".into(),
            reference: "".into(),
            speeds: [10.0; 2],
            rank: 5,
            is_highway: false,
            is_local: [false; 2],
            is_toll: [false; 2],
            is_ferry: false,
        });
        self.ways.last_mut().unwrap()
    }
}

/// The length of the best route, in whole units.
fn length(network: &Network, avoid: Avoid, from: Place, to: Place) -> Option<f64> {
    let planner = Planner::new(network, Options { by: By::Distance, avoid });
    let trip = planner.trip(from, to).unwrap();
    let outcome = planner.router().solve(&trip, &Limits::default()).unwrap();
    Some((trip.route(outcome.solution()?).meters / UNIT).round())
}

#[test]
fn a_one_way_segment_is_driven_forwards_or_round_the_block() {
    let mut network = Network::with_junctions(&[(0.0, 0.0), (0.0, 10.0)]);
    network.road([0, 1], &[]).speeds[1] = 0.0;
    network.road([0, 1], &[at(5.0, 0.0), at(5.0, 10.0)]);
    let length = |from, to| length(&network, Avoid::default(), at(0.2, from), at(-0.2, to));
    assert_eq!([length(2.0, 6.0), length(6.0, 2.0), length(3.0, 3.0)], [4.0, 26.0, 0.0].map(Some));
}

#[test]
fn a_forbidden_turn_is_made_up_for_at_a_dead_end_and_not_midway() {
    let junctions = [(0.0, 0.0), (0.0, -5.0), (5.0, 0.0), (0.0, 1.0), (0.0, 2.0), (0.0, 7.0)];
    let mut network = Network::with_junctions(&junctions);
    for ends in [[1, 0], [0, 2], [0, 3], [3, 4], [4, 5]] {
        network.road(ends, &[]);
    }
    network.forbid([0, 1]);
    let length = |from, to| length(&network, Avoid::default(), from, to);
    assert_eq!(length(at(0.0, -3.0), at(3.0, 0.0)), Some(3.0 + 2.0 * 7.0 + 3.0));
    assert_eq!(length(at(3.0, 0.0), at(0.0, -3.0)), Some(6.0));
    assert_eq!(length(at(0.0, 0.0), at(3.0, 0.0)), Some(3.0));
}

#[test]
fn a_car_turns_round_where_it_may_not_drive_on() {
    for is_one_way in [true, false] {
        let junctions = [(0.0, 0.0), (0.0, -5.0), (5.0, 0.0), (0.0, 2.0), (0.0, 7.0)];
        let mut network = Network::with_junctions(&junctions);
        for ends in [[1, 0], [0, 2], [0, 3]] {
            network.road(ends, &[]);
        }
        let beyond = network.road([3, 4], &[]);
        if is_one_way {
            beyond.speeds[0] = 0.0
        } else {
            beyond.is_local = [true; 2]
        }
        network.forbid([0, 1]);
        let length = length(&network, Avoid::default(), at(0.0, -3.0), at(3.0, 0.0));
        assert_eq!(length, Some(3.0 + 2.0 * 2.0 + 3.0));
    }
}

/// The length of the best route in whole units, its U-turns and its private gates.
fn last_resorts(network: &Network, from: Place, to: Place) -> (f64, Vec<Place>, Vec<Place>) {
    let planner = Planner::new(network, Options::default());
    let trip = planner.trip(from, to).unwrap();
    let outcome = planner.router().solve(&trip, &Limits::default()).unwrap();
    let route = trip.route(outcome.solution().unwrap());
    ((route.meters / UNIT).round(), route.u_turns, route.private_gates)
}

/// No left turn from the west at 0. One-way roads enter the road east at 3, 4 and 5.
#[test]
fn a_car_turns_round_at_a_junction_only_if_there_is_no_other_route() {
    let junctions = [(0., 0.), (0., -5.), (5., 0.), (0., 1.), (0., 2.), (0., 3.), (-1., 2.)];
    let mut network = Network::with_junctions(&junctions);
    for ends in [[1, 0], [0, 2], [0, 3], [3, 4], [4, 5]] {
        network.road(ends, &[]);
    }
    for entrance in [3, 4, 5, 5] {
        network.road([6, entrance], &[]).speeds[1] = 0.0;
    }
    network.forbid([0, 1]);
    let (from, to) = (at(0.0, -3.0), at(3.0, 0.0));
    assert_eq!(last_resorts(&network, from, to), (3.0 + 2.0 + 3.0, vec![at(0.0, 1.0)], vec![]));
    network.road([5, 2], &[at(0.0, 50.0), at(5.0, 50.0)]);
    assert_eq!(last_resorts(&network, from, to), (3.0 + 105.0 + 2.0, vec![], vec![]));
}

/// The estate from 1 to 2 has a gate at each end, and a public road goes round it from 0 to 3.
#[test]
fn a_car_passes_as_few_private_gates_as_it_can() {
    let mut network = Network::with_junctions(&[0.0, 2.0, 8.0, 10.0].map(|east| (0.0, east)));
    (0..3).for_each(|from| _ = network.road([from, from + 1], &[]));
    network.road([0, 3], &[at(5.0, 0.0), at(5.0, 10.0)]);
    network.private_gates = vec![1, 2];
    let drive = |from, to| last_resorts(&network, at(0.0, from), at(0.0, to));
    assert_eq!(drive(1.0, 9.0), (22.0, vec![], vec![]));
    assert_eq!(drive(1.0, 7.0), (6.0, vec![], vec![at(0.0, 2.0)]));
    assert_eq!(drive(3.0, 9.0), (6.0, vec![], vec![at(0.0, 8.0)]));
    assert_eq!(drive(3.0, 7.0), (4.0, vec![], vec![]));
}

#[test]
fn a_router_answers_another_planners_trip() {
    let mut network = Network::with_junctions(&[0.0, 4.0, 8.0].map(|east| (0.0, east)));
    (0..2).for_each(|from| _ = network.road([from, from + 1], &[]));
    let [mut by_time, by_distance] = [By::Time, By::Distance]
        .map(|by| Planner::new(&network, Options { by, ..Options::default() }));
    by_time.prepare(&Limits::default(), |_| {}).unwrap();
    let trip = by_distance.trip(at(0.0, 0.0), at(0.0, 8.0)).unwrap();
    let outcome = by_time.router().solve(&trip, &Limits::default()).unwrap();
    assert_eq!(outcome.cost(), Some(88_958));
}

/// A local street runs from 1 to 3 beside a longer public one. A public drive leads off it to 5.
#[test]
fn a_local_road_serves_only_the_ends_of_a_trip() {
    let mut junctions = [-2.0, 0.0, 4.0, 10.0, 12.0].map(|east| (0.0, east)).to_vec();
    junctions.push((-3.0, 4.0));
    let mut network = Network::with_junctions(&junctions);
    for ends in [[0, 1], [3, 4], [2, 5]] {
        network.road(ends, &[]);
    }
    network.road([1, 3], &[at(5.0, 0.0), at(5.0, 10.0)]);
    for ends in [[1, 2], [2, 3]] {
        network.road(ends, &[]).is_local = [true; 2];
    }
    let (west, east, street, drive) = (at(0.0, -1.0), at(0.0, 11.0), at(0.0, 1.0), at(-2.0, 4.0));
    for (one, other, units) in [(west, east, 22.0), (street, east, 10.0), (drive, east, 9.0)] {
        for (from, to) in [(one, other), (other, one)] {
            assert_eq!(length(&network, Avoid::default(), from, to), Some(units));
        }
    }
}

#[test]
fn the_cheapest_of_several_trips_is_proven_only_when_all_are_tried() {
    let mut network = Network::with_junctions(&[0.0, 4.0, 8.0, 12.0].map(|east| (0.0, east)));
    (0..3).for_each(|from| _ = network.road([from, from + 1], &[]));
    let planner = Planner::new(&network, Options::default());
    let trips =
        planner.trips(&[at(0.0, 1.0), at(0.0, 5.0)], &[at(0.0, 11.0), at(0.0, 9.0)]).unwrap();
    let found = planner.router().cheapest(&trips, 1, &Limits::default()).unwrap();
    let ends = trips.routes(&found.paths)[0].ends.map(|end| end.place);
    assert_eq!((ends, found.outcome.is_optimal()), ([at(0.0, 5.0), at(0.0, 9.0)], true));
    let plain = Search::new(&trips).heuristic(trips.heuristic()).run(Searcher::astar()).unwrap();
    assert_eq!(plain.cost(), found.outcome.cost());

    let mut has_solution = false;
    for most in 0..found.outcome.stats.expanded {
        let cut =
            planner.router().cheapest(&trips, 1, &Limits::default().expansions(most)).unwrap();
        assert!(cut.outcome.lower_bound.is_none() && has_solution <= cut.outcome.cost().is_some());
        has_solution = cut.outcome.cost().is_some();
    }
    assert!(has_solution);
    let shallow = planner.router().cheapest(&trips, 1, &Limits::default().depth(2)).unwrap();
    assert_eq!(shallow.outcome.cost(), found.outcome.cost());
    let many = [at(0.0, 1.0); 32];
    assert!(planner.trips(&many, &many).unwrap_err().cause.contains("1024 pairs"));
}

#[test]
fn an_end_leaves_a_stranded_road_only_for_one_that_is_nearly_as_close() {
    for (south, expected) in [(-0.8, Some(6.0)), (-1.0, None)] {
        let mut network =
            Network::with_junctions(&[(0.0, 0.0), (0.0, 10.0), (south, 0.0), (south, 3.0)]);
        network.road([0, 1], &[]);
        network.road([2, 3], &[]);
        let (from, to) = (at(south, 2.0), at(0.0, 8.0));
        assert_eq!(length(&network, Avoid::default(), from, to), expected);
        let moved =
            Planner::new(&network, Options::default()).trip(from, to).unwrap().ends()[0].moved;
        assert_eq!(moved.round(), if expected.is_some() { 89.0 } else { 0.0 });
    }
}

#[test]
fn a_ferry_joins_an_island_but_is_no_place_to_start() {
    let mut network = Network::with_junctions(&[(0.0, 0.0), (0.0, 5.0), (0.0, 45.0), (0.0, 50.0)]);
    network.road([0, 1], &[]).name = "Quay".into();
    network.road([1, 2], &[]).is_ferry = true;
    network.road([2, 3], &[]);
    let (from, to) = (at(0.0, 1.0), at(0.0, 49.0));
    assert_eq!(length(&network, Avoid::default(), at(0.0, 10.0), to), Some(44.0));
    assert_eq!(length(&network, Avoid { ferries: true, ..Avoid::default() }, from, to), None);

    let planner = Planner::new(&network, Options::default());
    let trip = planner.trip(from, to).unwrap();
    let route =
        trip.route(planner.router().solve(&trip, &Limits::default()).unwrap().solution().unwrap());
    let roads: Vec<_> =
        route.roads.iter().map(|road| (&*road.name, (road.meters / UNIT).round())).collect();
    assert_eq!(roads, [("Quay", 4.0), ("ferry", 40.0), ("unnamed road", 4.0)]);
    assert_eq!(route.line, [from, at(0.0, 5.0), at(0.0, 45.0), to]);
    assert_eq!(route.via, "ferry");
    assert!(planner.trip(at(0.0, 25.0), to).is_err());
}

#[test]
fn a_road_crosses_the_antimeridian_the_short_way() {
    let (west, east) = (|units| at(0.0, 180_000.0 - units), |units| at(0.0, units - 180_000.0));
    let mut network = Network { junctions: vec![west(20.0), east(20.0)], ..Network::default() };
    network.road([0, 1], &[]);
    assert_eq!(length(&network, Avoid::default(), west(3.0), east(4.0)), Some(7.0));
    assert!(Planner::new(&network, Options::default()).trip(at(0.0, 0.0), east(4.0)).is_err());

    let mut network = Network { junctions: vec![west(20.0), west(1.0)], ..Network::default() };
    network.road([0, 1], &[]);
    assert_eq!(length(&network, Avoid::default(), east(1.0), west(6.0)), Some(5.0));
}

#[test]
fn a_segment_of_no_length_is_free() {
    let mut network = Network::with_junctions(&[(0.0, 0.0), (0.0, 5.0), (0.0, 5.0), (0.0, 9.0)]);
    for ends in [[1, 2], [1, 1], [0, 1], [2, 3]] {
        network.road(ends, &[]);
    }
    let length = |from, to| length(&network, Avoid::default(), at(0.0, from), at(0.0, to));
    assert_eq!([length(1.0, 8.0), length(5.0, 8.0), length(5.0, 5.0)], [7.0, 3.0, 0.0].map(Some));
}

#[test]
fn a_route_is_told_without_short_links_or_bare_numbers() {
    let mut network = Network::with_junctions(&[0.0, 5.0, 5.5, 9.0, 11.0].map(|east| (0.0, east)));
    for (from, reference, name) in [(0, "1", "Quay"), (1, "", ""), (2, "", "Quay"), (3, "", "")] {
        let way = network.road([from, from + 1], &[]);
        (way.reference, way.name) = (reference.into(), name.into());
    }
    let planner = Planner::new(&network, Options::default());
    let trip = planner.trip(at(0.0, 0.0), at(0.0, 11.0)).unwrap();
    let route =
        trip.route(planner.router().solve(&trip, &Limits::default()).unwrap().solution().unwrap());
    let roads: Vec<_> =
        route.roads.iter().map(|road| (&*road.name, (road.meters / UNIT).round())).collect();
    assert_eq!((&*route.via, roads), ("Quay", vec![("Quay (road 1)", 9.0), ("unnamed road", 2.0)]));
}

#[test]
fn a_far_place_is_refused_with_the_bounds_and_a_hint() {
    let mut network = Network::with_junctions(&[(0.0, 100.0), (10.0, 120.0)]);
    network.road([0, 1], &[]);
    let refusal = |network, place| {
        Planner::new(network, Options::default()).trip(place, place).unwrap_err().to_string()
    };
    assert_eq!(
        refusal(&network, at(110.0, 5.0)),
        "0.11,0.005 is more than 1 km from any road; the map covers latitudes 0.0000 to 0.0100 and \
         longitudes 0.1000 to 0.1200; latitude and longitude may be swapped, so try 0.005,0.11"
    );
    assert!(!refusal(&network, at(90_000.0, 5.0)).contains("swapped"));
    assert!(refusal(&Network::default(), at(0.0, 0.0)).contains("has none"));
}

#[test]
fn alternatives_are_different_good_and_in_order() {
    let mut network =
        Network::with_junctions(&[(0.0, 0.0), (0.0, 100.0), (0.0, 40.0), (0.0, 50.0)]);
    for ends in [[0, 2], [2, 3], [3, 1]] {
        network.road(ends, &[]).reference = "A1".into();
    }
    let bypasses = [
        ("Slow", [0, 1], [(50.0, 10.0), (50.0, 90.0)]),
        ("South", [0, 1], [(-25.0, 20.0), (-25.0, 80.0)]),
        ("Lay-by", [2, 3], [(1.0, 41.0), (1.0, 49.0)]),
        ("North", [0, 1], [(15.0, 20.0), (15.0, 80.0)]),
    ];
    for (name, [from, to], bends) in bypasses {
        let first = network.junctions.len() as Junction;
        network.junctions.extend(bends.map(|(north, east)| at(north, east)));
        for ends in [[from, first], [first, first + 1], [first + 1, to]] {
            network.road(ends, &[]).name = name.into();
        }
    }
    let planner = Planner::new(&network, Options::default());
    let (mut router, trip) =
        (planner.router(), planner.trip(at(0.0, 0.0), at(0.0, 100.0)).unwrap());
    let mut vias = |count, limits| {
        let found = router.alternatives(&trip, count, &limits).unwrap();
        let vias: Vec<_> = trip.routes(&found.paths).into_iter().map(|route| route.via).collect();
        (vias.join(", "), found.stopped)
    };
    assert_eq!(vias(9, Limits::default()), ("A1, North, South".into(), None));
    assert_eq!(vias(2, Limits::default()), ("A1, North".into(), None));
    assert_eq!(vias(9, Limits::default().expansions(12)), ("A1".into(), Some(Reason::Expansions)));
}

#[test]
fn places_are_read_as_typed() {
    let place = Place::new(48.5, -2.25).unwrap();
    for text in ["48.5,-2.25", " 48.50 , -2.25 ", "(+48.5, \u{2212}2.25)"] {
        assert_eq!(text.parse(), Ok(place));
    }
    let faults = [
        ("48,5,2,25", "write LAT,LON"),
        ("48.5N,2", "the latitude \"48.5N\" is not a number"),
        ("1,NaN", "the longitude \"NaN\" is not a number"),
        ("151.2,-33.9", "try -33.9,151.2"),
        ("1,181", "the longitude 181.0 is not between"),
    ];
    for (text, fault) in faults {
        assert!(text.parse::<Place>().unwrap_err().cause.contains(fault), "{text}");
    }
}

#[test]
fn batches_are_read_as_saved() {
    let read = |text| parse_queries(text, |from, to| Ok(format!("{from} {to}"))).unwrap();
    for text in [
        "1.5,-2,3,4",
        "lat,lon,lat,lon\r\n1.5,-2,3,4\r\n",
        "# Trips\n1,5;-2;3;4\n",
        "to_lon\tto_lat\tfrom_lon\tfrom_lat\n4\t3\t-2\t1.5",
        "lon,lat,lon,lat\n-2,1.5,4,3",
        "lon1,lat1,lon2,lat2\n-2,1.5,4,3",
        "lat0,lon0,lat1,lon1\n1.5,-2,3,4",
    ] {
        assert_eq!(read(text), [Ok("1.5,-2 3,4".into())], "{text}");
    }
    assert!(read("from_lon,from_lat,dest_lon,dest_lat\n-2,1.5,4,3")[0].is_err());
    let lines = read("1,2,3,4\n1,2,3\n1,2,x,4\n5,6,7,8").into_iter().map(|row| row.err()?.line);
    assert_eq!(lines.collect::<Vec<_>>(), [None, Some(2), Some(3), None]);
}
