//! What people read.

use crate::{DETOUR, Output, folder, run};

pub fn snapshot(name: &str, output: Output) {
    let Output { code, stdout, stderr } = output;
    insta::with_settings!({filters => [(r" +\d+\.\d+ m?s", " [time]")], omit_expression => true}, {
        insta::assert_snapshot!(name, format!("exit {code}\n\n{stdout}{stderr}"));
    });
}

#[test]
fn romania_trace() {
    snapshot("romania_trace", run("romania --trace"));
}

#[test]
fn uninformed_trace_has_no_estimates() {
    snapshot("uniform_cost_trace", run("romania -a ucs --to Sibiu --trace"));
}

#[test]
fn trace_shows_cheaper_paths() {
    let command = "graph edges.csv --estimates h.csv --from S --to G --trace --cheaper-path";
    for policy in ["propagate", "reopen", "ignore"] {
        snapshot(policy, folder(&DETOUR).run(&format!("{command} {policy}")));
    }
}

#[test]
fn boards() {
    snapshot("tiles", run("tiles 4 1 3 7 2 6 _ 5 8"));
    snapshot("tiles_unsolvable", run("tiles 2 1 3 _"));
    snapshot("checkers_trace", run("checkers 2,4/3,1 --trace"));
}

#[test]
fn grids() {
    snapshot("lecture_grid", run("grid --trace"));
    let files = folder(&[("marsh.txt", "S.mm.\n.#mm.\n.#..G"), ("walled.txt", "S..#G\n...##")]);
    snapshot("terrain", files.run("grid marsh.txt --terrain m=2.5 --moves 8"));
    snapshot("walled_in", files.run("grid walled.txt --partial"));
}

#[test]
fn stopped_with_a_partial_path() {
    snapshot("partial", run("romania -a dfs --tree --max-expansions 4 --partial"));
}

#[test]
fn names_cannot_steer_the_terminal() {
    let files = folder(&[("edges.csv", "S,a\u{202e}b,1\na\u{202e}b,G,1")]);
    let output = files.run("graph edges.csv --from S --to G --trace");
    assert!(output.stdout.contains(r"S → a\u{202e}b → G"), "{}", output.stdout);
    assert!(!output.stdout.contains('\u{202e}'));
    let output = files.run("graph edges.csv --from S --to \x07");
    assert!(output.stderr.contains(r"\u{7}"), "{}", output.stderr);
}

#[test]
fn a_small_cost_does_not_read_as_zero() {
    let output = folder(&[]).pipe("graph - --from a --to b", "a,b,2.5e-12");
    assert!(output.stdout.contains("at cost 0.0000000000025\n"), "{}", output.stdout);
}

#[test]
fn a_graph_says_what_stood_in_the_way() {
    let files = folder(&[DETOUR[0], ("high.csv", "A,60")]);
    for (options, note) in [
        ("--from G --to S", "--undirected"),
        ("--from S --to G --estimates high.csv", "so they were not used"),
        ("--from S --to G --estimates high.csv -a astar", "--check-heuristic says where"),
    ] {
        let output = files.run(&format!("graph edges.csv {options}"));
        assert!(output.stdout.contains(note), "{options}: {}", output.stdout);
    }
}

#[test]
fn an_unsolvable_board_gets_no_farther_than_its_start() {
    let result = run("tiles 2,1,3,0 --partial --json").json();
    assert_eq!(result["status"], "no_solution");
    assert_eq!(result["partial"]["path"], serde_json::json!([[2, 1, 3, 0]]));
    // Tables would not fit this memory, and a note would say so.
    let board = "2,1,3,4,5,6,7,8,9,10,11,12,13,14,15,0";
    let output = run(&format!("tiles {board} --heuristic patterns --max-memory 1K"));
    assert_eq!((output.code, &*output.stderr), (1, ""));
}

#[test]
fn names_that_run_right_to_left_keep_their_places() {
    // Without the marks, a terminal shows the two names the other way round, and the arrow as it is.
    let files = folder(&[("edges", "אב,גד,7\nגד,Café,1")]);
    let command = "graph edges --from אב --to Café --trace";
    let text = files.run(command).stdout;
    for line in ["גד\u{200e} = 7", "אב\u{200e} → גד\u{200e} → Café\n"] {
        assert!(text.contains(line), "{text}");
    }
    assert_eq!(files.run(&format!("{command} --json")).json()["path"][1], "גד");
}

#[test]
fn a_long_name_does_not_widen_the_whole_trace() {
    let name = "w".repeat(70_000);
    let files = folder(&[("edges", &format!("S,{name}\n{name},G"))]);
    let text = files.run("graph edges --from S --to G --trace").stdout;
    let (trace, result) = text.split_once("Solved").unwrap();
    assert!(trace.lines().all(|line| line.chars().count() < 160));
    assert!(trace.contains(&format!(" {}…", &name[..60])) && result.contains(&name));
}
