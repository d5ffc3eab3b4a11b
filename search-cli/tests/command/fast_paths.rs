//! The solvers that know their problem, against plain A*.

use serde_json::{Value, json};

use crate::{DETOUR, Folder, Output, folder, run};

const ROOMS: &str =
    "S...#.....\n....#.##..\n.##...#...\n......#.#.\n..#.....#G\n#########.\n...#......";

fn rooms() -> Folder {
    let pairs = ["0,0", "9,4", "5,0", "0,4", "4,6", "0,6"];
    let pairs = pairs.map(|from| pairs.map(|to| format!("{from} {to}\n")).concat()).concat();
    folder(&[("map", ROOMS), ("pairs", &pairs)])
}

fn answers(output: Output) -> Vec<[Value; 3]> {
    assert_eq!(output.code, 0, "{}", output.stderr);
    let answer = |line: &Value| ["status", "cost", "optimal"].map(|key| line[key].clone());
    output.lines().iter().map(answer).collect()
}

#[test]
fn jumps_are_the_default_where_they_are_exact_and_unseen() {
    let files = rooms();
    for (options, algorithm) in [
        ("8", "jps"),
        ("8 --cut-corners", "jps"),
        ("4", "astar"),
        ("8 --terrain .=3", "astar"),
        ("8 --trace", "astar"),
        ("8 --draw x.svg", "astar"),
        ("8 --partial", "astar"),
        ("8 --max-depth 99", "astar"),
        ("8 --heuristic zero", "astar"),
        ("8 --paths 2", "astar"),
        ("8 -a jps --trace --draw x.html --draw-tree x.svg", "jps"),
    ] {
        let result = files.run(&format!("grid map --json --moves {options}")).json();
        assert_eq!(result["algorithm"], algorithm, "{options}");
    }
}

#[test]
fn grids_have_the_same_costs_every_way() {
    let files = rooms();
    for (moves, fast) in [
        ("8", "-a jps"),
        ("8 --cut-corners", "-a jps"),
        ("8", "--prepare"),
        ("8 --cut-corners", "--prepare"),
        ("4", "--prepare"),
        ("8 --terrain .=2.5", "--prepare"),
    ] {
        let batch =
            |way| files.run(&format!("grid map --batch pairs --json --moves {moves} {way}"));
        assert_eq!(answers(batch(fast)), answers(batch("-a astar")), "{moves} {fast}");
    }
}

#[test]
fn a_path_has_every_cell_or_its_turning_points() {
    let files = folder(&[("map", "S....\n.....\n....G")]);
    let result = files.run("grid map --moves 8 --json").json();
    assert_eq!(result["path"], json!([[0, 0], [1, 1], [2, 2], [3, 2], [4, 2]]));
    let result = files.run("grid map --moves 8 --json --turning-points").json();
    assert_eq!(result["path"], json!([[0, 0], [2, 2], [4, 2]]));
    assert_eq!(result["actions"], json!(["down-right", "right"]));
    assert!(files.run("grid map --moves 8 --turning-points").stdout.contains("in 4 steps"));
}

#[test]
fn a_comparison_has_jumps_where_they_apply() {
    for (options, applies) in [("8", true), ("4", false), ("8 --max-depth 9", false)] {
        let table = run(&format!("grid --compare --max-expansions 99 --moves {options}")).stdout;
        assert!(table.contains("astar") && table.contains("jps") == applies, "{table}");
    }
}

#[test]
fn a_batch_without_estimates_is_searched_from_both_ends() {
    let files = folder(&[DETOUR[0], ("pairs", "S,G\nG,S\nA,G\nC,C")]);
    let graph = |options: &str| files.run(&format!("graph edges.csv --json {options}"));
    for (options, algorithm) in [
        ("--batch pairs", "bidirectional"),
        ("--batch pairs --partial", "ucs"),
        ("--batch pairs --max-depth 9", "ucs"),
        ("--batch pairs --ties fifo", "astar"),
        ("--from S --to G", "ucs"),
    ] {
        assert_eq!(graph(options).lines()[0]["algorithm"], algorithm, "{options}");
    }
    assert_eq!(answers(graph("--batch pairs")), answers(graph("--batch pairs -a ucs")));
}

