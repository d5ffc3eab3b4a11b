//! Grids for games: any angle, sizes, turns, hexagons, flow fields and snapping.

use roxmltree::Document;
use serde_json::{Value, json};

use crate::pictures::says;
use crate::{Folder, KEEP, MARSH, folder};

fn samples() -> Folder {
    folder(&[
        ("keep", KEEP),
        ("marsh", MARSH),
        ("open", "S....\n.....\n.....\n.....\n...G."),
        ("pillar", "S....\n..#..\n....G"),
        ("trips", "0,0 8,5\n2,0 9,0"),
        ("clicks", "4,0 0,0\n0,0 3,0"),
        ("cells", "0,0\n8,5\n9,0"),
        ("shut", "step,x,y,symbol\n1,4,5,#"),
        ("guard", "0,2 0,1 0,2"),
        ("gate.scen", include_str!("../../../docs/samples/gate.scen")),
        ("gate.patch", include_str!("../../../docs/samples/gate.patch")),
    ])
}

fn answer(arguments: &str) -> Value {
    samples().run(&format!("grid {arguments} --json")).json()
}

fn cost(arguments: &str) -> f64 {
    let answer = answer(arguments);
    answer["cost"].as_f64().unwrap_or_else(|| panic!("{arguments}: {answer}"))
}

fn costs(arguments: &str) -> Vec<Option<f64>> {
    let lines = samples().run(&format!("grid {arguments} --json")).lines();
    lines.iter().map(|line| line["cost"].as_f64()).collect()
}

#[track_caller]
fn assert_near(got: f64, wanted: f64) {
    assert!((got - wanted).abs() < 1e-6, "{got} is not {wanted}");
}

/// Batches, prepared or not, and tables of costs agree with single queries.
fn assert_forms_agree(unit: &str, preparations: &[&str]) {
    let single = ["0,0 --to 8,5", "2,0 --to 9,0"].map(|it| cost(&format!("{unit} --from {it}")));
    for prepare in preparations {
        let batch = costs(&format!("{unit} --batch trips{prepare}"));
        assert_eq!(batch.len(), 2);
        batch.iter().zip(single).for_each(|(got, wanted)| assert_near(got.unwrap(), wanted));
        let table = &answer(&format!("{unit} --matrix cells{prepare}"))["costs"];
        assert_near(table[0][1].as_f64().unwrap(), single[0]);
    }
}

#[test]
fn every_kind_of_unit_has_batches_and_tables() {
    for unit in ["--size 2", "--size 2 --moves 8", "--moves 6", "--moves any --size 2"] {
        assert_forms_agree(&format!("keep {unit}"), &["", " --prepare"]);
    }
    assert_forms_agree("keep --moves any --ends corners", &["", " --prepare --cache kept"]);
    assert_forms_agree("keep --turn-cost 1.5 --size 2", &[""]);
}

#[test]
fn a_path_at_any_angle_bends_at_corners() {
    let found = answer("pillar --moves any --from 0,1 --to 4,1");
    assert_near(found["cost"].as_f64().unwrap(), 1.0 + 2.0 * 1.5_f64.hypot(0.5));
    assert_eq!((&found["path"][0], &found["path"][1][0]), (&json!([0.5, 1.5]), &json!(2)));
    assert_eq!(answer("open --moves any --ends corners")["path"], json!([[0, 0], [3, 4]]));
    assert_eq!(cost("open --moves any --from 0,0 --from 4,0 --to 0,4 --to 4,3"), 3.0);
    // The lecture grid counts upwards.
    assert_eq!(answer("--moves any --from 1,1 --to 1,4")["actions"], json!(["+0,+3"]));
}

#[test]
fn any_angle_goes_with_strategies_limits_and_a_cache() {
    let best = cost("keep --moves any");
    for options in ["-a ucs", "-a ida", "-a rbfs", "--heuristic zero", "--trace", "--prepare"] {
        assert_near(cost(&format!("keep --moves any {options}")), best);
    }
    let files = samples();
    let rows = files.run("grid keep --moves any --compare --max-expansions 9999 --json").lines();
    let optimal = Vec::from_iter(rows.iter().filter(|row| row["optimal"] == true));
    assert!(optimal.len() > 4);
    optimal.iter().for_each(|row| assert_near(row["cost"].as_f64().unwrap(), best));
    assert_eq!(answer("keep --moves any --trace")["trace"][0]["state"], json!([0.5, 0.5]));

    let stopped = answer("keep --moves any --max-expansions 1");
    assert_eq!(stopped["reason"], "expansions");
    assert!(stopped["lower_bound"].as_f64().unwrap() <= best);
    for _ in ["made", "loaded"] {
        let found = files.run("grid keep --moves any --prepare --cache kept --json").json();
        assert_eq!([&found["algorithm"], &found["heuristic"]], ["astar", "landmarks"]);
        assert_near(found["cost"].as_f64().unwrap(), best);
        assert_eq!(std::fs::read_dir(files.0.path().join("kept")).unwrap().count(), 1);
    }
}

