//! `--compare`.

use serde_json::Value;

use crate::{DETOUR, Output, folder, run};

/// The table without its last column, whose width depends on the times.
fn snapshot(name: &str, Output { code, stdout, .. }: Output) {
    assert_eq!(code, 0);
    let filters = vec![(r"(?m) +([\d.]+|ms)$", ""), ("─+", "─")];
    insta::with_settings!({filters => filters, omit_expression => true}, {
        insta::assert_snapshot!(name, stdout);
    });
}

fn column(output: Output, key: &str) -> Vec<Value> {
    assert_eq!(output.code, 0, "{}", output.stderr);
    output.lines().iter().map(|line| line[key].clone()).collect()
}

#[test]
fn every_strategy_on_romania() {
    snapshot("strategies", run("romania --compare --max-expansions 1000"));
}

#[test]
fn one_strategy_with_every_heuristic() {
    snapshot(
        "heuristics",
        run("tiles 7,2,4,5,0,6,8,3,1 -a astar --compare --max-expansions 10000"),
    );
}

#[test]
fn each_row_is_the_search_that_runs_alone() {
    for mut row in run("romania --compare --json --max-expansions 1000").lines() {
        let mut alone =
            run(&format!("romania --json -a {}", row["algorithm"].as_str().unwrap())).json();
        row.as_object_mut().unwrap().retain(|key, _| key != "branching_factor");
        for line in [&mut row, &mut alone] {
            line["stats"]["seconds"].take();
        }
        assert_eq!(row, alone);
    }
}

#[test]
fn only_strategies_that_apply_are_run() {
    let jam = "rush-hour BB...C/..D..C/AAD..C/....../..EEE./...... --compare --json";
    let names = column(run(&format!("{jam} --max-expansions 9")), "algorithm");
    assert!(!names.contains(&"bidirectional".into()) && !names.contains(&"dls".into()));
    let names = column(run("romania --compare --json --max-depth 9"), "algorithm");
    assert!(names.contains(&"bidirectional".into()) && names.contains(&"dls".into()));
}

#[test]
fn a_graph_is_read_once_for_all_its_heuristics() {
    let command = "graph - --estimates h.csv --from S --to G -a astar --compare --json";
    assert_eq!(
        column(folder(&DETOUR).pipe(command, DETOUR[0].1), "heuristic"),
        ["estimates", "zero"]
    );
}

#[test]
fn options_without_a_place_in_the_table_are_refused() {
    for (options, named) in [
        ("--trace", "--trace"),
        ("--draw x.svg", "--draw"),
        ("--paths 2", "--paths"),
        ("--weight 2", "--weight"),
        ("-a bfs", "uses no estimate"),
        ("-a astar --heuristic zero", "--heuristic"),
    ] {
        let Output { code, stderr, .. } = run(&format!("romania --compare {options}"));
        assert!(code == 2 && stderr.contains(named), "{options}: {stderr}");
    }
}
