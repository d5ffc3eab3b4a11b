//! `search route`, on the town that the docs use.

use roxmltree::Document;
use serde_json::{Value, json};

use crate::pictures::{says, texts};
use crate::text::snapshot;
use crate::{Folder, TOWN, folder};

const ACROSS: &str = "route town.osm --from 1.0002,2 --to 1,2.06";
/// High Street runs straight for 0.06° at 1° north, with a limit of 50 km/h.
const STRAIGHT_METERS: f64 = 6_670.7;

fn town() -> Folder {
    folder(&[("town.osm", TOWN), ("trips.csv", "1,2,1,2.06\n48.85,2.35,1,2\n1,2.01,1,2.02\n1,2\n")])
}

fn across(options: &str) -> Value {
    town().run(format!("{ACROSS} --json {options}").trim_end()).json()
}

fn is_near(value: &Value, wanted: f64) -> bool {
    (value.as_f64().unwrap() - wanted).abs() < 1e-3 * wanted
}

#[test]
fn routes_as_text() {
    const CREDIT: &str = "\nMap data © OpenStreetMap contributors\n";
    for (name, options) in [
        ("route_alternatives", "--alternatives 3"),
        ("route_in_miles", "--avoid tolls --units miles"),
    ] {
        let mut output = town().run(&format!("{ACROSS} {options}"));
        assert!(output.stdout.ends_with(CREDIT));
        // The measures depend on which search the router prefers.
        output.stdout.truncate(output.stdout.find("Strategy").unwrap());
        snapshot(name, output);
    }
    let table = town().run("route town.osm --batch trips.csv").stdout;
    assert!(table.contains("via M1, 9 min, 8.3 km\n") && table.ends_with(CREDIT), "{table}");
}

#[test]
fn the_cost_is_in_seconds_or_metres() {
    let shortest = across("--by distance");
    assert!(is_near(&shortest["cost"], STRAIGHT_METERS), "{shortest}");
    assert!(is_near(&shortest["meters"], STRAIGHT_METERS));
    assert!(is_near(&shortest["moved_meters"][0], 22.24));
    assert_eq!((&shortest["path"][0], &shortest["via"]), (&json!([2.0, 1.0]), &json!("A10")));
    let quickest = across("--avoid highways,ferries --no-path");
    assert!(is_near(&quickest["cost"], STRAIGHT_METERS / 40.0 * 3.6), "{quickest}");
    assert!(is_near(&quickest["seconds"], STRAIGHT_METERS / 40.0 * 3.6));
    assert!(quickest["path"].is_null() && quickest["roads"].is_null());
}

#[test]
fn the_path_follows_every_bend() {
    let path = across("")["path"].as_array().unwrap().clone();
    assert!(path.contains(&json!([2.03, 1.016])), "the M1 has no junction there: {path:?}");
}

#[test]
fn places_may_be_south_and_west() {
    let mirrored = TOWN.replace("lat=\"", "lat=\"-").replace("lon=\"", "lon=\"-");
    let found = folder(&[]).pipe("route - --from -1,-2 --to -1,-2.06 --json", &mirrored).json();
    assert_eq!((&found["cost"], &found["path"][0]), (&across("")["cost"], &json!([-2.0, -1.0])));
}

#[test]
fn every_optimal_search_finds_the_cheapest_pair() {
    // The last start and the last goal are 0.01° apart on High Street.
    let more = "--from 1,2.04 --to 1.004,2.02 --to 1,2.05 --by distance";
    let searches = ["--prepare", "--alternatives 2", "--paths 2", "--all-optimal", "--trace"];
    let named = ["ucs", "astar", "ida", "rbfs", "sma", "bidirectional"].map(|a| format!("-a {a}"));
    for search in searches.into_iter().chain(named.iter().map(String::as_str)) {
        let found = across(&format!("{more} {search}"));
        assert!(is_near(&found["meters"], STRAIGHT_METERS / 6.0), "{search}: {found}");
        assert_eq!(found["optimal"], true, "{search}");
    }
}

#[test]
fn a_limit_holds_for_all_pairs_together() {
    let more = "--from 1,2.04 --to 1,2.05";
    let best = across(more);
    let needed = best["stats"]["expanded"].as_u64().unwrap();
    for most in 0..needed {
        let found = across(&format!("{more} --max-expansions {most}"));
        assert!(found["optimal"] == false || found["cost"] == best["cost"], "{found}");
        assert!(found["stats"]["expanded"].as_u64().unwrap() <= most, "{found}");
    }
}

