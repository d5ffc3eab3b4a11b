//! Closures and traffic.

use fastrand::Rng;

use super::oracle::{Oracle, Traffic};
use super::random::{Kind, Tally, check_trips, network, options, places};
use super::*;
use crate::road::osm::node_ids;
use crate::road::{Closure, Speed};

impl Network {
    /// Gives each way and each point its position as its id.
    fn numbered(self) -> Self {
        let way_ids = (0..self.ways.len() as i64).collect();
        Self { way_ids, node_ids: node_ids::pack(0..self.points.len() as i64), ..self }
    }
}

fn best(planner: &Planner, from: Place, to: Place) -> Option<Route> {
    let trip = planner.trip(from, to).unwrap();
    let outcome = planner.router().solve(&trip, &Limits::default()).unwrap();
    Some(trip.route(outcome.solution()?))
}

fn costs(planner: &Planner, places: &[Place]) -> Option<Vec<Vec<Option<u32>>>> {
    let table = planner.table([places; 2], &Limits::default(), 1).ok()?;
    Some(table.rows().map(Vec::from).collect())
}

#[test]
fn every_change_leaves_every_search_right() {
    let (rng, limits) = (&mut Rng::with_seed(8), &Limits::default());
    let (mut tally, mut customized) = (Tally::default(), 0);
    for case in 0..90 {
        let kind = [Kind::Public, Kind::Mixed, Kind::Ring][case % 3];
        let (network, options) =
            (network(rng, kind, [8, 16][case % 2]).with_signals(rng).numbered(), options(rng));
        let usual = Planner::new(&network, options);
        let (mut plain, mut prepared) = (usual.clone(), usual.clone());
        if rng.bool() {
            prepared.allow_changes(usize::MAX).unwrap();
        }
        prepared.prepare(limits, |_| {}).unwrap();
        let (mut closed, mut speeds, mut traffic) = (Vec::new(), Vec::new(), Traffic::new());
        let count = network.segments.len() as u32;
        for _ in 0..4 {
            let (way, reopened) =
                (Closure::Way(rng.u32(..count).into()), rng.choice(closed.clone()));
            let (segment, line, against) = (rng.u32(..count), rng.usize(..2), rng.bool());
            let km_per_hour = [None, Some(0.0), Some(2.0), Some(40.0), Some(400.0)][rng.usize(..5)];
            let [from, to] =
                [against, !against].map(|it| 3 * i64::from(segment) + line as i64 + i64::from(it));
            speeds.push(Speed { from, to, km_per_hour });
            traffic.insert(((segment, against), line), km_per_hour);
            let (closes, reopened) = (rng.bool(), reopened.filter(|_| rng.u8(..4) == 0));
            closed.extend(closes.then_some(way));
            closed.retain(|&it| Some(it) != reopened);
            for planner in [&mut plain, &mut prepared] {
                planner.set_speeds(&speeds[speeds.len() - 1..]).unwrap();
                planner.close(closes.then_some(way).as_slice()).unwrap();
                planner.reopen(reopened.as_slice()).unwrap();
            }
            customized += u32::from(prepared.customized().is_some());

            let mut oracle = Oracle(&network, options, traffic.clone());
            for segment in (0..count).filter(|&it| closed.contains(&Closure::Way(it.into()))) {
                for (against, line) in [(false, 0), (false, 1), (true, 0), (true, 1)] {
                    oracle.2.insert(((segment, against), line), Some(0.0));
                }
            }
            check_trips(&oracle, [&plain, &prepared], kind == Kind::Public, rng, &mut tally, case);
            let mut fresh = usual.clone();
            fresh.close(&closed).and_then(|()| fresh.set_speeds(&speeds)).unwrap();
            let places = places(&oracle, rng);
            assert_eq!(costs(&prepared, &places), costs(&fresh, &places), "case {case}");
        }
        prepared.reopen(&closed).and_then(|()| prepared.clear_speeds()).unwrap();
        let places = places(&Oracle(&network, options, Traffic::new()), rng);
        assert_eq!(costs(&prepared, &places), costs(&usual, &places), "case {case}");
        assert_eq!(prepared.roads.changed().count(), 0);
    }
    let Tally { solved, unsolved, by_last_resort } = tally;
    assert!(solved > 600 && unsolved > 50 && by_last_resort > 20, "{tally:?}");
    assert!(customized > 300, "{customized}");
}

/// One segment, with a point every two units from 0 to 10, and a way round.
fn block() -> Network {
    let mut network = Network::with_junctions(&[(0.0, 0.0), (0.0, 10.0)]);
    network.road([0, 1], &[2.0, 4.0, 6.0, 8.0].map(|east| at(0.0, east)));
    network.road([0, 1], &[at(5.0, 0.0), at(5.0, 10.0)]);
    network.numbered()
}

