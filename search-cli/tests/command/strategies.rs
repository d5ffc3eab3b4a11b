//! Every strategy and question, through the one driver.

use serde_json::{Value, json};

use crate::text::snapshot;
use crate::{DETOUR, folder, run};

const JAM: &str = "BB...C/..D..C/AAD..C/....../..EEE./......";

fn costs(result: &Value) -> Vec<&Value> {
    result["solutions"].as_array().unwrap().iter().map(|solution| &solution["cost"]).collect()
}

#[test]
fn optimal_strategies_agree_on_every_problem() {
    let jam = format!("rush-hour {JAM}");
    for problem in
        ["romania", "grid --moves 8", "tiles 4,1,3/7,2,6/_,5,8", "checkers 6,1,4/3,2,5", &jam]
    {
        let optimum = run(&format!("{problem} -a ucs --json")).json()["cost"].clone();
        for strategy in ["ida", "rbfs", "sma", "bidirectional", "anytime"] {
            if problem != jam || strategy != "bidirectional" {
                let result = run(&format!("{problem} -a {strategy} --json")).json();
                let found = [&result["algorithm"], &result["cost"], &result["optimal"]];
                assert_eq!(found, [&json!(strategy), &optimum, &json!(true)], "{problem}");
            }
        }
    }
}

#[test]
fn every_strategy_obeys_a_limit() {
    for strategy in
        ["dls --max-depth 9", "ids", "ida", "rbfs", "sma", "bidirectional", "beam", "anytime"]
    {
        let output = run(&format!("romania --to Neamt --max-expansions 2 --json -a {strategy}"));
        assert_eq!(
            (output.code, &output.json()["reason"]),
            (3, &json!("expansions")),
            "{strategy}"
        );
    }
}

#[test]
fn traces() {
    for (name, options) in [
        ("dls", "-a dls --max-depth 2"),
        ("ids", "-a ids"),
        ("ida", "-a ida"),
        ("rbfs", "-a rbfs"),
        ("sma", "--max-nodes 5"),
        ("bidirectional", "-a bidirectional"),
        ("beam", "--beam-width 2"),
        ("anytime", "-a anytime"),
    ] {
        snapshot(&format!("{name}_trace"), run(&format!("romania --trace {options}")));
    }
}

#[test]
fn a_json_trace_has_limits_and_backed_up_values() {
    let trace = &run("romania -a rbfs --trace --json").json()["trace"];
    assert_eq!([&trace[1]["state"], &trace[1]["limit"]], [&json!("Sibiu"), &json!(447)]);
    let backed_up = json!({"backed_up": {"state": "Rimnicu Vilcea", "f": 418}});
    assert!(trace[3]["events"].as_array().unwrap().contains(&backed_up), "{trace}");
}

#[test]
fn several_solutions() {
    snapshot("all_optimal", run("grid --all-optimal"));
    snapshot("paths", run("romania --paths 3"));
    assert_eq!(costs(&run("romania --paths 3 -a ucs --json").json()), [418, 450, 575]);
    assert_eq!(costs(&run("grid --all-optimal --paths 1 --json").json()), [6]);
}

#[test]
fn a_huge_number_of_solutions_is_counted_and_not_listed() {
    let field = folder(&[("field", &vec![".".repeat(31); 31].join("\n"))]);
    let result = field.run("grid field --from 0,0 --to 30,30 --all-optimal --json").json();
    // 60 choose 30.
    assert_eq!(result["solution_count"], 118_264_581_564_861_424_u64);
    assert_eq!((costs(&result).len(), &result["solutions_cut"]), (1000, &json!(true)));
}

#[test]
fn heuristic_check() {
    let check = "graph edges.csv --estimates h.csv --from S --to G --check-heuristic";
    snapshot("inconsistent", folder(&DETOUR).run(check));
    snapshot("inadmissible", run("checkers 2,1/3,4 --arc-cost 0.2 --check-heuristic"));
    let output = run("checkers --check-heuristic --max-expansions 100 --json");
    let result = output.json();
    assert_eq!((output.code, &result["admissible"]), (0, &Value::Null));
    assert_eq!(result["reason"], "expansions");
}

#[test]
fn checkers_is_quick_by_default_and_proves_on_request() {
    let quick = run("checkers --json").json();
    assert!(quick["cost"].as_u64().unwrap() <= 47 && quick["lower_bound"].as_u64().unwrap() >= 43);
    let proven = run("checkers 9,8,7/6,5,4/3,2,1 --optimal --json").json();
    assert_eq!([&proven["cost"], &proven["optimal"]], [&json!(16), &json!(true)]);
}

#[test]
fn rush_hour() {
    snapshot("rush_hour", run(&format!("rush-hour {JAM}")));
    let lines = folder(&[]).pipe("rush-hour --batch - --json", &format!("easy {JAM}\nAA")).lines();
    assert_eq!(lines[0]["label"], "easy");
    assert_eq!(lines[0]["path"][0], JAM.replace('/', "").replace('.', "o"));
    assert_eq!(
        lines[1]["message"],
        "standard input, line 2: a board has 36 cells, but this one has 2"
    );
}