#[test]
fn the_default_is_the_routers_own_search_from_both_ends() {
    for by in ["time", "distance"] {
        let chosen = across(&format!("--by {by}"));
        assert_eq!([&chosen["algorithm"], &chosen["heuristic"]], ["bidirectional", "euclidean"]);
        assert_eq!(chosen["cost"], across(&format!("--by {by} -a ucs"))["cost"], "{by}");
    }
}

#[test]
fn a_partial_route_leads_towards_the_goal() {
    let options = "--by distance --max-expansions 4 --partial";
    let partial = &across(options)["partial"];
    assert!(is_near(&partial["meters"], STRAIGHT_METERS / 2.0), "{partial}");
    assert!(says(&town().draw(&format!("{ACROSS} {options}")), "nearest state: via A10"));
}

#[test]
fn a_prepared_batch_gives_the_same_routes() {
    let [plain, prepared] = ["", " --prepare"].map(|option| {
        let batch = format!("route town.osm --batch trips.csv --alternatives 3 --json{option}");
        let lines = town().run(&batch).lines();
        Vec::from_iter(lines.iter().map(|line| (line["status"].clone(), line["solutions"].clone())))
    });
    assert_eq!(plain, prepared);
    let statuses = Vec::from_iter(plain.iter().map(|(status, _)| status));
    assert_eq!(statuses, ["solved", "error", "solved", "error"]);
}

#[test]
fn what_cannot_apply_is_refused() {
    for (options, cause) in [
        ("--alternatives 2 -a bfs", "--algorithm cannot apply with --alternatives"),
        ("--alternatives 2 --paths 2", "--paths cannot apply with --alternatives"),
        ("--alternatives 2 --draw-tree t.svg", "--draw-tree cannot apply"),
        ("--units miles --compare", "--units cannot apply"),
        ("--batch trips.csv", "--from and --to cannot apply"),
        ("--avoid hills", "highways, tolls, ferries"),
        ("--from 2,1", "swapped"),
        ("--to Paris", "LAT,LON"),
        ("-a jps", "not a grid"),
        ("--draw trip.gpx", ".geojson"),
    ] {
        let output = town().run(&format!("{ACROSS} {options}"));
        assert_eq!((output.code, &*output.stdout), (2, ""), "{options}");
        assert!(output.stderr.contains(cause), "{options}: {}", output.stderr);
    }
    assert!(town().run("romania --draw r.geojson").stderr.contains("end in .svg or .html"));
}

#[test]
fn geojson_has_the_line_of_each_route() {
    let town = town();
    let found = town.run(&format!("{ACROSS} --alternatives 3 --json --draw t.geojson")).json();
    let drawn: Value = serde_json::from_str(&town.read("t.geojson")).unwrap();
    assert_eq!(drawn["features"].as_array().unwrap().len(), 3);
    for number in 0..3 {
        let (feature, path) = (&drawn["features"][number], &found["solutions"][number]["path"]);
        assert_eq!(feature["geometry"], json!({ "type": "LineString", "coordinates": path }));
        assert!(feature["properties"]["attribution"].to_string().contains("OpenStreetMap"));
    }
}

/// A street from 179.99° east across the antimeridian, with `tags` on its middle node.
fn street_across_the_antimeridian(tags: &str) -> Folder {
    let map = format!(
        "<osm><node id='1' lat='0' lon='179.99'/><node id='2' lat='0' lon='179.995'>{tags}</node>\
         <node id='3' lat='0' lon='-179.99'/><way id='1'><nd ref='1'/><nd ref='2'/><nd ref='3'/>\
         <tag k='highway' v='residential'/></way></osm>"
    );
    folder(&[("a.osm", &map)])
}

#[test]
fn geojson_is_cut_at_the_antimeridian() {
    let street = street_across_the_antimeridian("");
    street.run("route a.osm --from 0,179.995 --to 0,-179.99 --draw t.geojson");
    let drawn: Value = serde_json::from_str(&street.read("t.geojson")).unwrap();
    let parts = json!([[[179.995, 0.0], [180.0, 0.0]], [[-180.0, 0.0], [-179.99, 0.0]]]);
    let expected = json!({ "type": "MultiLineString", "coordinates": parts });
    assert_eq!(drawn["features"][0]["geometry"], expected);
}

