//! What tags mean for a car.

use search_problems::road::Way;

use crate::{STREET, map, node, nodes, tags, way};

/// A way of 1112 metres, if it is a road.
fn road(tags: &str) -> Option<Way> {
    let network = map(&[nodes([0, 10]), way(1, &[0, 10], STREET), way(2, &[0, 10], tags)]);
    network.ways().get(1).cloned()
}

/// Checks the km/h along each way and against it.
fn check_speeds(common: &str, cases: &[(&str, [u16; 2])]) {
    for (tags, expected) in cases {
        let speeds = road(&format!("{common},{tags}")).map_or([0.0; 2], |way| way.speeds);
        assert_eq!(speeds.map(|speed| (speed * 3.6).round() as u16), *expected, "{tags}");
    }
}

#[test]
fn classes() {
    check_speeds(
        "",
        &[
            ("highway=motorway", [110, 0]),
            ("highway=motorway_link", [60, 0]),
            ("highway=motorway_link,oneway=no", [60, 60]),
            ("highway=trunk", [85, 85]),
            ("highway=service", [15, 15]),
            ("highway=service,area=yes", [0, 0]),
            ("highway=service,service=emergency_access", [0, 0]),
            ("highway=footway", [0, 0]),
            ("highway=construction,motorcar=yes", [0, 0]),
            ("highway=track", [0, 0]),
            ("highway=track,access=yes", [0, 0]),
            ("highway=track,motor_vehicle=yes", [15, 15]),
            ("highway=pedestrian,motor_vehicle=destination", [7, 7]),
            ("route=shuttle_train", [20, 20]),
            ("building=yes", [0, 0]),
        ],
    );
}

#[test]
fn the_most_specific_access_tag_decides() {
    check_speeds(
        STREET,
        &[
            ("access=no", [0, 0]),
            ("access=private", [0, 0]),
            ("access=unknown", [25, 25]),
            ("access=destination", [25, 25]),
            ("access=no,vehicle=yes", [25, 25]),
            ("vehicle=yes,motor_vehicle=agricultural", [0, 0]),
            ("motor_vehicle=no,motorcar=permissive", [25, 25]),
            ("access=no,motorcar=unknown", [0, 0]),
            ("motorcar=delivery; destination", [25, 25]),
            ("hgv=no", [25, 25]),
            ("motor_vehicle:backward=no", [25, 0]),
            ("vehicle=no,vehicle:backward=yes", [0, 25]),
            ("vehicle:forward=no,motorcar=yes", [25, 25]),
        ],
    );
}

#[test]
fn a_road_for_car_pools_is_closed() {
    check_speeds(
        STREET,
        &[
            ("hov=designated", [0, 0]),
            ("hov=designated,access=yes", [0, 0]),
            ("hov=designated,motor_vehicle=yes", [25, 25]),
            ("hov=yes", [25, 25]),
            ("hov:lanes=designated|designated", [0, 0]),
            ("hov=designated,hov:lanes=designated|yes", [25, 25]),
            ("hov:lanes=designated||", [25, 25]),
            ("hov:lanes:backward=designated", [25, 0]),
            ("hov:conditional=designated @ (Mo-Fr)", [25, 25]),
        ],
    );
}

#[test]
fn a_car_must_fit() {
    let tight = "maxheight=1.5,maxheight=5',maxwidth=5'6&quot;,maxwidth:physical=1.2 m,maxlength=12 ft,\
                 maxweight=1,maxweight=900 kg,maxweight=1.5 st,maxweight=3000 lbs";
    let roomy = "maxheight=1.9,maxheight=5'6&quot;,maxheight=default,maxwidth=1.8,maxwidth=0,\
                 maxweight=3.5 t,maxweight=2 st,maxweight:hgv=1";
    for (limits, speed) in [(tight, 0), (roomy, 25)] {
        limits.split(',').for_each(|limit| check_speeds(STREET, &[(limit, [speed; 2])]));
    }
}

#[test]
fn a_condition_closes_nothing_and_only_a_time_opens() {
    check_speeds(
        STREET,
        &[
            ("access:conditional=no @ (2016 Apr 25 - 2016 Sep 26)", [25, 25]),
            ("motor_vehicle:backward:conditional=no @ Su", [25, 25]),
            ("oneway:conditional=yes @ Su", [25, 25]),
            ("oneway=yes,oneway:conditional=-1 @ Su", [25, 0]),
            ("maxspeed=50,maxspeed:conditional=30 @ wet", [40, 40]),
            ("access=no,access:conditional=yes @ (06:00-20:00)", [25, 25]),
            ("access=no,vehicle:conditional=delivery @ (Mo; Tu); destination @ Su", [25, 25]),
            ("motorcar=no,access:conditional=yes @ Su", [0, 0]),
            ("access=no,hgv:conditional=yes @ Su", [0, 0]),
            ("access=no,access:conditional=delivery @ (06:00-11:00)", [0, 0]),
            ("access=no,access:conditional=yes @ permit_holder", [0, 0]),
            ("access=no,access:conditional=yes @ (Su AND disabled)", [0, 0]),
            ("access=no,access:conditional=yes @ weight&gt;7.5", [0, 0]),
        ],
    );
}

