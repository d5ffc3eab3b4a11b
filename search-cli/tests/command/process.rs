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
mod interrupts {
    use std::io::{self, BufRead, BufReader, Read, Write};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Command, Stdio};

    use signal_hook::consts::SIGINT;

    use crate::folder;
    use crate::limits::{ALL_FREE_PATHS, free_field};

    /// As `timeout` sends it, twice. The second may find the program gone.
    fn interrupt(child: &Child) {
        let twice = format!("kill -INT {0} && (kill -INT {0} || true)", child.id());
        assert!(Command::new("sh").args(["-c", &twice]).status().unwrap().success());
    }

    /// A shell leaves SIGINT ignored in a background job, and these tests may be run in one.
    fn spawn(mut command: Command) -> Child {
        // A caught signal has its default action again in a child.
        signal_hook::flag::register_conditional_default(SIGINT, std::sync::Arc::new(true.into()))
            .unwrap();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
    }

    fn assert_dies_of_it(mut child: Child) {
        assert_eq!(child.wait().unwrap().signal(), Some(SIGINT));
    }

    // The second query never ends: depth-first tree search goes to and fro between two cities.
    const TRIPS: [(&str, &str); 1] = [("trips.txt", "Arad Sibiu\nArad Neamt\nArad Sibiu\n")];
    const BATCH: &str = "romania --batch trips.txt --threads 1 -a dfs --tree --json";

    #[test]
    fn a_search_prints_what_is_known_and_dies_of_the_signal() {
        let files = folder(&TRIPS);
        let mut child = spawn(files.command(BATCH));
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert!(lines.next().unwrap().contains(r#""cost":140"#));
        interrupt(&child);
        assert!(lines.next().unwrap().contains(r#""reason":"interrupted""#));
        assert_eq!(lines.next(), None);
        assert_dies_of_it(child);
    }

    #[test]
    fn it_ends_the_listing_of_paths_among_zero_cost_cycles() {
        let files = free_field(500);
        let mut child =
            spawn(files.command(&format!("{ALL_FREE_PATHS} --batch trips --threads 1")));
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert!(lines.next().unwrap().contains(r#""solution_count":1"#));
        // The result is the same during the search, but the listing is what this is about.
        std::thread::sleep(std::time::Duration::from_secs(1));
        interrupt(&child);
        assert!(lines.next().unwrap().contains(r#""reason":"interrupted""#));
        assert_eq!(lines.next(), None);
        assert_dies_of_it(child);
    }

    #[test]
    fn an_ignored_signal_stays_ignored() {
        let files = folder(&TRIPS);
        let mut child =
            spawn(files.after("trap '' INT", &format!("{BATCH} --max-expansions 300000")));
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert!(lines.next().unwrap().contains(r#""cost":140"#));
        interrupt(&child);
        assert!(lines.next().unwrap().contains(r#""reason":"expansions""#));
        assert_eq!((lines.count(), child.wait().unwrap().code()), (1, Some(0)));
    }

    #[test]
    fn it_ends_loading() {
        let files = folder(&[]);
        let mut child = spawn(files.command("graph - --from A --to B"));
        // More than a pipe holds, so the program is reading.
        let mut input = child.stdin.take().unwrap();
        input.write_all("A,B\n".repeat(1 << 19).as_bytes()).unwrap();
        interrupt(&child);
        assert_dies_of_it(child);
    }

    #[test]
    fn it_ends_the_printing_of_a_long_result() {
        // Its solution lists some 20,000 boards of 400 cells, in 30 MB. Were it held whole, a
        // batch would print it all.
        let board = Vec::from_iter((0..400).rev().map(|tile| tile.to_string()));
        let board = board.join(",").replacen("399,398", "398,399", 1);
        let files = folder(&[("boards", &board)]);
        for query in [&board, "--batch boards"] {
            let mut child = spawn(files.command(&format!("tiles {query} --json --max-memory 20M")));
            let mut output = child.stdout.take().unwrap();
            output.read_exact(&mut [0; 100_000]).unwrap();
            interrupt(&child);
            let mut rest = Vec::new();
            io::copy(&mut output, &mut rest).unwrap();
            assert_ne!(rest.last(), Some(&b'\n'));
            assert_dies_of_it(child);
        }
    }
}

#[cfg(unix)]
impl crate::Folder {
    /// The program, run by a shell after `setup`.
    fn after(&self, setup: &str, arguments: &str) -> std::process::Command {
        let mut shell = std::process::Command::new("sh");
        shell.current_dir(&self.0).args(["-c", &format!("{setup} && exec \"$0\" {arguments}")]);
        shell.arg(assert_cmd::cargo::cargo_bin!("search"));
        shell
    }
}

#[cfg(target_os = "linux")]
mod memory {
    use crate::limits::{ALL_FREE_PATHS, free_field};
    use crate::pictures::says;
    use crate::{Folder, Output, folder};

    fn run(files: &Folder, setup: &str, arguments: &str) -> Output {
        files.after(setup, arguments).output().unwrap().into()
    }

    #[test]
    fn a_hopeless_search_stops_within_the_address_space() {
        for limit in ["", "--max-memory 10G"] {
            let arguments = format!("checkers -a bfs --json {limit}");
            let output = run(&folder(&[]), "ulimit -v 200000", &arguments);
            assert_eq!((output.code, output.json()["reason"].as_str()), (3, Some("memory")));
            assert_eq!(output.stderr.contains("lowers --max-memory"), !limit.is_empty());
        }
    }

    // `ulimit -d` caps the heap. A search goes on only while all that it holds could double.
    #[test]
    fn views_hold_to_the_limit() {
        let files = folder(&[("map", &format!("{}\n", ".".repeat(400)).repeat(400))]);
        let search = "grid map --from 0,0 --to 399,399 -a ucs --max-memory 21M --json --no-path";
        for (view, file) in [("--draw a.html", "a.html"), ("--draw-tree a.svg", "a.svg")] {
            let output = run(&files, "ulimit -d 47000", &format!("{search} {view}"));
            assert!(output.json()["cost"] == 798 && files.read(file).len() > 10_000, "{view}");
        }
        let result = run(&files, "ulimit -d 47000", &format!("{search} --trace")).json();
        assert!(result["cost"] == 798 && result["trace_cut"] == true);
    }

    #[test]
    fn all_optimal_solutions_hold_to_the_limit() {
        // The search fits the higher limits, and the subgraph of its optimal steps does not.
        let search = format!("{ALL_FREE_PATHS} --from 2,0 --to 199,199 --moves 8 --max-time 20");
        for megabytes in [2, 5, 8] {
            // A vector that doubles reserves twice what it uses.
            let setup = format!("ulimit -d {}", 2000 * megabytes + 10_000);
            let output =
                run(&free_field(200), &setup, &format!("{search} --max-memory {megabytes}M"));
            assert_eq!((output.code, output.json()["reason"].as_str()), (3, Some("memory")));
        }
    }

    #[test]
    fn the_keys_of_ties_by_name_count() {
        let board = Vec::from_iter((1..=400).rev().map(|piece| piece.to_string())).join(",");
        let search = format!("checkers {board} -a astar --ties name --max-memory 30M --json");
        assert_eq!(run(&folder(&[]), "ulimit -d 45000", &search).json()["reason"], "memory");
    }

    #[test]
    fn a_picture_says_if_memory_cuts_its_marks() {
        // Depth-limited search holds few nodes, however many it reaches.
        let tree = String::from_iter((2..20_000).map(|node| format!("{},{node}\n", node / 2)));
        let files = folder(&[("tree", &tree)]);
        let search = "graph tree --from 1 --to 16383 -a dls --max-depth 20";
        let cut = files.draw(&format!("{search} --max-memory 200K"));
        assert!(says(&cut, "Solved") && says(&cut, "raise the memory limit"));
        assert!(!says(&files.draw(search), "memory"));
    }

    #[test]
    fn a_batch_starts_only_the_threads_that_fit() {
        let files = folder(&[("trips", &"Arad Neamt\n".repeat(500))]);
        for kilobytes in [100_000, 200_000, 600_000] {
            let batch = "romania --batch trips --threads 500";
            let output = run(&files, &format!("ulimit -v {kilobytes}"), batch);
            assert!(output.code == 0 && output.stdout.contains("500 solved"), "{}", output.stderr);
        }
    }

    #[test]
    fn a_thread_that_cannot_start_is_an_error() {
        let files = folder(&[("trips", "Arad Neamt\n")]);
        let setup = "ulimit -v 1000000 && export RUST_MIN_STACK=2000000000";
        let output = run(&files, setup, "romania --batch trips");
        assert!(output.code == 2 && output.stderr.contains("cannot start"), "{}", output.stderr);
        assert_eq!(run(&files, setup, "romania").code, 0);
    }
}