#[test]
fn a_path_over_terrain_is_smoothed_and_not_called_optimal() {
    let unit = "marsh --terrain m=3 --to 2,4";
    let smoothed = answer(&format!("{unit} --moves any"));
    assert_eq!(smoothed["optimal"], false);
    assert!(smoothed["cost"].as_f64().unwrap() <= cost(&format!("{unit} --moves 8")) + 1e-9);
    assert_near(cost("marsh --terrain m=3 --moves any --from 0,0 --to 2,1"), 5_f64.sqrt());
}

#[test]
fn a_large_unit_takes_the_wide_gap_whatever_it_knows() {
    assert_eq!((cost("keep"), cost("keep --size 2")), (17.0, 23.0));
    assert!(cost("keep --size 2 --sense 2") >= 23.0);
    assert_eq!(cost("keep --changes shut"), 17.0);
    assert_eq!(answer("keep --size 2 --changes shut")["status"], "no_solution");
    let unprepared = costs("--batch gate.scen --size 2 --snap");
    assert_eq!(unprepared, [Some(3.0), None, None, None]);
    assert_eq!(costs("--batch gate.scen --size 2 --snap --prepare"), unprepared);
}

#[test]
fn turns_cost_the_same_for_every_strategy_and_for_a_traveller() {
    for options in ["", " -a ucs", " -a ida", " -a sma", " --sense 9", " --all-optimal"] {
        assert_eq!(cost(&format!("open --turn-cost 2.5{options}")), 9.5, "{options}");
    }
    let found = answer("pillar --fewest-turns --turning-points");
    assert_eq!((&found["cost"], found["path"].as_array().unwrap().len()), (&json!(6), 3));
}

#[test]
fn hexagons_list_their_moves_by_heading() {
    for options in ["", " --prepare", " --sense 9", " --turn-cost 1", " --fewest-turns"] {
        let found = answer(&format!("open --moves 6 --to 2,4{options}"));
        assert_eq!(found["actions"], json!(vec!["down-right"; 4]), "{options}");
        assert_eq!(found["path"], json!([[0, 0], [0, 1], [1, 2], [1, 3], [2, 4]]), "{options}");
    }
    let found = answer("open --moves 6 --to 2,4 --obstacles guard");
    assert_eq!(
        found["actions"],
        json!(["wait", "down-right", "down-right", "down-right", "down-right"])
    );
    let found = answer("open --moves 6 --to 2,4 --turning-points");
    assert_eq!(found["path"], json!([[0, 0], [2, 4]]));
}

#[test]
fn a_flow_field_leads_to_the_goal_at_its_cost() {
    for unit in ["marsh --terrain m=3 --moves 6", "marsh --terrain m=3", "keep --size 2"] {
        let field = answer(&format!("{unit} --flow"));
        let (mut x, mut y, mut cells) = (0, 0, vec![]);
        while let Some(heading) = field["directions"][y][x].as_str() {
            cells.push(field["costs"][y][x].as_f64().unwrap());
            let has = |word| usize::from(heading.contains(word));
            // Between hexagons, a slant to the side on which the next row lies keeps its column.
            let slants = has("-");
            x = x + has("right") * (1 - slants * (1 - y % 2))
                - has("left") * (1 - slants * (y % 2));
            y = y + has("down") - has("up");
        }
        assert_eq!((cells[0], &field["costs"][y][x]), (cost(unit), &json!(0)), "{unit}");
        assert!(cells.is_sorted_by(|a, b| a > b));
    }
    let files = samples();
    assert_eq!(files.run("grid keep --flow --max-expansions 3 --draw a.svg").code, 3);
    assert!(!files.0.path().join("a.svg").exists());
    assert_eq!(files.run("grid keep --flow --draw keep").code, 2);
}