#[test]
fn a_route_says_that_it_passes_a_private_gate() {
    let estate =
        street_across_the_antimeridian("<tag k='barrier' v='gate'/><tag k='access' v='private'/>");
    let trip = "route a.osm --from 0,179.99 --to 0,-179.99";
    let text = estate.run(trip).stdout;
    assert!(text.contains("2.2 km, through a private gate\n"), "{text}");
    assert!(text.contains("Pass a private gate at 0,179.995\n"), "{text}");
    for search in ["--prepare", "--alternatives 2", "-a astar"] {
        let found = estate.run(&format!("{trip} --json {search}")).json();
        assert_eq!(
            [&found["private_gates"], &found["u_turns"]],
            [&json!([[179.995, 0.0]]), &json!([])]
        );
    }
}

#[test]
fn the_memory_limit_covers_the_map() {
    let output = town().run(&format!("{ACROSS} --json --max-memory 2K"));
    assert!(
        output.code == 3 && output.stderr.contains("the map does not fit"),
        "{}",
        output.stderr
    );
    assert_eq!(serde_json::from_str::<Value>(&output.stdout).unwrap()["reason"], "memory");
    assert_eq!(across("--max-memory 1M")["optimal"], true);
}

#[test]
fn a_map_tells_routes_apart_without_colour() {
    let svg = town().draw(&format!("{ACROSS} --alternatives 3 --no-path"));
    for words in ["1", "2", "3", "S", "G", "1 km", "3. via A10, 10 min, 6.7 km"] {
        assert!(texts(&svg).iter().any(|text| text == words), "{words}");
    }
    assert!(says(&svg, "© OpenStreetMap contributors"));
    let document = Document::parse(&svg).unwrap();
    let [first, second, third] = ["route r0", "route r1", "route r2"].map(|class| {
        let line = document.descendants().find(|node| node.attribute("class") == Some(class));
        line.unwrap().last_element_child().unwrap().attribute("stroke-dasharray").unwrap()
    });
    assert!(first != second && second != third && first != third);
}

#[test]
fn a_trip_of_no_length_or_with_no_route_is_drawn() {
    for trip in ["route town.osm --from 1,2 --to 1,2", &format!("{ACROSS} --max-expansions 1")] {
        let svg = town().draw(trip);
        assert!(says(&svg, "goal") && !svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    }
}

#[test]
fn names_stay_text() {
    let town = folder(&[("town.osm", &TOWN.replace("\"M1\"", "\"&lt;b&gt;&amp;&#x9b;M1\""))]);
    assert!(says(&town.draw(ACROSS), "via <b>&"));
    let printed = town.run(&format!("{ACROSS} --draw t.html")).stdout;
    assert!(printed.contains("via <b>&") && !printed.contains('\u{9b}'), "{printed}");
    let page = town.read("t.html");
    assert!(page.contains(r"\u003cb>&") && !page.contains("<b>"));
    assert!(page.contains("OpenStreetMap contributors</a>"));
}

#[test]
fn closures_and_traffic_change_the_route() {
    let files = folder(&[
        ("town.osm", TOWN),
        ("jam.csv", "10,11,2\n11,10,2\n77,78,30\n"),
        ("bad.csv", "1,2,3\n1,2,x\n"),
    ]);
    for mode in ["", " --prepare", " --prepare --cache kept", " --alternatives 2"] {
        for change in ["--close 106", "--close 1.0159,2.0299", "--traffic jam.csv"] {
            assert_eq!(files.run(&format!("{ACROSS} --json {change}{mode}")).json()["via"], "B2");
        }
    }
    for (change, said) in [
        ("--traffic jam.csv", "2 of 3 rows"),
        ("--traffic bad.csv", "bad.csv"),
        ("--close 999 --prepare", "the closure 999"),
        ("--close -1,2", "the closure at -1,2"),
    ] {
        let stderr = files.run(&format!("{ACROSS} {change}")).stderr;
        assert!(stderr.contains(said), "{stderr}");
    }
}

#[test]
fn a_table_has_the_costs_of_single_trips() {
    let files = folder(&[("town.osm", TOWN), ("ends.csv", "1.0002,2\n1,2.06\n")]);
    for options in ["--by distance", "--prepare", "--close 106", "--close 106 --prepare"] {
        let table = files.run(&format!("route town.osm --matrix ends.csv --json {options}")).json();
        assert_eq!(table["costs"][0][1], across(options)["cost"], "{options}");
    }
}
