//! What people read.

use crate::{DETOUR, Output, folder, run};

pub fn snapshot(name: &str, output: Output) {
    let Output { code, stdout, stderr } = output;
    insta::with_settings!({filters => [(r" +\d+\.\d\d m?s", " [time]")], omit_expression => true}, {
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
    let files = folder(&[("edges.csv", "S,a\x1b[2J\x07b,1\na\x1b[2J\x07b,G,1")]);
    let output = files.run("graph edges.csv --from S --to G --trace");
    assert!(output.stdout.contains(r"S → a\u{1b}[2J\u{7}b → G"), "{}", output.stdout);
    assert!(!output.stdout.contains(['\x1b', '\x07']));
    let output = files.run("graph edges.csv --from S --to \x07");
    assert!(output.stderr.contains(r"\u{7}"), "{}", output.stderr);
}

#[test]
fn a_small_cost_does_not_read_as_zero() {
    let output = folder(&[]).pipe("graph - --from a --to b", "a,b,2.5e-12");
    assert!(output.stdout.contains("at cost 0.0000000000025\n"), "{}", output.stdout);
}
