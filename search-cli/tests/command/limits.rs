//! What a search says when a limit binds.

use serde_json::json;

use crate::{Folder, folder, run};

/// A map whose first cell is walled in. At no cost, every move of the rest closes a cycle, and listing
/// one path without loops takes quadratic time.
pub fn free_field(side: usize) -> Folder {
    let (row, last) = (".".repeat(side - 2), side - 1);
    let map = format!(".#{row}\n") + &format!("##{row}\n").repeat(last);
    folder(&[("map", &map), ("trips", &format!("0,0 0,0\n2,0 {last},{last}\n0,0 0,0\n"))])
}

pub const ALL_FREE_PATHS: &str = "grid map --terrain .=0 --all-optimal --json --no-path";

#[test]
fn listing_among_zero_cost_cycles_holds_to_the_time_limit() {
    let output =
        free_field(500).run(&format!("{ALL_FREE_PATHS} --from 2,0 --to 499,499 --max-time 1"));
    assert_eq!((output.code, &output.json()["reason"]), (3, &json!("time")));
}

#[test]
fn paths_through_zero_cost_cycles_are_counted_without_loops() {
    let files = folder(&[("edges", "S,A,0\nS,B,0\nS,G,0\nA,B,0\nA,G,0\nB,G,0")]);
    let result = files.run("graph edges --undirected --from S --to G --all-optimal --json").json();
    // Straight, by A, by B, and by both in either order.
    assert_eq!(result["solution_count"], 5);
    assert_eq!(result["solutions"].as_array().unwrap().len(), 5);
}

#[test]
fn a_depth_limit_finds_the_dearer_solution_that_fits() {
    // The cheapest way to B takes two steps, and leaves none for G.
    let files = folder(&[("edges", "S,A,1\nA,B,1\nS,B,5\nB,G,1")]);
    for algorithm in [
        "astar",
        "ucs",
        "greedy",
        "bfs",
        "dfs",
        "dls",
        "ids",
        "ida",
        "rbfs",
        "sma",
        "bidirectional",
        "beam",
        "anytime",
    ] {
        let search = format!("graph edges --from S --to G --json -a {algorithm} --max-depth");
        let result = files.run(&format!("{search} 2")).json();
        let found = json!([result["path"], result["cost"], result["optimal"]]);
        assert_eq!(found, json!([["S", "B", "G"], 6, false]), "{algorithm}");
        assert_eq!(files.run(&format!("{search} 1")).json()["reason"], "depth", "{algorithm}");
    }
}

#[test]
fn a_narrow_beam_blames_its_width() {
    let files = folder(&[("edges", "S,A,1\nS,B,2\nB,G,1"), ("trips", "S,G")]);
    let output = files.run("graph edges --from S --to G --beam-width 1");
    let text = output.stdout + &output.stderr;
    assert!(
        output.code == 3 && text.contains("--beam-width") && !text.contains("memory"),
        "{text}"
    );
    let batch = files.run("graph edges --batch trips --beam-width 1");
    assert!(batch.stdout.contains("width limit") && !batch.stderr.contains("memory"));
    assert_eq!(files.run("graph edges --from S --to G --beam-width 2").code, 0);
    // A beam that dropped nothing has a proof, and one that ran out of memory says so.
    assert_eq!(files.run("graph edges --from A --to G --beam-width 1").code, 1);
    let output = run("checkers --beam-width 1000000 --max-memory 1M");
    assert!(output.code == 3 && output.stdout.contains("memory"), "{}", output.stdout);
}