#[test]
fn local_roads_and_gates() {
    let cases = [
        ("access=yes", [false, false]),
        ("access=customers", [true, true]),
        ("access=destination,motorcar=yes", [false, false]),
        ("vehicle:forward=agricultural;destination", [true, false]),
        ("access:conditional=destination @ (06:00-22:00)", [false, false]),
        ("access=no,access:conditional=yes @ (May-Oct)", [true, true]),
        ("route=ferry,motorcar=customers", [false, false]),
    ];
    for (tags, is_local) in cases {
        assert_eq!(road(&format!("{STREET},{tags}")).unwrap().is_local, is_local, "{tags}");
    }
    let gate = node(2, "barrier=gate,access=destination");
    let network =
        map(&[gate, nodes([1, 3, 4]), way(1, &[1, 2, 3], STREET), way(2, &[3, 4], STREET)]);
    assert_eq!(Vec::from_iter(network.segments().iter().map(|it| it.is_gated)), [true, false]);
}

#[test]
fn labels_are_short_and_lists_read_as_on_a_sign() {
    let way = road(&format!("{STREET},ref=A 5; E 35;,name={}", "é".repeat(300))).unwrap();
    assert_eq!((&*way.reference, way.name.chars().count()), ("A 5 / E 35", 255));
}

#[test]
fn one_way_rules() {
    check_speeds(
        STREET,
        &[
            ("oneway=yes", [25, 0]),
            ("oneway=1", [25, 0]),
            ("oneway=-1", [0, 25]),
            ("junction=roundabout", [25, 0]),
            ("junction=circular,oneway=no", [25, 25]),
            ("oneway=reversible", [0, 0]),
            ("oneway=alternating", [25, 25]),
            ("oneway=yes,oneway:bicycle=no", [25, 0]),
            ("oneway:motor_vehicle=yes", [25, 0]),
            ("oneway=yes,oneway:motorcar=no", [25, 25]),
        ],
    );
}

#[test]
fn a_car_keeps_up_four_fifths_of_a_speed_limit() {
    let limits = [
        ("70", 70),
        ("70 km/h", 70),
        ("25 mph", 40),
        ("25mph", 40),
        ("10 knots", 19),
        ("walk", 7),
        ("50;30", 30),
        ("DE:urban", 50),
        ("RU:urban", 60),
        ("US:urban", 50),
        ("DE:rural", 100),
        ("fr:rural", 80),
        ("IT:rural", 90),
        ("BE-VLG:rural", 70),
        ("GB:motorway", 113),
        ("DE:zone:30", 30),
        ("GB:zone20", 32),
        ("GB:nsl_single", 97),
        ("none", 130),
    ];
    for (limit, km_per_hour) in limits {
        let speeds = road(&format!("highway=trunk,maxspeed={limit}")).unwrap().speeds;
        assert_eq!(
            speeds.map(|speed| (speed * 3.6 / 0.8).round() as u16),
            [km_per_hour; 2],
            "{limit}"
        );
    }
    for unknown in ["signals", "0", "-5", "NaN"] {
        check_speeds("highway=trunk", &[(&format!("maxspeed={unknown}"), [85; 2])]);
    }
    check_speeds(
        STREET,
        &[
            ("maxspeed=50,maxspeed:backward=30", [40, 24]),
            ("maxspeed:forward=40", [32, 25]),
            ("maxspeed=none", [25, 25]),
            ("maxspeed:hgv=10", [25, 25]),
            ("maxspeed=50,maxspeed:forward=signals,maxspeed:motorcar:backward=30", [40, 24]),
        ],
    );
}

#[test]
fn other_keys_imply_a_speed_limit() {
    check_speeds(
        "highway=primary",
        &[
            ("maxspeed:type=GB:nsl_single", [77, 77]),
            ("source:maxspeed=DE:urban", [40, 40]),
            ("source:maxspeed=zone30", [24, 24]),
            ("zone:maxspeed=DE:30,zone:traffic=DE:urban", [24, 24]),
            ("zone:traffic=DE:rural", [80, 80]),
            ("zone:traffic=urban", [40, 40]),
            ("maxspeed:type:backward=DE:urban", [65, 40]),
            ("maxspeed=70,zone:traffic=DE:rural", [56, 56]),
            ("maxspeed:type=sign,source:maxspeed=survey:12", [65, 65]),
        ],
    );
    check_speeds("highway=living_street", &[("zone:traffic=DE:urban", [7, 7])]);
}

