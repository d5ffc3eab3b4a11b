//! `--matrix`.

use serde_json::{Value, json};

use crate::{Folder, TOWN, folder};

fn samples() -> Folder {
    folder(&[
        ("edges.csv", "S,A,1.5\nA,G,2\nS,G,4\nG,=B,1"),
        ("maze.txt", include_str!("../../../docs/samples/maze.txt")),
        ("town.osm", TOWN),
        ("h.csv", "A,1"),
    ])
}

#[test]
fn each_cost_is_that_of_a_single_query() {
    let files = samples();
    for (problem, ends) in [
        ("romania", &["Arad", "bucharest", "Neamt", "Arad"][..]),
        ("graph edges.csv", &["S", "A", "G"]),
        ("grid --moves 8", &["1,1", "4,4", "5,1"]),
        ("grid maze.txt", &["0,0", "8,4", "4,2"]),
        ("route town.osm", &["1,2", "1.004,2.03", "1,2.06", "1,2.01"]),
        ("route town.osm --close 106 --by distance", &["1,2", "1.004,2.03", "1,2.06"]),
    ] {
        let cost = |from, to| {
            files.run(&format!("{problem} --from {from} --to {to} --json")).json()["cost"].clone()
        };
        let row = |from| Value::from_iter(ends.iter().map(|to| cost(from, to)));
        let costs = Value::from_iter(ends.iter().map(row));
        for more in ["--threads 1", "--threads 3", "--prepare"] {
            let output =
                files.pipe(&format!("{problem} --matrix - --json {more}"), &ends.join("\n"));
            assert_eq!((output.code, &output.json()["costs"]), (0, &costs), "{problem} {more}");
        }
    }
}

#[test]
fn text_and_csv_mark_where_there_is_no_path() {
    let table =
        |more| samples().pipe(&format!("graph edges.csv --matrix -{more}"), "node\nS\n=B").stdout;
    assert_eq!(table(" --csv"), "from,S,'=B\nS,0,4.5\n'=B,,0\n");
    let text = table("");
    let mut rows = text.lines().map(|line| Vec::from_iter(line.split_whitespace()));
    assert!(rows.any(|row| row == ["=B", "-", "0"]) && text.contains("4 costs in"), "{text}");
}

#[test]
fn names_with_spaces_may_follow_a_title_and_a_header() {
    let output =
        samples().pipe("romania --matrix - --json", "Our depots\n\nCity\nRimnicu Vilcea\nSibiu");
    assert_eq!(output.json()["costs"], json!([[0, 80], [80, 0]]));
}

#[test]
fn a_limit_leaves_no_table() {
    for (limit, reason) in
        [("--max-expansions 2", "expansions"), ("--prepare --max-memory 1", "memory")]
    {
        let output = samples().pipe(&format!("romania --matrix - --json {limit}"), "Arad\nNeamt");
        let stopped = json!({"status": "stopped", "reason": reason, "optimal": false});
        assert_eq!((output.code, output.json()), (3, stopped));
    }
}

#[test]
fn a_bad_end_or_an_option_without_effect_is_refused() {
    let many = "Arad\n".repeat(20_001);
    for (arguments, ends, why) in [
        ("romania", "Arad\nParis", "line 2"),
        ("romania", "Rimnicu Vilcea\nArd", r#"line 2: there is no node "Ard""#),
        ("romania", "", "no rows"),
        ("romania", &many, "at most 20000"),
        ("grid maze.txt", "0,0\n1,1", "line 2: 1,1 is a wall"),
        ("route town.osm", "1,2\n5,5", "line 2"),
        ("romania --from Arad", "Arad", "--from and --to cannot apply"),
        ("romania -a bfs", "Arad", "--algorithm cannot apply"),
        ("grid --sense 1", "1,1", "--matrix cannot apply"),
        ("graph edges.csv --estimates h.csv", "S", "--estimates and --coordinates cannot apply"),
        ("route town.osm --alternatives 2", "1,2", "--alternatives cannot apply"),
        ("checkers", "1", "--matrix cannot apply"),
    ] {
        let output = samples().pipe(&format!("{arguments} --matrix -"), ends);
        assert!(output.code == 2 && output.stderr.contains(why), "{arguments}: {}", output.stderr);
    }
}