#[test]
fn an_end_that_snaps_is_told() {
    let output = samples().run("grid keep --size 2 --to 11,0 --snap --json");
    assert_eq!(output.stderr, "note: the goal has moved from 11,0 to 10,0\n");
    assert_eq!(output.json()["path"].as_array().unwrap().last(), Some(&json!([10, 0])));
    assert_eq!(costs("keep --batch clicks"), [None, Some(3.0)]);
    assert_eq!(costs("keep --batch clicks --size 2 --snap")[1], Some(2.0));
}

#[test]
fn sketches() {
    let files = samples();
    let sketch = |arguments: &str| {
        let text = files.run(&format!("grid {arguments}")).stdout;
        let paragraphs = Vec::from_iter(text.split("\n\n"));
        format!("$ {arguments}\n{}\n\n", paragraphs[..paragraphs.len() - 1].join("\n\n"))
    };
    let all = [
        "keep --moves 6",
        "keep --moves 6 --turning-points",
        "keep --moves 6 --turn-cost 1 --turning-points",
        "marsh --terrain m=3 --moves 6 --flow",
    ];
    insta::assert_snapshot!(String::from_iter(all.map(sketch)));
}

/// The corners of the path in a picture, in cells of 80 pixels.
fn drawn_path(svg: &str) -> Vec<f64> {
    let document = Document::parse(svg).unwrap();
    let points = document.descendants().find_map(|node| node.attribute("points")).unwrap();
    points.split(' ').map(|it| (it.parse::<f64>().unwrap() / 0.8).round() / 100.0).collect()
}

#[test]
fn pictures_draw_a_path_where_it_runs() {
    let files = samples();
    let path = |arguments: &str| drawn_path(&files.draw(&format!("grid {arguments}")));
    assert_eq!(path("pillar --moves any --to 3,2"), [0.5, 0.5, 2.0, 2.0, 3.5, 2.5]);
    assert_eq!(path("open --moves any --ends corners"), [0.0, 0.0, 3.0, 4.0]);
    assert_eq!(path("open --size 3 --to 2,0"), [1.5, 1.5, 3.5, 1.5]);
    // The centre of a hexagon lies 1/√3 below its top, and rows are √3/2 apart.
    assert_eq!(path("open --moves 6 --to 2,4"), [0.5, 0.58, 2.5, 4.04]);
    assert_eq!(path("open --moves 6 --to 2,4 --sense 1"), [0.5, 0.58, 2.5, 4.04]);
    assert!(says(&files.draw("grid keep --size 2"), "unit of 2×2"));
    assert!(says(&files.draw("grid keep --flow"), "first move"));
}

#[test]
fn a_large_field_of_hexagons_makes_a_small_file() {
    let map = format!("{}\n", ".".repeat(400)).repeat(400);
    let svg = folder(&[("map", &map)]).draw("grid map --moves 6 --flow --to 9,9");
    assert!(svg.len() < 500_000 && says(&svg, "One arrow for 7×7 cells"));
}

#[test]
fn refusals() {
    let files = samples();
    let refusal = |arguments: &str| {
        let output = files.run(&format!("grid {arguments}"));
        assert_eq!(output.code, 2, "{arguments}");
        format!("{arguments}\n{}", output.stderr)
    };
    let all = [
        "keep --ends corners",
        "keep --moves any --cut-corners",
        "keep --moves any --turn-cost 1",
        "keep --moves any --flow",
        "keep --moves any --sense 1",
        "keep --moves any --all-optimal",
        "keep --moves any --max-depth 3",
        "keep --moves any -a jps",
        "keep --moves any --heuristic octile",
        "marsh --terrain m=3 --moves any -a astar",
        "marsh --terrain m=3 --moves any --prepare",
        "--batch gate.scen --moves any --prepare",
        "keep --moves 6 --size 2",
        "keep --moves 6 --cut-corners",
        "keep --moves 6 --heuristic manhattan",
        "keep --heuristic hexagonal",
        "keep --size 0",
        "keep --size 3",
        "keep --size 2 --obstacles guard",
        "keep --turn-cost -1",
        "keep --turn-cost 1 --prepare",
        "keep --turn-cost 1 -a bidirectional",
        "keep --turn-cost 1 --obstacles guard",
        "keep --fewest-turns --turn-cost 1",
        "keep --fewest-turns -a bfs",
        "keep --fewest-turns --sense 1",
        "keep --fewest-turns --draw a.html",
        "keep --flow --from 0,0",
        "keep --flow --turn-cost 1",
        "keep --flow --draw a.html",
        "keep --flow --draw-tree a.svg",
        "keep --snap --to 40,0",
    ];
    insta::assert_snapshot!(String::from_iter(all.map(refusal)));
}