#[test]
fn a_ferry_carries_cars_if_its_route_does() {
    let cases = [
        ("", "motorcar=yes", Some(false)),
        ("", "motorcar=yes,toll=yes", Some(true)),
        ("motorcar=yes", "motorcar=yes,toll=yes", Some(true)),
        ("", "foot=yes", None),
        ("motor_vehicle=no", "motorcar=yes", None),
    ];
    for (own, route, is_toll) in cases {
        let route = tags(&format!("type=route,route=ferry,{route}"));
        let route =
            format!("<relation id='1'><member type='way' ref='2' role=''/>{route}</relation>");
        let ferry = way(2, &[0, 10], &format!("route=ferry,{own}"));
        let network = map(&[nodes([0, 10]), way(1, &[0, 10], STREET), ferry, route.clone()]);
        assert_eq!(network.ways().get(1).map(|way| way.is_toll[0]), is_toll, "{own} {route}");
    }
}

#[test]
fn ferries() {
    check_speeds(
        "route=ferry",
        &[
            ("", [0, 0]),
            ("foot=yes", [0, 0]),
            ("motor_vehicle=yes", [20, 20]),
            ("ferry=primary", [20, 20]),
            ("ferry=primary,motorcar=no", [0, 0]),
            ("motorcar=yes,oneway=yes,duration=2", [33, 0]),
        ],
    );
    let durations = [
        ("86400", 200),
        ("10", 600),
        ("1:45", 6300),
        ("00:02:30", 150),
        ("PT1H5M", 3900),
        ("P1DT1S", 86_401),
        ("00:00", 200),
        ("1:2:3:4", 200),
        ("soon", 200),
    ];
    for (duration, seconds) in durations {
        let ferry = road(&format!("route=ferry,motorcar=yes,duration={duration}")).unwrap();
        assert!(ferry.is_ferry);
        assert_eq!((1111.951 / ferry.speeds[0]).round() as u32, seconds, "{duration}");
    }
    let clipped =
        map(&[nodes([0, 1]), way(1, &[0, 1, 2], "route=ferry,motorcar=yes,duration=9:00")]);
    assert_eq!(clipped.ways()[0].speeds, [20.0 / 3.6; 2]);
}

#[test]
fn tolls() {
    let cases = [
        ("", [false; 2]),
        ("toll=yes", [true; 2]),
        ("toll=no", [false; 2]),
        ("toll:hgv=yes", [false; 2]),
        ("toll=yes,toll:motorcar=no", [false; 2]),
        ("toll:motor_vehicle=yes", [true; 2]),
        ("toll:backward=yes", [false, true]),
        ("toll=yes,toll:backward=no", [true, false]),
        ("toll=no,toll:conditional=yes @ (Mo-Fr)", [false; 2]),
    ];
    for (tags, is_toll) in cases {
        assert_eq!(road(&format!("{STREET},{tags}")).unwrap().is_toll, is_toll, "{tags}");
    }
}

#[test]
fn a_barrier_that_stops_cars_parts_the_road() {
    let cases = [
        ("bollard", true),
        ("yes", true),
        ("bollard,motorcar=yes", false),
        ("bollard,access=destination", true),
        ("gate", false),
        ("gate,access=no", true),
        ("gate,access=private,locked=yes", true),
        ("bollard,access=private", true),
        ("height_restrictor,maxheight=2", false),
        ("height_restrictor,maxheight=1.4", true),
        ("no,motor_vehicle=no", true),
        ("gate,access=no,motor_vehicle=yes", false),
        ("gate,locked=yes", true),
        ("gate,access:conditional=no @ winter", false),
        ("gate,access=no,access:conditional=yes @ (May-Oct)", false),
        ("toll_booth", false),
        ("cattle_grid", false),
        ("kerb", false),
        ("kerb,kerb=raised", true),
    ];
    for (tags, stops) in cases {
        let barrier = node(2, &format!("barrier={tags}"));
        let network = map(&[barrier, nodes([1, 3]), way(1, &[1, 2, 3], STREET)]);
        let ends: Vec<_> = network.segments().iter().map(|segment| segment.ends).collect();
        assert_eq!(ends, if stops { vec![[0, 1], [2, 3]] } else { vec![[0, 1]] }, "{tags}");
    }
}

#[test]
fn access_tags_count_on_a_node_with_or_without_a_barrier() {
    for barrier in ["", "barrier=gate"] {
        let network = |tags| {
            map(&[node(2, &format!("{barrier},{tags}")), nodes([1, 3]), way(1, &[1, 2, 3], STREET)])
        };
        assert_eq!(network("motor_vehicle=no").junctions().len(), 4);
        assert_eq!(network("bicycle=no").junctions().len(), 2);
        assert!(network("access=destination").segments()[0].is_gated);
        let private = network("access=private");
        assert_eq!([0, 1, 2].map(|at| private.is_private_gate(at)), [false, true, false]);
    }
}
