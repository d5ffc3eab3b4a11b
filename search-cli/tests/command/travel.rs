//! Travellers and moving obstacles.

use serde_json::json;

use crate::text::snapshot;
use crate::{Folder, folder};

fn samples() -> Folder {
    folder(&[
        ("maze.txt", include_str!("../../../docs/samples/maze.txt")),
        ("closure.csv", include_str!("../../../docs/samples/closure.csv")),
        ("doors.csv", include_str!("../../../docs/samples/doors.csv")),
        ("guards.txt", include_str!("../../../docs/samples/guards.txt")),
        ("shut.csv", "2,8,4,#"),
    ])
}

#[test]
fn the_text_says_where_and_why_each_plan_changed() {
    let files = samples();
    snapshot("travel_closure", files.run("romania --changes closure.csv"));
    snapshot("travel_unknown", files.run("grid maze.txt --sense 1 --changes doors.csv -a astar"));
    snapshot("travel_cut_off", files.run("grid maze.txt --changes shut.csv"));
}

#[test]
fn one_who_is_cut_off_has_the_way_walked_as_partial() {
    let result = samples().run("grid maze.txt --changes shut.csv --json").json();
    assert_eq!(
        json!([result["status"], result["partial"]["cost"], result["replans"]]),
        json!(["no_solution", 2, 1])
    );
}

#[test]
fn romanias_table_gives_way_to_a_cheap_road_named_from_either_end() {
    let files = folder(&[("c.csv", "0,bucharest,Fagaras,0.25")]);
    let result = files.run("romania --changes c.csv --json").json();
    assert_eq!(json!([result["cost"], result["optimal"]]), json!([239.25, true]));
}

#[test]
fn rows_apply_both_ways_if_the_graph_is_undirected() {
    let files = folder(&[
        ("e.csv", "1,2,1\n2,3,1\n1,3,5"),
        (
            "t.csv",
            "source,target,weight,Type\n1,2,1,Undirected\n2,3,1,Undirected\n1,3,5,Undirected",
        ),
        ("m.mtx", "%%MatrixMarket matrix coordinate real symmetric\n3 3 3\n2 1 1\n3 2 1\n3 1 5"),
        ("h.csv", "2,0.5"),
        ("c.csv", "1,3,2,9.125\n1,3,1,2.001"),
    ]);
    for graph in ["e.csv --undirected", "t.csv", "m.mtx --estimates h.csv"] {
        let result =
            files.run(&format!("graph {graph} --from 1 --to 3 --changes c.csv --json")).json();
        assert_eq!(json!([result["cost"], result["path"]]), json!([4.001, ["1", "2", "1", "3"]]));
    }
    let error = files.run("graph e.csv --from 1 --to 3 --changes c.csv").stderr;
    assert!(
        error.contains(r#"c.csv, line 1: there is no edge from "3" to "2", only one"#),
        "{error}"
    );
}

#[test]
fn terrain_may_appear_only_in_the_changes() {
    let files = folder(&[("m.txt", "S..G"), ("c.csv", "1,2,0,m")]);
    assert_eq!(files.run("grid m.txt --changes c.csv --terrain m=4 --json").json()["cost"], 6);
}

#[test]
fn the_picture_and_the_page_have_each_plan_given_up() {
    let files = samples();
    for file in ["a.svg", "a.html"] {
        let result = files.run(&format!("grid maze.txt --sense 1 --json --draw {file}")).json();
        let text = std::fs::read_to_string(files.0.path().join(file)).unwrap();
        assert_eq!(result["replans"], text.matches(r#"<g class="plan">"#).count());
        assert!(text.contains("way walked") && text.contains("plan given up"));
    }
}

#[test]
fn a_path_past_obstacles_has_a_cell_for_each_tick() {
    let files =
        folder(&[("m.txt", "S.G\n#.#"), ("o.txt", "1,0 1,0 1,1"), ("on.txt", "0,0 1,0 1,1")]);
    for strategy in ["astar", "bfs", "ida", "rbfs", "sma", "beam", "anytime", "greedy"] {
        let result =
            files.run(&format!("grid m.txt --obstacles o.txt --json -a {strategy}")).json();
        assert_eq!(result["path"], json!([[0, 0], [0, 0], [1, 0], [2, 0]]), "{strategy}");
        assert_eq!(result["actions"], json!(["wait", "right", "right"]));
    }
    snapshot("obstacle_on_the_start", files.run("grid m.txt --obstacles on.txt"));
}

#[test]
fn a_cell_that_is_taken_at_two_ticks_has_one_number_in_the_picture() {
    let files = samples();
    files.run("grid maze.txt --obstacles guards.txt -a bfs --draw a.svg");
    let picture = std::fs::read_to_string(files.0.path().join("a.svg")).unwrap();
    let tags =
        picture.split('<').filter_map(|it| Some(it.strip_prefix("text ")?.split_once('>')?.0));
    let numbers = Vec::from_iter(tags.filter(|tag| tag.contains(r#"font-size="16""#)));
    assert!(numbers.len() > 20);
    assert_eq!(std::collections::HashSet::<_>::from_iter(&numbers).len(), numbers.len());
}

#[test]
fn what_cannot_apply_is_refused_with_its_reason() {
    let files = folder(&[
        ("m.txt", "S.G\n#m."),
        ("step.csv", "step,x,y,symbol\n-1,0,0,#"),
        ("symbol.csv", "0,0,0,?"),
        ("outside.csv", "0,9,0,#"),
        ("cost.csv", "0,Arad,Sibiu,shut"),
        ("jump.txt", "1,0\n0,0 2,0"),
        ("odd.txt", "1,0 2"),
        ("o.txt", "2,1"),
    ]);
    let on_grid = [
        "--changes step.csv",
        "--changes symbol.csv",
        "--changes outside.csv",
        "--obstacles jump.txt",
        "--obstacles odd.txt",
        "--obstacles o.txt",
        "--obstacles o.txt --sense 1",
        "--obstacles o.txt --max-depth 3",
        "--sense 0",
        "--sense 1 -a dfs",
        "--sense 1 --trace",
        "--sense 1 -a ucs --heuristic euclidean --partial",
        "--sense 1 --prepare",
    ];
    let commands = on_grid.map(|options| format!("grid m.txt --terrain m=2 {options}"));
    let refusal = |command: String| {
        let output = files.run(&command);
        assert_eq!(output.code, 2, "{command}");
        format!("{command}\n{}", output.stderr)
    };
    let all = commands.into_iter().chain(["romania --changes cost.csv".into()]);
    insta::assert_snapshot!("travel_refusals", String::from_iter(all.map(refusal)));
}
