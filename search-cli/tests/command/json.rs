//! What scripts read.

use serde_json::{Value, json};

use crate::{DETOUR, folder, run};

fn taken(result: &Value) -> String {
    result["trace"].as_array().unwrap().iter().map(|step| step["state"].as_str().unwrap()).collect()
}

#[test]
fn a_whole_result() {
    let mut result = run("romania --to Zerind --trace --heuristic zero --json").json();
    assert!(result["stats"]["seconds"].take().is_f64());
    let expected = json!({
        "status": "solved", "algorithm": "astar",
        "heuristic": "zero", "optimal": true, "lower_bound": 75,
        "cost": 75, "path": ["Arad", "Zerind"], "actions": ["Zerind"],
        "stats": {
            "expanded": 1, "generated": 3, "peak_frontier": 3, "peak_nodes": 4, "seconds": null,
        },
        "trace": [
            {"state": "Arad", "g": 0, "h": 0, "f": 0, "frontier": ["Zerind", "Timisoara", "Sibiu"]},
            {"state": "Zerind", "g": 75, "h": 0, "f": 75, "frontier": ["Timisoara", "Sibiu"]},
        ],
    });
    assert_eq!(result, expected);
}

#[test]
fn every_strategy_on_romania() {
    for (strategy, cost, is_optimal) in [
        ("bfs", 450, false),
        ("bfs --tree", 450, false),
        ("dfs", 450, false),
        ("ucs", 418, true),
        ("ucs --tree --ties name", 418, true),
        ("greedy", 450, false),
        ("astar --ties lifo", 418, true),
        ("astar --weight 2", 450, false),
    ] {
        let result = run(&format!("romania --json -a {strategy}")).json();
        assert_eq!(
            [&result["cost"], &result["optimal"]],
            [&json!(cost), &json!(is_optimal)],
            "{strategy}"
        );
    }
}

#[test]
fn decimal_costs_are_exact() {
    let output = folder(&[]).pipe("graph - --from S --to G --json", "S,A,0.1\nA,G,0.7");
    assert!(output.stdout.contains(r#""cost":0.8,"#), "{}", output.stdout);
    let output = run("checkers 3,2,1/ --arc-cost 0.1 --json");
    assert!(output.stdout.contains(r#""cost":0.3,"#), "{}", output.stdout);
}

#[test]
fn tie_orders() {
    let files = folder(&[("fork.csv", "S,B,1\nS,A,1\nS,C,1\nA,G,5\nB,G,5\nC,G,5")]);
    for (ties, order) in [("fifo", "SBACG"), ("lifo", "SCABG"), ("name", "SABCG")] {
        let command = format!("graph fork.csv --from S --to G -a ucs --trace --json --ties {ties}");
        assert_eq!(taken(&files.run(&command).json()), order);
    }
}

#[test]
fn the_default_does_not_trust_an_overestimate() {
    let files = folder(&[("edges.csv", "S,G,90\nS,A,30\nA,G,30"), ("h.csv", "A,72")]);
    let command = "graph edges.csv --estimates h.csv --from S --to G --json";
    let answer = |command: &str| {
        let result = files.run(command).json();
        json!([result["algorithm"], result["cost"], result["optimal"]])
    };
    assert_eq!(answer(command), json!(["ucs", 60, true]));
    assert_eq!(answer(&format!("{command} -a astar")), json!(["astar", 90, false]));
    assert_eq!(folder(&DETOUR).run(command).json()["algorithm"], "astar");
}

#[test]
fn each_limit_stops_with_its_reason() {
    for (reason, limit) in [("expansions", "5"), ("time", "0"), ("memory", "1M"), ("depth", "1")] {
        let output = run(&format!("checkers -a astar --json --max-{reason} {limit}"));
        assert_eq!((output.code, &output.json()["reason"]), (3, &json!(reason)));
        assert_eq!(output.stderr.contains("--weight"), reason == "memory");
    }
}

#[test]
fn no_path_keeps_the_costs() {
    let result = run("romania --json --no-path --partial --max-expansions 1").json();
    assert_eq!(result["partial"], json!({"cost": 140}));
    let result = run("romania --json --no-path").json();
    assert_eq!((&result["cost"], result.get("path")), (&json!(418), None));
}

#[test]
fn a_long_trace_is_cut_and_the_search_goes_on() {
    let output = run("checkers --arc-cost 0.2 --trace --no-path --json");
    let result = output.json();
    assert_eq!([&result["status"], &result["trace_cut"]], [&json!("solved"), &json!(true)]);
    let steps = result["trace"].as_array().unwrap().len();
    assert!(output.stderr.contains(&format!("cut after {steps} steps")), "{}", output.stderr);
}
