//! The ids and signals of a file, and the files that speak of them.

use search_core::Limits;
use search_problems::road::{Closure, Options, Planner, Speed, parse_places, parse_traffic};

use crate::{STREET, map, node, nodes, way};

/// The whole seconds from the first node to the last, and back.
fn seconds(planner: &Planner) -> [Option<u32>; 2] {
    let ends = ["0,-0.005", "0,0.02"].map(|place| place.parse().unwrap());
    let table = planner.table([&ends; 2], &Limits::default(), 1).unwrap();
    [table.row(0)[1], table.row(1)[0]].map(|cost| Some(cost? / 1000))
}

#[test]
fn a_signal_delays_the_cars_that_face_it() {
    for (tags, expected) in [
        ("highway=crossing", [400, 400]),
        ("highway=traffic_signals", [407, 407]),
        ("highway=traffic_signals,traffic_signals:direction=forward", [407, 400]),
        ("highway=traffic_signals,traffic_signals:direction=backward", [400, 407]),
    ] {
        let whole = vec![way(1, &[-5, 10, 20], STREET)];
        let split = vec![way(1, &[-5, 10], STREET), way(2, &[10, 20], STREET)];
        for ways in [whole, split] {
            let network = map(&[nodes([-5, 20]), node(10, tags), ways.concat()]);
            assert_eq!(
                seconds(&Planner::new(&network, Options::default())),
                expected.map(Some),
                "{tags}"
            );
        }
    }
}

#[test]
fn changes_name_roads_by_the_ids_of_the_file() {
    let ways = [way(9, &[10, 20], STREET), way(-3, &[-5, 0, 10], STREET)];
    let network = map(&[nodes([-5, 0, 10, 20]), ways.concat()]);
    let mut planner = Planner::new(&network, Options::default());
    let speeds =
        parse_traffic("0,-5,12.5\n10,20,50,13.9,a comment, of any length\n-5,10,1").unwrap();
    assert_eq!(planner.set_speeds(&speeds), Ok(1));
    assert_eq!(seconds(&planner), [Some(320), Some(480)]);
    planner.close(&["-3".parse().unwrap()]).unwrap();
    assert_eq!(planner.closed_stretches().len(), 2);
    assert!(planner.close(&[Closure::Way(3)]).is_err());
}

#[test]
fn a_bad_row_is_refused_with_its_line_and_cause() {
    let speed = Speed { from: 1, to: 2, km_per_hour: Some(7.5) };
    assert_eq!(parse_traffic("Speed (km/h);To;From\n7,5;2;1"), Ok(vec![speed]));
    for (text, line, cause) in [
        ("1,2,30\n1,2", 2, "expected 3 cells"),
        ("1,2,30\n1,2,-4", 2, "-4"),
        ("1,2,30\n1,2,9000", 2, "9000"),
        ("1,2,30\n1.23457E+11,2,30", 2, "all its digits"),
        ("from,to,speed (mph)\n1,2,30", 1, "km/h"),
    ] {
        let error = parse_traffic(text).unwrap_err();
        assert!(error.line == Some(line) && error.cause.contains(cause), "{error}");
    }
    assert_eq!(parse_places("1,2\n95,2", Ok).unwrap_err().line, Some(2));
    assert!(parse_places(&"1,2\n".repeat(20_001), Ok).unwrap_err().cause.contains("20000"));
}