#[test]
fn a_closure_by_place_leaves_the_rest_of_its_segment_open() {
    let network = block();
    let mut planner = Planner::new(&network, Options::default());
    let closures = [3.0, 7.0].map(|east| Closure::Near(at(0.1, east)));
    let length = |planner: &Planner, from, to| {
        best(planner, at(0.0, from), at(0.0, to)).map(|route| (route.meters / UNIT).round())
    };
    planner.close(&closures).unwrap();
    assert_eq!(
        planner.closed_stretches(),
        [[2.0, 4.0], [6.0, 8.0]].map(|it| it.map(|east| at(0.0, east)))
    );
    assert_eq!(planner.snap(at(0.0, 2.5)).unwrap().place, at(0.0, 2.0));
    let lengths = [(1.0, 9.0), (2.5, 7.5), (4.0, 6.0), (5.0, 9.0)]
        .map(|(from, to)| length(&planner, from, to));
    assert_eq!(lengths, [Some(22.0), Some(24.0), Some(2.0), None]);
    planner.reopen(&closures).unwrap();
    assert_eq!(length(&planner, 1.0, 9.0), Some(8.0));
}

#[test]
fn a_refused_change_changes_nothing() {
    let network = block();
    let mut planner = Planner::new(&network, Options::default());
    for (closure, quoted) in [(Closure::Way(999), "999"), (Closure::Near(at(50.0, 0.0)), "0.05,0")]
    {
        assert!(planner.close(&[Closure::Way(0), closure]).unwrap_err().cause.contains(quoted));
    }
    let speed = |from, to, speed| Speed { from, to, km_per_hour: Some(speed) };
    for bad in [-1.0, 501.0, f64::NAN] {
        assert!(planner.set_speeds(&[speed(0, 1, 0.0), speed(1, 2, bad)]).is_err());
    }
    assert_eq!(
        planner.set_speeds(&[speed(0, 2, 0.0), speed(77, 78, 0.0), speed(0, 1, 9.0)]),
        Ok(2)
    );
    assert!(planner.closed_stretches().is_empty());
}

#[test]
fn a_speed_holds_for_its_stretch_and_takes_the_place_of_a_signal() {
    let mut network = block();
    network.signals = [vec![2], vec![]];
    let mut planner = Planner::new(&network, Options::default());
    let seconds = |planner: &Planner| {
        [(1.0, 5.0), (2.5, 3.5), (5.0, 1.0)]
            .map(|(from, to)| best(planner, at(0.0, from), at(0.0, to)).unwrap().seconds.round())
    };
    assert_eq!(seconds(&planner), [52.0, 11.0, 44.0]);
    planner.set_speeds(&[Speed { from: 1, to: 2, km_per_hour: Some(18.0) }]).unwrap();
    assert_eq!(seconds(&planner), [67.0, 22.0, 44.0]);
}

/// No left turn from the west at 0. The road east has a junction at 3, and ends at 4.
#[test]
fn a_car_turns_round_before_a_closure() {
    let mut network = Network::with_junctions(&[(0., 0.), (0., -5.), (5., 0.), (0., 2.), (0., 9.)]);
    for ends in [[1, 0], [0, 2], [0, 3], [3, 4]] {
        network.road(ends, &[]);
    }
    network.forbid([0, 1]);
    let network = network.numbered();
    let mut planner = Planner::new(&network, Options::default());
    planner.close(&[Closure::Way(3)]).unwrap();
    let route = best(&planner, at(0.0, -3.0), at(3.0, 0.0)).unwrap();
    assert_eq!(((route.meters / UNIT).round(), route.u_turns), (10.0, vec![]));
}

#[test]
fn a_local_road_takes_through_traffic_if_a_closure_leaves_no_other() {
    let mut network = Network::with_junctions(&[-2.0, 0.0, 10.0, 12.0].map(|east| (0.0, east)));
    (0..3).for_each(|from| network.road([from, from + 1], &[]).is_local = [from == 1; 2]);
    network.road([1, 2], &[at(5.0, 0.0), at(5.0, 10.0)]);
    let network = network.numbered();
    let mut planner = Planner::new(&network, Options::default());
    for (closures, units) in [(&[][..], 22.0), (&[Closure::Way(3)], 12.0)] {
        planner.close(closures).unwrap();
        assert_eq!(
            (best(&planner, at(0.0, -1.0), at(0.0, 11.0)).unwrap().meters / UNIT).round(),
            units
        );
    }
}