#[test]
fn a_batch_is_searched_from_one_end_if_the_predecessors_do_not_fit() {
    let chain = String::from_iter((0..20_000).map(|node| format!("{node},{}\n", node + 1)));
    let files = folder(&[("chain", &chain), ("pairs", "0,3")]);
    for (memory, algorithm) in [("200K", "ucs"), ("2M", "bidirectional")] {
        let output = files.run(&format!("graph chain --batch pairs --json --max-memory {memory}"));
        let line = &output.lines()[0];
        assert!(line["algorithm"] == algorithm && line["cost"] == 3, "{line}");
    }
}

#[test]
fn a_prepared_graph_gives_the_same_paths() {
    let files = folder(&[DETOUR[0], ("pairs", "S,G\nG,S\nA,G\nC,C")]);
    let batch = |way| files.run(&format!("graph edges.csv --batch pairs --threads 2 --json {way}"));
    assert_eq!(answers(batch("--prepare")), answers(batch("-a ucs")));
    let trip = "romania --from Arad --from Iasi --to Craiova --to Eforie --json";
    let (prepared, plain) = (run(&format!("{trip} --prepare")).json(), run(trip).json());
    assert_eq!(prepared["algorithm"], "ch");
    assert_eq!([&prepared["path"], &prepared["actions"]], [&plain["path"], &plain["actions"]]);
}

#[test]
fn a_preparation_obeys_the_limits() {
    for (limit, reason) in [("--max-time 0", "time"), ("--max-memory 1", "memory")] {
        let output = run(&format!("romania --prepare --json {limit}"));
        assert!(output.code == 3 && output.stderr.contains("the preparation stopped"));
        assert_eq!(output.json()["reason"], reason);
    }
}

#[test]
fn checkers_are_proven_on_any_number_of_threads() {
    let board = "checkers 9,8,7,6,5,4,3,2,1 --json";
    let plain = answers(run(&format!("{board} -a astar")));
    for threads in [1, 2] {
        assert_eq!(answers(run(&format!("{board} --optimal --threads {threads}"))), plain);
    }
}

#[test]
fn tiles_cost_the_same_by_every_heuristic_and_by_their_own_solver() {
    let files = folder(&[("boards", "7 2 4 5 0 6 8 3 1\n2 1 3 0\n4 5 0/1 2 3\n0 1 3 4 2 5 7 8 6")]);
    let batch = |way| answers(files.run(&format!("tiles --batch boards --json {way}")));
    let plain = batch("-a astar");
    for way in [
        "--threads 2",
        "--heuristic linear-conflict",
        "--heuristic patterns",
        "--heuristic patterns -a ida",
        "--heuristic patterns -a bidirectional",
    ] {
        assert_eq!(batch(way), plain, "{way}");
    }
    let hardest = run("tiles 8,6,7,2,5,4,3,0,1 --threads 2 --json");
    assert_eq!(answers(hardest), [[json!("solved"), json!(31), json!(true)]]);
}

#[test]
fn a_large_board_can_be_proven() {
    let board = "tiles 1,2,3,4,5,6,7,8,9,10,11,12,0,13,14,16,17,18,19,15,21,22,23,24,20 --json";
    assert_eq!(
        answers(run(&format!("{board} --optimal"))),
        answers(run(&format!("{board} -a ida")))
    );
}

#[test]
fn tables_beyond_the_limits_are_done_without() {
    let board = "1,2,3,4,5,6,7,8,9,10,11,12,13,14,0,15";
    let output = run(&format!("tiles {board} --heuristic patterns --max-memory 1M"));
    assert!(output.stderr.contains("limit on memory"), "{}", output.stderr);
    assert!(output.code == 0 && output.stdout.contains("heuristic linear-conflict"));
}
