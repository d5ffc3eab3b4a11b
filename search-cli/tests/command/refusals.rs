//! Bad input, and options that cannot apply.

use crate::{DETOUR, folder};

#[test]
fn each_refusal_says_why() {
    let files = folder(&DETOUR);
    for (arguments, cause) in [
        ("romania -a bfs --heuristic euclidean", "uses no estimate"),
        ("romania -a greedy --weight 2", "does not order by g + w·h"),
        ("romania -a dfs --ties name", "none tie"),
        ("romania --tree --cheaper-path reopen", "never recognises a state"),
        ("romania --threads 2", "without --batch"),
        ("romania --batch h.csv --to Arad", "whole query"),
        ("romania --batch h.csv --trace", "add --json"),
        ("romania --batch -", "standard input: there are no queries"),
        ("romania --heuristic manhattan", "euclidean, zero"),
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
        ("grid h.csv --terrain r=2", "no cell is 'r'"),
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
