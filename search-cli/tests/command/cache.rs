//! `--cache`.

use std::fs;
use std::process::Stdio;

use crate::{Folder, Output, TOWN, folder, run};

const EDGES: (&str, &str) = ("edges.csv", "S,A,1\nA,G,2\nG,S,1");
const GRAPH: &str = "graph edges.csv --from S --to G --prepare --json --cache kept";

fn entries(folder: &Folder) -> usize {
    fs::read_dir(folder.0.path().join("kept")).unwrap().count()
}

#[test]
fn every_problem_with_something_to_keep_answers_as_without() {
    for (arguments, count) in [
        ("romania --prepare", 1),
        ("grid --prepare", 1),
        ("graph edges.csv --from S --to G", 1),
        ("graph edges.csv --from S --to G --prepare", 2),
        ("route town.osm --from 1.0,2.0 --to 1.0,2.06", 2),
        ("route town.osm --from 1.0,2.0 --to 1.0,2.06 --prepare", 3),
        ("route - --from 1.0,2.0 --to 1.0,2.06 --prepare", 2),
        ("tiles 8,6,7/2,5,4/3,_,1 -a ida --heuristic patterns", 1),
    ] {
        let folder = folder(&[EDGES, ("town.osm", TOWN)]);
        let answer = |more| {
            let output = folder.pipe(&format!("{arguments} --json{more}"), TOWN);
            assert_eq!((output.code, &*output.stderr), (0, ""), "{arguments}");
            ["cost", "path", "optimal", "expanded"].map(|key| output.json()[key].clone())
        };
        assert_eq!([" --cache kept"; 2].map(answer), [""; 2].map(answer), "{arguments}");
        assert_eq!(entries(&folder), count, "{arguments}");
    }
}

#[test]
fn other_input_or_options_miss() {
    let folder = folder(&[EDGES]);
    assert_eq!(folder.run(GRAPH).json()["cost"], 3);
    assert_eq!(folder.run(&format!("{GRAPH} --undirected")).json()["cost"], 1);
    fs::write(folder.0.path().join(EDGES.0), EDGES.1.replace('2', "4")).unwrap();
    assert_eq!(folder.run(GRAPH).json()["cost"], 5);
    for cost in [7, 8, 7] {
        let output = folder.pipe(&GRAPH.replace(EDGES.0, "-"), &format!("S,G,{cost}"));
        assert_eq!(output.json()["cost"], cost);
    }
}

#[test]
fn processes_share_a_folder() {
    let folder = folder(&[EDGES]);
    let start = |()| folder.command(GRAPH).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    for child in [(); 6].map(start) {
        let output = Output::from(child.unwrap().wait_with_output().unwrap());
        assert_eq!((&output.json()["cost"], &*output.stderr), (&3.into(), ""));
    }
    assert_eq!(entries(&folder), 2);
}

#[test]
fn a_folder_that_cannot_be_made_gets_one_note() {
    let output = folder(&[EDGES, ("kept", "a file")]).run(GRAPH);
    assert_eq!((output.code, &output.json()["cost"]), (0, &3.into()));
    assert!(output.stderr.starts_with("note: the cache cannot write kept"), "{}", output.stderr);
    assert_eq!(output.stderr.lines().count(), 1);
}

/// A limit on the size of files makes a write fail half way, as a full disk does.
#[test]
#[cfg(unix)]
fn a_failed_write_leaves_nothing() {
    let folder = folder(&[]);
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" tiles 8,6,7/2,5,4/3,_,1 -a ida \
                  --heuristic patterns --json --cache kept";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script]).arg(folder.program().get_program()).current_dir(&folder.0);
    let output = Output::from(shell.output().unwrap());
    assert_eq!((output.code, &output.json()["cost"], entries(&folder)), (0, &31.into(), 0));
    assert!(output.stderr.contains("File too large"), "{}", output.stderr);
}

#[test]
fn it_is_refused_where_nothing_could_be_kept() {
    for (arguments, why) in [
        ("romania", "without --prepare"),
        ("grid", "without --prepare"),
        ("graph - --from S --to G", "standard input"),
        ("tiles 1,2/_,3 -a bfs", "no pattern database"),
        ("checkers", "without --optimal"),
        ("rush-hour BB...C/..D..C/AAD..C/....../..EEE./......", "no import"),
    ] {
        let Output { code, stderr, .. } = run(&format!("{arguments} --cache kept"));
        assert!(code == 2 && stderr.contains("--cache cannot") && stderr.contains(why), "{stderr}");
    }
}
