//! Scenarios of changing maps.

use serde_json::{Value, json};

use crate::{Folder, Output, folder};

const SCENARIO: &str = include_str!("../../../docs/samples/gate.scen");
const PATCHES: &str = include_str!("../../../docs/samples/gate.patch");

fn files(scenario: &str, patches: &str) -> Folder {
    folder(&[("gate.scen", scenario), ("gate.patch", patches), ("map", "S.G")])
}

fn column(output: &Output, key: &str) -> Value {
    output.lines().iter().map(|result| result[key].clone()).collect()
}

#[test]
fn each_query_is_answered_on_the_map_as_it_then_is() {
    let files = files(SCENARIO, PATCHES);
    for more in
        ["--threads 1", "--threads 3", "-a bidirectional", "--prepare", "--prepare --threads 1"]
    {
        let run =
            |moves| files.run(&format!("grid --batch gate.scen --json --moves {moves} {more}"));
        assert_eq!(column(&run(8), "matches_stated"), json!([true; 4].to_vec()), "{more}");
        assert_eq!(column(&run(4), "cost"), json!([4, 8, null, 6]), "{more}");
    }
}

#[test]
fn the_cache_keeps_the_preparation_of_the_first_map() {
    let files = files(SCENARIO, PATCHES);
    for _ in 0..2 {
        let output = files.run("grid --batch gate.scen --json --moves 4 --prepare --cache kept");
        assert_eq!(column(&output, "cost"), json!([4, 8, null, 6]));
        assert_eq!(std::fs::read_dir(files.0.path().join("kept")).unwrap().count(), 1);
    }
}

#[test]
fn a_bad_query_spoils_no_other() {
    let scenario = format!("{SCENARIO}Q 0 2 0 4 0 2\nQ 0 0 0\nQ 0 0 0 1 0 1");
    let output = files(&scenario, PATCHES).run("grid --batch gate.scen --json");
    let results = output.lines();
    assert_eq!((output.code, &results[6]["cost"]), (2, &json!(1)));
    assert_eq!(results[4]["message"], "gate.scen, line 14: 2,0 is a wall");
    assert!(results[5]["message"].as_str().unwrap().starts_with("gate.scen, line 15"));
}

#[test]
fn a_bad_patch_spoils_every_query() {
    let edit = |old, new| files(&SCENARIO.replace(old, new), &PATCHES.replace(old, new));
    for (files, why) in [
        (edit("P 0 1 2 1", "P 0 2 2 1"), "gate.scen, line 12: there is no patch 2"),
        (edit("P 0 0 2 1", "P 0 0 2 2"), "gate.scen, line 10: the patch's corner"),
        (edit("P 0 0 2 1", "P 0 0 2"), "gate.scen, line 10"),
        (edit("1 octile", "2 octile time"), "gate.scen, line 4"),
        (edit("gate.patch", "lost.patch"), "lost.patch"),
        (edit("patches 2", "patches 3"), "gate.patch, line 2"),
        (edit("@\n@", "@\n@@"), "gate.patch, line 8"),
    ] {
        let Output { code, stdout, stderr } = files.run("grid --batch gate.scen");
        assert!(code == 2 && stdout.is_empty() && stderr.contains(why), "{why}: {stderr}");
    }
    let with_map = files(SCENARIO, PATCHES).run("grid map --batch gate.scen");
    assert!(with_map.stderr.contains("brings its own map"), "{}", with_map.stderr);
}
