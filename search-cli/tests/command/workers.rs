//! One search on several threads, and on several processes that talk over the loopback address.

use std::net::TcpListener;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::{Folder, folder};

fn samples() -> Folder {
    folder(&[
        ("edges.csv", "S,A,1.5\nA,G,2\nS,G,4\nX,S,1"),
        ("maze.txt", include_str!("../../../docs/samples/maze.txt")),
    ])
}

/// Ends its process when it is dropped.
struct Worker(Option<Child>);

impl Worker {
    /// Its exit code, its output and its messages.
    fn wait(mut self) -> (i32, String, String) {
        let output = self.0.take().unwrap().wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.0.iter_mut().for_each(|child| _ = child.kill().and(child.wait()));
    }
}

/// Starts the first ranks of so many, each with its folder and its arguments.
fn start<const N: usize>(ranks: usize, commands: [(&Folder, &str); N]) -> [Worker; N] {
    let listeners = Vec::from_iter((0..ranks).map(|_| TcpListener::bind("127.0.0.1:0").unwrap()));
    let hosts =
        Vec::from_iter(listeners.into_iter().map(|it| it.local_addr().unwrap().to_string()))
            .join(",");
    std::array::from_fn(|rank| {
        let (files, arguments) = commands[rank];
        let mut command =
            files.command(&format!("{arguments} --json --hosts {hosts} --rank {rank}"));
        Worker(Some(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()))
    })
}

const PROBLEMS: [&str; 8] = [
    "romania",
    "graph edges.csv --from S --to G",
    "graph edges.csv --from S --to X",
    "grid maze.txt --moves 8",
    "tiles 4,1,3,7,2,6,0,5,8",
    "tiles 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,0,33,34,35",
    "checkers 6,1,3/5,2,4",
    "rush-hour BB...C/..D..C/AAD..C/....../..EEE./......",
];

#[test]
fn threads_and_processes_give_the_cost_of_one_thread() {
    let files = samples();
    let verdict = |code, result: &Value| (code, result["cost"].clone(), result["optimal"].clone());
    for search in
        PROBLEMS.into_iter().flat_map(|it| ["astar", "ucs"].map(|name| format!("{it} -a {name}")))
    {
        let [alone, shared] =
            ["", " --threads 3"].map(|more| files.run(&format!("{search} --json{more}")));
        let expected = verdict(alone.code, &alone.json());
        assert_eq!(verdict(shared.code, &shared.json()), expected, "{search}");
        assert_eq!(shared.json()["algorithm"], "hda");
        let [first, second] = start(2, [(&files, &*search); 2]).map(Worker::wait);
        assert_eq!(
            verdict(first.0, &serde_json::from_str(&first.1).unwrap()),
            expected,
            "{search}"
        );
        assert_eq!(second, (alone.code, String::new(), String::new()));
    }
}

#[test]
fn a_file_that_differs_far_from_the_start_is_noticed() {
    let chain = |last| {
        String::from_iter(
            (0..300).map(|it| format!("{it},{},{}\n", it + 1, if it < 299 { 1 } else { last })),
        )
    };
    let [one, other] = [1, 2].map(|last| folder(&[("chain.csv", &chain(last))]));
    let search = "graph chain.csv --from 0 --to 300 -a ucs";
    for (code, output, message) in start(2, [(&one, search), (&other, search)]).map(Worker::wait) {
        assert!(
            code == 2 && output.is_empty() && message.contains("the workers differ"),
            "{message}"
        );
    }
}

#[test]
fn a_process_that_never_comes_is_named() {
    let files = samples();
    let [first, second] =
        start(3, [(&files, "romania -a astar --worker-timeout 1"); 2]).map(Worker::wait);
    assert_eq!(serde_json::from_str::<Value>(&first.1).unwrap()["reason"], json!("worker_lost"));
    for (code, _, message) in [first, second] {
        assert!(code == 3 && message.contains("rank 2, at 127.0.0.1:"), "{message}");
    }
}

#[test]
fn what_cannot_apply_is_refused() {
    for (arguments, why) in [
        ("romania --threads 2", "-a astar and -a ucs can share"),
        ("romania -a bfs --hosts 127.0.0.1:0 --rank 0", "without -a astar or -a ucs"),
        ("romania -a astar --hosts 127.0.0.1:0", "--rank"),
        ("romania -a astar --hosts 127.0.0.1:0 --rank 1", "there is no rank 1"),
        ("romania -a astar --threads 2 --trace", "--trace cannot apply with --threads"),
        ("romania -a astar --threads 2 --weight 2", "--weight cannot apply"),
        ("romania -a astar --threads 2 --check-heuristic", "cannot apply"),
        ("romania -a astar --threads 5000", "more than the 1024 allowed"),
        ("grid -a astar --threads 2 --sense 1", "which is for one journey"),
        ("grid -a astar --threads 2 --moves any", "cannot pass between workers"),
        ("grid -a astar --threads 2 --fewest-turns", "cannot apply with --fewest-turns"),
        ("grid -a astar --threads 2 --flow", "cannot apply with --flow"),
        ("grid -a astar --threads 2 --prepare", "cannot apply with --prepare"),
        #[cfg(unix)]
        ("graph /dev/null --from S --to G -a ucs --hosts 127.0.0.1:0 --rank 0", "no pipe"),
        ("graph - --from S --to G -a ucs --hosts 127.0.0.1:0 --rank 0", "standard input"),
    ] {
        let output = samples().run(arguments);
        assert!(output.code == 2 && output.stderr.contains(why), "{arguments}: {}", output.stderr);
    }
}