#[test]
fn ties_by_name_order_siblings_as_people_list_names() {
    let files = folder(&[("edges", "S,n10\nS,n2\nS,B\nS,a\nn10,G")]);
    for algorithm in ["bfs", "dfs", "dls --max-depth 2", "ucs", "greedy", "astar", "bfs --tree"] {
        let command =
            format!("graph edges --from S --to G --trace --json --ties name -a {algorithm}");
        let result = files.run(&command).json();
        let taken = result["trace"].as_array().unwrap().iter().map(|step| &step["state"]);
        assert_eq!(Vec::from_iter(taken), ["S", "a", "B", "n2", "n10", "G"], "{algorithm}");
    }
    let files = folder(&[("edges", "S,B\nS,A\nB,G\nA,G")]);
    let rows = files.run("graph edges --from S --to G --compare --ties name --json").lines();
    for row in &rows[..7] {
        assert_eq!(row["path"][1], "A", "{row}");
    }
}

/// Boards whose linear conflict belies the work that they take.
const FAR_BUT_EASY: &str = "0,8,10,12/4,2,13,3/5,1,14,15/6,7,9,11";
const NEAR_BUT_HARD: &str = "10,2/7,8/6,1/0,4/3,5/11,9";

#[test]
fn a_named_strategy_on_tiles_gets_the_strongest_heuristic_that_pays() {
    let (easy, hard) = ("7,2,4,5,0,6,8,3,1", "15,14,13,12,11,10,9,8,7,6,5,4,3,1,2,0");
    for (arguments, heuristic) in [
        (format!("{easy} -a astar"), "linear-conflict"),
        (format!("{easy} -a astar --trace"), "manhattan"),
        (format!("{hard} -a greedy"), "linear-conflict"),
        (format!("{hard} -a bfs --partial --max-expansions 9"), "linear-conflict"),
        (format!("{FAR_BUT_EASY} -a ida"), "linear-conflict"),
        (format!("{NEAR_BUT_HARD} -a astar --max-expansions 9"), "patterns"),
    ] {
        let result = run(&format!("tiles {arguments} --json --no-path")).json();
        assert_eq!(result["heuristic"], heuristic, "{arguments}");
    }
    // The tables are begun, and count towards the limit.
    let output = run(&format!("tiles {hard} -a ida --heuristic patterns --max-time 0 --json"));
    assert!(output.stderr.contains("the tables stopped at the limit on time"), "{}", output.stderr);
    assert_eq!(output.json()["reason"], "time");
}

#[test]
fn the_time_limit_covers_the_check_of_estimates() {
    // The estimate is admissible but not consistent, so the check searches the whole chain.
    let edges = String::from_iter((0..20_000).map(|node| format!("{node},{}\n", node + 1)));
    let files = folder(&[("edges", &edges), ("h", "5,9")]);
    let command = "graph edges --estimates h --from 20000 --to 20000 --json";
    assert_eq!(files.run(command).json()["algorithm"], "astar");
    assert_eq!(files.run(&format!("{command} --max-time 0")).json()["algorithm"], "ucs");
    let listing = "graph edges --estimates h --from 0 --to 20000 --json -a astar --paths 2";
    let listing = files.run(&format!("{listing} --max-time 0"));
    assert_eq!((listing.code, &listing.json()["reason"]), (3, &"time".into()));
}

#[test]
fn ties_by_name_read_every_number_in_a_name() {
    let names =
        ["9th", "10th", "n", "n007", "N8", "n99999999999999999999", "r2c9", "r2c10", "r10c1"];
    let edges = String::from_iter(names.iter().rev().map(|name| format!("S,{name}\n")));
    let files = folder(&[("edges", &(edges + "r10c1,G"))]);
    for algorithm in ["bfs", "dfs", "ucs", "ids", "ida"] {
        let command =
            format!("graph edges --from S --to G --trace --json --ties name -a {algorithm}");
        let result = files.run(&command).json();
        let trace = result["trace"].as_array().unwrap();
        let goal = trace.len() - 1;
        let taken = trace[goal - names.len()..goal].iter().map(|step| &step["state"]);
        assert_eq!(Vec::from_iter(taken), names, "{algorithm}");
    }
}

#[test]
fn tables_take_their_share_of_the_memory_limit() {
    let held = |heuristic| {
        let options = format!("-a bfs --partial --heuristic {heuristic} --max-memory 4M --json");
        let result = run(&format!("tiles {NEAR_BUT_HARD} {options}")).json();
        assert_eq!([&result["heuristic"], &result["reason"]], [heuristic, "memory"]);
        result["stats"]["peak_nodes"].as_u64().unwrap()
    };
    // The tables take more than a quarter of the limit.
    assert!(4 * held("patterns") < 3 * held("manhattan"));
}
