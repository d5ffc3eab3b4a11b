//! Pipes, signals and the system's limits.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::{Output, folder};

#[test]
fn a_closed_pipe_ends_the_program_silently() {
    let files = folder(&[("trips.txt", &"Arad Neamt\n".repeat(20_000))]);
    let mut command = files.command("romania --batch trips.txt --json");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.contains(r#""cost":824"#));
    let output = Output::from(child.wait_with_output().unwrap());
    assert_eq!((output.code, &*output.stderr), (0, ""));
}

#[cfg(unix)]
#[test]
fn an_interrupt_prints_what_is_known() {
    // The second query never ends: depth-first tree search goes to and fro between two cities.
    let files = folder(&[("trips.txt", "Arad Sibiu\nArad Neamt\nArad Sibiu\n")]);
    let mut command = files.command("romania --batch trips.txt --threads 1 -a dfs --tree --json");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().contains(r#""cost":140"#));
    // As `timeout` sends it. The second may find the program gone.
    let twice = format!("kill -INT {0} && (kill -INT {0} || true)", child.id());
    let mut kill = std::process::Command::new("sh");
    assert!(kill.args(["-c", &twice]).status().unwrap().success());
    assert!(lines.next().unwrap().contains(r#""reason":"interrupted""#));
    assert_eq!((lines.next(), child.wait().unwrap().code()), (None, Some(3)));
}

#[cfg(target_os = "linux")]
#[test]
fn a_hopeless_search_stops_within_the_address_space() {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -v 200000 && exec \"$0\" checkers -a bfs --json"]);
    let output = Output::from(shell.arg(assert_cmd::cargo::cargo_bin!("search")).output().unwrap());
    assert_eq!((output.code, output.json()["reason"].as_str()), (3, Some("memory")));
    assert!(output.stderr.contains("--max-memory"));
}
