//! Bad input, and options that cannot apply.

use crate::{DETOUR, folder};

#[test]
fn each_refusal_says_why() {
    let files = folder(&DETOUR);
    for (arguments, cause) in [
        ("romania -a bfs --heuristic euclidean", "uses no estimate"),
        ("romania -a greedy --weight 2", "does not order by g + w·h"),
        ("romania -a dfs --ties lifo", "none tie"),
        ("romania --tree --cheaper-path reopen", "never recognises a state"),
        ("romania -a ucs --early-goal", "no early goal test; try -a bfs"),
        ("romania -a bfs --recursive", "no recursive form; try -a dfs"),
        ("romania --early-goal --recursive", "no recursive form"),
        ("romania --recursive --tree", "already that of recursion"),
        ("romania --early-goal --compare", "choose one with -a"),
        ("romania --recursive --all-optimal", "in order of cost"),
        ("romania --early-goal --prepare", "cannot apply with --prepare"),
        ("romania -a dls", "give --max-depth"),
        ("romania -a ids --heuristic zero", "uses no estimate"),
        ("romania -a ida --tree", "no choice of graph or tree"),
        ("romania -a rbfs --ties name", "fixed order"),
        ("romania -a sma --cheaper-path ignore", "its own rule"),
        ("romania -a astar --max-nodes 9", "try -a sma"),
        ("romania --max-nodes 9 --beam-width 2", "try -a beam"),
        ("romania --beam-width 0", "zero"),
        ("romania --paths 2 -a dfs", "in order of cost"),
        ("romania --all-optimal --weight 2", "in order of cost"),
        ("romania --all-optimal --batch h.csv", "use --json"),
        ("romania --check-heuristic --trace", "seeks no path"),
        ("checkers --optimal -a beam", "--optimal cannot apply"),
        ("romania --csv --json", "--json cannot apply with --csv"),
        ("romania --csv --trace", "use --json"),
        ("romania -a bfs -a bfs", "names bfs twice"),
        ("romania -a bfs -a ucs --weight 2", "does not order by g + w·h"),
        ("romania -a bfs -a astar --compare", "uses no estimate"),
        ("romania -a bfs -a astar --draw x.svg", "several strategies"),
        ("romania -a bfs -a jps --json", "not a grid"),
        ("program --batch h.csv -- true", "whole query"),
        ("program -- ./absent", "cannot start ./absent"),
        ("rush-hour", "give a board"),
        ("rush-hour AAoooooooooooooooooooooooooooooooooo -a bidirectional", "backwards"),
        ("romania --threads 2", "without --batch"),
        ("checkers --threads 2", "without --batch"),
        ("tiles 1,2,3,0 --threads 2 -a bfs", "without --batch"),
        ("tiles 1,2,3,0 --optimal --trace", "--optimal cannot apply"),
        ("tiles 1,2,3,0 --prepare", "for grids, graphs and roads"),
        ("romania --prepare -a astar", "--algorithm cannot apply with --prepare"),
        ("romania --prepare --draw x.svg", "--draw cannot apply with --prepare"),
        ("romania -a jps", "not a grid"),
        ("grid -a jps", "needs --moves 8"),
        ("grid --moves 8 -a jps --partial", "leaps over cells"),
        ("grid --turning-points --no-path", "print no path"),
        ("romania --batch h.csv --to Arad", "whole query"),
        ("romania --batch h.csv --trace", "use --json"),
        ("romania --batch -", "standard input: there are no queries"),
        ("romania --heuristic manhattan", "euclidean, zero"),
        ("graph edges.csv --from S --to G --heuristic estimates", "without the file"),
        ("romania --to Bukarest", "Bucharest"),
        ("romania --weight -1", "zero or more"),
        ("romania --max-time NaN", "zero or more"),
        ("romania --max-memory lots", "200M"),
        ("graph edges.csv --from S", "--to"),
        ("graph absent.csv --from S --to G", "absent.csv"),
        ("graph - --estimates - --from S --to G", "only one file"),
        ("graph edges.csv --from S --to G --estimates h.csv --coordinates h.csv", "choose one"),
        ("grid --cut-corners", "no diagonals"),
        ("grid --terrain r=2", "has no terrain"),
        ("grid --terrain road=2", "one character"),
        ("grid --to 3,3", "--to: 3,3 is a wall"),
        ("grid --from -1,2", "outside"),
        ("tiles", "give a board"),
        ("tiles 1,2,3,0 --batch h.csv", "whole query"),
        ("tiles 1,2,3,0 --goal 1,1,2,0", "--goal: 1 is on the board more than once"),
        ("checkers --arc-cost 1e-12", "nine decimals"),
    ] {
        let output = files.run(arguments);
        assert_eq!((output.code, &*output.stdout), (2, ""), "{arguments}");
        assert!(output.stderr.contains(cause), "{arguments}: {}", output.stderr);
    }
}

#[test]
fn terrain_must_be_on_the_map_and_not_just_in_its_header() {
    let map = "type octile\nheight 1\nwidth 3\nmap\n.W.\n";
    let output = folder(&[]).pipe("grid - --from 0,0 --to 2,0 --terrain w=2", map);
    assert!(output.code == 2 && output.stderr.contains("no cell is 'w'"), "{}", output.stderr);
}

#[test]
fn a_blind_search_need_not_choose_between_heuristics() {
    let points = "p aux sp co 2\nv 1 0 0\nv 2 3 4";
    let files = folder(&[("g", "p sp 2 1\na 1 2 5"), ("h", "1,4"), ("co", points)]);
    let output = files.run("graph g --from 1 --to 2 --estimates h --coordinates co -a bfs --json");
    assert_eq!(output.json()["cost"], 5);
}
